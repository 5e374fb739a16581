// A game's recap as one picture, drawn in the browser.
import app from "./app.js";
import { colour, fill, fontsLoaded, stamp, stampPawn, write } from "./canvas.js";
import { el } from "./dom.js";
import { drawPlot } from "./plot.js";
import { _ } from "./words.js";

const WIDTH = 1080;
const MARGIN = 40;
const GAP = 12;
const HEADING_H = 210;
const PLOT_H = 500;
const CARD_H = 116;
const NOTE_H = 56;
const KEEP_MS = 60000; // for the browser to take the file

export async function savePicture(recap) {
  await fontsLoaded();
  const href = URL.createObjectURL(await new Promise((done) => poster(recap).toBlob(done)));
  el("a", { href, download: `game-${recap.number}.png` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

const heightOf = (cards) => Math.ceil(cards.length / 2) * (CARD_H + GAP);

function poster(recap) {
  const chart = { x: MARGIN, y: HEADING_H, w: WIDTH - 2 * MARGIN, h: PLOT_H };
  const rolesY = chart.y + chart.h + GAP;
  const awardsY = rolesY + heightOf(recap.seats) + (recap.provisional ? NOTE_H : 2 * GAP);
  const canvas = el("canvas", { width: WIDTH, height: awardsY + heightOf(recap.awards) + MARGIN });
  const pen = canvas.getContext("2d");
  fill(pen, { x: 0, y: 0, w: WIDTH, h: canvas.height }, "night");

  const centred = { align: "center", width: chart.w };
  write(pen, `${_("Shadow Hunters")} · ${recap.day}`, WIDTH / 2, 52, {
    ...centred,
    size: 28,
    hue: "dim",
    font: "serif",
  });
  write(pen, recap.verdict, WIDTH / 2, 116, { ...centred, size: 68, hue: "gold", font: "serif" });
  write(pen, recap.length, WIDTH / 2, 174, { ...centred, size: 26, hue: "dim" });
  plate(pen, chart, "panel", "edge");
  drawPlot(pen, recap, chart);
  const winnersFirst = [...recap.seats].sort((one, other) => other.won - one.won);
  winnersFirst.forEach((seat, place) => drawRole(pen, cell(rolesY, place), seat));
  if (recap.provisional && recap.awards.length) {
    write(pen, _("Provisional, until every card is turned"), WIDTH / 2, awardsY - NOTE_H / 2, {
      ...centred,
      size: 24,
      hue: "dim",
    });
  }
  recap.awards.forEach((award, place) => drawAward(pen, cell(awardsY, place), award, recap.seats));
  return canvas;
}

function cell(top, place) {
  const w = (WIDTH - 2 * MARGIN - GAP) / 2;
  return {
    x: MARGIN + (place % 2) * (w + GAP),
    y: top + Math.floor(place / 2) * (CARD_H + GAP),
    w,
    h: CARD_H,
  };
}

function plate(pen, room, tint, edge) {
  fill(pen, room, "panel");
  fill(pen, room, tint, 0.08);
  Object.assign(pen, { strokeStyle: colour(edge), lineWidth: 2 });
  pen.strokeRect(room.x, room.y, room.w, room.h);
}

// A picture at the left, and three lines beside it. Returns where they start.
function card(pen, room, icon, hue, edge, footnote) {
  const x = room.x + CARD_H;
  plate(pen, room, hue, edge);
  stamp(pen, icon, room.x + CARD_H / 2, room.y + CARD_H / 2, 76, hue);
  write(pen, footnote, x, room.y + 94, { size: 19, hue: "dim", width: room.w - CARD_H - GAP });
  return { x, first: room.y + 29, second: room.y + 64, width: room.w - CARD_H - GAP };
}

function drawRole(pen, room, { character, won, name, colour: pawn, fate }) {
  const hue = character ? character.hue : "faint";
  const { x, first, second, width } = card(
    pen,
    room,
    character ? character.icon : "card",
    hue,
    won ? "gold" : "edge",
    fate.lines.join(" · "),
  );
  stampPawn(pen, pawn, x + 14, first, 30);
  write(pen, name, x + 38, first, { size: 32, font: "serif", width: width - 80 });
  write(pen, character ? character.title : _("Card not turned"), x, second, { size: 24, hue, width });
  if (won) stamp(pen, "crown", x + width - 20, first, 36, "gold");
}

function drawAward(pen, room, { word, title, measure, seats }, players) {
  const { x, first, second, width } = card(pen, room, app.honours[word], word, "edge", measure);
  write(pen, title, x, first, { size: 28, hue: word, font: "serif", width });
  write(pen, seats.map((seat) => players[seat].name).join(" · "), x, second, { size: 24, width });
}
