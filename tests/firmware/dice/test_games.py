"""Whole games through the mock pins, beside the engine's own copy."""

from itertools import cycle, groupby, pairwise, product
from random import Random

import pytest

from colocube_engine.dice import GAMES, JOKER, Roll
from colocube_firmware.dice.sentences import sentence
from colocube_firmware.render.cues import Cue
from colocube_firmware.render.reading import read_cue
from tests.firmware.dice.players import (
    BODIES,
    BUDGET,
    Onlooker,
    as_displayed,
    at_table,
    first_game,
    notices,
    pick,
    rolls_in,
    sit_down,
    step,
    tap,
    wait_for_turn,
    wait_until,
)
from tests.firmware.dice.reading import read_dice
from tests.firmware.render.flashmeter import worst_flashes_per_second
from tests.sweeps import sampled

LONG_GAMES = ("uno-koru", "five-thousand", "centennial")


def play_beside_the_engine(rig, match, computers, choose):
    """Returns the finished match and all its events."""
    sit_down(rig, match.game.id, match.players, computers)
    happened = []
    while match.result is None:
        move = match.computer_move()
        if match.turn < match.players - computers:
            wait_for_turn(rig)
            assert rig.snapshot.view["turn"] == match.turn
            move = choose(match)
            pick(rig, move.label)
        match, events = match.play(move)
        happened += events
    wait_until(rig, lambda: step(rig) == "result")
    return match, happened


@sampled(
    ("game", "body"),
    product(GAMES, BODIES),
    keep=[(game, body) for game, body in zip(GAMES, cycle(BODIES)) if game not in LONG_GAMES],
)
def test_a_game_is_played_to_its_end_and_the_leds_show_the_engines_dice(game, body):
    rng = Random(game)
    rig = at_table(BODIES[body])
    onlooker = Onlooker(rig)

    def mostly_sensibly(match):
        return rng.choice(match.legal_moves) if rng.random() < 0.2 else match.computer_move()

    match, events = play_beside_the_engine(rig, first_game(game, 2), 1, mostly_sensibly)

    assert onlooker.rolls == rolls_in(events) != []
    assert rig.snapshot.view["result"] == {"winners": list(match.result.winners), "draw": match.result.draw}
    assert notices(rig)[1:] == [sentence(event, ["Player 1", "CPU 2"]) for event in events]
    assert rig.display() == as_displayed("tIE" if match.result.draw else "1St")
    assert worst_flashes_per_second(onlooker.frames) <= 2
    assert onlooker.spoilers == []


def test_six_players_each_roll_in_their_own_colour():
    rig = at_table()
    onlooker = Onlooker(rig)
    _, events = play_beside_the_engine(rig, first_game("poker", 6), 6, None)
    assert onlooker.rolls == rolls_in(events)
    assert [roll.player for roll in onlooker.rolls] == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize("body", BODIES)
def test_the_joker_shows_as_a_star_worth_100(body):
    rig = at_table(BODIES[body])
    onlooker = Onlooker(rig)
    sit_down(rig, "daifugo-joker")
    wait_for_turn(rig)
    pick(rig, f"d{JOKER}")
    wait_for_turn(rig)
    assert onlooker.rolls == [Roll(0, (), JOKER)]


def test_the_budget_body_names_the_roller_on_the_display():
    rig = at_table(BUDGET)
    onlooker = Onlooker(rig)
    play_beside_the_engine(rig, first_game("dice-up", 2), 2, None)
    for roll in onlooker.rolls:
        landed = onlooker.texts.index(f"{roll.player + 1} {roll.total:2}")
        assert onlooker.texts[landed - 1] == f"{roll.player + 1} --"


@pytest.mark.parametrize("body", BODIES)
def test_where_only_the_faces_count_the_display_gives_no_total(body):
    rig = at_table(BODIES[body])
    onlooker = Onlooker(rig)
    play_beside_the_engine(rig, first_game("poker", 2), 2, None)
    shown = [text for text in onlooker.texts[-7:] if not text.endswith("--")]
    assert shown == ["C  1", "C  1", "C  2", "C  2", as_displayed("1St")]


