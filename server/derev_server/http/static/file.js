/** The report on a dropped or chosen file. */

import { element, find, post, problem } from "./page.js";

const input = find("file", HTMLInputElement);
const target = find("drop", HTMLElement);
const status = find("file-status", HTMLElement);
const holder = find("report", HTMLElement);

/** @type {File | undefined} */
let latest;
let savedReport = "";

input.addEventListener("change", () => {
  check([...(input.files ?? [])]);
  // Choosing the same file again, after mending it, must count as a change.
  input.value = "";
});
acceptDrops(document);

/**
 * A file dropped beside the target would make the browser leave the page, so all of it accepts.
 * @param {Document} page
 */
function acceptDrops(page) {
  page.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.classList.add("ready");
  });
  page.addEventListener("dragleave", () => target.classList.remove("ready"));
  page.addEventListener("drop", (event) => {
    target.classList.remove("ready");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    check([...event.dataTransfer.files]);
  });
}

/** @param {File[]} files */
async function check(files) {
  const [file] = files;
  if (!file) return;
  latest = file;
  holder.replaceChildren();
  URL.revokeObjectURL(savedReport);
  status.replaceChildren(element("p", "", `Scoring ${file.name}…`));
  status.scrollIntoView({ block: "nearest" });
  try {
    if (files.length > 1) throw new Error("Drop one file at a time. `derev score` takes several.");
    if (file.size > Number(input.dataset.maxBytes)) throw new Error(input.dataset.tooLarge);
    const response = await post(`/report?${new URLSearchParams({ name: file.name })}`, file);
    const report = await response.text();
    if (file === latest) show(report, file.name);
  } catch (error) {
    if (file === latest) status.replaceChildren(problem(error));
  }
}

/**
 * @param {string} report
 * @param {string} name
 */
function show(report, name) {
  const frame = element("iframe", "");
  frame.title = `Report on ${name}`;
  // Without allow-scripts nothing in the frame can run.
  frame.sandbox.add("allow-same-origin");
  frame.src = "/report";
  frame.addEventListener(
    "load",
    () => {
      const page = frame.contentDocument;
      if (!page) return;
      page.documentElement.lang = "en";
      page.documentElement.innerHTML = report;
      acceptDrops(page);
      status.scrollIntoView();
    },
    { once: true },
  );
  const save = element("a", "", "Save the report");
  save.href = savedReport = URL.createObjectURL(new Blob([report], { type: "text/html" }));
  save.download = `${name}.report.html`;
  status.replaceChildren(element("p", "done", element("span", "", frame.title), save));
  holder.replaceChildren(frame);
}
