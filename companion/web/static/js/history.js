// All that has happened, latest first, a turn at a time.
import { byId, dice, el, nameplate, pawn, show } from "./dom.js";
import { _ } from "./words.js";

const AT_THE_TOP_PX = 40;
let game = null;
let rows = [];

// While the reader is further down, nothing is added or changed above them.
export function showHistory(latest) {
  const isHeld =
    game && latest && latest.number === game.number && rows.length > 0 && scrollY > AT_THE_TOP_PX;
  game = latest;
  if (byId("history").hidden) return;
  const told = game ? game.history : [];
  const oldest = isHeld && rows[rows.length - 1].place;
  rows = isHeld ? [...rows, ...told.filter((row) => row.place < oldest)] : told;
  const players = game && game.seats.map(({ name, colour }) => ({ name, colour }));
  byId("earlier").hidden = !game || !game.has_earlier;
  byId("latest").hidden = JSON.stringify(rows[0]) === JSON.stringify(told[0]);
  show(byId("turns"), [rows, players], () =>
    rows.length
      ? turnsOf(rows).map((turn) => turnPanel(turn, players))
      : el("p.empty", _("Nothing has happened yet")),
  );
}

addEventListener("scroll", () => scrollY <= AT_THE_TOP_PX && showHistory(game));
byId("latest").onclick = () => scrollTo(0, 0);

function turnsOf(rows) {
  const turns = [];
  for (const row of rows) {
    const last = turns[turns.length - 1];
    if (last && last.turn === row.turn && last.seat === row.seat) last.rows.push(row);
    else turns.push({ turn: row.turn, seat: row.seat, rows: [row] });
  }
  return turns;
}

function turnPanel({ turn, seat, rows }, players) {
  const heading = el("h3", nameplate(players[seat]), turn > 0 && el("small", _("Turn {turn}", { turn })));
  return el(
    "article.panel.turn",
    { hue: players[seat].colour },
    heading,
    el(
      "ul",
      rows.map((row) => historyRow(row)),
    ),
  );
}

export function historyRow(row, player) {
  return el(
    "li.act",
    player && pawn(player.colour),
    el("p", row.text, row.detail && el("small", row.detail)),
    dice(row.dice),
  );
}
