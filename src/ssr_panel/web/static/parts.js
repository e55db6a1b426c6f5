// What the views share. Text is only ever set as text, never as markup.

export function h(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key === "style") Object.assign(element.style, value);
    else if (key.includes("-")) element.setAttribute(key, value);
    else element[key] = value;
  }
  element.append(...children.flat(Infinity).filter(child => child || child === 0));
  return element;
}

// Storage, unlike a cookie, is this port's alone. The token should not stay in the history.
const given = new URLSearchParams(location.search).get("token");
if (given) localStorage.setItem("ssr-panel token", given);
history.replaceState(null, "", `/${location.hash}`);
export const address = path => `/api/${path}${path.includes("?") ? "&" : "?"}token=${localStorage.getItem("ssr-panel token")}`;

export async function call(path, body) {
  const options = body === undefined ? {} : {method: "POST", body: body instanceof Blob ? body : JSON.stringify(body)};
  const response = await fetch(address(path), options).catch(() => {
    throw new Error("The app is not running. Start `ssr serve` again, and open the address that it prints.");
  });
  if (response.ok) return response.json();
  const text = await response.text();
  const {error, field} = text.startsWith("{") ? JSON.parse(text) : {error: text};
  throw Object.assign(new Error(error), {field});
}

export async function upload(file, choices, kind = "table") {
  if (file.size > choices.limit_mb * 1e6) throw new Error(`${file.name} is over the limit of ${choices.limit_mb} MB.`);
  return call(`uploads?as=${kind}&name=${encodeURIComponent(file.name)}`, file);
}

let fields = 0;

// `key` is the place in the study whose errors show here.
export function field(label, control, {key = "", hint = ""} = {}) {
  control.id = `field-${++fields}`;
  control.setAttribute("aria-describedby", `${control.id}-hint ${control.id}-error`);
  return h("div.field", {"data-field": key},
    h("label", {htmlFor: control.id}, label), control,
    hint && h("small", {id: `${control.id}-hint`}, hint), errorLine(`${control.id}-error`));
}

export const errorLine = (id = "") => h("p.error", {id, role: "alert"});

export function clearErrors(root) {
  for (const line of root.querySelectorAll(".error")) line.textContent = "";
  for (const control of root.querySelectorAll("[aria-invalid]")) control.removeAttribute("aria-invalid");
}

// Beside the field with the longest key that the error's place starts with, or else in `otherwise`.
export function showError(root, error, otherwise, {focus = true} = {}) {
  const place = `${error.field ?? ""}.`;
  const near = [...root.querySelectorAll("[data-field]")].filter(it => it.dataset.field && place.startsWith(`${it.dataset.field}.`));
  const box = near.sort((a, b) => b.dataset.field.length - a.dataset.field.length)[0] ?? otherwise;
  const line = box.querySelector(":scope > .error"), control = box.querySelector("input, textarea, select");
  line.textContent = error.message[0].toUpperCase() + error.message.slice(1);
  if (box.matches(".field")) control.setAttribute("aria-invalid", "true");
  if (focus) {
    box.closest("details")?.setAttribute("open", "");
    control?.focus();
    line.scrollIntoView({block: "nearest"});
  }
}

// Runs a form's work once at a time. The button keeps the keyboard's focus meanwhile.
export function whenSubmitted(form, button, busy, work, otherwise) {
  form.noValidate = true;
  form.onsubmit = async event => {
    event.preventDefault();
    if (button.ariaDisabled) return;
    const label = button.textContent;
    Object.assign(button, {ariaDisabled: "true", textContent: busy});
    clearErrors(form);
    await work().catch(error => showError(form, error, otherwise));
    Object.assign(button, {ariaDisabled: null, textContent: label});
  };
}

export function select(options, properties = {}) {
  const element = h("select", {}, options.map(([value, text]) => h("option", {value}, text)));
  return Object.assign(element, properties);
}

export const heading = name => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
export const percent = share => `${Math.round(share * 100)}%`;
export const points = mean => mean?.toFixed(2) ?? "–";

export function table(header, rows) {
  return h("div.scrolls", {}, h("table", {},
    h("thead", {}, h("tr", {}, header.map(name => h("th", {}, name)))),
    h("tbody", {}, rows.map(([first, ...rest]) => h("tr", {}, h("th", {scope: "row", dir: "auto"}, first), rest.map(cell => h("td", {}, cell)))))));
}

export function bar(shares, colours, labels) {
  const spoken = (shares ?? []).map((share, at) => `${labels[at]}: ${percent(share)}`).join(", ");
  return h("div.bar", {role: "img", "aria-label": spoken || "No answers yet"},
    (shares ?? []).map((share, at) => h("span", {title: `${labels[at]}: ${percent(share)}`, style: {flex: share, background: colours[at]}})));
}

export const legend = (labels, colours) =>
  h("ul.legend", {}, labels.map((label, at) => h("li", {}, h("i", {style: {background: colours[at]}}), label)));
