// Types only: no browser loads this file. The first group mirrors derev_model/schema.py.

/**
 * @typedef {object} Review Null means unknown, never no.
 * @property {string | null} id
 * @property {string} text
 * @property {string | null} title
 * @property {number | null} rating
 * @property {string | null} date
 * @property {string | null} author
 * @property {boolean | null} verified
 * @property {boolean | null} vine
 * @property {number | null} helpful_votes
 * @property {string | null} variant
 * @property {boolean | null} other_country
 *
 * @typedef {object} Product
 * @property {string | null} id
 * @property {string | null} title
 * @property {number | null} average_rating
 * @property {number | null} rating_count
 * @property {Record<string, number> | null} histogram
 * @property {boolean} filtered_by_stars
 *
 * @typedef {"suspicious" | "doubtful" | "no_signs" | "not_scored"} Verdict
 * @typedef {{start: number, end: number, text: string}} Phrase Counted in code points.
 * @typedef {{code: string, message: string, phrases?: Phrase[]}} Reason
 * @typedef {Record<Verdict | "machine_written", string>} Labels
 * @typedef {{verdict: Verdict, label: string, caveat: string, machine_written: boolean | null,
 *   reasons: Reason[]}} ReviewResult
 *
 * @typedef {object} Summary
 * @property {number} read
 * @property {number} scored
 * @property {number} suspicious
 * @property {number} doubtful
 * @property {number} machine_written
 * @property {"A" | "B" | "C" | "D" | "F" | null} grade
 * @property {number | null} adjusted_rating
 * @property {Reason[]} reasons
 *
 * @typedef {{reviews: ReviewResult[], summary: Summary, labels: Labels}} Analysis
 */

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {{enabled: boolean, port: number, fold: boolean}} Settings
 *
 * @typedef {object} Notice Why there is no result.
 * @property {keyof typeof import("./states.js").NOTICES} state
 * @property {number} [port]
 * @property {string} [detail] The server's own words, or the versions that differ.
 *
 * @typedef {object} Checked
 * @property {"checked"} state
 * @property {Summary} summary
 * @property {Labels} labels
 * @property {Product} product As sent to the server.
 * @property {number} earlier How many of the reviews came from other pages.
 *
 * @typedef {Notice | Checked} PageStatus
 * @typedef {Notice | {state: "running", version: string}} ServerStatus
 * @typedef {{status: PageStatus, results: ReviewResult[]}} Answer
 *
 * @typedef {object} ShownReview
 * @property {Review} review
 * @property {boolean} remember False for a review that may belong to the previous product.
 *
 * @typedef {{type: "analyze", product: Product, shownReviews: ShownReview[]}
 *   | {type: "count", asin: string}
 *   | {type: "toolbar", status: PageStatus | null}
 *   | {type: "health"}
 *   | {type: "help"}} Message What the background worker answers.
 */
