"""How a command finds the platoons that it names, and whether the caller may use them."""

from collections.abc import Iterable, Sequence

from bot.errors import Illegal, Invalid
from bot.rules.core import Context, Step
from bot.rules.fow.battle import Battle, PlatoonDecision
from bot.rules.fow.forces import Platoon, Whereabouts, is_with_train
from bot.rules.fow.input.questions import Inquiry
from bot.rules.fow.input.rosters.editions import inquiry_about
from bot.rules.fow.input.rosters.lines import is_typed_out
from bot.rules.fow.input.rosters.missing import RATINGS, Need, filled, lacks_armour
from bot.rules.fow.input.rosters.names import platoon_called
from bot.rules.fow.input.rosters.units import filled_unit, relettered, sketch_unit
from bot.text import Code, t

UNDER_FIRE = RATINGS | Need.ARMOUR
IN_ASSAULT = UNDER_FIRE | Need.TANK_ASSAULT


class PlatoonsRead(Step):
    """How typed platoons, and answers about a game's, were understood."""

    kind = "fow.platoons-read"

    platoons: tuple[Platoon, ...]


def find_platoons(
    battle: Battle,
    context: Context,
    own: Sequence[str],
    enemy: Sequence[str] = (),
    *,
    needs: tuple[Need, Need] = (RATINGS, UNDER_FIRE),
    require_on_table: bool = True,
) -> list[Platoon]:
    """The platoons that a command names or types out: the acting side's first, then the enemy's.

    Any deployed platoon that carries their teams, rides in them or shares their train follows at the end.
    `needs` is what must be known of the acting side and of the enemy. Whatever is not is asked for.
    """
    side = context.side or 0
    found = [
        platoon_called(typed, battle, context, enemy=at >= len(own))
        for at, typed in enumerate((*own, *enemy))
    ]
    if first := next(filter(None, found[: len(own)]), None):
        side = first.side
    lines = [typed for typed, platoon in zip((*own, *enemy), found, strict=True) if platoon is None]
    inquiry, letters = inquiry_about(lines, battle, context), battle.free_letters()
    units: list[tuple[str, tuple[Platoon, ...]]] = []
    for place, (typed, platoon) in enumerate(zip((*own, *enemy), found, strict=True)):
        wanted = side if place < len(own) else 1 - side
        if platoon is None:
            others = [each for each in battle.platoons if each.side == wanted and each not in found]
            unit = relettered(_typed(typed, battle, others, inquiry), letters)
            units.append((typed, tuple(each.but(side=wanted) for each in unit)))
        else:
            _require_usable(platoon, wanted, found[:place], context, acting=place < len(own))
            units.append((platoon.letter, (platoon,)))
    platoons = [unit[0] for _, unit in units]
    for platoon in platoons:
        if platoon.is_destroyed:
            raise Illegal(t("{platoon} has been destroyed.", platoon=platoon.title))
        if require_on_table and platoon.away:
            cause = t("{platoon} has not arrived this turn.", platoon=platoon.title)
            context.forbid(Illegal(cause, ["/play"], rules=["FOW4-126"]))
        elif require_on_table:
            _require_on_table(platoon, battle)
    companions = [
        other for other in battle.platoons if other not in platoons and _travels_with(other, platoons)
    ]
    require_free([*platoons, *companions], context)
    everybody = [*companions, *(platoon for _, unit in units for platoon in unit)]

    def needed(platoon: Platoon) -> Need:
        return _narrowed(needs[platoon.side != side], platoon, everybody)

    done = [filled_unit(unit, needed(unit[0]), inquiry.into(source)) for source, unit in units]
    companions = [
        filled(each, needed(each) & ~Need.WEAPONS, inquiry.into(each.letter)) for each in companions
    ]
    inquiry.close()
    its_own = (platoon for unit in done for platoon in unit[1:])
    return _told_apart([*(unit[0] for unit in done), *companions, *its_own])


def _told_apart(platoons: Sequence[Platoon]) -> list[Platoon]:
    """Namesakes, such as one sample on both sides, gain their letters. A game's are numbered already."""
    names = [platoon.name for platoon in platoons]
    return [
        each.but(name=f"{each.name} ({each.letter})")
        if each.name and not each.deployed and names.count(each.name) > 1
        else each
        for each in platoons
    ]


