"""What one weapon of one datasheet needs against another, for `umpire resolve`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Invalid
from bot.lexicon.names import Fit
from bot.rules.library import Library
from bot.rules.records import Value
from bot.rules.w40k.army.by_name import entries_meant
from bot.rules.w40k.army.leaders import attach
from bot.rules.w40k.combat.declaration import Picked, plan_group
from bot.rules.w40k.combat.declare import declare
from bot.rules.w40k.datasheets.amounts import ZERO
from bot.rules.w40k.datasheets.factions import Datasheet
from bot.rules.w40k.datasheets.units import Model, Profile, Unit
from bot.rules.w40k.editions import EDITIONS, EditionNumber
from bot.rules.w40k.input.catalogue.built_in import SOURCE
from bot.rules.w40k.input.catalogue.finding import Catalogue, catalogue
from bot.rules.w40k.input.catalogue.mustering import default_models, muster
from bot.rules.w40k.input.catalogue.spelling import key
from bot.rules.w40k.input.catalogue.wanted import read_wanted
from bot.rules.w40k.input.names import closest, profile_names, quoted
from bot.rules.w40k.input.options import MAX_TEXT
from bot.rules.w40k.sequence.plan import Damage
from bot.text import t

MAX_READINGS = 64
UNWORDED = "Any other ability of {} (not in the library)"
"""The built-in data lacks even the names of some."""


class Matchup(Value):
    attacker: str = Field(max_length=MAX_TEXT)
    weapon: str = Field(max_length=MAX_TEXT)
    target: str = Field(max_length=MAX_TEXT)
    mode: str | None = Field(default=None, max_length=MAX_TEXT)
    leader: str | None = Field(default=None, max_length=MAX_TEXT)
    target_leader: str | None = Field(default=None, max_length=MAX_TEXT)
    attacker_wounds_left: int | None = Field(default=None, ge=1)
    situation: str = Field(default="", max_length=MAX_TEXT)
    edition: EditionNumber = 11


def run_matchup(asked: Matchup, dice: Dice, library: Library) -> Mapping[str, Any]:
    """Names that could mean several things will do if the scores are the same for them all."""
    known = catalogue(library)
    attackers = [
        armed
        for sheets in _units(known, asked.attacker, asked.leader, asked.edition)
        for armed in _armed(sheets, asked)
    ]
    if not attackers:
        raise Invalid(
            t(
                "{unit} has no weapon called {name}.",
                unit=asked.attacker,
                name=quoted(f"{asked.weapon} {asked.mode or ''}"),
            )
        )
    targets = [
        _joined([_bare(each) for each in sheets])
        for sheets in _units(known, asked.target, asked.target_leader, asked.edition)
    ]
    readings = list(product(attackers, targets))[:MAX_READINGS]
    first, *others = (_needs(unit, profile, target, asked) for (unit, profile), target in readings)
    if any(each[0] != first[0] for each in others):
        cause = t("That could mean more than one attack. Give the mode, or a faction, as in Orks/Boyz.")
        raise Invalid(
            cause,
            list(
                dict.fromkeys(f"{'melee' if each.melee else 'ranged'}: {each.title}" for _, each in attackers)
            ),
        )
    scores, applied, not_applied = first
    not_applied = list(dict.fromkeys([*not_applied, *(name for each in others for name in each[2])]))
    return scores | {"applied": applied, "not_applied": not_applied}


def _sheets(known: Catalogue, typed: str, edition: int, faction: str = "") -> list[Datasheet]:
    """The library's come before the built-in ones, and a parent faction's before its chapters'."""
    wanted, *leaders = read_wanted(typed)
    fit, entries = entries_meant(known, wanted, edition, faction)
    is_clear = fit <= Fit.WHOLE or (fit is Fit.WORDS and len({key(each.name) for each in entries}) == 1)
    if not is_clear or leaders or wanted.size is not None:
        cause = t("I know no datasheet called {name}.", name=quoted(typed))
        raise Invalid(cause, [each.name for each in entries[:5]])

    def rank(sheet: Datasheet) -> tuple[bool, bool, int]:
        return sheet.edition != edition, sheet.source.startswith(SOURCE), len(known.family(sheet.faction))

    sheets = [each.load() for each in entries]
    return [each for each in sheets if rank(each) == min(map(rank, sheets))]


def _units(known: Catalogue, name: str, leader: str | None, edition: int) -> list[tuple[Datasheet, ...]]:
    """Each way to read the names, as a datasheet and perhaps its leader's."""
    if not leader:
        return [(each,) for each in _sheets(known, name, edition)]
    pairs = (
        (sheet, his)
        for first in _sheets(known, leader, edition)
        for sheet in _sheets(known, name, edition, first.faction)
        for his in _sheets(known, leader, edition, sheet.faction)
    )
    return list(dict.fromkeys(pairs))


