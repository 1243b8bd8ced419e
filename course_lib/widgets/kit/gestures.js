// What several dragged widgets share: loose points, a view of three dimensions, and a turn's trail.

const ARROW_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** A trait's list of points, each of which can be dragged, or focused and moved by arrow keys. */
class LoosePoints {
  /** @param {{room: number, labels: object, names?: string[]}} options `room` widens the frame */
  constructor(stage, plot, trait, options) {
    Object.assign(this, { stage, plot, trait, ...options });
    this.#frameAround(this.#points());
    let held, offset;
    plot.onDrag((pointer, start) => {
      if (pointer === start) {
        const gaps = this.#points().map((point) => minus(point, pointer));
        const lengths = gaps.map((gap) => Math.hypot(...gap));
        held = lengths.findIndex((length) => length === Math.min(...lengths) && length < this.reach / 5);
        offset = gaps[held];
      } else if (held >= 0) this.#move(held, plus(pointer, offset));
    }, () => plot.handles.children[held]);
  }

  /** Put the handles on the points. Call it first in each drawing, since it may widen the frame. */
  follow(points) {
    if (points.some((point) => minus(point, this.#inside(point)).some(Boolean))) this.#frameAround(points);
    const { handles } = this.plot;
    if (handles.children.length !== points.length) {
      handles.replaceChildren();
      points.forEach((_, index) => this.#addHandle(index));
    }
    points.forEach((point, index) => {
      const [x, y] = this.plot.toPixels(point);
      handles.children[index].setAttribute("cx", x);
      handles.children[index].setAttribute("cy", y);
    });
  }

  #points() {
    return this.stage.model.get(this.trait);
  }

  #frameAround(points) {
    const [x, y] = meanOf(points);
    const reach = (this.reach = this.room * reachOf(points.map((point) => minus(point, [x, y]))));
    this.plot.frame({ x: [x - reach, x + reach], y: [y - reach, y + reach], equal: true, ...this.labels });
  }

  #inside([x, y]) {
    return [clamp(x, ...this.plot.x), clamp(y, ...this.plot.y)];
  }

  #move(index, to) {
    const points = this.#points().map((point, i) => (i === index ? this.#inside(to) : point));
    // Piled on one spot, the points would have no spread, which the kernel refuses.
    if (points.some((point) => minus(point, points[0]).some(Boolean))) this.stage.set(this.trait, points);
  }

  #addHandle(index) {
    const name = this.names?.[index] ?? tr("Point {number}", { number: index + 1 });
    const handle = add(this.plot.handles, "circle", {
      r: 6,
      class: "fd-handle ink",
      tabindex: 0,
      role: "application",
      "aria-label": tr("{name}: the arrow keys move it", { name }),
    });
    handle.addEventListener("keydown", (event) => {
      if (!ARROW_STEPS[event.key]) return;
      event.preventDefault();
      this.#move(index, plus(this.#points()[index], times(this.reach / 25, ARROW_STEPS[event.key])));
    });
  }
}

/** A view of the space within `reach` of the origin, steered by the traits `turn` and `tilt`. */
class Orbit {
  constructor(stage, reach, names) {
    Object.assign(this, { model: stage.model, reach, names });
    this.plot = stage.plot({ width: 360, height: 340 });
    this.plot.squareFrame(1.15 * reach, { title: tr("Drag to turn the view"), bare: true });
    stage.controlsBeside();
    const degrees = (value) => `${fixed(value, 0)}°`;
    stage.traitSlider("turn", { label: tr("Turn"), min: 0, max: 360 }, degrees);
    stage.traitSlider("tilt", { label: tr("Tilt"), min: -90, max: 90 }, degrees);
    let grabbed;
    this.plot.onDrag((point, start) => {
      if (point === start) grabbed = [this.model.get("turn"), this.model.get("tilt")];
      const [turn, tilt] = minus(grabbed, times(80 / reach, minus(point, start))).map(Math.round);
      this.model.set("turn", wrap(turn));
      stage.set("tilt", clamp(tilt, -90, 90));
    });
  }

  /** Start a drawing: aim the camera, and draw the three axes through `origin`. */
  aim(origin = [0, 0, 0]) {
    const [cosTurn, sinTurn] = direction(this.model.get("turn"));
    const [cosTilt, sinTilt] = direction(this.model.get("tilt"));
    const screen = [[cosTurn, sinTurn, 0], [-sinTurn * sinTilt, cosTurn * sinTilt, cosTilt]];
    this.towardsViewer = [sinTurn * cosTilt, -cosTurn * cosTilt, sinTilt];
    this.project = (point) => apply(screen, point);
    this.plot.clear();
    this.names.forEach((name, i) => {
      const end = (side) => this.project(origin.map((value, j) => (i === j ? side * this.reach : value)));
      this.plot.line([end(-1), end(1)], "grey thin");
      this.plot.label(end(1), name, "grey", { angle: angleOf(minus(end(1), end(0))), gap: 10 });
    });
  }

  /** Nearer points are drawn larger. */
  dots(points, { style, shape }) {
    const size = points.map((point) => 3 + (1.5 * dot(point, this.towardsViewer)) / this.reach);
    this.plot.dots(points.map(this.project), style, { shape, size });
  }
}

/** The angles that have been passed through. A curve appears only there, and gives nothing away. */
class Trail {
  constructor(angle) {
    Object.assign(this, { angle, visited: new Set() });
  }

  /** Turn to `angle`, and return the unbroken runs of whole degrees. */
  runsAfter(angle, whole = false) {
    const turn = turnBetween(this.angle, angle);
    const from = Math.round(Math.min(this.angle, this.angle + turn));
    for (const step of range(Math.round(Math.abs(turn)))) this.visited.add(wrap(from + step));
    this.angle = angle;
    const runs = [];
    for (const degrees of range(360).filter((d) => whole || this.visited.has(d))) {
      if (runs.at(-1)?.at(-1) === degrees) runs.at(-1).push(degrees + 1);
      else runs.push([degrees, degrees + 1]);
    }
    return runs;
  }
}
