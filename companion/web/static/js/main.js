// Joins the stream to the tabs.
import app from "./app.js";
import { fontsLoaded } from "./canvas.js";
import { byId } from "./dom.js";
import { keepFitting } from "./fit.js";
import { showGames } from "./games.js";
import { showHistory } from "./history.js";
import { follow } from "./live.js";
import { showNotes } from "./notes.js";
import { comeForward, showPlay } from "./play.js";
import { showReference } from "./reference.js";
import { setLive } from "./send.js";
import { endSpectacles, flashWounds, queueSpectacles } from "./spectacles.js";
import { showTable } from "./table.js";
import { isOpen, openTab, startTabs } from "./tabs.js";
import { _, language, switchLanguage, translatePage } from "./words.js";

let state = null;
let wholeHistory = false;

const isTv = () => matchMedia(byId("tv-style").media).matches;

function draw() {
  if (!state) return;
  if (app.plays) showPlay(state);
  showTable(state.game);
  showHistory(state.game);
  showReference(state.reference);
  showNotes(state.game);
  showGames(state.game);
}

function takeState(latest, isNews) {
  const before = state && state.game;
  const { game } = latest;
  const isSameGame = before && game && game.number === before.number;
  const hasBegun = state && game && !isSameGame;
  const earlier = state;
  state = latest;
  if (app.plays) comeForward(earlier, latest);
  if (hasBegun && (isOpen("games") || (isTv() && !app.plays)))
    openTab(app.plays ? "play" : "table", { unasked: true });
  draw();
  if (!isNews || !isSameGame || game.why !== "play") return endSpectacles();
  flashWounds(before.seats, game.seats);
  queueSpectacles(game.spectacles.filter(({ news }) => news > before.news));
}

function showTrouble(trouble) {
  const words = {
    lost: _("Not live: the device cannot be reached. Trying again…"),
    key: app.plays
      ? _("Not live: phone play is off, or its key has changed. Scan the code again.")
      : _("Not live: the key has changed. Scan the code again."),
    full: _("Not live: too many are watching. Trying again…"),
  };
  const text = words[trouble] || "";
  if (byId("banner").textContent !== text) byId("banner").textContent = text;
  setLive(!trouble);
  document.body.classList.toggle("stale", Boolean(trouble));
}

function start() {
  translatePage();
  startTabs(() => {
    endSpectacles();
    draw();
  });
  // Every font is fetched now, so that no later request can tell what was looked at.
  keepFitting(fontsLoaded());

  const address = () => `events?lang=${language}${wholeHistory ? "&history=all" : ""}`;
  const reconnect = follow(address, takeState, showTrouble);
  byId("language").onclick = () => {
    switchLanguage();
    draw();
    reconnect();
  };
  byId("earlier").onclick = () => {
    wholeHistory = true;
    reconnect();
  };
}

if (byId("too-old").hidden) start();
