"""The scene between fights: sheets, posts, recovery and the quick chase."""

import json
from dataclasses import replace

import pytest

from app.rules.audience import Actor, Audience
from app.rules.consent import Claim
from app.rules.games import ROSTER
from app.rules.refusals import Forbidden, Refusal, Unknown
from app.rules.traveller.machine import Damage
from tests.support.sandbox import GM, Sandbox, player

ANN, BOB = (replace(player("party"), seat=name.lower(), name=name) for name in ("Ann", "Bob"))
ONLOOKER = Actor(seat="eve", name="Eve", gm=False, side=None, audience=Audience.of(["party"]))


@pytest.fixture
def scene():
    scene = Sandbox(*ROSTER)
    scene.seats |= {"ann": "Ann", "bob": "Bob"}
    return scene


def make(scene, name, actor=GM, **fields):
    scene.do("save_character", actor, name=name, **fields)
    return scene[name].id


def crewed(scene, name, design, npc=False):
    scene.do("add_vehicle", design=design, name=name, npc=npc)
    for post in ("driver", "gunner"):
        crew = make(scene, f"{name} {post}", pattern=post, npc=npc)
        scene.do("assign_post", crew=crew, unit=scene[name].id, post=[post])
    return scene[name].id


def wound(scene, name, **scores):
    scene.edit(name, characteristics=scene[name].characteristics | scores)


def refusal(scene, type, actor, **fields):  # noqa: A002
    with pytest.raises(Refusal) as caught:
        scene.do(type, actor, **fields)
    return caught.type, str(caught.value)


def all_shown(scene, actor):
    return json.dumps([scene.view(actor), scene.log(actor), scene.actions(actor)])


def test_a_new_character_is_its_makers_and_an_edit_keeps_what_it_leaves_out(scene):
    kit = make(scene, "Kit", ANN, skills={"gun combat": 1}, weapons=["pistol"], notes="Owes Bob", gear=["Rope"])
    [entry] = scene.do("save_character", ANN, crew=kit, characteristics={"DEX": 12}, credits=70000)
    seen = scene.view(BOB)["crew"][kit]
    sheet = seen["sheet"]
    assert (seen["name"], seen["owner"], sheet["notes"], sheet["gear"]) == ("Kit", "ann", "Owes Bob", ["Rope"])
    assert (sheet["skills"], sheet["weapons"]["pistol"]["damage"]) == ({"Gun Combat": 1}, "2d6")
    assert (sheet["dms"]["DEX"], sheet["dms"]["STR"]) == (2, 0)
    assert "Cr70,000" in entry["text"]


@pytest.mark.parametrize("fields", [{"pattern": "wizard"}, {"armour": "Tin"}, {"weapons": ["wand"]}, {"crew": "x"}])
def test_what_the_library_lacks_is_refused(scene, fields):
    assert refusal(scene, "save_character", ANN, **fields)[0] is Unknown


def test_an_edit_neither_heals_nor_raises_the_dead(scene):
    kit = make(scene, "Kit", ANN)
    wound(scene, "Kit", END=3)
    scene.do("save_character", ANN, crew=kit, characteristics={"END": 9})
    assert scene["Kit"].characteristics["END"] == 5
    wound(scene, "Kit", STR=0, DEX=0, END=0)
    scene.do("save_character", ANN, crew=kit, characteristics={"END": 12, "STR": 12})
    assert scene["Kit"].health == "dead"


def test_who_may_change_whom(scene):
    kit, spare, car = make(scene, "Kit", ANN), make(scene, "Spare"), crewed(scene, "Car", "jeep")
    barred = [
        ("save_character", {"crew": kit, "name": "Mine"}),
        ("assign_post", {"crew": kit, "unit": None}),
        ("play", {"crew": kit, "seat": "bob"}),
        ("save_character", {"npc": True}),
        ("add_vehicle", {"design": "jeep", "name": "Mine"}),
        ("workshop", {"unit": car}),
        ("rest", {}),
        ("chase", {"pursuer": car, "quarry": car}),
        *(("retire", {"asset": each}) for each in (kit, spare, car)),
    ]
    assert {refusal(scene, command, BOB, **fields)[0] for command, fields in barred} == {Forbidden}
    assert refusal(scene, "save_character", ONLOOKER)[0] is Forbidden
    scene.do("save_character", BOB, crew=spare, credits=1)
    scene.do("save_character", crew=kit, credits=2)
    assert (scene[spare].credits, scene[kit].credits, scene[kit].owner) == (1, 2, "ann")
    scene.do("retire", ANN, asset=kit)
    assert kit not in scene.view()["crew"]


