"""A message for players, described without Discord and without a language."""

import hashlib
from collections.abc import Callable
from typing import Literal, TypeAlias

from bot.frozen import frozen
from bot.present.language import Language
from bot.rules.library import Library
from bot.text import Words

BUTTONS_IN_A_ROW = 5


def short_id(text: str) -> str:
    """Stands for any text in a control's id, which holds only 100 characters."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


@frozen
class Button:
    id: str
    label: Words
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    starts_row: bool = False


@frozen
class Option:
    value: str
    label: Words
    chosen: bool = False
    note: Words | None = None
    """A second, smaller line."""


@frozen
class Select:
    id: str
    label: Words
    options: tuple[Option, ...]
    least: int = 1
    most: int = 1


@frozen
class Field:
    label: Words
    value: str = ""
    hint: Words | None = None
    long: bool = False
    required: bool = True
    limit: int | None = None
    options: tuple[Option, ...] = ()
    """With any, from `least` to `most` of them are picked, and nothing is typed."""
    least: int = 1
    most: int = 1
    upload: bool = False
    """Whether it takes a file, and nothing is typed."""


@frozen
class Form:
    """Up to five fields to fill in. Among a reply's controls it is the button that opens them."""

    id: str
    label: Words
    fields: tuple[Field, ...]


Control: TypeAlias = Button | Select | Form


@frozen
class File:
    name: str
    content: bytes
    description: Words | None = None


@frozen
class Picture:
    """An image that is drawn in the worker once its reader is known, so `draw` must pickle."""

    name: str
    draw: Callable[[Language], bytes]
    description: Words
    draw_from: Callable[[Language, Library], bytes] | None = None
    """In place of `draw`, for one that is better with the players' files."""


Tone: TypeAlias = Literal["neutral", "success", "failure"]
"""How it went for whoever acted, which sets a reply's colour."""


@frozen
class Reply:
    """Three levels: the verdict, the working (`lines`) and the small print (`closing`)."""

    lines: tuple[Words, ...]
    """What Discord cannot hold is cut here, and attached whole as a file."""
    closing: tuple[Words, ...] = ()
    """Never cut."""
    controls: tuple[Control, ...] = ()
    files: tuple[File, ...] = ()
    pictures: tuple[Picture, ...] = ()
    private: bool = False
    pings: tuple[int, ...] = ()
    """The only users whom this message may notify."""
    verdict: Words | None = None
    """The heading. A reply with none and no question, such as a refusal or a reminder, is a plain message."""
    subtitle: Words | None = None
    """Who did what, under the verdict."""
    question: tuple[Words, ...] = ()
    """What a player must now do. It comes last, above the buttons, and is never cut."""
    tone: Tone = "neutral"
    plain: bool = False
    """A plain message even with a verdict, as a roll of dice is."""
    opening: tuple[Control, ...] = ()
    """Controls straight under the verdict, ahead of all else."""

    @property
    def body(self) -> tuple[Words, ...]:
        """All that comes before the small print."""
        return (*(line for line in (self.verdict, self.subtitle) if line is not None), *self.lines)
