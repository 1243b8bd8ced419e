// Formulas are drawn as SVG, since some browsers refuse fonts on a page opened from a file.
// The menu is off, because its choices would fetch parts of MathJax that the site leaves out.
window.MathJax = {
  options: { enableMenu: false, ignoreHtmlClass: "mathjax_ignore|tex2jax_ignore", processHtmlClass: "math|text_latex" },
  // A formula's Korean words are measured, so their font must have come. English pages have none.
  startup: {
    pageReady: () => Promise.allSettled([document.fonts.load("1em Hangul", "가")]).then(MathJax.startup.defaultPageReady),
  },
};
