/// <reference path="submission.js" />
"use strict";

/** A group with more names than this begins folded. */
const NAMES_IN_VIEW = 24;

/** @param {Submission} submission */
function linkTo(submission) {
  return element(
    "a",
    { href: `#${page.submissions.indexOf(submission) + 1}`, title: submission.path },
    submission.name,
  );
}

/**
 * The largest group comes first. A submission may be in several.
 * @param {Submission[]} submissions
 * @param {(submission: Submission) => string[]} keysOf
 */
function groupsOf(submissions, keysOf) {
  /** @type {Map<string, Submission[]>} */
  const groups = new Map();
  for (const submission of submissions) {
    for (const key of new Set(keysOf(submission))) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)?.push(submission);
    }
  }
  return [...groups].sort(([, a], [, b]) => b.length - a.length);
}

/** @param {Submission[]} submissions */
function verdictBar(submissions) {
  const groups = groupsOf(submissions, (submission) => [verdictCode(submission)]);
  groups.sort(([a], [b]) => Number(b === "AC") - Number(a === "AC"));
  return element(
    "div",
    "verdicts",
    element(
      "div",
      { class: "bar", "aria-hidden": "true" },
      ...groups.map(([code, members]) =>
        element("i", { class: toneOf(code), style: `flex-grow: ${members.length}` }),
      ),
    ),
    element(
      "ul",
      "legend",
      ...groups.map(([code, members]) =>
        element("li", "", badge(code), `${verdictWords(members[0])}: ${figures(members.length)}`),
      ),
    ),
  );
}

/**
 * @param {Child} title
 * @param {string} explanation
 * @param {Submission[]} members
 */
function groupCard(title, explanation, members) {
  /** @param {Submission[]} some */
  const names = (some) => element("ul", "names", ...some.map((s) => element("li", "", linkTo(s))));
  const rest = members.slice(NAMES_IN_VIEW);
  return element(
    "div",
    "card group",
    element("h3", "", title, element("span", "quiet", counted(members.length, "submission"))),
    element("p", "", ...withCode(explanation)),
    names(members.slice(0, NAMES_IN_VIEW)),
    rest.length > 0 &&
      element("details", "", element("summary", "", `${figures(rest.length)} more`), names(rest)),
  );
}

/** @param {Submission[]} failures */
function causeGroups(failures) {
  const named = groupsOf(failures, ({ causes }) => causes.map(({ id }) => id));
  const unnamed = groupsOf(
    failures.filter(({ causes }) => causes.length === 0),
    ({ verdict }) => [page.verdicts[verdict]],
  );
  return element(
    "div",
    "groups",
    ...named.map(([id, members]) => {
      // A cause such as a crash reads differently for each program.
      const messages = new Set(
        members.map(({ causes }) => causes.find((c) => c.id === id)?.message),
      );
      const [message = ""] = messages.size === 1 ? messages : ["Open a submission to see its own."];
      return groupCard(element("code", "", id), message, members);
    }),
    ...unnamed.map(([verdictName, members]) =>
      groupCard(
        verdictName,
        "No cause was named. Open a submission to see how it failed.",
        members,
      ),
    ),
  );
}

/** @param {Submission[]} submissions */
function classTable(submissions) {
  /** @type {(title: string, rank: (s: Submission) => number, show: (s: Submission) => string,
   *          style?: string) => Column<Submission>} */
  const measure = (title, rank, show, style = "number spare") => ({
    title,
    rank,
    show: (s) => (s.cases.length > 0 ? show(s) : "–"),
    style,
  });
  /** @type {Column<Submission>[]} */
  const columns = [
    { title: "Name", show: linkTo, rank: (s) => s.name, style: "name" },
    { title: "Verdict", show: (s) => badge(verdictCode(s), verdictWords(s)), rank: verdictCode },
    measure(
      "Passed",
      (s) => s.tally.passed,
      (s) =>
        stoppedEarly(s)
          ? `stopped at ${s.cases.length} / ${s.total_cases}`
          : `${s.tally.passed} / ${s.tally.cases}`,
      "number passed",
    ),
  ];
  if (submissions.some(({ score }) => score !== null)) {
    columns.push({
      title: submissions.some(({ points }) => points !== null) ? "Points" : "Score",
      rank: (s) => s.score ?? -1,
      style: "number",
      show: (s) => (s.points !== null ? pointsOf(s) : s.score === null ? "–" : figures(s.score)),
    });
  }
  /** @param {Submission} submission */
  const why = ({ causes, tally }) => causes.map(({ id }) => id).join(", ") || tally.reason;
  columns.push(
    measure(
      "Time",
      (s) => s.tally.cpu_ms,
      (s) => duration(s.tally.cpu_ms),
    ),
    measure(
      "Memory",
      (s) => s.tally.memory_kib,
      (s) => memory(s.tally.memory_kib),
    ),
    { title: "Why", show: why, rank: why, style: "spare quiet" },
  );

  const table = sortableTable(columns, submissions);
  const filter = element("input", {
    type: "search",
    "aria-label": "Filter the table",
    placeholder: "Filter by name, verdict or cause",
  });
  filter.addEventListener("input", () => {
    const wanted = filter.value.trim().toLowerCase();
    // A verdict's code or words mean that verdict, and not a name with those letters in it.
    const codes = Object.keys(page.verdicts).filter((code) => {
      const words = page.verdicts[code].toLowerCase();
      return wanted === code.toLowerCase() || (wanted.length > 4 && words.startsWith(wanted));
    });
    for (const row of table.querySelectorAll("tbody tr")) {
      const has = (/** @type {Element} */ cell) => cell.textContent?.toLowerCase().includes(wanted);
      const verdict = row.querySelector(".badge")?.textContent ?? "";
      const shown = codes.length > 0 ? codes.includes(verdict) : [...row.children].some(has);
      row.toggleAttribute("hidden", !shown);
    }
  });
  return element("div", "", filter, table);
}

/**
 * @param {Submission[]} submissions
 * @returns {Child[]}
 */
function classView(submissions) {
  const failures = submissions.filter(({ verdict }) => verdict && verdict !== "AC");
  const accepted = submissions.filter((submission) => verdictCode(submission) === "AC");
  const scores = submissions.flatMap(({ score }) => score ?? []);
  return [
    hero(
      [element("b", "", counted(submissions.length, "submission"))],
      [element("h1", { tabindex: "-1" }, `${figures(accepted.length)} accepted`)],
      factList([
        scores.length > 0 && [
          "Mean score",
          figures(scores.reduce((a, b) => a + b) / scores.length),
          "of 100",
        ],
      ]),
    ),
    verdictBar(submissions),
    ...page.notices.map((notice) => element("p", "warning", notice)),
    failures.length > 0 && section("By cause", causeGroups(failures)),
    section(
      "Everyone",
      submissions.some(stoppedEarly) &&
        element("p", "quiet", ...withCode("Grading stopped at each first failure. `--all` runs every case.")),
      classTable(submissions),
    ),
  ];
}
