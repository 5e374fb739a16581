// Everyone's damage over the turns.
import { colour, fill, fontsLoaded, stamp, stampPawn, write } from "./canvas.js";
import { el } from "./dom.js";
import { _ } from "./words.js";

const WIDTH = 800;
const HEIGHT = 440;
const SHARPNESS = 2;
const MOST_TURN_LABELS = 8;
const DASH = 7;
const MARK = 30;
const LABEL = { size: 22, hue: "dim", align: "center" };

export function plot(recap) {
  const course = (seat) => `${seat.name}: ${seat.fate.lines.join(", ")}`;
  const label = [_("Damage"), ...recap.seats.map(course)].join(". ");
  const canvas = el("canvas.plot.panel", {
    width: WIDTH * SHARPNESS,
    height: HEIGHT * SHARPNESS,
    role: "img",
    "aria-label": label,
  });
  const pen = canvas.getContext("2d");
  pen.scale(SHARPNESS, SHARPNESS);
  fontsLoaded().then(() => drawPlot(pen, recap, { x: 0, y: 0, w: WIDTH, h: HEIGHT }));
  return canvas;
}

export function drawPlot(pen, recap, room) {
  const axes = { x: room.x + 60, y: room.y + 32, w: room.w - 95, h: room.h - 110 };
  const at = (turn, damage) => ({
    x: axes.x + (axes.w * turn) / Math.max(recap.turns, 1),
    y: axes.y + axes.h * (1 - Math.min(damage / recap.track.end, 1)),
  });
  drawAxes(pen, recap, axes, at);
  for (let turn = 1; turn <= recap.turns; turn++) drawTurn(pen, recap.seats, turn, at);
  const ends = recap.seats.map(({ damage_by_turn: damage }) =>
    at(damage.length - 1, damage[damage.length - 1]),
  );
  for (const [place, end] of ends.entries()) {
    const aside = end.x > axes.x + axes.w / 2 ? -MARK : MARK;
    const covers = (other) => Math.hypot(end.x - other.x, end.y - other.y) < MARK * 0.8;
    while (ends.slice(0, place).some(covers)) end.x += aside;
    drawEnd(pen, recap.seats[place], end);
  }
}

function drawAxes(pen, { turns, track }, axes, at) {
  fill(pen, { ...axes, h: at(0, track.danger).y - axes.y }, "blood", 0.07);
  for (let damage = 0; damage <= track.end; damage += 2) {
    fill(pen, { ...axes, y: at(0, damage).y, h: 1 }, "edge");
    write(pen, damage, axes.x - 28, at(0, damage).y, LABEL);
  }
  const step = turns <= MOST_TURN_LABELS ? 1 : 5 * Math.ceil(turns / MOST_TURN_LABELS / 5);
  for (let turn = 0; turn <= turns; turn += step)
    write(pen, turn, at(turn, 0).x, axes.y + axes.h + 30, LABEL);
  write(pen, _("Turns played"), axes.x + axes.w / 2, axes.y + axes.h + 58, LABEL);
}

// Those whose damage runs alike share one line, taking turns in its dashes.
function drawTurn(pen, seats, turn, at) {
  const course = (seat) => seat.damage_by_turn.slice(turn - 1, turn + 1);
  for (const seat of seats.filter((one) => course(one).length === 2)) {
    const alike = seats.filter((other) => String(course(other)) === String(course(seat)));
    const [from, to] = course(seat).map((damage, step) => at(turn - 1 + step, damage));
    pen.save();
    pen.setLineDash(alike.length > 1 ? [DASH, DASH * (alike.length - 1)] : []);
    Object.assign(pen, {
      strokeStyle: colour(seat.colour),
      lineWidth: 4,
      lineCap: alike.length > 1 ? "butt" : "round",
      lineDashOffset: from.x + DASH * alike.indexOf(seat),
    });
    pen.beginPath();
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
    pen.stroke();
    pen.restore();
  }
}

function drawEnd(pen, seat, { x, y }) {
  if (!seat.died) return stampPawn(pen, seat.colour, x, y, MARK);
  stamp(pen, "round", x, y, MARK * 1.3, "night");
  stamp(pen, "skull", x, y, MARK, seat.colour);
}
