/// <reference path="mending.js" />
"use strict";

/** @param {Submission} submission */
function verdictWords({ verdict, tried, cases, search, properties }) {
  if (!verdict) return "Not finished";
  if (tried && cases.length === 0 && verdict === "AC") return "Ran to its end";
  const sampled = search !== null || properties.length > 0;
  return sampled && verdict === "AC" ? "No failure found" : page.verdicts[verdict];
}

/** @param {Submission} submission */
function verdictCode(submission) {
  return submission.verdict ?? "…";
}

/**
 * Whether grading ended at a failure, with cases still to run.
 * @param {Submission} submission
 */
function stoppedEarly({ cases, total_cases, tally, finished }) {
  const { shard, keep_going, package: checked } = page.report;
  const whole = (!shard || page.report.class) && !keep_going && !checked;
  return finished && whole && tally.passed < cases.length && cases.length < total_cases;
}

/** @param {Submission} submission */
function failedOnSavedCase({ search, counterexamples: [first] }) {
  return search !== null && first !== undefined && !(first.origin in search.scenarios);
}

/** @param {Submission} submission */
function summarySentence(submission) {
  const { cases, total_cases, verdict, finished, search, runs, properties } = submission;
  const failure = cases.find((test) => test.verdict !== "AC");
  if (failure && stoppedEarly(submission)) {
    return `Grading stopped at case ${cases.length} of ${total_cases}, ${failure.name}. The rest were not run.`;
  }
  if (failure) return `The first case to fail is ${failure.name}.`;
  if (submission.counterexamples[0]?.is_sample) return "It fails a sample.";
  if (failedOnSavedCase(submission)) {
    return "It still fails a saved counterexample, which was replayed before the search.";
  }
  if (!finished) return "It was interrupted before a verdict.";
  if (search && verdict === "AC") {
    return `It was right on ${counted(runs, "input")}. That is evidence, not proof.`;
  }
  if (search) return `The search tried ${counted(runs, "input")}.`;
  if (properties.length > 0) {
    return `Properties that hold: ${properties.filter((p) => p.passed).length} of ${properties.length}.`;
  }
  if (cases.length === 0 || verdict !== "AC") return "";
  return cases.length < total_cases ? "It passes this shard's cases." : "It passes every case.";
}

/** @param {([string, string, string?]|false)[]} entries Title, value and a remark. */
function factList(entries) {
  return element(
    "dl",
    "facts",
    ...entries.map(
      (entry) =>
        entry &&
        element(
          "div",
          "",
          element("dt", "", entry[0]),
          element("dd", "", entry[1], element("small", "", entry[2] ? ` ${entry[2]}` : "")),
        ),
    ),
  );
}

/** @param {{points: ?number, max_points: ?number}} earned */
function pointsOf({ points, max_points }) {
  const shown = [points, max_points].filter((number) => number !== null);
  return shown.map((number) => Number(Number(number).toFixed(2))).join(" / ");
}

/** @param {Results.GroupResult[]} groups */
function groupTable(groups) {
  return sortableTable(
    [
      { title: "Group", show: ({ name }) => name },
      { title: "Verdict", show: ({ verdict }) => (verdict ? badge(verdict) : "not counted") },
      { title: "Points", show: pointsOf, style: "number" },
    ],
    groups,
  );
}

/** @param {Submission} submission */
function submissionFacts(submission) {
  const { score, tally, limits } = submission;
  const search = submission.runs === 0 && failedOnSavedCase(submission) ? null : submission.search;
  const graded = submission.cases.length > 0;
  return factList([
    submission.points !== null && ["Points", pointsOf(submission)],
    score !== null && submission.points === null && ["Score", figures(score), "of 100"],
    graded && ["Passed", figures(tally.passed), `of ${stoppedEarly(submission) ? `${figures(submission.cases.length)} run` : figures(tally.cases)}`],
    graded && [
      "Slowest",
      duration(tally.cpu_ms),
      `of ${duration(limits.time_ms)}`,
    ],
    graded && ["Memory", memory(tally.memory_kib), `of ${memory(limits.memory_kib)}`],
    search !== null && ["Inputs", figures(submission.runs)],
    search !== null && [
      "Search",
      duration(search.elapsed_ms),
      search.out_of_time ? "(time up)" : "",
    ],
    search !== null && ["Largest input", counted(search.largest_input_bytes, "byte")],
  ]);
}

