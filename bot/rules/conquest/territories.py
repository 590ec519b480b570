"""Named territories, their links, and the side that holds each."""

from collections.abc import Mapping

from bot.rules.records import Value

MAX_TERRITORIES = 30
MAX_LINKS = 75
MAX_SIDES = 8
MAX_NAME = 24
"""Of a territory or a side."""


class Territory(Value):
    name: str
    holder: str | None = None


class TerritoryMap(Value):
    territories: tuple[Territory, ...] = ()
    links: tuple[tuple[str, str], ...] = ()
    """Each goes both ways, and is listed once."""

    @property
    def holders(self) -> dict[str, str | None]:
        return {each.name: each.holder for each in self.territories}

    def held_by(self, side: str | None) -> list[str]:
        return [each.name for each in self.territories if each.holder == side]

    def neighbours(self, name: str) -> list[str]:
        return [second if first == name else first for first, second in self.links if name in (first, second)]

    def targets(self, side: str) -> list[str]:
        """What a side may attack: whatever borders its own, or anything if it holds nothing."""
        own = self.held_by(side)
        bordering = {neighbour for name in own for neighbour in self.neighbours(name)}
        return [name for name in self.holders if name not in own and (name in bordering or not own)]

    def with_holders(self, holders: Mapping[str, str | None]) -> "TerritoryMap":
        changed = (each.but(holder=holders.get(each.name, each.holder)) for each in self.territories)
        return self.but(territories=tuple(changed))

    def cut_off(self) -> list[str]:
        """The territories that no chain of links joins to the first."""
        reached = list(self.holders)[:1]
        for name in reached:
            reached += [each for each in self.neighbours(name) if each not in reached]
        return [name for name in self.holders if name not in reached]
