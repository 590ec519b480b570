"""Running a tournament.

`event` is the record that every command changes, and `terms` reads its format. In the order of play come
`opening`, `entries` with its `lists` and `sheets`, `rounds`, `tables`, `timer` and `results`. A result is
checked in `scoring`, waits in `reports` until it stands, and may come from one of the bot's own `games`.
An organiser corrects a round in `amending`, and anything else in `adjusting`.
"""
