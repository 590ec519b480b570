"""Makes factions of the `wh40kdc` package's data. It runs as a process of its own, which prints them."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import version
from typing import Any

from wh40kdc.data.bundle import raw_data

from bot.rules.w40k.datasheets.effects import Ability, AbilityKind, Bearing, Beneficiary, Effect
from bot.rules.w40k.datasheets.factions import Composition, Datasheet, Detachment, Faction
from bot.rules.w40k.datasheets.profiles import IMPOSSIBLE
from bot.rules.w40k.datasheets.units import Model, Profile
from bot.rules.w40k.input.catalogue import figures
from bot.rules.w40k.input.catalogue.built_in import EDITION, INDEX, PACKAGE, SOURCE, Indexed
from bot.rules.w40k.input.catalogue.spelling import TABLES, faction_name, key, likest, same
from bot.rules.w40k.input.options import AUTOMATIC

Row = dict[str, Any]

LEAST_WOUNDS_TO_BE_DAMAGED = 10
"""No smaller model has a Damaged bracket."""
_FNP_SCOPES = {
    "mortal": ["fnp_against_mortals"],
    "psychic": ["fnp_against_psychic"],
    "psychic-and-mortal": ["fnp_against_mortals", "fnp_against_psychic"],
}
_CORE_BY_NAME = {key(name) for name in ("Fights First", "Leader", "Support", "Stealth", "Deep Strike")}


class Rows:
    """One of the package's tables. Factions share ids, so a faction's own row comes first."""

    def __init__(self, table: str, id_field: str = "id") -> None:
        self._rows: dict[str, list[Row]] = defaultdict(list)
        for row in raw_data()[table]:
            self._rows[row[id_field]].append(row)

    def all(self, row_id: str, faction: str) -> list[Row]:
        rows = self._rows.get(row_id, [])
        return [row for row in rows if row.get("faction_id") == faction] or rows

    def each(self, ids: Iterable[str | None] | None, faction: str) -> list[Row]:
        return [row for row_id in ids or () if row_id for row in self.all(row_id, faction)[:1]]


UNITS, WEAPONS, WARGEAR = Rows("units"), Rows("weapons"), Rows("wargear")
ABILITIES, ENHANCEMENTS = Rows("abilities", "ability_id"), Rows("enhancements")
COMPOSITIONS, OPTIONS = Rows("unit_compositions", "unit_id"), Rows("wargear_options", "unit_id")
LEADERS, WEAPON_KEYWORDS = Rows("leader_attachments", "leader_id"), Rows("weapon_keywords")


def _within(value: object) -> Iterator[Any]:
    yield value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _within(each)


def _leaf_bearing(effect: Row) -> Bearing:
    kinds, modifier = TABLES["bearing"], effect.get("modifier") or {}
    subject = (
        modifier.get("stat")
        or modifier.get("roll")
        or modifier.get("grant_type")
        or modifier.get("ability_id")
    )
    if effect["type"] in kinds["harmless"] or subject in kinds["harmless_subjects"]:
        return "neither"
    if effect["type"] in kinds["protective"]:
        return "defending"
    is_own = effect["target"] in ("self", "bearer", "unit")
    is_gain = effect["type"] in ("re-roll", "keyword-grant") or modifier.get("operation") in (
        "add",
        "improve",
    )
    if is_own and is_gain:
        return "defending" if subject in kinds["protective_subjects"] else "attacking"
    return "both"


def _bearing(ability: Row) -> Bearing:
    """The package's effects are too often wrong to apply, but they show what an ability is about."""
    if same(ability["name"].partition("(")[0], TABLES["bearing"]["misdescribed"]):
        return "both"
    leaves = (each for each in _within(ability["effect"]) if isinstance(each, dict))
    found = {_leaf_bearing(each) for each in leaves if "type" in each and "target" in each} or {"both"}
    bearing = found - {"neither"} or found
    return bearing.pop() if len(bearing) == 1 else "both"


