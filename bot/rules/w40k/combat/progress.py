"""How far a volley has got, and the steps that tell of it."""

from typing import Literal

from bot.rules.core import Side, Step
from bot.rules.records import Value
from bot.rules.w40k.combat.declaration import Declaration
from bot.rules.w40k.combat.losses import Losses
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.datasheets.units import Model, Unit
from bot.rules.w40k.sequence.allocation import Places
from bot.rules.w40k.sequence.plan import DamageRoll
from bot.rules.w40k.sequence.rolling import HitsRolled, WoundsRolled

UNTRACKED_PHASE = "this attack"
Manner = Literal["shoot", "fight", "overwatch"]


class Engagement(Value):
    """Who attacks whom, for each reply of the attack to say."""

    manner: Manner
    attacker: str
    targets: tuple[str, ...]
    side: Side | None = None
    """The attacker's, if any of these units has a namesake on the other side."""
    recorded: bool = True
    """False if there is a game, and it will not keep the target's losses."""
    facts_offered: bool = False
    """Whether the player was shown each fact that a weapon needs, and so needs no reminder of it."""


class WeaponGroupBegun(Step):
    kind = "w40k.salvo_aimed"
    edition: int
    title: str
    count: int
    target: str | None
    """None if the attack has one target."""
    unneeded: bool = False
    engagement: Engagement | None = None


class SaveDiceRolled(Step):
    """Saves for models that differ, each of which is judged when it is allocated."""

    kind = "w40k.save_dice_rolled"
    faces: tuple[int, ...]
    """In the order in which they are used."""
    best: int
    """A face below this fails whoever takes it."""
    judged: bool = False
    """Whether that happens in the same reply."""


class DevastatingWoundsBegun(Step):
    kind = "w40k.devastation_begun"
    title: str
    wounds: int


class VolleyEnded(Step):
    kind = "w40k.volley_ended"
    edition: int
    tolls: tuple[Losses, ...]
    """One for each target, with its `slain` and `wounds_lost`."""
    own_toll: Losses | None
    """What Hazardous weapons cost the attacker."""
    engagement: Engagement | None = None


class DevastatingWounds(Value):
    """Devastating wounds that wait for the other attacks on their target."""

    title: str
    wounds: int
    harm: DamageRoll
    precision: bool
    other_harms: tuple[tuple[int, DamageRoll], ...] = ()
    """By place, for the models that take other damage than `harm`."""


class Progress(Value):
    """How far a volley has got. From `models` on, the fields concern the target now under fire."""

    declaration: Declaration
    step_by_step: bool = False
    phase: str = UNTRACKED_PHASE
    finished: tuple[Unit, ...] = ()
    tolls: tuple[Losses, ...] = ()
    engagement: Engagement | None = None
    spent: tuple[Key, ...] = ()
    """The abilities that work once, and have."""

    models: tuple[Model, ...] = ()
    order: Places = ()
    """Empty until the defender has chosen."""
    devastation: tuple[DevastatingWounds, ...] = ()
    wasted: int = 0
    unneeded: int = 0
    salvo: int = 0
    hits: HitsRolled | None = None
    wounds: WoundsRolled | None = None
    saves: tuple[int, ...] | None = None
