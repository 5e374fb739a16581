// The notes of the last few games, as this browser keeps them. Its tabs share them.
import { recall, remember } from "./memory.js";

const GAMES_KEPT = 20;

// Latest first. Each page is { game, seats }, where `seats` has the notes by seat.
// Release 1.1.0 kept one page, in no list.
const pages = () => [recall("notes") || []].flat();

export const idOf = (game) => `${game.number} ${game.started}`;

const pageOf = (game) => pages().find((page) => page.game === idOf(game));

function keep(game, seats) {
  const others = pages().filter((page) => page.game !== idOf(game));
  remember("notes", [{ game: idOf(game), seats }, ...others].slice(0, GAMES_KEPT));
}

// An earlier game that is gone on with has a new number, but the time at which it first began.
export function turnTo(game) {
  if (pageOf(game)) return;
  const earlier = game.reopened && pages().find((page) => page.game.endsWith(` ${game.started}`));
  if (earlier) keep(game, earlier.seats);
}

export function noteOn(game, seat) {
  const page = pageOf(game);
  return (page && page.seats[seat]) || {};
}

export function writeNote(game, seat, field, value) {
  const { seats } = pageOf(game) || {};
  keep(game, { ...seats, [seat]: { ...noteOn(game, seat), [field]: value } });
}
