"""BattleScribe catalogues of fourth edition's cards. Volunteers type them, so they are read warily."""
