"""`umpire resolve`: the rules as JSON Lines, with no Discord and no database."""

import io
import json
import logging
import secrets
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator
from pydantic_core import to_jsonable_python

from bot.dice.sources import ScriptedDice, VerifiableDice
from bot.errors import Invalid, Refusal
from bot.host.library import host_library
from bot.lexicon.names import best
from bot.present.language import language
from bot.present.lookup.procedure import FIND
from bot.rules.pairing.swiss import PAIR
from bot.rules.requests import read_request
from bot.rules.rolls import ODDS, ROLL
from bot.rules.ruleset import Procedure, rulesets
from bot.text import Code, t

EXAMPLE = '{"procedure": "dice.odds", "input": {"expression": "2d6"}}'
BYTE_ORDER_MARK = "\ufeff"
UNDECODABLE = "\ufffd"

log = logging.getLogger(__name__)

# Spreadsheets write a face as 3.0 or "3", which will do. `true` must not pass for 1.
_Face = Annotated[int, BeforeValidator(lambda face: str(face) if isinstance(face, bool) else face)]


class _Line(BaseModel):
    procedure: str
    input: dict[str, Any] = {}
    dice: list[_Face] | None = None


@cache
def procedures() -> Mapping[str, Procedure[Any]]:
    offered: list[Procedure[Any]] = [
        ODDS,
        ROLL,
        PAIR,
        FIND,
        *(procedure for game in rulesets().values() for procedure in game.procedures),
    ]
    return {procedure.name: procedure for procedure in sorted(offered, key=lambda procedure: procedure.name)}


def find_procedure(name: str) -> Procedure[Any]:
    if name in procedures():
        return procedures()[name]
    given = Code(name[:40])
    if near := best(name[:40], procedures())[1]:
        raise Invalid(t("There is no procedure {name}. Did you mean {near}?", name=given, near=Code(near[0])))
    raise Invalid(t("There is no procedure {name}. `umpire resolve --list` names them.", name=given))


def answers(source: io.BufferedReader) -> Iterator[dict[str, Any]]:
    """One answer for each line that is not blank, as soon as that line has arrived."""
    encoding = json.detect_encoding(source.peek(4)[:4])
    for number, raw in enumerate(io.TextIOWrapper(source, encoding, errors="replace"), 1):
        # Files that were joined together have a mark at the start of each part.
        if not (line := raw.lstrip(BYTE_ORDER_MARK).strip()):
            continue
        try:
            found = answer(line)
        except Exception:
            log.exception("Line %d failed", number)
            found = _error(Refusal(t("Umpire failed on this line. That is a bug; please report it.")))
        if "error" in found:
            found["error"]["line"] = number
        yield found


def answer(line: str) -> dict[str, Any]:
    try:
        return {"result": _result(read_request(_Line, _fields(line)))}
    except Refusal as refusal:
        return _error(refusal)


def _result(line: _Line) -> dict[str, Any]:
    procedure = find_procedure(line.procedure)
    request = read_request(procedure.request, line.input)
    dice = VerifiableDice(secrets.token_bytes(32), 1, "") if line.dice is None else ScriptedDice(line.dice)
    if procedure.run_with_library:
        result = procedure.run_with_library(request, dice, host_library())
    else:
        result = procedure.run(request, dice)
    if isinstance(dice, ScriptedDice):
        dice.finish()
    return {**to_jsonable_python(dict(result)), "dice_drawn": [face for _, face in dice.drawn]}


def _error(refusal: Refusal) -> dict[str, Any]:
    return {"error": {"message": language().plain(refusal.cause), "examples": list(refusal.examples)}}


def _fields(line: str) -> dict[str, Any]:
    if UNDECODABLE in line:
        raise Invalid(t("This line is not UTF-8 or UTF-16 text. Save the file as UTF-8."))
    try:
        fields = _decoder().decode(line)
    except json.JSONDecodeError as error:
        cause = t(
            "This line is not JSON at column {column}: {why}. Write each request on one line.",
            column=error.colno,
            why=error.msg,
        )
        raise Invalid(cause, [EXAMPLE]) from None
    except (ValueError, RecursionError):
        raise Invalid(t("This line has too long a number or too deep a nesting."), [EXAMPLE]) from None
    if not isinstance(fields, dict):
        raise Invalid(t("Each line must be one JSON object."), [EXAMPLE])
    return fields


@cache
def _decoder() -> json.JSONDecoder:
    return json.JSONDecoder(object_pairs_hook=_without_repeats, parse_constant=_not_a_number)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        name = next(name for name, count in Counter(name for name, _ in pairs).items() if count > 1)
        raise Invalid(t("{name} is given twice.", name=Code(name[:40])))
    return fields


def _not_a_number(word: str) -> None:
    raise Invalid(t("{word} is not a number that JSON allows.", word=Code(word)))
