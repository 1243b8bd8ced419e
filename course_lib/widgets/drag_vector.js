/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const stage = new Stage(model, el);
  const { A, stops } = stage.scene;
  const circle = ellipse([0, 0], 0, 1, 1);
  const images = circle.map((point) => apply(A, point));
  const longest = reachOf(images);
  const write = writerFor(longest, 3);

  const plot = stage.plot({ width: 400, height: 380 });
  plot.squareFrame(1.18 * Math.max(1, longest), { title: tr("Drag v"), xLabel: tr("first entry"), yLabel: tr("second entry") });
  plot.line(circle, "grey");
  plot.line(images, "blue thin dashed");
  plot.keep();
  plot.legend([
    { label: tr("the path of v"), style: "grey" },
    { label: tr("the path of Av"), style: "blue dashed" },
  ]);
  stage.controlsBeside();
  stage.dial(plot, { label: tr("Angle of v"), stops });

  stage.watch(["angle"], (angle) => {
    const v = direction(angle);
    const Av = apply(A, v);
    const sideways = dot(Av, direction(angle + 90));
    const parallel = Math.abs(sideways) <= 1e-7 * longest;
    const away = sideways < 0 && !parallel ? 90 : -90;

    plot.clear();
    if (parallel) plot.line([times(-3 * (longest + 1), v), times(3 * (longest + 1), v)], "green band");
    plot.arrow([0, 0], Av, "blue");
    plot.arrow([0, 0], v, "orange");
    plot.grip(v, "orange");
    plot.label(v, "v", "orange", { angle: angle + away, gap: 20 });
    plot.label(Av, "Av", "blue", { angle: angleOf(Av), gap: 16 });

    stage.show("v", `(${v.map((value) => fixed(value, 2)).join(", ")})`);
    stage.show("Av", `(${Av.map(write).join(", ")})`);
    if (parallel) stage.say(tr("Parallel: Av is {factor} times v.", { factor: write(dot(Av, v)) }), true);
    else stage.say(tr("A turns v by {angle}°.", { angle: fixed(Math.abs(turnBetween(angle, angleOf(Av))), 1) }));
  });
}

export default { render };
