// The form edits a study's keys in place, so a copied study keeps those that it has no field for.
import {
  call,
  clearErrors,
  errorLine,
  field,
  h,
  heading,
  percent,
  sameModelChoice,
  select,
  showError,
  upload,
  whenSubmitted,
} from "./parts.js";

export const DRAFT = "ssr-panel draft";
const FIELDS = {
  study: ["title", "concepts", "benchmark", "questions", "panel", "language", "model"],
  panel: ["size", "filter", "audience"],
  filter: ["age", "gender", "income", "region"],
};
const OTHER_MODEL = "another";
const USUAL_QUESTIONS = [
  "purchase_intent",
  "appeal",
  "uniqueness",
  "relevance",
  "believability",
  "value",
];
const EMPTY_LINE = /\n\s*\n/;
const DEFAULT_NAME = /^Concept (\d+)$/;

// Many of a study's keys hold one value or several, and each of those a name or a set of keys.
const list = (value) => (value === undefined ? [] : [value].flat());
const nameOf = (value) => value?.name ?? value;
const hasContent = (concept) => concept.text || concept.image;
const savedDraft = () => JSON.parse(localStorage.getItem(DRAFT));

export function startFrom(study, max_cost) {
  const hasUnsentStudy = list(savedDraft()?.study.concepts).some(hasContent);
  const question = "You have a study that you have not started. Replace it with this copy?";
  if (hasUnsentStudy && !confirm(question)) return;
  localStorage.setItem(DRAFT, JSON.stringify({ study, max_cost }));
  location.hash = "new";
}

function looksLikeAName(line) {
  return line.length <= 60 && !/[.!?]$/.test(line.trim());
}

// Blocks between empty lines, or one name with its text, or else a concept on each line.
function pastedBlocks(text) {
  if (EMPTY_LINE.test(text)) return text.split(EMPTY_LINE);
  const lines = text.split("\n");
  const hasOneName = looksLikeAName(lines[0]) && !lines.slice(1).some(looksLikeAName);
  return hasOneName && !text.includes("\t") ? [text] : lines;
}

// A name ends at a line break, or at a tab in a row from a spreadsheet.
function conceptFrom(block) {
  const [, name, rest] = block.match(/^([^\n\t]+)[\n\t](.+)/s) ?? [];
  if (name && looksLikeAName(name)) return { name: name.trim(), text: rest.trim() };
  return { name: block.slice(0, 40).trim(), text: block.trim() };
}

function pastedConcepts(text) {
  const isHeader = (block) => /^name\ttext\b/i.test(block);
  return pastedBlocks(text)
    .filter((block) => block && !isHeader(block))
    .map(conceptFrom);
}

function isUntouched(concept) {
  return !hasContent(concept) && !concept.prices && DEFAULT_NAME.test(concept.name);
}

function nextConceptName(concepts) {
  const numbers = concepts.map((concept) => Number(concept.name?.match(DEFAULT_NAME)?.[1] ?? 0));
  return `Concept ${Math.max(concepts.length, ...numbers) + 1}`;
}

// Without the keys that are blank, so that the study gets their defaults.
function pruned(value) {
  if (Array.isArray(value)) return value.map(pruned);
  if (!value || typeof value !== "object") return value;
  const filled = Object.entries(value).filter(([, item]) => item !== "" && item !== null);
  return Object.fromEntries(filled.map(([key, item]) => [key, pruned(item)]));
}

// The saved draft or a new one, with its keys in the shapes that the form edits.
function openDraft() {
  const blank = { concepts: [{ name: "Concept 1" }, { name: "Concept 2" }], panel: { size: 20 } };
  const draft = { max_cost: "10", study: blank, ...savedDraft() };
  const study = draft.study;
  study.panel ??= {};
  const filters = Object.entries(study.panel.filter ?? {});
  study.panel.filter = Object.fromEntries(
    filters.map(([key, wanted]) => [key.toLowerCase(), wanted]),
  );
  study.questions = list(study.questions ?? "purchase_intent");
  if (typeof study.concepts !== "string") study.concepts = list(study.concepts);
  return draft;
}

function shareBar([value, share]) {
  const style = { backgroundSize: `${percent(share)} 100%` };
  return h("div.share", { style }, h("span", {}, value), percent(share));
}

function attributeShares([name, shares]) {
  return h("div", {}, h("h3", {}, heading(name)), Object.entries(shares).map(shareBar));
}

