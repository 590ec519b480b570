"""The values that a move asks for, and what the player has picked so far."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import field
from enum import Enum, auto
from typing import NoReturn, TypeAlias

from bot.errors import Invalid
from bot.frozen import frozen
from bot.play.saved.drafts import KeptFile, pasted_file
from bot.play.saved.panel import Picked
from bot.present.reply import Field
from bot.rules.core import Query
from bot.text import Words, t

Values: TypeAlias = tuple[str, ...]
Options: TypeAlias = Mapping[str, Words]
"""Each value and its label."""


class Kind(Enum):
    ONE = auto()
    CHOICE = auto()
    MANY = auto()
    TOGGLES = auto()
    FORM = auto()


@frozen
class Input:
    """One thing that a move has asked for."""

    kind: Kind
    key: str
    label: Words
    values: Values | None
    """None while it is open."""
    options: Options = field(default_factory=dict)
    notes: Options = field(default_factory=dict)
    fields: tuple[Field, ...] = ()
    least: int = 1
    most: int = 1


def file_fields(hint: Words | None, boxes: int) -> tuple[Field, ...]:
    """An upload, and boxes to paste into."""
    overflow = t("A box takes 4,000 characters.")
    return (
        Field(t("Upload a file"), hint=hint, required=False, upload=True),
        Field(t("Or paste its text"), long=True, required=False),
        *(
            Field(t("Part {n}, if it did not fit", n=part), hint=overflow, long=True, required=False)
            for part in range(2, boxes + 1)
        ),
    )


class Open(Exception):
    """The move cannot go on until its last input is given."""


class Picks:
    """A key names an input within its move. `choice` and `toggles` are remembered by key, across moves."""

    def __init__(self, picked: Picked, upload: KeptFile | None = None) -> None:
        self._picked, self._upload = picked, upload
        self.inputs: list[Input] = []
        self.previews: list[Callable[[], Iterable[Words]]] = []
        self.odds: Query | None = None
        """Set it to show the odds. It must be quick, since it is answered at every tap."""
        self.full_odds: Query | None = None
        """For the Odds button, where `odds` cuts corners to be quick."""

    def one(self, key: str, label: Words, options: Options, notes: Options | None = None) -> str:
        """A unit, a target or the like. A lone option is taken without a tap. `notes` describe options."""
        picked = self._picked.picks.get(key, ()) if len(options) > 1 else tuple(options)
        values = tuple(value for value in picked if value in options) or None
        return self._given(Input(Kind.ONE, key, label, values, options, notes or {}))[0]

    def choice(self, key: str, label: Words, options: Options, default: str) -> str:
        """A fact of the table, such as the range. It starts as it was last time."""
        values = tuple(value for value in self._picked.facts.get(key, ()) if value in options) or (default,)
        return self._given(Input(Kind.CHOICE, key, label, values, options))[0]

    def toggles(self, key: str, label: Words, options: Options, on: Collection[str] = ()) -> dict[str, bool]:
        """Facts that are so or not. They start as they were last time, and at first as `on`."""
        last = self._picked.facts.get(key, on)
        values = tuple(value for value in options if value in last)
        self._given(Input(Kind.TOGGLES, key, label, values, options, least=0, most=len(options)))
        return {value: value in values for value in options}

    def is_ticked(self, key: str) -> bool:
        """Whether toggles were left on, so that a rare one can stay in sight while it counts."""
        return bool(self._picked.facts.get(key))

    def many(
        self,
        key: str,
        label: Words,
        options: Options,
        suggested: Collection[str],
        least: int = 1,
        most: int = 0,
        notes: Options | None = None,
    ) -> Values:
        """Teams or weapons, with the common case ticked. `most` is all of them unless it is given."""
        most = min(most or len(options), len(options))
        values = tuple(value for value in options if value in self._picked.picks.get(key, suggested))
        asked = Input(Kind.MANY, key, label, values, options, notes or {}, least=least, most=most)
        if not least <= len(values) <= most:
            self.inputs.append(asked)
            raise Open
        return self._given(asked)

    def form(self, key: str, title: Words, *fields: Field) -> Values:
        """Text for each field. It is open only while a required field has no text, typed or prefilled."""
        values = self._picked.picks.get(key, ())
        if len(values) != len(fields):
            values = tuple(each.value for each in fields)
        is_open = any(each.required and not value.strip() for each, value in zip(fields, values, strict=True))
        return self._given(Input(Kind.FORM, key, title, None if is_open else values, fields=fields))

    def file(self, title: Words, hint: Words | None = None, boxes: int = 1) -> KeptFile:
        """An upload or a paste. It must be the last input, of a move that has no `button`."""
        pasted = self._picked.picks.get("file", ())[1:]
        given = self._upload or pasted_file(pasted)
        values = ("", *pasted) if given else None
        self.inputs.append(Input(Kind.FORM, "file", title, values, fields=file_fields(hint, boxes)))
        if given is None:
            raise Open
        return given

    def preview(self, lines: Callable[[], Iterable[Words]]) -> None:
        """The scores needed, worked out only when they are shown.

        If that raises a refusal, its cause is shown in their place and the move cannot be carried out.
        """
        self.previews.append(lines)

    def refuse(self, cause: Words) -> NoReturn:
        """The last input will not do, as when a form cannot be read. It is offered again, under the cause."""

        def refused() -> NoReturn:
            raise Invalid(cause)

        self.preview(refused)
        raise Open

    def _given(self, asked: Input) -> Values:
        self.inputs.append(asked)
        if asked.values is None:
            raise Open
        return asked.values
