"""What a GM can change about a figure."""

from dataclasses import replace

from app.rules.hand.dials import Dial, Settings, choice, flag, naming, number, picked, under, within, words
from app.rules.hand.protocol import LAST_TURN, side_dial
from app.rules.hawkmoon.skirmish.actions.parrying import Parrying
from app.rules.hawkmoon.skirmish.figures import Figure, rider_of
from app.rules.hawkmoon.skirmish.gear import Cannon, Carried
from app.rules.hawkmoon.skirmish.harm import become
from app.rules.hawkmoon.skirmish.report import Report
from app.rules.hawkmoon.skirmish.tables import Fight, Fighting
from app.rules.hawkmoon.skirmish.turns import count_in, orders, turn
from app.rules.refusals import Refusal

CONDITIONS = {"fighting": "Fighting", "wounded": "Major wound", "dead": "Dead", "fled": "Fled"}
SKILLS = ("dodge", "parry", "devices")


def figure_dials(fight: Fight, figure: Figure) -> list[Dial]:
    rules, profile = fight.rules, figure.profile
    rounds = {str(each): f"In round {each}" for each in range(turn(fight).round + 1, orders(fight).rounds + 1)}
    lurks = choice("arrives", "Comes out", str(figure.arrives), {str(LAST_TURN): "When revealed"} | rounds)
    return [
        naming(figure.name),
        side_dial(fight, figure.side),
        *([lurks] if figure.arrives else []),
        number("hit_points", "Hit points", figure.hit_points, 0, 500),
        choice("condition", "Condition", figure.condition, CONDITIONS),
        choice("madness", "Madness", figure.madness, ("fight", "flight", "freeze"), "Sane"),
        choice("armour", "Armour", profile.armour, {key: each.name for key, each in rules.armours.items()}),
        flag("warmsuit", "Warmsuit and cold gear", figure.warmsuit),
        *under("Scores", *(number(key.lower(), key, score, 1, 50) for key, score in profile.scores.items())),
        *under(
            "Skills, %",
            *(number(key, words(key), getattr(profile, key), 0, 200) for key in SKILLS),
            *(
                number(f"weapons.{key}", arm.name, profile.weapons.get(key, 0), 0, 200)
                for key, arm in rules.weapons.items()
            ),
        ),
    ]


def require_alone(fight: Fight, figure: Figure, deed: str) -> None:
    if fight.all(Parrying):
        raise Refusal("Let the open decision be made first.")
    carries = any(each.user == figure.id for each in fight.all(Carried))
    if carries or figure.horse or rider_of(fight, figure) or not (figure.able or figure.arrives):
        raise Refusal(f"To {deed}, {figure.name} must be fit to fight, on foot, and carry no device.")


def hide(play: Fighting, figure: Figure) -> None:
    for gun in play.all(Cannon):
        if gun.user == figure.id:
            play.put(replace(gun, user=""))
    play.put(replace(figure, arrives=LAST_TURN))


def edit_figure(play: Fighting, figure: Figure, changes: Settings) -> None:
    was, points = figure.profile, changes.get("hit_points")
    if figure.arrives and (picked(changes, "condition", "madness") or points == 0):
        raise Refusal(f"Nothing can befall {figure.name} while in hiding.")
    if "side" in changes:
        require_alone(play, figure, "change sides")
        count_in(play, figure.side, -figure.fighter)
        count_in(play, changes["side"], figure.fighter)
    now = replace(figure, **picked(changes, "name", "side", "hit_points", "condition", "madness", "warmsuit"))
    if points == 0 or changes.get("condition") == "dead":
        now = replace(now, hit_points=0, condition="dead", madness="")
    elif now.condition == "dead" and points:
        now = replace(now, condition="fighting")
    elif now.condition != "dead":
        now = replace(now, hit_points=now.hit_points or now.full)
    profile = replace(
        was,
        **picked(changes, "armour", *SKILLS),
        weapons={key: skill for key, skill in (was.weapons | within(changes, "weapons")).items() if skill},
        scores={key: changes.get(key.lower(), score) for key, score in was.scores.items()},
    )
    now = replace(now, profile=profile, full=max(now.full, now.hit_points), gassed=now.gassed and bool(now.madness))
    if now.arrives:
        play.put(replace(now, arrives=int(changes.get("arrives", now.arrives))))
    else:
        become(play, Report(), now)
