/** Each script's digits lie in a run from zero to nine. @param {string} text */
export function withAsciiDigits(text) {
  return text.replace(/[^\P{Nd}0-9]/gu, (digit) => {
    const code = digit.codePointAt(0) ?? 0;
    let zero = code;
    while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero -= 1;
    return String((code - zero) % 10);
  });
}

/**
 * "60,063", "4 735", "5.182" or "1,23,456". A rounded count such as "1.2K" is unknown.
 * @param {string} text
 */
export function parseCount(text) {
  const found = withAsciiDigits(text).match(/(\d+(?:[.,٫٬'’\s]\d+)*)(\s?[KM]\b|\s?mil\b|[万千])?/);
  if (!found || found[2] || /\D\d{1,2}$/.test(found[1])) return null;
  const count = Number(found[1].replace(/\D/g, ""));
  return count <= 1e12 ? count : null;
}

/**
 * "4,5 sur 5" or "5つのうち4.3つ": whichever comes first, the rating is the smaller number.
 * @param {string} text
 */
export function parseRating(text) {
  const numbers = withAsciiDigits(text).match(/\d+(?:[.,٫]\d+)?/g) ?? [];
  const rating = Math.min(...numbers.map((number) => Number(number.replace(/\D/, "."))));
  return rating <= 5 ? rating : null;
}

/** One vote is spelt out in most languages, and so are two in Arabic. @param {string} text */
export function parseVotes(text) {
  if (/\p{Nd}/u.test(text)) return parseCount(text);
  if (/شخصان|شخصين/.test(text)) return 2;
  return text ? 1 : 0;
}
