"""A force in words: between battles, going into one, and coming back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.play.campaign.forces import ForceReturned, Reinforced, RosterChanged, UnitEdited
from bot.play.campaign.games import ForceArrived, ForceHeldBack, GameLinked, LinkRequest
from bot.play.campaign.records import Campaign, Member, UnitRecord
from bot.play.campaign.returning import GameClosed
from bot.play.engine.caller import Person
from bot.present.campaign.buttons import Deed, button, buttons
from bot.present.campaign.words import clash_words
from bot.present.game.status import approval_prompt
from bot.present.passages import Passage, Prompt, passage, prompt
from bot.present.reply import Reply
from bot.present.results import next_step, small
from bot.rules.attrition import Toll
from bot.rules.records import Record
from bot.rules.ruleset import rulesets
from bot.text import Code, Markup, Words, join, t, tc


def _earned(record: UnitRecord) -> list[Words]:
    parts = (
        (record.experience, t("Experience")),
        (record.honours, t("Honours")),
        (record.scars, t("Scars")),
        (record.notes, t("Notes")),
    )
    return [join(": ", [label, value]) for value, label in parts if value]


def _unit_lines(ruleset: str, force: Record, records: Sequence[UnitRecord]) -> Iterator[Words]:
    rules, earned = rulesets()[ruleset].campaigning, {record.name: _earned(record) for record in records}
    assert rules is not None
    strengths = dict(rules.summary(force))
    for unit in rules.units(force):
        # An attached leader's models are counted with his unit.
        yield join(
            ": ",
            [unit.name, strengths.get(unit.name) or tc("leader", "with {unit}", unit=unit.goes_with or "")],
        )
        if earned.get(unit.name):
            yield small(*earned[unit.name])


def force_lines(ruleset: str, player: Person, force: Record, records: Sequence[UnitRecord]) -> list[Words]:
    units = list(_unit_lines(ruleset, force, records))
    return [t("**Force of {name}**", name=player.name), *units] if units else []


def force_reply(
    campaign: Campaign, member: Member, force: Record, records: Sequence[UnitRecord], *, as_organiser: bool
) -> Reply:
    units = tuple(_unit_lines(campaign.ruleset, force, records))
    offered = {
        Deed.RECORD: units and member.unrecorded,
        Deed.ADD_UNITS: True,
        Deed.EDIT_UNIT: units,
        Deed.DISMISS: units,
        Deed.REINFORCE: as_organiser and any(unit.places_lost for unit in campaign.rules.units(force)),
    }
    first, *rest = (button(campaign.name, deed, member.player.id) for deed, fact in offered.items() if fact)
    return Reply(
        units or (t("That force has no units yet."),),
        (small(t("Whatever you deploy in a campaign game joins your force.")),),
        (replace(first, style="primary"), *rest),
        verdict=t("**Force of {name}**", name=member.player.name),
        subtitle=campaign.name,
        private=True,
    )


@passage.register
def _reinforced(step: Reinforced) -> Passage:
    verdict = t("**{name} is reinforced**: {n} restored", name=step.player.name, n=step.restored)
    return Passage(verdict, footnote=next_step("/campaign status"))


@passage.register
def _roster_changed(step: RosterChanged) -> Passage:
    verdicts = {
        "added": t("**Units join the force of {name}**", name=step.player.name),
        "dismissed": t("**Units leave the force of {name}**", name=step.player.name),
    }
    units = join(", ", step.units) if step.units else None
    return Passage(verdicts[step.change], subtitle=units, footnote=next_step("/campaign status"))


@passage.register
def _edited(step: UnitEdited) -> Passage:
    verdict = t("**A unit of {name} is edited**", name=step.player.name)
    if step.record is None:
        return Passage(verdict)
    lost = [] if step.lost is None else [join(": ", [t("Losses"), step.lost])]
    return Passage(verdict, subtitle=join(" · ", [step.record.name, *_earned(step.record), *lost]))


def _toll(toll: Toll, needs: int) -> Words:
    told = t("{unit}: {lost} lost, {back} back", unit=toll.unit, lost=toll.lost, back=toll.back)
    if not toll.faces:
        return told if toll.back else t("{unit}: {lost} lost", unit=toll.unit, lost=toll.lost)
    faces = (f"~~{face}~~" if face < needs else str(face) for face in sorted(toll.faces))
    return join(" · ", [told, Markup(f"**{needs}+** {' '.join(faces)}")])


@passage.register
def _returned(step: ForceReturned) -> Passage:
    lines = [_toll(toll, step.returns_on) for toll in step.tolls] or [t("No losses.")]
    if step.revived:
        lines.append(
            t("⚠ Earlier losses were back on the table, and stay: {units}", units=join(", ", step.revived))
        )
    if step.benched:
        lines.append(small(t("Benched, and unchanged: {units}", units=join(", ", step.benched))))
    verdict = t("**The force of {name} after the battle**", name=step.player.name)
    return Passage(verdict, tuple(lines), footnote=t("Each unit that fought gains 1 experience."))


@passage.register
def _linked(step: GameLinked) -> Passage:
    rules = rulesets()[step.ruleset].campaigning
    notes: list[Words] = [t("When it ends, its result and both forces go into the campaign.")]
    deeds = [Deed.REPORT] if step.clash else []
    if rules and rules.by_hand:
        notes.append(t("Place your survivors again. {command} lists them.", command=Code("/campaign status")))
        deeds.insert(0, Deed.FORCE)
    else:
        deeds.insert(0, Deed.PICK_ARMY)
    return Passage(
        t("**This game is part of {campaign}**", campaign=step.campaign),
        tuple(notes),
        subtitle=clash_words(step.clash) if step.clash else None,
        controls=buttons(step.campaign, *deeds),
    )


@passage.register
def _arrived(step: ForceArrived) -> Passage:
    return Passage(working=tuple(force_lines(step.ruleset, step.player, step.force, step.records)))


@passage.register
def _held_back(step: ForceHeldBack) -> Passage:
    return Passage(
        working=(t("The force of {name} is too large for one game, so pick an army.", name=step.player.name),)
    )


@passage.register
def _closed(step: GameClosed) -> Passage:
    if step.result is None:
        return Passage(t("**This game is closed: its battle was called off**"))
    return Passage(t("**This game is closed: result {number} stands for it**", number=step.result))


@prompt.register
def _link_request(request: LinkRequest) -> Prompt:
    return approval_prompt(
        t("Play this game for {campaign}? Its losses will last.", campaign=request.campaign)
    )
