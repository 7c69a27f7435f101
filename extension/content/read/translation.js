import { findFirst, TRANSLATION } from "./selectors.js";

/** This script starts before the page can be translated, and a translator declares its language. */
let ownLanguage = document.documentElement?.lang;

export function isPageTranslated() {
  const page = document.documentElement;
  ownLanguage ||= page.lang;
  return page.lang !== ownLanguage || page.matches(TRANSLATION.ofPage);
}

/** Whether Amazon or the browser has marked words in here as translated. @param {Element} part */
export function showsTranslation(part) {
  return (
    part.matches(TRANSLATION.byBrowser) ||
    Boolean(findFirst([TRANSLATION.byAmazon, TRANSLATION.byBrowser], part))
  );
}
