"""Words for abilities: how each was read, and what a player has done with one."""

from collections.abc import Iterator, Sequence

from bot.present.passages import Passage, passage
from bot.present.reply import Reply
from bot.present.results import small
from bot.rules.w40k.abilities.actions import AbilityChanged, AbilityUsed
from bot.rules.w40k.abilities.holders import Held
from bot.rules.w40k.datasheets.effects import Lasts
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.input.prose import bears_on
from bot.rules.w40k.input.prose.table import plain
from bot.text import Code, Words, bold, join, t

DURATIONS: dict[Lasts, Words] = {
    "phase": t("this phase"),
    "turn": t("this turn"),
    "round": t("this battle round"),
    "next turn": t("until your next Command phase"),
    "game": t("all game"),
}
MAX_QUOTED = 1500


def is_unread(held: Held) -> bool:
    """Whether it may change an attack in a way that the bot does not know."""
    bearing = bears_on(held.ability)
    return not held.effects and (bearing.attacking or bearing.defending or bearing.others)


def standing(held: Held) -> Words:
    if held.ability.is_off:
        return t("switched off")
    if held.ability.is_players:
        return t("applied as you gave it")
    if held.effects:
        return t("applied when its conditions hold")
    return t("not read, so not applied") if is_unread(held) else t("changes no attack")


def ability_lines(abilities: Sequence[Held]) -> Iterator[Words]:
    """For a unit's card: the names, gathered by how each stands."""
    gathered: dict[str, tuple[Words, list[str]]] = {}
    for held in abilities:
        gathered.setdefault(repr(standing(held)), (standing(held), []))[1].append(held.name)
    for how, names in gathered.values():
        yield t("Abilities ({how}): {names}", how=how, names=join(", ", dict.fromkeys(names)))


def abilities_reply(unit: Unit, abilities: Sequence[Held]) -> Reply:
    """One ability is quoted whole."""
    lines: list[Words] = [join(": ", [bold(held.name), standing(held)]) for held in abilities]
    if len(abilities) == 1 and abilities[0].ability.text:
        lines.append(plain(abilities[0].ability.text)[:MAX_QUOTED])
    closing: tuple[Words, ...] = ()
    if any(is_unread(held) and not held.ability.text for held in abilities):
        hint = t("I apply an ability from its wording. Add the faction's file with `/library add`.")
        closing = (small(hint),)
    verdict = t("Abilities of {unit}", unit=unit.name)
    return Reply(tuple(lines) or (t("It has none on record."),), closing, verdict=verdict, private=True)


@passage.register
def _used(step: AbilityUsed) -> Passage:
    if step.marked:
        verdict = t("{ability} on {unit}", ability=step.ability, unit=step.marked)
    else:
        verdict = t("{ability} is in force", ability=step.ability)
    said = [step.holder, DURATIONS[step.lasts] if step.lasts else None]
    return Passage(
        bold(verdict), (step.words,) if step.words else (), subtitle=join(" · ", filter(None, said))
    )


@passage.register
def _changed(step: AbilityChanged) -> Passage:
    verdicts = {
        "reset": t("{ability} has ended, and may be used again", ability=step.ability),
        "on": t("{ability} is switched on", ability=step.ability),
        "off": t("{ability} is switched off", ability=step.ability),
        "given": t("{ability} now gives {changes}", ability=step.ability, changes=Code(step.changes)),
    }
    return Passage(bold(verdicts[step.how]))
