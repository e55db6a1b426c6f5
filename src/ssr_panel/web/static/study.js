import { startFrom } from "./design.js";
import {
  address,
  bar,
  call,
  errorLine,
  field,
  h,
  heading,
  legend,
  points,
  sameModelChoice,
  select,
  table,
  upload,
  whenSubmitted,
} from "./parts.js";

const STATES = {
  running: "Running",
  stopping: "Stopping…",
  "running elsewhere": "Running in another program",
  stopped: "Stopped",
  complete: "Complete",
  "not run": "Not run yet",
};
const CHANGED =
  "The study file differs from what was run, and these results would give way to the file's. ";

const lines = (text) =>
  text
    .split(/[\n;]/)
    .map((line) => line.trim())
    .filter(Boolean);

function validationForm(choices, path, questions) {
  const file = h("input", { type: "file" });
  const outcome = h("div", { "aria-live": "polite" });
  const button = h("button", {}, "Compare");
  const question = select([
    ["", "Find it from the wording"],
    ...questions.map((name) => [name, heading(name)]),
  ]);
  const reverse = select([
    ["", "Stop if it looks reversed"],
    ["true", "1 is the best answer"],
    ["false", "1 is the worst answer"],
  ]);
  const column = h("input");
  const labels = h("textarea", { rows: 3 });
  const missing = h("input", { placeholder: "99; Not seen" });
  const box = field("A survey of real people on the same concepts", file, {
    hint: "The plainest has the columns concept and rating. Exports of Qualtrics, SurveyMonkey, Google Forms and SPSS work too.",
  });
  const form = h(
    "form",
    {},
    h("h2", {}, "How far can it be trusted?"),
    box,
    h(
      "details",
      {},
      h("summary", {}, "If the file needs explaining"),
      h(
        "div.pair",
        {},
        field("Question", question),
        field("Column, or words of its heading", column),
        field("Direction", reverse),
        field("Values to leave out", missing),
      ),
      field("Labels, from low to high, one a line", labels),
    ),
    button,
    outcome,
  );

  async function compare() {
    outcome.replaceChildren();
    if (!file.files.length) throw new Error("Choose a file first.");
    const stored = await upload(file.files[0], choices);
    const found = await call(`${path}/validate`, {
      path: stored.path,
      question: question.value || null,
      column: column.value || null,
      labels: lines(labels.value),
      missing: lines(missing.value),
      reverse: reverse.value || null,
    });
    const grids = found.grids.flatMap((grid) => [
      h("h3", {}, grid.title),
      table(grid.header, grid.rows),
      h("small", {}, grid.note),
    ]);
    const sentences = found.sentences.map((sentence) => h("p", {}, sentence));
    outcome.replaceChildren(
      ...grids,
      ...sentences,
      h("p.soft", {}, "The report now has this, with plots."),
    );
  }

  whenSubmitted(form, button, "Comparing…", compare, box);
  return form;
}

function duration(seconds) {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}

function progressText(status, isRunning) {
  const sentences = [];
  if (status.total) sentences.push(`${status.done} of ${status.total} answers.`);
  if (status.seconds_left) sentences.push(`About ${duration(status.seconds_left)} left.`);
  if (status.note) sentences.push(status.note);
  if (isRunning) sentences.push("It goes on if you close this tab.");
  return sentences.join(" ");
}

function actionLabel(status) {
  if (status.state === "stopping") return "Stop now";
  if (status.state === "running") return "Stop";
  return status.done ? "Resume" : "Start";
}

function quotation([concept, text]) {
  return h("blockquote", { dir: "auto" }, text, h("small", {}, `Synthetic persona, on ${concept}`));
}

function resultsSoFar(soFar, isRunning) {
  if (!soFar) return [];
  const rows = soFar.rows.map((row) => [
    row.name,
    row.n,
    points(row.mean),
    bar(row.distribution, soFar.colours, soFar.points),
  ]);
  const parts = [
    h("h2", {}, soFar.question),
    table(["Concept", "Base", "Mean", "Distribution"], rows),
    legend(soFar.points, soFar.colours),
  ];
  if (isRunning && soFar.latest.length) {
    parts.push(h("h2", {}, "The latest answers"), ...soFar.latest.map(quotation));
  }
  return parts;
}

