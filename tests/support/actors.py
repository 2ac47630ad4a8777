"""Small files in the shapes that other programs write."""

BLOCK = """\
Mara Quill\t8B6A97\tAge 34
Marine (4 terms)\tCr12,500
Gun Combat-2, Jack-of-all-Trades-1, Medicine-0, Tactics-1, Zero-G-1
Mid passage (x2), Assault rifle, Mesh
"""
BLOCK_SKILLS = {"Gun Combat": 2, "Jack-of-all-Trades": 1, "Medicine": 0, "Tactics": 1, "Zero-G": 1}
KEYS = ("strength", "dexterity", "endurance", "intelligence", "education", "socialStanding", "psionicStrength")


def item(kind, name, **system):
    return {"type": kind, "name": name, "system": system}


def sentry(*items, **system):
    scores = {key: {"value": score, "damage": 0} for key, score in zip(KEYS, (9, "5", 10, 6, 7, 4, 7), strict=True)}
    items = items or (
        item("skills", "Untrained", value=-3),
        item("skills", "Pilot", value=-3),
        item("skills", "Melee Combat", value="2"),
        item("skills", "Recon", value=0),
        item("weapon", "Snub Pistol", damage="3D6-3", ammo="6", rateOfFire="1", associatedSkillName="Gun Combat"),
        item("armor", "Flak Vest", armor=4, equipped="equipped"),
        item("equipment", "Torch", quantity=2),
    )
    own = {"characteristics": scores, "finances": {"cash": "1,250"}, "bio": "<p>Salt &amp; pepper</p>"}
    return {"name": "Sentry", "type": "traveller", "system": own | system, "items": items}


def crawler(hull=0, armour=0, **system):
    plates = {facing: {"value": 0, "max": 0} for facing in ("front", "sides", "rear")}
    stats = {"hull": {"value": hull, "max": hull}, "armor": {"value": armour, "max": 0}, "detailedArmor": plates}
    moves = {"speed": "40", "speedUnits": "mph", "agility": "-2"}
    gun = {"subtype": "armament", "damage": "2d6", "range": "100/300", "associatedSkillName": "Heavy Weapons"}
    return {
        "name": "Crawler",
        "type": "vehicle",
        "system": {"damageStats": stats, "maneuver": moves, "crew": {"operators": "4", "passengers": "2"}} | system,
        "items": [
            item("component", "Chatter gun", **gun, rateOfFire="Auto 3", ammunition={"value": 10, "max": 90}),
            item(
                "component",
                "Long gun",
                subtype="armament",
                damage="7d6",
                range="900/2,000",
                associatedSkillName="Gunnery",
            ),
            item("component", "Winch", subtype="otherExternal", damage=""),
        ],
    }
