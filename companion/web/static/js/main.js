// Joins the stream to the tabs.
import { fontsLoaded } from "./canvas.js";
import { byId } from "./dom.js";
import { keepFitting } from "./fit.js";
import { showGames } from "./games.js";
import { showHistory } from "./history.js";
import { follow } from "./live.js";
import { showNotes } from "./notes.js";
import { showReference } from "./reference.js";
import { endSpectacles, flashWounds, queueSpectacles } from "./spectacles.js";
import { showTable } from "./table.js";
import { isOpen, openTab, startTabs } from "./tabs.js";
import { _, language, switchLanguage, translatePage } from "./words.js";

let state = null;
let wholeHistory = false;

const isTv = () => matchMedia(byId("tv-style").media).matches;

function draw() {
  if (!state) return;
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
  state = latest;
  if (hasBegun && (isTv() || isOpen("games"))) openTab("table", { unasked: true });
  draw();
  if (!isNews || !isSameGame || game.why !== "play") return endSpectacles();
  flashWounds(before.seats, game.seats);
  queueSpectacles(game.spectacles.filter(({ news }) => news > before.news));
}

function showTrouble(trouble) {
  const words = {
    lost: _("Not live: the device cannot be reached. Trying again…"),
    key: _("Not live: the key has changed. Scan the code again."),
    full: _("Not live: too many are watching. Trying again…"),
  };
  const text = words[trouble] || "";
  if (byId("banner").textContent !== text) byId("banner").textContent = text;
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