def _scoped_fnp(ability: Row, unit: Row) -> tuple[Effect, ...]:
    """A leader's is left alone, as the data does not say whether it needs him to be leading."""
    effect = ability["effect"]
    is_plain = ability["behavior"] == "passive" and ability["scope"].get("duration") == "permanent"
    if effect["type"] != "feel-no-pain" or not is_plain or effect["target"] not in ("self", "bearer", "unit"):
        return ()
    if effect["target"] == "unit" and unit.get("attachment_role"):
        return ()
    whom = Beneficiary.UNIT if effect["target"] == "unit" else Beneficiary.MODEL
    fields = _FNP_SCOPES.get(effect["modifier"].get("scope"), [])
    return tuple(figures.protection(each, effect["modifier"]["threshold"], whom=whom) for each in fields)


def _ability(row: Row, kind: AbilityKind) -> Ability:
    return Ability(name=row["name"], kind=kind, bears=_bearing(row))


def _abilities(unit: Row, gear: Sequence[str]) -> Iterator[Ability]:
    left_off = (ids for name, ids in TABLES["left_off"].items() if key(name) == key(unit["name"]))
    rows = ABILITIES.each([*unit.get("ability_ids", ()), *next(left_off, ())], unit["faction_id"])
    for row in rows:
        if row["ability_type"] == "core" or key(row["name"]) in _CORE_BY_NAME:
            yield Ability(name=row["name"], kind="core")
        elif row["ability_type"] == "faction":
            yield _ability(row, "army")
        else:
            kind: AbilityKind = "wargear" if same(row["name"], gear) else "datasheet"
            yield _ability(row, kind).but(effects=_scoped_fnp(row, unit))
    for name in gear:
        if not same(name, [row["name"] for row in rows]):
            yield Ability(name=name, kind="wargear", bears="both")


def _weapon_ability(keyword: Row) -> str:
    name, given = WEAPON_KEYWORDS.all(keyword["keyword_id"], "")[0]["name"], keyword.get("parameters", {})
    if keyword["keyword_id"] == "anti":
        return f"Anti-{given['target_keyword']} {given['threshold']}+"
    only, never = given.get("required_target_keywords_any"), given.get("excluded_target_keywords")
    targets = "/".join(only or never or ()) or given.get("target_keyword", "")
    limit = f": {'non-' if never else ''}{targets.upper()}" if targets else ""
    return f"{name} {given.get('value', '')}".strip() + limit


def _mode(weapon: str, profile: str) -> str:
    """Some profiles repeat the weapon's name, alone or before their own."""
    name, mode = figures.weapon_and_mode(profile)
    return (mode or "Standard") if key(name) == key(weapon) else profile


def _profiles(weapon: Row, lone_mode: str) -> Iterator[Profile | None]:
    """They have yet to be named."""
    kinds = [each["range"] == "Melee" for each in weapon["profiles"]]
    for each, melee in zip(weapon["profiles"], kinds, strict=True):
        stats, abilities = each["stats"], [_weapon_ability(one) for one in each.get("keywords", ())]
        if (prey := each.get("target_restrictions")) and not any("Hunter" in one for one in abilities):
            abilities.append(f"Hunter: {'/'.join(prey['required_keywords_any']).upper()}")
        printed = {
            "attacks": str(stats["A"]),
            "skill": str(stats.get("WS") or stats.get("BS") or AUTOMATIC),
            "strength": stats["S"],
            "ap": stats["AP"],
            "damage": str(stats["D"]),
            "abilities": ", ".join(dict.fromkeys(abilities)),
        }
        mode = _mode(weapon["name"], each["name"]) if kinds.count(melee) > 1 else lone_mode
        yield figures.profile("", mode, each["range"], printed)


def _statline(row: Row, fnp: int) -> Model:
    return Model(
        name=row["name"],
        toughness=row["T"],
        save=row["Sv"],
        invuln=row["invuln_sv"] or IMPOSSIBLE,
        fnp=fnp,
        wounds=row["W"],
        leadership=row["Ld"],
    )


def _compositions(kinds: Sequence[Row], tiers: Sequence[Row]) -> tuple[Composition, ...]:
    """A tier may know a model by another name. One that cannot be matched is left out."""
    names, found = [kind["name"] for kind in kinds], []
    for tier in tiers:
        counts = {likest(each["name"], names): (each["min"], each["max"]) for each in tier["models"]}
        if None not in counts and len(counts) == len(tier["models"]):
            found.append(tuple(counts.get(at, (0, 0)) for at in range(len(names))))
    found.append(tuple((kind["min"], kind["max"]) for kind in kinds))
    return tuple(dict.fromkeys(found))


