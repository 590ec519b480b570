"""An attack's keywords, and the rules for modifiers and re-rolls that hit and wound rolls share."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto

from bot.frozen import frozen
from bot.rules.w40k.datasheets.keywords import RULES, Key, Keyword
from bot.rules.w40k.datasheets.profiles import IMPOSSIBLE, Circumstances, Reroll, Target, Weapon
from bot.rules.w40k.editions import Edition
from bot.rules.w40k.sequence.plan import Effect, Roll, Unapplied

LEFT_TO_PLAYERS = {Key.EXTRA_ATTACKS, Key.HAZARDOUS, Key.ONE_SHOT, Key.PISTOL, Key.PRECISION}

Modifiers = Sequence[tuple[Keyword | None, int]]
"""Each keyword with what it adds to the roll. None stands for one that does not apply."""


class General(Enum):
    """A rule that is applied without a keyword."""

    MODIFIERS = auto()
    REROLL = auto()


class Keywords:
    """An attack's keywords. It remembers which were used, so that none is dropped in silence."""

    def __init__(self, keywords: Iterable[Keyword], edition: Edition) -> None:
        self._given = list(dict.fromkeys(keywords))
        self._keys = {keyword.key for keyword in self._given}
        self._lacks, self._left_to_players = edition.lacks, edition.leaves_to_players
        self._used: set[Keyword] = set()
        self._ignored_options: list[Unapplied] = []
        self.missing: dict[Key, str] = {}
        """For a keyword that could not apply, what the player would have to add."""
        self.effects: list[Effect] = []
        self.applied: list[Key | General] = []
        """These two concern the roll that is being planned."""

    def find(self, key: Key, *situations: Key) -> Keyword | None:
        """The keyword, if it was given, the edition has it, and one of any `situations` holds.

        Several of a kind do not add up: the best is taken.
        """
        if key not in self._keys or key in self._lacks or key in self._left_to_players:
            return None
        if situations and not self.holds(*situations):
            self.missing[key] = situations[0].value
            return None
        best = min if key.endswith("+") else max
        given = (keyword for keyword in self._given if keyword.key is key)
        return best(given, key=lambda keyword: keyword.value.least + keyword.value.most)

    def holds(self, *situations: Key) -> bool:
        """Whether any of them was given. They count as used, though they are not listed as modifiers."""
        given = set(filter(None, map(self.find, situations)))
        self._used |= given
        return bool(given)

    def use(self, key: Key, *situations: Key) -> Keyword | None:
        """Find a keyword and apply it."""
        if keyword := self.find(key, *situations):
            self.apply(keyword)
        return keyword

    def use_all(self, key: Key) -> None:
        """For a keyword that a weapon has once for each kind of target."""
        for keyword in self._given:
            if keyword.key is key:
                self.apply(keyword)

    def apply(self, keyword: Keyword, modifier: int = 0) -> None:
        self._used.add(keyword)
        effect = Effect(source=keyword.name, modifier=modifier, assumed=bool(keyword.against))
        self.effects += [] if effect in self.effects else [effect]
        self.applied.append(keyword.key)

    def net_modifier(self, typed: int, modifiers: Modifiers) -> int:
        """Apply the modifier that the player typed and those of keywords, and add them up."""
        applying = [(keyword, modifier) for keyword, modifier in modifiers if keyword]
        if typed:
            self.effects.append(Effect(source=None, modifier=typed))
        for keyword, modifier in applying:
            self.apply(keyword, modifier)
        if typed or applying:
            self.applied.append(General.MODIFIERS)
        return typed + sum(modifier for _, modifier in applying)

    def ignore(self, option: str, value: object, because_of: Key) -> None:
        """Record that a keyword overrides an option, if the option was given."""
        if value:
            ignored = Unapplied(name=f"{option}:{value}", reason="no effect", rule=RULES[because_of])
            self._ignored_options.append(ignored)

    def unapplied(self) -> list[Unapplied]:
        unused = [self._explain(keyword) for keyword in self._given if keyword not in self._used]
        return unused + self._ignored_options

    def _explain(self, keyword: Keyword) -> Unapplied:
        unused = Unapplied(name=keyword.name, reason="no effect", rule=RULES[keyword.key])
        if keyword.key in self._lacks:
            return unused.but(reason="edition", rule="W40-EDITIONS")
        if keyword.key in LEFT_TO_PLAYERS | self._left_to_players:
            return unused.but(reason="players")
        if keyword.key in self.missing:
            return unused.but(reason="needs", needs=self.missing[keyword.key])
        return unused


@frozen
class AttackFacts:
    weapon: Weapon
    target: Target
    circumstances: Circumstances
    edition: Edition
    keywords: Keywords
    indirect: Keyword | None
    """Indirect Fire, if it is used at a target that is not visible."""


def may_reroll_one(attack: AttackFacts, key: Key, roll: Roll) -> bool:
    """Not where every die that fails is re-rolled anyway."""
    return roll.reroll_below < roll.need < IMPOSSIBLE and bool(attack.keywords.use(key))


def modified_roll(
    attack: AttackFacts, printed: int, net: int, critical: int, reroll: Reroll | None, lowest: int = 2
) -> Roll:
    """A roll of `printed`+ with a `net` modifier. `critical`+ succeeds and under `lowest` fails."""
    edition = attack.edition
    modifier = max(-1, min(net, 1)) if edition.caps_modifiers else net
    critical = max(critical, lowest)
    always_succeeds = critical if edition.six_succeeds else IMPOSSIBLE
    need = min(max(printed - modifier, lowest), always_succeeds)
    # Before modifiers, a die that only a penalty spoils has not yet failed.
    fails_below = min(printed, need) if edition.rerolls_before_modifiers else need
    if reroll:
        attack.keywords.applied.append(General.REROLL)
    return Roll(
        need=need,
        critical=always_succeeds,
        reroll=reroll,
        reroll_below={None: 1, "ones": 2, "failed": fails_below, "fish": critical}[reroll],
        capped_at=modifier if modifier != net else None,
    )
