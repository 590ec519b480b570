"""Rolling a planned attack. Each stage takes the step before it, so a volley can be left and taken up."""

from bot.dice.sources import Dice
from bot.frozen import frozen
from bot.rules.core import Step
from bot.rules.records import Value
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.datasheets.profiles import Target
from bot.rules.w40k.sequence.citations import cite_damage_dealt
from bot.rules.w40k.sequence.damage import UnsavedWound, inflict_damage
from bot.rules.w40k.sequence.plan import (
    AttackCount,
    DamageRoll,
    HitRoll,
    Plan,
    Roll,
    SaveRoll,
    Unapplied,
    WoundRoll,
)
from bot.rules.w40k.sequence.rolled_amounts import AmountDice


class Pool(Value):
    """Dice rolled together. `again` replaces, in order, those of `first` that were re-rolled."""

    first: tuple[int, ...] = ()
    again: tuple[int, ...] = ()
    single: tuple[int, ...] = ()
    """The new face of one more die that failed, if an ability re-rolled it."""

    def showing(self, least: int, roll: Roll) -> int:
        """How many dice end on `least` or more."""
        kept = [face for face in self.first if face >= roll.reroll_below]
        return sum(face >= least for face in (*kept, *self.again, *self.single))


class AttacksCounted(Step):
    kind = "w40k.attacks_counted"
    count: AttackCount
    faces: tuple[int, ...]
    attacks: int
    replaced: tuple[int, ...] = ()
    """The places in `faces` of the dice that were rolled again."""


class HitsRolled(Step):
    kind = "w40k.hits_rolled"
    roll: HitRoll
    pool: Pool
    sustained_faces: tuple[int, ...] = ()
    sustained: int = 0
    lethal: int = 0
    hits: int


class WoundsRolled(Step):
    kind = "w40k.wounds_rolled"
    roll: WoundRoll
    pool: Pool
    lethal: int
    devastating: int
    wounds: int
    piercing: int = 0
    """Critical wounds with a better AP."""

    @property
    def plain(self) -> int:
        """The wounds that are saved against the weapon's own AP."""
        return self.wounds - self.devastating - self.piercing


class SavesRolled(Step):
    kind = "w40k.saves_rolled"
    roll: SaveRoll
    pool: Pool
    failed: int


class DamageDealt(Step):
    kind = "w40k.damage_dealt"
    edition: int
    harm: DamageRoll
    target: Target
    blows: tuple[UnsavedWound, ...]
    unneeded: int
    """Unsaved wounds left over when the last model fell."""
    slain: int
    wounded: int
    """The wounds that a surviving model has now lost."""

    @property
    def wounds_lost(self) -> int:
        return sum(wound.lost for wound in self.blows)

    @property
    def wasted(self) -> int:
        return sum(wound.wasted for wound in self.blows)


class LeftOut(Step):
    kind = "w40k.left_out"
    unapplied: tuple[Unapplied, ...]


@frozen
class AttackRolls:
    attacks: AttacksCounted
    hits: HitsRolled
    wounds: WoundsRolled
    saves: SavesRolled
    damage: DamageDealt
    critical_saves: SavesRolled | None = None

    @property
    def failed_saves(self) -> int:
        return self.saves.failed + (self.critical_saves.failed if self.critical_saves else 0)


def roll_attack(plan: Plan, dice: Dice) -> AttackRolls:
    """The whole sequence (W40-01). Identical attacks on identical models may be rolled together (W40-21)."""
    attacks = count_attacks(plan.count, dice)
    hits = roll_hits(plan.hit, attacks, dice)
    wounds = roll_wounds(plan.wound, hits, dice)
    saves = roll_saves(plan.save, wounds.plain, dice)
    critical = roll_saves(plan.critical_save, wounds.piercing, dice) if plan.critical_save else None
    damage = deal_damage(plan, saves.failed + (critical.failed if critical else 0), wounds.devastating, dice)
    return AttackRolls(attacks, hits, wounds, saves, damage, critical)


def left_out(plan: Plan) -> LeftOut:
    rules = dict.fromkeys(idle.rule for idle in plan.unapplied if idle.rule)
    return LeftOut(unapplied=plan.unapplied, rules=tuple(rules))


