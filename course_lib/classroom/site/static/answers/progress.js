// The page of what this browser has kept, and the file that hands it in.
import * as store from "./store.js";

const SIGNS = { right: ["✓", tr("done")], wrong: ["✗", tr("tried")], blank: ["○", tr("untouched")] };
const page = document.querySelector(".fd-progress"), form = page.querySelector("form");
const wasTried = (record) => record.status !== "blank" || record.mistakes.length > 0;

function show() {
  const counts = { right: 0, wrong: 0, blank: 0 };
  for (const tile of page.querySelectorAll("a[data-key]")) {
    const [record] = Object.values(store.load(tile.dataset.key)?.records ?? {});
    const status = record?.status === "right" ? "right" : record && wasTried(record) ? "wrong" : "blank";
    const [sign, word] = SIGNS[status];
    counts[status] += 1;
    Object.assign(tile, { textContent: sign, ariaLabel: `${tile.title}: ${word}` }).dataset.status = status;
  }
  for (const cell of page.querySelectorAll("td[data-key]")) {
    const records = Object.values(store.load(cell.dataset.key)?.records ?? {});
    cell.textContent = records.flatMap((record) => record.solved).length || "";
  }
  const total = Object.entries(SIGNS).map(([status, [sign, word]]) => `${sign} ${counts[status]} ${word}`);
  page.querySelector("[role=status]").textContent = total.join(", ");
}

/** A notebook with each answer as a cell, and each record where a notebook's verdict keeps it. */
function asNotebook() {
  const code = (source, outputs = []) => ({ cell_type: "code", execution_count: null, metadata: {}, source, outputs });
  const cells = store.keys().flatMap((key) => {
    const [lesson, name] = key.split("/"), entry = store.load(key);
    if (!entry) return [];
    const outputs = Object.values(entry.records).map((record) => ({
      output_type: "display_data",
      data: { "text/plain": `${record.name}: ${record.status}` },
      metadata: { fewer_dimensions: record },
    }));
    const problem = name === "problem" ? [code(`problem = cl.practice(${Number(lesson)}, seed=${entry.seed})\nproblem`)] : [];
    return [...problem, code(`%%exercise ${name}\n${entry.code}`, outputs)];
  });
  const first = code("import numpy as np\n\nimport course_lib as cl");
  return { nbformat: 4, nbformat_minor: 4, metadata: {}, cells: [first, ...cells] };
}

form.onsubmit = (event) => {
  event.preventDefault();
  const file = new Blob([JSON.stringify(asNotebook(), null, 1)], { type: "application/x-ipynb+json" });
  const download = `${form.elements.student.value.trim()}.ipynb`;
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download }).click();
};
form.elements.forget.onclick = () => {
  if (confirm(tr("Remove all your answers from this browser? This cannot be undone."))) store.forget();
  show();
};
for (const event of ["storage", "pageshow"]) addEventListener(event, show);
page.hidden = false;
document.querySelector(".fd-answer").remove();
show();
