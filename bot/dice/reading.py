"""A tree written back as notation. It is echoed with every result, and parses to the same roll."""

from bot.dice.tree import Check, Count, Negation, Node, Number, Pool, Product, Sum, Target


def reading(node: Node) -> str:
    match node:
        case Number():
            return str(node.value)
        case Pool():
            return _pool(node)
        case Negation():
            return f"-{_factor(node.node)}"
        case Sum():
            return _sum(node)
        case Product():
            left = reading(node.left) if isinstance(node.left, Product) else _factor(node.left)
            return f"{left}{node.operator}{_factor(node.right)}"
        case Count():
            return f"{reading(node.written)} {_target(node.target, node.reroll_fails)}"
        case Check():
            total = _factor(node.node) if isinstance(node.node, Count | Check) else reading(node.node)
            return f"{total} total {_target(node.target, node.reroll_fails)}"


def _factor(node: Node) -> str:
    return reading(node) if isinstance(node, Number | Pool) else f"({reading(node)})"


def _pool(pool: Pool) -> str:
    if pool.style in {"DR", "dr"}:
        return pool.style
    parts = [f"{pool.count}d{66 if pool.style == 'd66' else pool.sides}"]
    parts += [f"r{face}" for face in sorted(pool.rerolls)]
    if pool.explodes:
        parts.append("!")
    if pool.floor:
        parts.append(f"min{pool.floor}")
    if pool.keep:
        parts.append(f"k{'h' if pool.keep.highest else 'l'}{pool.keep.count}")
    return "".join(parts)


def _sum(node: Sum) -> str:
    parts = []
    for term in node.terms:
        value = reading(term.node) if isinstance(term.node, Product) else _factor(term.node)
        parts.append(f"{'+' if term.sign > 0 else '-'}{value} {term.label}".rstrip())
    gap = " " if any(term.label for term in node.terms) else ""
    return gap.join(parts).removeprefix("+")


def _target(target: Target, reroll_fails: bool) -> str:
    if target.number < 0:
        written = f"{'>=' if target.or_more else '<='}{target.number}"
    else:
        written = f"{target.number}{'+' if target.or_more else '-'}"
    return f"{written} reroll fails" if reroll_fails else written
