// One game, looked back on.
import app from "./app.js";
import { el, fitted, icon, nameplate, unseen } from "./dom.js";
import { savePicture } from "./picture.js";
import { plot } from "./plot.js";
import { _ } from "./words.js";

export function recapOf(recap) {
  const save = el(
    "button.primary",
    { onclick: () => savePicture(recap) },
    icon("download"),
    _("Save a picture"),
  );
  return el(
    "article.recap",
    el("h2.verdict", recap.verdict),
    el("p.length", recap.length),
    plot(recap),
    el("ul.roles", [...recap.seats].sort((one, other) => other.won - one.won).map(role)),
    awardsOf(recap),
    el("p.saving", save, recordLink(recap.number)),
  );
}

export function awardsOf({ awards, seats, provisional }) {
  return (
    awards.length > 0 &&
    el(
      "div.honours",
      provisional && el("p.provisional", _("Provisional, until every card is turned")),
      el(
        "ul.awards",
        { "aria-label": _("Awards") },
        awards.map((one) => award(one, seats)),
      ),
    )
  );
}

export function recordLink(number) {
  return el(
    "a.button",
    { href: `games/${number}.txt`, download: `game-${number}.txt` },
    icon("storage"),
    _("Download the record"),
  );
}

function role({ character, won, fate, ...seat }) {
  const {
    hue,
    icon: picture,
    title,
  } = character || { hue: "faint", icon: "card", title: _("Card not turned") };
  return el(
    "li.panel",
    { hue, is: { won } },
    el("h3", nameplate(seat), won && [icon("crown", "gold"), unseen(_("Winner"))]),
    el("p.character", icon(picture), title),
    el(
      "p.fate",
      icon(fate.icon, "dim"),
      el(
        "span",
        fate.lines.map((line) => el("span", line)),
      ),
    ),
  );
}

function award({ word, title, measure, seats }, players) {
  const holders = seats.map((seat) => nameplate(players[seat]));
  return el(
    "li.panel",
    { hue: word },
    icon(app.honours[word]),
    el("h3", fitted(title)),
    el("p", holders),
    el("small", measure),
  );
}