def _points(unit: Row) -> tuple[tuple[int, int], ...]:
    first = (each for each in unit.get("points", ()) if (each.get("unit_count_min") or 1) == 1)
    return tuple(sorted({(each.get("models_max") or each["models"], each["cost"]) for each in first}))


def _leads(unit: Row) -> tuple[str, ...]:
    rows = LEADERS.all(unit["id"], unit["faction_id"])
    ids = [each for row in rows for each in row["eligible_bodyguard_ids"]]
    keywords = [each for row in rows for each in row.get("eligible_bodyguard_keywords", ())]
    return tuple(dict.fromkeys([*(each["name"] for each in UNITS.each(ids, unit["faction_id"])), *keywords]))


def _composition(unit: Row) -> tuple[Row, bool]:
    """And whether its default loadout can be trusted."""
    if found := COMPOSITIONS.all(unit["id"], unit["faction_id"]):
        return found[0], unit["name"] not in TABLES["pooled_loadouts"]
    alone = {"name": unit["profiles"][0]["name"], "default_weapon_ids": unit.get("weapon_ids")}
    return {"models": [alone | unit["model_count"]]}, not unit.get("weapon_ids")


def _armoury(unit: Row, kinds: Sequence[Row]) -> tuple[dict[str, str], dict[str, list[Profile | None]]]:
    """Each weapon's name by its id, and its profiles by its name. One that clashes is numbered."""
    defaults = [each for kind in kinds for each in kind.get("default_weapon_ids") or ()]
    names, profiles = {}, defaultdict[str, list[Profile | None]](list)
    for row in WEAPONS.each(
        dict.fromkeys([*reversed(defaults), *unit.get("weapon_ids", ())]), unit["faction_id"]
    ):
        name, mode = figures.weapon_and_mode(row["name"])
        name, modes = same(name, list(profiles)) or name, list(_profiles(row, mode))
        taken = {(each.mode, each.melee): each.but(weapon="") for each in profiles[name] if each}
        if any(taken.get((each.mode, each.melee), each) != each for each in modes if each):
            name += " 2"
        names[row["id"]] = name
        profiles[name] += [each and each.but(weapon=name) for each in modes]
    return names, profiles


def _reaches(weapon_ids: Iterable[str], faction: str) -> set[bool]:
    """True if any is a melee weapon, and False if any is ranged."""
    return {each["range"] == "Melee" for row in WEAPONS.each(weapon_ids, faction) for each in row["profiles"]}


def _forgotten_weapons(unit: Row, kinds: Sequence[Row]) -> list[str]:
    """Some default loadouts have no gun, or no melee weapon, though an option replaces one."""
    own, options = unit["faction_id"], OPTIONS.all(unit["id"], unit["faction_id"])
    held, found = [each for kind in kinds for each in kind.get("default_weapon_ids") or ()], list[str]()
    for option in options:
        others = [
            [each.get("replacement"), each.get("replacement_choice")]
            for each in options
            if each is not option
        ]
        for each in option.get("replaces") or ():
            if _reaches([each], own) - _reaches(held + found, own) and each not in _within(others):
                found.append(each)
    return found


def _implied_abilities(unit: Row, lines: Sequence[Row], listed: Sequence[Ability]) -> Iterator[Ability]:
    for field, melee in (("invuln_sv_ranged", False), ("invuln_sv_melee", True)):
        if needed := lines[0].get(field):
            yield figures.limited_invuln(needed, melee=melee)
    is_big = {"Vehicle", "Monster"} & set(unit["keywords"]) and lines[0]["W"] >= LEAST_WOUNDS_TO_BE_DAMAGED
    if is_big and not any(each.name.startswith(figures.DAMAGED) for each in listed):
        yield Ability(name=figures.DAMAGED, bears="attacking")


def _keywords(unit: Row) -> tuple[str, ...]:
    """The package leaves CHARACTER off some lone heroes."""
    is_hero = unit.get("role") in ("character", "epic-hero") and unit["model_count"]["max"] == 1
    return tuple(dict.fromkeys([*unit["keywords"], *["Character"] * is_hero, *unit["faction_keywords"]]))


