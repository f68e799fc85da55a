/// <reference path="../results.d.ts" />

// What page_data.cpp adds to the JSON of a report. Every string may come from a user, so the
// scripts only ever make text nodes of them.

/**
 * @typedef {object} PageData
 * @property {Results.Report} report
 * @property {Submission[]} submissions
 * @property {string[]} notices What a teacher should read before the table.
 * @property {{input: string, step: ?number, playback: ?number, mistake: ?Results.Cause}|null} replay
 * @property {Record<string, string>} verdicts The words for each code.
 * @property {Results.CaseResult} blank_case The key to the packed cases.
 * @property {string[]} texts Strings that recur. A `TextIndex` is a place in it.
 * @property {Playback[]} playbacks
 */

/** @typedef {number} TextIndex */

/**
 * A null `playback`, though it is `drawable`, means that the page had no room for it.
 * @typedef {Results.Counterexample & {bytes: number, drawable: boolean, playback: ?number}} Example
 */

/**
 * @typedef {Omit<Results.SubmissionResult, "counterexamples"|"tried"> &
 *           {tally: Results.Tally, counterexamples: Example[], tried: ?Example}} Submission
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
 * The caption with a 0 for each number, those numbers, the cell of the one who acted or -1, then a
 * cell and its new look for each change. Cells count row by row. A look is
 * `tile | heading << 3 | floor << 5 | label << 8`.
 * @typedef {[TextIndex, string, number, ...number[]]} Frame
 */
