// The Table tab: whose turn it is, the board, and the cards that lie face up.
import { showMine } from "./attack.js";
import { byId, dice, el, fitted, icon, nameplate, pawn, show, unseen } from "./dom.js";
import { historyRow } from "./history.js";
import { plot } from "./plot.js";
import { awardsOf } from "./recap.js";
import { entry } from "./reference.js";
import { tiles } from "./seats.js";
import { tip } from "./tips.js";
import { _ } from "./words.js";

const EARLIER_ROWS = 3; // under the latest news, on a TV

export function showTable(game) {
  byId("no-game").hidden = Boolean(game);
  byId("game").hidden = !game;
  if (!game) return show(byId("no-game"), null, waiting);

  const { prompt, latest, seats, board, recap } = game;
  const spoken = [latest.text, latest.detail, `${prompt.name} ${prompt.instruction}`]
    .filter(Boolean)
    .join(". ");
  show(byId("spoken"), spoken, () => spoken);
  if (byId("table").hidden) return;

  const mine = showMine(game, () => showTable(game));
  const earlier = game.history.slice(1, 1 + EARLIER_ROWS);
  show(byId("now"), [prompt, latest, game.face_down, earlier, seats, recap, game.tip], () =>
    now(game, earlier),
  );
  byId("now").classList.toggle("over", Boolean(recap));
  show(byId("seats"), [seats, game.ring, mine], () => tiles(game, mine));
  show(byId("board"), recap || [board, seats, mine], () => (recap ? plot(recap) : areas(game, mine)));
  show(byId("face-up"), seats, () => faceUp(seats));
}

export function news({ text, detail, by }) {
  return el("p", fitted(text), detail && el("small", fitted(detail)), by && el("small.by", fitted(by)));
}

function waiting() {
  const emblems = ["hunter", "shadow", "neutral"].map((side) => icon(side, side));
  return [el("p.emblems", emblems), el("p", _("The game will appear here when it begins."))];
}

function now({ prompt, latest, face_down, seats, recap, tip: taught }, earlier) {
  const side = (one) => el("li", { hue: one.hue }, icon(one.icon), unseen(one.title), el("b", one.count));
  return [
    el(
      "div.speaker",
      el("h2", prompt.colour ? nameplate(prompt) : fitted(prompt.name)),
      face_down.some((one) => one.count) &&
        el("ul.sides", { "aria-label": _("Cards still face down") }, face_down.map(side)),
    ),
    el("p.instruction", fitted(prompt.instruction)),
    el("div.news", dice(latest.dice), news(latest)),
    prompt.notes && el("p.reminder", icon("info"), prompt.notes),
    taught && tip(taught, "h3"),
    recap
      ? awardsOf(recap)
      : el(
          "ul.earlier",
          earlier.map((row) => historyRow(row, seats[row.seat])),
        ),
  ];
}

// The range shown is the viewer's own, or else the mover's.
function areas({ board, seats }, mine) {
  const { attack, area: stand } = mine || seats.find((seat) => seat.playing) || {};
  const standing = (seat) => el("span", pawn(seat.colour), unseen(seat.name));
  const card = (area) =>
    el(
      "li.area.panel",
      {
        hue: area.hue,
        is: { reach: attack && attack.areas.includes(area.icon), here: stand && stand.icon === area.icon },
      },
      el("b.totals", area.totals.join("·")),
      icon(area.icon),
      el("span.title", area.title),
      el(
        "span.pawns",
        area.seats.map((seat) => standing(seats[seat])),
      ),
    );
  return el("ol.areas", { "aria-label": _("Board") }, board.map(card));
}

function ability({ text, goal, ability_gone, ...character }) {
  return { ...character, kind: ability_gone, text: [ability_gone ? el("s", text) : text, goal] };
}

function faceUp(seats) {
  const cardsOf = ({ character, equipment, alive }) => [
    ...(character && alive ? [ability(character)] : []),
    ...equipment.map((card) => ({ ...card, text: [card.text] })),
  ];
  const holder = (seat) =>
    el(
      "article.panel.holder",
      el("h3", nameplate(seat)),
      cardsOf(seat).map((card) => entry(card, "h4")),
    );
  const holders = seats.filter((seat) => cardsOf(seat).length);
  return holders.length > 0 && [el("h2", _("Face up")), el("div.cards", holders.map(holder))];
}
