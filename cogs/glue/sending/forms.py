"""A `Form` as a Discord modal."""

import re
import zlib
from typing import Any

import discord
from discord import ui

from bot.present.language import Language
from bot.present.reply import Field, Form
from cogs.glue.sending.messages import MAX_OPTION, clipped

MAX_FORM_LABEL = 45
MAX_FIELD = 4000
MAX_ID = 100
MAX_IN_A_GROUP = 10
_STAMP = re.compile(r"#[0-9a-f]{8}$")


def _text_box(field: Field, box_id: str) -> ui.Item[Any]:
    if field.upload:
        return ui.FileUpload(custom_id=box_id, required=field.required)
    return ui.TextInput(
        custom_id=box_id,
        default=field.value[:MAX_FIELD] or None,
        style=discord.TextStyle.long if field.long else discord.TextStyle.short,
        required=field.required,
        max_length=field.limit,
    )


def _picker(field: Field, box_id: str, language: Language) -> ui.Item[Any]:
    """Radio buttons or checkboxes show every option at once, but hold fewer than a select."""
    box: ui.RadioGroup[Any] | ui.CheckboxGroup[Any] | ui.Select[Any]
    if field.least == field.most == 1 and 1 < len(field.options) <= MAX_IN_A_GROUP:
        box = ui.RadioGroup(custom_id=box_id)
    else:
        kind = ui.CheckboxGroup if len(field.options) <= MAX_IN_A_GROUP else ui.Select
        box = kind(custom_id=box_id, required=field.required, min_values=field.least, max_values=field.most)
    for each in field.options:
        label = clipped(language.plain(each.label), MAX_OPTION)
        box.add_option(label=label, value=each.value, default=each.chosen)
    return box


def modal(form: Form, language: Language, interaction: int) -> ui.Modal:
    shown = ui.Modal(title=clipped(language.plain(form.label), MAX_FORM_LABEL), custom_id=form.id)
    for place, field in enumerate(form.fields):
        box = _picker(field, str(place), language) if field.options else _text_box(field, str(place))
        hint = clipped(language.plain(field.hint), MAX_OPTION) if field.hint else None
        label = clipped(language.plain(field.label), MAX_FORM_LABEL)
        shown.add_item(ui.Label(text=label, description=hint, component=box))
    # Phones cache a form by its id, with whatever was typed in it, so each showing needs a new one.
    stamped = f"{form.id}#{zlib.crc32(str(interaction).encode()):08x}"
    shown.custom_id = stamped if len(stamped) <= MAX_ID else form.id
    shown.stop()
    return shown


def form_id(custom_id: str) -> str:
    return _STAMP.sub("", custom_id)
