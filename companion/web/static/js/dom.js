// Builds elements. Text only ever becomes text nodes, so no name can become markup.
import app from "./app.js";

export const byId = (id) => document.getElementById(id);

const present = (part) => part !== null && part !== undefined && part !== false && part !== "";

// el("p.advice", { hidden: true }, "text", child). Attributes may be left out, and `hue` names a colour.
export function el(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = parts[0] && parts[0].constructor === Object ? parts.shift() : {};
  for (const [name, value] of Object.entries(attributes).filter(([, value]) => present(value))) {
    if (name === "hue") element.style.setProperty("--hue", `var(--${value})`);
    else if (name === "is") element.classList.add(...Object.keys(value).filter((flag) => value[flag]));
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...parts.flat(2).filter(present));
  return element;
}

export function setChildren(container, ...parts) {
  container.textContent = "";
  container.append(...parts.flat(3).filter(present));
}

const shown = new WeakMap();

// Redraws only when the facts or the language change, which keeps the focus and a screen reader's place.
export function show(container, facts, draw) {
  const now = JSON.stringify([document.documentElement.lang, facts]);
  if (shown.get(container) === now) return;
  shown.set(container, now);
  setChildren(container, draw());
}

export const glyph = (name) => app.glyphs[name] || app.glyphs.card;

export const icon = (name, hue) => el("span.icon", { "aria-hidden": "true", "data-glyph": glyph(name), hue });

export const unseen = (text) => el("span.unseen", text);

export function pawn(colour) {
  const shape = app.pawns[colour];
  return el("span.pawn", icon(`${shape}-rim`, `${colour}-rim`), icon(shape, `${colour}-fill`));
}

// Words that fit.js sets smaller, or else wraps, where they are too long.
export const fitted = (...parts) => el("bdi.fitted", parts);

export const nameplate = ({ name, colour }) => el("span.nameplate", pawn(colour), fitted(name));

// Which cells of a 3 × 3 grid hold a pip.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const CELL_EM = 0.213;

// One that the camera is unsure of is gold, and one that it did not see shows a question mark.
export function die({ kind, value, sure = true }) {
  const pip = (cell) => `${((cell % 3) + 1) * CELL_EM}em ${(Math.floor(cell / 3) + 1) * CELL_EM}em`;
  const face =
    kind === "d6" && value ? el("i", { "--pips": PIPS[value].map(pip).join() }) : el("b", value || "?");
  const label = `${kind}: ${value || ""}${sure ? "" : "?"}`;
  return el(
    `span.die.${kind}`,
    { role: "img", "aria-label": label, hue: !sure && "gold" },
    icon(`${kind}-blank`),
    face,
  );
}

export const dice = (thrown) => thrown.length > 0 && el("span.dice", thrown.map(die));
