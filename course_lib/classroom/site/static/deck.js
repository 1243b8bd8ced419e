// The widget keeps its own proportions, and is scaled to the room that its slide leaves.
function fit(live) {
  const room = live.parentElement;
  const rescale = new ResizeObserver(() => {
    const scale = Math.min(room.clientWidth / live.offsetWidth, room.clientHeight / live.offsetHeight);
    if (Number.isFinite(scale)) live.style.scale = scale;
  });
  rescale.observe(room);
  rescale.observe(live);
  live.dataset.preventSwipe = "";
}
document.querySelectorAll(".fd-live").forEach(fit);

// Arrow keys belong to a control that has the focus. A presenter's clicker must still turn the slide.
addEventListener(
  "keydown",
  (event) => {
    if (!event.target.closest(".fd-live") || !/^(PageDown|PageUp|Escape)$/.test(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    event.target.blur();
    if (event.key === "PageDown") Reveal.next();
    if (event.key === "PageUp") Reveal.prev();
  },
  { capture: true },
);

// The speaker's window lacks MathJax's styles, and would show each formula twice.
MathJax.startup.promise.then(() => {
  for (const copy of document.querySelectorAll(".notes mjx-assistive-mml")) copy.remove();
});

Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  center: false,
  display: "flex",
  hash: true,
  hashOneBasedIndex: true,
  slideNumber: "c/t",
  transition: "none",
  controls: false,
  scrollActivationWidth: null,
  plugins: [RevealNotes],
}).then(() => Reveal.on("slidechanged", () => document.activeElement.blur()));
