// Tells a tap that was meant from the second of a double tap, and from one that was meant for what was there before.

const DOUBLE_TAP_MS = 450; // as on the device
const SAME_PLACE_PX = 30;
const HOLD_MS = 800; // play.css fills the button in this time
let last = { when: -Infinity, x: 0, y: 0 };
let changedAt = -Infinity;

export const changedUnasked = () => (changedAt = performance.now());

export const isTooSoon = () => performance.now() - changedAt < DOUBLE_TAP_MS;

// Notes the tap, unless it is a double.
export function isDouble({ clientX: x, clientY: y }) {
  const when = performance.now();
  if (when - last.when < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < SAME_PLACE_PX) return true;
  last = { when, x, y };
  return false;
}

export function wasInLowerHalfOf(element) {
  const { top, height } = element.getBoundingClientRect();
  return last.y > top + height / 2;
}

// Calls `onPressed(button)` when a finger comes down on one that matches, and with null when it leaves.
// If it stays, `onHeld(button)` is called, and the click that its lifting would make is dropped.
export function watchHolds(container, selector, onPressed, onHeld) {
  let [timer, wasHeld] = [null, false];
  const letGo = () => {
    clearTimeout(timer);
    onPressed(null);
  };
  container.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
    letGo();
    wasHeld = false;
    const button = target.closest(selector);
    if (!button) return;
    onPressed(button);
    timer = setTimeout(() => {
      letGo();
      wasHeld = true;
      last = { when: performance.now(), x, y };
      if (button.isConnected) onHeld(button);
    }, HOLD_MS);
  });
  for (const name of ["pointerup", "pointercancel", "pointerout"]) container.addEventListener(name, letGo);
  container.addEventListener("contextmenu", (event) => event.preventDefault());
  const dropClick = (event) => wasHeld && event.detail > 0 && event.stopPropagation();
  container.addEventListener("click", dropClick, { capture: true });
}
