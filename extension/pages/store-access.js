import { element, icon } from "../shared/elements.js";
import { storePatterns, withheldStores } from "../shared/stores.js";
import { words } from "../shared/words.js";
import { allowButton, redraw } from "./page.js";

/** Says, for as long as it is so, that the browser keeps DeRev off Amazon. @param {HTMLElement} place */
export function followStoreAccess(place) {
  async function update() {
    const origins = await withheldStores();
    const stores = origins.map((pattern) => new URL(pattern).hostname.replace("www.", ""));
    place.hidden = origins.length === 0;
    redraw(place, origins, () =>
      place.hidden
        ? []
        : [
            element("p", { class: "state" }, icon("doubtful"), words("no_amazon_access")),
            origins.length < storePatterns().length &&
              element(
                "p",
                { class: "muted" },
                words("withheld_stores", { stores: stores.join(", ") }),
              ),
            allowButton({ origins }),
          ],
    );
  }
  chrome.permissions.onAdded.addListener(update);
  chrome.permissions.onRemoved.addListener(update);
  update();
}
