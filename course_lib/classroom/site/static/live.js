// Runs each widget's own module with no kernel, on a stand-in for its model.

function standIn(traits) {
  const events = new EventTarget();
  return {
    get: (trait) => traits[trait],
    set(trait, value) {
      traits[trait] = value;
      events.dispatchEvent(new Event(`change:${trait}`));
    },
    on: (event, listener) => events.addEventListener(event, listener),
    save_changes() {},
  };
}

addEventListener("DOMContentLoaded", () => {
  for (const el of document.querySelectorAll(".fd-live")) {
    const traits = JSON.parse(el.firstElementChild.textContent);
    el.replaceChildren(Object.assign(document.createElement("style"), { textContent: traits._css }));
    // A page opened from a file may import no other file, but it may import its own text.
    import(`data:text/javascript;charset=utf-8,${encodeURIComponent(traits._esm)}`).then((module) =>
      module.default.render({ model: standIn(traits), el }),
    );
  }
});
