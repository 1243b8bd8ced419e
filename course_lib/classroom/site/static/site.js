addEventListener("DOMContentLoaded", () => {
  // The widgets take their dark colours from JupyterLab's mark, so keep one in step with the theme.
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const markTheme = () => {
    const { theme } = document.body.dataset;
    document.body.dataset.jpThemeLight = !(theme === "dark" || (theme === "auto" && prefersDark.matches));
  };
  new MutationObserver(markTheme).observe(document.body, { attributeFilter: ["data-theme"] });
  prefersDark.addEventListener("change", markTheme);
  markTheme();

  // Paper is white, and has nothing to click. An exercise's hint and solution stay as they are.
  let opened = [];
  addEventListener("beforeprint", () => {
    document.body.dataset.jpThemeLight = true;
    opened = [...document.querySelectorAll("article details:not([open], .cell_output *, .fd-answer *)")];
    for (const fold of opened) fold.open = true;
  });
  addEventListener("afterprint", () => {
    markTheme();
    for (const fold of opened) fold.open = false;
  });

  // The other language opens at the section that this page was opened at.
  for (const link of document.querySelectorAll(".fd-language")) link.hash = location.hash;

  // Sphinx calls these headings, and gives them no level.
  for (const caption of document.querySelectorAll("p[role=heading]")) caption.ariaLevel = 2;

  // Sphinx soon marks the words that were searched for. It fails in an icon, and would spoil a formula.
  for (const node of document.querySelectorAll("svg title, .math")) node.classList.add("nohighlight");

  // Whatever scrolls sideways must be within reach of the keyboard.
  const reach = new ResizeObserver((entries) => {
    for (const { target } of entries) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  });
  pageDrawn.then(() => {
    for (const formula of document.querySelectorAll("div.math mjx-container[display] > svg")) {
      formula.style.setProperty("--least", `calc(0.6 * ${formula.getAttribute("width")})`);
    }
    for (const box of document.querySelectorAll("article :is(pre, .table-wrapper, .math-wrapper, .math, .output)")) {
      reach.observe(box);
    }
  });

  // Opened from a file, a page may save no other file. So a script beside each hands over its text.
  for (const link of location.protocol === "file:" ? document.querySelectorAll("a[download][href$='.ipynb']") : []) {
    const script = Object.assign(document.createElement("script"), { src: `${link.href}.js` });
    script.addEventListener("load", () => {
      link.download = link.pathname.split("/").at(-1);
      link.href = URL.createObjectURL(new Blob([script.notebook], { type: "application/x-ipynb+json" }));
    });
    document.head.append(script);
  }
});
