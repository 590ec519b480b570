"""The screen of one move: what is picked, the scores needed, and a control for what is still open."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.errors import Refusal
from bot.present.panel.building import Built, menus
from bot.present.panel.picks import Input, Kind
from bot.present.panel.taps import Tap, Verb
from bot.present.reply import BUTTONS_IN_A_ROW, Button, Control, Form, Option, Reply, Select, short_id
from bot.present.results import small
from bot.questions import Unclear
from bot.text import Words, join, t

MAX_BUTTONS = 20
"""An army of a real size, since a menu costs a tap more."""
MAX_TOGGLES = 6
"""For one input. With more, it is a menu."""
MAX_MENUS = 6
"""For one input, which is 150 options."""
MAX_COMPONENTS = 40
"""Discord's limit. It counts rows, texts, rules and the container too."""
_TICK = "☑"
_BOX = "☐"


def previewed(built: Built) -> tuple[list[Words], Refusal | None]:
    """The scores needed, or why the move cannot be. A missing fact is asked for when it is carried out."""
    lines: list[Words] = []
    try:
        for preview in built.picks.previews:
            lines += preview()
    except Unclear:
        pass
    except Refusal as refusal:
        return lines, refusal
    return lines, None


def move_screen(built: Built, tap: Tap, odds: Words | None = None, notes: Sequence[Words] = ()) -> Reply:
    inputs, asked = built.picks.inputs, built.open_input
    tap = replace(tap, move=short_id(built.move.name), key="", detail="")
    picked = [each.options[each.values[0]] for each in inputs if each.kind is Kind.ONE and each.values]
    lines, refusal = previewed(built)
    last: list[Control] = []
    question: list[Words] = []
    if refusal:
        question = [refusal.cause]
    elif asked:
        question = [_question(asked) if built.is_possible else t("There is nothing to pick here.")]
    else:
        last = [Button(tap.id(Verb.GO, detail=built.stamp), built.move.button or built.move.title, "primary")]
        last += [Button(tap.id(Verb.ODDS), t("Odds"))] if odds else []
    first, *others = (*last, Button(tap.id(Verb.BACK), t("Back")))
    assert isinstance(first, Button)
    # While a unit or a target is being picked, the facts before it would only be in the way.
    shown = (
        [asked]
        if asked and asked.kind is Kind.ONE
        else [each for each in inputs if each.kind is not Kind.ONE]
    )
    reply = Reply(
        verdict=built.move.title,
        subtitle=join(" → ", picked) if picked else None,
        lines=(*(line for each in shown for line in _told(each)), *lines, *filter(None, [odds])),
        closing=tuple(map(small, notes)),
        question=tuple(question),
        controls=(
            *(control for each in shown for control in _controls(each, tap)),
            replace(first, starts_row=True),
            *others,
        ),
        private=True,
    )
    return _within_the_limit(reply)


def _within_the_limit(reply: Reply) -> Reply:
    """The earliest menus give way to those opened later, and the screen says which."""
    controls = list(reply.controls)
    hidden: list[Words] = []
    texts = 2 + 2 * bool(reply.lines) + 2 * bool(reply.question)
    while texts + bool(reply.closing or hidden) + _components(controls) > MAX_COMPONENTS:
        if not (menu := next((each for each in controls if isinstance(each, Select)), None)):
            break
        controls.remove(menu)
        hidden += [] if menu.label in hidden else [menu.label]
    if not hidden:
        return reply
    note = t(
        "No room for: {menus}. What is picked there still counts. Untick a later option to bring them back.",
        menus=join("; ", hidden),
    )
    return replace(reply, controls=tuple(controls), closing=(*reply.closing, small(note)))


def _components(controls: Sequence[Control]) -> int:
    rows = room = 0
    for control in controls:
        if isinstance(control, Select):
            rows, room = rows + 1, 0
        elif not room or (isinstance(control, Button) and control.starts_row):
            rows, room = rows + 1, BUTTONS_IN_A_ROW - 1
        else:
            room -= 1
    return rows + len(controls)


def _question(asked: Input) -> Words:
    if asked.kind is not Kind.MANY:
        return asked.label
    wanted = asked.least if asked.least == asked.most else f"{asked.least}–{asked.most}"
    return t("**{question}**: pick {wanted} in all.", question=asked.label, wanted=wanted)


def _told(asked: Input) -> Iterator[Words]:
    """What its controls do not show by themselves."""
    if asked.kind is Kind.ONE and len(asked.options) <= MAX_BUTTONS:
        yield from (
            join(": ", [asked.options[value], note])
            for value, note in asked.notes.items()
            if value in asked.options
        )
    elif asked.kind is Kind.MANY or (asked.kind is Kind.TOGGLES and len(asked.options) > MAX_TOGGLES):
        ticked = asked.values or ()
        picked = (
            t("all {n}", n=len(ticked))
            if len(ticked) == len(asked.options) > 1
            else join(", ", map(asked.options.__getitem__, ticked))
        )
        yield from [t("**{question}**: {picked}", question=asked.label, picked=picked)] if ticked else []
    elif asked.kind is Kind.FORM:
        for field, text in zip(asked.fields, asked.values or (), strict=False):
            yield from [t("**{question}**: {picked}", question=field.label, picked=text[:80])] if text else []


def _controls(asked: Input, tap: Tap) -> Iterator[Control]:
    tap = replace(tap, key=short_id(asked.key))
    if asked.kind is Kind.FORM:
        yield Button(
            tap.id(Verb.FORM), join("", [asked.label, "…"]), "secondary" if asked.values else "primary"
        )
    elif asked.kind is Kind.ONE and len(asked.options) <= MAX_BUTTONS:
        for value, label in asked.options.items():
            yield Button(tap.id(Verb.PICK, detail=short_id(value)), label)
    elif asked.kind is Kind.TOGGLES and len(asked.options) <= MAX_TOGGLES:
        for value, label in asked.options.items():
            is_on = value in (asked.values or ())
            verb, mark = (Verb.UNPICK, _TICK) if is_on else (Verb.PICK, _BOX)
            yield Button(
                tap.id(verb, detail=short_id(value)),
                join(" ", [mark, label]),
                "success" if is_on else "secondary",
            )
    else:
        yield from _menus(asked, tap)


def _menus(asked: Input, tap: Tap) -> Iterator[Select]:
    lists = menus(asked)[:MAX_MENUS]
    is_a_list = asked.kind in (Kind.MANY, Kind.TOGGLES)
    for place, values in enumerate(lists):
        options = tuple(
            Option(
                short_id(value), _label(asked, value), value in (asked.values or ()), asked.notes.get(value)
            )
            for value in values
        )
        least = 1 if not is_a_list else asked.least if len(lists) == 1 else 0
        most = min(asked.most, len(values))
        yield Select(tap.id(Verb.MENU, detail=str(place)), asked.label, options, least, most)


def _label(asked: Input, value: str) -> Words:
    """A menu shows only its chosen option, so that must say what it is about."""
    return (
        join(": ", [asked.label, asked.options[value]]) if asked.kind is Kind.CHOICE else asked.options[value]
    )


def input_form(built: Built, asked: Input, tap: Tap) -> Form:
    form_id = tap.id(Verb.FORM, move=short_id(built.move.name), key=short_id(asked.key), detail="")
    return Form(form_id, asked.label, asked.fields)
