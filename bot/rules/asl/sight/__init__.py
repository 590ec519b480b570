"""Line of sight on a real board's artwork, for many lines at once. `trace` puts the rules together.

It needs numpy, so import it only where a line is traced.
"""
