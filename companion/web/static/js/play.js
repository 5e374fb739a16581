// The Play tab: a second view of the table's one ask. It holds no rule, and sends back the keys that it was given.
import { showChairs } from "./chairs.js";
import { button, choicesOf, faceDown, playersOf, sheetOf, yesAndNo } from "./choices.js";
import { byId, dice, el, fitted, icon, nameplate, show } from "./dom.js";
import { changedUnasked, isDouble, isTooSoon, wasInLowerHalfOf, watchHolds } from "./finger.js";
import { fit } from "./fit.js";
import { mySeat, showSeatChoice } from "./my-seat.js";
import { newId, refuse, send } from "./send.js";
import { news } from "./table.js";
import { isOpen, openTab } from "./tabs.js";
import { _ } from "./words.js";

const BUZZ_MS = 120;
let state = null;
let sentOn = null; // the revision of this phone's tap, until what came of it is shown
let isSending = false;
// What is open on this phone alone: { players }, { sheet: seat } or { confirm: words, tap }.
let aside = null;

const redraw = () => showPlay(state);

const offered = ({ play, game }) =>
  JSON.stringify(play.console && [play.console.ask, game.acts, game.number]);

export function showPlay(latest) {
  if (state && offered(latest) !== offered(state)) {
    if (sentOn !== state.revision && !(aside && !aside.confirm)) changedUnasked();
    const isSameGame = state.game && latest.game && state.game.number === latest.game.number;
    if (!isSameGame || (aside && aside.confirm)) aside = null;
  }
  if (state && latest.revision !== state.revision) sentOn = null;
  state = latest;
  const { game, play } = state;
  const showsConsole = Boolean(game) && !play.chairs;
  byId("console").hidden = byId("whose").hidden = !showsConsole;
  byId("chairs").hidden = showsConsole;
  byId("console").setAttribute("aria-busy", isSending || sentOn !== null);
  byId("console").dataset.revision = state.revision;
  if (!showsConsole) return showChairs(play);
  showSeatChoice(byId("whose"), game, redraw, _("For the whole table"));
  if (isOpen("play")) showConsole(play.console, game, play.warning);
}

function showConsole(console_, { seats, latest, tip }, warning) {
  const { ask, notes, behind, last, undo, end_turn, sheets, half_made, skip_tip } = console_;
  const remarks = [warning, notes, behind > 0 && _("{count} more in the tray", { count: behind })].filter(
    Boolean,
  );
  const isCovered = Boolean(aside) || ask.form === "picker" || ask.form === "confirmation";
  byId("ask").classList.toggle("asking", Boolean(aside) || ask.form !== "step");
  show(byId("ask"), [ask, remarks, aside, seats], () => (aside ? asideTitle(seats) : question(ask, remarks)));
  byId("last").hidden = isCovered;
  show(byId("last"), [latest, last], () => [el("div.news", news(latest)), last && change(last)]);
  const drawn = aside && !aside.confirm ? [aside, sheets, seats] : [aside, ask];
  show(byId("choices"), drawn, () => choices(ask, sheets, seats));
  byId("tip").hidden = isCovered || !tip;
  show(byId("tip"), tip, () => tip && [el("p", tip.text), button(skip_tip, "quiet")]);
  const needsTheRoom = tip || half_made || ask.answer || ask.faces.length + ask.pad.length > 0;
  byId("face-down").hidden = isCovered || Boolean(needsTheRoom);
  const hidden = sheets.map(({ seat, reveal }) => reveal && [reveal, seats[seat].name, seats[seat].colour]);
  show(byId("face-down"), hidden, () => faceDown(sheets, seats));
  show(byId("always"), [undo, end_turn, ask.form, Boolean(aside)], () => always(undo, end_turn, ask));
  makeRoom();
}

// On a short screen the choices come first, since Players leads to the cards too.
function makeRoom() {
  const choices = byId("choices");
  const overflows = () => choices.scrollHeight > choices.clientHeight + 1;
  fit();
  if (overflows()) byId("face-down").hidden = true;
  choices.classList.toggle("scrolls", overflows());
}

function question({ form, heading, words, details, buttons, dice: thrown, card }, remarks) {
  const namesASecret = form === "picker" && buttons.some((one) => one.confirm);
  const advice = [
    ...(form === "confirmation" ? [] : details),
    namesASecret && _("Hold the card, or tap it and confirm"),
  ].filter(Boolean);
  return [
    heading && el("h2", heading.colour ? nameplate(heading) : fitted(heading.name)),
    el("div.asked", dice(thrown), card && icon(card.icon, card.hue), el("p.instruction", words)),
    advice.length > 0 && el("p.advice", advice.join(" · ")),
    remarks.length > 0 && el("p.reminder", icon("info"), remarks.join(" · ")),
  ];
}

