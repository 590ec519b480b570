"""Parsing dice notation, as docs/notation.md describes it.

line    = roll {";" roll}
roll    = [number "x"] tested [comment]
tested  = sum [target] [re-rolls]
sum     = product [label] {("+" | "-") product [label]}
product = factor {("*" | "/" | "//") factor}
factor  = ["-"] (pool | number | "(" tested ")")
"""

import itertools
import re
from functools import lru_cache
from typing import cast

from bot.dice.bounds import bounds, magnitude
from bot.dice.comments import read_comment, read_label
from bot.dice.pools import DICE, REROLL, read_pool
from bot.dice.scanner import ORDINAL, Scanner, pattern, plain
from bot.dice.sources import MAX_DICE
from bot.dice.targets import REROLL_FAILS, TARGET, read_target
from bot.dice.tree import Expression, Negation, Node, Number, Operator, Pool, Product, Sum, Term, pools
from bot.errors import Ambiguous, Invalid, Refusal
from bot.text import t

MAX_LENGTH = 500
MAX_DEPTH = 20
MAX_ROLLS = 100
MAX_DIGITS = 30
EXAMPLES = ("2d6+1", "10d6 4+")

_REPEAT = pattern(r"([0-9]+)( *)x *")
_NUMBER = pattern(rf"(?!{ORDINAL})[0-9]+")
_SEVERAL_DR = pattern(r"([0-9]+)(dr)\b")
_SIGN = pattern("[-+]")
_MINUS = pattern("-")
_PLUS = pattern(r"\+")
_OPERATOR = pattern(r"\*|//?")
_OPEN = pattern(r"\(")
_CLOSE = pattern(r"\)")
_ANOTHER_TERM = pattern(rf"(?<=[ ,])[-+] *(?:\(|{_NUMBER.pattern}|[dwk][0-9%]|dr\b)")
_END_OF_LABEL = pattern(rf"$|#|{ORDINAL}")


@lru_cache(maxsize=256)
def parse(typed: str) -> tuple[Expression, ...]:
    """The rolls of a line. A refusal offers only spellings that work."""
    try:
        return _line(typed)
    except Refusal as refusal:
        working = list(filter(_works, dict.fromkeys(refusal.examples)))
        raise type(refusal)(refusal.cause, working or EXAMPLES) from None


def reads_as_dice(typed: str) -> bool:
    """Whether the text is notation, or starts like an attempt at it."""
    return bool(DICE.match(plain(typed).strip())) or _works(typed)


def _works(typed: str) -> bool:
    try:
        _line(typed)
    except Refusal:
        return False
    return True


def _line(typed: str) -> tuple[Expression, ...]:
    if len(typed) > MAX_LENGTH:
        raise Invalid(t("A roll can be at most {limit} characters long.", limit=MAX_LENGTH))
    rolls: list[Expression] = []
    for part in re.finditer(r"[^; ][^;]*", plain(typed)):
        scanner = Scanner(typed, *part.span())
        times = _times(scanner)
        if not 1 <= times <= MAX_ROLLS - len(rolls):
            raise scanner.refusal(
                t("A line holds from 1 to {limit} rolls.", limit=MAX_ROLLS), part.start(), ["3x 2d6"]
            )
        rolls += itertools.repeat(_Parser(scanner).roll(), times)
    if not rolls:
        raise Invalid(t("Say which dice to roll."))
    thrown = (pool for roll in rolls for pool in pools(roll.root))
    if sum(pool.count * (2 if pool.style == "d66" else 1) for pool in thrown) > MAX_DICE:
        raise Invalid(t("That takes more than {limit} dice. Roll it in parts.", limit=MAX_DICE))
    return tuple(rolls)


def _times(scanner: Scanner) -> int:
    if not (repeat := scanner.take(_REPEAT)):
        return 1
    if repeat[2] or not (scanner.peek(DICE) or scanner.peek(_OPEN) or repeat[0].endswith(" ")):
        spellings = [scanner.respelt(*repeat.span(), repeat[1] + way) for way in ("x ", "*")]
        cause = t("`x` could mean several rolls or multiplying.")
        raise scanner.refusal(cause, repeat.end(2), spellings, Ambiguous)
    return int(repeat[1])


