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
 * @property {boolean} [filtered] Seen only through the shopper's filter or search.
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
 * @typedef {{enabled: boolean, port: number, fold: boolean, ownServer: boolean}} Settings
 *
 * @typedef {object} Notice Why there is no result.
 * @property {keyof typeof import("./states.js").FAULTS} state
 * @property {number} [port]
 * @property {string} [detail] The server's own words, or the versions that differ.
 *
 * @typedef {object} Checked
 * @property {"checked"} state
 * @property {Summary} summary
 * @property {Labels} labels
 * @property {Product} product As sent to the server.
 * @property {number} earlier How many of the reviews came from other pages.
 * @property {number} [translated] How many on this page were left out, being translations.
 * @property {boolean} isPrivate Whether the tab is a private one, where nothing adds up.
 *
 * @typedef {Notice | Checked} PageStatus
 * @typedef {Notice | {state: "running", version: string}} ServerStatus
 * @typedef {{status: number, json: any}} Reply
 * @typedef {{status: Notice} | {status: Checked, results: ReviewResult[], tally: string}} Answer
 *
 * @typedef {object} Visit All that one page has shown since it was loaded.
 * @property {string} id
 * @property {{asins: string[], reviews: Review[]}[]} lists The newest first. An ASIN is Amazon's
 *   id for one variant of a product.
 * @property {number} shown How many reviews, from the start of the first list, are on show now.
 *
 * @typedef {{type: "analyze", product: Product, visit: Visit}
 *   | {type: "tally", visit: Visit}
 *   | {type: "port", port: number | null, finished: boolean}
 *   | {type: "warm_up"}
 *   | {type: "toolbar", status: PageStatus | null}
 *   | {type: "health"}
 *   | {type: "help"}} Message What the background worker answers.
 */
