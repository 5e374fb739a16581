// Whom the viewer suspects.
import { byId, el, icon, nameplate, show } from "./dom.js";
import { idOf, noteOn, turnTo, writeNote } from "./notebook.js";
import { _ } from "./words.js";

const LONGEST_NOTE = 500;
let game = null;

export function showNotes(latest) {
  game = latest;
  if (!game) return show(byId("suspects"), null, () => el("p.empty", _("There is no game to show.")));
  turnTo(game);

  // Only the public facts are redrawn during play, so that nobody is interrupted while typing.
  const colours = game.seats.map((seat) => seat.colour);
  show(byId("suspects"), [idOf(game), colours], () => colours.map(suspect));
  game.seats.forEach(({ name, colour, character, hermit }, seat) => {
    const panel = byId("suspects").children[seat];
    panel.setAttribute("aria-label", name);
    show(panel.querySelector("h3"), name, () => nameplate({ name, colour }));
    show(panel.querySelector(".known"), [character, hermit], () => known(character, hermit));
  });
  fillIn();
}

// From what is kept, which another tab may have added to.
function fillIn() {
  if (!game || byId("notes").hidden) return;
  game.seats.forEach(({ seat }) => {
    const [panel, note] = [byId("suspects").children[seat], noteOn(game, seat)];
    for (const box of panel.querySelectorAll("input")) box.checked = Boolean(note[box.name]);
    const [field, text] = [panel.querySelector("textarea"), note.text || ""];
    if (field.value !== text) field.value = text;
    panel.querySelector(".note").dataset.text = text;
  });
}

function suspect(colour, seat) {
  const write = (field, value) => {
    writeNote(game, seat, field, value);
    fillIn();
  };
  const mark = ({ icon: side, title, hue }) => {
    const box = el("input.unseen", {
      type: "checkbox",
      name: side,
      onchange: () => write(side, box.checked),
    });
    return el("label", { hue }, box, el("span", icon(side), title));
  };
  const field = el("textarea", {
    rows: 2,
    placeholder: _("Notes"),
    "aria-label": _("Notes"),
    maxlength: LONGEST_NOTE,
    autocomplete: "off",
    spellcheck: "false",
    oninput: () => write("text", field.value),
  });
  return el(
    "article.panel.suspect",
    { hue: colour, role: "group" },
    el("h3"),
    el("ul.known"),
    el("div.marks", game.face_down.map(mark)),
    el("div.note", field),
  );
}

function known(character, hermit) {
  const card = ({ turn, text }) =>
    el(
      "li",
      icon("hermit", "hermit-deck"),
      el("span", text),
      turn > 0 && el("small", _("Turn {turn}", { turn })),
    );
  return [character && el("li", icon(character.icon, character.hue), character.title), hermit.map(card)];
}

addEventListener("storage", fillIn);
