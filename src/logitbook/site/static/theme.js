// Mends what the theme leaves out of reach of a keyboard, or of voice control.
export function makeThemeAccessible() {
  // A wide formula scrolls, which by keyboard needs the focus.
  for (const formula of document.querySelectorAll("div.math")) formula.tabIndex = 0;
  // A spoken name must hold the visible words.
  for (const part of document.querySelectorAll(".search-button-field, summary[aria-label]")) {
    part.removeAttribute("aria-label");
  }
  for (const icon of document.querySelectorAll(".theme-switch-button .theme-switch")) {
    icon.ariaHidden = "true";
  }
}
