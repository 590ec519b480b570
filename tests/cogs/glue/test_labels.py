"""Discord may send a suggestion's label in the place of its value, and every command then takes it."""

import itertools
import json
from collections import defaultdict

import pytest

from bot.present.language import languages
from bot.present.reply import Reply
from bot.text import Markup
from cogs.glue.receiving.labels import Offer, suggesters, values_meant
from cogs.glue.sending.conversation import send
from tests.support.scenes import COMMANDS, SCENES, play, required, scene
from tests.support.w40k.datacards import faction_file

LOCALES = [{"en": "en-US", "es": "es-ES"}.get(each.locale, each.locale) for each in languages()]
# What some suggesters need in the other options, by command and option.
FILLED = {
    ("w40k unit", "attach"): {"unit": "Warden Squad"},
    ("w40k ability", "ability"): {"unit": "Warden Marshal"},
}
# Halves of words, lists, and text that makes a label too long.
TYPED = ["ov", "ffmo, ", f"{'ffnam, ' * 12}h"]
CARRIED_FORCE = [
    "/game start ruleset:fow opponent:@Bob",
    "/campaign link",
    "Bob /fow deploy platoons:Sample rifles",
    "/game end concede:True",
]


async def furnished(club):
    channels = [await scene(club, name) for name in SCENES]
    form = await club.manager.slash("ruling add")
    await club.manager.submit(form, {"Title": "Cocked dice", "The ruling": "Roll it again."})
    await club.manager.slash("library add", file=("faction.json", faction_file()))
    await play(club, club.new_channel("campaign battle"), CARRIED_FORCE)
    await play(club, channels[1], ["/train create train:Sample train name:Smok"])
    return dict(zip(SCENES, channels, strict=True))


async def echo(cog, interaction, **options):
    await send(interaction, Reply((Markup(json.dumps(options, default=id)),)))


async def round_trip(player, channel, command, option, typed=""):
    """Send back the longest label that is not its own value. False if nothing is offered."""
    name, others = command.qualified_name, required(player.club, command)
    others |= FILLED.get((name, option), {})
    others.pop(option, None)
    offers = await player.offers(name, option, typed, channel, **others)
    if changed := [(label, value) for label, value in offers if label != value]:
        label, value = max(changed, key=lambda pair: len(pair[0]))
        said = await player.slash(name, channel, **others, **{option: label})
        if len({other for shown, other in offers if shown == label}) > 1:
            said = await player.click(said, value)
        parameter = next(each.name for each in command.parameters if each.display_name == option)
        assert json.loads(said.text)[parameter] == value, (name, option, label)
    return bool(offers)


async def test_every_suggesters_labels_reach_their_commands_as_values(club, monkeypatch):
    monkeypatch.setattr("cogs.glue.receiving.gate.MAX_COMMANDS", 10_000)
    channels, uses = await furnished(club), defaultdict(list)
    for command in (each for each in club.bot.tree.walk_commands() if each.qualified_name in COMMANDS):
        monkeypatch.setattr(command, "_callback", echo)
        for option, callback in suggesters(command).items():
            assert hasattr(callback, "__wrapped__"), f"{callback} must be made by @suggests"
            uses[callback].append((command, option))
    assert len(uses) > 20
    for callback, (first, *rest) in uses.items():
        group = first[0].qualified_name.split()[0]
        for channel in (channels[name] for name in sorted(channels, key=lambda name: name != group)):
            if await round_trip(club.manager, channel, *first):
                break
        else:
            pytest.fail(f"{callback.__name__} offers nothing: add what it needs to a scene")
        for locale, typed in [*itertools.product(LOCALES[1:], [""]), *zip(itertools.cycle(LOCALES), TYPED)]:
            await round_trip(club.manager.using(locale=locale), channel, *first, typed)
        for use in rest:
            await round_trip(club.manager, channel, *use)


async def test_a_unit_is_moved_by_its_label_even_a_stale_one_after_a_restart(club):
    await play(club, club.channel, [*SCENES["asl"], "/asl place unit:Baker hex:K4"])
    await club.restart()
    moves = [
        "/asl place unit:Able (K5) hex:K6",
        "/asl place unit:Able (K5), Baker (K4) hex:J5 J6",
        "/asl place unit:Able (2) hex:J7",
    ]
    await play(club, club.channel, moves)
    offered = {label for label, _ in await club.manager.offers("asl place", "unit", "")}
    assert offered == {"Able (J5)", "Baker (J6)", "Able (2) (J7)", "Fritz (K7)"}


async def test_a_unit_that_has_lost_models_answers_to_its_old_label(club):
    await play(club, club.channel, SCENES["w40k"])
    [(label, _)] = await club.manager.offers("w40k mortal", "unit", "Reaver Mob")
    for _ in range(2):
        await play(club, club.channel, [f"/w40k mortal unit:{label} wounds:2"])
    [(now, _)] = await club.manager.offers("w40k mortal", "unit", "Reaver Mob")
    assert now.split("×")[0] == label.split("×")[0]
    assert int(now.split("×")[1]) < int(label.split("×")[1]) - 1


async def test_a_label_in_one_option_serves_the_suggester_of_another(club):
    await play(club, club.channel, SCENES["w40k"])
    (label, value), *_ = await club.manager.offers("w40k unit", "unit", "Warden Squad")
    comrades = await club.manager.suggest("w40k unit", "attach", "", unit=value)
    assert comrades
    assert await club.manager.suggest("w40k unit", "attach", "", unit=label) == comrades


async def test_a_label_that_two_things_share_is_asked_about(club):
    await play(club, club.channel, [*SCENES["w40k"][:2], "Bob /w40k army deploy:Sample Wardens"])
    offers = await club.manager.offers("w40k unit", "unit", "Warden Squad")
    question = await club.manager.slash("w40k unit", unit=offers[0][0])
    assert question.labels == ["1/Warden Squad", "2/Warden Squad"]
    await club.manager.click(question, "2/Warden Squad")
    assert club.witness.refusal is None


async def test_a_saved_roll_is_rolled_by_its_label_and_plain_dice_look_nothing_up(club, monkeypatch):
    await club.alice.slash("dice save", name="bolters", dice="10d6 3+")
    said = await club.alice.slash("roll", dice="bolters: 10d6 3+", rolled="1 2 3 4 5 6 6 6 6 6")
    assert "8 successes" in said.text
    monkeypatch.delattr("cogs.glue.receiving.labels._offers")
    assert "2 successes" in (await club.alice.slash("roll", dice="2d6 3+", rolled="3 4")).text


@pytest.mark.parametrize(
    ("text", "offers", "meant"),
    [
        ("Able (K5)", [("Able (K5)", "Able"), ("Able (K5) (K9)", "Able (K5)")], ["Able (K5)"]),
        ("able (k5)", [("able (k5)", "x"), ("Able (K5)", "Able (K5)")], ["able (k5)"]),
        ("Squad (1)", [("Squad (2)", "Squad (2)")], []),
        ("Rules (2024)", [("Rules (2025)", "7")], []),
        ("Boyz ×10 · Orks", [("Boyz ×9 · Orks", "Orks/Boyz"), ("Boyz ×9", "1/Boyz")], ["Orks/Boyz"]),
        ("Boyz ×10", [("Boyz 2 ×10", "1/Boyz 2")], []),
        ("bolters: 10d6 3+", [("bolters: 12d6 3+", "bolters")], []),
    ],
)
def test_a_value_stays_itself_and_a_doubtful_label_is_left_alone(text, offers, meant):
    assert values_meant(text, list(itertools.starmap(Offer, offers))) == meant
