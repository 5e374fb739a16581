"""Edits a game's past at random, by the picks that the screen offers."""

from companion.rules.alternatives import changes_to, completions, omissions_before
from companion.rules.editing import Past
from tests.rules.invariants import check_edit


def whole(past, edit, rng):
    while ways := completions(past, edit):
        edit = rng.choice(ways).edit
    return edit


def edits_at(past, index, rng):
    """One of each sort that the act allows, by name."""
    edits = {"remove": past.removing(index), "undo": past.undoing_to(index)}
    for aspect, alternatives in changes_to(past, index).items():
        edits[aspect.word] = rng.choice(alternatives).edit
    if omissions := omissions_before(past, index):
        kind = rng.choice(list(dict.fromkeys(omission.picks[0] for omission in omissions)))
        edits["insert"] = rng.choice([omission for omission in omissions if omission.picks[0] == kind]).edit
    return {sort: whole(past, edit, rng) for sort, edit in edits.items()}


def check_edits(game, rng):
    """At three kinds of act, or rolls would crowd out the rest. Returns the sorts that it tried."""
    past, sorts = Past(game.setup, game.acts[: rng.choice([40, 80, 150, None])]), set()
    by_kind = {type(act): index for index, act in enumerate(past.history)}
    for index in rng.sample(sorted(by_kind.values()), min(3, len(by_kind))):
        for sort, edit in edits_at(past, index, rng).items():
            check_edit(past, edit)
            sorts.add(sort)
    return sorts
