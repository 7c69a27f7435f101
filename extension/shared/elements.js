// Everything is built from nodes, never from HTML, so a review's words cannot become markup.

import { GRADE_COLOURS, gradeName, noticeAdvice, splitHeadline } from "./states.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  fill(made, ...children);
  return made;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5z";
const ICONS = {
  suspicious: "M8 2l6.5 11.5h-13zM8 6.6v3M8 11.6v.01",
  doubtful: `${RING}M8 4.9v3.6M8 11v.01`,
  no_signs: `${RING}M5.4 8.2l1.8 1.8l3.4-3.8`,
  not_scored: `${RING}M5.4 8h5.2`,
  machine_written: "M3 5.5h10V13H3zM8 5.5v-3M6 8.7v1M10 8.7v1M1 8.2v2M15 8.2v2",
  lens: "M7 2.25a4.75 4.75 0 1 0 0 9.5a4.75 4.75 0 0 0 0-9.5zM10.5 10.5l3.5 3.5",
  chevron: "M4.5 6.5L8 10l3.5-3.5",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(namespace, "svg");
  picture.setAttribute("viewBox", "0 0 16 16");
  picture.setAttribute("class", `icon icon-${name}`);
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", ICONS[name]);
  return picture;
}

/** What to do about a notice. @param {Notice} notice */
export function noticeLines(notice) {
  return [
    notice.detail && element("p", {}, notice.detail),
    element("p", { class: "muted" }, noticeAdvice(notice)),
  ];
}

/** @param {Summary} summary */
export function headlineParagraph(summary) {
  const { lead, rest } = splitHeadline(summary);
  return element("p", { class: "headline" }, element("b", {}, lead), rest && ` ${rest}`);
}

/** The grade's letter on its colour, or a dash. @param {Summary["grade"]} grade */
export function gradeTile(grade) {
  const label = gradeName(grade);
  const tile = element("span", { class: "grade", role: "img", "aria-label": label }, grade ?? "–");
  if (grade) tile.style.background = GRADE_COLOURS[grade];
  return tile;
}
