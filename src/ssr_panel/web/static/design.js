// The form edits a study's keys in place, so a copied study keeps those that it has no field for.
import {call, clearErrors, errorLine, field, h, heading, percent, select, showError, upload, whenSubmitted} from "./parts.js";

export const DRAFT = "ssr-panel draft";
const FIELDS = {study: ["title", "concepts", "benchmark", "questions", "panel", "language", "model"], panel: ["size", "filter", "audience"], filter: ["age", "gender", "income", "region"]};
const OTHER = "another", USUAL = ["purchase_intent", "appeal", "uniqueness", "relevance", "believability", "value"];
const list = value => value === undefined ? [] : [value].flat();
const nameOf = value => value?.name ?? value;

export function startFrom(study, max_cost) {
  const unsent = list(JSON.parse(localStorage.getItem(DRAFT))?.study.concepts).some(it => it.text || it.image);
  if (unsent && !confirm("You have a study that you have not started. Replace it with this copy?")) return;
  localStorage.setItem(DRAFT, JSON.stringify({study, max_cost}));
  location.hash = "new";
}

// Blocks between empty lines, or rows from a spreadsheet, or else a concept on each line.
function pastedConcepts(text) {
  const isName = line => line.length <= 60 && !/[.!?]$/.test(line.trim()), lines = text.split("\n");
  const isOne = !text.includes("\t") && isName(lines[0]) && !lines.slice(1).some(isName);
  const blocks = /\n\s*\n/.test(text) ? text.split(/\n\s*\n/) : isOne ? [text] : lines;
  return blocks.filter(it => it && !/^name\ttext\b/i.test(it)).map(block => {
    const [, name, rest] = block.match(/^([^\n\t]+)[\n\t]([^]+)/) ?? [];
    return name && isName(name) ? {name: name.trim(), text: rest.trim()} : {name: block.slice(0, 40).trim(), text: block.trim()};
  });
}

function pruned(value) {
  if (Array.isArray(value)) return value.map(pruned);
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).filter(([, it]) => it !== "" && it !== null).map(([key, it]) => [key, pruned(it)]));
}

