import {
  address,
  bar,
  call,
  clearErrors,
  field,
  h,
  heading,
  legend,
  percent,
  points,
  select,
  showError,
  table,
  upload,
  whenSubmitted,
} from "./parts.js";

const MOST_GROUPS_SHOWN = 100;
const LIKE_A_TEXT_COLUMN = /text|comment|review|feedback|why|verbatim/i;

const groupName = (group) => group ?? "All";

function ratingsTable(found) {
  const rows = found.results
    .slice(0, MOST_GROUPS_SHOWN)
    .map((result) => [
      groupName(result.group) || "(blank)",
      result.n,
      percent(result.unrated),
      points(result.mean),
      points(result.adjusted_mean),
      bar(result.distribution, found.colours, found.labels),
    ]);
  return table(["Group", "Rated", "Unrated", "Mean", "Adjusted", "Distribution"], rows);
}

function themeLine(theme) {
  const name = theme.is_quoted ? `“${theme.name}”` : theme.name;
  return h("div", {}, `${percent(theme.share)} ${name}`);
}

function themesRow({ group, themes }) {
  const ofKind = (kind) => themes.filter((theme) => theme.kind === kind).map(themeLine);
  return [groupName(group), ofKind("like"), ofKind("objection")];
}

function summary(found) {
  const flags = Object.entries(found.flags)
    .map(([why, count]) => `${why} (${count})`)
    .join(", ");
  const download = h(
    "a.button",
    { href: address(`rated/${found.download}`), download: "" },
    "Download every row with its rating",
  );
  return [
    h("h2", {}, "Ratings"),
    ratingsTable(found),
    legend(found.labels, found.colours),
    h(
      "small",
      {},
      "Mean averages the rows, which understates differences. Adjusted corrects that for a group of 30 or more.",
      flags && ` Unrated: ${flags}. Leaving those out can bias a comparison.`,
    ),
    found.themes &&
      h(
        "div.words",
        {},
        h("h2", {}, "Why"),
        table(["Group", "Likes", "Objections"], found.themes.map(themesRow)),
      ),
    h("div.buttons", {}, download),
  ].filter(Boolean);
}

export function rateView(choices) {
  const column = select([]);
  const by = select([]);
  const scaleOptions = choices.scales.map(({ name, question }) => [
    name,
    `${heading(name)}: ${question}`,
  ]);
  const scale = select(scaleOptions, { value: "satisfaction" });
  const language = select(Object.entries(choices.languages), { value: "en" });
  const themes = h("input", { type: "checkbox" });
  const button = h("button.main", {}, "Rate them");
  const outcome = h("div", { "aria-live": "polite" });
  let stored;

  async function fileChanged() {
    clearErrors(form);
    outcome.replaceChildren();
    const [picked] = file.files;
    stored =
      picked && (await upload(picked, choices).catch((error) => showError(form, error, box)));
    settings.hidden = !stored;
    if (!stored) return;
    const names = stored.columns;
    column.replaceChildren(...names.map((name) => new Option(name)));
    column.value = names.find((name) => LIKE_A_TEXT_COLUMN.test(name)) ?? names.at(-1);
    by.replaceChildren(new Option("Nothing", ""), ...names.map((name) => new Option(name)));
  }

  const file = h("input", { type: "file", onchange: fileChanged });
  const box = field("A table of texts", file, {
    hint: `CSV, Excel, SPSS or plain lines, up to ${choices.limit_mb} MB. It stays on this machine.`,
  });
  const foot = h("div", {}, button, h("p.error", { role: "alert" }));
  const settings = h(
    "div",
    { hidden: true },
    h(
      "div.pair",
      {},
      field("The column of texts", column),
      field("Compare by", by),
      field("Scale", scale),
      field("Language of the texts", language),
    ),
    h("label.choice", {}, themes, "Also find likes and objections"),
    h("p.soft", {}, "That takes up to ten minutes, and a download of 6 GB the first time."),
    foot,
  );
  const form = h(
    "form",
    {},
    h("h1", {}, "Rate open-ends"),
    h("p.soft", {}, "Turn comments or reviews that you already have into ratings."),
    box,
    settings,
    outcome,
  );

  async function rate() {
    const found = await call("rate", {
      path: stored.path,
      column: column.value,
      by: by.value || null,
      scale: scale.value,
      language: language.value,
      themes: themes.checked,
    });
    outcome.replaceChildren(...summary(found));
  }

  whenSubmitted(form, button, "Rating…", rate, foot);
  return form;
}
