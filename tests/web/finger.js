// A finger on the Play tab, for tests/web/phones.py. The page's clock is moved on by a second before each tap.
const realNow = performance.now.bind(performance);
let skipped = 0;
performance.now = () => realNow() + skipped;

const console_ = document.getElementById("console");
const isShown = (one) => Boolean(one) && one.getClientRects().length > 0;

function caughtUp(revision) {
  const isThere = () => console_.dataset.revision === revision && console_.getAttribute("aria-busy") === "false";
  return new Promise((done) => {
    const look = () => isThere() && (watcher.disconnect(), done());
    const watcher = new MutationObserver(look);
    watcher.observe(console_, { attributes: true });
    look();
  });
}

function hold(element, place) {
  const realTimer = setTimeout;
  window.setTimeout = (call) => {
    window.setTimeout = realTimer;
    call();
  };
  element.dispatchEvent(new PointerEvent("pointerdown", place));
}

window.finger = {
  // The keys of what can be tapped now.
  async offers(revision) {
    await caughtUp(revision);
    const buttons = [...console_.querySelectorAll("button:enabled")].filter(isShown);
    return buttons.map(({ dataset }) => dataset.tap || dataset.open);
  },

  // It taps whatever lies on top at the button's middle. Says whether it had to scroll, and what was sent.
  async tap(revision, key, holds) {
    await caughtUp(revision);
    const button = [...console_.querySelectorAll(`[data-tap="${key}"]:enabled, [data-open="${key}"]:enabled`)].find(isShown);
    if (!button) return null;
    const choices = document.getElementById("choices");
    const scrolls = choices.scrollHeight > choices.clientHeight + 1;
    button.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = button.getBoundingClientRect();
    const place = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true };
    skipped += 1000;
    const under = document.elementFromPoint(place.clientX, place.clientY);
    if (holds && button.matches(".picker [data-confirm]")) hold(under, place);
    else under.dispatchEvent(new MouseEvent("click", place));
    const sent = console_.getAttribute("aria-busy") === "true";
    return { scrolls, side: Math.min(width, height), sent, asks: !sent && Boolean(button.dataset.confirm) };
  },
};
