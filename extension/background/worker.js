// Chrome's entry point. Firefox loads the same files from `background.scripts` in the manifest.
importScripts(
  "../shared/settings.js",
  "../shared/states.js",
  "server.js",
  "memory.js",
  "toolbar.js",
  "main.js",
);
