// One SVG plot: axes, marks in data coordinates, and dragging.

/**
 * @typedef {object} Frame
 * @property {[number, number]} x
 * @property {[number, number]} y
 * @property {string} [title]
 * @property {string} [xLabel]
 * @property {string} [yLabel]
 * @property {[number, string][]} [xTicks]
 * @property {[number, string][]} [yTicks]
 * @property {boolean} [equal] widen a range, so that a unit is as long on both axes
 * @property {boolean} [bare] no axes
 */

/** Add an element. Text goes in as text, so a column's name is never read as markup. */
function add(parent, tag, attributes = {}, text = undefined) {
  const inSvg = tag === "svg" || parent instanceof SVGElement;
  const node = inSvg
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  if (text !== undefined) node.textContent = text;
  parent.append(node);
  return node;
}

/** About how many Latin letters wide a text is. */
const widthOf = (text) => text.length + 0.75 * (text.match(/\p{Script=Hangul}/gu)?.length ?? 0);

/** As much of a name as fits in the room of so many Latin letters. */
function startOf(name, room) {
  let start = name.slice(0, room);
  while (start && widthOf(start) > room) start = start.slice(0, -1);
  return start;
}

const shorten = (name, room) => (widthOf(name) > room ? `${startOf(name, room - 1)}…` : name);

const IMAGE_COLORS = { paper: [255, 255, 255], ink: [0, 0, 0], above: [198, 83, 0], below: [0, 114, 178] };

/** Each shape as path data, about its centre. */
const SHAPES = {
  circle: (r) => `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`,
  triangle: (r) => `m0 ${-1.3 * r}l${1.2 * r} ${2.1 * r}h${-2.4 * r}z`,
  square: (r) => `m${-r} ${-r}h${2 * r}v${2 * r}h${-2 * r}z`,
  diamond: (r) => `m0 ${-1.3 * r}l${1.3 * r} ${1.3 * r}l${-1.3 * r} ${1.3 * r}l${-1.3 * r} ${-1.3 * r}z`,
  down: (r) => star(3, 1.45 * r, 0.72 * r, 90),
  plus: (r) => star(4, 1.7 * r, 0.6 * r, 0),
  cross: (r) => star(4, 1.7 * r, 0.6 * r, 45),
  left: (r) => star(3, 1.45 * r, 0.72 * r, 180),
  star: (r) => star(5, 1.7 * r, 0.7 * r, -90),
  right: (r) => star(3, 1.45 * r, 0.72 * r, 0),
};

function star(tips, outer, inner, turn) {
  const corners = range(2 * tips).map((i) => times(i % 2 ? inner : outer, direction(turn + (180 * i) / tips)));
  const steps = corners.map((corner, i) => minus(corner, corners[i - 1] ?? [0, 0]).map((value) => value.toFixed(1)).join(" "));
  return `m${steps.join("l")}z`;
}

