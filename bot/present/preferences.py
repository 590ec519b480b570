"""Words for saved rolls and settings."""

from bot.play.saved_rolls import RollForgotten, RollSaved, SavedRolls
from bot.play.settings import AUTOMATIC, LANGUAGE, ORGANISER, SettingChosen, settings
from bot.present.language import language
from bot.present.passages import Passage, passage
from bot.present.reply import Reply
from bot.rules.core import Context
from bot.text import Code, Markup, Words, join, t


@passage.register
def _saved(step: RollSaved) -> Passage:
    working = [t("Roll it anywhere with {command}", command=Code(f"/roll dice:{step.roll.name}"))]
    if step.replaced:
        working.append(t("It replaces {dice}.", dice=Code(step.replaced.dice)))
    return Passage(
        t("**Saved {name}** as {dice}", name=step.roll.name, dice=Code(step.roll.dice)), tuple(working)
    )


@passage.register
def _forgotten(step: RollForgotten) -> Passage:
    return Passage(t("**Forgot {name}**, which was {dice}", name=step.roll.name, dice=Code(step.roll.dice)))


def saved_rolls_reply(saved: SavedRolls) -> Reply:
    if not saved.rolls:
        example = Code("/dice save name:bolters dice:10d6 3+")
        return Reply((t("You have no saved rolls. Try {command}", command=example),), private=True)
    lines = (join(": ", [roll.name, Code(roll.dice)]) for roll in saved.rolls)
    return Reply((t("**Your saved rolls**"), *lines), private=True)


def _organiser(role: int | str | None) -> Words:
    return t("**Organiser role**: {role}", role=Markup(f"<@&{role}>") if role else t("not set"))


def _untranslated(step: SettingChosen) -> tuple[Words, ...]:
    wanted = str(step.value or AUTOMATIC)
    if step.name != LANGUAGE.name or wanted in (AUTOMATIC, language(wanted).locale):
        return ()
    return (t("Umpire has no translation into this language yet, so replies stay in English."),)


@passage.register
def _chosen(step: SettingChosen) -> Passage:
    if step.name == ORGANISER:
        return Passage(_organiser(step.value))
    setting = settings()[step.name]
    value = t("not set") if step.value is None else setting.choices[step.value]
    if step.for_server:
        verdict = t("**{setting}: {value}** in this server", setting=setting.title, value=value)
    else:
        verdict = t("**{setting}: {value}** in this channel", setting=setting.title, value=value)
    return Passage(verdict, _untranslated(step))


def settings_reply(context: Context) -> Reply:
    lines = (join(": ", [each.title, each.choices[each.of(context)]]) for each in settings().values())
    organiser = _organiser(context.settings.get(ORGANISER))
    return Reply((t("**Settings in this channel**"), *lines, organiser), private=True)
