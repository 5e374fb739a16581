// The game's great moments, one after the other. spectacles.css moves them.
import { byId, el, icon, pawn } from "./dom.js";

let timer = null;

const medallion = (emblem, hue) => el("span.medallion", { hue }, icon("medallion"), icon(emblem));
const stroke = () => el("span.stroke", icon("slash", "ink"));

const PICTURES = {
  reveal: (subject) => medallion(subject),
  kill: (subject) => [medallion(subject), stroke(), el("span.seal", medallion("skull", "ink"))],
  card: (subject) => el("span.drawn", icon(subject, "night")),
  miss: (subject) => [stroke(), pawn(subject)],
  block: (subject) => [el("span.shield", icon("shield")), pawn(subject), stroke()],
  win: (subject) => [medallion(subject ?? "attack"), el("span.crown", icon("crown", "gold"))],
};

export function playSpectacles([spectacle, ...rest]) {
  endSpectacles();
  if (!spectacle || byId("table").hidden) return;
  const stage = el(
    `div.spectacle.${spectacle.occasion}`,
    { hue: spectacle.hue, onclick: endSpectacles },
    el("p.caption", spectacle.pawn && pawn(spectacle.pawn), el("span", spectacle.caption)),
    el("div.spot", PICTURES[spectacle.occasion](spectacle.subject)),
    el("p.title", spectacle.title),
  );
  byId("spectacle").append(stage);
  timer = setTimeout(() => playSpectacles(rest), 1000 * spectacle.seconds);
}

export function endSpectacles() {
  clearTimeout(timer);
  byId("spectacle").replaceChildren();
}

export function flashWounds(before, after) {
  if (byId("table").hidden) return;
  for (const { seat, damage } of after.filter((one) => one.damage !== before[one.seat].damage)) {
    const tile = document.querySelector(`[data-seat="${seat}"]`);
    tile.classList.add(damage > before[seat].damage ? "hurt" : "healed");
    tile.onanimationend = () => tile.classList.remove("hurt", "healed");
  }
}