def test_nothing_done_to_the_hidden_reaches_a_player(scene):
    make(scene, "Kit", ANN)
    before = all_shown(scene, ANN), all_shown(scene, ONLOOKER)
    van, cab = crewed(scene, "Van", "jeep", npc=True), crewed(scene, "Cab", "jeep", npc=True)
    spy = scene["Van driver"].id
    wound(scene, spy, END=1)
    scene.edit(van, hull=1)
    scene.do("save_character", crew=spy, credits=5)
    scene.do("take_back")
    scene.do("check", crew=spy, skill="Stealth")
    scene.do("check", crew=scene["Kit"].id, skill="Recon", against={"crew": spy})
    scene.do("treat", crew=scene["Kit"].id, patient=spy, faces=[1, 1])
    scene.do("mend", crew=scene["Kit"].id, unit=van, part="Hull")
    scene.do("workshop", unit=van)
    scene.do("chase", pursuer=van, quarry=cab)
    scene.do("chase_turn", faces=[6, 6, 1, 1])
    assert (all_shown(scene, ANN), all_shown(scene, ONLOOKER)) == before
    scene.do("retire", asset=cab)
    scene.do("rest")
    assert [entry["text"] for entry in scene.log(ANN)[2:]] == ["A day of rest."]
    assert "Van driver heals" in scene.log()[-1]["text"]


def test_the_hidden_are_refused_just_as_the_absent_are(scene):
    kit, van = make(scene, "Kit", ANN), crewed(scene, "Van", "jeep", npc=True)

    def refusals(spy, van):
        commands = [
            ("save_character", {"crew": spy}),
            ("play", {"crew": spy, "seat": "ann"}),
            ("retire", {"asset": spy}),
            ("retire", {"asset": van}),
            ("assign_post", {"crew": kit, "unit": van}),
            ("treat", {"crew": kit, "patient": spy}),
            ("mend", {"crew": kit, "unit": van, "part": "Hull"}),
            ("check", {"crew": spy, "skill": "Drive"}),
            ("check", {"crew": kit, "skill": "Drive", "aids": spy}),
            ("check", {"crew": kit, "skill": "Drive", "against": {"crew": spy}}),
        ]
        for command, fields in commands[5:]:
            with pytest.raises(Unknown):
                scene.odds(command, ANN, **fields)
        return [refusal(scene, command, ANN, **fields) for command, fields in commands]

    assert refusals(scene["Van driver"].id, van) == refusals("nobody", "nothing")


def test_the_hidden_and_the_shown_never_share_a_vehicle(scene):
    van, car = crewed(scene, "Van", "jeep", npc=True), crewed(scene, "Car", "jeep")
    spy, driver = scene["Van driver"].id, scene["Car driver"].id
    assert "hidden" in refusal(scene, "assign_post", GM, crew=spy, unit=car)[1]
    assert "hidden" in refusal(scene, "assign_post", GM, crew=driver, unit=van)[1]
    scene.do("play", ANN, crew=driver, seat="ann")
    scene.do("call", skill="Recon")
    scene.do("save_character", crew=spy, npc=False)
    scene.do("save_character", crew=driver, npc=True)
    assert van not in all_shown(scene, ANN)
    assert driver not in all_shown(scene, ANN)
    assert scene[driver].vehicle is None


