"""The stages in which a fourth edition assault differs from third's. `sequence` has their order."""