def count_attacks(count: AttackCount, dice: Dice) -> AttacksCounted:
    dice.tray.begin("attacks")
    rolls = AmountDice(dice)
    attacks = sum(
        count.of_one_model(rolls.roll(count.attacks, count.reroll_below), rolls.roll(count.extra))
        for _ in range(count.models)
    )
    return AttacksCounted(
        count=count,
        faces=tuple(rolls.faces),
        replaced=tuple(rolls.replaced),
        attacks=attacks,
        rules=count.rules,
    )


def _pool(name: str, roll: Roll, count: int, dice: Dice) -> Pool:
    if not roll.possible:
        return Pool()
    dice.tray.begin(name, roll.need)
    first = dice.pool(count)
    low = [place for place, face in enumerate(first) if face < roll.reroll_below]
    again = dice.reroll(low)
    failed = (place for place, face in enumerate(first) if roll.reroll_below <= face < roll.need)
    single = dice.reroll(failed, most=1) if roll.reroll_one else {}
    # A die that has had a Command Re-roll keeps its face.
    return Pool(
        first=tuple(first),
        again=tuple(again.get(place, first[place]) for place in low),
        single=tuple(single.values()),
    )


def roll_hits(roll: HitRoll, counted: AttacksCounted, dice: Dice) -> HitsRolled:
    if roll.automatic:
        return HitsRolled(roll=roll, pool=Pool(), hits=counted.attacks, rules=roll.rules)
    pool = _pool("hit", roll, counted.attacks, dice)
    criticals = pool.showing(roll.critical, roll)
    dice.tray.begin("sustained hits")
    faces: list[int] = []
    sustained = sum(roll.sustained.roll(dice, faces) for _ in range(criticals))
    return HitsRolled(
        roll=roll,
        pool=pool,
        sustained_faces=tuple(faces),
        sustained=sustained,
        lethal=criticals if roll.lethal else 0,
        hits=pool.showing(roll.need, roll) + sustained,
        rules=roll.rules,
    )


def roll_wounds(roll: WoundRoll, hits: HitsRolled, dice: Dice) -> WoundsRolled:
    pool = _pool("wound", roll, hits.hits - hits.lethal, dice)
    return WoundsRolled(
        roll=roll,
        pool=pool,
        lethal=hits.lethal,
        devastating=pool.showing(roll.critical, roll) if roll.devastating else 0,
        piercing=pool.showing(roll.critical, roll) if roll.piercing else 0,
        wounds=pool.showing(roll.need, roll) + hits.lethal,
        rules=roll.rules if hits.hits else (),
    )


def roll_saves(roll: SaveRoll, count: int, dice: Dice) -> SavesRolled:
    pool = _pool("save", roll, count, dice)
    failed = count - pool.showing(roll.need, roll)
    return SavesRolled(roll=roll, pool=pool, failed=failed, rules=roll.rules if count else ())


def deal_damage(plan: Plan, failed_saves: int, devastating: int, dice: Dice) -> DamageDealt:
    """Wound by wound, each on the model that is already damaged, with devastating wounds last."""
    target = plan.target
    unsaved = [plan.harm.normal] * failed_saves + [plan.harm.devastating] * devastating
    blows: list[UnsavedWound] = []
    slain, wounded, spent = 0, target.wounded, set[Key]()
    for damage in unsaved:
        if slain == target.models:
            break
        if len(blows) == failed_saves:
            dice.tray.turn_to("devastating", "")
        blows.append(inflict_damage(damage, target.fnp, target.wounds - wounded, dice, spent))
        wounded += blows[-1].lost
        if wounded == target.wounds:
            slain, wounded = slain + 1, 0
    return DamageDealt(
        edition=plan.edition,
        harm=plan.harm if failed_saves else plan.harm.of_devastating_wounds(),
        target=target,
        blows=tuple(blows),
        unneeded=len(unsaved) - len(blows),
        slain=slain,
        wounded=wounded,
        rules=cite_damage_dealt(plan, blows),
    )
