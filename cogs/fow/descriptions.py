"""Descriptions of the options that several commands of /fow and /train share."""

from cogs.glue.options import REAL_DICE

PLATOON = "A platoon's name, or its teams"
SPECIAL = "No save, B1 concealed…"
COVER = {
    "concealed": "The target is concealed",
    "gone_to_ground": "The target has gone to ground",
    "bulletproof": "It is in bulletproof cover",
    "modifier": "Added to the score to hit",
    "more_to_come": "Morale waits for more shooting",
    "check": "Only say the score needed",
    "rolled": REAL_DICE,
}
SHOOTING = {
    "target": "The platoon shot at",
    "distance": 'Such as 20" or 50cm (short)',
    "at_the_double": "The target moved at the double",
    "side_armour": "The hull shows its side",
    "turret_differs": "The turret faces otherwise",
    "gun_tank": "A model of tank to pick out",
    "reach": "Teams that can be hit (all)",
    "opponent": "Who decides for the target",
}
BOMBARDING = {
    "target": "One platoon, or several with ;",
    "under": "Teams under it: 3, B1-B3 or all",
    "weapons": "How many fire (all)",
    "anti_tank": "By default the worst listed",
    "firepower": "By default the worst listed",
    "template": "In inches (the smaller)",
    "senior_spotter": "A company commander spots",
    "ranging_modifier": "Added to the score to range in",
    "repeat": "Same point: no ranging in",
}
SPOTTING = {
    "spotter": "V4: team, unit or Skill",
    "terrain": "V4: touches terrain",
    "unseen": "V4: a blind repeat",
}
