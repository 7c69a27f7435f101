/** Null if the background could not answer. @param {Message} message */
export async function tellBackground(message) {
  try {
    return await chrome.runtime.sendMessage(message);
  } catch {
    return null;
  }
}
