// The Play tab during the set-up: each player types their own name on their colour.
import { byId, el, icon, pawn, show } from "./dom.js";
import { takeSeat } from "./my-seat.js";
import { send } from "./send.js";
import { _ } from "./words.js";

export function showChairs({ chairs, longest_name }) {
  const colours = chairs && chairs.map((chair) => chair.colour);
  show(byId("chairs"), Boolean(colours), () =>
    colours
      ? [
          el("h2", _("Who is playing?")),
          el("p.advice", _("Tap your colour on the device. Then type your name beside it here.")),
          el("div.chairs"),
        ]
      : el("p.empty", _("The game will appear here when it begins.")),
  );
  if (!chairs) return;

  // Rows stay as others come and go, so that nobody is interrupted while typing.
  const list = byId("chairs").querySelector(".chairs");
  for (const row of [...list.children]) if (!colours.includes(row.dataset.colour)) row.remove();
  chairs.forEach((chair, place) => {
    const row =
      list.querySelector(`[data-colour=${chair.colour}]`) || list.appendChild(rowFor(chair, longest_name));
    const field = row.querySelector("input");
    row.style.order = place;
    row.dataset.was = chair.known_as;
    field.setAttribute("aria-label", (field.placeholder = chair.name));
    const isBeingTyped = field.value !== field.defaultValue;
    field.defaultValue = chair.typed ? chair.name : "";
    if (!isBeingTyped) field.value = field.defaultValue;
    markUnsent(row);
  });
}

function markUnsent(row) {
  const field = row.querySelector("input");
  row.querySelector("button").classList.toggle("primary", field.value !== field.defaultValue);
}

function rowFor({ colour }, longest) {
  const field = el("input", {
    maxlength: longest,
    autocomplete: "off",
    autocapitalize: "words",
    spellcheck: "false",
  });
  const row = el(
    "form.chair",
    { "data-colour": colour },
    pawn(colour),
    field,
    el("button", icon("check"), _("That is me")),
  );
  field.oninput = () => markUnsent(row);
  row.onsubmit = async (event) => {
    event.preventDefault();
    const name = (field.value = field.value.trim().replace(/\s+/g, " "));
    const { error } = await send("name", { colour, name, was: row.dataset.was });
    if (error) return;
    // A blank name is the colour's own, which is known in English.
    takeSeat({ known_as: name || colour[0].toUpperCase() + colour.slice(1) });
    for (const other of row.parentNode.children) other.classList.toggle("mine", other === row);
    field.blur();
  };
  return row;
}
