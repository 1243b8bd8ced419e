const KEPT = { label: tr("found, and true"), style: "blue", shape: "circle" };
const WRONG = { label: tr("found wrongly"), style: "orange", shape: "cross" };
const MISSED = { label: tr("missed"), style: "ink hollow", shape: "square" };

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const stage = new Stage(model, el);
  const { ks, texts, queries, searches } = stage.scene;
  const p = ks.at(-1);

  const plot = stage.plot({ width: 260, height: 350 });
  plot.holder.style.flex = "0 1 260px";
  const page = add(stage.plots, "div", { class: "fd-large fd-found", role: "group", "aria-label": tr("the rows found, best first"), tabindex: 0 });
  const asked = add(page, "div", { role: "status", style: "font-weight: 600; margin: 2px 0 4px" });
  const list = add(page, "div", { role: "list" });

  const step = () => nearestPlace(ks, model.get("k"));
  const chosen = () => nearestPlace(range(queries.length), model.get("query"));
  stage.slider({
    label: tr("Numbers kept, k"),
    min: 0,
    max: ks.length - 1,
    read: step,
    write: (index) => stage.set("k", ks[index]),
    text: () => String(ks[step()]),
  });
  stage.traitSlider("query", { label: tr("Query"), min: 0, max: queries.length - 1 }, () => tr("{number} of {total}", { number: chosen() + 1, total: queries.length }));

  stage.watch(["k", "query"], () => {
    const [short, full] = [searches[chosen()][step()], searches[chosen()].at(-1)];
    const points = full.hundredths.map((cosine, row) => [cosine / 100, short.hundredths[row] / 100]);
    const isTrue = (row) => full.found.includes(row);
    const kept = short.found.filter(isTrue);

    const lowest = Math.min(0, ...full.hundredths) / 100 - 0.05;
    const labels = { xLabel: tr("cosine with all {p} numbers", { p }), yLabel: tr("cosine with {k} numbers", { k: ks[step()] }) };
    plot.clear().frame({ title: tr("Each dot is a row"), x: [lowest, 1.05], y: [-1.08, 1.08], ...labels });
    plot.dots(points, "grey faint", { shape: "square", size: 1.2 }); // far quicker to paint than circles
    for (const [{ style, shape }, rows] of [
      [MISSED, full.found.filter((row) => !short.found.includes(row))],
      [WRONG, short.found.filter((row) => !isTrue(row))],
      [KEPT, kept],
    ]) {
      plot.dots(rows.map((row) => points[row]), style, { shape });
    }
    plot.legend([KEPT, WRONG, MISSED]);

    asked.textContent = tr("Query: {query}", { query: queries[chosen()] });
    list.replaceChildren();
    for (const row of short.found) {
      const item = add(list, "div", { role: "listitem", style: "display: flex; gap: 6px; padding: 1px 0" });
      const { label, style } = isTrue(row) ? KEPT : WRONG;
      add(item, "span", { class: style, role: "img", "aria-label": label, style: "flex: 0 0 1em; font-weight: 700" }, isTrue(row) ? "●" : "×");
      add(item, "span", {}, texts[row]);
    }
    stage.show(tr("true neighbours found, of 10"), String(kept.length));
  });
}

export default { render };
