/// <reference path="dom.js" />
"use strict";

/** As in reference/trace.hpp. */
const Tile = { empty: 0, wall: 1, visited: 2, item: 3, trail: 4, actor: 5 };

/** The row and column steps for north, east, south and west. */
const HEADINGS = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

/** @param {number} look */
const tileOf = (look) => look & 7;
/** @param {number} look */
const headingOf = (look) => (look >> 3) & 3;
/** @param {number} look */
const floorOf = (look) => (look >> 5) & 7;
/** @param {number} look */
const labelOf = (look) => look >> 8;

/** @typedef {{row: number, column: number}} Cell */

/**
 * @typedef {object} Step One frame, in a form that can be undone.
 * @property {{cell: number, before: number, after: number}[]} changes
 * @property {number} actor The cell of the actor that acted last.
 * @property {number} from Where it was before this step.
 */

/** A trace and a place in it. Seeking costs only the changes in between. */
class Run {
  /** @param {Trace} trace */
  constructor(trace) {
    this.trace = trace;
    /** The board after frame `at`, row by row. */
    this.looks = new Int32Array(trace.rows * trace.columns);
    /** @type {Step[]} */
    this.steps = [];
    for (const frame of trace.frames) this.record(frame);
    this.last = this.steps.length - 1;
    this.at = this.last;
  }

  /** @param {Frame} frame */
  record([, , acting, ...packed]) {
    const changes = [];
    for (let at = 0; at < packed.length; at += 2) {
      changes.push({ cell: packed[at], before: this.looks[packed[at]], after: packed[at + 1] });
      this.looks[packed[at]] = packed[at + 1];
    }
    const arrival = changes.find(({ after }) => tileOf(after) === Tile.actor);
    const departure = changes.find(({ before }) => tileOf(before) === Tile.actor);
    const guess = (arrival ?? departure)?.cell ?? this.steps[this.steps.length - 1]?.actor ?? 0;
    const actor = acting >= 0 && acting < this.looks.length ? acting : guess;
    const from = departure?.cell ?? actor;
    const heading = this.headingBetween(from, actor);
    if (departure && tileOf(departure.after) === Tile.trail && heading >= 0) {
      // A trail has no use for a heading or a label, so these say which cell it leads on to.
      departure.after = this.looks[from] = Tile.trail | (heading << 3) | (1 << 8);
    }
    this.steps.push({ changes, actor, from: heading >= 0 ? from : actor });
  }

  /**
   * -1 unless the cells are neighbours.
   * @param {number} from
   * @param {number} to
   */
  headingBetween(from, to) {
    const [a, b] = [this.cellAt(from), this.cellAt(to)];
    return HEADINGS.findIndex(
      ([down, right]) => a.row + down === b.row && a.column + right === b.column,
    );
  }

  /** @param {number} index */
  cellAt(index) {
    return { row: Math.floor(index / this.trace.columns), column: index % this.trace.columns };
  }

  /** @param {number} frame Past the end, the last. */
  seek(frame) {
    while (this.at < Math.min(frame, this.last)) {
      for (const { cell, after } of this.steps[++this.at].changes) this.looks[cell] = after;
    }
    for (; this.at > frame; --this.at) {
      const { changes } = this.steps[this.at];
      for (let i = changes.length - 1; i >= 0; --i) this.looks[changes[i].cell] = changes[i].before;
    }
  }

  caption() {
    const [pattern, packed] = this.trace.frames[this.at];
    const numbers = packed.split(" ");
    return page.texts[pattern].replace(/0/g, () => numbers.shift() ?? "");
  }

  /** @returns {?Cell} */
  crash() {
    const crash = this.trace.crashes.find(([frame]) => frame === this.at);
    return crash ? { row: crash[1], column: crash[2] } : null;
  }
}
