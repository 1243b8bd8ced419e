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

  const orbit = new Orbit(stage, reach, names);
  stage.fractionSlider("flatten", tr("Flatten"));

  stage.watch(["flatten", "turn", "tilt"], (flatten) => {
    orbit.aim();
    const moved = points.map((point) => minus(point, times(flatten * dot(point, normal), normal)));
    const seen = moved.map(orbit.project);
    if (flatten > 0) {
      orbit.plot.area(plane.map(orbit.project), "orange");
      orbit.plot.lines(points.map((point, i) => [orbit.project(point), seen[i]]), "purple thin");
    }
    orbit.dots(moved, { style: "blue", shape: "circle" });

    stage.show(tr("variance seen from here"), share(seen));
    stage.show(tr("variance left in the cloud"), share(moved));
  });
}

export default { render };
