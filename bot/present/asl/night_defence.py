"""Words for the Scenario Defender, hiding and cloaking, freedom of movement and recon."""

from bot.present.passages import Passage, passage
from bot.rules.asl.nations import NATIONS
from bot.rules.asl.night.bookkeeping import Freed
from bot.rules.asl.night.freedom import FreedomRolled, frees
from bot.rules.asl.night.recon import STEALTH_DRM, ReconRolled, nation_drm
from bot.rules.asl.night.set_up import Allowance, DefenderNamed, Mark, NightMarked, may_hide
from bot.rules.asl.stealth import STEALTHS
from bot.text import Words, bold, join, t, tc, tn

MARKS: dict[Mark, Words] = {
    "hidden": tc("ASL night mark", "Hidden"),
    "cloaked": tc("ASL night mark", "Cloaked"),
    "concealed": tc("ASL night mark", "Concealed"),
    "unhidden": t("No longer hidden"),
    "uncloaked": t("No longer cloaked"),
    "no move": t("No Move"),
    "free": t("Free to move"),
    "not ti": t("No longer TI"),
    "stealthy": STEALTHS["stealthy"],
    "normal": STEALTHS["normal"],
    "lax": STEALTHS["lax"],
    "usual": t("Stealth by the rules"),
}


@passage.register
def _named(step: DefenderNamed) -> Passage:
    if step.side is None:
        return Passage(t("**No Scenario Defender**"))
    held = t("Its units cannot move until they are attacked, see a Known enemy or are freed by a leader.")
    return Passage(t("**Side {n} is the Scenario Defender**", n=step.side + 1), (held,))


@passage.register
def _allowance(step: Allowance) -> Passage:
    if not step.squads:
        return Passage()
    squads = int(step.squads) if step.squads.is_integer() else step.squads
    if not step.defends:
        return Passage(
            working=(t("**Attacker's squad equivalents: {n}.** A cloaking counter for each.", n=squads),)
        )
    hidden = int(step.hidden) if float(step.hidden).is_integer() else step.hidden
    lines = (
        t(
            "**Defender's squad equivalents: {n}.** A dummy for each; {placed} placed.",
            n=squads,
            placed=step.dummies,
        ),
        t("Hidden: {n} of {most}. The rest may start concealed.", n=hidden, most=may_hide(step.squads)),
    )
    return Passage(working=lines)


@passage.register
def _marked(step: NightMarked) -> Passage:
    note = None
    if step.mark == "hidden" and step.in_the_open:
        note = t("Only double-blind play keeps this from the other side.")
    elif step.mark == "concealed":
        note = t("At night, concealment that would need a dr is automatic.")
    return Passage(bold(join(": ", [MARKS[step.mark], join(", ", step.units)])), footnote=note)


@passage.register
def _freed(step: Freed) -> Passage:
    return Passage(working=(join(": ", [bold(MARKS["free"]), join(", ", step.units)]),))


@passage.register
def _freedom(step: FreedomRolled) -> Passage:
    die = t("**dr** {die}, and he needs less than ELR {elr}", die=step.die, elr=step.elr)
    if not frees(step.die, step.elr):
        return Passage(t("**Still under No Move**"), (die,), subtitle=step.leader, tone="failure")
    followers = (t("With him: {units}", units=join(", ", step.followers)),) if step.followers else ()
    return Passage(bold(MARKS["free"]), (die, *followers), subtitle=step.leader, tone="success")


@passage.register
def _recon(step: ReconRolled) -> Passage:
    drms = (
        (NATIONS[step.nation], nation_drm(step.nation)),
        (STEALTHS[step.stealth], STEALTH_DRM[step.stealth]),
    )
    parts = (join(" ", [name, f"{drm:+}"]) for name, drm in drms)
    return Passage(
        tn("**Recon reveals {n} hex**", "**Recon reveals {n} hexes**", step.hexes),
        (join(", ", [t("**dr** {die}", die=step.die), *parts]),),
        t("The attacker names the hexes, and the defender changes the units there.") if step.hexes else None,
    )
