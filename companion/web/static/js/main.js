// Joins the stream to the tabs.
import { byId } from "./dom.js";
import { showGames } from "./games.js";
import { showHistory } from "./history.js";
import { follow } from "./live.js";
import { showNotes } from "./notes.js";
import { showReference } from "./reference.js";
import { endSpectacles, flashWounds, playSpectacles } from "./spectacles.js";
import { showTable } from "./table.js";
import { _, language, switchLanguage, translatePage } from "./words.js";

const tabs = document.querySelectorAll("[data-tab]");
let state = null;
let wholeHistory = false;

function draw() {
  if (!state) return;
  showTable(state.game);
  showHistory(state.game);
  showReference(state.reference);
  showNotes(state.game);
  showGames(state.game);
}

function takeState(latest, isNews) {
  const before = state?.game;
  const { game } = latest;
  state = latest;
  draw();
  if (!isNews || game?.why !== "play" || game.number !== before?.number) return endSpectacles();
  flashWounds(before.seats, game.seats);
  if (game.spectacles.length) playSpectacles(game.spectacles);
}

function showTrouble(trouble) {
  const words = {
    lost: _("Not live: the device cannot be reached. Trying again…"),
    key: _("Not live: the key has changed. Scan the code again."),
    full: _("Not live: too many are watching. Trying again…"),
  };
  const text = words[trouble] ?? "";
  if (byId("banner").textContent !== text) byId("banner").textContent = text;
  document.body.classList.toggle("stale", Boolean(trouble));
}

function openTab(name) {
  for (const tab of tabs) {
    tab.setAttribute("aria-current", tab.dataset.tab === name);
    byId(tab.dataset.tab).hidden = tab.dataset.tab !== name;
  }
  scrollTo(0, 0);
  endSpectacles();
  draw();
}

translatePage();
openTab("table");
// Fetched now, so that no later request can tell what was looked at.
document.fonts.forEach((font) => font.load());

const address = () => `events?lang=${language}${wholeHistory ? "&history=all" : ""}`;
const reconnect = follow(address, takeState, showTrouble);

for (const tab of tabs) tab.onclick = () => openTab(tab.dataset.tab);
byId("language").onclick = () => {
  switchLanguage();
  draw();
  reconnect();
};
byId("earlier").onclick = () => {
  wholeHistory = true;
  reconnect();
};
