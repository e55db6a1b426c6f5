import { DRAFT, designView } from "./design.js";
import { call, h, table } from "./parts.js";
import { rateView } from "./rate.js";
import { studyView } from "./study.js";

const main = document.querySelector("main");
const choices = call("choices");
// Kept, so that a long rating goes on while another view shows.
let ratingPage;

function studyRow(study) {
  const link = h("a", { href: `#study/${encodeURIComponent(study.name)}` }, study.title);
  return [[link, h("small", {}, study.name)], study.state, `${study.done} of ${study.total}`];
}

async function studiesView(choices) {
  const studies = await call("studies");
  return h(
    "div",
    {},
    h("h1", {}, "Your studies"),
    h("p.soft", {}, `In the folder ${choices.folder}, with those run from the command line.`),
    studies.length
      ? table(["Study", "State", "Answers"], studies.map(studyRow))
      : h("p", {}, "None yet. ", h("a", { href: "#new" }, "Start one.")),
  );
}

async function pageFor(view, name) {
  const offered = await choices;
  switch (view) {
    case "studies":
      return studiesView(offered);
    case "study":
      return studyView(offered, name);
    case "rate":
      ratingPage ??= rateView(offered);
      return ratingPage;
    default:
      return designView(offered);
  }
}

function failurePage(error) {
  return h("div", {}, h("h1", {}, "That didn't work"), h("p.error", {}, error.message));
}

async function show() {
  const asked = location.hash;
  const [view, name] = asked.slice(1).split("/");
  const page = await pageFor(view, name).catch(failurePage);
  // The user may have moved on while it loaded.
  if (asked !== location.hash) return;
  main.replaceChildren(page);
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${view || "new"}` ? "page" : null;
  }
  const title = main.querySelector("h1");
  document.title = `${title.textContent} · ssr-panel`;
  title.tabIndex = -1;
  title.focus({ preventScroll: true });
  scrollTo(0, 0);
}

addEventListener("hashchange", show);
// A draft that another tab has changed would otherwise be saved over.
addEventListener("storage", (event) => {
  if (event.key === DRAFT && ["", "#new"].includes(location.hash)) show();
});
show();