def test_a_moves_several_rolls_show_one_after_another():
    most = 0

    def most_rolls(match):
        nonlocal most
        move = max(match.legal_moves, key=lambda move: len(rolls_in(match.play(move)[1])))
        most = max(most, len(rolls_in(match.play(move)[1])))
        return move if most < 2 else match.computer_move()

    rig = at_table()
    onlooker = Onlooker(rig)
    _, events = play_beside_the_engine(rig, first_game("uno-wand", 2), 0, most_rolls)
    assert most == 2
    assert onlooker.rolls == rolls_in(events)


def test_the_cube_tumbles_and_the_buzzer_rattles_before_the_dice_land():
    rig = at_table()
    sit_down(rig, "poker")
    wait_for_turn(rig)
    onlooker = Onlooker(rig)
    rig.press("back")
    rig.advance(0.6)
    assert (rig.display(), onlooker.rolls) == ("----", [])
    assert len({picture for _, picture in onlooker.frames}) >= 5
    assert read_cue(rig.board.tones) is Cue.RATTLE


def test_front_steps_through_the_legal_moves_and_round_again():
    rig = at_table()
    sit_down(rig, "chicken-race")
    wait_for_turn(rig)
    seen = []
    for _ in range(4):
        seen.append(rig.display())
        tap(rig, "front")
    labels = [move.label for move in first_game("chicken-race", 2).legal_moves]
    assert seen == [*labels, labels[0]]


def test_a_waiting_choice_gives_a_glance_at_the_running_total():
    rig = at_table()
    sit_down(rig, "chicken-race")
    wait_for_turn(rig)
    tap(rig, "back")
    wait_for_turn(rig)
    onlooker = Onlooker(rig)
    rig.advance(5)
    match = first_game("chicken-race", 2)
    match, _ = match.play(match.computer_move())
    label = match.legal_moves[0].label
    assert onlooker.texts == [str(match.view().headline), label]


def test_a_changed_score_or_hand_shows_on_the_display():
    rig = at_table()
    onlooker = Onlooker(rig)
    sit_down(rig, "ten-dice")
    for label in ("d 10", "d  3"):
        wait_for_turn(rig)
        pick(rig, label)
    wait_for_turn(rig)
    first, second = (str(roll.total) for roll in onlooker.rolls)
    shown = [text for text in onlooker.texts[onlooker.texts.index(first) :] if not text.startswith("d")]
    assert shown == [first, "h  9", "P  2", "----", second, "1", "h  9"]


def test_dice_on_the_table_take_turns_on_the_budget_body():
    rig = at_table(BUDGET)
    sit_down(rig, "poker")
    wait_for_turn(rig)
    tap(rig, "back")
    wait_for_turn(rig)
    first = read_dice(rig.board.picture())
    rig.advance(1.5)
    second = read_dice(rig.board.picture())
    assert first.faces + second.faces == first_game("poker", 2).play("roll")[0].view().dice


@pytest.mark.parametrize("body", BODIES)
def test_mashing_makes_no_unseen_move_hides_no_roll_and_never_flashes(body):
    rig = at_table(BODIES[body])
    onlooker = Onlooker(rig)
    sit_down(rig, "dice-up")
    texts = []
    rig.loop.listeners.append(lambda snapshot, news: texts.append((rig.now, rig.display())))
    while step(rig) == "play":
        rig.press("back")
        rig.advance(0.21)

    match, rolls = first_game("dice-up", 2), []
    while match.result is None:
        match, events = match.play(match.computer_move())
        rolls += rolls_in(events)
    assert onlooker.rolls == rolls
    changes = [next(same) for _, same in groupby(texts, key=lambda seen: seen[1])]
    offered = [end - start for (start, text), (end, _) in pairwise(changes) if text == "roLL"]
    assert len(offered) == len(match.moves)
    assert min(offered) >= 0.4
    assert worst_flashes_per_second(onlooker.frames) <= 2
    assert onlooker.spoilers == []


def test_presses_change_nothing_while_computers_play():
    rig = at_table()
    onlooker = Onlooker(rig)
    sit_down(rig, "chicken-race", players=3, computers=3)
    while step(rig) == "play":
        tap(rig, "front")
        tap(rig, "back")
    calm = at_table()
    _, events = play_beside_the_engine(calm, first_game("chicken-race", 3), 3, None)
    assert onlooker.rolls == rolls_in(events)
