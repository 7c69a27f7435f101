import { loadSettings, usesEngine } from "../shared/settings.js";
import { command, followChecker } from "./checker-status.js";
import { byId, commandBox, fillWords, redraw } from "./page.js";
import { followStoreAccess } from "./store-access.js";

async function showSteps() {
  const settings = await loadSettings();
  const checker = usesEngine(settings) ? "engine" : "server";
  for (const part of document.querySelectorAll("[data-checker]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-checker") !== checker);
  }
  const { port } = settings;
  redraw(byId("autostart"), port, () => [commandBox(command("autostart on", port))]);
}

fillWords();
byId("autostart-off").textContent = command("autostart off");
chrome.storage.local.onChanged.addListener(showSteps);
showSteps();
followStoreAccess(byId("access"));
followChecker(byId("server"));
