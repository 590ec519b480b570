"""One owner's change to one unit. It is the same for a saved army and for a side in a game."""

from collections.abc import Iterable, Sequence
from typing import Literal

from bot.errors import Invalid
from bot.lexicon.names import Fit
from bot.lexicon.spelling import folded
from bot.questions import Answers, Typed, ask
from bot.rules.core import Step
from bot.rules.records import Value
from bot.rules.w40k.army.leaders import attach, detach
from bot.rules.w40k.army.wounds import damaged, healed, revived
from bot.rules.w40k.datasheets.units import MAX_UNITS, NamedEffect, Unit
from bot.rules.w40k.input.changes import clarified_changes
from bot.rules.w40k.input.clauses import read_name
from bot.rules.w40k.input.corrections import corrected, is_removal
from bot.rules.w40k.input.names import model_named, named, quoted
from bot.rules.w40k.input.units import read_unit
from bot.text import t

MAX_EFFECTS = 10


class Amended(Step):
    kind = "w40k.amended"

    edition: int
    before: tuple[Unit, ...]
    after: tuple[Unit, ...]
    """Only the units that differ, on either side of the change."""
    in_passing: bool = False
    """Whether units were added on the way to an attack."""

    @classmethod
    def between(cls, before: Sequence[Unit], after: Sequence[Unit], edition: int) -> "Amended":
        old = tuple(unit for unit in before if unit not in after)
        new = tuple(unit for unit in after if unit not in before)
        if not old and not new:
            raise Invalid(t("That changes nothing."))
        return cls(edition=(new + old)[0].edition or edition, before=old, after=new)


class Amendment(Value):
    typed: str = ""
    """A whole unit, which is added or replaces the one of its name."""
    unit: Unit | None = None
    """The same, from its datasheet."""
    change: str = ""
    attach: str = ""
    detach: str = ""
    damage: int = 0
    heal: int = 0
    revive: int = 0
    model: str = ""
    effect: str = ""
    changes: str = ""
    lasts: Literal["phase", "turn", "game"] = "phase"

    def applied(self, units: Sequence[Unit], name: str, answers: Answers) -> tuple[Unit, ...]:
        """`units` is the whole army, and `name` that of the one to change."""
        army = {folded(unit.name): unit for unit in units}
        if self.typed:
            army[folded(name)] = read_unit(self.typed, answers).but(name=name)
        if self.unit:
            army[folded(name)] = self.unit.but(name=name)
        key = folded(_unit_named(name, army.values(), answers))
        unit = army[key]
        if is_removal(self.change):
            return tuple(each for each in army.values() if each is not unit)
        if self.detach:
            unit, leader = detach(unit, _leader_named(self.detach, unit, answers))
            army[folded(leader.name)] = leader
        if self.attach:
            others = [each for each in army.values() if each.name != unit.name or folded(self.attach) == key]
            unit = attach(unit, army.pop(folded(_unit_named(self.attach, others, answers))))
        army[key] = self._with_wounds_and_effect(corrected(unit, self.change, answers), answers)
        require_valid_army(list(army.values()))
        return tuple(army.values())

    def _with_wounds_and_effect(self, unit: Unit, answers: Answers) -> Unit:
        if self.model and not (self.damage or self.heal or self.revive):
            example = f"model:{unit.models[0].name} damage:1"
            raise Invalid(t("Name a model only to damage, heal or revive it."), [example])
        for rule, amount in ((revived, self.revive), (healed, self.heal), (damaged, self.damage)):
            if amount:
                unit = rule(unit, amount, model_named(unit, self.model, answers))
        return self._with_effect(unit, answers) if self.effect or self.changes else unit

    def _with_effect(self, unit: Unit, answers: Answers) -> Unit:
        """An effect that it has, named without `changes`, is taken off."""
        name, changes = read_name(self.effect or self.changes[:40]), self.changes
        if not changes:
            if ended := named(name, [each.name for each in unit.effects], answers, sure=Fit.WHOLE):
                return unit.but(effects=tuple(each for each in unit.effects if each.name != ended))
            cause = t(
                "{unit} has no effect {name}. To add it, say what it changes.",
                unit=unit.name,
                name=quoted(name),
            )
            question = Typed(f"changes {name}", t("Changes"), str, t("Such as +1 to hit, S+1"))
            changes = ask(answers, cause, question, [f"effect:{name} changes:+1 to hit"])
        changes = clarified_changes(changes, answers, [each.title for each in unit.profiles])
        effects = [each for each in unit.effects if folded(each.name) != folded(name)]
        if len(effects) >= MAX_EFFECTS:
            raise Invalid(t("A unit holds {most} effects at most.", most=MAX_EFFECTS))
        return unit.but(effects=(*effects, NamedEffect(name=name, changes=changes, lasts=self.lasts)))


def _unit_named(typed: str, units: Iterable[Unit], answers: Answers) -> str:
    names = [unit.name for unit in units]
    if not (found := named(typed, names, answers)):
        raise Invalid(t("{name} does not name one unit of this army.", name=quoted(typed)), names[:8])
    return found


def _leader_named(typed: str, unit: Unit, answers: Answers) -> str:
    names = [part.name for part in unit.parts[1:]]
    if not (found := named(typed, names, answers)):
        cause = t("{name} does not name one leader of {unit}.", name=quoted(typed), unit=unit.name)
        raise Invalid(cause, [f"detach:{name}" for name in names])
    return found


def require_valid_army(units: Sequence[Unit]) -> None:
    """An attached leader keeps its name, which it needs if it leaves."""
    if len(units) > MAX_UNITS:
        raise Invalid(t("An army has {most} units at most.", most=MAX_UNITS))
    seen = set()
    for name in (name for unit in units for name in (unit.name, *(part.name for part in unit.parts[1:]))):
        if folded(name) in seen:
            cause = t("This army already has a unit called {name}.", name=quoted(name))
            raise Invalid(cause, ["/w40k army withdraw:True", f"/w40k unit unit:{name} change:remove"])
        seen.add(folded(name))