export function designView(choices) {
  const draft = openDraft();
  const study = draft.study;
  const panel = study.panel;
  const filter = panel.filter;
  let previewTimer;
  let latestPreview = 0;

  const conceptsAreInAFile = () => typeof study.concepts === "string";

  function request() {
    const ages = list(filter.age)
      .join(";")
      .split(/[;,]/)
      .map((age) => age.trim())
      .filter(Boolean);
    const sentFilter = { ...filter, age: ages.length ? ages : "" };
    return {
      study: pruned({ ...study, panel: { ...panel, filter: sentFilter } }),
      max_cost: draft.max_cost,
    };
  }

  function changed() {
    localStorage.setItem(DRAFT, JSON.stringify(draft));
    clearTimeout(previewTimer);
    previewTimer = setTimeout(preview, 350);
  }

  function storeIn(owner, key) {
    return (event) => {
      owner[key] = event.target.value;
      changed();
    };
  }

  // A text control that edits `owner[key]`.
  function bound(tag, owner, key, properties = {}) {
    const value = list(owner[key]?.text ?? owner[key]).join("; ");
    return h(tag, { value, dir: "auto", ...properties, oninput: storeIn(owner, key) });
  }

  // A menu that edits `owner[key]`. A copied study's own value joins the options.
  function chosen(owner, key, options) {
    const value = list(owner[key]).join(", ");
    const isOffered = !value || options.some(([offered]) => offered === value);
    const all = isOffered ? options : [...options, [value, value]];
    return select(all, { value: value || options[0][0], onchange: storeIn(owner, key) });
  }

  const concepts = h("div");

  function conceptsFile() {
    function remove() {
      study.concepts = [];
      drawConcepts(0);
      changed();
    }
    return h(
      "p",
      {},
      `From ${study.concepts}. `,
      h("button.quiet", { type: "button", onclick: remove }, "Remove the file"),
    );
  }

  function conceptFields(concept, index) {
    function remove() {
      study.concepts.splice(index, 1);
      drawConcepts(index - 1);
      changed();
    }
    const key = `concepts.${index}`;
    return h(
      "fieldset.concept",
      { "data-field": key, "aria-label": `Concept ${index + 1}` },
      h(
        "div.pair",
        {},
        field("Name", bound("input", concept, "name"), { key: `${key}.name` }),
        field(
          "Prices to test (optional)",
          bound("input", concept, "prices", { placeholder: "$4.99; $6.99" }),
          { key: `${key}.prices`, hint: "Each takes the place of {price} in the text." },
        ),
      ),
      field(
        "What respondents read",
        bound("textarea", concept, "text", {
          rows: 3,
          placeholder:
            "What it is, what it does, and its price, or {price} to test several. They don't see the name.",
        }),
        { key: `${key}.text` },
      ),
      concept.image && h("p.soft", {}, `With the slide ${concept.image.split("/").pop()}.`),
      h(
        "button.quiet",
        { type: "button", "aria-label": `Remove concept ${index + 1}`, onclick: remove },
        "Remove",
      ),
      errorLine(),
    );
  }

  function drawConcepts(focusOn) {
    const parts = conceptsAreInAFile() ? [conceptsFile()] : study.concepts.map(conceptFields);
    concepts.replaceChildren(...parts);
    if (focusOn === undefined) return;
    const nameInput = concepts.children[Math.max(focusOn, 0)]?.querySelector("input");
    (nameInput ?? addOne).focus();
  }

  function add(more, { replacingBlank = true } = {}) {
    if (conceptsAreInAFile()) {
      showError(form, {
        field: "concepts",
        message: "Remove the file first, or add to it in a spreadsheet.",
      });
      return;
    }
    const kept = study.concepts.filter((concept) => !(replacingBlank && isUntouched(concept)));
    study.concepts = [...kept, ...more];
    drawConcepts(kept.length);
    changed();
  }

  function addBlank() {
    add([{ name: nextConceptName(list(study.concepts)) }], { replacingBlank: false });
  }
  const addOne = h("button", { type: "button", onclick: addBlank }, "Add a concept");

  const pasted = bound("textarea", draft, "pasted", {
    rows: 5,
    placeholder:
      "Gentle White\nWhitens in seven days. $4.99.\n\nNight Repair\nRebuilds enamel overnight. $8.99.",
  });
  function addPasted() {
    const found = pastedConcepts(pasted.value.trim());
    draft.pasted = "";
    pasted.value = "";
    add(found);
  }

  async function addFiles(files) {
    clearErrors(slides);
    const failures = [];
    for (const file of files) {
      try {
        const uploaded = await upload(file, choices, "concepts");
        add(uploaded.concepts);
      } catch (error) {
        failures.push(error.message);
      }
    }
    if (failures.length) showError(slides, new Error(failures.join(" ")), slides);
  }
  const picker = h("input", {
    type: "file",
    multiple: true,
    async onchange() {
      await addFiles([...picker.files]);
      picker.value = "";
    },
  });
  const slides = field("Or drop slides here", picker, {
    hint: `PNG, JPEG, WebP or PDF, or a table with the columns name and text. Up to ${choices.limit_mb} MB each.`,
  });
  slides.classList.add("drop");

  function questionBox(question, text) {
    const name = nameOf(question);
    const checked = study.questions.some((asked) => nameOf(asked) === name);
    function onchange(event) {
      const others = study.questions.filter((asked) => nameOf(asked) !== name);
      study.questions = event.target.checked ? [...others, question] : others;
      changed();
    }
    return h(
      "label.choice",
      {},
      h("input", { type: "checkbox", checked, onchange }),
      h("span", {}, heading(name), h("small", {}, text)),
    );
  }
  const scaleBox = (scale) => questionBox(scale.name, scale.question);
  const builtInNames = choices.scales.map((scale) => scale.name);
  const ownQuestions = study.questions.filter((question) => !builtInNames.includes(question));
  const ownNames = ownQuestions.map(nameOf);
  const scales = choices.scales.filter((scale) => !ownNames.includes(scale.name));
  const isUsual = (scale) =>
    USUAL_QUESTIONS.includes(scale.name) || study.questions.includes(scale.name);
  const usualScales = scales
    .filter(isUsual)
    .sort((a, b) => USUAL_QUESTIONS.indexOf(a.name) - USUAL_QUESTIONS.indexOf(b.name));
  const otherScales = scales.filter((scale) => !isUsual(scale));

  const models = Object.entries(choices.models).map(([name, about]) => [
    name,
    `${name.split(/[:/]/).pop()} (${about})`,
  ]);
  const currentModel = list(study.model).map(nameOf).join(", ");
  const isListed = !currentModel || currentModel in choices.models;
  const typedModel = h("input", { value: isListed ? "" : currentModel, oninput: modelChanged });
  const typedModelField = field("Its name", typedModel, {
    hint: `As provider:name. Set up here: ${["local", ...choices.providers].join(", ")}.`,
  });
  typedModelField.hidden = isListed;
  const model = select([...models, [OTHER_MODEL, "Another model…"]], {
    value: isListed ? currentModel || models[0][0] : OTHER_MODEL,
    onchange: modelChanged,
  });
  function modelChanged() {
    const isTyped = model.value === OTHER_MODEL;
    typedModelField.hidden = !isTyped;
    study.model = isTyped ? typedModel.value.split(/,\s*/) : model.value;
    changed();
  }
  const sameModel = sameModelChoice();

  const makeUp = h("div.make-up");
  const estimate = h("p.estimate", { "aria-live": "polite" });
  const start = h("button.main", {}, "Start the study");
  const foot = h("div", {}, estimate, start, errorLine());

  function conceptsAreReady() {
    if (!study.concepts.length) return false;
    return (
      conceptsAreInAFile() ||
      study.concepts.every((concept) => hasContent(concept) || concept.length)
    );
  }

  async function preview() {
    latestPreview += 1;
    const thisPreview = latestPreview;
    const body = request();
    const ready = conceptsAreReady();
    // A stand-in concept lets the rest of the form be checked, and the panel be shown.
    if (!ready)
      body.study = { ...body.study, concepts: [{ name: "A", text: "A" }], benchmark: undefined };
    const found = await call("preview", body).catch((error) => ({ error }));
    if (thisPreview !== latestPreview) return;
    for (const box of form.querySelectorAll("[data-field]:not([data-field=''])")) {
      if (!box.contains(slides)) clearErrors(box);
    }
    if (found.error) {
      estimate.textContent = "Mend what is marked to see the cost and the time.";
      showError(form, found.error, foot, { focus: false });
      return;
    }
    clearErrors(foot);
    estimate.textContent = ready
      ? found.takes
      : "Describe every concept to see the cost and the time.";
    makeUp.replaceChildren(
      h("p.soft", {}, found.panel),
      ...Object.entries(found.make_up).map(attributeShares),
    );
  }

  function copiedKey(owner, key) {
    function remove() {
      delete owner[key];
      line.remove();
      changed();
    }
    const line = h(
      "p",
      {},
      h("b", {}, `${heading(key)}: `),
      `${JSON.stringify(owner[key]).slice(0, 200)} `,
      h(
        "button.quiet",
        { type: "button", "aria-label": `Remove ${key}`, onclick: remove },
        "Remove",
      ),
    );
    return line;
  }
  const copied = [];
  for (const [section, owner] of Object.entries({ study, panel, filter })) {
    const withoutField = Object.keys(owner).filter((key) => !FIELDS[section].includes(key));
    copied.push(...withoutField.map((key) => copiedKey(owner, key)));
  }

  const any = (values) => [["", "Any"], ...values.map((value) => [value, value])];
  const form = h(
    "form",
    {
      ondragover(event) {
        if (event.dataTransfer.types.includes("Files")) event.preventDefault();
      },
      ondrop(event) {
        if (event.dataTransfer.files.length) {
          event.preventDefault();
          addFiles([...event.dataTransfer.files]);
        }
      },
      // Enter in a text field must not start a paid run.
      onkeydown(event) {
        if (event.key === "Enter" && event.target.matches("input:not([type=file]), select")) {
          event.preventDefault();
        }
      },
    },
    h("h1", {}, "New study"),
    h(
      "p.soft",
      {},
      "A language model answers as each persona, in its own words. The respondents are synthetic: use them to compare concepts, and confirm a decision with people.",
    ),
    field("Title", bound("input", study, "title", { placeholder: "Concept test" }), {
      key: "title",
    }),
    h(
      "section",
      { "data-field": "concepts" },
      h("h2", {}, "1. Concepts"),
      concepts,
      errorLine(),
      addOne,
      h(
        "details",
        { open: Boolean(draft.pasted) },
        h("summary", {}, "Paste several at once"),
        field("A name, then its text, and an empty line before the next", pasted),
        h("button", { type: "button", onclick: addPasted }, "Add these"),
      ),
    ),
    slides,
    field(
      "The concept to beat (optional)",
      bound("input", study, "benchmark", { placeholder: "One of the names above" }),
      { key: "benchmark" },
    ),
    h(
      "section",
      { "data-field": "questions" },
      h("h2", {}, "2. Questions"),
      h(
        "div.choices",
        {},
        ownQuestions.map((question) => questionBox(question, question.text ?? "")),
        usualScales.map(scaleBox),
      ),
      h(
        "details",
        {},
        h("summary", {}, "More questions"),
        h("div.choices", {}, otherScales.map(scaleBox)),
      ),
      errorLine(),
    ),
    h(
      "section",
      { "data-field": "panel" },
      h("h2", {}, "3. Panel"),
      h(
        "div.row",
        {},
        field("Personas", bound("input", panel, "size", { inputMode: "numeric" }), {
          key: "panel.size",
          hint: "About 200 for a decision.",
        }),
        field("Ages", bound("input", filter, "age", { placeholder: "Any, or 25-44" }), {
          key: "panel.filter.age",
        }),
        field("Gender", chosen(filter, "gender", any(["Female", "Male"]))),
        field(
          "Household income",
          chosen(filter, "income", any(["Under $50k", "$50k-$100k", "Over $100k"])),
        ),
        field("Region", chosen(filter, "region", any(["Northeast", "Midwest", "South", "West"]))),
      ),
      h(
        "div.pair",
        {},
        field(
          "Who they are (optional)",
          bound("input", panel, "audience", { placeholder: "buys whitening toothpaste" }),
          { key: "panel.audience", hint: "Told to every persona, not screened for." },
        ),
        field(
          "They answer in",
          chosen(study, "language", Object.entries({ en: "", ...choices.languages })),
          { key: "language" },
        ),
      ),
      errorLine(),
      makeUp,
    ),
    h(
      "section",
      { "data-field": "model" },
      h("h2", {}, "4. Model"),
      field("Who answers", model, {
        hint: choices.providers.length
          ? ""
          : "To offer a hosted model, set its key, such as OPENAI_API_KEY, before starting the app.",
      }),
      typedModelField,
      errorLine(),
      sameModel.label,
    ),
    copied.length > 0 && [h("h2", {}, "Also copied"), copied],
    h(
      "div.row",
      {},
      field(
        "Stop at this cost, in dollars",
        bound("input", draft, "max_cost", { inputMode: "decimal" }),
        { key: "max_cost" },
      ),
    ),
    foot,
  );

  async function startStudy() {
    // A preview that comes late must not clear this request's error.
    clearTimeout(previewTimer);
    latestPreview += 1;
    const { name } = await sameModel.start("studies", request());
    localStorage.removeItem(DRAFT);
    location.hash = `study/${encodeURIComponent(name)}`;
  }

  whenSubmitted(form, start, "Starting…", startStudy, foot);
  drawConcepts();
  preview();
  return form;
}
