import { withAsciiDigits } from "./numbers.js";

/** Amazon's page languages, tried in turn when a date is not in the one that the page declares. */
export const PAGE_LANGUAGES =
  "en es de fr it pt nl pl sv tr cs da ar he hi ta te kn ml bn mr".split(" ");

/** @type {Map<string, Map<string, number>>} */
const monthsByLanguage = new Map();

/**
 * Words and numbers, less the accents and dots that spellings differ in.
 * @param {string} text
 * @returns {string[]}
 */
function dateTokens(text) {
  const plain = withAsciiDigits(text)
    .normalize("NFD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[\u0653-\u0655]|\u093c|\p{Cf}/gu, "");
  return plain.match(/\d+|[\p{L}\p{M}]+/gu) ?? [];
}

/**
 * Month names as they are written beside a day, which in Polish is not their plain form.
 * @param {string} language
 */
export function monthNames(language) {
  let names = monthsByLanguage.get(language);
  if (!names) {
    const { format } = new Intl.DateTimeFormat(language, {
      day: "numeric",
      month: "long",
      calendar: "gregory",
    });
    const months = Array.from({ length: 12 }, (_, month) =>
      dateTokens(format(new Date(2020, month, 15))),
    );
    const namesOneMonth = (/** @type {string} */ word) =>
      /\D/.test(word) && months.filter((words) => words.includes(word)).length === 1;
    names = new Map(
      months.flatMap((words, month) =>
        words.filter(namesOneMonth).map((word) => /** @type {const} */ ([word, month + 1])),
      ),
    );
    monthsByLanguage.set(language, names);
  }
  return names;
}

/** @param {string[]} words @param {string} language */
function findMonth(words, language) {
  for (const candidate of [language, ...PAGE_LANGUAGES]) {
    const month = words.map((word) => monthNames(candidate).get(word)).find(Boolean);
    if (month) return month;
  }
  // An abbreviation or another spelling will do if only one month begins that way.
  const starts = words.filter((word) => word.length >= 3).map((word) => word.slice(0, 3));
  const alike = [...monthNames(language)].filter(([name]) => starts.includes(name.slice(0, 3)));
  return alike.length === 1 ? alike[0][1] : null;
}

/** @param {string} language */
function writesMonthFirst(language) {
  const parts = new Intl.DateTimeFormat(language).formatToParts();
  return parts.find(({ type }) => type !== "literal")?.type === "month";
}

/** @param {number} year @param {number | null} month @param {number} day */
function isoDate(year, month, day) {
  if (!month) return null;
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.toISOString().slice(0, 10) : null;
}

/**
 * The date in a sentence such as "Rezension aus Deutschland vom 4. Oktober 2020".
 * @param {string} sentence
 * @param {string} language
 */
export function parseDate(sentence, language) {
  const tokens = dateTokens(sentence);
  const yearAt = tokens.findIndex((token) => /^(19|20)\d\d$/.test(token));
  const smallAt = tokens.flatMap((token, at) => (/^\d\d?$/.test(token) ? [at] : []));
  if (yearAt < 0 || smallAt.length === 0) return null;
  const year = Number(tokens[yearAt]);
  const [first, second] = smallAt.map((at) => Number(tokens[at]));
  if (smallAt.length > 1) {
    return yearAt < smallAt[0] || writesMonthFirst(language)
      ? isoDate(year, first, second)
      : isoDate(year, second, first);
  }
  // The month stands between the day and the year, or else just before the day.
  const [from, to] = [smallAt[0], yearAt].sort((a, b) => a - b);
  const words = [...tokens.slice(from + 1, to), tokens[from - 1] ?? ""];
  return isoDate(year, findMonth(words, language), first);
}

export function pageLanguage() {
  try {
    return new Intl.Locale(document.documentElement.lang.replace("_", "-")).baseName;
  } catch {
    return "en";
  }
}