/** The attributes of dots. Their style names a colour, or begins with one, such as #e69f00. */
function dotsLook(style) {
  const [own] = style.match(/^#\w+/) ?? [];
  return own ? { class: `fd-dots own ${style.slice(7)}`, style: `--own: ${own}` } : { class: `fd-dots ${style}` };
}

const MARGINS = 62; // above and below the marks, for the title and the axis
const FINGER = 22; // pixels by which a touch may miss what it means to grab

class Plot {
  /** A slide or a phone asks for another shape through CSS. The type keeps its size. */
  constructor(parent, { width = 340, height = 320 } = {}) {
    this.holder = add(parent, "div", { class: "fd-plot" });
    this.holder.classList.toggle("fd-large", width >= 250);
    const style = getComputedStyle(parent);
    const asked = (name, otherwise) => parseFloat(style.getPropertyValue(`--fd-${name}`)) || otherwise;
    width = Math.floor(Math.min(width * asked("across", 1), asked("widest", Infinity)));
    height = Math.floor(MARGINS + (height - MARGINS) * asked("down", 1));
    Object.assign(this, { width, height, nameSize: asked("names", 10) });
    this.holder.style.setProperty("--width", `${width}px`);
    this.holder.style.flex = `${width} 1 ${0.8 * width}px`;
    this.holder.style.maxWidth = `${1.25 * width}px`;
    this.root = add(this.holder, "svg", { viewBox: `0 0 ${width} ${height}`, role: "group" });
    this.axes = add(this.root, "g", { "aria-hidden": "true" });
    this.clip = add(this.root, "svg", { "aria-hidden": "true" }); // a nested svg clips its marks
    this.marks = add(this.clip, "g");
    this.handles = add(this.root, "g");
  }

  /** Set the scales and draw the axes. @param {Frame} frame */
  frame({ x, y, title = "", xLabel = "", yLabel = "", xTicks, yTicks, equal, bare }) {
    const [left, right] = bare ? [4, this.width - 4] : [52, this.width - 14];
    const [top, bottom] = [title ? 24 : 8, this.height - (bare ? 4 : xLabel ? 38 : 24)];
    if (equal) {
      const unit = Math.max((x[1] - x[0]) / (right - left), (y[1] - y[0]) / (bottom - top));
      const widen = ([low, high], pixels) => [-1, 1].map((s) => (low + high + s * unit * pixels) / 2);
      [x, y] = [widen(x, right - left), widen(y, bottom - top)];
    }
    Object.assign(this, { x, y, box: { left, right, top, bottom } });
    const area = { x: left, y: top, width: right - left, height: bottom - top };
    for (const [name, value] of Object.entries(area)) this.clip.setAttribute(name, value);
    this.clip.setAttribute("viewBox", Object.values(area).join(" "));
    this.clip.style.overflow = bare ? "visible" : ""; // with no frame, a long name may run past it
    this.root.setAttribute("aria-label", title || xLabel);

    this.axes.replaceChildren();
    const write = (text, at, rest = {}) =>
      add(this.axes, "text", { x: at[0], y: at[1], "text-anchor": "middle", ...rest }, text);
    const middle = (left + right) / 2;
    write(title, [middle, 15], { class: "fd-title" });
    if (bare) return this;
    add(this.axes, "rect", { ...area, class: "fd-border" });
    for (const [value, label] of xTicks ?? ticksFor(x)) {
      const [at] = this.toPixels([value, 0]);
      add(this.axes, "path", { d: `M${at} ${top}V${bottom}`, class: "fd-grid" });
      write(label, [at, bottom + 15], { class: "fd-tick" });
    }
    for (const [value, label] of yTicks ?? ticksFor(y)) {
      const [, at] = this.toPixels([0, value]);
      add(this.axes, "path", { d: `M${left} ${at}H${right}`, class: "fd-grid" });
      write(label, [left - 5, at + 4], { class: "fd-tick", "text-anchor": "end" });
    }
    write(xLabel, [middle, this.height - 6]);
    write(yLabel, [-(top + bottom) / 2, 12], { transform: "rotate(-90)" });
    return this;
  }

  /** Equal scales about the origin. */
  squareFrame(reach, labels) {
    return this.frame({ x: [-reach, reach], y: [-reach, reach], equal: true, ...labels });
  }

  /** A full turn along the bottom. */
  angleFrame(y, labels) {
    const xTicks = range(5).map((i) => [90 * i, `${90 * i}°`]);
    return this.frame({ x: [-10, 370], y, xTicks, ...labels });
  }

  toPixels([x, y]) {
    const { left, right, top, bottom } = this.box;
    return [
      left + ((x - this.x[0]) / (this.x[1] - this.x[0])) * (right - left),
      bottom - ((y - this.y[0]) / (this.y[1] - this.y[0])) * (bottom - top),
    ];
  }

  toData([x, y]) {
    const { left, right, top, bottom } = this.box;
    return [
      this.x[0] + ((x - left) / (right - left)) * (this.x[1] - this.x[0]),
      this.y[0] + ((bottom - y) / (bottom - top)) * (this.y[1] - this.y[0]),
    ];
  }

  /** Where a pointer is, in data coordinates. */
  locate({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.root.getScreenCTM().inverse());
    return this.toData([x, y]);
  }

  clear() {
    this.marks.replaceChildren();
    return this;
  }

  /** Keep what has been drawn so far: `clear` then removes only later marks. */
  keep() {
    this.marks = add(this.clip, "g");
  }

  #spot(point) {
    return this.toPixels(point).map((value) => value.toFixed(1)).join(" ");
  }

  #trace(points) {
    return `M${points.map((point) => this.#spot(point)).join("L")}`;
  }

  /** Many lines as one path, which the browser paints far sooner than many paths. */
  lines(lines, style) {
    add(this.marks, "path", { d: lines.map((l) => this.#trace(l)).join(""), class: `fd-line ${style}` });
  }

  line(points, style) {
    this.lines([points], style);
  }

  area(points, style) {
    add(this.marks, "path", { d: `${this.#trace(points)}z`, class: `fd-area ${style}` });
  }

  rectangle([x0, y0], [x1, y1], style) {
    this.area([[x0, y0], [x1, y0], [x1, y1], [x0, y1]], style);
  }

  /** Bars that rise from zero, as one path. */
  bars(tops, width, style) {
    const corners = ([at, height]) => [[-1, 0], [1, 0], [1, height], [-1, height]].map(([side, y]) => [at + (side * width) / 2, y]);
    add(this.marks, "path", { d: tops.map((top) => `${this.#trace(corners(top))}z`).join(""), class: `fd-area ${style}` });
  }

  /** @param {number | number[]} size one radius in pixels, or one for each point */
  dots(points, style, { shape = "circle", size = points.length > 60 ? 2.5 : 4 } = {}) {
    const d = points.map((p, i) => `M${this.#spot(p)}${SHAPES[shape](size[i] ?? size)}`).join("");
    add(this.marks, "path", { d, ...dotsLook(style) });
  }

  /** Rows of values fill the plot, from white to black over `span`, or in two colours if `signed`. */
  image({ title, span: [low, high], signed }, pixels) {
    const [rows, columns] = [pixels.length, pixels[0].length];
    const picture = new ImageData(columns, rows);
    pixels.flat().forEach((value, i) => {
      const strength = clamp(signed ? Math.abs(value) / high : (value - low) / (high - low), 0, 1);
      const full = IMAGE_COLORS[signed ? (value > 0 ? "above" : "below") : "ink"];
      picture.data.set([...plus(times(1 - strength, IMAGE_COLORS.paper), times(strength, full)), 255], 4 * i);
    });
    this.frame({ title, x: [0, columns], y: [0, rows], equal: true, bare: true });
    const [[x, y], [right, bottom]] = [this.toPixels([0, rows]), this.toPixels([columns, 0])];
    const box = { x, y, width: right - x, height: bottom - y };
    const canvas = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
    canvas.className = "fd-image";
    canvas.getContext("2d").putImageData(picture, 0, 0);
    add(this.marks, "foreignObject", box).append(canvas);
    add(this.marks, "rect", { ...box, class: "fd-border" });
  }

  arrow(from, to, style) {
    const [tail, tip] = [this.toPixels(from), this.toPixels(to)];
    const size = Math.min(10, Math.hypot(...minus(tail, tip)));
    const back = angleOf(minus(tail, tip));
    const behind = (turn, length) => this.toData(plus(tip, times(length, direction(back + turn))));
    this.line([from, behind(0, 0.8 * size)], `bold ${style}`);
    this.area([to, behind(24, size), behind(-24, size)], `solid ${style}`);
  }

  /** Text beside a point, `gap` pixels away in the direction `angle`. */
  label(point, text, style, { angle = 90, gap = 15, anchor = "middle" } = {}) {
    const [x, y] = plus(this.toPixels(point), times(gap, direction(-angle)));
    add(this.marks, "text", { x, y: y + 4, "text-anchor": anchor, class: `fd-label ${style}` }, text);
  }

  /** Small names, each in a free spot, on a leader line if another point is as near as its own. */
  names(points, names) {
    const dots = points.map((point) => this.toPixels(point));
    const taken = dots.map(([x, y]) => ({ x, y, across: 4, up: 4 }));
    const gapTo = (box, [x, y]) => Math.hypot(Math.max(0, Math.abs(x - box.x) - box.across), Math.max(0, Math.abs(y - box.y) - box.up));
    const { left, right, top, bottom } = this.box;
    const isFree = (box) =>
      box.x === clamp(box.x, left + box.across, right - box.across) &&
      box.y === clamp(box.y, top + box.up, bottom - box.up) &&
      taken.every((other) => Math.abs(other.x - box.x) >= other.across + box.across || Math.abs(other.y - box.y) >= other.up + box.up);
    const crowding = (i) => sum(dots.map((dot) => 1 / (20 + Math.hypot(...minus(dot, dots[i])))));
    for (const i of range(names.length).sort((a, b) => crowding(b) - crowding(a))) {
      const [across, up] = [0.3 * this.nameSize * widthOf(names[i]), 0.55 * this.nameSize];
      const spots = [5, 18, 32, 48].flatMap((gap) =>
        [[0, -1], [0, 1], [1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1]].map(([dx, dy]) => {
          const away = dx && dy ? 0.8 * gap : gap;
          return { x: dots[i][0] + dx * (across + away), y: dots[i][1] + dy * (up + away), across, up };
        }),
      ).filter(isFree);
      const isPlain = (box) => gapTo(box, dots[i]) < 8 && dots.every((dot, j) => j === i || gapTo(box, dot) > 11);
      const box = spots.find(isPlain) ?? spots.find((spot) => gapTo(spot, dots[i]) > 8) ?? spots[0];
      if (!box) continue;
      taken.push(box);
      const edge = [clamp(dots[i][0], box.x - across, box.x + across), clamp(dots[i][1], box.y - up, box.y + up)];
      if (!isPlain(box)) this.line([points[i], this.toData(edge)], "ink thin leader");
      this.label(this.toData([box.x, box.y]), names[i], "ink small", { gap: 0 });
    }
  }

  /** A ring that says "drag here". */
  grip(point, style) {
    this.dots([point], `fd-grip ${style}`, { size: 11 });
  }

  /**
   * Call `move(point, start)` in data coordinates while a mouse, pen or finger is down.
   * `control()` is what takes the focus, so that the arrow keys go on from where a drag ends.
   */
  onDrag(move, control = () => null) {
    let [start, undecided] = [null, null];
    const begin = (event) => {
      [start, undecided] = [this.locate(event), null];
      move(start, start);
      const first = this.root.closest(".fd-widget").querySelector("input, .fd-handle");
      (control() ?? first).focus({ preventScroll: true });
    };
    this.root.classList.add("fd-draggable");
    this.root.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.root.setPointerCapture(event.pointerId);
      if (this.#mayScroll(event)) undecided = event;
      else begin(event);
    });
    this.root.addEventListener("touchstart", (event) => start && event.preventDefault(), { passive: false });
    // The browser, and then JupyterLab, would hand the focus to the cell.
    this.root.addEventListener("mousedown", (event) => event.preventDefault());
    this.root.addEventListener("pointermove", (event) => {
      if (undecided) {
        const [across, down] = [event.clientX - undecided.clientX, event.clientY - undecided.clientY].map(Math.abs);
        if (across > Math.max(8, down)) begin(undecided);
      }
      if (start) move(this.locate(event), start);
    });
    this.root.addEventListener("pointerup", () => undecided && begin(undecided)); // a tap
    this.root.addEventListener("lostpointercapture", () => (start = undecided = null));
  }

  /** A finger that lands on nothing to grab scrolls the page, unless it goes sideways. */
  #mayScroll({ pointerType, clientX: x, clientY: y }) {
    if (pointerType === "mouse" || getComputedStyle(this.root).touchAction === "none") return false;
    const grips = this.root.querySelectorAll(".fd-grip, .fd-handle");
    return [...(grips.length ? grips : this.root.querySelectorAll(".fd-dots"))]
      .map((node) => node.getBoundingClientRect())
      .every((box) => Math.hypot(x - clamp(x, box.left, box.right), y - clamp(y, box.top, box.bottom)) > FINGER);
  }

  /** @param {{label: string, style: string, shape?: string}[]} entries a line, if no shape */
  legend(entries) {
    this.key ??= add(this.holder, "div", { class: "fd-legend" });
    this.key.replaceChildren();
    const shades = entries.filter(({ style }) => style.includes("shade"));
    if (shades.length) {
      const bar = add(this.key, "span", {}, shades[0].label);
      add(bar, "span", { class: "fd-bar" }).style.background = `linear-gradient(to right, ${shades.map(({ style }) => style.slice(0, 7))})`;
      bar.append(shades.at(-1).label);
    }
    for (const { label, style, shape } of entries.slice(shades.length)) {
      const item = add(this.key, "span");
      const swatch = add(item, "svg", { viewBox: "0 0 20 12", "aria-hidden": "true" });
      if (shape === "area") add(swatch, "path", { d: "M2 1h16v10H2z", class: `fd-area ${style}` });
      else if (shape) add(swatch, "path", { d: `M10 6${SHAPES[shape](4)}`, ...dotsLook(style) });
      else add(swatch, "path", { d: "M1 6H19", class: `fd-line ${style}` });
      item.append(label);
    }
  }
}
