/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const stage = new Stage(model, el);
  const { points, axes, names } = stage.scene;
  const [first, second, normal] = axes;
  const reach = reachOf(points);
  const totalVariance = (cloud) => sum(covarianceOf(cloud).map((row, i) => row[i]));
  const total = totalVariance(points);
  const share = (cloud) => `${fixed((100 * totalVariance(cloud)) / total, 1)}%`;

  const extent = (axis) => Math.max(...points.map((point) => Math.abs(dot(point, axis))));
  const plane = [[1, 1], [1, -1], [-1, -1], [-1, 1]].map(([a, b]) =>
    plus(times(a * extent(first), first), times(b * extent(second), second)),
  );

  const view = stage.plot({ width: 360, height: 340 });
  view.squareFrame(1.15 * reach, { title: "Drag to turn the cloud", bare: true });
  stage.controlsBeside();
  stage.traitSlider("turn", { label: "Turn", min: 0, max: 360 }, (value) => `${fixed(value, 0)}°`);
  stage.traitSlider("tilt", { label: "Tilt", min: -90, max: 90 }, (value) => `${fixed(value, 0)}°`);
  stage.traitSlider("flatten", { label: "Flatten", min: 0, max: 1, step: 0.02 }, (value) => `${fixed(100 * value, 0)}%`);

  let grabbed;
  view.onDrag((point, start) => {
    if (point === start) grabbed = [model.get("turn"), model.get("tilt")];
    const [turn, tilt] = minus(grabbed, times(80 / reach, minus(point, start))).map(Math.round);
    model.set("turn", wrap(turn));
    stage.set("tilt", clamp(tilt, -90, 90));
  });

  stage.watch(["turn", "tilt", "flatten"], (turn, tilt, flatten) => {
    const [[cosTurn, sinTurn], [cosTilt, sinTilt]] = [direction(turn), direction(tilt)];
    const screen = [[cosTurn, sinTurn, 0], [-sinTurn * sinTilt, cosTurn * sinTilt, cosTilt]];
    const towardsViewer = [sinTurn * cosTilt, -cosTurn * cosTilt, sinTilt];
    const project = (point) => apply(screen, point);
    const moved = points.map((point) => minus(point, times(flatten * dot(point, normal), normal)));
    const seen = moved.map(project);

    view.clear();
    names.forEach((name, i) => {
      const end = project(range(3).map((j) => (i === j ? reach : 0)));
      view.line([times(-1, end), end], "grey thin");
      view.label(end, name, "grey", { angle: angleOf(end), gap: 10 });
    });
    if (flatten > 0) {
      view.area(plane.map(project), "orange");
      view.lines(points.map((point, i) => [project(point), seen[i]]), "purple thin");
    }
    const nearerIsLarger = moved.map((point) => 3 + (1.5 * dot(point, towardsViewer)) / reach);
    view.dots(seen, "blue", { size: nearerIsLarger });

    stage.show("variance seen from here", share(seen));
    stage.show("variance left in the cloud", share(moved));
  });
}

export default { render };
