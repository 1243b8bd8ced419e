// Asking the worker, one request at a time. It starts at the first, and again after it was ended.
const MOST_SECONDS = 13; // Python stops a loop itself at 10, but not one long calculation
const FAILURES = {
  unloaded: tr("Python could not be loaded. Check your connection, and try again. Your answer is kept."),
  crashed: tr("Python stopped with an error of its own. Does a function call itself without end?"),
  late: tr("Your code was still running, so it was stopped. Does every loop end?"),
  stopped: tr("Stopped."),
};
let worker, queue = Promise.resolve();

/** The reply, or an error with a sentence for the learner. `say` is told what is happening. */
export function ask(request, extra, say, signal) {
  const turn = queue.then(() => new Promise((resolve, reject) => {
    if (signal.aborted) return reject(new Error(FAILURES.stopped));
    let timer;
    const fail = (failure, detail) => {
      clearTimeout(timer);
      worker.terminate();
      worker = signal.onabort = null;
      reject(new Error(FAILURES[failure] + (detail ? ` (${detail})` : "")));
    };
    if (!worker) say(tr("Loading Python. This happens once, and takes a few seconds…"));
    worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => fail("unloaded");
    signal.onabort = () => fail("stopped");
    worker.onmessage = ({ data }) => {
      if (data.failure) return fail(data.failure, data.detail);
      if (data.running) {
        timer = setTimeout(fail, 1000 * MOST_SECONDS, "late");
        return say(tr("Running…"));
      }
      clearTimeout(timer);
      signal.onabort = null;
      resolve(data.reply);
    };
    worker.postMessage({ request, extra });
  }));
  queue = turn.catch(() => {});
  return turn;
}
