function drawChart(plot, { title, marks, x, y, labels, equal, categories }, arrays) {
  const room = Math.floor(plot.width / 7.7 / categories.length);
  const xTicks = categories.length ? categories.map((name, i) => [i, shorten(String(name), room)]) : undefined;
  plot.frame({ title, x, y, xLabel: labels[0], yLabel: labels[1], equal, xTicks });
  for (const { kind, points: place, style, shape, names, width } of marks) {
    const points = arrays[place];
    plot.names(points, names); // first, so that no name hides a point
    if (kind === "dots") plot.dots(points, style, { shape });
    else if (kind === "line") plot.line(points, style);
    else if (kind === "lines") plot.lines(points, style);
    else if (kind === "area") plot.area(points, style);
    else plot.bars(points, width, style);
  }
  const named = marks.filter(({ label }) => label);
  plot.legend(named.map(({ kind, label, style, shape }) => ({ label, style, shape: { dots: shape, bars: "area", area: "area" }[kind] })));
}

const FRAME_MS = 160;

/** A button that moves the slider to its end. The learner's own move of the slider stops it. */
function addPlayer(stage, slider, moveTo) {
  let timer = null;
  const isAtEnd = () => slider.value === slider.max;
  const stop = () => {
    clearInterval(timer);
    [timer, button.textContent] = [null, tr("Play")];
  };
  const button = stage.button(tr("Play"), () => {
    if (timer) return stop();
    if (isAtEnd()) moveTo(0);
    button.textContent = tr("Pause");
    timer = setInterval(() => (isAtEnd() ? stop() : moveTo(slider.valueAsNumber + 1)), FRAME_MS);
  });
  slider.addEventListener("input", stop);
}

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const stage = new Stage(model, el);
  const { controls, views } = stage.scene;
  const arrays = JSON.parse(stage.scene.arrays);
  const plots = views[0].panels.map(({ size: [width, height] }, i, panels) => {
    if (i && height !== panels[i - 1].size[1]) add(stage.plots, "div", { class: "fd-break" });
    return stage.plot({ width, height });
  });

  const indexOf = ({ trait, positions }) => nearestPlace(positions, model.get(trait));
  for (const control of controls) {
    const { trait, label, positions, texts } = control;
    if (typeof positions[0] === "boolean") stage.checkbox(trait, label);
    else {
      const slider = stage.slider({
        label,
        min: 0,
        max: positions.length - 1,
        read: () => indexOf(control),
        write: (index) => stage.set(trait, positions[index]),
        text: () => texts[indexOf(control)],
      });
      if (control.plays) addPlayer(stage, slider, (index) => stage.set(trait, positions[index]));
    }
  }

  stage.watch(controls.map(({ trait }) => trait), () => {
    const view = views[controls.reduce((at, control) => at * control.positions.length + indexOf(control), 0)];
    view.panels.forEach((panel, i) => {
      if ("pixels" in panel) plots[i].clear().image(panel, arrays[panel.pixels]);
      else drawChart(plots[i].clear(), panel, arrays);
    });
    for (const [label, text] of Object.entries(view.numbers)) stage.show(label, text);
  });
}

export default { render };
