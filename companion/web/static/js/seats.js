// A tile for each seat, as on the device.
import app from "./app.js";
import { el, fitted, icon, nameplate, unseen } from "./dom.js";
import { _ } from "./words.js";

const TV_COLUMNS = 12; // shared evenly by two, three or four tiles

// Clockwise. On a TV they go along the top, and back along the bottom.
export function tiles({ seats, ring, track }, mine) {
  const far = Math.floor(ring.length / 2);
  return ring.map((seat, place) => {
    const onTop = place < far;
    const span = TV_COLUMNS / (onTop ? far : ring.length - far);
    const column = 1 + span * (onTop ? place : ring.length - 1 - place);
    const position = { "--row": onTop ? 1 : 3, "--column": column, "--span": span };
    return tile(seats[seat], track, mine, position);
  });
}

function tile(seat, track, mine, position) {
  const { character, playing, won, alive } = seat;
  const target = mine && mine.attack && mine.attack.targets.some((one) => one.seat === seat.seat);
  return el(
    "li.tile.panel",
    { ...position, hue: seat.colour, "data-seat": seat.seat, is: { playing, won, target, gone: !alive } },
    el("h3", nameplate(seat), playing && unseen(_("Their turn"))),
    el("span.emblem", character ? icon(character.icon, character.hue) : icon("card", "faint")),
    alive ? damage(seat, track) : departure(seat),
    el(
      "div.facts",
      fitted(
        won && el("span.winner", { hue: "gold" }, icon("crown"), _("Winner")),
        character && el("span.character", { hue: character.hue }, character.title),
        seat.area && el("span.place", icon(seat.area.icon, seat.area.hue), el("span", seat.area.title)),
        change(seat),
        seat.arms && el("span.arms", { hue: "gold" }, icon("attack"), seat.arms),
        target && el("span.in-range", { hue: "blood" }, _("In your range")),
      ),
    ),
    statuses(seat),
    gear(seat),
    damageTrack(seat, track),
  );
}

function damage(seat, track) {
  const figure = el("b", { hue: seat.damage >= track.danger ? "blood" : "ink" }, seat.damage);
  return el("p.damage", unseen(_("Damage")), figure);
}

function departure({ left }) {
  return el("p.damage", icon(left ? "door" : "skull", "faint"), unseen(left ? _("Went home") : _("Dead")));
}

function change({ was, damage, alive }) {
  return (
    was !== null && alive && el("span.change", { hue: damage > was ? "blood" : "heal" }, `${was} → ${damage}`)
  );
}

function statuses(seat) {
  const status = ({ title, word }) => el("span.status", { hue: word }, icon(app.statuses[word]), title);
  return seat.statuses.length > 0 && el("p.statuses", fitted(seat.statuses.map(status)));
}

function gear({ statuses, equipment }) {
  const card = (one) => el("li", icon(one.icon, one.hue), fitted(one.title));
  const few = equipment.length <= (statuses.length ? 1 : 2);
  return el("ul.gear", { is: { few } }, equipment.map(card));
}

// Each damage at which a character can die is numbered.
function damageTrack({ damage, fatal, alive }, { danger, end }) {
  const cell = (_unused, index) => {
    const at = index + 1;
    const is = {
      taken: alive && at <= damage,
      danger: at >= danger,
      fatal: fatal.includes(at),
      beyond: at > Math.max(...fatal),
    };
    return el("span", { is }, fatal.includes(at) && at);
  };
  return el("div.track", { "aria-hidden": "true" }, Array.from({ length: end }, cell));
}
