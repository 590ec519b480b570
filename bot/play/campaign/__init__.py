"""A campaign: linked games with lasting forces, and perhaps turns on a map.

A command here asks for what it needs, so that a button has only to name the campaign.
"""