def _bare(sheet: Datasheet, models: Sequence[Model] | None = None) -> Unit:
    """With no army rule."""
    unit = muster(sheet, models)
    printed = tuple(each for each in unit.printed if each.kind != "army")
    return unit.but(printed=printed, abilities=tuple(each.name for each in printed))


def _joined(units: Sequence[Unit]) -> Unit:
    return attach(*units) if len(units) > 1 else units[0]


def _armed(sheets: Sequence[Datasheet], asked: Matchup) -> Iterator[tuple[Unit, Profile]]:
    """The unit with each profile that may be meant. The bodyguard's weapon comes before the leader's."""
    fits = [closest(asked.weapon, sheet.profiles, profile_names) for sheet in sheets]
    place = min(range(len(sheets)), key=lambda at: max(fits[at][0], Fit.WHOLE))
    fit, profiles = fits[place]
    if asked.mode:
        mode_fit, profiles = closest(
            asked.mode, profiles, lambda each: [each.mode, "melee" if each.melee else "ranged"]
        )
        fit = max(fit, mode_fit)
    for profile in profiles if fit <= Fit.STARTS else ():
        units = [_bare(each) for each in sheets]
        units[place] = _bare(
            sheets[place], _bearing(sheets[place], profile.weapon, asked.attacker_wounds_left)
        )
        unit = _joined(units)
        # A leader's weapon may have been renamed as he joined, but it keeps its place.
        yield unit, unit.profiles[len(units[0].profiles) * place + units[place].profiles.index(profile)]


def _bearing(sheet: Datasheet, weapon: str, wounds_left: int | None) -> list[Model]:
    """The default models. One takes the weapon if none has it, and its first bearer has the wounds left."""
    models = list(default_models(sheet))
    at = next((at for at, each in enumerate(models) if weapon in each.weapons), None)
    if at is None:
        at = models.index(Counter(models).most_common(1)[0][0])
        models[at] = models[at].but(weapons=(*models[at].weapons, weapon))
    if wounds_left is not None:
        if wounds_left > (most := max(each.wounds for each in models)):
            raise Invalid(t("No model of {unit} has more than {most} wounds.", unit=sheet.name, most=most))
        at = at if models[at].wounds >= wounds_left else [each.wounds for each in models].index(most)
        models[at] = models[at].but(lost=models[at].wounds - wounds_left)
    return models


def _needs(
    attacker: Unit, profile: Profile, target: Unit, asked: Matchup
) -> tuple[dict[str, Any], list[str], list[str]]:
    """The scores against the target's rank and file, and the abilities that were and were not applied."""
    declaration = declare(
        attacker,
        [target],
        melee=profile.melee,
        edition=asked.edition,
        situation=asked.situation,
        picked=Picked(weapons=(profile.title,)),
    ).declaration
    (declared,) = declaration.barrages
    group = max(declared.salvos, key=lambda each: each.weapon.models)
    models = declared.changed.models
    bodyguard = [each for each in models if not each.leader]
    rank_and_file = [each for each in bodyguard if not each.character] or bodyguard
    model = Counter(rank_and_file).most_common(1)[0][0]
    plan = plan_group(declared, group, model, EDITIONS[asked.edition])
    scores = {
        "hit": plan.hit.need,
        "wound": plan.wound.need,
        "save": plan.save.need,
        "fnp": plan.target.fnp,
        "damage": _damage(plan.harm.normal),
    }
    unknown = (each.name for each in plan.unapplied if each.reason == "unknown")
    parts = (part for unit in (attacker, target) for part in unit.parts or (unit,))
    unworded = (UNWORDED.format(each.name) for each in parts if each.source.startswith(SOURCE))
    return scores, list(declaration.applied), [*declaration.not_applied, *unknown, *unworded]


def _damage(damage: Damage) -> int | str:
    """A roll is given with what is done to it, as in `D6+2` and `(D6)/2-1`."""
    amount, bonus = damage.amount, damage.bonus
    if not amount.dice and not bonus.dice:
        return damage.inflicted(amount.plus, bonus.plus)
    late = bonus if damage.halved == "before bonus" or bonus.dice else ZERO
    rolled = str(amount if late is bonus else amount.but(plus=amount.plus + bonus.plus))
    rolled = f"({rolled})/2" if damage.halved else rolled
    return (
        rolled + (f"+{late}" if late != ZERO else "") + (f"-{damage.reduction}" if damage.reduction else "")
    )
