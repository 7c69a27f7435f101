import { GRADES, headline, noticeWords } from "../shared/states.js";

const NEUTRAL = "#59636e";

/** @param {PageStatus | null} status */
function toolbarLook(status) {
  if (!status || status.state === "checking") return { text: "", title: "", color: NEUTRAL };
  if (status.state === "checked") {
    const { grade } = status.summary;
    const title = headline(status.summary);
    return grade
      ? { text: grade, title: `Grade ${grade}. ${title}`, color: GRADES[grade].colour }
      : { text: "?", title, color: NEUTRAL };
  }
  const { title, fault } = noticeWords(status);
  return { text: status.state === "off" ? "off" : fault ? "!" : "?", title, color: NEUTRAL };
}

/** @param {number} tabId @param {PageStatus | null} status */
export async function showOnToolbar(tabId, status) {
  const { text, title, color } = toolbarLook(status);
  // These reject when the tab has just closed, and then there is nothing to show.
  await Promise.allSettled([
    chrome.action.setBadgeText({ tabId, text }),
    chrome.action.setBadgeBackgroundColor({ tabId, color }),
    chrome.action.setBadgeTextColor({ tabId, color: "#ffffff" }),
    chrome.action.setTitle({ tabId, title: title ? `DeRev: ${title}` : "DeRev" }),
  ]);
}