function asideTitle(seats) {
  if (aside.confirm) return el("p.instruction", aside.confirm);
  return aside.players
    ? el("p.instruction", _("Whose card or damage?"))
    : el("h2", nameplate(seats[aside.sheet]));
}

function choices(ask, sheets, seats) {
  // Each of these costs a layout, so they are done only where they matter.
  const confirms = aside ? aside.confirm : ask.form === "confirmation";
  const yesOnTop = Boolean(confirms) && wasInLowerHalfOf(byId("choices"));
  if (byId("choices").classList.contains("scrolls")) byId("choices").scrollTop = 0;
  if (!aside) return choicesOf(ask, yesOnTop);
  if (aside.players) return playersOf(sheets, seats);
  if (!aside.confirm)
    return sheetOf(
      sheets.find(({ seat }) => seat === aside.sheet),
      seats[aside.sheet],
    );
  const yes = button({ tap: aside.tap, label: _("Yes"), icon: "check", on_offer: true }, "primary");
  const no = el("button", { "data-open": "nothing" }, icon("close"), _("No, go back"));
  return yesAndNo(yes, no, [_("Only this phone knows, until you say yes.")], yesOnTop);
}

function change({ tap, label, dice: thrown, card }) {
  return el(
    "button.quiet",
    { "data-tap": tap },
    dice(thrown),
    card && icon(card.icon, card.hue),
    el("small", label),
  );
}

// These three keep their places. While something is open on this phone alone, only the way back works.
function always(undo, endTurn, { form }) {
  const players = aside
    ? el("button.quiet", { "data-open": "nothing" }, icon("back"), _("Back"))
    : el("button.quiet", { "data-open": "players" }, icon("people"), _("Players"));
  const ending = endTurn
    ? el(
        `button.ending.${form === "step" ? "primary" : "plain"}`,
        { "data-tap": endTurn.tap, disabled: !endTurn.on_offer || Boolean(aside) },
        endTurn.label,
        el("small", nameplate(endTurn.next)),
      )
    : el("button.ending", { "data-open": "results" }, _("Results"));
  return [button({ ...undo, on_offer: undo.on_offer && !aside }, "quiet"), players, ending];
}

function open(what) {
  const [kind, seat] = what.split(" ");
  aside = { players: { players: true }, sheet: { sheet: Number(seat) } }[kind] || null;
  if (kind === "results") openTab("games");
  redraw();
}

async function submit(tap) {
  if (isSending || sentOn !== null) return refuse(_("The last tap is still on its way"));
  const mine = mySeat(state.game);
  const { revision } = state;
  [aside, sentOn, isSending] = [null, revision, true];
  byId("console").setAttribute("aria-busy", true);
  const { error } = await send("act", { revision, id: newId(), tap, seat: mine ? mine.seat : null });
  isSending = false;
  if (error) sentOn = null;
  redraw();
}

byId("console").onclick = (event) => {
  const tapped = event.target.closest("button");
  if (!tapped || tapped.disabled || isDouble(event)) return;
  const { tap, confirm, open: what } = tapped.dataset;
  if (!tap) return open(what);
  if (isTooSoon()) return refuse(_("The table changed just as you tapped. Look again"));
  if (!confirm) return submit(tap);
  aside = { confirm, tap };
  redraw();
};

// Holding a character confirms it. Meanwhile the question that a tap would bring is shown.
function showHeld(held) {
  byId("holding").textContent = held ? held.dataset.confirm : "";
  for (const one of byId("choices").querySelectorAll(".held")) one.classList.remove("held");
  if (held) held.classList.add("held");
}

watchHolds(byId("console"), ".picker [data-confirm]:enabled", showHeld, (held) => submit(held.dataset.tap));

addEventListener("resize", () => state && redraw());

function isPutToMe({ game, play }) {
  const mine = game && mySeat(game);
  return Boolean(mine) && play.console.ask.put_to.includes(mine.seat);
}

// On this player's turn or question, and when the set-up wants names. Never from under someone who is typing.
export function comeForward(before, now) {
  const isMine = !now.play.chairs && isPutToMe(now);
  document.querySelector("[data-tab=play]").classList.toggle("calling", isMine);
  const isNew = before && (now.play.chairs ? !before.play.chairs : isMine && !isPutToMe(before));
  if (!isNew) return;
  if (isMine && navigator.vibrate && hasBeenTouched) navigator.vibrate(BUZZ_MS);
  if (isOpen("play") || document.activeElement.matches("textarea, input[type=search]")) return;
  openTab("play", { unasked: true });
  changedUnasked();
}

// Until then a browser refuses to vibrate, and complains.
let hasBeenTouched = false;
addEventListener("click", ({ isTrusted }) => (hasBeenTouched = hasBeenTouched || isTrusted));
