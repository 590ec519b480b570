"""An invented faction, as Game Datacards would write it."""

import json

from bot.rules.library import Library, LibraryFile, Origin
from bot.rules.w40k.input.catalogue.datacards import DATACARDS

HURT = (
    "While this model has 1-4 wounds remaining, "
    "each time this model makes an attack, subtract 1 from the Hit roll."
)


def stats(name, t, sv, w):
    return {"name": name, "t": str(t), "sv": f"{sv}+", "w": str(w), "ld": "7+"}


def weapon(*names, strength="4", reach='24"', keywords=()):
    figures = {"range": reach, "attacks": "2", "skill": "3+", "strength": strength, "ap": "-1", "damage": "1"}
    return {"profiles": [{"name": name, "keywords": list(keywords), **figures} for name in names]}


def card(name, **given):
    return {
        "name": name,
        "factions": ["Tide Clans"],
        "keywords": ["Infantry"],
        "stats": [stats(name, 4, 4, 1)],
        "rangedWeapons": [weapon("Harpoon")],
        "composition": [f"**1 {name}**"],
        "loadout": "**This model is equipped with:** harpoon.",
    } | given


DIVERS = card(
    "Divers",
    stats=[stats("Diver", 4, 4, 1), stats("Dive Master", 4, 4, 2)],
    rangedWeapons=[weapon("Harpoon"), weapon("Depth gun – Wide", "Depth gun – Narrow", strength="8")],
    meleeWeapons=[weapon("Gaff", reach="Melee")],
    composition=["**1 Dive Master**", "**4‑9 Divers**"],
    loadout="The Dive Master is equipped with: 2 gaffs; lamp.\nEvery Diver is equipped with: harpoon; gaff.",
    points=[{"models": "10", "cost": "120"}, {"models": "5", "cost": "60"}],
    abilities={
        "core": ["Stealth", "Feel No Pain 6+"],
        "faction": ["High Tide"],
        "other": [{"name": "Cold Blood", "description": "Sing a **shanty**."}],
        "wargear": [
            {"name": "Lamp", "description": "It glows."},
            {"name": "Net", "description": "It snares."},
        ],
    },
)
PILOT = card(
    "Pilot",
    keywords=["Infantry", "Character"],
    stats=[stats("Pilot", 4, 3, 4), stats("Deckhand", 3, 5, 1)],
    composition=["1 Pilot – EPIC HERO", "2 Deckhands"],
    loadout="Every model is equipped with: harpoon.",
    leader="This model can be attached to the following units: ■ **DIVERS** ■ Rowers You can row.",
    abilities={"invul": {"value": "4+", "info": "*Pilot model only.*"}},
)
CRAWLER = card(
    "Crawler",
    keywords=["Vehicle"],
    stats=[stats("Crawler", 9, 6, 12)],
    rangedWeapons=[weapon("Harpoon"), weapon("Eel", strength="D6+6")],
    meleeWeapons=[weapon("Claw", reach="Melee")],
    loadout="This model is equipped with: harpoon; eel; claw.",
    transport="This model has a transport capacity of 11 **INFANTRY** models.",
    abilities={
        "invul": {"value": "5+", "info": "*Against ranged attacks only*"},
        "damaged": {"range": "1-4 WOUNDS REMAINING", "description": HURT},
    },
)


def _in_languages(value, field=""):
    if isinstance(value, dict):
        return {name: _in_languages(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_in_languages(each, field) for each in value]
    is_worded = field in ("name", "description", "loadout", "composition", "text", "leader", "info")
    return {"en": value, "de": "?"} if is_worded else value


def faction_file(*cards, edition=11, name="Tide Clans"):
    rule = {"name": "High Tide", "rules": [{"order": 2, "text": "Then ebb."}, {"order": 1, "text": "Flow."}]}
    given = {
        "source": f"40k-{edition}e",
        "updated": "2026-01-02T00:00:00Z",
        "parent_name": None,
        "datasheets": list(cards or (DIVERS, PILOT, CRAWLER)),
        "rules": {
            "army": [rule],
            "detachment": [{"detachment": "Reef", "rules": [rule | {"name": "Coral"}]}],
        },
        "enhancements": [{"name": "Pearl (Upgrade)", "description": "It shines.", "detachment": "Reef"}],
        "stratagems": [
            {"name": "Dive", "cost": 2, "turn": "opponents", "phase": ["shooting"], "detachment": "Reef"}
        ],
    }
    return json.dumps(
        (_in_languages(given) if edition == 11 else given) | {"name": name}, ensure_ascii=False
    ).encode()


def library_of(*contents):
    files = {str(hash(each)): each for each in contents}
    listed = (
        LibraryFile(DATACARDS.name, digest, DATACARDS.listing(DATACARDS.read(content)), Origin.HOST)
        for digest, content in files.items()
    )
    return Library(tuple(listed), files.get)
