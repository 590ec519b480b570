"""Units that a player has only named, made from their datasheets."""

from collections.abc import Sequence
from itertools import chain, count

from bot.errors import Invalid
from bot.lexicon.names import MAX_OFFERED, Fit, matching
from bot.lexicon.spelling import folded
from bot.questions import Answers
from bot.rules.library import Library
from bot.rules.w40k.army.leaders import attach
from bot.rules.w40k.datasheets.factions import Datasheet
from bot.rules.w40k.datasheets.units import Army, ArmyRules, Unit
from bot.rules.w40k.input.catalogue.books import Entry
from bot.rules.w40k.input.catalogue.finding import Catalogue, catalogue
from bot.rules.w40k.input.catalogue.mustering import default_unit, may_lead
from bot.rules.w40k.input.catalogue.spelling import key, stems
from bot.rules.w40k.input.catalogue.wanted import Wanted, read_wanted
from bot.rules.w40k.input.names import quoted, which
from bot.text import t


def entries_meant(
    known: Catalogue, wanted: Wanted, edition: int | None, faction: str = ""
) -> tuple[Fit, list[Entry]]:
    """A faction that the player gives must be the datasheet's own, or its chapter."""
    if not wanted.faction:
        return known.entries_like(wanted.name, faction, edition)
    named = known.faction(wanted.faction, Fit.STARTS)
    return known.entries_of(named, wanted.name, edition) if named else (Fit.NONE, [])


def datasheet_fit(library: Library, typed: str) -> Fit:
    return entries_meant(catalogue(library), read_wanted(typed)[0], None)[0]


def suggestions(library: Library, typed: str) -> list[tuple[str, str]]:
    """Labels and values for the name being typed, which keep its size and the names before it."""
    known, (*before, last) = catalogue(library), read_wanted(typed)
    if not last.name:
        return []
    led = entries_meant(known, before[0], None)[1] if before else []
    factions = [known.faction(last.faction, Fit.STARTS) or "", *(each.faction for each in led)]
    families = {name for each in factions for name in known.family(each)}
    offered = [each for each in known.entries() if not families or each.faction in families]
    offered.sort(key=lambda each: (each.is_fringe, len(each.name)))
    # Looking for typos in every name is slow, and needless while some have all that was typed.
    wanted = stems(last.name)
    offered = [each for each in offered if all(word in key(each.name) for word in wanted)] or offered
    start = "".join(f"{each} + " for each in before) + (f"{last.size} " if last.size else "")
    found = matching(last.name, offered, lambda each: each.name)[:MAX_OFFERED]
    return [(start + each.label, start + each.full_name) for each in found]


def army_by_name(
    library: Library, typed: str, edition: int | None, answers: Answers, faction: str = ""
) -> Army | None:
    """An army of just that unit, with its faction's rules. `faction` settles a name that several share."""
    known, (first, *others) = catalogue(library), read_wanted(typed)
    leaders_factions = {each.faction for one in others for each in entries_meant(known, one, edition)[1]}
    faction = faction or (leaders_factions.pop() if len(leaders_factions) == 1 else "")
    fit, found = entries_meant(known, first, edition, faction)
    if not found:
        return None
    sheet = _chosen(first, fit, found, answers)
    unit = default_unit(sheet, first.size)
    for wanted in others:
        leader = _leader(known, wanted, sheet, answers)
        unit = attach(unit, default_unit(leader, wanted.size), may_join=may_lead(leader, sheet))
    rules = known.army_rules(sheet.faction, edition=sheet.edition)
    listed = tuple(each for each in rules.abilities if key(each.name) in map(key, unit.abilities))
    rules = rules.but(abilities=listed or rules.abilities)
    return Army(name=sheet.faction, edition=sheet.edition, units=(unit,), rules=rules)


def _leader(known: Catalogue, wanted: Wanted, bodyguard: Datasheet, answers: Answers) -> Datasheet:
    """Any may be attached, but one who may join it is the likelier meant."""
    fit, found = entries_meant(known, wanted, bodyguard.edition, bodyguard.faction)
    if not found:
        example = "Boyz + Warboss"
        raise Invalid(t("I know no leader called {name}.", name=quoted(wanted.name)), [example])
    return _chosen(
        wanted, fit, [each for each in found if may_lead(each.load(), bodyguard)] or found, answers
    )


def _chosen(wanted: Wanted, fit: Fit, found: Sequence[Entry], answers: Answers) -> Datasheet:
    if len(found) == 1 and fit <= Fit.STARTS:
        return found[0].load()
    offered = {each.full_name: each for each in found}
    return offered[which(wanted.name, {name: each.label for name, each in offered.items()}, answers)].load()


def with_army_rules(unit: Unit, army: Army) -> Unit:
    """For use apart from its army. A rule that other datasheets list is not for an ally that lacks it."""
    own = set(map(key, unit.abilities))
    others = {key(name) for each in army.units for name in each.abilities} - own
    rules = (
        each for each in army.rules.abilities if key(each.name) not in others and each not in unit.printed
    )
    return unit.but(printed=(*rules, *unit.printed))


def recruit(named: Army, comrades: Sequence[Unit], rules: ArmyRules) -> Unit:
    """The named unit, to join an army. It is numbered if need be, and brings rules if the army has none."""
    (unit,) = named.units
    taken = {folded(name) for each in comrades for name in (each.name, *(part.name for part in each.parts))}
    names = chain([unit.name], (f"{unit.name} {number}" for number in count(2)))
    name = next(each for each in names if folded(each) not in taken)
    return (unit if rules.faction else with_army_rules(unit, named)).but(name=name)


def in_full(named: Army) -> str:
    """Text from which `army_by_name` makes that army again without a question."""
    (unit,) = named.units
    size = sum(not each.leader for each in unit.models)
    return " + ".join([f"{named.name}/{size} {unit.name}", *(part.name for part in unit.parts[1:])])
