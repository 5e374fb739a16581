"""Many random games, careless tables and mangled records: `python -m tests.soak.rules [GAMES]`."""

import random
import sys
from collections import Counter

from tests.rules import invariants
from tests.rules.editing import check_edits
from tests.rules.simulation import random_game
from tests.storage.record.mangling import check_mangled_records


def main(games):
    wins, acts = Counter(), 0
    for seed in range(games):
        try:
            game = random_game(seed, habits=seed % 2 == 1)
            invariants.check_winners(game)
            invariants.check_export(game.setup, game.acts, game.states[-1])
            invariants.check_rewrites(game, random.Random(seed))
            check_edits(game, random.Random(seed))
            invariants.check_careless_game(seed, length=300)
            check_mangled_records(game, random.Random(seed), count=10)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
        acts += len(game.acts)
        wins.update(game.roles[seat].title for seat in game.referee.winners(game.states[-1]))
    print(f"rules: {games} games ({acts} acts), {games} careless tables, {10 * games} bad records: no fault")
    print("wins:", ", ".join(f"{name} {count}" for name, count in wins.most_common()))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
