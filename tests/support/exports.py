"""Exports as a player gets them, and an independent reading of docs/dice.md to check them with."""

import hashlib
import hmac
import itertools
import json


async def exported(player, command="game export", **options):
    content, *_ = (await player.slash(command, **options)).files.values()
    return json.loads(content)


def published_faces(seed, number, nonce, sides):
    blocks = (
        hmac.new(seed, f"{number}:{nonce}:{n}".encode(), hashlib.sha256).digest() for n in itertools.count()
    )
    words = (int.from_bytes(block[at : at + 4], "big") for block in blocks for at in range(0, 32, 4))
    return [next(word for word in words if word < 2**32 - 2**32 % each) % each + 1 for each in sides]
