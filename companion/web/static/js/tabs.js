// Which tab is open. It stands in the address, so that a reload keeps it and Back returns to the one before.
import app from "./app.js";
import { byId } from "./dom.js";

const buttons = [...document.querySelectorAll("[data-tab]")];
let onOpened = null;

export const isOpen = (name) => !byId(name).hidden;

function showTab() {
  const offered = buttons.filter((button) => !button.hidden);
  const chosen = offered.find((button) => location.hash === `#/${button.dataset.tab}`) || offered[0];
  for (const button of buttons) {
    button.setAttribute("aria-current", button === chosen);
    byId(button.dataset.tab).hidden = button !== chosen;
  }
  document.body.dataset.open = chosen.dataset.tab;
  scrollTo(0, 0);
  onOpened();
}

// What the page opens by itself adds no step for Back.
export function openTab(name, { unasked = false } = {}) {
  if (unasked) history.replaceState(null, "", `#/${name}`);
  else if (!isOpen(name)) history.pushState(null, "", `#/${name}`);
  showTab();
}

export function startTabs(whenOpened) {
  onOpened = whenOpened;
  document.querySelector("[data-tab=play]").hidden = !app.plays;
  history.scrollRestoration = "manual";
  for (const button of buttons) button.onclick = () => openTab(button.dataset.tab);
  addEventListener("popstate", showTab);
  showTab();
}
