"""The least and greatest results of a roll. No die is used twice, so the extremes of the parts are enough."""

import math
from typing import NamedTuple

from bot.dice.tree import Check, Count, Negation, Node, Number, Operator, Pool, Product, Sum, apply, children

LIKELY_EXPLOSIONS = 100
"""More than any die will explode: even a D2 gets there once in 10**30 rolls."""


class Bounds(NamedTuple):
    """Whole numbers, or an infinity where dice explode."""

    low: float
    high: float


def die_bounds(pool: Pool) -> Bounds:
    if pool.style == "d66":
        return Bounds(11, 66)
    return Bounds(pool.floored(1), math.inf if pool.explodes else pool.sides)


def bounds(node: Node) -> Bounds:
    match node:
        case Number():
            return Bounds(node.value, node.value)
        case Pool():
            return _spanning([node.kept * end for end in die_bounds(node)])
        case Negation():
            return _spanning([-end for end in bounds(node.node)])
        case Sum():
            parts = [_spanning([term.sign * end for end in bounds(term.node)]) for term in node.terms]
            return Bounds(sum(part.low for part in parts), sum(part.high for part in parts))
        case Product():
            left, right = bounds(node.left), bounds(node.right)
            return _spanning([_corner(node.operator, a, b) for a in left for b in right])
        case Count():
            return _spanning([node.pool.kept * node.succeeds(end) for end in die_bounds(node.pool)])
        case Check():
            return _spanning([int(node.target.met_by(end)) for end in bounds(node.node)])


def _spanning(values: list[float]) -> Bounds:
    return Bounds(min(values), max(values))


def _corner(operator: Operator, left: float, right: float) -> float:
    if left == 0 or right == 0:
        return 0
    if math.isinf(right) and operator != "*":
        # An ever larger divisor leaves a fraction just to one side of zero.
        return apply(operator, 1 if left > 0 else -1, 2 if right > 0 else -2)
    if math.isinf(left) or math.isinf(right):
        return left * right
    return apply(operator, int(left), int(right))


def magnitude(node: Node) -> int:
    """A size that neither the result nor any step towards it will pass."""
    if isinstance(node, Number):
        return node.value
    if isinstance(node, Pool):
        return node.count * (node.sides * LIKELY_EXPLOSIONS if node.explodes else int(die_bounds(node).high))
    sizes = [max(size, 1) for size in map(magnitude, children(node))]
    if isinstance(node, Product):
        return math.prod(sizes) if node.operator == "*" else max(sizes)
    return sum(sizes)
