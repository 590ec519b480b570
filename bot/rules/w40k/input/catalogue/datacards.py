"""The library's reader of Game Datacards faction files, for 10th and 11th edition."""

import json
from collections.abc import Iterator

from pydantic import ValidationError

from bot.errors import Invalid
from bot.lexicon.files import decoded
from bot.rules.library import LibraryReader, Listing
from bot.rules.w40k.datasheets.effects import Ability, AbilityKind
from bot.rules.w40k.datasheets.factions import Detachment, Faction
from bot.rules.w40k.datasheets.units import Stratagem
from bot.rules.w40k.input.catalogue.datacard import read_card
from bot.rules.w40k.input.catalogue.datacards_format import FactionFile, Rule, StratagemCard
from bot.rules.w40k.input.catalogue.spelling import faction_name, key
from bot.text import Code, t

SOURCE = "Game Datacards"
CHAPTER, FRINGE = "chapter of {}", "fringe {}"
"""The facts in a listing about the datasheet of that name."""
_EDITIONS = {"40k-10e": 10, "40k-11e": 11}
_PHASES = ("command", "movement", "shooting", "charge", "fight")
_TURNS = {"your": "own", "opponents": "enemy"}
_BEFORE_JSON = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"
"""Byte order marks and white space, in UTF-8 or UTF-16."""
_NO_RULES = ("image", "quote")


def read_faction(content: bytes) -> Faction | None:
    if not content.lstrip(_BEFORE_JSON).startswith(b"{"):
        return None
    try:
        text = decoded(content)
    except Invalid:
        return None
    if not any(f'"{each}"' in text for each in _EDITIONS):
        return None
    try:
        given = json.loads(text, strict=False)
        if "datasheets" not in given:
            return None
        file = FactionFile.model_validate(given)
    except ValidationError as error:
        place = Code("/".join(map(str, error.errors()[0]["loc"]))[:80])
        raise Invalid(t("That faction file cannot be read at {place}.", place=place)) from None
    except (ValueError, RecursionError):
        raise Invalid(t("That faction file is damaged or cut short. Download it again.")) from None
    if faction := _faction(file):
        return faction
    raise Invalid(t("That faction file has no datasheet that I can read."))


def _faction(file: FactionFile) -> Faction | None:
    sources = (file.source, *(card.source for card in file.datasheets))
    edition = next((_EDITIONS[each] for each in sources if each in _EDITIONS), None)
    if not edition:
        return None
    name, source = faction_name(file.name), f"{SOURCE} {file.updated[:10]}".strip()
    sheets = [sheet for card in file.datasheets if (sheet := read_card(card, name, edition, source))]
    faction = Faction(
        name=name,
        parent=faction_name(file.parent_name),
        edition=edition,
        datasheets=sheets,
        abilities=[_rule(each, "army") for each in file.rules.army],
        detachments=tuple(_detachments(file)),
    )
    return faction if sheets or faction.detachments else None


def _rule(rule: Rule, kind: AbilityKind) -> Ability:
    paragraphs = sorted(
        (each for each in rule.rules if each.type not in _NO_RULES), key=lambda each: each.order
    )
    text = "\n\n".join(part for each in paragraphs for part in (each.title, each.text) if part)
    return Ability(name=rule.name, text=text, kind=kind)


def _detachments(file: FactionFile) -> Iterator[Detachment]:
    names = [*file.detachments, *(each.detachment for each in file.rules.detachment)]
    for own, name in {key(each): each for each in reversed(names) if each}.items():
        rules = (rule for each in file.rules.detachment if key(each.detachment) == own for rule in each.rules)
        yield Detachment(
            name=name,
            abilities=[_rule(each, "detachment") for each in rules],
            enhancements=[
                Ability(name=each.name, text=each.description, kind="enhancement")
                for each in file.enhancements
                if key(each.detachment) == own
            ],
            stratagems=[_stratagem(each) for each in file.stratagems if key(each.detachment) == own],
        )


def _stratagem(card: StratagemCard) -> Stratagem:
    phases, turn = [] if "any" in card.phase else card.phase, _TURNS.get(card.turn, "either")
    when = card.when.lower()
    worded = [each for each in _PHASES if each in when] if "phase" in when and "any " not in when else []
    if (
        phases and worded and set(phases).isdisjoint(worded)
    ):  # The wording is the rule, and the tags a summary.
        phases, turn = worded, "either"
    return Stratagem(
        phases=[each for each in phases if each in worded or not worded],
        turn=turn,
        **card.model_dump(include={"name", "cost", "when", "target", "effect", "restrictions"}),
    )


def _listing(faction: Faction) -> Listing:
    sheets = faction.datasheets
    return Listing(
        identity=f"{key(faction.name)} {faction.edition}",
        title=f"{faction.name} ({faction.edition}e)",  # It is stored, and so must read in any language.
        names=tuple(each.name for each in sheets),
        facts={"faction": faction.name, "parent": faction.parent, "edition": str(faction.edition)}
        | {CHAPTER.format(each.name): each.faction for each in sheets if each.faction != faction.name}
        | {FRINGE.format(each.name): "" for each in sheets if each.is_fringe},
    )


DATACARDS = LibraryReader(
    "w40k.datacards", t("Game Datacards faction files"), read_faction, _listing, version=2
)
