"""Whom each leader of a text list joins."""

from collections.abc import Iterator, Sequence

from bot.rules.w40k.input.catalogue.spelling import key
from bot.rules.w40k.input.text_lists.entries import Entry


def joins(entries: Sequence[Entry], leads: Sequence[bool]) -> dict[int, int]:
    """The place of each leader's bodyguard, by the leader's. `leads` says which entries are characters."""
    return dict([*_by_party(entries), *_by_name(entries, leads)])


def _by_party(entries: Sequence[Entry]) -> Iterator[tuple[int, int]]:
    """The bodyguard comes last, unless it is marked."""
    for party in dict.fromkeys(entry.party for entry in entries if entry.party is not None):
        places = [at for at, entry in enumerate(entries) if entry.party == party]
        marked = [at for at in places if entries[at].is_bodyguard]
        if (is_bare := all(entries[at].is_bodyguard is None for at in places)) or len(marked) == 1:
            guard = places[-1] if is_bare else marked[0]
            leaders = (at for at in places if is_bare or entries[at].is_bodyguard is False)
            yield from ((at, guard) for at in leaders if at != guard)


def _by_name(entries: Sequence[Entry], leads: Sequence[bool]) -> Iterator[tuple[int, int]]:
    """Namesakes are paired in the order written, if both say so. A lone claim must fit just one unit."""

    def names(one: int, other: int) -> bool:
        wanted = {key(name.partition("[")[0].rpartition(": ")[2]) for name in entries[one].partners}
        return key(entries[other].name) in wanted

    places, taken = range(len(entries)), set[tuple[str, int]]()
    leaders = [at for at in places if leads[at]]
    for leader in leaders:
        name = key(entries[leader].name)
        free = [at for at in places if not leads[at] and (name, at) not in taken]
        mutual = [at for at in free if names(leader, at) and names(at, leader)]
        is_unique = sum(key(entries[at].name) == name for at in leaders) == 1
        claimed = [at for at in free if names(leader, at) or (is_unique and names(at, leader))]
        if mutual or len(claimed) == 1:
            taken.add((name, guard := (mutual or claimed)[0]))
            yield leader, guard
