"""What the loopback fake says to the bot: a server, its members and their interactions."""

import zlib
from dataclasses import dataclass

from tests.support.discord_checks.limits import FILE_LIMIT

APPLICATION, SERVER, CHANNEL = "1000", "6000", 3000
BOT = {"id": APPLICATION, "username": "Umpire", "discriminator": "0", "avatar": None, "bot": True}
COMMAND, CLICK, SUBMISSION = 2, 3, 5
MANAGE_SERVER = 32
_MEMBERSHIP = {
    "roles": [],
    "joined_at": "2026-01-01T00:00:00+00:00",
    "flags": 0,
    "deaf": False,
    "mute": False,
}


@dataclass(frozen=True)
class User:
    id: int
    name: str
    is_manager: bool = False

    @property
    def account(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}

    @property
    def membership(self):
        return _MEMBERSHIP | {"permissions": str(MANAGE_SERVER * self.is_manager)}


ALICE, BOB = User(2000, "Alice"), User(2001, "Bob")


@dataclass(frozen=True)
class Attachment:
    name: str
    content: bytes

    @property
    def id(self):
        return zlib.crc32(self.content)


_OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6, float: 10, Attachment: 11}

APPLICATION_INFO = {
    **dict.fromkeys(["name", "description", "verify_key"], "Umpire"),
    "id": APPLICATION,
    "icon": None,
    "owner": ALICE.account,
    "bot_public": True,
    "bot_require_code_grant": False,
}


def text_channel(channel):
    return {"id": str(channel), "type": 0, "guild_id": SERVER, "name": "table", "position": 0}


GUILD = {
    "id": SERVER,
    "name": "Club",
    "owner_id": str(ALICE.id),
    "unavailable": False,
    "member_count": 3,
    "roles": [{"id": SERVER, "name": "@everyone", "permissions": "274877959168", "colors": {}}],
    "members": [_MEMBERSHIP | {"user": BOT}],
    "channels": [text_channel(CHANNEL)],
}


def command_data(command, options):
    name, *subcommands = command.split()
    given = [
        {
            "name": key,
            "type": _OPTION_TYPES[type(value)],
            "value": str(value.id) if type(value) in (User, Attachment) else value,
        }
        for key, value in options.items()
    ]
    for subcommand in reversed(subcommands):
        given = [{"name": subcommand, "type": 1, "options": given}]
    data = {"id": "4000", "name": name, "type": 1, "options": given}
    if users := [value for value in options.values() if type(value) is User]:
        data["resolved"] = {
            "users": {str(user.id): user.account for user in users},
            "members": {str(user.id): user.membership for user in users},
        }
    return data


def interaction(number, kind, data, user, channel):
    return {
        "id": str(number),
        "application_id": APPLICATION,
        "type": kind,
        "token": f"token{number}",
        "version": 1,
        "guild_id": SERVER,
        "member": user.membership | {"user": user.account},
        "channel": text_channel(channel),
        "locale": "en-US",
        "context": 0,
        "authorizing_integration_owners": {"0": SERVER},
        "attachment_size_limit": FILE_LIMIT,
        "data": data,
    }


def message(number, channel, written):
    """The message that Discord makes of what the bot wrote."""
    return {
        "id": str(number),
        "channel_id": str(channel),
        "type": 0,
        "author": BOT,
        "content": written.get("content") or "",
        "components": written.get("components") or [],
        "flags": written.get("flags") or 0,
    }