def test_a_post_holds_one_even_unconscious_and_a_vehicle_fills_up(scene):
    tank, kit, lee = crewed(scene, "Tank", "ursa"), make(scene, "Kit"), make(scene, "Lee")
    wound(scene, "Tank driver", STR=0, END=0)
    for post in (["driver"], ["sensors"]):
        assert "no such place" in refusal(scene, "assign_post", GM, crew=kit, unit=tank, post=post)[1]
    scene.do("assign_post", crew=kit, unit=tank)
    assert "no such place" in refusal(scene, "assign_post", GM, crew=lee, unit=tank)[1]
    scene.do("assign_post", crew=scene["Tank gunner"].id, unit=None)
    scene.do("assign_post", crew=kit, unit=tank, post=["gunner"])
    assert scene.view()["crew"][kit]["stations"] == ["gunner"]
    scene.do("retire", asset=tank)
    assert not any("unit" in each or each["stations"] for each in scene.view()["crew"].values())


@pytest.mark.parametrize(("faces", "end"), [([1, 1], 1), ([3, 3], 1), ([4, 4], 5), ([6, 6], 7)])
def test_first_aid_heals_twice_the_effect_once(scene, faces, end):
    doc, kit = make(scene, "Doc", skills={"Medic": 2}), make(scene, "Kit", BOB)
    wound(scene, "Kit", END=1)
    assert scene.odds("treat", ANN, crew=doc, patient=kit)["chances"][0]["chance"] == pytest.approx(21 / 36)
    scene.do("treat", crew=doc, patient=kit, faces=faces)
    assert scene["Kit"].characteristics["END"] == end
    assert refusal(scene, "treat", ANN, crew=doc, patient=kit)[0] is Refusal


def test_a_mechanic_mends_one_hit_and_only_a_workshop_the_rest(scene):
    tank, fitter = crewed(scene, "Tank", "gladius"), scene["Tank driver"].id
    new, rung = scene[tank], scene.board.rules.systems["Computer"].rungs[1]
    hit = {"Computer": Damage(name="Computer", system="Computer", hits=2, rung=rung)}
    scene.edit(tank, hull=20, structure=3, armour=new.armour | {"front": 30}, damage=hit, ammunition={"main": 0})
    for part, faces in (("Hull", [3, 3]), ("Hull", [3, 4]), ("Computer", [3, 4])):
        scene.do("mend", crew=fitter, unit=tank, part=part, faces=faces)
    assert (scene[tank].hull, scene[tank].damage["Computer"].hits) == (21, 1)
    for part in ("Structure", "front", "Drive"):
        assert "no such damage" in refusal(scene, "mend", GM, crew=fitter, unit=tank, part=part)[1]
    scene.do("workshop", unit=tank)
    assert (scene[tank], scene[fitter].vehicle) == (new, tank)


def test_rest_heals_the_living_and_restocks_them(scene):
    for name in "ABC":
        make(scene, name, weapons=["pistol"])
    full = scene["A"].rounds("pistol")
    wound(scene, "A", END=3)
    wound(scene, "B", STR=0, END=0)
    wound(scene, "C", STR=0, DEX=0, END=0)
    scene.edit("A", loaded={"pistol": 1}, spares={"pistol": 0})
    scene.do("rest", faces=[4, 1])
    assert (scene["A"].characteristics["END"], scene["A"].rounds("pistol")) == (6, full)
    assert (scene["B"].wounds, scene["B"].health, scene["C"].health) == (13, "wounded", "dead")


def test_the_scene_never_finishes(scene):
    for command, actor, fields in [("resign", ANN, {}), ("ask", ANN, {"wish": {"type": "draw"}}), ("finish", GM, {})]:
        assert "no encounter" in refusal(scene, command, actor, **fields)[1]
    with pytest.raises(Refusal, match="no encounter"):
        Claim(type="claim").settle(scene.play(ANN), 365, own_move=False)
    assert scene.view()["status"] == "playing"


def chase(scene, pursuer="gladius", quarry="gladius", npc=False):
    hound, hare = crewed(scene, "Hound", pursuer), crewed(scene, "Hare", quarry, npc)
    scene.do("chase", pursuer=hound, quarry=hare)
    return hound, hare


