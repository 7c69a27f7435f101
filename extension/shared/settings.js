/** @type {Settings} */
const DEFAULT_SETTINGS = { enabled: true, port: 8731, fold: false };

/** @returns {Promise<Settings>} */
function loadSettings() {
  return chrome.storage.local.get(DEFAULT_SETTINGS);
}

/** @param {Partial<Settings>} changes */
function saveSettings(changes) {
  return chrome.storage.local.set(changes);
}
