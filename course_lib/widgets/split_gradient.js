/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const stage = new Stage(model, el);
  const { C } = stage.scene;
  const { angle: best, most, least } = principalAxes(C);
  const write = writerFor(most);
  // Cw is drawn to scale where it fits beside the unit circle.
  const zoom = most >= 0.7 && most <= 1.45 ? 1 : 1.3 / most;
  const along = (degrees) => varianceAlong(C, direction(degrees));
  const sideways = (degrees) => dot(direction(degrees + 90), apply(C, direction(degrees)));

  const circle = stage.plot().squareFrame(1.55, {
    title: zoom === 1 ? tr("Drag w round the circle") : tr("Drag w (Cw is resized to fit)"),
    xLabel: "w₁",
    yLabel: "w₂",
  });
  circle.line(ellipse([0, 0], 0, 1, 1), "grey");
  circle.keep();
  circle.legend([
    { label: tr("length 1"), style: "grey" },
    { label: tr("contour: same wᵀCw as w"), style: "green dashed" },
  ]);
  const curves = stage.plot().angleFrame([-0.6 * most, 1.1 * most], {
    title: tr("The two parts of Cw"),
    xLabel: tr("angle of w"),
    yLabel: tr("signed length"),
  });
  curves.line([[0, 0], [360, 0]], "grey");
  curves.keep();
  curves.legend([
    { label: tr("along w (the variance)"), style: "orange bold" },
    { label: tr("sideways"), style: "purple dashed" },
  ]);
  stage.dial(circle, { label: tr("Angle of w"), stops: principalAngles(C) });
  const trail = new Trail(model.get("angle"));

  stage.watch(["angle"], (angle) => {
    const w = direction(angle);
    const [variance, side] = [Math.max(0, along(angle)), sideways(angle)];
    const [Cw, foot] = [times(zoom, apply(C, w)), times(zoom * variance, w)];
    const radius = (eigenvalue) => Math.sqrt(variance / Math.max(eigenvalue, 1e-4 * most));
    const still = Math.abs(side) < 1e-9 * most;
    const away = side < 0 && !still ? 90 : -90; // the side of w that Cw is not on

    circle.clear();
    circle.line(ellipse([0, 0], best, radius(most), radius(least)), "green dashed");
    circle.line([[0, 0], foot], "orange band");
    circle.arrow([0, 0], Cw, "blue");
    circle.arrow(foot, Cw, "purple");
    circle.arrow([0, 0], w, "orange");
    circle.grip(w, "orange");
    circle.label(w, "w", "orange", { angle: angle + away, gap: 21 });
    circle.label(Cw, "Cw", "blue", { angle: angle - 0.7 * away, gap: 18 });

    const here = onDial(angle);
    const runs = trail.runsAfter(angle);
    curves.clear();
    for (const [height, style] of [[along, "orange bold"], [sideways, "purple dashed"]]) {
      curves.lines(runs.map((run) => run.map((degrees) => [degrees, height(degrees)])), style);
    }
    curves.line([[here, -most], [here, 2 * most]], "grey thin");
    curves.dots([[here, variance]], "orange", { shape: "diamond", size: 5 });
    curves.dots([[here, side]], "purple", { shape: "square" });

    stage.show(tr("part along w"), write(variance));
    stage.show(tr("sideways part"), write(side));
    if (still) stage.say(tr("Cw is parallel to w, and the contour touches the circle without crossing it."), true);
    else if (side > 0) stage.say(tr("Cw pulls anticlockwise: turning that way gains variance."));
    else stage.say(tr("Cw pulls clockwise: turning that way gains variance."));
  });
}

export default { render };
