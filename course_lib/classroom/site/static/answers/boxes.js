// Turns each exercise's code into a box that is checked, and the practice cell into endless problems.
import { LANGUAGE } from "./edition.js";
import { editor, make } from "./editor.js";
import { ask } from "./python.js";
import * as store from "./store.js";

const UNKEPT = tr("This browser does not let the site keep your answers. They will be gone after a reload.");

function fill(el, html) {
  el.innerHTML = html; // made by the checker, which escapes all that the learner typed
  window.pageDrawn.then(() => window.MathJax?.typesetPromise?.([el]));
}

function answerBox(note) {
  const { lesson, exercise, extra } = note.dataset;
  const cell = note.closest(".cell"), input = cell.querySelector(".cell_input");
  const starter = input.textContent.trim(), key = `${lesson}/${exercise}`;
  let entry = store.load(key) ?? { code: starter, seed: 1, records: {} };
  let running = null;

  const heading = cell.closest("section").querySelector("h2, h3");
  const box = editor(tr("Your answer: {exercise}", { exercise: heading.textContent.replace(/[¶#]$/, "") }), () => keep({ code: box.code }), check);
  const button = make("button", { className: "fd-submit", onclick: () => (running ? running.abort() : check()) }, tr("Check"));
  const reset = make("button", { onclick: () => box.retype(starter) }, tr("Start again"));
  const progress = make("a", { href: "../progress.html" }, tr("Your progress"));
  const status = make("p", { className: "fd-notice", role: "status" });
  const printed = make("pre", { className: "fd-printed" });
  const verdict = make("div", { className: "fd-verdict" });
  const stale = make("p", { className: "fd-notice" }, tr("You have changed your answer since that check."));
  const result = make("div", { ariaLive: "polite" }, printed, verdict);
  const bar = make("div", { className: "fd-actions" }, button, reset, progress);
  input.replaceWith(make("div", { className: "fd-box" }, box.el, bar, status, result, stale));
  note.remove();

  function keep(change) {
    // Another tab may have checked this exercise meanwhile.
    entry = { ...entry, records: store.load(key)?.records ?? entry.records, ...change };
    if (!store.save(key, entry)) status.textContent = UNKEPT;
    stale.hidden = !entry.reply || entry.checked === box.code;
  }

  function show() {
    box.code = entry.code;
    showReply();
  }

  function showReply() {
    printed.textContent = entry.reply?.printed ?? "";
    verdict.dataset.status = entry.reply?.status ?? "";
    fill(verdict, entry.reply?.message ?? "");
    stale.hidden = !entry.reply || entry.checked === box.code;
  }

  async function askPython(request, then, meanwhile) {
    if (running) return;
    running = new AbortController();
    button.textContent = tr("Stop");
    result.ariaBusy = true;
    try {
      const say = (text) => (status.textContent = meanwhile ?? text);
      const reply = await ask({ lesson, ...request }, extra ? [extra] : [], say, running.signal);
      status.textContent = "";
      then(reply);
    } catch (error) {
      if ("code" in request) keep({ reply: null });
      showReply();
      status.textContent = error.message;
    }
    [running, button.textContent, result.ariaBusy] = [null, tr("Check"), false];
  }

  async function check() {
    keep({});
    const { code } = box, { records, seed } = entry;
    const request = { name: exercise, seed, code, records: Object.values(records) };
    let again = false;
    const take = ({ record, unfinished, ...reply }) => {
      keep({ checked: code, reply, records: record ? { ...records, [record.name]: record } : records });
      showReply();
      again = unfinished;
    };
    // Searching a wrong function for its slip can take seconds, so the verdict does not wait for it.
    await askPython({ ...request, hurry: true }, take);
    if (again) await askPython(request, take, tr("Looking for the place that is wrong…"));
  }

  function offerProblems() {
    const asking = cell.previousElementSibling, [hint, solution] = cell.querySelectorAll("details");
    const seed = make("input", { type: "number", min: 1, max: 999999, value: entry.seed, required: true });
    const showProblem = () => {
      seed.value = entry.seed;
      if (!entry.problem) return;
      fill(asking.querySelector(".cell_output"), entry.problem.question);
      for (const [fold, html] of [[hint, entry.problem.hint], [solution, entry.problem.solution]]) {
        fold.open = false;
        fold.replaceChildren(fold.firstElementChild, make("div"));
        fill(fold.lastChild, html);
      }
    };
    const draw = (wanted) => askPython({ seed: wanted }, (problem) => {
      if (problem.seed !== wanted) status.textContent = tr("Seed {wanted} needs the notebook, so this is seed {seed}.", { wanted, seed: problem.seed });
      keep({ seed: problem.seed, problem, language: LANGUAGE, code: starter, reply: null });
      showProblem();
      show();
      asking.scrollIntoView({ block: "nearest" });
    });
    seed.onchange = () => seed.reportValidity() && draw(seed.valueAsNumber);
    asking.querySelector(".cell_input").replaceWith(make("label", { className: "fd-actions" }, tr("Seed"), seed));
    reset.replaceWith(make("button", { onclick: () => draw(entry.seed + 1) }, tr("Next problem")));
    showProblem();
    // A problem that was drawn in the site's other language keeps its numbers and its answer.
    if (entry.problem && (entry.language ?? "en") !== LANGUAGE) {
      askPython({ seed: entry.seed }, (problem) => {
        keep({ problem, language: LANGUAGE });
        showProblem();
      });
    }
  }

  if (exercise === "problem") offerProblems();
  show();
}

document.querySelectorAll(".fd-answer[data-exercise]").forEach(answerBox);
