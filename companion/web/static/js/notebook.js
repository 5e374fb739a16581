// The notes of the last few games, as this browser keeps them. Its tabs share them.
import { recall, remember } from "./memory.js";

const GAMES_KEPT = 20;

// Latest first. Each page is { game, opening, seats }, where `seats` has the notes by seat.
// Release 1.1.0 kept one page, in no list.
const pages = () => [recall("notes") || []].flat();

const last = (items) => items[items.length - 1];

export const idOf = (game) => `${game.number} ${game.started}`;

const pageOf = (game) => pages().find((page) => page.game === idOf(game));

function keep(game, seats) {
  const others = pages().filter((page) => page.game !== idOf(game));
  remember(
    "notes",
    [{ game: idOf(game), opening: last(game.opening), seats }, ...others].slice(0, GAMES_KEPT),
  );
}

// An earlier game that is gone on with has a new number, but opens with the same acts.
export function turnTo(game) {
  const own = pageOf(game);
  if (own && own.opening === last(game.opening)) return;
  const page = own || pages().find((earlier) => game.opening.includes(earlier.opening));
  keep(game, page ? page.seats : {});
}

export function noteOn(game, seat) {
  const page = pageOf(game);
  return (page && page.seats[seat]) || {};
}

export function writeNote(game, seat, field, value) {
  const { seats } = pageOf(game) || {};
  keep(game, { ...seats, [seat]: { ...noteOn(game, seat), [field]: value } });
}
