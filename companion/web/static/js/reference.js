// Every character, card and rule. It is fetched when the game calls for it, and never for a look-up.
import app from "./app.js";
import { byId, el, icon, show } from "./dom.js";
import { ask } from "./live.js";
import { searcher } from "./search.js";
import { tip } from "./tips.js";
import { _, language } from "./words.js";

const RETRY_MS = 1000;
const WITHIN_MS = 10000;
let reference = null;
let search = null;
let wantedTag = null;
let chosen = 0;

export function showReference(tag) {
  if (tag !== wantedTag) load((wantedTag = tag));
  draw();
}

async function load(tag) {
  const { content } = await ask("reference.json", WITHIN_MS).catch(() => ({}));
  if (tag !== wantedTag) return;
  if (!content) return setTimeout(() => load(tag), RETRY_MS);
  reference = content;
  search = searcher(
    Object.keys(app.languages).map((code) => reference[code]),
    reference.simplified,
  );
  draw();
}

function draw() {
  if (!reference) return;
  const chapters = reference[language];
  const typed = byId("search").value.trim();
  const every = chapters.flatMap((chapter) => chapter.entries);
  const entries = typed ? search(typed).map((place) => every[place]) : chapters[chosen].entries;
  const note = typed ? _("Found: {count}", { count: entries.length }) : chapters[chosen].advice;
  show(byId("chapters"), null, () => chapters.map(chip));
  for (const [place, button] of [...byId("chapters").children].entries()) {
    button.setAttribute("aria-pressed", place === chosen && !typed);
  }
  show(byId("found"), note, () => note);
  show(byId("entries"), entries, () =>
    el(
      "div.cards",
      entries.map((one) =>
        el("article.panel", { hue: one.hue }, one.emblems ? tip(one, "h2") : entry(one, "h2")),
      ),
    ),
  );
}

function chip(chapter, place) {
  const onclick = () => {
    [chosen, byId("search").value] = [place, ""];
    draw();
  };
  return el("button", { onclick }, icon(chapter.icon), chapter.title);
}

export function entry({ title, english, kind, text, hue, icon: picture }, heading) {
  return el(
    "div.entry",
    { hue },
    icon(picture),
    el(heading, title, english && el("small", { lang: "en" }, english)),
    kind && el("p.kind", kind),
    text.map((paragraph) => el("p", paragraph)),
  );
}

byId("search").oninput = draw;
byId("search").before(icon("search"));
