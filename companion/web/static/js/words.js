// The viewer's language. The page's own words are listed in words.py; all others come translated.
import app from "./app.js";
import { byId, icon, setChildren } from "./dom.js";
import { recall, remember } from "./memory.js";

const codes = Object.keys(app.languages);
const preferred = [recall("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];

export let language = preferred.find((code) => codes.includes(code)) || codes[0];

const next = () => codes[(codes.indexOf(language) + 1) % codes.length];

export const _ = (text, values = {}) =>
  app.words[language][text].replace(/\{(\w+)\}/g, (_field, name) => values[name]);

export function switchLanguage() {
  language = next();
  remember("language", language);
  translatePage();
}

export function translatePage() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-words]")) {
    element.textContent = _(element.dataset.words);
    if (element.dataset.icon) element.prepend(icon(element.dataset.icon));
  }
  byId("search").placeholder = _("Search");
  byId("language").lang = next();
  setChildren(byId("language"), icon("language"), app.languages[next()]);
}
