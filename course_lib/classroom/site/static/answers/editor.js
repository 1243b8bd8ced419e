// A plain text box, which every phone and screen reader knows, over a coloured copy of its text.
import { CHECKER } from "./edition.js";

const INDENT = "    ";
// Prism's kinds of token as Pygments's classes, which the theme already colours.
const CLASSES = { comment: "c1", keyword: "k", boolean: "kc", builtin: "nb", function: "nf", number: "mi", operator: "o", string: "s2", "triple-quoted-string": "s2", "string-interpolation": "s2" };

export const make = (tag, properties, ...children) => {
  const el = Object.assign(document.createElement(tag), properties);
  el.append(...children);
  return el;
};

window.Prism = { manual: true };
await new Promise((onload) => {
  document.head.append(make("script", { src: new URL("prism.js", CHECKER), onload, onerror: onload }));
});

const painted = (token) => typeof token === "string" ? token
  : make("span", { className: CLASSES[token.type] ?? "" }, ...[token.content].flat().map(painted));

export function editor(label, changed, submit) {
  const copy = make("pre", { ariaHidden: true });
  const area = make("textarea", { ariaLabel: label, spellcheck: false, autocapitalize: "off", autocomplete: "off", rows: 1 });
  area.setAttribute("autocorrect", "off");
  const paint = () => copy.replaceChildren(...(Prism.tokenize?.(area.value, Prism.languages.python) ?? [area.value]).map(painted), "\n");
  const lineStart = () => area.value.slice(0, area.selectionStart).lastIndexOf("\n") + 1;
  const type = (text, start = area.selectionStart, end = area.selectionEnd) => {
    area.setSelectionRange(start, end);
    document.execCommand(text ? "insertText" : "delete", false, text); // the one way that can be undone
  };
  let isEditing = false; // until then, Tab moves on

  area.addEventListener("input", () => { isEditing = true; paint(); changed(); });
  area.addEventListener("pointerdown", () => (isEditing = true));
  area.addEventListener("blur", () => (isEditing = false));
  area.addEventListener("beforeinput", (event) => {
    const before = area.value.slice(lineStart(), area.selectionStart);
    if (event.inputType === "insertLineBreak") {
      event.preventDefault();
      type(`\n${before.match(/^ */)[0]}${/^[^#]*:\s*(#.*)?$/.test(before) ? INDENT : ""}`);
    } else if (event.inputType === "deleteContentBackward" && area.selectionStart === area.selectionEnd && /^( {4})+$/.test(before)) {
      event.preventDefault();
      area.setRangeText("", area.selectionStart - INDENT.length, area.selectionStart, "end");
      area.dispatchEvent(new Event("input"));
    }
  });
  area.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      submit();
    } else if (event.key === "Escape") {
      isEditing = false;
    } else if (event.key === "Tab" && isEditing) {
      event.preventDefault();
      const start = lineStart(), isRange = area.selectionStart < area.selectionEnd;
      const lines = area.value.slice(start, area.selectionEnd);
      const moved = event.shiftKey ? lines.replace(/^ {1,4}/gm, "") : lines.replace(isRange ? /^(?=.)/gm : /^/, INDENT);
      if (moved !== lines) type(moved, start);
      if (isRange) area.setSelectionRange(start, start + moved.length);
    }
  });
  return {
    el: make("div", { className: "fd-editor highlight" }, copy, area),
    get code() { return area.value; },
    set code(text) { area.value = text; paint(); },
    /** As if it were typed, so that Undo brings the old text back. */
    retype(text) { area.focus({ preventScroll: true }); type(text, 0, area.value.length); },
  };
}
