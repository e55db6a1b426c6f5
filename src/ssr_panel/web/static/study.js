import {startFrom} from "./design.js";
import {address, bar, call, errorLine, field, h, heading, legend, points, select, table, upload, whenSubmitted} from "./parts.js";

const STATES = {running: "Running", stopping: "Stopping…", "running elsewhere": "Running in another program", stopped: "Stopped", complete: "Complete", "not run": "Not run yet"};
const lines = text => text.split(/[\n;]/).map(it => it.trim()).filter(Boolean);

function validationForm(choices, path, questions) {
  const file = h("input", {type: "file"}), outcome = h("div", {"aria-live": "polite"}), button = h("button", {}, "Compare");
  const question = select([["", "Find it from the wording"], ...questions.map(it => [it, heading(it)])]);
  const reverse = select([["", "Stop if it looks reversed"], ["true", "1 is the best answer"], ["false", "1 is the worst answer"]]);
  const column = h("input"), labels = h("textarea", {rows: 3}), missing = h("input", {placeholder: "99; Not seen"});
  const box = field("A survey of real people on the same concepts", file, {hint: "The plainest has the columns concept and rating. Exports of Qualtrics, SurveyMonkey, Google Forms and SPSS work too."});
  const form = h("form", {}, h("h2", {}, "How far can it be trusted?"), box,
    h("details", {}, h("summary", {}, "If the file needs explaining"), h("div.pair", {},
      field("Question", question), field("Column, or words of its heading", column), field("Direction", reverse), field("Values to leave out", missing)),
      field("Labels, from low to high, one a line", labels)),
    button, outcome);
  whenSubmitted(form, button, "Comparing…", async () => {
    outcome.replaceChildren();
    if (!file.files.length) throw new Error("Choose a file first.");
    const stored = await upload(file.files[0], choices);
    const found = await call(`${path}/validate`, {path: stored.path, question: question.value || null, column: column.value || null,
      labels: lines(labels.value), missing: lines(missing.value), reverse: reverse.value || null});
    outcome.replaceChildren(...found.grids.flatMap(it => [h("h3", {}, it.title), table(it.header, it.rows), h("small", {}, it.note)]),
      ...found.sentences.map(it => h("p", {}, it)), h("p.soft", {}, "The report now has this, with plots."));
  }, box);
  return form;
}

export async function studyView(choices, name) {
  const path = `studies/${name}`;
  const link = (text, end, tag = "a.button") => h(tag, {href: address(`${path}/${end}`), download: ""}, text);
  let status = await call(path), timer;
  const title = h("h1", {dir: "auto"}), state = h("p", {role: "status"}), counts = h("p.soft"), progress = h("progress", {"aria-label": "Answers so far"});
  const problem = h("p.error"), answer = h("div"), live = h("div"), trust = h("div"), action = h("button");
  const cap = h("input", {value: status.max_cost ?? 10, inputMode: "decimal"});
  const capField = field("Stop at this cost in all, in dollars", cap, {key: "max_cost"});
  const takes = h("p.estimate"), controls = h("form", {}, takes, h("div.row", {}, capField), action, errorLine());
  const isRunning = () => ["running", "stopping"].includes(status.state);

  async function showAnswer() {
    const found = await call(`${path}/answer`), [first, ...rest] = found.headline;
    answer.replaceChildren(h("div.answer", {}, h("b", {}, first), rest.map(it => h("p", {}, it))), h("small", {}, found.notice),
      h("div.buttons", {}, h("a.button.main", {href: address(`${path}/report`), target: "_blank"}, "Read the report"),
        link("Download the deck", "export/deck.pptx"), link("Download the workbook", "export/workbook.xlsx")),
      h("details", {}, h("summary", {}, "More downloads"), h("ul", {}, h("li", {}, link("The report, as one file", "report", "a")), found.tables.map(it =>
        h("li", {}, `${heading(it)}: `, link("CSV", `export/${it}.csv`, "a"), ", ", link("Parquet", `export/${it}.parquet`, "a"))))));
    if (!trust.firstChild) trust.append(validationForm(choices, path, found.questions));
  }

  async function showRemaining() {
    const found = await call(`${path}/remaining`);
    if (isRunning()) return;
    takes.textContent = `${found.has_changed ? "The study file differs from what was run, and these results would give way to the file's. " : ""}Still to ask: ${found.takes}`;
    if (found.has_changed) [controls.hidden, action.textContent] = [false, "Run the changed study"];
  }

  function draw() {
    const running = isRunning(), soFar = status.so_far, left = status.seconds_left;
    title.textContent = status.title;
    if (state.textContent !== STATES[status.state]) state.textContent = STATES[status.state];
    counts.textContent = [status.total && `${status.done} of ${status.total} answers.`, left && `About ${left < 90 ? `${Math.ceil(left)} s` : `${Math.round(left / 60)} min`} left.`,
      status.note, running && "It goes on if you close this tab."].filter(Boolean).join(" ");
    Object.assign(progress, {hidden: status.state === "complete", max: status.total || 1, value: status.done});
    problem.textContent = status.problem ?? "";
    controls.hidden = !status.can_run || ["complete", "running elsewhere"].includes(status.state);
    takes.hidden = capField.hidden = trust.hidden = running;
    if (!action.ariaDisabled) action.textContent = status.state === "stopping" ? "Stop now" : running ? "Stop" : status.done ? "Resume" : "Start";
    if (running) answer.replaceChildren();
    live.replaceChildren(...(soFar ? [h("h2", {}, soFar.question),
      table(["Concept", "Base", "Mean", "Distribution"], soFar.rows.map(it => [it.name, it.n, points(it.mean), bar(it.distribution, soFar.colours, soFar.points)])),
      legend(soFar.points, soFar.colours),
      ...(running && soFar.latest.length ? [h("h2", {}, "The latest answers"), ...soFar.latest.map(([concept, text]) => h("blockquote", {dir: "auto"}, text, h("small", {}, `Synthetic persona, on ${concept}`)))] : []),
    ] : []));
    clearTimeout(timer);
    if (running || status.state === "running elsewhere") return timer = setTimeout(refresh, 700 + status.total / 20);
    const complain = error => problem.textContent = error.message;
    if (soFar?.rows.some(it => it.n)) showAnswer().catch(complain);
    if (status.can_run) showRemaining().catch(complain);
  }

  async function refresh() {
    if (!page.isConnected) return;
    try {
      status = await call(path);
      draw();
    } catch (error) {
      problem.textContent = error.message;
      timer = setTimeout(refresh, 3000);
    }
  }

  whenSubmitted(controls, action, "One moment…", async () => {
    await call(`${path}/${isRunning() ? "stop" : "start"}`, {max_cost: cap.value});
    setTimeout(refresh);
  }, controls);

  const copy = () => call(`${path}/keys`).then(keys => startFrom(keys, cap.value), error => problem.textContent = error.message);
  const page = h("div", {}, title, h("div.state", {}, state, counts), progress, problem, controls, answer, live, trust,
    status.can_run && [h("h2", {}, "The study"), h("div.buttons", {}, h("button", {onclick: copy}, "Copy it to a new study"), link("Download its study file", "study.yaml"))]);
  draw();
  return page;
}
