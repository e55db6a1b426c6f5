import {call, h, table} from "./parts.js";
import {DRAFT, designView} from "./design.js";
import {rateView} from "./rate.js";
import {studyView} from "./study.js";

const main = document.querySelector("main");
const choices = call("choices");
let rating;

async function studiesView(choices) {
  const studies = await call("studies");
  return h("div", {}, h("h1", {}, "Your studies"), h("p.soft", {}, `In the folder ${choices.folder}, with those run from the command line.`),
    studies.length
      ? table(["Study", "State", "Answers"], studies.map(it => [
        [h("a", {href: `#study/${encodeURIComponent(it.name)}`}, it.title), h("small", {}, it.name)], it.state, `${it.done} of ${it.total}`]))
      : h("p", {}, "None yet. ", h("a", {href: "#new"}, "Start one.")));
}

async function show() {
  const asked = location.hash, [view, name] = asked.slice(1).split("/");
  const views = {
    studies: studiesView,
    study: offered => studyView(offered, name),
    // Kept, so that a long rating goes on while another view shows.
    rate: offered => rating ??= rateView(offered),
  };
  const page = await choices.then(views[view] ?? designView).catch(error => h("div", {}, h("h1", {}, "That didn't work"), h("p.error", {}, error.message)));
  if (asked !== location.hash) return;
  main.replaceChildren(page);
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${view || "new"}` ? "page" : null;
  const title = Object.assign(main.querySelector("h1"), {tabIndex: -1});
  document.title = `${title.textContent} · ssr-panel`;
  title.focus({preventScroll: true});
  scrollTo(0, 0);
}

addEventListener("hashchange", show);
// A draft that another tab has changed would otherwise be saved over.
addEventListener("storage", event => event.key === DRAFT && ["", "#new"].includes(location.hash) && show());
show();