/** @param {Submission} submission */
function caseStrip({ cases, total_cases }) {
  if (cases.length === 0 || total_cases > 400) return null;
  return element(
    "div",
    { class: "strip", "aria-hidden": "true" },
    ...cases.map(({ name, verdict }) =>
      element("i", { class: toneOf(verdict), title: `${name}: ${verdict}` }),
    ),
    ...Array.from({ length: total_cases - cases.length }, () => element("i", { title: "not run" })),
  );
}

/**
 * @param {Results.Cause} cause
 * @param {string} title
 */
function causeNote({ id, message, line }, title = "Likely cause") {
  return element(
    "aside",
    "cause",
    element("p", "label", title, element("code", "", id), line !== null && `line ${line}`),
    element("p", "", ...withCode(message)),
  );
}

/** @param {Example} example */
function provenanceOf({ origin, original_bytes, bytes, truncated, saved_as, note }) {
  const shrunk = !truncated && original_bytes > bytes;
  return [
    shrunk && `Shrunk from ${figures(original_bytes)} to ${counted(bytes, "byte")}.`,
    origin && `Found in ${origin}.`,
    saved_as && `Saved as ${saved_as}.`,
    truncated && "It is too long to be shown whole.",
    note,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Child[]} listings
 * @param {?number} playback
 * @param {number} frame Where the player opens, unless the two runs part somewhere.
 * @param {?number} step Where it opens in any case.
 */
function exhibit(listings, playback, frame, step = null) {
  const runs = playback === null ? null : page.playbacks[playback];
  return element(
    "div",
    playback === null ? "exhibit flat" : "exhibit",
    element("div", "listings", ...listings),
    runs && new Player(runs, step ?? runs.parting ?? frame).element,
  );
}

/** @param {Results.Difference} difference */
function differenceView({ line, before, expected, actual }) {
  /** @type {(title: string, tone: string, text: string) => HTMLElement} */
  const side = (title, tone, text) => {
    const [, word, rest] = text.match(/^(\S*)([^]*)$/) ?? [];
    return element(
      "figure",
      `listing ${tone}`,
      element("figcaption", "", `${title}, at line ${figures(line)}`),
      element("pre", "", element("span", "quiet", before), element("mark", "", word || "(the end)"), rest),
    );
  };
  return element(
    "div",
    "difference",
    element("h3", "", "The first difference"),
    element("div", "outputs", side("Expected", "good", expected), side("Got", "bad", actual)),
  );
}

/** @type {Record<string, string>} */
const NEXT_STEPS = {
  TLE:
    "On a small input, look for a loop whose condition never turns false, or a read that waits " +
    "for more than the input has. On a large one, look at the work done for each item.",
  OLE: "Look for a print inside a loop that never ends, or for debugging output that was left in.",
  MLE: "Look for a list that grows without end, deep recursion, or an array larger than the input.",
};

/**
 * For a run that broke a limit: why the limit was what it was, and what to look at.
 * @param {Submission} submission
 */
function limitNote({ verdict, limits, problem_limits: stated, language }) {
  if (!(verdict in NEXT_STEPS)) return null;
  /** @param {Results.Limits} some */
  const amount = (some) =>
    verdict === "TLE"
      ? `${some.time_ms / 1000} s of processor time`
      : `${memory(verdict === "OLE" ? some.output_kib : some.memory_kib)} of ${verdict === "OLE" ? "output" : "memory"}`;
  const why =
    stated && amount(stated) !== amount(limits)
      ? `The problem's limit is ${amount(stated)}, and a program in ${language} gets more, so this one was allowed ${amount(limits)}.`
      : `The limit for a run is ${amount(limits)}.`;
  return element(
    "aside",
    "warning",
    element("p", "label", "What to look at next"),
    element("p", "", `${why} ${NEXT_STEPS[verdict]}`),
  );
}

/**
 * @param {Example} example
 * @param {string} title
 * @param {Results.Cause[]} causes
 */
function counterexampleSection(example, title, causes) {
  const crowdedOut = example.drawable && example.playback === null;
  return section(
    title,
    element("p", "detail", badge(example.verdict, page.verdicts[example.verdict]), " ", example.detail),
    element(
      "p",
      "quiet",
      provenanceOf(example),
      crowdedOut && " This page has no room for its board: gauntlet replay shows it.",
    ),
    ...causes.map((cause) => causeNote(cause)),
    exhibit(
      [
        listing("Input", example.input, { copy: !example.truncated }),
        example.transcript !== "" && listing("Dialogue: < the judge, > the program", example.transcript),
        example.transcript === "" && element(
          "div",
          "outputs",
          listing("Expected", example.expected, { tone: "good" }),
          listing("Got", example.actual + (example.actual_end && `\n…\n${example.actual_end}`), { tone: toneOf(example.verdict) }),
        ),
        example.difference && differenceView(example.difference),
        example.stderr !== "" && listing("Standard error", example.stderr),
      ],
      example.playback,
      Infinity,
    ),
  );
}

/** @param {Results.PropertyResult} property */
function propertyCard({ name, description, passed, runs, message, inputs, outputs }) {
  /** @type {(title: string, index: number, all: string[]) => string} */
  const numbered = (title, index, all) => (all.length > 1 ? `${title} ${index + 1}` : title);
  return element(
    "div",
    "card property",
    element(
      "h3",
      "",
      element("span", `badge ${passed ? "good" : "bad"}`, passed ? "holds" : "falsified"),
      name,
      element("small", "quiet", counted(runs, "run")),
    ),
    element("p", "quiet", description),
    message !== "" && element("p", "", message),
    inputs.length > 0 &&
      exhibit(
        [
          ...inputs.map((input, i) => listing(numbered("Input", i, inputs), input, { copy: true })),
          ...outputs.map((output, i) => listing(numbered("Output", i, outputs), output)),
        ],
        null,
        0,
      ),
  );
}

/** @param {Results.CaseResult[]} cases */
function caseTable(cases) {
  return sortableTable(
    [
      { title: "Case", show: (test) => test.name, rank: (test) => cases.indexOf(test) },
      { title: "Verdict", show: (test) => badge(test.verdict), rank: (test) => test.verdict },
      {
        title: "Time",
        show: (test) => duration(test.cpu_ms),
        rank: (test) => test.cpu_ms,
        style: "number",
      },
      {
        title: "Memory",
        show: (test) => memory(test.memory_kib),
        rank: (test) => test.memory_kib,
        style: "number spare",
      },
      { title: "Detail", show: (test) => test.detail, style: "spare quiet" },
    ],
    cases,
  );
}

/** @param {Results.SearchSummary} search */
function scenarioTable({ scenarios }) {
  return sortableTable(
    [
      { title: "Scenario", show: ([name]) => name, rank: ([name]) => name },
      {
        title: "Inputs",
        show: ([, runs]) => figures(runs),
        rank: ([, runs]) => runs,
        style: "number",
      },
    ],
    Object.entries(scenarios),
  );
}

/**
 * @param {Submission} submission
 * @returns {Child[]}
 */
function submissionView(submission) {
  const { causes, counterexamples, properties, cases, search } = submission;
  // Two crashes share one id, which then cannot say which counterexample is whose.
  const shownBelow = causes.filter(
    ({ id }) =>
      counterexamples.some((example) => example.cause === id) &&
      causes.filter((other) => other.id === id).length === 1,
  );
  const unexplained = submission.explained && causes.length === 0 && counterexamples.length > 0;
  return [
    hero(
      [element("b", "", submission.name), submission.language],
      [
        element(
          "h1",
          { class: toneOf(verdictCode(submission)), tabindex: "-1" },
          verdictWords(submission),
        ),
        element("p", "quiet", summarySentence(submission)),
      ],
      submissionFacts(submission),
    ),
    caseStrip(submission),
    submission.tally.beside !== "" && element("p", "warning", submission.tally.beside),
    submission.groups.length > 0 && section("Groups", groupTable(submission.groups)),
    submission.message !== "" && listing("Message", submission.message),
    ...causes.filter((cause) => !shownBelow.includes(cause)).map((cause) => causeNote(cause)),
    unexplained && element("p", "quiet", "No cause was found for this failure."),
    limitNote(submission),
    repairSection(submission),
    ...counterexamples.map((example, index) =>
      counterexampleSection(
        example,
        counterexamples.length > 1 ? `Counterexample ${index + 1}` : "Counterexample",
        shownBelow.filter(({ id }) => id === example.cause),
      ),
    ),
    counterexamples.length === 0 &&
      submission.tried &&
      counterexampleSection(submission.tried, "The run", []),
    ...submission.warnings.map((warning) => element("p", "warning", warning)),
    properties.length > 0 && section("Properties", ...properties.map(propertyCard)),
    cases.length > 0 && section("Cases", caseTable(cases)),
    search !== null &&
      Object.keys(search.scenarios).length > 0 &&
      section("Scenarios reached", scenarioTable(search)),
  ];
}
