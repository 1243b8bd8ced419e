/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const stage = new Stage(model, el);
  const { names, springs, circle, best } = stage.scene;
  const total = Math.hypot(...springs.map(([, , length]) => length));
  const typical = total / Math.sqrt(springs.length);

  const plot = stage.plot({ width: 420, height: 380 });
  plot.legend([
    { label: tr("too long"), style: "orange bold" },
    { label: tr("too short"), style: "blue bold dashed" },
    { label: tr("about right"), style: "grey thin" },
  ]);
  const labels = { title: tr("Your map: drag a place"), bare: true };
  const loose = new LoosePoints(stage, plot, "coordinates", { room: 1.25, labels, names });
  const theirs = stage.plot({ width: 420, height: 380 });
  const reach = 1.25 * reachOf(circle);
  theirs.squareFrame(reach, { title: tr("The algorithm's map"), bare: true });
  drawMap(theirs, best.coordinates);
  theirs.dots(best.coordinates, "ink");
  theirs.names(best.coordinates, names);
  stage.button(tr("Start again"), () => stage.set("coordinates", circle));
  stage.checkbox("show_best", tr("Show the algorithm's map"));

  /** Returns each spring's error. */
  function drawMap(plot, points) {
    const errors = springs.map(([i, j, length]) => Math.hypot(...minus(points[i], points[j])) - length);
    plot.clear();
    springs.forEach(([i, j], s) => {
      const strain = Math.abs(errors[s]) / typical;
      const look = `${errors[s] > 0 ? "orange" : "blue dashed"} ${strain > 0.25 ? "bold" : "thin"}`;
      plot.line([points[i], points[j]], strain < 0.05 ? "grey thin" : look);
    });
    return errors;
  }

  stage.watch(["coordinates", "show_best"], (points, showBest) => {
    loose.follow(points);
    theirs.holder.hidden = !showBest;
    const errors = drawMap(plot, points);
    points.forEach((point, i) => plot.label(point, names[i], "ink", { gap: 16 }));
    const stress = Math.hypot(...errors) / total;
    stage.show(tr("your stress"), fixed(stress, 3));
    stage.show(tr("the algorithm's"), fixed(best.stress, 3));
    const worst = errors.findIndex((error) => Math.abs(error) === Math.max(...errors.map(Math.abs)));
    const [i, j] = springs[worst];
    const ends = { first: names[i], second: names[j] };
    if (stress < best.stress + 0.01) stage.say(tr("That matches the algorithm, to within 0.01."), true);
    else if (errors[worst] > 0) stage.say(tr("Worst spring: {first} and {second} are too far apart.", ends));
    else stage.say(tr("Worst spring: {first} and {second} are too close.", ends));
  });
}

export default { render };
