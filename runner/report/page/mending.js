/// <reference path="player.js" />
"use strict";

/**
 * The source with line numbers, and each suspect line marked with its rank.
 * @param {Results.RepairSearch} search
 * @param {Results.SuspectLine[]} suspects
 */
function markedSource({ file, source }, suspects) {
  const rows = source
    .replace(/\n$/, "")
    .split("\n")
    .map((code, at) => {
      const suspect = suspects.find(({ line }) => line === at + 1);
      const style = suspect ? `suspect ${suspect.confidence}` : "";
      return element("span", { class: style, "data-line": `${at + 1}` }, `${code}\n`);
    });
  return element("figure", "listing source", element("figcaption", "", file), element("pre", "", ...rows));
}

/** @param {Results.Repair} repair */
function patchView({ patch, checked_runs, fresh_runs }) {
  /** @type {Record<string, string>} */
  const styles = { "+": "added", "-": "dropped", "@": "quiet" };
  const rows = patch
    .trimEnd()
    .split(/\r?\n/)
    .slice(2)
    .map((line) => element("span", styles[line[0]] ?? "", `${line}\n`));
  const caveat = fresh_runs > 0 ? "That is evidence, not proof." : "None was new, so it may fit only these.";
  return element(
    "div",
    "",
    element("p", "", `With this change it passes ${counted(checked_runs, "input")}. ${caveat}`),
    element("figure", "listing patch", element("figcaption", "", "Change", copyButton("the patch", patch)), element("pre", "", ...rows)),
  );
}

/** @param {Submission} submission */
function repairSection({ repair_search: search, suspects, repair }) {
  if (!search) return null;
  return section(
    "Where to look",
    repair && patchView(repair),
    !search.mended && element("p", "", `None of ${counted(search.changes_tried, "small change")} mends it.`),
    ...(repair ? [] : search.traits).map((trait) => element("p", "", trait)),
    element(
      "ol",
      "suspects",
      ...suspects.map(({ line, confidence, reason }) =>
        element("li", "", element("b", "", `Line ${line}`), `, with ${confidence} confidence: ${reason}.`),
      ),
    ),
    markedSource(search, suspects),
  );
}

/**
 * @param {Results.AuditSummary} audit
 * @param {Results.PlantedMistake[]} mutants
 * @returns {Child[]}
 */
function auditView(audit, mutants) {
  /** @param {string} wanted */
  const having = (wanted) => mutants.filter(({ status }) => status === wanted);
  /** @param {Results.PlantedMistake[]} some */
  const table = (some) =>
    sortableTable(
      [
        { title: "Line", show: (one) => `${one.solution}:${one.line}`, rank: (one) => one.line },
        { title: "Change", show: (one) => element("span", "", ...withCode(one.change)) },
        { title: "Shown by", show: (one) => one.shown_by, style: "spare quiet" },
      ],
      some,
    );
  const [missed, undecided] = [having("missed"), having("undecided")];
  return [
    hero(
      [element("b", "", page.submissions.map(({ name }) => name).join(", "))],
      [
        element("h1", { class: missed.length > 0 ? "bad" : "good", tabindex: "-1" }, `The tests miss ${counted(missed.length, "mistake")}`),
        audit.unreached_bounds.length > 0 && element("p", "quiet", `No test has ${audit.unreached_bounds.join(", or ")}.`),
      ],
      factList([
        ["Tests", figures(audit.tests)],
        ["Caught", figures(having("caught").length), `of ${figures(mutants.length)}`],
        ["Undecided", figures(undecided.length)],
      ]),
    ),
    ...page.submissions[0].warnings.map((warning) => element("p", "warning", warning)),
    missed.length > 0 && section("Wrong, and yet passing every test", table(missed)),
    audit.new_cases.length > 0 &&
      section(
        "Cases to add",
        ...audit.new_cases.map(({ name, input, answer, bytes, catches }) =>
          element(
            "div",
            "outputs",
            listing(`${name}, which catches ${catches}`, input, { copy: bytes === input.length }),
            listing("Answer", answer),
          ),
        ),
      ),
    undecided.length > 0 && section("Undecided", table(undecided)),
  ];
}
