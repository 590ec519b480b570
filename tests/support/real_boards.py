"""VASL's boards and its own answers for lines on them, from a folder beside the checkout."""

import gzip
from functools import cache
from typing import NamedTuple

from bot.rules.asl.sight_procedure import LOS, LosRequest
from tests.support.asl_boards import laid_out
from tests.support.shared import SHARED


class Case(NamedTuple):
    board: str
    viewer: str
    target: str
    blocked: bool
    hindrance: int
    range: int


def cases():
    rows = gzip.decompress((SHARED / "cases" / "asl-los.tsv.gz").read_bytes()).decode().splitlines()[1:]
    return [
        Case(board.removeprefix("bd").lstrip("0"), viewer, target, blocked == "1", int(hindrance), int(reach))
        for board, viewer, target, blocked, hindrance, reach in map(str.split, rows)
    ]


@cache
def real_board(number):
    return laid_out([[(SHARED / "library" / "asl" / f"bd{number.zfill(2)}").read_bytes()]])


def ask(board, viewer, target, **more):
    request = LosRequest(board=board, viewer=viewer, target=target, **more)
    return LOS.run_with_library(request, None, real_board(board)[1].library)
