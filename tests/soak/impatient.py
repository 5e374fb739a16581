"""Whole games at a table that nobody operates. See tests/ui/impatient/.

python -m tests.soak.impatient [GAMES [FIRST SEED]]
"""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.ui.harness import App  # isort: skip
from tests.rules.simulation import random_game
from tests.ui.impatient import play_impatiently


def main(games="200", first="0"):
    total = Counter()
    for seed in range(int(first), int(first) + int(games)):
        with TemporaryDirectory() as data, App(Path(data)) as app:
            try:
                total += play_impatiently(app, random_game(seed, unasked=True), seed)
            except AssertionError as error:
                error.add_note(f"seed {seed}")
                raise
    print(
        f"{games} games ended in their records' states without Fix, and no slip named a role or ended a game."
    )
    print(f"Questions a turn: {total['questions'] / total['turns']:.2f}")
    print(", ".join(f"{what}: {count}" for what, count in total.most_common()))


if __name__ == "__main__":
    main(*sys.argv[1:])