def _narrowed(needs: Need, platoon: Platoon, everybody: Sequence[Platoon]) -> Need:
    """Tank Assault counts only against armour, and a platoon's own armour lets it ignore being pinned."""
    enemies = (team for other in everybody if other.side != platoon.side for team in other.teams)
    if not any(not team.destroyed and (team.armour or lacks_armour(team)) for team in enemies):
        needs &= ~Need.TANK_ASSAULT
    return needs | Need.ARMOUR if platoon.pinned and Need.ABLE_TO_FIRE in needs else needs


def _typed(typed: str, battle: Battle, suggested: Sequence[Platoon], inquiry: Inquiry) -> tuple[Platoon, ...]:
    if battle.platoons and not is_typed_out(typed) and ":" not in typed:
        names = [platoon.title for platoon in suggested[:8]]
        raise Invalid(t("This game has no platoon called {name}.", name=Code(typed[:40])), names)
    return sketch_unit(typed, inquiry, may_be_empty=True)


def _require_usable(
    platoon: Platoon, side: int, earlier: Sequence[Platoon | None], context: Context, *, acting: bool
) -> None:
    if platoon in earlier:
        raise Invalid(t("{platoon} is named twice.", platoon=platoon.title))
    if platoon.side != side:
        raise Illegal(t("{platoon} is on the wrong side for that.", platoon=platoon.title))
    if acting:
        require_owner(platoon, context)


def echo(platoons: Iterable[Platoon], battle: Battle, context: Context) -> list[Step]:
    """A player is shown what was made of their words. A plain saved platoon is known to them already."""

    def is_news(platoon: Platoon) -> bool:
        if platoon.deployed:
            return platoon not in battle.platoons
        return not platoon.name or bool(platoon.not_applied) or any(team.model for team in platoon.teams)

    news = tuple(filter(is_news, platoons))
    return [PlatoonsRead(platoons=news)] if news and context.can_ask else []


def _travels_with(other: Platoon, platoons: Sequence[Platoon]) -> bool:
    def carries(carrier: Platoon, carried: Platoon) -> bool:
        vehicles = {team.id for team in carrier.teams}
        return any(team.aboard in vehicles and not team.destroyed for team in carried.teams)

    def train_of(platoon: Platoon) -> str | None:
        return platoon.letter if platoon.train else platoon.belongs_to if is_with_train(platoon) else None

    return any(
        carries(other, platoon) or carries(platoon, other) or (train_of(other) or 0) == train_of(platoon)
        for platoon in platoons
    )


def is_on_table(platoon: Platoon, battle: Battle) -> bool:
    if platoon.away or platoon.held:
        return False
    carrier = battle.named(platoon.belongs_to or "") if is_with_train(platoon) else platoon
    return not (carrier and carrier.train and carrier.train.where is not Whereabouts.ON_TABLE)


def _require_on_table(platoon: Platoon, battle: Battle) -> None:
    if platoon.held:
        cause = t("{platoon} is waiting off the table. Bring it on first.", platoon=platoon.title)
        raise Illegal(cause, ["/play"])
    if not is_on_table(platoon, battle):
        cause = t("{platoon} is not on the table.", platoon=platoon.title)
        raise Illegal(cause, ["/train status"], rules=["FOW-T36"])


def require_owner(platoon: Platoon, context: Context) -> None:
    if not context.commands(platoon.side):
        raise Illegal(t("{platoon} is not yours to command.", platoon=platoon.title))


def require_free(platoons: Iterable[Platoon], context: Context) -> None:
    engaged = {
        platoon.letter
        for decision in context.open_decisions
        if isinstance(decision, PlatoonDecision)
        for platoon in decision.platoons
        if platoon.deployed
    }
    for platoon in platoons:
        if platoon.deployed and platoon.letter in engaged:
            cause = t(
                "{platoon} is in the middle of a fight. Finish or stop that first.", platoon=platoon.title
            )
            raise Illegal(cause, ["/game status"])
