/** A frame prints only the part of it that is in view, so the page prints a copy of the report. */

import { find } from "./page.js";

const printed = find("printed", HTMLElement).attachShadow({ mode: "open" });

/**
 * @param {Document} report
 * @param {AbortSignal} signal Aborted when the report is no longer shown.
 */
export function printInsteadOfPage(report, signal) {
  // The page's policy forbids a style element, but not a sheet that its own script makes.
  const styles = new CSSStyleSheet();
  styles.replaceSync(report.querySelector("style")?.textContent ?? "");
  printed.adoptedStyleSheets = [styles];

  function copy() {
    printed.replaceChildren(...report.body.cloneNode(true).childNodes);
    for (const list of printed.querySelectorAll("details")) list.open = true;
  }
  window.addEventListener("beforeprint", copy, { signal });
  window.addEventListener("afterprint", () => printed.replaceChildren(), { signal });
}
