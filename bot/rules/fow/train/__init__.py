"""Armoured trains, built on the platoons and procedures of Flames of War."""
