/** The best table of rank k. Pairs of axes are turned until no two columns of scores are linked. */
function bestRank(table, k) {
  const p = table[0].length;
  const scores = range(p).map((j) => table.map((row) => row[j]));
  const axes = range(p).map((j) => range(p).map((i) => Number(i === j)));
  for (const _ of range(6)) {
    for (const j of range(p)) {
      for (const i of range(j)) {
        const [a, b] = [scores[i], scores[j]];
        const [cos, sin] = direction(principalAxes([[dot(a, a), dot(a, b)], [0, dot(b, b)]]).angle);
        for (const set of [scores, axes]) {
          [set[i], set[j]] = [plus(times(cos, set[i]), times(sin, set[j])), minus(times(cos, set[j]), times(sin, set[i]))];
        }
      }
    }
  }
  return table.map((_, row) => range(k).map((j) => times(scores[j][row], axes[j])).reduce(plus));
}

/** The filled table after each round, from the columns' means onwards. */
function fillings(known, k, rounds) {
  const fill = (guess) => known.map((row, i) => row.map((value, j) => value ?? guess(i, j)));
  const column = (j) => known.map((row) => row[j]).filter((value) => value !== null);
  const tables = [fill((_, j) => sum(column(j)) / column(j).length)];
  for (const round of range(rounds)) {
    const mean = meanOf(tables[round]);
    const rebuilt = bestRank(tables[round].map((row) => minus(row, mean)), k);
    tables.push(fill((i, j) => mean[j] + rebuilt[i][j]));
  }
  return tables;
}

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const stage = new Stage(model, el);
  const { truth, rows, columns, limits } = stage.scene;
  const [n, p] = [rows.length, columns.length];

  const grid = stage.plot({ width: 380, height: 50 + 22 * n });
  grid.frame({ title: tr("Click a cell to erase it, or to bring it back"), x: [-0.4 * p, p], y: [n, -1], bare: true });
  rows.forEach((name, i) => grid.label([0, i + 0.5], shorten(name, 14), "ink plain", { angle: 180, gap: 6, anchor: "end" }));
  columns.forEach((name, j) => grid.label([j + 0.5, -0.5], shorten(name, Math.floor(37 / p)), "ink plain", { gap: 0 }));
  grid.keep();
  const chart = stage.plot({ width: 300, height: 50 + 22 * n });
  chart.legend([{ label: tr("guess"), style: "orange bold" }, { label: tr("true value"), style: "ink dashed" }]);
  for (const [trait, label] of [["rounds", tr("Rounds")], ["k", tr("Components k")]]) {
    stage.traitSlider(trait, { label, min: limits[trait][0], max: limits[trait][1] }, String);
  }

  let here = model.get("erased")[0] ?? [0, 0];
  const isHere = ([i, j]) => i === here[0] && j === here[1];
  const [width, height] = minus(grid.toPixels([1, 1]), grid.toPixels([0, 0]));
  const cursor = add(grid.handles, "rect", { width, height, class: "fd-cursor", tabindex: 0, role: "application" });
  function moveTo([i, j]) {
    here = [clamp(i, 0, n - 1), clamp(j, 0, p - 1)];
    const [x, y] = grid.toPixels([here[1], here[0]]);
    const name = tr("{row}, {column}: the arrow keys move, and Space erases or brings back", { row: rows[here[0]], column: columns[here[1]] });
    for (const [key, value] of Object.entries({ x, y, "aria-label": name })) cursor.setAttribute(key, value);
  }
  function toggle() {
    const others = model.get("erased").filter((cell) => !isHere(cell));
    if (others.length < model.get("erased").length) stage.set("erased", others);
    else if (others.filter(([, j]) => j === here[1]).length < n - 1) stage.set("erased", [...others, here]);
    else stage.say(tr("Each column must keep one cell, or there is nothing to guess from."));
  }
  moveTo(here);
  grid.root.style.cursor = "pointer";
  grid.root.addEventListener("mousedown", (event) => event.preventDefault()); // or the cell takes the focus
  grid.root.addEventListener("click", (event) => {
    const [j, i] = grid.locate(event).map(Math.floor);
    if (i < 0 || i >= n || j < 0 || j >= p) return;
    moveTo([i, j]);
    cursor.focus({ preventScroll: true });
    toggle();
  });
  cursor.addEventListener("keydown", (event) => {
    const step = ARROW_STEPS[event.key];
    if (step) moveTo([here[0] - step[1], here[1] + step[0]]);
    else if (event.key === " ") toggle();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });

  let tables, made;
  stage.watch(["erased", "k", "rounds"], (erased, k, rounds) => {
    const known = structuredClone(truth);
    for (const [i, j] of erased) known[i][j] = null;
    if (made !== `${k} ${erased}`) [made, tables] = [`${k} ${erased}`, fillings(known, k, limits.rounds[1])];

    grid.clear();
    tables[rounds].forEach((row, i) =>
      row.forEach((value, j) => {
        const isGuess = known[i][j] === null;
        grid.rectangle([j + 0.03, i + 0.07], [j + 0.97, i + 0.93], isGuess ? "orange" : "grey unlined");
        grid.label([j + 0.5, i + 0.5], fixed(value, 2) + (isGuess ? " ?" : ""), isGuess ? "orange" : "ink plain", { gap: 0 });
      }),
    );

    const paths = erased.map(([i, j]) => range(rounds + 1).map((round) => [round, tables[round][i][j]]));
    const reach = 1.1 * Math.max(...[...truth.flat(), ...paths.flat().map(([, y]) => y)].map(Math.abs));
    const x = [-1, limits.rounds[1] + 1];
    chart.clear().frame({ title: tr("The erased cells"), x, y: [-reach, reach], xLabel: tr("round"), yLabel: tr("z-score") });
    chart.lines(erased.map(([i, j]) => x.map((end) => [end, truth[i][j]])), "ink dashed thin");
    chart.lines(erased.map(([i, j]) => [[rounds, tables[rounds][i][j]], [rounds, truth[i][j]]]), "grey thin");
    chart.lines(paths, "orange bold");
    chart.dots(paths.map((path) => path.at(-1)), "orange", { shape: "diamond" });

    const error = (table) => Math.sqrt(sum(erased.map(([i, j]) => (table[i][j] - truth[i][j]) ** 2)) / erased.length);
    stage.show(tr("typical error of the means"), erased.length ? fixed(error(tables[0]), 2) : tr("none"));
    stage.show(tr("typical error now"), erased.length ? fixed(error(tables[rounds]), 2) : tr("none"));
    if (!erased.length) stage.say(tr("No cell is erased."));
    else if (!rounds) stage.say(tr("Each guess is the mean of what is left of its column."));
    else if (error(tables[rounds]) < error(tables[0])) stage.say(tr("These guesses are better than the means."), true);
    else stage.say(tr("These guesses are no better than the means."));
  });
}

export default { render };
