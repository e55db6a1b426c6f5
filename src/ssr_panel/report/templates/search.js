const data = JSON.parse(document.getElementById("answers").textContent);
const form = document.getElementById("search"), list = document.getElementById("found");
const more = document.getElementById("more"), PAGE = 20;
// These scripts have no spaces between words, so a word can begin or end anywhere in them.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Myanmar}]/gu;
const folded = data.rows.map(row => `${asWords(row[5])}|${asWords(data.personas[row[2]])}`);
let found = [];

// With a space on both sides of each word, so that finding " male " can't find "female".
function asWords(text) {
  const plain = text.replace(/[‘’ʼ`´]/g, "'").normalize("NFKC").toLowerCase().replace(UNSPACED, " $& ");
  const words = plain.match(/[\p{L}\p{M}\p{N}]+(?:'\p{L}+|[.,]\p{N}+)*|\p{Extended_Pictographic}/gu) ?? [];
  return ` ${words.join(" ")} `;
}

// Words, and phrases in quotes. A star stands for any ending.
function termsIn(query) {
  const typed = query.match(/["“”„«][^"“”»]*["“”»]?|\S+/g) ?? [];
  const terms = typed.map(term => term.endsWith("*") ? asWords(term).trimEnd() : asWords(term));
  return terms.filter(term => term.trim());
}

function part(parent, tag, text) {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

function showMore() {
  for (const [concept, question, persona, model, rating, text] of found.slice(list.children.length, list.children.length + PAGE)) {
    const item = part(list, "li", "");
    part(item, "b", rating.toFixed(2));
    part(item, "blockquote", text).dir = "auto";
    const about = [data.concepts[concept], data.questions.length > 1 && data.questions[question], data.models.length > 1 && data.models[model], `synthetic persona ${data.personas[persona]}`];
    part(item, "small", about.filter(Boolean).join(" · "));
  }
  more.hidden = list.children.length >= found.length;
}

function search() {
  const words = termsIn(form.elements.words.value);
  const [concept, question, order] = ["concept", "question", "order"].map(name => form.elements[name]?.value ?? "");
  found = data.rows.filter((row, at) =>
    (!concept || row[0] == concept) && (!question || row[1] == question) && words.every(word => folded[at].includes(word)));
  if (order) found.sort((a, b) => order * (a[4] - b[4]));
  form.elements.count.value = `${found.length.toLocaleString("en")} of ${data.rows.length.toLocaleString("en")} answers`;
  list.replaceChildren();
  showMore();
}

form.addEventListener("input", search);
form.addEventListener("submit", event => event.preventDefault());
more.addEventListener("click", showMore);
search();
