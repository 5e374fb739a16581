"""What must hold of every game. The quick tests and the soak run both check these."""

import random
import re
from dataclasses import replace

from companion import rules
from companion.rules import Character, Step
from companion.storage.record import parse_record, write_record
from tests.rules.chaos import any_act, careless_game
from tests.rules.script import english


def check_export(setup, acts, state):
    record = parse_record(write_record(setup, acts))
    assert (record.setup, record.acts, record.state) == (setup, tuple(acts), state)


def check_winners(game):
    assert rules.winners(game.states[-1]) == game.referee.winners(game.states[-1])
    assert set(game.states[-1].dead) == game.referee.dead
    assert set(game.states[-1].living) == game.referee.in_play


def check_no_secret_is_stored(game):
    turned = set()
    for act, state in zip(game.acts, game.states[1:], strict=True):
        if isinstance(act, rules.Reveal | rules.DeclareDeath | rules.Leave):
            turned.add(act.character.name)
        if isinstance(act, rules.Counter):
            turned.add(Character.WEREWOLF.name)
        assert set(re.findall(r"Character\.(\w+)", repr((act, state)))) <= turned


def _controls(state, seat):
    """All that the screen would offer about one seat, with the seat's number taken out."""
    about = [replace(act, seat=-1) for act in rules.choices(state) if getattr(act, "seat", None) == seat]
    aimed = [replace(act, target=-1) for act in rules.choices(state) if getattr(act, "target", None) == seat]
    return (
        about,
        aimed,
        rules.fatal_characters(state, seat),
        rules.leaving_as(state, seat),
        seat in rules.may_have_died(state),
        seat in rules.may_reveal_and_counter(state),
    )


def check_hidden_seats_are_alike(state):
    """Makes one hidden bystander the double of another, and compares what each is offered."""
    involved = {state.turn, *state.attacked, getattr(state.pending, "target", None)}
    bystanders = [s for s in state.living if state.players[s].hidden and s not in involved]
    if len(bystanders) < 2 or state.phase is rules.Phase.HERMIT_ROUND:
        return
    first, second = bystanders[:2]
    players = list(state.players)
    players[first] = players[second] = players[first]._replace(equipment=())
    twins = state._replace(players=tuple(players))
    assert _controls(twins, first) == _controls(twins, second)


def check_no_pause_on_a_hidden_seat(state):
    prompt = rules.prompt(state)
    if prompt.seat != state.turn and state.players[prompt.seat].hidden:
        assert prompt.step in (Step.TURN_CARD, Step.LOOT)  # both follow from what everyone has seen
    for reminder in rules.reminders(state):
        named = [value.seat for value in reminder.values.values() if isinstance(value, rules.Who)]
        assert not any(state.players[seat].hidden for seat in named)


def _is_listed_kind(state, act):
    if isinstance(act, rules.Counter):
        return not state.players[act.seat].hidden
    if isinstance(act, rules.Leave) or (isinstance(act, rules.UseAbility) and act.any_range):
        return False
    if isinstance(act, rules.UseAbility) and isinstance(act.target, rules.Card):
        return act.target in state.discards
    if isinstance(act, rules.UseAbility) and state.players[act.seat].character is Character.CHARLES:
        return act.target is None  # the record lets him name his target again
    if isinstance(act, rules.Draw):  # the record lets the Goblin and the Peel name their player early
        return act.target is None or act.card.aim is not rules.Aim.NOTHING
    return not isinstance(
        act, rules.Roll | rules.Reveal | rules.DeclareDeath | rules.CallOver | rules.Overrule
    )


def check_choices_are_complete(rng, state):
    listed = rules.choices(state)
    assert len(set(listed)) == len(listed)
    for act in (any_act(rng, state.setup) for _ in range(20)):
        if _is_listed_kind(state, act) and rules.allows(state, act):
            assert act in listed


def check_careless_game(seed, length):
    setup, acts, outcomes = careless_game(seed, length)
    rng = random.Random(seed)
    for act, (state, events) in zip(acts, outcomes, strict=True):
        cards = [card for player in state.players for card in player.equipment] + list(state.discards)
        assert len(set(cards)) == len(cards)
        assert all(p.alive or (p.character and not p.equipment and not p.area) for p in state.players)
        told = [rules.describe(act), rules.prompt(state).message, *rules.reminders(state)]
        assert not any("None" in english(message) for message in [*told, *map(rules.narrate, events)])
        if rng.random() < 0.1:
            check_choices_are_complete(rng, state)
    check_export(setup, acts, outcomes[-1].state)


def check_rewrites(game, rng):
    """Corrects a roll and the deal, and has hidden players turn cards that could be theirs."""
    acts = game.acts[: rng.randint(1, len(game.acts))]
    rolls = [index for index, act in enumerate(acts) if isinstance(act, rules.Roll)]
    rewrites = []
    if rolls:
        roll = rules.Roll(rng.randint(1, 6), rng.randint(1, 4))
        rewrites.append(rules.correct_roll(game.setup, acts, rng.choice(rolls), roll))
    for seat in rules.may_have_died(game.states[len(acts)])[:1]:
        for character in rules.ever_fatal(game.setup, acts, seat)[:1]:
            late = rules.turned_late(game.setup, acts, seat, character)
            if late is None:
                assert (
                    not rules.apply(game.states[len(acts)], rules.DeclareDeath(seat, character))
                    .state.players[seat]
                    .alive
                )
                continue
            if " die " in late.question.template:
                assert not late.state.players[seat].alive
            rewrites.append(late)
    state = game.states[len(acts)]
    for seat in (seat for seat in state.living if state.players[seat].hidden):
        for character in rng.sample(rules.nameable(state), 1):
            if late := rules.turned_late(game.setup, acts, seat, character):
                assert late.changes
                assert late.state.players[seat].character is character
                rewrites.append(late)
    dealt = rng.choice(rules.possible_deals(game.states[len(acts)]))
    rewrites.append(rules.correct_setup(game.setup, acts, replace(game.setup, dealt=dealt)))
    for rewrite in rewrites:
        check_export(rewrite.state.setup, rewrite.acts, rewrite.state)
        accounted = {*rewrite.origins, *(misfit.index for misfit in rewrite.misfits)} - {None}
        assert accounted == set(range(len(acts)))
        for was, now in zip(game.states[len(acts)].players, rewrite.state.players, strict=True):
            assert was.hidden or now.character is was.character


def check_edit(past, edit):
    rewrite, old = past.rewrite(edit), past.states[-1]
    check_export(old.setup, rewrite.acts, rewrite.state)
    assert rewrite.acts[: edit.at + len(edit.acts)] == (*past.history[: edit.at], *edit.acts)
    accounted = {*rewrite.origins, *(misfit.index for misfit in rewrite.misfits), *edit.removed} - {None}
    assert accounted == set(range(len(past.history)))
    said = [change.render(old.setup.names) for change in rewrite.changes]
    for name, was, now in zip(old.setup.names, old.players, rewrite.state.players, strict=True):
        if now.character is not was.character:
            line = f"is {now.character.title}" if now.character else "card counts as face down again"
            assert any(text.startswith(name) and text.endswith(line) for text in said)
