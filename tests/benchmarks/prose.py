"""How much ability prose is read: `python -m tests.benchmarks.prose FOLDER`, of Game Datacards faction files.

It fails if a text is read the same once a negation or an unknown clause has been put in.
"""

import re
import sys
import time
from collections import defaultdict
from pathlib import Path

from bot.rules.w40k.datasheets.effects import Ability
from bot.rules.w40k.input.catalogue.datacards import read_faction
from bot.rules.w40k.input.prose import bears_on, read_ability
from bot.rules.w40k.input.prose.table import MAX_TEXT, plain

LEAST_READ = 0.75
SPOILERS = (
    (r"\b(?:have|has) (?=the \[|the Feel|an? \d|\[)", "do not have "),
    (r"\b(?=(?:add|subtract) 1 \w+ the (?:Hit|Wound))", "do not "),
    (r"you can (?=re-roll the)", "you cannot "),
    (r"is leading", "is not leading"),
    (r"(?<=Hit roll)(?=\.)", " for each flag that it holds"),
    (r"(?<=ability)(?=\.$)", ", except on Tuesdays"),
    (r"(?<=\.)$", " Double that bonus against a wounded model."),
)


def abilities_in(faction):
    yield from (("datasheets", each) for sheet in faction.datasheets for each in sheet.abilities)
    yield from (("army rules", each) for each in faction.abilities)
    for detachment in faction.detachments:
        yield from (("detachment rules", each) for each in detachment.abilities)
        yield from (("enhancements", each) for each in detachment.enhancements)
        yield from (
            ("stratagems", Ability(name=each.name, text=each.effect)) for each in detachment.stratagems
        )


def wordings(folder):
    """Each wording counts once, however many datasheets have it."""
    found = defaultdict(dict)
    for file in sorted(folder.rglob("*.json")):
        for kind, ability in abilities_in(read_faction(file.read_bytes())):
            if ability.text:
                found[kind][plain(ability.text).lower()] = ability
    return found


def unspoilt(ability):
    text, effects = plain(ability.text), read_ability(ability.text, ability.name)
    spoilt = {re.sub(place, words, text, count=1) for place, words in SPOILERS} - {text}
    return [each for each in spoilt if read_ability(each, ability.name) == effects]


def slowest_seconds():
    pieces = (
        "Aa ",
        "if it is, ",
        "this model's ",
        "[LANCE], ",
        "■ ",
        "add 1 to the Hit roll and ",
        "(",
        "A/",
    )
    slowest = 0
    for start in (
        "",
        "Each time this model makes an attack, ",
        "Each time this model makes an attack that targets a ",
    ):
        for piece in pieces:
            text, began = (start + piece * MAX_TEXT)[:MAX_TEXT], time.process_time()
            read_ability(text)
            bears_on(Ability(name="Long", text=text))
            slowest = max(slowest, time.process_time() - began)
    return slowest


def main(folder):
    shares, faults = {}, []
    for kind, abilities in wordings(folder).items():
        read = [each for each in abilities.values() if read_ability(each.text, each.name)]
        unread = (bears_on(each) for each in abilities.values() if each not in read)
        total = len(read) + sum(each.attacking or each.defending for each in unread)
        shares[kind] = len(read) / total
        faults += [text for each in read for text in unspoilt(each)]
        print(f"{kind}: {len(read)} of {total} that may change an attack, {shares[kind]:.0%}")
    print(f"The slowest text of {MAX_TEXT} characters took {slowest_seconds() * 1000:.0f} ms")
    print(f"Read the same when spoilt: {len(faults)}", *faults, sep="\n")
    return int(bool(faults) or shares["datasheets"] < LEAST_READ)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
