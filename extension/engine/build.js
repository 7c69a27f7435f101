// What `derev extension` decided when it wrote this copy of the extension.

/** Whether the model and its runtime are inside, so that no server is needed. */
export function isStandalone() {
  // Firefox gives an empty list where the manifest has none.
  return Boolean(chrome.runtime.getManifest().optional_host_permissions?.length);
}

/** What the browser must allow before reviews go to a server on this computer. */
export function serverAccess() {
  const { gecko } = chrome.runtime.getManifest().browser_specific_settings ?? {};
  const data = gecko?.data_collection_permissions.optional;
  // An unpacked folder has both browsers' keys, and Chrome refuses a field that it does not know.
  const asksAboutData = data && "getBrowserInfo" in chrome.runtime;
  return /** @type {chrome.permissions.Permissions} */ ({
    origins: ["http://127.0.0.1/*"],
    ...(asksAboutData && { data_collection: data }),
  });
}

/**
 * What to type in a terminal for `derev`. It may be a path with the user's name in it, so it must
 * never be drawn into Amazon's page.
 * @returns {Promise<string>}
 */
export async function derevCommand() {
  const response = await fetch(chrome.runtime.getURL("command.json"));
  return (await response.json()).derev;
}
