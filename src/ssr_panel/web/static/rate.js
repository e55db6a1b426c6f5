import {address, bar, call, clearErrors, field, h, heading, legend, percent, points, select, showError, table, upload, whenSubmitted} from "./parts.js";

function summary(found) {
  const labels = found.labels, name = group => group ?? "All", share = it => h("div", {}, `${percent(it.share)} ${it.is_quoted ? `“${it.name}”` : it.name}`);
  const flags = Object.entries(found.flags).map(([why, count]) => `${why} (${count})`).join(", ");
  return [
    h("h2", {}, "Ratings"),
    table(["Group", "Rated", "Unrated", "Mean", "Adjusted", "Distribution"], found.results.slice(0, 100).map(it =>
      [name(it.group) || "(blank)", it.n, percent(it.unrated), points(it.mean), points(it.adjusted_mean), bar(it.distribution, found.colours, labels)])),
    legend(labels, found.colours),
    h("small", {}, "Mean averages the rows, which understates differences. Adjusted corrects that for a group of 30 or more.", flags && ` Unrated: ${flags}. Leaving those out can bias a comparison.`),
    found.themes && h("div.words", {}, h("h2", {}, "Why"), table(["Group", "Likes", "Objections"], found.themes.map(it =>
      [name(it.group), ...["like", "objection"].map(kind => it.themes.filter(theme => theme.kind === kind).map(share))]))),
    h("div.buttons", {}, h("a.button", {href: address(`rated/${found.download}`), download: ""}, "Download every row with its rating")),
  ].filter(Boolean);
}

export function rateView(choices) {
  const column = select([]), by = select([]), themes = h("input", {type: "checkbox"}), outcome = h("div", {"aria-live": "polite"}), button = h("button.main", {}, "Rate them");
  const scale = select(choices.scales.map(it => [it.name, `${heading(it.name)}: ${it.question}`]), {value: "satisfaction"});
  const language = select(Object.entries(choices.languages), {value: "en"});
  let stored;
  const file = h("input", {type: "file", async onchange() {
    clearErrors(form);
    outcome.replaceChildren();
    stored = file.files.length ? await upload(file.files[0], choices).catch(error => showError(form, error, box)) : undefined;
    settings.hidden = !stored;
    if (!stored) return;
    column.replaceChildren(...stored.columns.map(it => new Option(it)));
    column.value = stored.columns.find(it => /text|comment|review|feedback|why|verbatim/i.test(it)) ?? stored.columns.at(-1);
    by.replaceChildren(new Option("Nothing", ""), ...stored.columns.map(it => new Option(it)));
  }});
  const box = field("A table of texts", file, {hint: `CSV, Excel, SPSS or plain lines, up to ${choices.limit_mb} MB. It stays on this machine.`});
  const foot = h("div", {}, button, h("p.error", {role: "alert"}));
  const settings = h("div", {hidden: true},
    h("div.pair", {}, field("The column of texts", column), field("Compare by", by), field("Scale", scale), field("Language of the texts", language)),
    h("label.choice", {}, themes, "Also find likes and objections"), foot);
  const form = h("form", {}, h("h1", {}, "Rate open-ends"), h("p.soft", {}, "Turn comments or reviews that you already have into ratings."), box, settings, outcome);
  whenSubmitted(form, button, "Rating…", async () => {
    const found = await call("rate", {path: stored.path, column: column.value, by: by.value || null, scale: scale.value, language: language.value, themes: themes.checked});
    outcome.replaceChildren(...summary(found));
  }, foot);
  return form;
}
