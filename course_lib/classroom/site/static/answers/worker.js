// Python, off the page's own thread.
import { CHECKER as FOLDER, LANGUAGE, SUFFIX } from "./edition.js";

const unpacked = new Set();
let python, reply;

async function download(name) {
  const response = await fetch(new URL(`${name}.zip`, FOLDER));
  if (!response.ok) throw new Error(`${name}.zip: ${response.status}`);
  return response.arrayBuffer();
}

/** Python often looks here for a signal. Answering by the clock needs no shared memory, which static hosts forbid. */
function alarm() {
  let signal = 0, period = 0, due = 0;
  python.setInterruptBuffer({
    get 0() {
      if (!period || performance.now() < due) return 0;
      due = performance.now() + period;
      return signal;
    },
    set 0(_) {},
  });
  return (number, seconds) => {
    [signal, period, due] = [number, 1000 * seconds, performance.now() + 1000 * seconds];
  };
}

async function prepare(lesson, extra) {
  const catalogues = SUFFIX ? [LANGUAGE] : [];
  const names = ["numpy", "course", lesson + SUFFIX, ...catalogues, ...extra].filter((name) => !unpacked.has(name));
  const start = async () => (await import(new URL("pyodide.mjs", FOLDER))).loadPyodide({ indexURL: FOLDER.href });
  const [started, ...archives] = await Promise.all([python ?? start(), ...names.map(download)]);
  python = started;
  for (const archive of archives) python.unpackArchive(archive, "zip");
  for (const name of names) unpacked.add(name);
  if (!reply) {
    python.setStdin({ error: true });
    const checking = "course_lib.classroom.site.checking";
    python.pyimport(`${checking}.stand_ins`).install(alarm(), () => python._module.HEAP8.length);
    reply = python.pyimport(`${checking}.in_page`).reply;
    python.pyimport("course_lib.language").speak(LANGUAGE);
  }
  python.pyimport("course_lib.exercises.loading").load(`lesson${lesson}`).destroy();
}

onmessage = async ({ data: { request, extra } }) => {
  let failure = "unloaded";
  try {
    await prepare(request.lesson, extra);
    postMessage({ running: true });
    failure = "crashed";
    postMessage({ reply: JSON.parse(reply(JSON.stringify(request))) });
  } catch (error) {
    postMessage({ failure, detail: String(error).trim().split("\n").at(-1) });
  }
};
