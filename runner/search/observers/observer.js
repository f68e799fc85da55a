// Has a JavaScript program fill the RunRecord of generator/guide/record.h. It goes before the
// source that runner/search/probed_source.cpp has rewritten.

const GauntletObserver = (() => {
  const [EDGES, COMPARISONS, WORDS, WORD_BYTES, PLACES] = [2048, 256, 16, 28, 16384];
  const [WITH_PLACES_AT, WORK_AT, EDGES_AT, COMPARISON_BYTES, WORD_RECORD_BYTES] = [8, 16, 24, 48, 64];
  const COMPARISONS_AT = EDGES_AT + 4 * EDGES;
  const WORDS_AT = COMPARISONS_AT + COMPARISON_BYTES * COMPARISONS;
  const PLACES_AT = WORDS_AT + WORD_RECORD_BYTES * WORDS;
  const SHARED = 3;
  /** A statement takes about as long as this many basic blocks of C. */
  const STATEMENT_WORK = 4;

  const files = require("fs");
  const record = Buffer.alloc(files.fstatSync(SHARED).size);
  files.readSync(SHARED, record, 0, record.length, 0);
  const workLimit = Number(record.readBigUInt64LE(0));
  const lines = "{lines}".split(" ").map(Number);
  const hits = new Float64Array(lines.length);
  let work = 0;

  /** @typedef {number | bigint} Whole */
  /** @type {unknown[]} By site, as are the next two. */
  const lefts = [];
  /** @type {{equal: number, unequal: number, distance: number, closest: Whole[], sample: Whole[]}[]} */
  const numbers = [];
  /** @type {{agreeing: number, texts: string[]}[]} */
  const words = [];

  /** @type {(site: number, left: Whole, right: Whole) => void} */
  function noteNumbers(site, left, right) {
    const known = (numbers[site] ??= { equal: 0, unequal: 0, distance: Infinity, closest: [], sample: [] });
    if (left == right) return void known.equal++;
    const distance = Math.abs(Number(left) - Number(right));
    if (distance < known.distance) [known.distance, known.closest] = [distance, [left, right]];
    if (((work + distance) % 1009) % ++known.unequal === 0) known.sample = [left, right];
  }

  /** @type {(site: number, left: string, right: string) => void} */
  function noteWords(site, left, right) {
    if (left.length === 1 && right.length === 1) return noteNumbers(site, left.charCodeAt(0), right.charCodeAt(0));
    if (left === right) return;
    let agreeing = 0;
    while (agreeing < WORD_BYTES && left[agreeing] === right[agreeing]) agreeing++;
    if (agreeing > (words[site]?.agreeing ?? -1)) words[site] = { agreeing, texts: [left, right] };
  }

  /** @type {(value: unknown) => value is Whole} */
  const isWhole = (value) => typeof value === "bigint" || Number.isInteger(value);

  function writeRecord() {
    record.writeBigUInt64LE(BigInt(work), WORK_AT);
    const withPlaces = record.readUInt32LE(WITH_PLACES_AT) !== 0;
    hits.forEach((count, probe) => {
      if (count > 0) record.writeUInt32LE(count >>> 0, EDGES_AT + 4 * (probe % EDGES));
      if (!withPlaces || probe >= PLACES) return;
      record.writeUInt32LE(count >>> 0, record.writeUInt32LE(lines[probe], PLACES_AT + 8 * probe));
    });
    numbers.forEach(({ equal, unequal, closest, sample }, site) => {
      let at = record.writeUInt32LE(site, COMPARISONS_AT + COMPARISON_BYTES * (site % COMPARISONS));
      at = record.writeBigUInt64LE(BigInt(unequal), record.writeUInt32LE(equal >>> 0, at));
      for (const value of [...closest, ...sample]) at = record.writeBigInt64LE(BigInt.asIntN(64, BigInt(value)), at);
    });
    words.forEach(({ agreeing, texts }, site) => {
      const at = record.writeUInt32LE(site, WORDS_AT + WORD_RECORD_BYTES * (site % WORDS));
      const textsAt = record.writeUInt16LE(agreeing, at + 2);
      texts.forEach((text, side) => {
        record[at + side] = record.write(text, textsAt + side * WORD_BYTES, WORD_BYTES, "latin1");
      });
    });
    files.writeSync(SHARED, record, 0, record.length, 0);
  }
  process.on("exit", writeRecord);

  return {
    /** @type {(probe: number) => void} */
    hit(probe) {
      hits[probe]++;
      if ((work += STATEMENT_WORK) > workLimit) process.exit(1);
    },
    /** @type {<T>(site: number, value: T) => T} */
    left: (site, value) => (lefts[site] = value),
    /** @type {<T>(site: number, value: T) => T} */
    right(site, value) {
      const left = lefts[site];
      if (isWhole(left) && isWhole(value)) noteNumbers(site, left, value);
      if (typeof left === "string" && typeof value === "string") noteWords(site, left, value);
      return value;
    },
  };
})();
