"""The invulnerable saves and Feel No Pain that a list gives as abilities.

The prose reader says what a sentence means. What it does not take, such as a title or a wording of 8th
edition, is first put into words that it does.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.frozen import frozen
from bot.lexicon.spelling import comparable
from bot.rules.w40k.datasheets.effects import Beneficiary, Condition, Effect, Fact
from bot.rules.w40k.input.lists.tree import Sheet
from bot.rules.w40k.input.prose import read_ability

_TITLES = {
    re.compile(r"(?:[2-6]\+ )?invul"): "a {}+ invulnerable save",
    re.compile("feel no pain"): "the feel no pain {}+ ability",
}
_MENTION = re.compile(
    r"^(?:increas|improv)\w+ to [2-6]\+|[2-6]\+\+? invul|"
    r"invulnerable save of|feel no pain [2-6]|not lose (?:a|that|the) wound|wound is not lost|"
    r"ha(?:s|ve) a toughness characteristic of"
)
_CONDITION = re.compile(
    r"\b(?:if|while|whilst|when|whenever|within|until|against|once|during|phase|each time|instead|only"
    r"|select|choose|friendly|except|excluding|cannot|unless)\b|\*"
)
_ONE_KIND = re.compile(r" (?:only )?against (ranged|melee) (?:attacks|weapons)(?: only)?(?=\.|$)")
_HAS = re.compile(r"\b(?:has|have|gains?) ((?:an? |the )?(?:[2-6]\+ |invul|feel no pain).*)")
_THEIR_UNIT = re.compile(r"(?:'s|its|that) unit")
_SHRUG = re.compile(
    r"(?:in addition, )?(?:roll a (?:d6|dice) )?each time "
    r"(?:this model|a model in this unit|the bearer|an? \w+ with this ability)"
    r" (?:loses|would lose) a wound(?:, roll (?:a|one) d6)?[;:,]"
    r" on a (?:roll of )?([2-6])\+?,? .{0,30}not los"
)
_MORTAL = Condition(fact=Fact.MORTAL)


@frozen
class Defences:
    rolls: dict[str, int]
    """Those that its holders always have, by the name of the field in `Model`."""
    doubtful: bool = False
    """It speaks of a defence that could not be applied."""
    complete: bool = False
    """There is no more to the ability than `rolls`."""
    reworded: tuple[Effect, ...] = ()
    """What the whole ability means, where its own text does not say so to the prose reader."""


def read_defences(ability: Sheet) -> Defences:
    name, text = comparable(ability.name), re.sub(r"\*\*|\^\^", "", comparable(ability.text))
    title = next((words for title, words in _TITLES.items() if title.match(name)), None)
    if not (title or _MENTION.search(text)):
        return Defences({})
    # On a datasheet, a bare "models" means its own, and not every model on the table.
    effects = () if text.startswith("models have") else read_ability(ability.prose, ability.name)
    if title:
        # A rule's text is the rulebook's general one, unless it gives the roll that its name lacks.
        is_general = ability.is_rule and (_rolls_in(name) or not (effects or len(text) < len("4++ .")))
        return _titled(title, name if is_general else f"{name} {text}", () if is_general else effects)
    read = _of(effects) if effects else _by_sentence(text)
    # A shared rule would be a doubt on every unit. An attack that it bears on names it.
    return replace(read, doubtful=False) if ability.is_rule else read


def _of(effects: tuple[Effect, ...], *, reworded: bool = False) -> Defences:
    always = list(_always(effects))
    changes = sum(len(effect.changes) for effect in effects)
    is_own = all(e.beneficiary is Beneficiary.MODEL and e.conditions in ((), (_MORTAL,)) for e in effects)
    rolls = dict(sorted(always, reverse=True))  # The best of each is the last.
    return Defences(rolls, complete=is_own and len(always) == changes, reworded=effects if reworded else ())


def _always(effects: Iterable[Effect]) -> Iterator[tuple[str, int]]:
    for effect in effects:
        if effect.call or effect.selection or effect.beneficiary not in (Beneficiary.MODEL, Beneficiary.UNIT):
            continue
        tests = effect.conditions
        on_mortals = len(tests) == 1 and _MORTAL in (tests[0], *tests[0].either)
        for change in effect.changes:
            if change.what in ("invuln", "fnp") and not tests:
                yield change.what, change.amount.plus
            elif change.what == "fnp" and on_mortals:
                yield "fnp_against_mortals", change.amount.plus


def _rolls_in(text: str) -> set[str]:
    return set(re.findall(r"([2-6])\+", text))


def _titled(words: str, text: str, effects: tuple[Effect, ...]) -> Defences:
    """A datasheet's own save is each model's, however it is worded, and no leader shares it (W40-E27)."""
    if effects and _THEIR_UNIT.search(text):
        return _of(effects)
    rolls, kind = _rolls_in(text), _ONE_KIND.search(text)
    rest = re.sub(r"(?:you )?cannot re-roll", "", text)
    if len(rolls) == 1 and not _CONDITION.search(_ONE_KIND.sub("", rest).replace("*", "") if kind else rest):
        limit = f" against {kind[1]} attacks" if kind else ""
        read = _of(read_ability(f"This model has {words.format(*rolls)}{limit}."), reworded=True)
        return read if rest == text else Defences(read.rolls, doubtful=True, complete=read.complete)
    if effects:
        return _of(tuple(each.but(beneficiary=Beneficiary.MODEL) for each in effects), reworded=True)
    return Defences({}, doubtful=True)


def _by_sentence(text: str) -> Defences:
    """What stands before the first condition always applies, whatever else the ability does."""
    found: list[Effect] = []
    doubtful = conditional = False
    sentences = re.split(r"(?<=\.) |, (?=increas|improv)", text)
    for sentence in sentences:
        effects = () if conditional else _granted(sentence)
        found += effects
        doubtful |= not effects and bool(_MENTION.search(sentence))
        conditional |= not effects and bool(_CONDITION.search(sentence))
    if found and len(sentences) == 1 and " and " not in text:
        return _of(tuple(found), reworded=True)
    read = _of(tuple(found))
    return Defences(read.rolls, doubtful or (bool(found) and not read.complete))


def _granted(sentence: str) -> tuple[Effect, ...]:
    if shrug := _SHRUG.match(sentence):
        return read_ability(f"This model has the Feel No Pain {shrug[1]}+ ability.")
    has = _HAS.search(sentence)
    if not has or _CONDITION.search(sentence[: has.start()]):
        return ()
    who = "This model's unit" if _THEIR_UNIT.search(sentence[: has.start()]) else "This model"
    first = has[1] if _CONDITION.search(has[1]) else re.split(",| and ", has[1])[0]
    return read_ability(f"{who} has {has[1]}") or read_ability(f"{who} has {first}")
