/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const stage = new Stage(model, el);
  const { loadings, names } = stage.scene;
  const reach = 1.3 * reachOf(loadings);
  const turned = (angle) => loadings.map((row) => apply([direction(angle), direction(angle + 90)], row));
  const varimax = (angle) => {
    const C = covarianceOf(turned(angle).map((row) => row.map((value) => value ** 2)));
    return C[0][0] + C[1][1];
  };
  // The score is a wave with four peaks a turn, so three of its values fix it.
  const level = (varimax(0) + varimax(45)) / 2;
  const best = angleOf([varimax(0) - level, varimax(22.5) - level]) / 4;
  const write = writerFor(varimax(best), 3);

  const map = stage.plot({ width: 320, height: 310 }).squareFrame(reach, {
    title: tr("Drag the axes"),
    xLabel: tr("loading on factor 1, as fitted"),
    yLabel: tr("loading on factor 2, as fitted"),
  });
  map.names(loadings, names);
  map.dots(loadings, "blue");
  map.keep();
  const bars = stage.plot({ width: 370, height: 165 }).frame({
    title: tr("Loadings on the turned axes"),
    x: [-0.6, names.length - 0.4],
    y: [-reach, reach],
    xTicks: names.map((name, i) => [i, startOf(name, Math.floor(42 / names.length))]),
    yLabel: tr("loading"),
  });
  bars.legend([{ label: "F1", style: "orange solid", shape: "area" }, { label: "F2", style: "green", shape: "area" }]);
  const curve = new Plot(bars.holder, { width: 370, height: 130 });
  curve.angleFrame([0, 1.15 * varimax(best) || 1], { title: tr("Varimax score at each angle"), yLabel: tr("score") });
  stage.dial(map, { label: tr("Angle"), arms: 4, stops: range(4).map((i) => best + 90 * i) });
  const trail = new Trail(model.get("angle"));

  stage.watch(["angle"], (angle) => {
    const now = turned(angle);
    map.clear();
    bars.clear();
    [["orange", "", "solid"], ["green", "dashed", ""]].forEach(([color, dash, fill], j) => {
      const w = direction(angle + 90 * j);
      map.line([times(-0.92 * reach, w), times(0.84 * reach, w)], `${color} ${dash}`);
      map.arrow(times(0.82 * reach, w), times(0.92 * reach, w), color);
      map.grip(times(0.88 * reach, w), color);
      map.label(times(0.88 * reach, w), `F${j + 1}`, color, { angle: angle + 90 * j + 90, gap: 23 });
      bars.bars(now.map((row, i) => [i + 0.4 * j - 0.2, row[j]]), 0.36, `${color} ${fill}`);
    });
    curve.clear();
    curve.lines(trail.runsAfter(angle).map((run) => run.map((degrees) => [degrees, varimax(degrees)])), "purple bold");
    curve.dots([[onDial(angle), varimax(angle)]], "purple", { shape: "diamond", size: 5 });

    stage.show(tr("varimax score"), write(varimax(angle)));
    stage.show(tr("variance explained by F1 and F2"), [0, 1].map((j) => fixed(sum(now.map((row) => row[j] ** 2)), 2)).join(" + "));
    stage.show(tr("fitted correlation of {first} and {last}", { first: names[0], last: names.at(-1) }), fixed(dot(now[0], now.at(-1)), 3));
    if (varimax(angle) >= varimax(best) * (1 - 1e-9)) stage.say(tr("No angle has a higher varimax score."), true);
    else stage.say(tr("The varimax score can rise further."));
  });
}

export default { render };
