// The frame around the plots: native controls tied to traits, and the numbers on display.

/**
 * All that a widget needs of its model, so that a page with no kernel can stand in for it.
 * @typedef {object} Model
 * @property {(trait: string) => any} get
 * @property {(trait: string, value: any) => void} set
 * @property {(event: string, listener: () => void) => void} on
 * @property {() => void} save_changes
 */

const MOVING_KEYS = /^(Arrow|Page|Home$|End$)/;

class Stage {
  /** @param {Model} model @param {HTMLElement} element */
  constructor(model, element) {
    this.model = model;
    this.scene = model.get("_scene");
    this.root = add(add(element, "div", { class: "fd-frame" }), "div", { class: "fd-widget mathjax_ignore" });
    this.plots = add(this.root, "div", { class: "fd-plots" });
    this.controls = add(this.root, "div", { class: "fd-controls" });
    this.numbers = add(this.root, "div", { class: "fd-numbers" });
    this.readouts = new Map();
    this.refreshers = [];
    // These keys belong to the control. Others, such as Shift+Enter, still reach the notebook.
    this.root.addEventListener("keydown", (event) => {
      if (MOVING_KEYS.test(event.key)) event.stopPropagation();
    });
  }

  plot(size) {
    return new Plot(this.plots, size);
  }

  /** Put the controls and the numbers beside the plots made so far, where there is room. */
  controlsBeside() {
    this.root.classList.add("fd-beside");
    this.plots.append(this.controls);
    this.numbers.style.order = 1;
    this.controls.append(this.numbers);
  }

  /** Change a trait. The drawing follows at once, and the kernel hears of it afterwards. */
  set(trait, value) {
    this.model.set(trait, value);
    this.model.save_changes();
  }

  /** Draw now, and again whenever one of these traits changes. */
  watch(traits, draw) {
    const redraw = () => {
      draw(...traits.map((trait) => this.model.get(trait)));
      for (const refresh of this.refreshers) refresh();
    };
    for (const trait of traits) this.model.on(`change:${trait}`, redraw);
    redraw();
  }

  slider({ label, min, max, step = 1, read, write, text }) {
    const row = add(this.controls, "label", { class: "fd-slider" });
    add(row, "span", {}, label);
    const input = add(row, "input", { type: "range", min, max, step, "aria-label": label });
    const shown = add(row, "span", { class: "fd-value", "aria-hidden": "true" });
    input.addEventListener("input", () => write(input.valueAsNumber));
    this.refreshers.push(() => {
      input.value = read();
      shown.textContent = text();
      input.setAttribute("aria-valuetext", text());
    });
    return input;
  }

  traitSlider(trait, options, text) {
    const read = () => this.model.get(trait);
    this.slider({ ...options, read, write: (value) => this.set(trait, value), text: () => text(read()) });
  }

  fractionSlider(trait, label) {
    this.traitSlider(trait, { label, min: 0, max: 1, step: 0.02 }, (value) => `${fixed(100 * value, 0)}%`);
  }

  /**
   * The trait `angle`, turned by a slider or by dragging on a plot, in whole degrees.
   * `stops` are exact angles that replace the nearest whole degree, so that they can be hit.
   * `arms` is how many evenly spaced ends can be grabbed: 2 for a line, 4 for a cross.
   */
  dial(plot, { label, stops = [], arms = 1 }) {
    const angle = () => this.model.get("angle");
    const turnTo = (degrees, pull) => {
      const stop = stops.find((stop) => Math.abs(stop - degrees) <= pull);
      this.set("angle", stop ?? Math.round(degrees));
    };
    const shown = () => onDial(angle());
    const slider = this.slider({
      label,
      min: 0,
      max: 360,
      read: shown,
      write: (degrees) => turnTo(degrees, 0.5),
      text: () => `${fixed(shown(), Number.isInteger(shown()) ? 0 : 1)}°`,
    });
    plot.onDrag((point) => {
      const turn = turnBetween(0, arms * (angleOf(point) - angle())) / arms;
      turnTo(wrap(angle() + turn), 1.5);
    }, () => slider);
  }

  checkbox(trait, label) {
    const row = add(this.controls, "label", { class: "fd-check" });
    const input = add(row, "input", { type: "checkbox" });
    row.append(label);
    input.addEventListener("change", () => this.set(trait, input.checked));
    this.refreshers.push(() => (input.checked = this.model.get(trait)));
  }

  button(label, press) {
    const button = add(this.controls, "button", { type: "button" }, label);
    button.addEventListener("click", press);
    return button;
  }

  /** Show a named number, making its place on first use. */
  show(label, text) {
    if (!this.readouts.has(label)) {
      const item = add(this.numbers, "div", { class: "fd-readout" });
      add(item, "span", {}, label);
      this.readouts.set(label, add(item, "b", { "data-readout": label }));
    }
    this.readouts.get(label).textContent = text;
  }

  /** Show a covariance matrix, with its columns' names around it. */
  showMatrix(names, matrix, write) {
    this.table ??= add(this.numbers, "table", { class: "fd-matrix", "aria-label": tr("covariance matrix") });
    this.table.replaceChildren();
    const header = add(this.table, "tr");
    for (const name of ["C", ...names]) add(header, "th", { scope: "col" }, name);
    matrix.forEach((values, i) => {
      const row = add(this.table, "tr");
      add(row, "th", { scope: "row" }, names[i]);
      values.forEach((value, j) => add(row, "td", { "data-readout": `C[${i},${j}]` }, write(value)));
    });
  }

  /** One sentence on what is happening, lit when the learner has found what they were after. */
  say(sentence, lit = false) {
    this.status ??= add(this.root, "div", { role: "status" });
    this.status.className = lit ? "fd-status lit" : "fd-status";
    if (this.status.textContent !== sentence) this.status.textContent = sentence;
  }
}
