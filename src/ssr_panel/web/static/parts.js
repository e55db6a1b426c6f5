// What the views share. Text is only ever set as text, never as markup.

// Makes an element. `tag` can end in classes, as in "p.soft". Empty children are skipped.
export function h(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key === "style") Object.assign(element.style, value);
    else if (key.includes("-")) element.setAttribute(key, value);
    else element[key] = value;
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

// Storage, unlike a cookie, is this port's alone. The token should not stay in the history.
const TOKEN = "ssr-panel token";
const givenToken = new URLSearchParams(location.search).get("token");
if (givenToken) localStorage.setItem(TOKEN, givenToken);
history.replaceState(null, "", `/${location.hash}`);

export function address(path) {
  const separator = path.includes("?") ? "&" : "?";
  return `/api/${path}${separator}token=${localStorage.getItem(TOKEN)}`;
}

function requestOptions(body) {
  if (body === undefined) return {};
  return { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
}

// An error has the `field` at which to show it, and the `setting` that its fix would change.
export async function call(path, body) {
  const response = await fetch(address(path), requestOptions(body)).catch(() => {
    throw new Error(
      "The app is not running. Start `ssr serve` again, and open the address that it prints.",
    );
  });
  if (response.ok) return response.json();
  const text = await response.text();
  const { error, field, setting } = text.startsWith("{") ? JSON.parse(text) : { error: text };
  throw Object.assign(new Error(error), { field, setting });
}

export async function upload(file, choices, kind = "table") {
  if (file.size > choices.limit_mb * 1e6) {
    throw new Error(`${file.name} is over the limit of ${choices.limit_mb} MB.`);
  }
  return call(`uploads?as=${kind}&name=${encodeURIComponent(file.name)}`, file);
}

let fieldCount = 0;

// `key` is the place in the study whose errors show here.
export function field(label, control, { key = "", hint = "" } = {}) {
  fieldCount += 1;
  control.id = `field-${fieldCount}`;
  control.setAttribute("aria-describedby", `${control.id}-hint ${control.id}-error`);
  return h(
    "div.field",
    { "data-field": key },
    h("label", { htmlFor: control.id }, label),
    control,
    hint && h("small", { id: `${control.id}-hint` }, hint),
    errorLine(`${control.id}-error`),
  );
}

export const errorLine = (id = "") => h("p.error", { id, role: "alert" });

export function clearErrors(root) {
  for (const line of root.querySelectorAll(".error")) line.textContent = "";
  for (const control of root.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
  }
}

// The box with the longest key that `place` starts with.
function nearestBox(root, place) {
  const boxes = [...root.querySelectorAll("[data-field]")];
  const around = boxes.filter(
    (box) => box.dataset.field && `${place}.`.startsWith(`${box.dataset.field}.`),
  );
  around.sort((a, b) => b.dataset.field.length - a.dataset.field.length);
  return around[0];
}

// Beside the error's field, or else in the box `otherwise`.
export function showError(root, error, otherwise, { focus = true } = {}) {
  const box = nearestBox(root, error.field ?? "") ?? otherwise;
  const line = box.querySelector(":scope > .error");
  const control = box.querySelector("input, textarea, select");
  line.textContent = error.message[0].toUpperCase() + error.message.slice(1);
  if (box.matches(".field")) control.setAttribute("aria-invalid", "true");
  if (focus) {
    box.closest("details")?.setAttribute("open", "");
    control?.focus();
    line.scrollIntoView({ block: "nearest" });
  }
}

// Runs a form's work once at a time. The button keeps the keyboard's focus meanwhile.
export function whenSubmitted(form, button, busy, work, otherwise) {
  form.noValidate = true;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (button.ariaDisabled) return;
    const label = button.textContent;
    Object.assign(button, { ariaDisabled: "true", textContent: busy });
    clearErrors(form);
    await work().catch((error) => showError(form, error, otherwise));
    Object.assign(button, { ariaDisabled: null, textContent: label });
  };
}

// Hidden until a run is refused because its server has moved.
export function sameModelChoice() {
  const checkbox = h("input", { type: "checkbox" });
  const label = h("label.choice", { hidden: true }, checkbox, "It serves the same model");

  // Posts a request that starts a run, with the user's choice.
  async function start(path, body) {
    try {
      const reply = await call(path, { ...body, same_model: checkbox.checked });
      label.hidden = true;
      checkbox.checked = false;
      return reply;
    } catch (error) {
      if (error.setting === "same_model") label.hidden = false;
      throw error;
    }
  }

  return { label, start };
}

export function select(options, properties = {}) {
  const element = h(
    "select",
    {},
    options.map(([value, text]) => h("option", { value }, text)),
  );
  return Object.assign(element, properties);
}

export const heading = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
export const percent = (share) => `${Math.round(share * 100)}%`;
export const points = (mean) => mean?.toFixed(2) ?? "–";

function tableRow([first, ...rest]) {
  return h(
    "tr",
    {},
    h("th", { scope: "row", dir: "auto" }, first),
    rest.map((cell) => h("td", {}, cell)),
  );
}

export function table(header, rows) {
  const headings = header.map((name) => h("th", {}, name));
  const head = h("thead", {}, h("tr", {}, headings));
  const body = h("tbody", {}, rows.map(tableRow));
  return h("div.scrolls", {}, h("table", {}, head, body));
}

export function bar(distribution, colours, labels) {
  const shares = distribution ?? [];
  const titles = shares.map((share, point) => `${labels[point]}: ${percent(share)}`);
  const segments = shares.map((share, point) =>
    h("span", { title: titles[point], style: { flex: share, background: colours[point] } }),
  );
  return h(
    "div.bar",
    { role: "img", "aria-label": titles.join(", ") || "No answers yet" },
    segments,
  );
}

export function legend(labels, colours) {
  const entries = labels.map((label, point) =>
    h("li", {}, h("i", { style: { background: colours[point] } }), label),
  );
  return h("ul.legend", {}, entries);
}
