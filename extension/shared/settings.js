import { isStandalone } from "../engine/build.js";

/** @type {Settings} */
export const DEFAULT_SETTINGS = { enabled: true, port: 8731, fold: false, ownServer: false };

/** @returns {Promise<Settings>} */
export function loadSettings() {
  return chrome.storage.local.get(DEFAULT_SETTINGS);
}

/** @param {Partial<Settings>} changes */
export function saveSettings(changes) {
  return chrome.storage.local.set(changes);
}

/** Whether reviews are checked inside the extension, not by a server. @param {Settings} settings */
export function usesEngine({ ownServer }) {
  return isStandalone() && !ownServer;
}
