const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const stage = new Stage(model, el);
  const { names } = stage.scene;
  const original = model.get("points");

  const plot = stage.plot({ width: 380, height: 360 });
  plot.legend([
    { label: "positive", style: "blue", shape: "area" },
    { label: "negative", style: "orange dashed", shape: "area" },
    { label: "the shape that C describes", style: "green" },
  ]);
  stage.controlsBeside();
  stage.button("Put the points back", () => stage.set("points", original));

  let reach, write;
  function frameAround(points) {
    const [x, y] = meanOf(points);
    reach = 1.45 * reachOf(points.map((point) => minus(point, [x, y])));
    write = writerFor(reach ** 2 / 6);
    plot.frame({
      title: "Drag a point",
      x: [x - reach, x + reach],
      y: [y - reach, y + reach],
      xLabel: names[0],
      yLabel: names[1],
      equal: true,
    });
  }
  frameAround(original);

  const inside = ([x, y]) => [clamp(x, ...plot.x), clamp(y, ...plot.y)];
  function move(index, to) {
    const points = model.get("points").map((point, i) => (i === index ? inside(to) : point));
    // Piled on one spot, the points would have no spread, which the kernel refuses.
    if (points.some((point) => minus(point, points[0]).some(Boolean))) stage.set("points", points);
  }

  let held, offset;
  plot.onDrag((pointer, start) => {
    if (pointer === start) {
      const gaps = model.get("points").map((point) => minus(point, pointer));
      const lengths = gaps.map((gap) => Math.hypot(...gap));
      held = lengths.findIndex((length) => length === Math.min(...lengths) && length < reach / 5);
      offset = gaps[held];
    } else if (held >= 0) move(held, plus(pointer, offset));
  });

  function addHandle(index) {
    const handle = add(plot.handles, "circle", {
      r: 6,
      class: "fd-handle ink",
      tabindex: 0,
      role: "application",
      "aria-label": `Point ${index + 1}: the arrow keys move it`,
    });
    handle.addEventListener("keydown", (event) => {
      if (!STEPS[event.key]) return;
      event.preventDefault();
      move(index, plus(model.get("points")[index], times(reach / 25, STEPS[event.key])));
    });
  }

  stage.watch(["points"], (points) => {
    if (points.some((point) => minus(point, inside(point)).some(Boolean))) frameAround(points);
    if (plot.handles.children.length !== points.length) {
      plot.handles.replaceChildren();
      range(points.length).forEach(addHandle);
    }
    const mean = meanOf(points);
    const C = covarianceOf(points);
    const { angle, most, least } = principalAxes(C);

    plot.clear();
    points.forEach((point, i) => {
      const [dx, dy] = minus(point, mean);
      plot.rectangle(mean, point, dx * dy >= 0 ? "blue" : "orange dashed");
      const [x, y] = plot.toPixels(point);
      plot.handles.children[i].setAttribute("cx", x);
      plot.handles.children[i].setAttribute("cy", y);
    });
    plot.lines([plot.x.map((x) => [x, mean[1]]), plot.y.map((y) => [mean[0], y])], "grey thin");
    plot.line(ellipse(mean, angle, 2 * Math.sqrt(most), 2 * Math.sqrt(least)), "green");
    stage.showMatrix(names, C, write);
  });
}

export default { render };