export async function studyView(choices, name) {
  const path = `studies/${name}`;
  let status = await call(path);
  let timer;

  const title = h("h1", { dir: "auto" });
  const state = h("p", { role: "status" });
  const counts = h("p.soft");
  const progress = h("progress", { "aria-label": "Answers so far" });
  const problem = h("p.error");
  const answer = h("div");
  const live = h("div");
  const trust = h("div");
  const takes = h("p.estimate");
  const cap = h("input", { value: status.max_cost ?? 10, inputMode: "decimal" });
  const capField = field("Stop at this cost in all, in dollars", cap, { key: "max_cost" });
  const sameModel = sameModelChoice();
  const action = h("button");
  const controls = h(
    "form",
    {},
    takes,
    h("div.row", {}, capField),
    sameModel.label,
    action,
    errorLine(),
  );

  const isRunning = () => ["running", "stopping"].includes(status.state);
  const link = (text, end, tag = "a.button") =>
    h(tag, { href: address(`${path}/${end}`), download: "" }, text);

  function showProblem(error) {
    problem.textContent = error.message;
  }

  function tableLinks(tableName) {
    return h(
      "li",
      {},
      `${heading(tableName)}: `,
      link("CSV", `export/${tableName}.csv`, "a"),
      ", ",
      link("Parquet", `export/${tableName}.parquet`, "a"),
    );
  }

  async function showAnswer() {
    const found = await call(`${path}/answer`);
    const [first, ...rest] = found.headline;
    const downloads = h(
      "ul",
      {},
      h("li", {}, link("The report, as one file", "report", "a")),
      found.tables.map(tableLinks),
    );
    answer.replaceChildren(
      h(
        "div.answer",
        {},
        h("b", {}, first),
        rest.map((sentence) => h("p", {}, sentence)),
      ),
      h("small", {}, found.notice),
      h(
        "div.buttons",
        {},
        h(
          "a.button.main",
          { href: address(`${path}/report`), target: "_blank" },
          "Read the report",
        ),
        link("Download the deck", "export/deck.pptx"),
        link("Download the workbook", "export/workbook.xlsx"),
      ),
      h("details", {}, h("summary", {}, "More downloads"), downloads),
    );
    if (!trust.firstChild) trust.append(validationForm(choices, path, found.questions));
  }

  async function showRemaining() {
    const found = await call(`${path}/remaining`);
    if (isRunning()) return;
    takes.textContent = `${found.has_changed ? CHANGED : ""}Still to ask: ${found.takes}`;
    if (found.has_changed) {
      controls.hidden = false;
      action.textContent = "Run the changed study";
    }
  }

  function draw() {
    const running = isRunning();
    title.textContent = status.title;
    // A screen reader would announce the same state again each time that it is set.
    if (state.textContent !== STATES[status.state]) state.textContent = STATES[status.state];
    counts.textContent = progressText(status, running);
    progress.hidden = status.state === "complete";
    progress.max = status.total || 1;
    progress.value = status.done;
    problem.textContent = status.problem ?? "";
    controls.hidden = !status.can_run || ["complete", "running elsewhere"].includes(status.state);
    for (const part of [takes, capField, trust]) part.hidden = running;
    if (!action.ariaDisabled) action.textContent = actionLabel(status);
    if (running) answer.replaceChildren();
    live.replaceChildren(...resultsSoFar(status.so_far, running));

    clearTimeout(timer);
    if (running || status.state === "running elsewhere") {
      // A larger run's results take longer to work out, so they are asked for less often.
      timer = setTimeout(refresh, 700 + status.total / 20);
      return;
    }
    if (status.so_far?.rows.some((row) => row.n)) showAnswer().catch(showProblem);
    if (status.can_run) showRemaining().catch(showProblem);
  }

  async function refresh() {
    if (!page.isConnected) return;
    try {
      status = await call(path);
      draw();
    } catch (error) {
      showProblem(error);
      timer = setTimeout(refresh, 3000);
    }
  }

  async function startOrStop() {
    if (isRunning()) await call(`${path}/stop`, {});
    else await sameModel.start(`${path}/start`, { max_cost: cap.value });
    setTimeout(refresh);
  }

  function copy() {
    call(`${path}/keys`).then((keys) => startFrom(keys, cap.value), showProblem);
  }

  whenSubmitted(controls, action, "One moment…", startOrStop, controls);
  const page = h(
    "div",
    {},
    title,
    h("div.state", {}, state, counts),
    progress,
    problem,
    controls,
    answer,
    live,
    trust,
    status.can_run && [
      h("h2", {}, "The study"),
      h(
        "div.buttons",
        {},
        h("button", { onclick: copy }, "Copy it to a new study"),
        link("Download its study file", "study.yaml"),
      ),
    ],
  );
  draw();
  return page;
}
