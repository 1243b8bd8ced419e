/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const stage = new Stage(model, el);
  const { classes, names } = stage.scene;
  const all = classes.flatMap(({ points }) => points);
  const means = classes.map(({ points }) => meanOf(points));
  const C = covarianceOf(all);
  const within = covarianceOf(classes.flatMap(({ points }, c) => points.map((point) => minus(point, means[c]))));
  const reach = 1.15 * reachOf(all);
  const variance = (degrees) => varianceAlong(C, direction(degrees));
  const separation = (degrees) => Math.max(0, variance(degrees) / varianceAlong(within, direction(degrees)) - 1);

  // Stretch the classes round. The widest axis there, stretched back, separates them best.
  const { angle: tilt, most, least } = principalAxes(within);
  const round = [times(most ** -0.5, direction(tilt)), times(least ** -0.5, direction(tilt + 90))];
  const [a, b] = direction(principalAxes(covarianceOf(all.map((point) => apply(round, point)))).angle);
  const best = angleOf(plus(times(a, round[0]), times(b, round[1])));
  const widest = principalAxes(C).angle;

  const cloud = stage.plot().squareFrame(reach, {
    title: tr("Drag the axis"),
    xLabel: tr("{name} (centred)", { name: names[0] }),
    yLabel: tr("{name} (centred)", { name: names[1] }),
  });
  cloud.legend([...classes, { label: tr("class mean"), style: "ink", shape: "plus" }]);
  for (const { points, style, shape } of classes) cloud.dots(points, style, { shape, size: 3 });
  cloud.dots(means, "ink", { shape: "plus", size: 5 });
  cloud.keep();
  const curve = stage.plot({ height: 200 }).angleFrame([0, 110], {
    title: tr("At each angle"),
    xLabel: tr("angle of the axis"),
    yLabel: tr("% of its own peak"),
  });
  curve.legend([{ label: tr("variance"), style: "grey dashed" }, { label: tr("separation"), style: "purple bold" }]);
  const strip = new Plot(curve.holder, { height: 115 });
  const stops = [best, widest].flatMap((angle) => [wrap(angle), wrap(angle + 180)]);
  stage.dial(cloud, { label: tr("Angle"), arms: 2, stops });
  const trail = new Trail(model.get("angle"));

  stage.watch(["angle"], (angle) => {
    const w = direction(angle);
    cloud.clear();
    cloud.line([times(-2 * reach, w), times(2 * reach, w)], "purple");
    cloud.grip(times(0.86 * reach, w), "purple");
    cloud.arrow(times(0.8 * reach, w), times(0.9 * reach, w), "purple");

    const far = 1.1 * Math.max(...all.map((point) => Math.abs(dot(point, w))));
    strip.clear().frame({ title: tr("The shadows, class by class"), x: [-far, far], y: [-0.7, classes.length - 0.3], yTicks: [], xLabel: tr("score t") });
    classes.forEach(({ points, style, shape }, c) => strip.dots(points.map((point) => [dot(point, w), c]), style, { shape, size: 3 }));

    const runs = trail.runsAfter(angle);
    curve.clear();
    for (const [height, peak, style, shape] of [[variance, widest, "grey dashed", "square"], [separation, best, "purple bold", "diamond"]]) {
      const share = (degrees) => (100 * height(degrees)) / (height(peak) || 1);
      curve.lines(runs.map((run) => run.map((degrees) => [degrees, share(degrees)])), style);
      curve.dots([[onDial(angle), share(angle)]], style.split(" ")[0], { shape, size: 5 });
    }

    stage.show(tr("variance"), writerFor(variance(widest), 3)(variance(angle)));
    stage.show(tr("separation"), writerFor(separation(best), 3)(separation(angle)));
    if (separation(angle) >= separation(best) * (1 - 1e-9)) stage.say(tr("No direction separates the classes better."), true);
    else if (variance(angle) >= variance(widest) * (1 - 1e-9)) stage.say(tr("This is the widest axis, PC1."));
    else stage.say(tr("The classes can be separated better."));
  });
}

export default { render };