export function designView(choices) {
  const draft = {max_cost: "10", study: {concepts: [{name: "Concept 1"}, {name: "Concept 2"}], panel: {size: 20}}, ...JSON.parse(localStorage.getItem(DRAFT))};
  const study = draft.study, panel = study.panel ??= {}, filter = panel.filter = Object.fromEntries(Object.entries(panel.filter ?? {}).map(([key, it]) => [key.toLowerCase(), it]));
  study.questions = list(study.questions ?? "purchase_intent");
  if (typeof study.concepts !== "string") study.concepts = list(study.concepts);
  const ages = () => list(filter.age).join(";").split(/[;,]/).map(it => it.trim()).filter(Boolean);
  const request = () => ({study: pruned({...study, panel: {...panel, filter: {...filter, age: ages().length ? ages() : ""}}}), max_cost: draft.max_cost});
  let waiting, latest = 0;

  function changed() {
    localStorage.setItem(DRAFT, JSON.stringify(draft));
    clearTimeout(waiting);
    waiting = setTimeout(preview, 350);
  }

  function bound(tag, owner, key, properties = {}) {
    const value = list(owner[key]?.text ?? owner[key]).join("; ");
    return h(tag, {value, dir: "auto", ...properties, oninput: event => { owner[key] = event.target.value; changed(); }});
  }

  function chosen(owner, key, options) {
    const value = list(owner[key]).join(", ");
    const own = options.some(([it]) => it === value) || !value ? [] : [[value, value]];
    return select([...options, ...own], {value: value || options[0][0], onchange: event => { owner[key] = event.target.value; changed(); }});
  }

  const concepts = h("div");
  function drawConcepts(focusOn) {
    concepts.replaceChildren(...(typeof study.concepts === "string" ? [h("p", {}, `From ${study.concepts}. `, h("button.quiet", {type: "button", onclick() { study.concepts = []; drawConcepts(0); changed(); }}, "Remove the file"))] : study.concepts.map((concept, at) =>
      h("fieldset.concept", {"data-field": `concepts.${at}`, "aria-label": `Concept ${at + 1}`},
        h("div.pair", {},
          field("Name", bound("input", concept, "name"), {key: `concepts.${at}.name`}),
          field("Prices to test (optional)", bound("input", concept, "prices", {placeholder: "$4.99; $6.99"}), {key: `concepts.${at}.prices`, hint: "Each takes the place of {price} in the text."})),
        field("What respondents read", bound("textarea", concept, "text", {rows: 3, placeholder: "What it is, what it does, and its price, or {price} to test several. They don't see the name."}), {key: `concepts.${at}.text`}),
        concept.image && h("p.soft", {}, `With the slide ${concept.image.split("/").pop()}.`),
        h("button.quiet", {type: "button", "aria-label": `Remove concept ${at + 1}`, onclick() { study.concepts.splice(at, 1); drawConcepts(at - 1); changed(); }}, "Remove"),
        errorLine()))));
    if (focusOn !== undefined) (concepts.children[Math.max(focusOn, 0)]?.querySelector("input") ?? addOne).focus();
  }
  function add(more, {replacingBlank = true} = {}) {
    if (typeof study.concepts === "string") return showError(form, {field: "concepts", message: "Remove the file first, or add to it in a spreadsheet."});
    const kept = study.concepts.filter(it => !replacingBlank || it.text || it.image || it.prices || !/^Concept \d+$/.test(it.name));
    study.concepts = [...kept, ...more];
    drawConcepts(kept.length);
    changed();
  }
  const addOne = h("button", {type: "button", onclick: () => add([{name: `Concept ${Math.max(list(study.concepts).length, ...list(study.concepts).map(it => Number(it.name?.match(/^Concept (\d+)$/)?.[1] ?? 0))) + 1}`}], {replacingBlank: false})}, "Add a concept");

  const pasted = bound("textarea", draft, "pasted", {rows: 5, placeholder: "Gentle White\nWhitens in seven days. $4.99.\n\nNight Repair\nRebuilds enamel overnight. $8.99."});
  function addPasted() {
    const found = pastedConcepts(pasted.value.trim());
    draft.pasted = pasted.value = "";
    add(found);
  }

  async function addFiles(files) {
    clearErrors(slides);
    const failures = [];
    for (const file of files) await upload(file, choices, "concepts").then(it => add(it.concepts), error => failures.push(error.message));
    if (failures.length) showError(slides, new Error(failures.join(" ")), slides);
  }
  const picker = h("input", {type: "file", multiple: true, async onchange() { await addFiles([...picker.files]); picker.value = ""; }});
  const slides = field("Or drop slides here", picker, {hint: `PNG, JPEG, WebP or PDF, or a table with the columns name and text. Up to ${choices.limit_mb} MB each.`});
  slides.classList.add("drop");

  function questionBox(question, text) {
    const name = nameOf(question), others = () => study.questions.filter(it => nameOf(it) !== name);
    const onchange = event => { study.questions = event.target.checked ? [...others(), question] : others(); changed(); };
    return h("label.choice", {}, h("input", {type: "checkbox", checked: others().length < study.questions.length, onchange}), h("span", {}, heading(name), h("small", {}, text)));
  }
  const own = study.questions.filter(it => !choices.scales.some(scale => scale.name === it));
  const scales = choices.scales.filter(scale => !own.some(it => nameOf(it) === scale.name));
  const isUsual = scale => USUAL.includes(scale.name) || study.questions.includes(scale.name);
  const boxes = some => some.map(it => questionBox(it.name, it.question));

  const models = Object.entries(choices.models).map(([name, about]) => [name, `${name.split(/[:/]/).pop()} (${about})`]);
  const current = list(study.model).map(nameOf).join(", "), isListed = !current || current in choices.models;
  const typed = field("Its name", h("input", {value: isListed ? "" : current, oninput: event => { study.model = event.target.value.split(/,\s*/); changed(); }}),
    {hint: `As provider:name. Set up here: ${["local", ...choices.providers].join(", ")}.`});
  typed.hidden = isListed;
  const model = select([...models, [OTHER, "Another model…"]], {value: isListed ? current || models[0][0] : OTHER, onchange() {
    typed.hidden = model.value !== OTHER;
    study.model = typed.hidden ? model.value : typed.querySelector("input").value.split(/,\s*/);
    changed();
  }});

  const makeUp = h("div.make-up"), estimate = h("p.estimate", {"aria-live": "polite"}), start = h("button.main", {}, "Start the study");
  const foot = h("div", {}, estimate, start, errorLine());

  async function preview() {
    const mine = ++latest, body = request(), ready = list(study.concepts).every(it => it.text || it.image || it.length) && study.concepts.length;
    if (!ready) body.study = {...body.study, concepts: [{name: "A", text: "A"}], benchmark: undefined};
    const found = await call("preview", body).catch(error => ({error}));
    if (mine !== latest) return;
    for (const box of form.querySelectorAll("[data-field]:not([data-field=''])")) if (!box.contains(slides)) clearErrors(box);
    estimate.textContent = "Mend what is marked to see the cost and the time.";
    if (/is not an age|the age /.test(found.error?.message)) found.error.field = "panel.filter.age";
    if (found.error) return showError(form, found.error, foot, {focus: false});
    clearErrors(foot);
    estimate.textContent = ready ? found.takes : "Describe every concept to see the cost and the time.";
    makeUp.replaceChildren(h("p.soft", {}, found.panel), ...Object.entries(found.make_up).map(([name, shares]) =>
      h("div", {}, h("h3", {}, heading(name)), Object.entries(shares).map(([value, share]) =>
        h("div.share", {style: {backgroundSize: `${percent(share)} 100%`}}, h("span", {}, value), percent(share))))));
  }

  const copied = Object.entries({study, panel, filter}).flatMap(([name, owner]) => Object.keys(owner).filter(key => !FIELDS[name].includes(key)).map(key =>
    h("p", {}, h("b", {}, `${heading(key)}: `), `${JSON.stringify(owner[key]).slice(0, 200)} `,
      h("button.quiet", {type: "button", "aria-label": `Remove ${key}`, onclick() { delete owner[key]; this.parentElement.remove(); changed(); }}, "Remove"))));
  const any = values => [["", "Any"], ...values.map(it => [it, it])];
  const form = h("form", {
    ondragover: event => event.dataTransfer.types.includes("Files") && event.preventDefault(),
    ondrop(event) { if (event.dataTransfer.files.length) { event.preventDefault(); addFiles([...event.dataTransfer.files]); } },
    // Enter in a text field must not start a paid run.
    onkeydown(event) { if (event.key === "Enter" && event.target.matches("input:not([type=file]), select")) event.preventDefault(); },
  },
    h("h1", {}, "New study"),
    h("p.soft", {}, "A language model answers as each persona, in its own words. The respondents are synthetic: use them to compare concepts, and confirm a decision with people."),
    field("Title", bound("input", study, "title", {placeholder: "Concept test"}), {key: "title"}),
    h("section", {"data-field": "concepts"}, h("h2", {}, "1. Concepts"), concepts, errorLine(), addOne,
      h("details", {open: Boolean(draft.pasted)}, h("summary", {}, "Paste several at once"),
        field("A name, then its text, and an empty line before the next", pasted), h("button", {type: "button", onclick: addPasted}, "Add these"))),
    slides,
    field("The concept to beat (optional)", bound("input", study, "benchmark", {placeholder: "One of the names above"}), {key: "benchmark"}),
    h("section", {"data-field": "questions"}, h("h2", {}, "2. Questions"),
      h("div.choices", {}, own.map(it => questionBox(it, it.text ?? "")), boxes(scales.filter(isUsual).sort((a, b) => USUAL.indexOf(a.name) - USUAL.indexOf(b.name)))),
      h("details", {}, h("summary", {}, "More questions"), h("div.choices", {}, boxes(scales.filter(it => !isUsual(it))))), errorLine()),
    h("section", {"data-field": "panel"}, h("h2", {}, "3. Panel"),
      h("div.row", {},
        field("Personas", bound("input", panel, "size", {inputMode: "numeric"}), {key: "panel.size", hint: "About 200 for a decision."}),
        field("Ages", bound("input", filter, "age", {placeholder: "Any, or 25-44"}), {key: "panel.filter.age"}),
        field("Gender", chosen(filter, "gender", any(["Female", "Male"]))),
        field("Household income", chosen(filter, "income", any(["Under $50k", "$50k-$100k", "Over $100k"]))),
        field("Region", chosen(filter, "region", any(["Northeast", "Midwest", "South", "West"])))),
      h("div.pair", {},
        field("Who they are (optional)", bound("input", panel, "audience", {placeholder: "buys whitening toothpaste"}), {key: "panel.audience", hint: "Told to every persona, not screened for."}),
        field("They answer in", chosen(study, "language", Object.entries({en: "", ...choices.languages})), {key: "language"})),
      errorLine(), makeUp),
    h("section", {"data-field": "model"}, h("h2", {}, "4. Model"),
      field("Who answers", model, {hint: choices.providers.length ? "" : "To offer a hosted model, set its key, such as OPENAI_API_KEY, before starting the app."}), typed, errorLine()),
    copied.length > 0 && [h("h2", {}, "Also copied"), copied],
    h("div.row", {}, field("Stop at this cost, in dollars", bound("input", draft, "max_cost", {inputMode: "decimal"}), {key: "max_cost"})),
    foot);

  whenSubmitted(form, start, "Starting…", async () => {
    clearTimeout(waiting);
    latest++;
    const {name} = await call("studies", request());
    localStorage.removeItem(DRAFT);
    location.hash = `study/${encodeURIComponent(name)}`;
  }, foot);
  drawConcepts();
  preview();
  return form;
}
