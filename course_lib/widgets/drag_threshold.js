/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const stage = new Stage(model, el);
  const { axis, edges, groups } = stage.scene;
  const [negative, positive] = groups;
  const step = 10 ** Math.floor(Math.log10((edges.at(-1) - edges[0]) / 50)) / 2;
  const [min, max] = [Math.floor(edges[0] / step) * step, Math.ceil(edges.at(-1) / step + 1) * step];
  const write = writerFor(max - min, 3);

  // One group rises from the middle and the other hangs from it, each as a share of its own.
  const shares = groups.map(({ counts, scores }) => times(100 / scores.length, counts));
  const y = [-1.5 * Math.max(...shares[1]), 1.1 * Math.max(...shares[0])];
  const yTicks = ticksFor(y).map(([value]) => [value, `${Math.abs(value)}`]);
  const plot = stage.plot({ width: 560, height: 300 });
  plot.frame({ title: tr("Drag the threshold"), x: [min, max], y, yTicks, xLabel: axis, yLabel: tr("% of the group") });
  shares.forEach((heights, g) =>
    heights.forEach((height, i) => plot.rectangle([edges[i], 0], [edges[i + 1], g ? -height : height], g ? "orange solid" : "blue solid")),
  );
  plot.label([max, y[1]], tr("{group} (bars up)", { group: negative.label }), "blue", { angle: -130, gap: 18, anchor: "end" });
  plot.label([max, y[0]], tr("{group} (bars down)", { group: positive.label }), "orange", { angle: 130, gap: 18, anchor: "end" });
  plot.keep();

  plot.onDrag(([x]) => stage.set("threshold", Math.round(clamp(x, min, max) / step) * step));
  stage.traitSlider("threshold", { label: tr("Threshold"), min, max, step }, write);

  stage.watch(["threshold"], (threshold) => {
    const [falseAlarms, caught] = groups.map(({ scores }) => scores.filter((score) => score >= threshold).length);
    const at = clamp(threshold, min, max);
    plot.clear();
    plot.line(y.map((height) => [at, height]), "ink bold");
    plot.grip([at, 0.6 * y[1]], "ink");
    plot.label([at, 0.6 * y[1]], tr("flagged →"), "ink", { angle: 0, gap: 16, anchor: "start" });

    const [ill, well] = [positive.scores.length, negative.scores.length];
    stage.show(tr("missed"), `${ill - caught}`);
    stage.show(tr("false alarms"), `${falseAlarms}`);
    stage.show(tr("sensitivity"), `${fixed((100 * caught) / ill, 1)}%`);
    stage.show(tr("specificity"), `${fixed(100 - (100 * falseAlarms) / well, 1)}%`);
  });
}

export default { render };
