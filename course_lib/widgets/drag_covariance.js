/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const stage = new Stage(model, el);
  const { names } = stage.scene;
  const original = model.get("points");

  const plot = stage.plot({ width: 380, height: 360 });
  plot.legend([
    { label: tr("positive"), style: "blue", shape: "area" },
    { label: tr("negative"), style: "orange dashed", shape: "area" },
    { label: tr("the shape that C describes"), style: "green" },
  ]);
  const labels = { title: tr("Drag a point"), xLabel: names[0], yLabel: names[1] };
  const loose = new LoosePoints(stage, plot, "points", { room: 1.45, labels });
  stage.controlsBeside();
  stage.button(tr("Put the points back"), () => stage.set("points", original));

  stage.watch(["points"], (points) => {
    loose.follow(points);
    const mean = meanOf(points);
    const C = covarianceOf(points);
    const { angle, most, least } = principalAxes(C);

    plot.clear();
    for (const point of points) {
      const [dx, dy] = minus(point, mean);
      plot.rectangle(mean, point, dx * dy >= 0 ? "blue" : "orange dashed");
    }
    plot.lines([plot.x.map((x) => [x, mean[1]]), plot.y.map((y) => [mean[0], y])], "grey thin");
    plot.line(ellipse(mean, angle, 2 * Math.sqrt(most), 2 * Math.sqrt(least)), "green");
    stage.showMatrix(names, C, writerFor(loose.reach ** 2 / 6));
  });
}

export default { render };
