/** The report on a dropped or chosen file. */

import { button, element, find, post, problem, Refusal } from "./page.js";
import { printInsteadOfPage } from "./printing.js";

const input = find("file", HTMLInputElement);
const target = find("drop", HTMLElement);
const status = find("file-status", HTMLElement);
const holder = find("report", HTMLElement);

/**
 * A file, with its name and the answers to the server's questions in `query`.
 * @typedef {{body: Blob, query: {name: string} & Record<string, string>}} Upload
 */

/** Aborted by the next file. The server then stops its work on this one. */
let current = new AbortController();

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
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
    const folder = entries.find((entry) => entry?.isDirectory);
    if (folder) restart(problem(`${folder.name} is a folder. Open it, and drop a file from it.`));
    else check([...event.dataTransfer.files]);
  });
}

/**
 * Drop whatever is shown or under way.
 * @param {Node[]} shown
 */
function restart(...shown) {
  current.abort();
  current = new AbortController();
  holder.replaceChildren();
  status.replaceChildren(...shown);
  status.scrollIntoView({ block: "nearest" });
  return current.signal;
}

/** @param {File[]} files */
async function check(files) {
  const [file] = files;
  if (!file) return;
  if (files.length > 1) return restart(problem(input.dataset.tooMany));
  if (file.size > Number(input.dataset.maxBytes)) return restart(problem(input.dataset.tooLarge));
  const signal = restart();
  // The server keeps nothing, so each answer and each download sends these same bytes again.
  const bytes = await file.arrayBuffer().catch(() => null);
  if (signal.aborted) return;
  if (bytes) score({ body: new Blob([bytes]), query: { name: file.name } });
  else restart(problem(`The browser cannot read ${file.name}. Is it a folder, or has it moved?`));
}

/** @param {Upload} upload */
async function score(upload) {
  const stop = button("Stop", () => restart());
  const signal = restart(element("p", "actions", `Scoring ${upload.query.name}…`, stop));
  try {
    const report = await send(upload, "html", signal);
    const markup = await report.text();
    if (!signal.aborted) show(upload, report, markup, signal);
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof Refusal && error.choices.length) ask(upload, error);
    else restart(problem(error));
  }
}

/**
 * @param {Upload} upload
 * @param {string} format
 * @param {AbortSignal} signal
 */
function send({ body, query }, format, signal) {
  return post(`/report?${new URLSearchParams({ ...query, format })}`, body, signal);
}

/**
 * @param {Upload} upload
 * @param {Refusal} question
 */
function ask({ body, query }, question) {
  const answers = question.choices.map((choice) =>
    button(choice.label, () => score({ body, query: { ...query, ...choice.query } })),
  );
  restart(element("p", "", question.message), element("p", "actions", ...answers));
}

/**
 * @param {Upload} upload
 * @param {Blob} report
 * @param {string} markup
 * @param {AbortSignal} signal
 */
function show(upload, report, markup, signal) {
  const { name } = upload.query;
  const frame = element("iframe", "");
  frame.title = `Report on ${name}`;
  // Without allow-scripts nothing in the frame can run. A link to a review opens a new tab.
  frame.sandbox.add("allow-same-origin", "allow-popups", "allow-popups-to-escape-sandbox");
  frame.src = "/report";
  frame.addEventListener(
    "load",
    () => {
      const page = frame.contentDocument;
      if (!page) return;
      page.documentElement.lang = "en";
      page.documentElement.innerHTML = markup;
      acceptDrops(page);
      printInsteadOfPage(page, signal);
      status.scrollIntoView();
    },
    { once: true },
  );
  const progress = element("div", "");
  /** @param {string} format */
  async function download(format) {
    progress.replaceChildren(element("p", "aside", `Preparing the ${format} file…`));
    try {
      save(await send(upload, format, signal), `${name}.scored.${format}`);
      progress.replaceChildren();
    } catch (error) {
      progress.replaceChildren(problem(error));
    }
  }
  const saveReport = element("a", "plain", "Save the report");
  saveReport.href = URL.createObjectURL(report);
  saveReport.download = `${name}.report.html`;
  signal.addEventListener("abort", () => URL.revokeObjectURL(saveReport.href));
  const actions = [
    saveReport,
    button("Print", () => window.print()),
    button("Scored rows as CSV", () => download("csv")),
    button("Scored rows as xlsx", () => download("xlsx")),
  ];
  status.replaceChildren(element("p", "actions", element("span", "", frame.title), ...actions));
  status.append(progress);
  holder.replaceChildren(frame);
}

/**
 * @param {Blob} content
 * @param {string} name
 */
function save(content, name) {
  const link = element("a", "");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}
