// Whose phone this is.
import { el, fitted, nameplate, show } from "./dom.js";
import { recall, remember } from "./memory.js";
import { _ } from "./words.js";

const pawnIn = (game, seat) => `${game.number} ${seat.colour}`;

export function takeSeat(seat, game) {
  remember("seat", seat ? seat.known_as : "");
  remember("pawn", seat && game ? pawnIn(game, seat) : "");
}

// It goes by name, since a rematch numbers the seats anew. Within a game, a renamed player keeps their pawn.
export function mySeat(game) {
  const mine =
    game.seats.find((seat) => seat.known_as === recall("seat")) ||
    game.seats.find((seat) => pawnIn(game, seat) === recall("pawn"));
  if (mine) takeSeat(mine, game);
  return mine;
}

// The list lies unseen over the name, since by itself it would cut a long one.
export function showSeatChoice(label, game, onChosen, nobody = _("Just watching")) {
  const [choice, mine] = [label.querySelector("select"), mySeat(game)];
  const names = game.seats.map((seat) => seat.name);
  show(choice, names, () => [nobody, ...names].map((name) => el("option", name)));
  const selected = mine ? mine.seat + 1 : 0;
  if (choice.selectedIndex !== selected) choice.selectedIndex = selected;
  choice.onchange = () => {
    takeSeat(game.seats[choice.selectedIndex - 1], game);
    onChosen();
  };
  const chosen = () => (mine ? nameplate(mine) : fitted(nobody));
  show(label.querySelector(".chosen"), mine && [mine.name, mine.colour], chosen);
}
