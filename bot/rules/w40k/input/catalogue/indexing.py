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
from bot.rules.w40k.input.catalogue.built_in import EDITION, INDEX, PACKAGE, SOURCE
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
    subject = modifier.get("stat") or modifier.get("roll")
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
    rows = ABILITIES.each(unit.get("ability_ids"), unit["faction_id"])
    for row in rows:
        if row["ability_type"] == "core" or key(row["name"]) in _CORE_BY_NAME:
            yield figures.core_ability(row["name"])
        elif row["ability_type"] != "faction":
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


def _profiles(weapon: Row) -> Iterator[Profile | None]:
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
        mode = each["name"] if kinds.count(melee) > 1 else ""
        yield figures.profile(weapon["name"], mode, each["range"], printed)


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


def _datasheet(unit: Row, faction: str) -> Datasheet:
    own, doubts = unit["faction_id"], list[str]()
    lines = [each | TABLES["corrections"].get(unit["name"], {}) for each in unit["profiles"]]
    alone = {"name": lines[0]["name"], "default_weapon_ids": unit.get("weapon_ids"), **unit["model_count"]}
    composition = next(iter(COMPOSITIONS.all(unit["id"], own)), {"models": [alone]})
    if composition["models"] == [alone] and unit.get("weapon_ids"):
        doubts.append(f"{unit['name']}: default loadout?")
    kinds = composition["models"]
    mentioned = _within([composition, OPTIONS.all(unit["id"], own), unit.get("wargear_budgets")])
    ids = list(dict.fromkeys(each for each in mentioned if isinstance(each, str)))
    defaults = [each for kind in kinds for each in kind.get("default_weapon_ids") or ()]
    weapons = {row["id"]: row for row in WEAPONS.each([*defaults, *unit.get("weapon_ids", ())], own)}
    gear = {row["id"]: row["name"] for row in WARGEAR.each(ids, own) if row["id"] not in weapons}
    abilities = list(_abilities(unit, list(dict.fromkeys(gear.values()))))
    borne = [each.name for each in abilities if each.kind == "wargear"]
    names = {each: row["name"] for each, row in weapons.items()}

    statlines = [_statline(each, figures.core_fnp(abilities)) for each in lines]
    models = figures.with_statlines([k.get("profile_name") or k["name"] for k in kinds], statlines, doubts)
    for at, kind in enumerate(kinds):
        held = kind.get("default_weapon_ids") or ()
        models[at] = models[at].but(
            name=kind["name"],
            weapons=tuple(names[each] for each in held if each in names),
            wargear=tuple(same(gear[each], borne) for each in held if each in gear),
        )

    for field, melee in (("invuln_sv_ranged", False), ("invuln_sv_melee", True)):
        if needed := lines[0].get(field):
            abilities.append(figures.limited_invuln(needed, melee=melee))
    is_big = {"Vehicle", "Monster"} & set(unit["keywords"])
    is_named = any(each.name.startswith(figures.DAMAGED) for each in abilities)
    if is_big and not is_named and max(each.wounds for each in models) >= LEAST_WOUNDS_TO_BE_DAMAGED:
        abilities.append(Ability(name=figures.DAMAGED, bears="attacking"))

    read: dict[str, list[Profile | None]] = defaultdict(list)
    for row in weapons.values():
        read[row["name"]] += _profiles(row)
    compositions = _compositions(kinds, composition.get("tiers", ()))
    return Datasheet(
        name=unit["name"],
        faction=figures.chapter_or(faction, unit["faction_keywords"]),
        edition=EDITION,
        source=f"{SOURCE} {version(PACKAGE)}",
        models=figures.with_characters(models, [most for _, most in compositions[0]], unit["keywords"]),
        compositions=compositions,
        profiles=tuple(dict.fromkeys(each for modes in read.values() for each in modes if each)),
        keywords=tuple(dict.fromkeys([*unit["keywords"], *unit["faction_keywords"]])),
        abilities=abilities,
        leads=_leads(unit),
        points=_points(unit),
        capacity=(unit.get("transport_capacity") or {}).get("capacity"),
        is_fringe=unit["is_legend"] or bool(unit.get("game_modes")),
        unrollable=tuple(name for name, modes in read.items() if None in modes),
        doubts=doubts,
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
    sys.stdout.buffer.write(INDEX.dump_json(tuple(factions()), exclude_defaults=True))
