/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const stage = new Stage(model, el);
  const { groups, columns, mean, weights } = stage.scene;
  const place = (values) => apply(weights, minus(values, mean));

  // The frame holds every sample that the sliders can make.
  const span = (axis) =>
    [-1, 1].map((side) => {
      const extreme = columns.map(({ min, max }, i) => (side * weights[axis][i] > 0 ? max : min));
      return place(extreme)[axis] + 0.6 * side;
    });

  const map = stage.plot({ width: 380, height: 330 });
  map.frame({ title: tr("The fitted map"), x: span(0), y: span(1), xLabel: "PC1", yLabel: "PC2", equal: true });
  for (const { points, style, shape } of groups) map.dots(points, groups.length > 5 ? style : `${style} faint`, { shape });
  map.keep();
  map.legend(groups);

  stage.controlsBeside();
  columns.forEach(({ label, min, max, whole }, index) => {
    const read = () => model.get("values")[index];
    stage.slider({
      label,
      min,
      max,
      step: whole ? 1 : (max - min) / 100,
      read,
      write: (value) => stage.set("values", model.get("values").map((old, i) => (i === index ? value : old))),
      text: () => (Number.isInteger(read()) ? fixed(read(), 0) : writerFor(max - min, 3)(read())),
    });
  });

  stage.watch(["values"], (values) => {
    const scores = place(values);
    map.clear();
    map.dots([scores], "ink outlined", { shape: "diamond", size: 7 });
    map.label(scores, tr("new"), "ink", { gap: 19 });
    scores.forEach((score, i) => stage.show(`PC${i + 1}`, fixed(score, 2)));
  });
}

export default { render };
