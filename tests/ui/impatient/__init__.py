"""A seeded table that plays a whole game in haste, through the real screens.

`players` throw and lay cards, and never look at the screen. `nearest` is whoever sits nearest to it, and
`watch` checks what the app makes of it all.
"""

import random
from collections import Counter

from companion import rules
from tests.gallery.staging import resume
from tests.ui.impatient.nearest import Nearest
from tests.ui.impatient.players import Players
from tests.ui.impatient.watch import Watch

MOST_STEPS_A_DEED = 8


def play_impatiently(app, game, seed):
    """Returns how often each thing happened."""
    rng, tally = random.Random(seed), Counter()
    players = Players(game, rng, tally)
    resume(app, game.setup, players.head_start)
    watch = Watch(app, tally)
    nearest = Nearest(app, players, watch, rng, tally)
    for _ in range(MOST_STEPS_A_DEED * len(players.deeds)):
        if players.go_on(nearest.entered, watch):
            continue
        if not nearest.attend():
            break
    else:
        raise AssertionError(f"stuck at {players.deeds[nearest.entered :][:4]}, with {app.texts()}")
    watch.stop()
    app.frame()
    assert _standing(app.table.match.state) == _standing(game.states[-1])
    tally["turns"] += game.states[-1].turn_number
    return tally


def _standing(state):
    players = [(p.damage, p.area, p.equipment, p.character, p.alive, p.statuses) for p in state.players]
    return players, state.turn, state.turn_number, rules.winners(state)
