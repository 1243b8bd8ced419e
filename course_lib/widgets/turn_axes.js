/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const stage = new Stage(model, el);
  const { points, names } = stage.scene;
  const C = covarianceOf(points);
  const write = writerFor(C[0][0] + C[1][1]);
  const reach = 1.2 * reachOf(points);

  const before = stage.plot().squareFrame(reach, {
    title: tr("Drag the axes"),
    xLabel: tr("{name} (centred)", { name: names[0] }),
    yLabel: tr("{name} (centred)", { name: names[1] }),
  });
  const after = stage.plot().squareFrame(reach, {
    title: tr("The same points, on the turned axes"),
    xLabel: tr("score t₁"),
    yLabel: tr("score t₂"),
  });
  stage.dial(before, { label: tr("Angle"), arms: 4, stops: principalAngles(C) });

  function drawAxes(plot, angle) {
    [["orange", "t₁", ""], ["green", "t₂", "dashed"]].forEach(([color, name, dash], i) => {
      const w = direction(angle + 90 * i);
      plot.line([times(-0.88 * reach, w), times(0.8 * reach, w)], `${color} ${dash}`);
      plot.arrow(times(0.78 * reach, w), times(0.88 * reach, w), color);
      plot.label(times(0.84 * reach, w), name, color, { angle: angle + 90 * i + 90, gap: 21 });
      if (plot === before) plot.grip(times(0.84 * reach, w), color);
    });
  }

  stage.watch(["angle"], (angle) => {
    const axes = [direction(angle), direction(angle + 90)];
    const scores = points.map((point) => apply(axes, point));
    const turned = covarianceOf(scores);
    const total = turned[0][0] + turned[1][1];

    drawAxes(before.clear(), angle);
    before.dots(points, "blue");
    drawAxes(after.clear(), 0);
    after.dots(scores, "blue");

    stage.showMatrix(["t₁", "t₂"], turned, write);
    stage.show(tr("sum of the diagonal"), write(total));
    const covariance = turned[0][1];
    if (Math.abs(covariance) < 1e-9 * total) stage.say(tr("The scores are uncorrelated."), true);
    else if (covariance > 0) stage.say(tr("On the turned axes the cloud still tilts upwards."));
    else stage.say(tr("On the turned axes the cloud still tilts downwards."));
  });
}

export default { render };
