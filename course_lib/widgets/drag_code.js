/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const stage = new Stage(model, el);
  const { groups, layers, black } = stage.scene;
  const bend = (values) => values.map((value) => Math.max(0, value));
  const decode = (code) =>
    layers.reduce((values, { weights, biases }, i) => plus(apply(weights, i ? bend(values) : values), biases), code);

  // The margin leaves room to go where no row lies.
  const codes = groups.flatMap(({ points }) => points);
  const [x, y] = [0, 1].map((axis) => {
    const values = codes.map((code) => code[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return [low - 0.25 * (high - low), high + 0.25 * (high - low)];
  });
  const map = stage.plot({ width: 420, height: 390 });
  map.frame({ title: tr("The codes: drag the ringed point"), x, y, xLabel: tr("code 1"), yLabel: tr("code 2"), equal: true });
  for (const { points, style, shape } of groups) map.dots(points, style, { shape, size: codes.length > 60 ? 2.8 : 4 });
  map.keep();
  map.legend(groups);
  const picture = stage.plot({ width: 130, height: 150 });

  const inside = ([across, up]) => [clamp(across, ...map.x), clamp(up, ...map.y)];
  const handle = add(map.handles, "circle", {
    r: 7,
    class: "fd-handle ink",
    tabindex: 0,
    role: "application",
    "aria-label": tr("The code: the arrow keys move it"),
  });
  map.onDrag((pointer) => stage.set("code", inside(pointer)), () => handle);
  handle.addEventListener("keydown", (event) => {
    if (!ARROW_STEPS[event.key]) return;
    event.preventDefault();
    const step = times((map.x[1] - map.x[0]) / 50, ARROW_STEPS[event.key]);
    stage.set("code", inside(plus(model.get("code"), step)));
  });

  const [writeCode, writeInk] = [writerFor(map.x[1] - map.x[0], 3), writerFor(black, 3)];
  stage.watch(["code"], (code) => {
    const [cx, cy] = map.toPixels(inside(code)); // Python may set a code beyond the frame
    handle.setAttribute("cx", cx);
    handle.setAttribute("cy", cy);
    map.clear().grip(inside(code), "ink");

    const pixels = decode(code);
    const side = Math.sqrt(pixels.length);
    const rows = range(side).map((row) => pixels.slice(row * side, (row + 1) * side));
    picture.clear().image({ title: tr("Decoded"), span: [0, black] }, rows);
    stage.show(tr("code"), `(${code.map(writeCode).join(", ")})`);
    stage.show(tr("lightest pixel"), writeInk(Math.min(...pixels)));
    stage.show(tr("darkest pixel"), writeInk(Math.max(...pixels)));
  });
}

export default { render };
