"""Whole random games, played by a table that knows the roles and tells the app only what is public."""

import random
from dataclasses import dataclass, replace
from functools import lru_cache

from companion import rules
from companion.rules import Area, Character, Colour, Edition, Faction, Option, Purpose, Rules, Setup, State
from companion.rules.engine import is_part_of_a_turn
from companion.rules.pace import forced_act
from tests.rules.referee import Referee
from tests.rules.script import NAMES

LONGEST_GAME = 20_000  # acts; a usual game has a few hundred


@dataclass
class Game:
    setup: Setup
    roles: list[Character]
    acts: list
    states: list[State]  # before each act, and then the last
    referee: Referee


def random_setup(rng, habits=False):
    players = rng.randint(4, 8)
    offered = [option for option in Option if habits or option is not Option.AIM_AT_SELF]
    options = {option for option in offered if players >= option.fewest_players and rng.random() < 0.3}
    setup = Setup(
        NAMES[:players],
        tuple(rng.sample(list(Area), len(Area))),
        tuple(rng.sample(list(Colour), players)),
        Rules(rng.choice(list(Edition)), frozenset(options)),
    )
    if habits and rng.random() < 0.5:
        return replace(setup, dealt=rng.choice(setup.rules.deals(players)))
    return setup


def _deal(rng, setup):
    cards = []
    for faction, count in setup.role_counts.items():
        cards += rng.sample([c for c in setup.characters if c.faction is faction], count)
    rng.shuffle(cards)
    return cards[: len(setup.names)]


class _Table:
    def __init__(self, rng, setup, habits, unasked):
        self.rng = rng
        self.habits, self.unasked = habits, unasked
        self.roles = _deal(rng, setup)
        self.referee = Referee(setup, self.roles)
        self.acts, self.states = [], [rules.start(setup)]

    @property
    def state(self):
        return self.states[-1]

    def do(self, act):
        self.states.append(rules.apply(self.state, act).state)
        self.acts.append(act)

    def reveal(self, seat):
        if self.state.players[seat].hidden:
            self.do(rules.Reveal(seat, self.roles[seat]))

    def maybe_reveal(self, seat, chance):
        if self.roles[seat] is not Character.DANIEL and self.rng.random() < chance:
            self.reveal(seat)

    def share_out_equipment(self):
        """Left to the decks, Bob and David would hardly ever win."""
        cards = self.rng.sample(rules.EQUIPMENT, len(rules.EQUIPMENT))
        seats = sorted(
            self.state.setup.seats, key=lambda s: self.roles[s] not in (Character.BOB, Character.DAVID)
        )
        for index, seat in enumerate(seats[:3]):
            self.do(rules.SetEquipment(seat, tuple(cards[index::3])))
        self.claim_the_end()

    def pick(self, acts):
        """Each kind of act is as likely as another, however many targets it has."""
        kinds = list(dict.fromkeys(map(type, acts)))
        kind = self.rng.choices(kinds, [0.3 if kind is rules.EndTurn else 1 for kind in kinds])[0]
        return self.rng.choice([act for act in acts if type(act) is kind])

    def maybe_swap_seats(self):
        if self.rng.random() < 0.01:
            self.rng.shuffle(self.referee.seating)
            self.do(rules.SetSeats(tuple(self.referee.seating)))

    def maybe_leave(self):
        """Not before a spare-card game has its judge, as nobody could then say that a side had won."""
        lacks_judge = Option.SPARE_CARD in self.state.rules and self.state.judge is None
        if lacks_judge or self.rng.random() > 0.005:
            return False
        seat = self.rng.choice(self.state.living)
        assert self.roles[seat] in rules.leaving_as(self.state, seat)
        self.do(rules.Leave(seat, self.roles[seat]))
        self.referee.left.add(seat)
        return True

    def step(self):
        if self.habits:
            self.maybe_swap_seats()
            if self.maybe_leave():
                return
        self.maybe_reveal(self.rng.choice(self.state.living), 0.03)
        for seat in rules.may_reveal_and_counter(self.state):
            if self.roles[seat] is Character.WEREWOLF and self.habits and self.rng.random() < 0.3:
                self.do(rules.Counter(seat))
            elif self.roles[seat] is Character.WEREWOLF:
                self.maybe_reveal(seat, 0.5)
        if self.play_unasked():
            return
        roll = rules.awaited(self.state)
        options = [act for act in rules.choices(self.state) if not isinstance(act, rules.CallOver)]
        if roll and self.unasked:  # a throw that waits would overtake an ability that is used at any time
            options = [act for act in options if is_part_of_a_turn(self.state, act)]
        if roll:
            options.append(rules.Roll(self.rng.randint(1, 6), self.rng.randint(1, 4)))
        assert options, "the game is stuck"
        act = self.pick(options)
        rolled = roll if isinstance(act, rules.Roll) else None
        actor = rolled.seat if rolled else self.state.turn
        attacking = rolled is not None and rolled.purpose in (Purpose.ATTACK, Purpose.COUNTER)
        plays_again = self.state.extra_turns and self.state.current.alive
        self.do(act)
        if isinstance(act, rules.EndTurn):
            assert self.state.turn == (actor if plays_again else self.referee.next_turn(actor))
        if isinstance(act, rules.UseAbility) and self.roles[act.seat] is Character.AGNES:
            self.referee.agnes_backs_left = True
        if attacking or self.state.drawn:
            self.maybe_reveal(actor, 0.2)
        self.maybe_rob()
        self.declare_deaths(actor, attacking)

    def play_unasked(self):
        forced = self.unasked and forced_act(self.state)
        if forced:
            self.do(forced)
        return forced

    def maybe_rob(self):
        takes = (
            [act for act in rules.choices(self.state) if isinstance(act, rules.Take)]
            if self.state.strike
            else []
        )
        robberies = [act for act in takes if self.state.players[act.seat].alive]
        if robberies and self.rng.random() < 0.6:
            self.do(self.rng.choice(robberies))

    def declare_deaths(self, killer, attacking):
        for seat in self.referee.note_deaths(self.state, killer, attacking):
            if self.state.players[seat].alive:
                self.do(rules.DeclareDeath(seat, self.roles[seat]))
        for spoil in self.state.spoils:
            if self.rng.random() < 0.8:
                self.do(rules.Take(spoil.victim, self.rng.choice(spoil.cards)))

    def claim_the_end(self):
        for seat in self.referee.claimants(self.state):
            self.reveal(seat)
        sides = {Faction.HUNTER, Faction.SHADOW} & self.referee.winning_sides()
        if sides and self.state.judge is not None and not self.state.over:
            self.do(rules.CallOver())
        assert self.state.over == self.referee.is_over(self.state)


def random_game(seed, setup=None, *, habits=False, unasked=False):
    """Plays to the end, where everyone turns their card. Tests share the result, so none may change it.

    With `habits`, players also leave, swap seats, counter unrevealed, deal otherwise and aim at themselves.
    With `unasked`, it leaves out no act that the screen would play for the table.
    """
    return _played(seed, setup, habits, unasked)


@lru_cache(maxsize=100)
def _played(seed, setup, habits, unasked):
    rng = random.Random(seed)
    table = _Table(rng, setup or random_setup(rng, habits), habits, unasked)
    if rng.random() < 0.3:
        table.share_out_equipment()
    while not table.state.over:
        assert len(table.acts) < LONGEST_GAME, "the game does not end"
        if not table.play_unasked():
            table.step()
        table.claim_the_end()
    for seat in table.state.setup.seats:
        table.reveal(seat)
    return Game(table.state.setup, table.roles, table.acts, table.states, table.referee)
