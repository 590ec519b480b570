"""A `Reply` as the arguments of a Discord message, within Discord's limits.

Components are written as Discord's JSON. The router needs only their ids, and discord.py's items cost a tenth
of a roll.
"""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

import discord
from discord import ComponentType, ui

from bot.frozen import frozen
from bot.present.language import Language
from bot.present.reply import BUTTONS_IN_A_ROW, Button, Control, File, Form, Reply, Select
from bot.text import t

Component: TypeAlias = dict[str, Any]

MAX_CONTENT = 2000
MAX_IN_A_CONTAINER = 3900
"""Discord allows 4000, which leaves room for the marks of a heading."""
MAX_LABEL = 80
MAX_OPTION = 100
_STYLES = {style.name: style.value for style in discord.ButtonStyle}
_ACCENTS = {"neutral": 0x5B7FA6, "success": 0x3BA55C, "failure": 0xB5483F}
_ASKING = 0xE0A030
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif")


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


@frozen
class _Worded:
    """A reply's parts in Markdown."""

    head: list[str]
    working: list[str]
    closing: list[str]
    question: list[str]


def message(
    reply: Reply, language: Language, *, boxed: bool = False, attaching: bool = True
) -> dict[str, Any]:
    """`boxed` is for an edit, since a container can never become a plain message again."""
    boxed = boxed or not (reply.plain or (reply.verdict is None and not reply.question))
    worded, overflow = _fitted(reply, language, MAX_IN_A_CONTAINER if boxed else MAX_CONTENT)
    files = [_file(file, language) for file in (*reply.files, *overflow)] if attaching else []
    rows = list(_rows(reply.controls, language))
    arguments: dict[str, Any] = {"files": files} if files else {}
    # The client's own default lets a message notify nobody. A deleted user's id is negative.
    if pinged := [discord.Object(user) for user in reply.pings if user > 0]:
        arguments["allowed_mentions"] = discord.AllowedMentions(users=pinged)
    if boxed:
        accent = _ASKING if reply.question else _ACCENTS[reply.tone]
        parts = [*_levels(worded, files, is_headed=reply.verdict is not None), *rows]
        parts[1:1] = _rows(reply.opening, language)
        container = {"type": ComponentType.container.value, "accent_color": accent, "components": parts}
        return arguments | {"view": Written([container])}
    content = "\n".join([*worded.head, *worded.working, *worded.closing, *worded.question])
    return arguments | {"content": content} | ({"view": Written(rows)} if rows else {})


class Written(ui.LayoutView):
    """Components that are JSON already."""

    def __init__(self, components: list[Component]) -> None:
        super().__init__(timeout=None)
        self._components = components
        self.stop()  # Or discord.py would keep it.

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return any(each["type"] == ComponentType.container.value for each in self._components)


def _length(lines: Iterable[str]) -> int:
    return len("\n".join(lines).encode("utf-16-le", "replace")) // 2


def _fitted(reply: Reply, language: Language, limit: int) -> tuple[_Worded, tuple[File, ...]]:
    """Also the whole text as a file, if any of it had to be cut."""
    body = [language.markdown(line) for line in reply.body]
    closing, question = (
        [clipped(language.markdown(line), limit // 3) for line in lines]
        for lines in (reply.closing, reply.question)
    )
    head, overflow = len(body) - len(reply.lines), []
    if _length([*body, *closing, *question]) > limit:
        closing.insert(0, language.markdown(t("… The whole is in the file.")))
        body = _cut(body, limit - _length([*closing, *question]) - 1)
        whole = "\n".join(map(language.plain, (*reply.body, *reply.closing, *reply.question)))
        overflow.append(File("umpire.txt", whole.encode(errors="replace")))
    return _Worded(body[:head], body[head:], closing, question), tuple(overflow)


def _cut(lines: Sequence[str], room: int) -> list[str]:
    kept = [line if _length([line]) <= room else clipped(line, room // 2) for line in lines[:1]]
    for line in lines[1:]:
        if _length([*kept, line]) > room:
            break
        kept.append(line)
    return kept


def _levels(worded: _Worded, files: Sequence[discord.File], *, is_headed: bool) -> Iterator[Component]:
    """The verdict; the working, pictures and small print; the question. A rule parts each from the next."""
    head = [f"### {worded.head[0]}", *worded.head[1:]] if is_headed else worded.head
    is_first = True
    middle = [*_text(worded.working), *_attachments(files)]
    levels = (_text(head), middle, _text(worded.closing), _text(worded.question))
    for level, is_ruled in zip(levels, (False, True, False, True), strict=True):
        if level and is_ruled and not is_first:
            yield {"type": ComponentType.separator.value}
        yield from level
        is_first &= not level


def _text(lines: Sequence[str]) -> list[Component]:
    content = "\n".join(lines).strip("\n")
    return [{"type": ComponentType.text_display.value, "content": content}] if content else []


def _attachments(files: Sequence[discord.File]) -> Iterator[Component]:
    """Discord hides any attachment that no component refers to."""
    pictures = []
    for file in files:
        media = {"url": f"attachment://{file.filename}"}
        if file.filename.endswith(_PICTURES):
            pictures.append({"media": media, "description": file.description})
        else:
            yield {"type": ComponentType.file.value, "file": media}
    if pictures:
        yield {"type": ComponentType.media_gallery.value, "items": pictures}


def _file(file: File, language: Language) -> discord.File:
    description = clipped(language.plain(file.description), 1024) if file.description else None
    name = re.sub(r"[^A-Za-z0-9._-]", "_", file.name)  # No other name can be referred to.
    return discord.File(io.BytesIO(file.content), name, description=description)


def _rows(controls: Sequence[Control], language: Language) -> Iterator[Component]:
    """A select takes a row to itself."""
    rows: list[list[Component]] = []
    room = 0
    for control in controls:
        if isinstance(control, Select):
            rows.append([_select(control, language)])
            room = 0
            continue
        if not room or (isinstance(control, Button) and control.starts_row):
            rows.append([])
            room = BUTTONS_IN_A_ROW
        rows[-1].append(_button(control, language))
        room -= 1
    return ({"type": ComponentType.action_row.value, "components": row} for row in rows)


def _button(control: Button | Form, language: Language) -> Component:
    return {
        "type": ComponentType.button.value,
        "custom_id": control.id,
        "label": clipped(language.plain(control.label), MAX_LABEL),
        "style": _STYLES[control.style if isinstance(control, Button) else "secondary"],
    }


def _select(control: Select, language: Language) -> Component:
    options = [
        {
            "label": clipped(language.plain(each.label), MAX_OPTION),
            "value": each.value,
            "default": each.chosen,
        }
        | ({"description": clipped(language.plain(each.note), MAX_OPTION)} if each.note else {})
        for each in control.options
    ]
    return {
        "type": ComponentType.select.value,
        "custom_id": control.id,
        "placeholder": clipped(language.plain(control.label), MAX_LABEL),
        "options": options,
        "min_values": control.least,
        "max_values": control.most,
    }


def without_controls(components: Sequence[Component], routes: tuple[str, ...]) -> list[Component]:
    """A sent message's components, less the controls whose ids begin so, and rows left empty."""
    kept = (
        each | {"components": without_controls(each["components"], routes)} if "components" in each else each
        for each in components
        if not each.get("custom_id", "").startswith(routes)
    )
    return [each for each in kept if each.get("components", True)]
