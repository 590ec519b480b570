"""A campaign on a map, run by its buttons."""

import csv
import io

import simcord

from bot.lexicon.durations import DAY
from tests.support.panel import Phone

MAP = """Orel (Axis): Bryansk, Kursk, Ponyri
Bryansk (Axis): Sumy
Kursk (Allies): Voronezh, Sumy, Ponyri
Voronezh (Allies): Ponyri
Sumy
Ponyri"""
LINES = "A line for each territory"


async def tap(player, *labels, channel=None):
    """From a fresh status message. Gives the player's phone."""
    phone = Phone(player, channel)
    phone.last = await player.slash("campaign status", channel)
    await phone.tap(*labels)
    return phone


async def answer(phone, typed):
    """Fill in the form of the question that the phone shows."""
    await phone.tap(phone.last.labels[-1])
    await phone.fill(typed)
    return phone.last


async def set_terms(club, typed):
    phone = await tap(club.manager, "Organise", "Sides and terms")
    await phone.fill(typed)
    return phone


async def set_map(club, typed):
    phone = await tap(club.manager, "Organise", "Set the map")
    await phone.fill(typed if isinstance(typed, dict) else {LINES: typed})
    return phone


async def at_war(club, ruleset="fow"):
    """Alice and Carol are the Axis, and Bob and Dan the Allies."""
    club.dan = club.new_player("Dan")
    await club.manager.slash("campaign create", name="Citadel", ruleset=ruleset)
    await set_map(club, MAP)
    for player, side in (
        (club.alice, "Axis"),
        (club.bob, "Allies"),
        (club.carol, "Axis"),
        (club.dan, "Allies"),
    ):
        await tap(player, "Join", side)


async def play_orders(club, **orders):
    """Start a turn, and give orders by player. The rest sit out."""
    await tap(club.manager, "Start the turn")
    for name in ("alice", "bob", "carol", "dan"):
        await tap(getattr(club, name), "Give an order", orders.get(name, "Sit out"))
    await club.settle()


async def report(player, game, winner, scores=None):
    phone = await tap(player, "Report a game", game)
    await answer(phone, {"Result": winner} | (scores or {}))
    return phone


async def days_later(club, days):
    """What the bot posted meanwhile."""
    seen = len(club.posts())
    await club.env.advance_time(days * DAY + 60)
    await club.settle()
    return club.posts()[seen:]


def thread(club, words):
    (found,) = (each for each in club.env.backend.channels.values() if words in (each.name or ""))
    return simcord.ChannelHandle(club.env, club.guild, found)


async def exported(player):
    """The rows of each CSV file, by its name."""
    files = (await tap(player, "More", "Export to CSV")).last.files
    texts = {name.removesuffix(".csv"): content.decode("utf-8-sig") for name, content in files.items()}
    return {name: list(csv.DictReader(io.StringIO(text))) for name, text in texts.items()}


async def holders(club):
    return {row["territory"]: row["holder"] for row in (await exported(club.manager))["map"]}


async def log(player):
    """Its latest page."""
    return (await tap(player, "More", "Log")).last.text
