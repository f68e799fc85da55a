/// <reference path="classroom.js" />
"use strict";

/**
 * @param {NonNullable<PageData["replay"]>} replay
 * @returns {Child[]}
 */
function replayView({ input, step, playback, mistake }) {
  return [
    element("header", "hero", element("h1", { tabindex: "-1" }, "Step by step")),
    mistake && causeNote(mistake, "The mistake"),
    exhibit([listing("Input", input, { copy: true })], playback, 0, step),
  ];
}

/** @param {Child[]} view */
function showView(view) {
  byId("view").replaceChildren(...present(view));
}

/** A class's page shows submission N at the address #N, so links and the Back button work. */
function startClass() {
  // Made once, so that its order and filter outlast a visit to a submission.
  const overview = classView(page.submissions);
  /** @type {{scroll: number, link: ?HTMLElement}|null} */
  let leftAt = null;
  const route = () => {
    const submission = page.submissions[Number(location.hash.slice(1)) - 1];
    if (submission) {
      leftAt ??= { scroll: scrollY, link: /** @type {?HTMLElement} */ (document.activeElement) };
      showView([
        element("a", { href: "#all", class: "back" }, "‹ The whole class"),
        ...submissionView(submission),
      ]);
      document.querySelector("h1")?.focus();
      scrollTo(0, 0);
    } else {
      showView(overview);
      leftAt?.link?.focus();
      scrollTo(0, leftAt?.scroll ?? 0);
      leftAt = null;
    }
  };
  history.scrollRestoration = "manual";
  addEventListener("hashchange", route);
  route();
}

/** Follows the system's choice until the button overrules it. */
function startTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  /** @param {boolean} dark */
  const choose = (dark) => {
    root.classList.toggle("dark", dark);
    byId("theme").setAttribute("aria-pressed", String(dark));
    for (const player of document.querySelectorAll(".player")) {
      player.dispatchEvent(new Event("repaint"));
    }
  };
  /** @param {string} [theme] Is kept for the next visit, if the browser allows that. */
  const remembered = (theme) => {
    try {
      if (theme) localStorage.setItem("gauntlet-theme", theme);
      return localStorage.getItem("gauntlet-theme");
    } catch {
      return null;
    }
  };
  const follow = () => choose((remembered() ?? (system.matches ? "dark" : "light")) === "dark");
  system.addEventListener("change", follow);
  byId("theme").addEventListener("click", () => {
    choose(!root.classList.contains("dark"));
    remembered(root.classList.contains("dark") ? "dark" : "light");
  });
  follow();
}

function startPage() {
  const { report: job, replay, submissions } = page;
  startTheme();
  const subject = submissions.length === 1 ? `${submissions[0].name} · ` : "";
  document.title = `${subject}gauntlet ${job.command} ${job.problem}`;
  byId("job").textContent = `${job.command} ${job.problem}`;

  if (replay) return showView(replayView(replay));
  if (job.interrupted) {
    byId("view").before(element("p", "warning", "This run was interrupted, so it is incomplete."));
  }
  byId("provenance").append(
    ...present([
      job.repeat !== "" && listing("The command that repeats this", job.repeat, { copy: true }),
      element(
        "p",
        "quiet",
        `Seed ${job.seed}. Sandbox: ${job.sandbox}.`,
        job.shard && ` Shard ${job.shard.index} of ${job.shard.count}.`,
      ),
    ]),
  );
  if (job.audit) showView(auditView(job.audit, job.mutants ?? []));
  else if (submissions.length === 1) showView(submissionView(submissions[0]));
  else startClass();
}

startPage();
