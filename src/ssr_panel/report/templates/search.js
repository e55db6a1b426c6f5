const data = JSON.parse(document.getElementById("answers").textContent);
const form = document.getElementById("search");
const list = document.getElementById("found");
const more = document.getElementById("more");
const PAGE = 20;
// These scripts have no spaces between words, so a word can begin or end anywhere in them.
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Myanmar}]/gu;
// Concepts, questions, personas and models are given by their places in the lists of `data`.
const answers = data.rows.map(([concept, question, persona, model, rating, text]) => {
  const searched = `${asWords(text)}|${asWords(data.personas[persona])}`;
  return { concept, question, persona, model, rating, text, searched };
});
let found = [];

// With a space on both sides of each word, so that finding " male " can't find "female".
function asWords(text) {
  const plain = text
    .replace(/[‘’ʼ`´]/g, "'")
    .normalize("NFKC")
    .toLowerCase()
    .replace(UNSPACED, " $& ");
  const words =
    plain.match(/[\p{L}\p{M}\p{N}]+(?:'\p{L}+|[.,]\p{N}+)*|\p{Extended_Pictographic}/gu) ?? [];
  return ` ${words.join(" ")} `;
}

// Words, and phrases in quotes. A star stands for any ending.
function termsIn(query) {
  const typed = query.match(/["“”„«][^"“”»]*["“”»]?|\S+/g) ?? [];
  const terms = typed.map((term) => (term.endsWith("*") ? asWords(term).trimEnd() : asWords(term)));
  return terms.filter((term) => term.trim());
}

function appendElement(parent, tag, text) {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

function caption(answer) {
  const parts = [data.concepts[answer.concept]];
  if (data.questions.length > 1) parts.push(data.questions[answer.question]);
  if (data.models.length > 1) parts.push(data.models[answer.model]);
  parts.push(`synthetic persona ${data.personas[answer.persona]}`);
  return parts.filter(Boolean).join(" · ");
}

function showMore() {
  const shown = list.children.length;
  for (const answer of found.slice(shown, shown + PAGE)) {
    const item = appendElement(list, "li", "");
    appendElement(item, "b", answer.rating.toFixed(2));
    appendElement(item, "blockquote", answer.text).dir = "auto";
    appendElement(item, "small", caption(answer));
  }
  more.hidden = list.children.length >= found.length;
}

// The number that a menu has chosen. Null if its choice is blank, or the page has no such menu.
function chosen(name) {
  const value = form.elements[name]?.value;
  return value ? Number(value) : null;
}

function search() {
  const terms = termsIn(form.elements.words.value);
  const concept = chosen("concept");
  const question = chosen("question");
  const order = chosen("order");
  found = answers.filter(
    (answer) =>
      (concept === null || answer.concept === concept) &&
      (question === null || answer.question === question) &&
      terms.every((term) => answer.searched.includes(term)),
  );
  if (order) found.sort((a, b) => order * (a.rating - b.rating));
  const count = (rows) => rows.length.toLocaleString("en");
  form.elements.count.value = `${count(found)} of ${count(answers)} answers`;
  list.replaceChildren();
  showMore();
}

form.addEventListener("input", search);
form.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", showMore);
search();
