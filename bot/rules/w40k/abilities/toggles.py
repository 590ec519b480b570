"""What only the players can say about an effect, and what they have said (W40-E21 to W40-E23)."""

from collections.abc import Iterator, Sequence
from hashlib import sha256

from bot.rules.records import Value
from bot.rules.w40k.abilities.calls import is_in_force
from bot.rules.w40k.abilities.holders import Held
from bot.rules.w40k.datasheets.effects import Condition, Effect, Fact
from bot.rules.w40k.datasheets.keywords import Key


class Toggle(Value):
    """A fact of the table that an ability needs, or a call for the ability."""

    ability: str
    words: str = ""
    situation: Key | None = None
    """Set if it is given as a situation of the whole attack, as a charge is."""

    @property
    def key(self) -> str:
        return sha256(f"{self.ability}\n{self.words}".encode()).hexdigest()[:12]


class Switches(Value):
    on: tuple[str, ...] = ()
    """The keys of toggles, or the names of abilities all of whose conditions are met."""
    off: tuple[str, ...] = ()
    """The names of abilities and effects."""

    def __or__(self, other: "Switches") -> "Switches":
        return Switches(on=self.on + other.on, off=self.off + other.off)

    def has(self, toggle: Toggle) -> bool:
        return toggle.key in self.on or toggle.ability in self.on


def toggles_for(held: Held, effect: Effect, unknown: Sequence[Condition]) -> Iterator[Toggle]:
    """`unknown` are the conditions that the bot cannot test. All but situations make one toggle."""
    situations = [each for each in unknown if each.fact is Fact.SITUATION and not each.negated]
    yield from (Toggle(ability=held.name, situation=Key(each.names[0])) for each in situations)
    if rest := [each for each in unknown if each not in situations]:
        yield Toggle(ability=held.name, words=", ".join(filter(None, map(_wording, rest))))
    if effect.call and not is_in_force(held, effect.call):
        yield Toggle(ability=held.name, words=effect.call.words)


def _wording(condition: Condition) -> str:
    words = " / ".join(filter(None, [*condition.names, *map(_wording, condition.either)]))
    return f"≠ {words}" if condition.negated and words else words
