/** Null if the background could not answer. @param {Message} message */
export async function tellBackground(message) {
  try {
    return await chrome.runtime.sendMessage(message);
  } catch {
    return null;
  }
}

/** A script that has outlived its extension loses `runtime.id`. */
export function isConnected() {
  return Boolean(chrome.runtime?.id);
}
