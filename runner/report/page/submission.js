/// <reference path="player.js" />
"use strict";

/** @param {Submission} submission */
function isUnjudged({ finished, verdict }) {
  return !finished && verdict === "AC";
}

/** @param {Submission} submission */
function verdictWords(submission) {
  if (isUnjudged(submission)) return "Not finished";
  const sampled = submission.search !== null || submission.properties.length > 0;
  return sampled && submission.verdict === "AC" ? "No failure found" : submission.verdictName;
}

/** @param {Submission} submission */
function verdictCode(submission) {
  return isUnjudged(submission) ? "…" : submission.verdict;
}

/** @param {Submission} submission */
function summarySentence({ cases, totalCases, verdict, finished, search, runs, properties }) {
  const failure = cases.find((test) => test[1] !== "AC");
  if (failure) {
    return `The first case to fail is ${page.texts[failure[0]]}.`;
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
  return cases.length < totalCases ? "It passes this shard's cases." : "It passes every case.";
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

/** @param {Submission} submission */
function submissionFacts(submission) {
  const { search, score } = submission;
  const graded = submission.cases.length > 0;
  return factList([
    score !== null && ["Score", figures(score), "of 100"],
    graded && ["Passed", figures(submission.passed), `of ${figures(submission.totalCases)}`],
    graded && [
      "Slowest",
      duration(submission.milliseconds),
      `of ${duration(submission.timeLimit)}`,
    ],
    graded && ["Memory", memory(submission.kibibytes), `of ${memory(submission.memoryLimit)}`],
    search !== null && ["Inputs", figures(submission.runs)],
    search !== null && [
      "Search",
      duration(search.milliseconds),
      search.outOfTime ? "(time up)" : "",
    ],
    search !== null && ["Largest input", counted(search.largestInput, "byte")],
  ]);
}

/** @param {Submission} submission */
function caseStrip({ cases, totalCases }) {
  if (cases.length === 0 || totalCases > 400) return null;
  return element(
    "div",
    { class: "strip", "aria-hidden": "true" },
    ...cases.map(([name, verdict]) =>
      element("i", { class: toneOf(verdict), title: `${page.texts[name]}: ${verdict}` }),
    ),
    ...Array.from({ length: totalCases - cases.length }, () => element("i", { title: "not run" })),
  );
}

/**
 * @param {Cause} cause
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

/** @param {Counterexample} example */
function provenanceOf({ origin, originalBytes, bytes, truncated, savedAs, note }) {
  const shrunk = !truncated && originalBytes > bytes;
  return [
    shrunk && `Shrunk from ${figures(originalBytes)} to ${counted(bytes, "byte")}.`,
    origin && `Found in ${origin}.`,
    savedAs && `Saved as ${savedAs}.`,
    truncated && "It is too long to be shown whole.",
    note,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Child[]} listings
 * @param {?number} playback
 * @param {number} frame
 */
function exhibit(listings, playback, frame) {
  return element(
    "div",
    playback === null ? "exhibit flat" : "exhibit",
    element("div", "listings", ...listings),
    playback !== null && new Player(page.playbacks[playback], frame).element,
  );
}

/**
 * @param {Counterexample} example
 * @param {string} title
 * @param {Cause[]} causes
 */
function counterexampleSection(example, title, causes) {
  const crowdedOut = example.drawable && example.playback === null;
  return section(
    title,
    element("p", "detail", badge(example.verdict, example.verdictName), " ", example.detail),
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
        element(
          "div",
          "outputs",
          listing("Expected", example.expected, { tone: "good" }),
          listing("Got", example.actual, { tone: toneOf(example.verdict) }),
        ),
        example.errors !== "" && listing("Standard error", example.errors),
      ],
      example.playback,
      Infinity,
    ),
  );
}

/** @param {Property} property */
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

/** @param {Case[]} cases */
function caseTable(cases) {
  return sortableTable(
    [
      { title: "Case", show: (test) => page.texts[test[0]], rank: (test) => cases.indexOf(test) },
      { title: "Verdict", show: (test) => badge(test[1]), rank: (test) => test[1] },
      {
        title: "Time",
        show: (test) => duration(test[2]),
        rank: (test) => test[2],
        style: "number",
      },
      {
        title: "Memory",
        show: (test) => memory(test[3]),
        rank: (test) => test[3],
        style: "number spare",
      },
      { title: "Detail", show: (test) => page.texts[test[4]], style: "spare quiet" },
    ],
    cases,
  );
}

/** @param {Search} search */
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
    submission.message !== "" && listing("Message", submission.message),
    ...causes.filter((cause) => !shownBelow.includes(cause)).map((cause) => causeNote(cause)),
    unexplained && element("p", "quiet", "None of the known mistakes explains this failure."),
    ...counterexamples.map((example, index) =>
      counterexampleSection(
        example,
        counterexamples.length > 1 ? `Counterexample ${index + 1}` : "Counterexample",
        shownBelow.filter(({ id }) => id === example.cause),
      ),
    ),
    submission.tried && counterexampleSection(submission.tried, "The run", []),
    ...submission.warnings.map((warning) => element("p", "warning", warning)),
    properties.length > 0 && section("Properties", ...properties.map(propertyCard)),
    cases.length > 0 && section("Cases", caseTable(cases)),
    search !== null &&
      Object.keys(search.scenarios).length > 0 &&
      section("Scenarios reached", scenarioTable(search)),
  ];
}
