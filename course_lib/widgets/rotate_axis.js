/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const stage = new Stage(model, el);
  const { points, names, showLost } = stage.scene;
  const C = covarianceOf(points);
  const total = C[0][0] + C[1][1];
  const reach = 1.2 * reachOf(points);
  const write = writerFor(total);
  const kept = (degrees) => varianceAlong(C, direction(degrees));
  const keptName = showLost ? tr("variance kept") : tr("variance of the shadows");

  const cloud = stage.plot().squareFrame(reach, {
    title: tr("Drag the axis"),
    xLabel: tr("{name} (centred)", { name: names[0] }),
    yLabel: tr("{name} (centred)", { name: names[1] }),
  });
  cloud.legend([
    { label: tr("point"), style: "blue", shape: "circle" },
    { label: tr("shadow"), style: "orange", shape: "diamond" },
    { label: tr("±1 standard deviation"), style: "orange band" },
  ]);
  const curve = stage.plot({ height: 228 }).angleFrame([0, 1.1 * total], {
    title: tr("Variance at each angle"),
    xLabel: tr("angle of the axis"),
    yLabel: tr("variance"),
  });
  if (showLost) {
    curve.legend([{ label: tr("kept"), style: "orange bold" }, { label: tr("lost"), style: "purple dashed" }]);
  }
  const strip = new Plot(curve.holder, { height: 92 }).frame({
    title: tr("The shadows, laid flat"),
    x: [-reach, reach],
    y: [-1, 1],
    yTicks: [],
    xLabel: tr("score t"),
  });
  stage.dial(cloud, { label: tr("Angle"), arms: 2, stops: principalAngles(C) });
  stage.checkbox("whole_curve", tr("Show the whole curve"));

  const trail = new Trail(model.get("angle"));

  stage.watch(["angle", "whole_curve"], (angle, wholeCurve) => {
    const w = direction(angle);
    const scores = points.map((point) => dot(point, w));
    const shadows = scores.map((t) => times(t, w));
    const variance = Math.max(0, kept(angle));
    const spread = Math.sqrt(variance);
    const tip = times(0.86 * reach, w);

    cloud.clear();
    cloud.line([times(-spread, w), times(spread, w)], "orange band");
    cloud.line([times(-2 * reach, w), times(2 * reach, w)], "orange");
    cloud.lines(points.map((point, i) => [point, shadows[i]]), showLost ? "purple" : "grey thin");
    cloud.dots(points, "blue");
    cloud.dots(shadows, "orange", { shape: "diamond" });
    cloud.grip(tip, "orange");
    cloud.arrow(times(0.8 * reach, w), times(0.9 * reach, w), "orange");

    strip.clear();
    strip.line([[-spread, 0], [spread, 0]], "orange band");
    strip.dots(scores.map((t) => [t, 0]), "orange", { shape: "diamond" });

    const runs = trail.runsAfter(angle, wholeCurve);
    const here = onDial(angle);
    const trace = (height, style, shape) => {
      curve.lines(runs.map((run) => run.map((degrees) => [degrees, height(degrees)])), style);
      curve.dots([[here, height(angle)]], style.split(" ")[0], { shape, size: 5 });
    };
    curve.clear();
    curve.line([[here, 0], [here, 2 * total]], "grey thin");
    if (showLost) trace((degrees) => total - kept(degrees), "purple dashed", "square");
    trace(kept, "orange bold", "diamond");

    stage.show(tr("direction w"), `(${w.map((value) => fixed(value, 3)).join(", ")})`);
    stage.show(keptName, write(variance));
    if (showLost) {
      const lost = sum(points.map((p, i) => Math.hypot(...minus(p, shadows[i])) ** 2)) / (points.length - 1);
      stage.show(tr("variance lost"), write(lost));
      stage.show(tr("kept + lost"), write(variance + lost));
    }
    const { most, least } = principalAxes(C);
    if (variance > most - 1e-9 * total) stage.say(tr("No direction casts a wider shadow."), true);
    else if (variance < least + 1e-9 * total) stage.say(tr("No direction casts a narrower shadow."));
    else stage.say(tr("The shadows can spread further."));
  });
}

export default { render };
