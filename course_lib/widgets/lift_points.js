/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const stage = new Stage(model, el);
  const { groups, names } = stage.scene;
  const radius = reachOf(groups.flatMap(({ points }) => points));
  const write = writerFor(radius ** 2, 3);
  const spans = groups
    .map(({ points }) => points.map((point) => dot(point, point)))
    .map((heights) => [Math.min(...heights), Math.max(...heights)]);
  const [low, high] = [...spans].sort((a, b) => a[0] - b[0]);
  const cut = groups.length === 2 && low[1] < high[0] ? (low[1] + high[0]) / 2 : null;

  const orbit = new Orbit(stage, 1.2 * radius, names);
  orbit.plot.legend(groups);
  stage.fractionSlider("lift", tr("Lift"));

  stage.watch(["lift", "turn", "tilt"], (lift) => {
    // Heights are drawn to fit the view, whatever the data's unit.
    const level = (height) => (1.2 * lift * height) / radius - 0.6 * radius;
    const apart = cut !== null && lift > 0;
    orbit.aim([0, 0, level(0)]);
    if (apart) {
      const sheet = [45, 135, 225, 315].map((angle) => [...times(1.3 * radius, direction(angle)), level(cut)]);
      orbit.plot.area(sheet.map(orbit.project), "green");
    }
    groups.forEach(({ label, points }, i) => {
      orbit.dots(points.map((point) => [...point, level(dot(point, point))]), groups[i]);
      const [lowest, highest] = spans[i].map((height) => write(lift * height));
      if (groups.length <= 4) stage.show(tr("heights of {group}", { group: label }), tr("{lowest} to {highest}", { lowest, highest }));
    });
    stage.say(apart ? tr("One height now separates the groups.") : tr("No single height separates the groups."), apart);
  });
}

export default { render };
