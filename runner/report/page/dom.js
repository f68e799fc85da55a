/// <reference path="types.js" />
"use strict";

/** @typedef {Node|string|null|false} Child Null, false and "" stand for nothing. */

/** @type {PageData} */
const page = JSON.parse(byId("data").textContent ?? "");
for (const submission of page.submissions) submission.cases = submission.cases.map(unpackedCase);

/**
 * @param {any} row A case's values in order, with a `TextIndex` for each text.
 * @returns {Results.CaseResult}
 */
function unpackedCase(row) {
  /** @type {any} */
  const test = {};
  Object.entries(page.blank_case).forEach(([key, blank], at) => {
    test[key] = typeof blank === "string" ? page.texts[row[at]] : row[at];
  });
  return test;
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node|string)[]} */ (children.filter(Boolean));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string|Record<string, string>} attributes Or only the class.
 * @param {Child[]} children Strings become text, never markup.
 */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) if (value) made.setAttribute(name, value);
  made.append(...present(children));
  return made;
}

/**
 * @param {Child} label
 * @param {() => void} action
 * @param {Record<string, string>} attributes
 */
function button(label, action, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", action);
  return made;
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
function section(title, ...children) {
  return element("section", "", element("h2", "", title), ...children);
}

/**
 * The head of a view.
 * @param {Child[]} subject
 * @param {Child[]} headline
 * @param {Child} facts
 */
function hero(subject, headline, facts) {
  const words = element("div", "", element("p", "subject", ...subject), ...headline);
  return element("header", "hero", words, facts);
}

/**
 * Sets what a message quotes `like this` in the type of code.
 * @param {string} message
 */
function withCode(message) {
  return message.split(/`([^`]*)`/).map((part, at) => (at % 2 ? element("code", "", part) : part));
}

/** @param {string} text */
async function copyToClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page served over plain HTTP has no clipboard interface, but may still copy a selection.
    const focused = /** @type {?HTMLElement} */ (document.activeElement);
    const holder = element("textarea", "unseen", text);
    document.body.append(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    focused?.focus();
    return copied;
  }
}

/**
 * @param {string} what
 * @param {string} text
 */
function copyButton(what, text) {
  const made = button(
    "Copy",
    async () => {
      made.textContent = (await copyToClipboard(text)) ? "Copied" : "Select it to copy";
      byId("announcer").textContent = made.textContent;
      setTimeout(() => {
        made.textContent = "Copy";
        byId("announcer").textContent = "";
      }, 2000);
    },
    { class: "copy", "aria-label": `Copy ${what.toLowerCase()}` },
  );
  return made;
}

/**
 * A long text as its start and its end, around a button that shows the rest.
 * @param {string} text
 * @returns {Child[]}
 */
function folded(text) {
  const start = text.slice(0, 500).match(/^(.*\n?){0,8}/)?.[0] ?? "";
  const end = text.slice(-300).split("\n").slice(-6).join("\n");
  const middle = text.slice(start.length, text.length - end.length);
  if (middle.length < 200 && middle.split("\n").length < 6) return [text];
  const gap = button("", () => gap.replaceWith(middle), { class: "gap", "aria-label": "Show more" });
  return [start, gap, end];
}

/**
 * A titled block of text, shown exactly as it is.
 * @param {string} title
 * @param {string} text
 * @param {{copy?: boolean, tone?: string}} options
 */
function listing(title, text, { copy = false, tone = "" } = {}) {
  return element(
    "figure",
    `listing ${tone}`,
    element("figcaption", "", title, copy && copyButton(title, text)),
    element("pre", "", ...(text ? folded(text) : [element("i", "quiet", "nothing")])),
  );
}

/** @param {string} verdict */
function toneOf(verdict) {
  if (verdict === "AC") return "good";
  if (["TLE", "MLE", "OLE"].includes(verdict)) return "limit";
  if (verdict === "RE") return "fault";
  return ["WA", "PE"].includes(verdict) ? "bad" : "neutral";
}

/**
 * @param {string} verdict
 * @param {string} meaning
 */
function badge(verdict, meaning = "") {
  return element("span", { class: `badge ${toneOf(verdict)}`, title: meaning }, verdict);
}

/** @param {number} number */
function figures(number) {
  return number.toLocaleString("en", { maximumFractionDigits: 1 });
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${figures(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} milliseconds */
function duration(milliseconds) {
  if (milliseconds < 1) return "<1 ms";
  if (milliseconds >= 10000) return `${figures(milliseconds / 1000)} s`;
  return `${figures(Math.round(milliseconds))} ms`;
}

/** @param {number} kibibytes */
function memory(kibibytes) {
  return `${figures(kibibytes / 1024)} MiB`;
}

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => Child} show
 * @property {(row: Row) => string|number} [rank] What sorts it, if anything does.
 * @property {string} [style] Classes: `number` aligns right, `spare` is dropped on a phone.
 */

/**
 * A table that a press on a heading sorts.
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 */
function sortableTable(columns, rows) {
  const collator = new Intl.Collator("en", { numeric: true });
  const lines = rows.map((row) => ({
    row,
    line: element("tr", "", ...columns.map((c) => element("td", c.style ?? "", c.show(row)))),
  }));
  const body = element("tbody", "");
  for (const { line } of lines) body.append(line);

  const headings = columns.map(({ title, rank, style = "" }) => {
    const heading = element("th", { scope: "col", class: style });
    heading.append(
      !rank
        ? title
        : button(title, () => {
            const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
            for (const other of headings) other.removeAttribute("aria-sort");
            heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
            lines.sort((first, second) => {
              const [a, b] = [rank(first.row), rank(second.row)];
              return (
                sign * (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b)))
              );
            });
            for (const { line } of lines) body.append(line);
          }),
    );
    return heading;
  });
  const head = element("thead", "", element("tr", "", ...headings));
  return element("div", "card table", element("table", "", head, body));
}