def _datasheet(unit: Row, faction: str) -> Datasheet:
    own, doubts = unit["faction_id"], list[str]()
    composition, is_trusted = _composition(unit)
    kinds = composition["models"]
    compositions = _compositions(kinds, composition.get("tiers", ()))
    weapons, profiles = _armoury(unit, kinds)
    mentioned = _within([composition, OPTIONS.all(unit["id"], own), unit.get("wargear_budgets")])
    ids = (each for each in mentioned if isinstance(each, str) and each not in weapons)
    gear = {row["id"]: row["name"] for row in WARGEAR.each(ids, own)}
    abilities = list(_abilities(unit, list(dict.fromkeys(gear.values()))))
    wargear = [each.name for each in abilities if each.kind == "wargear"]
    forgotten = _forgotten_weapons(unit, kinds)
    defaults = [*forgotten, *(each for kind in kinds for each in kind.get("default_weapon_ids") or ())]
    is_unarmed = True in _reaches(weapons, own) - _reaches(defaults, own)

    def equipped(model: Model, kind: Row) -> Model:
        held = [*(kind.get("default_weapon_ids") or ()), *forgotten]
        return model.but(
            name=kind["name"],
            weapons=tuple(weapons[each] for each in held if each in weapons),
            wargear=tuple(filter(None, (same(gear[each], wargear) for each in held if each in gear))),
        )

    lines = [each | TABLES["corrections"].get(unit["name"], {}) for each in unit["profiles"]]
    statlines = [_statline(each, figures.core_fnp(abilities)) for each in lines]
    names = [kind.get("profile_name") or kind["name"] for kind in kinds]
    models = list(map(equipped, figures.with_statlines(names, statlines, doubts), kinds))
    return Datasheet(
        name=unit["name"],
        faction=figures.chapter_or(faction, unit["faction_keywords"]),
        edition=EDITION,
        source=f"{SOURCE} {version(PACKAGE)}",
        models=figures.with_characters(models, [most for _, most in compositions[0]], _keywords(unit)),
        compositions=compositions,
        profiles=tuple(dict.fromkeys(each for modes in profiles.values() for each in modes if each)),
        keywords=_keywords(unit),
        abilities=[*abilities, *_implied_abilities(unit, lines, abilities)],
        leads=_leads(unit),
        points=_points(unit),
        capacity=(unit.get("transport_capacity") or {}).get("capacity"),
        is_fringe=unit["is_legend"] or bool(unit.get("game_modes")),
        unrollable=[name for name, modes in profiles.items() if None in modes],
        doubts=doubts,
        loadout_doubts=[] if is_trusted and not (forgotten or is_unarmed) else ["default loadout?"],
    )


def _detachment(row: Row) -> Detachment:
    own = row["faction_id"]
    rules = ABILITIES.each(row.get("detachment_rule_ids") or [row.get("detachment_rule_id")], own)
    enhancements = (
        Ability(
            name=each["name"],
            kind="enhancement",
            bears=next(map(_bearing, ABILITIES.each([each.get("ability_id")], own)), "both"),
        )
        for each in ENHANCEMENTS.each(row["enhancement_ids"], own)
    )
    # A detachment whose rule the package lacks still has one.
    unknown = Ability(name=row["name"], kind="detachment", bears="both")
    abilities = [_ability(each, "detachment") for each in rules] or [unknown]
    return Detachment(name=row["name"], abilities=abilities, enhancements=tuple(enhancements))


def factions() -> Iterator[Faction]:
    data = raw_data()
    names = {row["id"]: faction_name(row["name"]) for row in data["factions"]}
    for row in data["factions"]:
        own = row["id"]
        yield Faction(
            name=names[own],
            parent=names.get(row["parent_faction_id"], ""),
            edition=EDITION,
            datasheets=[_datasheet(each, names[own]) for each in data["units"] if each["faction_id"] == own],
            abilities=[_ability(each, "army") for each in ABILITIES.each(row["faction_rule_ids"], own)],
            detachments=[_detachment(each) for each in data["detachments"] if each["faction_id"] == own],
        )


if __name__ == "__main__":
    sys.stdout.buffer.write(INDEX.dump_json(tuple(map(Indexed.of, factions()))))