@pytest.mark.parametrize(("margin", "dm"), [(0, -2), (1, -1), (2, -1), (3, 0), (4, 0), (5, 1), (10, 1)])
def test_the_margin_gives_the_winners_dm_and_the_pursuer_wins_ties(scene, margin, dm):
    hound, hare = chase(scene)
    high = [1 + margin // 2, 1 + margin - margin // 2]
    scene.do("chase_turn", faces=[*high, 1, 1])
    assert scene.view(ANN)["chase"]["shots"] == {hound: dm, hare: -4}
    scene.do("chase_turn", faces=[1, 1, *high])
    assert scene.view(ANN)["chase"]["shots"] == ({hare: dm, hound: -4} if margin else {hound: dm, hare: -4})


def test_drivers_add_skill_and_agility_and_a_loser_needs_a_turret(scene):
    hound, _ = chase(scene, quarry="jeep")
    [entry] = scene.do("chase_turn", faces=[4, 4, 3, 3])
    assert [roll["total"] for roll in entry["rolls"]] == [9, 9]
    assert scene.view()["chase"]["shots"] == {hound: -2}
    assert "no shot" in refusal(scene, "chase_attack", GM, crew=scene["Hare gunner"].id, weapon="tribarrel")[1]


def test_the_quarry_escapes_after_five_turns(scene):
    chase(scene)
    for _ in range(5):
        scene.do("chase_turn")
    assert scene.actions()[-1]["label"] == "The quarry escapes"
    assert scene.do("chase_turn")[0]["text"] == "Hare gets away."
    assert ("chase" in scene.view(), scene.view()["status"]) == (False, "playing")


def test_each_vehicle_has_one_shot_at_the_facing_that_it_sees(scene):
    hound, hare = chase(scene)
    scene.do("chase_turn", faces=[6, 6, 1, 1])
    shot = {"crew": scene["Hound gunner"].id, "weapon": "main"}
    assert scene.odds("chase_attack", ANN, **shot)["chances"][0]["chance"] == pytest.approx(26 / 36)
    scene.do("chase_attack", **shot, faces=[3, 3, *[1] * 14])
    scene.do("chase_attack", crew=scene["Hare gunner"].id, weapon="main", faces=[5, 6, *[1] * 14])
    assert (scene[hare].armour["rear"], scene[hound].armour["front"]) == (60 - 14, 140 - 14)
    assert scene[hound].ammunition == {"main": 29}
    assert "no shot" in refusal(scene, "chase_attack", GM, **shot)[1]


def test_a_wrecked_quarry_is_caught_and_emptied(scene):
    _, hare = chase(scene, quarry="jeep")
    scene.edit(hare, hull=0, structure=1)
    scene.do("chase_turn", faces=[6, 6, 1, 1])
    told = scene.do("chase_attack", crew=scene["Hound gunner"].id, weapon="main", faces=[6, 6, *[1] * 14, 6])
    assert (told[-1]["text"], scene[hare].condition) == ("Hare is caught.", "destroyed")
    assert scene["Hare driver"].vehicle is None


def test_players_chase_a_hidden_vehicle_without_learning_its_name_or_crew(scene):
    hound, hare = chase(scene, npc=True)
    scene.do("chase_turn", faces=[6, 6, 1, 1])
    shot = {"crew": scene["Hound gunner"].id, "weapon": "main"}
    shown = all_shown(scene, ANN) + json.dumps(scene.odds("chase_attack", ANN, **shot))
    assert scene.view(ANN)["chase"]["shots"] == {hound: 1}
    scene.do("chase_attack", crew=scene["Hare gunner"].id, weapon="main", faces=[6, 6, *[1] * 14])
    scene.edit(hare, hull=0, structure=1)
    scene.do("chase_attack", **shot, faces=[6, 6, *[6] * 15])
    shown += all_shown(scene, ANN) + all_shown(scene, ONLOOKER)
    assert not any(secret in shown for secret in ("Hare", hare, "rear armour"))
    assert scene.log(ANN)[-1]["text"] == "An unknown vehicle is caught."
    assert "unknown" not in json.dumps(scene.log())
