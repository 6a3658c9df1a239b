// The heading, the figures, the agenda and the runs; and the start of it all.

const OUTCOMES = {
  committed: "Committed", held: "Held", rejected: "Rejected", failed: "Failed",
  unchanged: "Unchanged", deferred: "Deferred",
};
const TASK_TONES = { stale: "bad", flagged: "flagged", findings: "warn" };

function verdict(doubted, errors) {
  const has = (count, noun, one, many) => count > 0 && `${counted(count, noun)} ${count === 1 ? one : many}`;
  const parts = [
    has(doubted, "page", "may mislead readers", "may mislead readers"),
    has(errors, "error", "needs fixing", "need fixing"),
    has(data.held, "change", "waits for your review", "wait for your review"),
  ].filter(Boolean);
  if (parts.length === 0) return "No page is known to be stale, and the wiki has no errors.";
  return `${new Intl.ListFormat("en-GB").format(parts)}.`;
}

function drawHeading(pages) {
  const { errors, warnings } = data.health.at(-1);
  const doubted = pages.filter((page) => page.doubted);
  const reads = sum(pages, (page) => page.reads);
  const misled = Math.round(100 * sum(doubted, (page) => page.reads) / reads);
  const figure = (name, value, tone, note) => element("div", element("dt", name),
    element(`dd.value${tone ? `.${tone}` : ""}`, value), element("dd.quiet", note));

  document.title = `${data.title} · groom report`;
  byId("title").textContent = data.title;
  byId("written").textContent = dated(data.time, { dateStyle: "long", timeStyle: "short" });
  byId("verdict").textContent = verdict(doubted.length, errors);
  byId("footer").textContent = `Written by groom ${data.groom}` +
    `${data.commit ? ` at commit ${data.commit.slice(0, 10)}` : ""}. This file uses no network.`;
  byId("figures").append(
    figure("Pages", number(pages.length), null,
      `${counted(sum(pages, (page) => page.links.length), "link")} between them`),
    figure("Stale or flagged", number(doubted.length), doubted.length ? "bad" : "good",
      reads > 0 ? `${misled}% of recent reads` : "no reads counted"),
    figure("Errors", number(errors), errors ? "bad" : "good", `and ${counted(warnings, "warning")}`),
    figure("To review", number(data.held), data.held > 0 && "warn",
      data.held ? "run groom review" : "nothing is held"),
    figure("Last 30 days", dollars(data.month.cost_usd) + (data.month.cost_unknown ? "+" : ""), null,
      `${counted(data.month.runs, "run")}, ${counted(data.month.tokens, "token")}`));
}

function drawAgenda(explorer) {
  const place = ({ path }) => {
    const page = explorer.byPath.get(path);
    if (!page) return element("span.path", path || "the whole wiki");
    return button(".path.link", () => {
      explorer.open(page);
      byId("graph").scrollIntoView({ block: "nearest" });
    }, path);
  };
  const row = (task) => element("div.task",
    element(`span.badge.clip.${(!task.waits && TASK_TONES[task.kind]) || "unchanged"}`, task.op),
    place(task), element("p", task.reason), task.waits && element("p.waits", `Waits: ${task.waits}`));

  byId("tasks").append(data.agenda.length
    ? pagedList(data.agenda, 6, row)
    : element("p.empty", "Nothing needs a run, so no model is called."));
  byId("notes").append(pagedList(data.notes, 3, (note) => element("p", note)));
}

// Where one line replaced another, marks what lies between their common first and last words.
function markChange(removed, added) {
  const [before, after] = [removed, added].map((line) => line.textContent.slice(1).split(/\b/));
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  for (const [line, words] of [[removed, before], [added, after]]) {
    const part = (from, to) => words.slice(from, to).join("");
    const end = words.length - tail;
    line.replaceChildren(line.textContent[0], part(0, head), element("mark", part(head, end)), part(end));
  }
}

// A file's header lines become its name alone. Only before a hunk does "---" start a header.
function drawDiff(text) {
  const kinds = { "+": ".added", "-": ".removed", "@": ".hunk", "\\": ".hunk" };
  const diff = element("pre.diff");
  let inHeader = false;
  for (const line of text.replace(/\r?\n$/, "").split(/\r?\n/)) {
    if (line.startsWith("diff --git ")) {
      diff.append(element("span.file", line.replace(/^.* "?b\/|"$/g, "")));
      inHeader = true;
    } else if (line.startsWith("@@") || !inHeader) {
      diff.append(element(`span${kinds[line[0]] ?? ""}`, line || " "));
      inHeader = false;
    }
  }
  for (const added of diff.querySelectorAll(":not(.removed) + .removed + .added")) {
    markChange(added.previousElementSibling, added);
  }
  return diff;
}

function runFacts(run) {
  const facts = [run.id, run.maintainer, run.model, run.tokens > 0 && counted(run.tokens, "token"),
    run.commit && `commit ${run.commit.slice(0, 10)}`, run.elsewhere && "from another clone",
    run.standing !== "settled" && run.standing];
  const finding = ({ severity, path, line, rule, message }) =>
    element(`p.warning.${severity === "error" ? "bad" : "warn"}`,
      element("code", `${path}:${line} ${rule}`), ` ${message}`);
  return element("div.run",
    element("p.summary", run.summary),
    run.reason && run.reason !== run.summary && element(`p.warning.${run.outcome}`, run.reason),
    element("p.quiet", facts.filter(Boolean).join(" · ")),
    run.findings.length > 0 && pagedList(run.findings, 5, finding),
    run.diff && drawDiff(run.diff),
    run.diff_cut && element("p.quiet", "For the whole diff, run ",
      element("code", run.elsewhere ? `git show ${run.commit.slice(0, 10)}` : `groom show ${run.id}`)));
}

function costOf(run) {
  if (run.cost_unknown) return "unpriced";
  return run.cost_usd > 0 ? dollars(run.cost_usd) : "–";
}

function drawRuns(outcome) {
  const row = (run) => {
    const details = element("details", element("summary",
      element(`span.badge.${run.outcome}`, run.outcome), element("strong.clip", run.op),
      element("span.what.clip", run.standing === "undone" && "(undone) ",
        (run.summary || run.reason || "").split("\n")[0]),
      element("span.quiet", costOf(run)),
      element("span.quiet", minuteOf(run.time))));
    details.addEventListener("toggle", () => details.append(runFacts(run)), { once: true });
    return details;
  };
  const runs = data.runs.filter((run) => !outcome || run.outcome === outcome);
  byId("history").replaceChildren(runs.length ? pagedList(runs, 12, row) : element("p.empty", "No run yet."));
}

const pages = linkedPages();
const explorer = new Explorer(pages);
drawHeading(pages);
drawAgenda(explorer);
drawCharts();
addEventListener("resize", drawCharts);
drawFilters(byId("outcomes"), OUTCOMES, data.runs, (run) => run.outcome, drawRuns);
drawRuns(null);
