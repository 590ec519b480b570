"""Everything that differs between editions. No other module asks for an edition's number."""

from typing import Literal, Protocol, runtime_checkable

from bot.frozen import frozen
from bot.rules.ruleset import Setting
from bot.text import Words, t

EditionNumber = Literal[3, 4]


@frozen
class Edition:
    """The defaults are third edition's."""

    number: EditionNumber = 3
    has_cards: bool = False
    """Whether ratings and saves are printed on each team's card (FOW4-02 to FOW4-10)."""
    has_trains: bool = True
    spotter_ranges_in: bool = False
    """Whether ranging in goes by the spotter's Skill, and not the target's (FOW4-78)."""
    foxholes_conceal: bool = True
    """FOW-S37. Otherwise the players say whether a dug-in team is concealed."""
    rolls_for_reserves: bool = True
    """Otherwise the players record what their mission brings on."""
    highest_score: int = 6
    """That shooting can hit on (FOW4-44 to FOW4-46)."""
    shooter_allocates: bool = False
    """The target's owner then has Mistaken Target (FOW4-47, FOW4-51)."""
    assaults_by_card: bool = False
    """Whether an assault goes by Assault and Counterattack ratings, and by contact (FOW4-96 to FOW4-118)."""
    has_arsenal: bool = True
    """Whether weapons and tanks follow FOW-S23, S24, S32, S33 and S46 to S67."""
    smoke_conceals: bool = True
    """A target seen through smoke is concealed and gone to ground (FOW-S42). If not, it is +1 (FOW4-42)."""
    samples: str = "fow-samples.txt"
    has_chain_of_command: bool = True
    """Whether FOW-S03 to FOW-S31 hold: warriors, commissars, company morale and the like."""
    has_last_stand: bool = False
    """Whether units test in their Starting Step (FOW4-122), and not after losses or as sole survivors."""
    has_orders: bool = False
    """Whether units take movement orders, and go to ground by what they did (FOW4-24, FOW4-40)."""
    has_bogging: bool = True
    """Otherwise a failed Cross test only ends the move (FOW4-23)."""
    protected_ammo_rerolls: bool = True

    @property
    def title(self) -> Words:
        return EDITION.choices[self.number]


@runtime_checkable
class NamesItsEdition(Protocol):
    """An action that may belong to one edition, whatever the channel's."""

    def only_edition(self) -> Edition | None: ...


THIRD = Edition()
FOURTH = Edition(
    number=4,
    has_cards=True,
    spotter_ranges_in=True,
    highest_score=8,
    shooter_allocates=True,
    has_last_stand=True,
    has_orders=True,
    has_bogging=False,
    protected_ammo_rerolls=False,
    has_trains=False,
    foxholes_conceal=False,
    rolls_for_reserves=False,
    assaults_by_card=True,
    smoke_conceals=False,
    samples="fow-v4-samples.txt",
    has_arsenal=False,
    has_chain_of_command=False,
)
EDITIONS = {edition.number: edition for edition in (THIRD, FOURTH)}

EDITION = Setting[int](
    name="fow-edition",
    title=t("Flames of War edition"),
    choices={3: t("3rd edition"), 4: t("4th edition")},
    default=3,
)
