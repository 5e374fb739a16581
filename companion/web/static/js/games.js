// The Games tab: this game's recap once it is over, and the stored games, a few at a time.
import { byId, el, pawn, setChildren, show } from "./dom.js";
import { ask } from "./live.js";
import { recapOf, recordLink } from "./recap.js";
import { _, language } from "./words.js";

const AT_A_TIME = 5;
const WITHIN_MS = 12000; // the device gives up after 10 s
const RETRY_MS = 1000;
let list = null; // { game, language, next, loading }

export function showGames(game) {
  if (byId("games").hidden) return;
  const number = game ? game.number : 0;
  show(byId("this-game"), [number, game && game.recap], () => thisGame(game));
  byId("past-heading").hidden = number < 2;
  if (!list || list.game !== number || list.language !== language) {
    list = { game: number, language, next: number - 1, loading: false };
    setChildren(byId("past-games"));
    loadMore(list);
  }
}

function thisGame(game) {
  if (!game) return el("p.empty", _("There is no game to show."));
  if (game.recap) return recapOf(game.recap);
  const advice = el("p.advice", _("Its recap will be here when it is over."));
  return el("article.panel", el("h2", _("This game")), advice, el("p.saving", recordLink(game.number)));
}

async function loadMore(mine) {
  if (mine.loading) return;
  mine.loading = true;
  byId("older").hidden = true;
  const last = Math.max(mine.next - AT_A_TIME, 0);
  while (mine === list && mine.next > last) {
    const { status, content } = await ask(`games/${mine.next}.json?lang=${language}`, WITHIN_MS).catch(
      () => ({}),
    );
    if (mine !== list) return;
    if (status === 200 || status === 404) {
      byId("past-games").append(content ? pastGame(content) : unreadable(mine.next));
      mine.next--;
    } else {
      await new Promise((later) => setTimeout(later, RETRY_MS)); // the banner says what is wrong
    }
  }
  mine.loading = false;
  byId("older").hidden = list.next < 1;
}

const title = (number) => el("b", _("Game {number}", { number }));

function pastGame(recap) {
  const pawns = recap.seats.map((seat) => el("span", { is: { lost: !seat.won } }, pawn(seat.colour)));
  const summary = el(
    "summary",
    title(recap.number),
    el("span.pawns", pawns),
    el("small", `${recap.day} · ${recap.verdict}`),
  );
  const body = el("div");
  return el("details.panel", { ontoggle: () => show(body, null, () => recapOf(recap)) }, summary, body);
}

const unreadable = (number) => el("article.panel", title(number), el("p.saving", recordLink(number)));

byId("older").onclick = () => loadMore(list);
