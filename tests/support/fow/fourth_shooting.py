"""Invented fourth edition units to shoot with."""

TANK = "tank Confident, Trained, Careful, armour 6/4/1"
FOOT = "infantry Confident, Trained, Careful, Save 3+"
GUN = '75mm 28" 2 1 11 3+'
MGS = 'MGs 16" 4 4 2 6'


def tanks(count=3, weapons=GUN):
    return f"{count} {TANK}, {weapons}"


def foot(count=5):
    return f'{count} {FOOT}, Rifles 16" 2 1 2 6'
