/** The address patterns of Amazon's stores. */
export function storePatterns() {
  return chrome.runtime.getManifest().content_scripts?.[0].matches ?? [];
}

/** The patterns of the stores that the shopper has told the browser to keep DeRev out of. */
export async function withheldStores() {
  const patterns = storePatterns();
  const allowed = await Promise.all(
    patterns.map((pattern) => chrome.permissions.contains({ origins: [pattern] })),
  );
  return patterns.filter((_, index) => !allowed[index]);
}
