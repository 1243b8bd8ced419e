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

  // Sphinx calls these headings, and gives them no level.
  for (const caption of document.querySelectorAll("p[role=heading]")) caption.ariaLevel = 2;

  // Whatever scrolls sideways must be within reach of the keyboard.
  const reach = new ResizeObserver((entries) => {
    for (const { target } of entries) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  });
  for (const box of document.querySelectorAll("article :is(pre, .table-wrapper, .math-wrapper, .math, .output)")) {
    reach.observe(box);
  }
});
