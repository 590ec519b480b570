"""The rules behind some fates."""

from collections.abc import Sequence

from bot.rules.asl.morale import Fate
from bot.rules.core import cited


def citations(fates: Sequence[Fate]) -> tuple[str, ...]:
    mishaps = {mishap for fate in fates for mishap in fate.mishaps}
    checks = {check for fate in fates for check in (fate.check, *fate.owes)}
    return cited(
        {
            "ASL-MORALE": True,
            "ASL-I41": mishaps & {"broken", "reduced"},
            "ASL-I32": "pinned" in mishaps,
            "ASL-I40": len(fates) > 1 and any(fate.unit.type == "leader" for fate in fates),
            "ASL-I42": "LLMC" in checks,
            "ASL-I43": "LLTC" in checks,
            "ASL-I12": mishaps & {"replaced", "split", "disrupted"} or "ELR" in checks,
            "ASL-I16": any(fate.heat for fate in fates) or "HoB" in checks,
            "ASL-HEAT": any(fate.heat or fate.special == "raised morale" for fate in fates),
            "ASL-I24": any(fate.severities for fate in fates),
        }
    )
