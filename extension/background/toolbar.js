import { FAULTS, GRADE_COLOURS, gradeName, headline, noticeTitle } from "../shared/states.js";
import { storePatterns, withheldStores } from "../shared/stores.js";
import { words } from "../shared/words.js";

/** @typedef {{text: string, title: string, color?: string}} Look */

const NEUTRAL = "#59636e";
const BLANK = { text: "", title: "" };

/** @param {PageStatus | null} status @returns {Look} */
function toolbarLook(status) {
  if (!status || status.state === "checking") return BLANK;
  if (status.state !== "checked") {
    const text = status.state === "off" ? words("off_badge") : FAULTS[status.state] ? "!" : "?";
    return { text, title: noticeTitle(status) };
  }
  const { grade, suspicious, doubtful } = status.summary;
  const warning = suspicious + doubtful > 0;
  return {
    text: grade ?? "?",
    title: `${gradeName(grade)} · ${headline(status.summary)}`,
    color: grade ? GRADE_COLOURS[grade] : warning ? GRADE_COLOURS.C : NEUTRAL,
  };
}

/** @param {Look} look @param {{tabId?: number}} where */
async function paint({ text, title, color = NEUTRAL }, where) {
  // These reject when the tab has just closed, and then there is nothing to show.
  await Promise.allSettled([
    chrome.action.setBadgeText({ ...where, text }),
    chrome.action.setBadgeBackgroundColor({ ...where, color }),
    chrome.action.setBadgeTextColor({ ...where, color: "#ffffff" }),
    chrome.action.setTitle({ ...where, title: title ? `DeRev: ${title}` : "DeRev" }),
  ]);
}

/** @param {number} tabId @param {PageStatus | null} status */
export function showOnToolbar(tabId, status) {
  return paint(toolbarLook(status), { tabId });
}

/** With no store left to read, no page can say why nothing happens. */
export async function showAccessOnToolbar() {
  const shutOut = (await withheldStores()).length === storePatterns().length;
  await paint(shutOut ? { text: "!", title: words("no_amazon_access") } : BLANK, {});
}
