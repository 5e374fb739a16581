// Draws what the table offers as buttons. Each holds the key of its tap, which play.js sends.
import { dice, die, el, fitted, icon, nameplate, pawn, unseen } from "./dom.js";
import { _ } from "./words.js";

export function button(
  { tap, label, icon: picture, hue, colour, english, on_offer, confirm },
  kind = "plain",
) {
  return el(
    `button.${kind}`,
    { "data-tap": tap, "data-confirm": confirm, disabled: !on_offer, hue },
    (colour || picture) && el("span.pictures", colour && pawn(colour), picture && icon(picture)),
    el("span.label", label, english && el("small", { lang: "en" }, english)),
  );
}

function seat({ tap, label, icon: picture, hue, damage, ...who }) {
  return el(
    "button.seat",
    { "data-tap": tap, hue },
    el("span.label", nameplate(who), label && el("span.effect", icon(picture), fitted(label))),
    el("b.figure", unseen(_("Damage")), damage),
  );
}

function area({ tap, title, totals, hue }) {
  return el(
    "button.place",
    { "data-tap": tap, hue },
    el("b.figure", totals.join("·")),
    el("span.label", title),
  );
}

function roll({ tap, dice: thrown, result }) {
  return el("button.roll", { "data-tap": tap }, dice(thrown), result !== null && el("b", result));
}

function face({ tap, shown, ...one }) {
  return el("button.roll", { "data-tap": tap, "aria-pressed": String(shown) }, die(one));
}

const group = (kind, parts) =>
  parts.length > 0 && el(`div.${kind}`, { "--rows": Math.ceil(parts.length / 2) }, parts);

// A yes lies in the half where the last tap did not, so that no second touch can give it.
export function yesAndNo(yes, no, details, yesOnTop) {
  const parts = [
    yes,
    el(
      "div.details",
      details.map((line) => el("p", line)),
    ),
    no,
  ];
  return el("div.confirmation", yesOnTop ? parts : parts.reverse());
}

export function choicesOf(ask, yesOnTop) {
  const wayOut = ask.way_out && button(ask.way_out, "quiet");
  if (ask.form === "confirmation") {
    const [yes, no] = ask.buttons;
    return yesAndNo(button(yes, "primary"), el("div.row", button(no), wayOut), ask.details, yesOnTop);
  }
  if (ask.form === "picker") {
    const kind = ask.buttons.length > 8 ? "picker.many" : "picker.pairs";
    return [
      group(
        kind,
        ask.buttons.map((one) => button(one)),
      ),
      wayOut,
    ];
  }
  return [
    ask.answer && button(ask.answer, "primary"),
    ask.faces.map((row) => group("pad", row.map(face))),
    group(ask.pad.length > 6 ? "pad" : "pad.one-die", ask.pad.map(roll)),
    group("pairs", ask.areas.map(area)),
    group("pairs", ask.seats.map(seat)),
    // An empty slot keeps its place.
    group(
      "slots",
      ask.buttons.map((one) => (one ? button(one) : el("span"))),
    ),
  ];
}

// The cards that are face down. A tap on one opens the picker for it.
export function faceDown(sheets, seats) {
  const card = ({ seat: number, reveal: { tap, label } }) =>
    el(
      "button.quiet",
      { "data-tap": tap },
      pawn(seats[number].colour),
      icon("card"),
      unseen(`${label}: ${seats[number].name}`),
    );
  const hidden = sheets.filter((sheet) => sheet.reveal);
  return hidden.length > 0 && [el("small", hidden[0].reveal.label), el("div", hidden.map(card))];
}

export function playersOf(sheets, seats) {
  const one = ({ seat: number }) => {
    const { name, colour, damage } = seats[number];
    const parts = [
      el("span.label", nameplate({ name, colour })),
      el("b.figure", unseen(_("Damage")), damage),
    ];
    return el("button.seat", { "data-open": `sheet ${number}`, hue: colour }, parts);
  };
  return group("pairs", sheets.map(one));
}

// What one player may do at any time, and their damage.
export function sheetOf({ buttons, damages }, { damage }) {
  const figure = (tap, value) =>
    el("button", { "data-tap": tap, "aria-pressed": String(value === damage) }, el("b.figure", value));
  return [
    group(
      "pairs",
      buttons.map((one) => button(one)),
    ),
    damages.length > 0 && [el("small", _("Damage")), el("div.damages", damages.map(figure))],
  ];
}
