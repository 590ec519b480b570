"""Making a unit from a datasheet."""

from collections.abc import Iterable, Sequence

from bot.errors import Invalid
from bot.rules.w40k.datasheets.effects import Ability
from bot.rules.w40k.datasheets.factions import Composition, Datasheet
from bot.rules.w40k.datasheets.units import Model, Unit
from bot.rules.w40k.input.catalogue.spelling import key, likest, same
from bot.rules.w40k.input.units import require_unit_size
from bot.text import t


def _distance(composition: Composition, size: int) -> int:
    least, most = map(sum, zip(*composition, strict=True))
    return max(least - size, size - most, 0)


def default_models(sheet: Datasheet, size: int | None = None) -> tuple[Model, ...]:
    """The smallest unit, if there is no size. A size that it cannot have varies only its rank and file."""
    size = min(max(sheet.least, sheet.usual_size or 1), sheet.most) if size is None else size
    if size < 1:
        raise Invalid(t("That would leave a unit with no models."), [f"{sheet.least} {sheet.name}"])
    require_unit_size(size)
    composition = min(sheet.compositions, key=lambda each: _distance(each, size))
    counts = [least for least, _ in composition]
    commonest_first = sorted(range(len(counts)), key=lambda at: (not counts[at], -composition[at][1], -at))
    for at in commonest_first:
        counts[at] = max(0, min(counts[at] + size - sum(counts), composition[at][1]))
    counts[commonest_first[0]] += size - sum(counts)
    return tuple(model for model, count in zip(sheet.models, counts, strict=True) for _ in range(count))


def model_called(sheet: Datasheet, name: str) -> Model | None:
    """With its default loadout. A list may call it `Boyz` or `Boy w/ shoota`."""
    place = likest(name, [model.name for model in sheet.models])
    return None if place is None else sheet.models[place]


def gear_called(sheet: Datasheet, name: str) -> str | None:
    """The datasheet's spelling of a weapon or a piece of wargear."""
    return same(name, [*sheet.weapons, *sheet.unrollable, *sheet.wargear])


def equipped(sheet: Datasheet, model: Model, gear: Iterable[str]) -> Model:
    """Carrying just these, once for each time that they are named. What `gear_called` lacks is left out."""
    names = list(gear)
    weapons = (same(each, [*sheet.weapons, *sheet.unrollable]) for each in names)
    wargear = (same(each, sheet.wargear) for each in names)
    return model.but(weapons=tuple(filter(None, weapons)), wargear=tuple(filter(None, wargear)))


def muster(sheet: Datasheet, models: Sequence[Model] | None = None) -> Unit:
    """It has the profiles and the wargear abilities of what those models carry, and no others."""
    if models is None:
        return default_unit(sheet)
    carried = {each for model in models for each in (*model.weapons, *model.wargear)}
    printed = tuple(each for each in sheet.abilities if each.kind != "wargear" or each.name in carried)
    rollable = sheet.weapons
    return Unit(
        name=sheet.name,
        models=tuple(
            each.but(weapons=tuple(one for one in each.weapons if one in rollable)) for each in models
        ),
        profiles=tuple(each for each in sheet.profiles if each.weapon in carried),
        keywords=sheet.keywords,
        abilities=tuple(each.name for each in printed),
        printed=printed,
        doubts=(*sheet.doubts, *(each for each in sheet.unrollable if each in carried)),
        edition=sheet.edition,
        source=sheet.source,
        points=next((price for most, price in sheet.points if len(models) <= most), None),
        capacity=sheet.capacity,
    )


def default_unit(sheet: Datasheet, size: int | None = None) -> Unit:
    unit = muster(sheet, default_models(sheet, size))
    return unit.but(doubts=(*unit.doubts, *sheet.loadout_doubts))


def enhanced(unit: Unit, enhancement: Ability) -> Unit:
    """Its character bears it. In a unit with none it is an upgrade, which every model has."""
    bearer = next((at for at, model in enumerate(unit.models) if model.character), None)
    models = (
        model.but(wargear=(*model.wargear, enhancement.name)) if bearer in (at, None) else model
        for at, model in enumerate(unit.models)
    )
    return unit.but(
        models=tuple(models),
        abilities=(*unit.abilities, enhancement.name),
        printed=(*unit.printed, enhancement),
    )


def may_lead(leader: Datasheet, bodyguard: Datasheet) -> bool:
    return not set(map(key, leader.leads)).isdisjoint(
        map(key, (bodyguard.name, *bodyguard.keywords, *bodyguard.led_as))
    )