class _Parser:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._depth = 0
        self._pools: list[Pool] = []
        self._labelled = False

    def roll(self) -> Expression:
        scanner = self._scanner
        root = self._tested()
        if not self._pools and (scanner.rest or self._labelled or not _is_arithmetic(scanner)):
            raise scanner.refusal(t("There are no dice in this roll."), scanner.start)
        return Expression(root, read_comment(scanner))

    def _tested(self) -> Node:
        return read_target(self._scanner, self._sum())

    def _sum(self) -> Node:
        scanner = self._scanner
        scanner.take(_PLUS)
        terms = [Term(1, self._product(), self._label(modifier=False, last=False))]
        while sign := scanner.take(_SIGN):
            set_apart = scanner.text[sign.start() - 1] == " " and not scanner.spaced
            node = self._product()
            label = self._label(modifier=True, last=set_apart or self._labelled)
            terms.append(Term(1 if sign[0] == "+" else -1, node, label))
        return Sum(tuple(terms)) if terms[1:] else terms[0].node

    def _label(self, *, modifier: bool, last: bool) -> str:
        """Words are a label when more of the roll follows them; at its end, only if `last` allows it."""
        scanner = self._scanner
        start = scanner.at
        label = read_label(scanner)
        followers = [_ANOTHER_TERM]
        if modifier:
            followers += [TARGET, REROLL, REROLL_FAILS, _CLOSE]
        if last:
            followers.append(_END_OF_LABEL)
        if label and any(map(scanner.peek, followers)):
            self._labelled = True
            return label
        scanner.at = start
        return ""

    def _product(self) -> Node:
        scanner = self._scanner
        node = self._factor()
        size = magnitude(node)
        while operator := scanner.take(_OPERATOR):
            place = scanner.next
            right = self._factor()
            if operator[0] == "*":
                size = self._limited(max(size, 1) * max(magnitude(right), 1), place)
            elif (divisor := bounds(right)).low <= 0 <= divisor.high:
                cause = t("A divisor must be always above zero or always below it.")
                raise scanner.refusal(cause, place, [scanner.respelt(place, scanner.at, "2")])
            node = Product(node, cast(Operator, operator[0]), right)
        return node

    def _limited(self, size: int, place: int) -> int:
        if size >= 10**MAX_DIGITS:
            cause = t("That is too large: a result can have at most {limit} digits.", limit=MAX_DIGITS)
            raise self._scanner.refusal(cause, place)
        return size

    def _factor(self) -> Node:
        return Negation(self._operand()) if self._scanner.take(_MINUS) else self._operand()

    def _operand(self) -> Node:
        scanner = self._scanner
        if pool := read_pool(scanner, loose_rerolls=all(earlier.rerolls for earlier in self._pools)):
            self._pools.append(pool)
            return pool
        if several := scanner.peek(_SEVERAL_DR):
            spelling = scanner.respelt(*several.span(), f"{several[1]}x {several[2]}")
            cause = t("`DR` and `dr` take no number. Repeat the roll with `x`.")
            raise scanner.refusal(cause, several.start(), [spelling])
        if number := scanner.take(_NUMBER):
            return Number(self._limited(int(number[0]), number.start()))
        if bracket := scanner.take(_OPEN):
            return self._bracketed(bracket.start())
        before = scanner.text[scanner.start : scanner.at].rstrip(" +-*/")
        spellings = [
            scanner.respelt(scanner.at, scanner.end, "1") if before and not scanner.rest else "",
            scanner.respelt(scanner.start, scanner.end, f"{before} {scanner.rest}"),
        ]
        raise scanner.refusal(t("Dice or a number must come next."), scanner.next, spellings)

    def _bracketed(self, place: int) -> Node:
        scanner = self._scanner
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise scanner.refusal(t("Brackets can be nested at most {limit} deep.", limit=MAX_DEPTH), place)
        node = self._tested()
        if not scanner.take(_CLOSE):
            spelling = scanner.respelt(scanner.at, scanner.at, ")")
            raise scanner.refusal(t("A closing bracket must come next."), scanner.next, [spelling])
        self._depth -= 1
        return node


def _is_arithmetic(scanner: Scanner) -> bool:
    """Sums without dice are worked out, but `10 4+` has lost its dice."""
    return not re.search(r"[^-+*/() 0-9x]|[0-9][-+] *(?:\)|$)", scanner.text[scanner.start : scanner.end])
