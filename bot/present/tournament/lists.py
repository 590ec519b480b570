"""Army lists: the form that takes one, reading one, and who has none."""

from collections.abc import Sequence

from bot.play.tournament.event import Event, event_number
from bot.play.tournament.lists import ArmyList, ListReopened, ListReplaced
from bot.present.passages import Passage, passage
from bot.present.reply import Button, Field, File, Form, Reply
from bot.present.results import mentions
from bot.present.tournament.buttons import event_button
from bot.rules.pairing.field import Entrant
from bot.text import Code, Words, bold, join, t, tc, tn

SHOWN_LIST = 1500
FORM_LIST = 4000
"""What a form's box can hold."""


@passage.register
def _reopened(step: ListReopened) -> Passage:
    users = (int(step.entrant.user),) if step.entrant.user else ()
    how = t(
        "{name}: press **Lists** under {command}.", name=mentions(users), command=Code("/tournament status")
    )
    verdict = t("{name} may hand in a new list for {event}.", name=bold(step.entrant.name), event=step.event)
    return Passage(verdict, (how,), pings=users)


@passage.register
def _replaced(step: ListReplaced) -> Passage:
    return Passage(
        t("{name} has handed in a new list for {event}.", name=bold(step.player), event=step.event)
    )


def _list_fields(event: Event, army: ArmyList | None) -> tuple[Field, Field]:
    """A list that its box cannot hold is left out of it, so that submitting cannot cut it short."""
    shown = army.text if army and not army.file and len(army.text) <= FORM_LIST else ""
    hint = (
        t("Only the organiser sees it before the start")
        if event.organiser_reads_lists
        else t("Hidden until the start")
    )
    if event.stage == "running" or (army and not shown):
        hint = t("Left empty, your list stays as it is")
    return (
        Field(t("Army list"), shown, hint, long=True, required=False),
        Field(t("Or upload its file"), required=False, upload=True),
    )


def sign_up_form(event: Event, entrant: Entrant | None, army: ArmyList | None) -> Form:
    faction, side, club = (entrant.faction, entrant.side, entrant.club) if entrant else ("", "", "")
    fields = (
        Field(t("Faction"), faction, required=False),
        Field(tc("of an entrant", "Side"), side, t("Such as Axis or Allies"), required=False),
        Field(t("Club"), club, required=False),
        *_list_fields(event, army),
    )
    return Form(f"signup:{event_number(event.key)}", t("Sign up"), fields)


def new_list_form(event: Event) -> Form:
    return Form(f"new-list:{event_number(event.key)}", t("Hand in my list"), _list_fields(event, None))


def list_reply(entrant: Entrant, army: ArmyList | None) -> Reply:
    if army is None:
        return Reply((t("{name} has handed in no army list.", name=entrant.name),), private=True)
    lines: list[Words] = [t("The army list of {name}", name=bold(entrant.name))]
    files = [File(army.file.name, army.file.content)] if army.file else []
    if len(army.text) > SHOWN_LIST or "`" in army.text:
        files.append(File("army-list.txt", army.text.encode()))
    elif army.text:
        lines.append(Code(army.text, block=True))
    return Reply(tuple(lines), files=tuple(files), private=True)


def lists_reply(event: Event, lacking: Sequence[Entrant], user: int) -> Reply:
    field, own = event.field.told_apart(), event.field.entrant_of(user)
    handed_in = len(field.active) - len(lacking)
    lines = [t("No list yet: {names}", names=join(", ", (field.entrant(each.id).name for each in lacking)))]
    controls: list[Button | Form] = [event_button(event.key, "read", t("Read a list"))] if handed_in else []
    if own and own.id in event.reopened_lists:
        controls.append(new_list_form(event))
    verdict = tn("{n} list is in for {event}", "{n} lists are in for {event}", handed_in, event=event.name)
    return Reply(tuple(lines if lacking else ()), controls=tuple(controls), verdict=verdict, private=True)
