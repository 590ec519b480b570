"""Reading a whole command from a line of text, as Discord does when one is pasted in."""

import re
from collections.abc import Sequence
from typing import Any

import simcord
from discord import AppCommandOptionType, app_commands

from bot.errors import Invalid
from bot.text import Code, join, t


def read_command(
    tree: app_commands.CommandTree[Any], line: str, players: Sequence[simcord.MemberActor] = ()
) -> tuple[str, dict[str, Any]]:
    """The command and options in a line such as `/roll dice:2d6 private:True`."""
    commands = {
        each.qualified_name: each for each in tree.walk_commands() if isinstance(each, app_commands.Command)
    }
    name = " ".join(re.split(r"\s\w+:", line, maxsplit=1)[0].removeprefix("/").split())
    if name not in commands:
        raise Invalid(t("There is no command {name}. Type `/` to see them all.", name=Code(name)))
    kinds = {option.display_name: option.type for option in commands[name].parameters}
    named = {
        option.display_name: {each.name.casefold(): str(each.value) for each in option.choices}
        for option in commands[name].parameters
    }
    _, *parts = re.split(rf"\s({'|'.join(kinds)}):", line)
    options: dict[str, Any] = {}
    for option, value in zip(parts[::2], map(str.strip, parts[1::2]), strict=True):
        value = named[option].get(value.casefold(), value)
        if kinds[option] is AppCommandOptionType.boolean:
            options[option] = value.lower() == "true"
        elif kinds[option] is AppCommandOptionType.integer and re.fullmatch(r"[-+]?[0-9]+", value):
            options[option] = int(value)
        elif kinds[option] is AppCommandOptionType.number and re.fullmatch(r"[-+]?[0-9]+(\.[0-9]+)?", value):
            options[option] = float(value)
        elif kinds[option] is AppCommandOptionType.user and players:
            options[option] = _player_called(value, players)
        else:
            options[option] = value
    return name, options


def _player_called(typed: str, players: Sequence[simcord.MemberActor]) -> simcord.MemberActor:
    for player in players:
        if typed.removeprefix("@").casefold() in (player.name.casefold(), player.mention):
            return player
    names = join(", ", (Code(f"@{player.name}") for player in players))
    raise Invalid(t("Name one of these players: {names}", names=names))
