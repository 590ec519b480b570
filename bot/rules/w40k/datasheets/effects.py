"""What an ability does to an attack: who holds it, whom it reaches, on what conditions, and for how long."""

from enum import StrEnum
from typing import Literal

from bot.rules.records import Value
from bot.rules.w40k.datasheets.changes import Change

Lasts = Literal["phase", "turn", "round", "next turn", "game"]
"""`next turn` is until its owner's next Command phase."""


class Beneficiary(StrEnum):
    """Whose attacks change, or the attacks on whom (W40-E19)."""

    MODEL = "model"
    """The holder alone (W40-E27)."""
    UNIT = "unit"
    """The holder's unit, with its leaders and bodyguard (W40-E26)."""
    LEADERS = "leaders"
    """The leaders of the holder's unit, but for the holder. A condition of being led may say which."""
    FRIENDS = "friends"
    """Any unit of the holder's side that meets the conditions."""
    ENEMIES = "enemies"


class Fact(StrEnum):
    """What a condition tests. The bot tracks all but the last (W40-E20, W40-E21)."""

    MELEE = "melee"
    WEAPON = "weapon"
    """The weapon is called one of `names`."""
    WEAPON_HAS = "weapon has"
    """The weapon has one of the abilities in `names`, such as Psychic."""
    MORTAL = "mortal"
    """The wound is a mortal one."""
    STRONGER = "stronger"
    """The attack's Strength is at least `number` above the target's Toughness."""
    KEYWORD = "keyword"
    """The subject is one of `names`, each of which may be several keywords, as in `Orks Vehicle`."""
    LEADING = "leading"
    """The holder leads a unit, or began the battle doing so (W40-E28)."""
    LED = "led"
    """The subject has a living leader, who is one of `names` if there are any."""
    BELOW_STARTING_STRENGTH = "below starting strength"
    BELOW_HALF_STRENGTH = "below half strength"
    WOUNDS_AT_MOST = "wounds at most"
    MODELS_AT_LEAST = "models at least"
    MELEE_WEAPONS_AT_LEAST = "melee weapons at least"
    """Of the model that holds the ability."""
    CONTAINS = "contains"
    """The subject has a living model that is one of `names`."""
    CALLED = "called"
    """The army rule in `names`, such as Waaagh!, has been called and still holds."""
    SHOCKED = "shocked"
    MARKED = "marked"
    """The subject was selected for the ability in `names`, or else for this one (W40-E24)."""
    SITUATION = "situation"
    """The attack has the situation in `names`, such as `charged`."""
    SET_UP = "set up"
    """The subject arrived or disembarked this turn. With no record, the players are asked in `names`."""
    DISEMBARKED = "disembarked"
    """Likewise, and from the holder."""
    LEFT_TRANSPORT = "left transport"
    """Likewise, and from any transport."""
    ARRIVED = "arrived"
    """Likewise, and from reserves."""
    CARRIES = "carries"
    """One of `names` is embarked in the holder. With no record, the players are asked."""
    ARMY_HAS = "army has"
    """Some unit of the holder's army is one of `names`."""
    EITHER = "either"
    TOLD = "told"
    """A fact of the table, which is false until a player says so. `names` holds the ability's own words."""


class Condition(Value):
    fact: Fact
    of: Literal["holder", "attacker", "target"] = "holder"
    """The subject, for a fact that is about a unit."""
    names: tuple[str, ...] = ()
    number: int = 0
    negated: bool = False
    either: tuple["Condition", ...] = ()
    is_of_model: bool = False
    """For the beneficiary's keyword: only the models that have it themselves are changed."""


class Selection(Value):
    """An ability's choice of a unit, which leaves a mark on it."""

    enemy: bool
    lasts: Lasts
    words: str = ""
    """Which units may be chosen, and when, in the ability's own words."""
    is_one_model: bool = False
    """Whether only one model of the marked unit is changed."""
    is_other: bool = False
    """Whether the holder's own unit is ruled out."""
    is_shocked: bool = False
    """Whether the unit must be Battle-shocked when it is selected."""
    is_shared: bool = False
    """Whether all the army's holders have one mark between them."""


class Call(Value):
    """An effect with a cost, a choice or a use limit applies only when a player calls for it (W40-E22)."""

    words: str
    """The cost or the choice, in the ability's own words. Effects that share them are called together."""
    times: int | None = None
    per: Literal["phase", "turn", "round", "game"] = "game"
    lasts: Lasts | None = None
    """None is for one attack."""
    is_option: bool = False
    """Whether it rules out the ability's other options."""
    is_per_token: bool = False
    """Whether `times` is for each piece of this wargear that the unit has."""
    is_shared: bool = False
    """Whether the limit is for all the army's holders together."""


class Effect(Value):
    beneficiary: Beneficiary
    defending: bool = False
    """Whether it counts when the beneficiary is attacked, and not when it attacks."""
    changes: tuple[Change, ...]
    conditions: tuple[Condition, ...] = ()
    """All must hold."""
    replaces: tuple[int, ...] = ()
    """The places of the ability's earlier effects that it applies instead of."""
    selection: Selection | None = None
    call: Call | None = None
    outcome: str = ""
    """The result of a roll that it needs, which rules out the ability's other results."""


AbilityKind = Literal["datasheet", "core", "wargear", "enhancement", "army", "detachment", "stratagem"]
Bearing = Literal["attacking", "defending", "both", "neither"]


class Ability(Value):
    name: str
    text: str = ""
    """As the player's own file has it, markup and all. A core ability needs none."""
    kind: AbilityKind = "datasheet"
    """Wargear and enhancements are held by the models that list them, and the rest by a whole datasheet."""
    leader: str | None = None
    """The attached leader whose ability it is."""
    effects: tuple[Effect, ...] = ()
    """Given by a player or by a datasheet's figures. They stand in for whatever the text says."""
    bears: Bearing | None = None
    """For one with no text: whether it may change its holder's attacks, or those made on it."""
    option_of: str = ""
    """The ability that lets a player select this one, which does nothing until then."""
    is_players: bool = False
    """Whether a player gave those effects."""
    is_off: bool = False
    lasts: Lasts = "game"


class Mark(Value):
    """On a unit that was selected for an ability, such as Oath of Moment."""

    ability: str
    side: int
    holder: str | None = None
    """The unit that selected it. None is the whole army."""
    lasts: Lasts = "turn"


class Use(Value):
    """One call on an ability."""

    ability: str
    words: str
    counts_for: Lasts | None
    """How much longer it counts against the ability's limit."""
    lasts: Lasts | None = None
    """How much longer its effect holds. None is no longer."""
