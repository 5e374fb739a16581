// The game's great moments, one after the other. spectacles.css moves them.
import { byId, el, fitted, icon, pawn, setChildren } from "./dom.js";

const PASSING = ["card", "miss", "block"];
let waiting = [];
let timer = null;

const medallion = (emblem, hue) => el("span.medallion", { hue }, icon("medallion"), icon(emblem));
const stroke = () => el("span.stroke", icon("slash", "ink"));

const PICTURES = {
  reveal: (subject) => medallion(subject),
  kill: (subject) => [medallion(subject), stroke(), el("span.seal", medallion("skull", "ink"))],
  card: (subject) => el("span.drawn", icon(subject, "night")),
  miss: (subject) => [stroke(), pawn(subject)],
  block: (subject) => [el("span.shield", icon("shield")), pawn(subject), stroke()],
  win: (subject) => [medallion(subject || "attack"), el("span.crown", icon("crown", "gold"))],
};

// A reveal, a death or the win is always seen out. Lesser ones give way, so that the page keeps up with play.
export function queueSpectacles(spectacles) {
  if (!spectacles.length || byId("table").hidden) return;
  const stays = ({ occasion }) => !PASSING.includes(occasion);
  const showing = waiting[0];
  waiting = [...waiting.filter(stays), ...spectacles];
  if (waiting[0] !== showing) play();
}

function play() {
  clearTimeout(timer);
  const [spectacle] = waiting;
  setChildren(byId("spectacle"), spectacle && stage(spectacle));
  if (spectacle) timer = setTimeout(next, 1000 * spectacle.seconds);
}

function next() {
  waiting.shift();
  play();
}

function stage({ occasion, hue, pawn: colour, caption, subject, title }) {
  return el(
    `div.spectacle.${occasion}`,
    { hue, onclick: next },
    el("p.caption", colour && pawn(colour), fitted(caption)),
    el("div.spot", PICTURES[occasion](subject)),
    el("p.title", fitted(title)),
  );
}

export function endSpectacles() {
  waiting = [];
  play();
}

export function flashWounds(before, after) {
  if (byId("table").hidden) return;
  for (const { seat, damage } of after.filter((one) => one.damage !== before[one.seat].damage)) {
    const tile = document.querySelector(`[data-seat="${seat}"]`);
    tile.classList.add(damage > before[seat].damage ? "hurt" : "healed");
    tile.onanimationend = () => tile.classList.remove("hurt", "healed");
  }
}
