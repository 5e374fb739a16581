// The viewer's own seat: who is in its range, and what each roll would deal them.
import { byId, el, nameplate, show } from "./dom.js";
import { mySeat, showSeatChoice } from "./my-seat.js";
import { _ } from "./words.js";

// Returns the seat, if one is chosen.
export function showMine(game, onChosen) {
  const [{ seats }, mine] = [game, mySeat(game)];
  const names = seats.map((seat) => seat.name);
  byId("mine").hidden = Boolean(game.recap);
  showSeatChoice(byId("mine"), game, onChosen);
  show(byId("attack"), [mine, names], () => (mine ? attack(mine.attack, seats) : invitation()));
  return mine;
}

const invitation = () => el("p.advice", _("Choose it to see who is in your range, and what you would deal."));

function attack(facts, seats) {
  if (!facts) return null;
  const { text, dice, rolls, targets } = facts;
  if (!targets.length) return [el("p", text), el("p.advice", _("Nobody is in your range."))];
  const heading = (roll) => el("th", { scope: "col" }, roll.value, el("small", `${roll.percent}%`));
  const row = ({ seat, deals }) =>
    el(
      "tr",
      el("th", { scope: "row" }, nameplate(seats[seat])),
      deals.map((damage) => el("td", { "--damage": damage }, damage)),
    );
  const head = el("tr", el("th", { scope: "col" }, dice), rolls.map(heading));
  return [
    el("p", text),
    el("table", el("caption", _("What you would deal")), el("thead", head), el("tbody", targets.map(row))),
  ];
}
