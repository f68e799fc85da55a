// The data that page_data.cpp writes into a page. Every string in it may come from a user, so the
// scripts only ever make text nodes of them.

/**
 * @typedef {object} PageData
 * @property {Job} job
 * @property {{input: string, playback: ?number, mistake: ?Cause}|null} replay
 * @property {string[]} texts Strings that recur. A `TextIndex` is a place in it.
 * @property {Playback[]} playbacks
 * @property {Submission[]} submissions
 */

/** @typedef {number} TextIndex */

/**
 * @typedef {object} Job
 * @property {string} command
 * @property {string} problem
 * @property {string} seed
 * @property {string} sandbox
 * @property {string} shard
 * @property {string} repeat
 * @property {boolean} interrupted
 */

/**
 * @typedef {object} Submission
 * @property {string} name
 * @property {string} path
 * @property {string} language
 * @property {string} verdict
 * @property {string} verdictName
 * @property {boolean} finished
 * @property {string} message
 * @property {string} reason
 * @property {number} passed
 * @property {number} totalCases
 * @property {?number} score
 * @property {number} milliseconds Of the slowest case.
 * @property {number} kibibytes Of the hungriest case.
 * @property {number} timeLimit
 * @property {number} memoryLimit
 * @property {number} runs
 * @property {?Search} search
 * @property {boolean} explained
 * @property {string[]} warnings
 * @property {Case[]} cases
 * @property {Cause[]} causes
 * @property {Counterexample[]} counterexamples
 * @property {?Counterexample} tried The one run of `try`, when it passed.
 * @property {Property[]} properties
 */

/**
 * Name, verdict, milliseconds, KiB and detail.
 * @typedef {[TextIndex, string, number, number, TextIndex]} Case
 */

/** @typedef {{id: string, message: string, line: ?number}} Cause */

/**
 * @typedef {object} Search
 * @property {number} milliseconds
 * @property {Record<string, number>} scenarios
 * @property {number} largestInput
 * @property {boolean} outOfTime
 */

/**
 * @typedef {object} Counterexample
 * @property {string} verdict
 * @property {string} verdictName
 * @property {string} detail
 * @property {string} input
 * @property {number} bytes
 * @property {string} expected
 * @property {string} actual
 * @property {string} errors
 * @property {boolean} truncated
 * @property {string} origin
 * @property {number} originalBytes
 * @property {string} note
 * @property {string} savedAs
 * @property {string} cause
 * @property {boolean} drawable
 * @property {?number} playback Null, though drawable, when the page had no room for it.
 */

/**
 * @typedef {object} Property
 * @property {string} name
 * @property {string} description
 * @property {boolean} passed
 * @property {number} runs
 * @property {string} message
 * @property {string[]} inputs
 * @property {string[]} outputs
 */

/** @typedef {{right: Trace, mistaken: ?Trace, parting: ?number}} Playback */

/**
 * @typedef {object} Trace
 * @property {number} rows
 * @property {number} columns
 * @property {[number, number]} rowAxis The first row's number, and the step to the next.
 * @property {[number, number]} columnAxis
 * @property {[number, string][]} legend Each tile and its meaning.
 * @property {string} answer
 * @property {[number, number, number][]} crashes Frame, row and column.
 * @property {Frame[]} frames
 */

/**
 * The caption with a 0 for each number, those numbers, then a cell and its new look for each
 * change. Cells count row by row. A look is `tile | heading << 3 | label << 5`.
 * @typedef {[TextIndex, string, ...number[]]} Frame
 */
