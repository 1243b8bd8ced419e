/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const stage = new Stage(model, el);
  const { rows, columns, critical, most } = stage.scene;
  const cells = rows.flatMap((row, i) => columns.map((column, j) => ({ i, j, row, column })));

  const plot = stage.plot({ width: 380, height: 300 });
  plot.legend([
    { label: tr("observed"), style: "blue solid", shape: "area" },
    { label: tr("expected if independent"), style: "orange bold" },
  ]);
  stage.controlsBeside();
  for (const { i, j, row, column } of cells) {
    const read = () => model.get("table")[i][j];
    const write = (count) => {
      const table = structuredClone(model.get("table"));
      table[i][j] = count;
      if (sum(table.flat()) > 0) stage.set("table", table); // an empty table has no scores
    };
    stage.slider({ label: `${row}, ${column}`, min: 0, max: most, read, write, text: () => `${read()}` });
  }

  stage.watch(["table"], (table) => {
    const [rowTotals, columnTotals] = [table.map(sum), table.reduce(plus)];
    const n = sum(rowTotals);
    const counts = cells.map(({ i, j }) => [table[i][j], (rowTotals[i] * columnTotals[j]) / n]);

    const xTicks = cells.map(({ column }, at) => [at, column]);
    const y = [0, 1.15 * Math.max(most, ...table.flat())];
    plot.frame({ title: tr("The cells of the table"), x: [-0.6, cells.length - 0.4], y, xTicks, yLabel: tr("count") });
    plot.clear();
    counts.forEach(([observed, expected], at) => {
      plot.rectangle([at - 0.3, 0], [at + 0.3, observed], "blue solid");
      plot.line([[at - 0.42, expected], [at + 0.42, expected]], "orange bold");
    });
    rows.forEach((row, i) => {
      const edge = i * columns.length - 0.5;
      if (i) plot.line(y.map((height) => [edge, height]), "grey thin");
      plot.label([edge + columns.length / 2, y[1]], row, "ink", { angle: -90, gap: 12 });
    });

    const df = (rowTotals.filter(Boolean).length - 1) * (columnTotals.filter(Boolean).length - 1);
    const chiSquare = sum(counts.map(([observed, expected]) => (expected ? (observed - expected) ** 2 / expected : 0)));
    const bits = sum(counts.map(([observed, expected]) => (observed ? observed * Math.log2(observed / expected) : 0))) / n;
    stage.show(tr("chi-square"), df ? fixed(chiSquare, 2) : tr("none"));
    stage.show(tr("mutual information"), tr("{bits} bits", { bits: fixed(bits, 3) }));
    if (!df) return stage.say(tr("One column is constant, so there is nothing to test."));
    const beyond = chiSquare > critical[df - 1];
    const limit = fixed(critical[df - 1], 2);
    if (beyond) stage.say(tr("Evidence of a link: with independent columns, chi-square is above {limit} one time in 20.", { limit }));
    else stage.say(tr("Too little evidence of a link: with independent columns, chi-square is above {limit} one time in 20.", { limit }));
  });
}

export default { render };
