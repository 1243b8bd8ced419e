// Formulas are drawn as SVG, since some browsers refuse fonts on a page opened from a file.
// The menu is off, because its choices would fetch parts of MathJax that the site leaves out.
window.MathJax = {
  options: { enableMenu: false, ignoreHtmlClass: "mathjax_ignore|tex2jax_ignore", processHtmlClass: "math|text_latex" },
};
