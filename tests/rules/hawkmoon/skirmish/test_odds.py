"""The preview against every way that the dice can fall."""

from collections import Counter
from itertools import pairwise

import pytest

from app.rules import referee
from app.rules.hawkmoon.skirmish.figures import Figure
from tests.support.sandbox import GM
from tests.support.skirmish import Range, metres


class MoreDice(Exception):
    pass


def outcomes(game, command, breaks):
    """Each play and its chance. A d100's faces count alike between `breaks`, which are worked out by hand."""
    waiting, read = [([], 1.0)], referee.read_command(game.board.ruleset, command)

    def ask(sides):
        raise MoreDice(sides)

    while waiting:
        faces, chance = waiting.pop()
        play = game.play(GM, faces)
        play.dice._source = ask
        try:
            read.apply(play)
        except MoreDice as more:
            [sides] = more.args
            edges = (0, *breaks, 100) if sides == 100 else range(sides + 1)
            waiting += [([*faces, high], chance * (high - low) / sides) for low, high in pairwise(edges)]
        else:
            yield play, chance


def fates(game, command, breaks):
    out, dead, verdicts = Counter(), Counter(), Counter()
    for play, chance in outcomes(game, command, breaks):
        verdicts[play.logged[0].entry["verdict"]] += chance
        for figure in play.all(Figure):
            out[figure.id] += chance * (not figure.able)
            dead[figure.id] += chance * (figure.condition == "dead")
    return out, dead, verdicts


@pytest.mark.parametrize(
    ("preset", "device", "changes", "breaks"),
    [
        ("basic", "flame-lance", {"damage": "2D4"}, (8, 35, 80, 99)),
        ("basic", "flame-cannon", {"damage": "1D3+7"}, (8, 35, 80, 99)),
        ("basic", "acid-cannon", {"damage": "1D2+8", "lasts": "", "splash": 8}, (8, 35, 80, 99)),
        ("basic", "cold-cannon", {"burst": ""}, (35, 80, 99)),
        ("book", "cold-cannon", {"burst": ""}, (36, 42, 80, 99)),
        ("basic", "sonic-cannon", {}, (80, 99)),
        ("basic", "hallucinocannon", {}, (5, 45, 50, 80, 98, 99)),
        ("book", "hallucinocannon", {}, (5, 9, 10, 80, 99)),
    ],
)
def test_a_shots_odds_are_those_of_the_dice(preset, device, changes, breaks):
    game = Range.cleared(preset)
    game.add("Foe", metres(40))
    game.add("Other", metres(47.5, 1), "horse" if device == "sonic-cannon" else "poacher")
    game.change("Other", dodge=35)
    game.give(device)
    game.alter(**changes)
    odds, (out, dead, verdicts) = game.odds(**game.shot("Foe")), fates(game, game.shot("Foe"), breaks)
    assert len(odds["risks"]) == (1 if "lance" in device else 2)
    assert any(risk["out"] for risk in odds["risks"])
    for risk in odds["risks"]:
        assert (risk["out"], risk["dead"]) == pytest.approx((out[risk["unit"]], dead[risk["unit"]]))
    rolled = [verdicts["hit"] + verdicts["critical"], verdicts["fumble"], verdicts["it splashes the crew"]]
    assert [each["chance"] for each in odds["chances"]] == pytest.approx(rolled[: len(odds["chances"])])


@pytest.mark.parametrize(("weapon", "breaks"), [("sword", (1, 15, 40, 98)), ("bow", (4, 25, 40, 98))])
def test_an_attacks_odds_are_those_of_the_dice(game, weapon, breaks):
    guard, foe = game.add("Guard", [75, 63], "soldier", "castle"), game.add("Foe", [75, 75], "poacher")
    game.change("Guard", hit_points=8)
    game.up("Foe")
    command = {"type": "attack", "unit": foe, "target": guard, "weapon": weapon}
    out, dead, _ = fates(game, command, breaks)
    assert [each["chance"] for each in game.odds(**command)["chances"][1:]] == pytest.approx([out[guard], dead[guard]])
