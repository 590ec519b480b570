"""A sniper's counter, his attack and the sniper check. His cue is in `sniper_cue`."""
