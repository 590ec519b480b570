-- The present state of things. A scope is a channel, user, server, campaign or tournament.
CREATE TABLE documents (
    scope  TEXT NOT NULL,
    name   TEXT NOT NULL,
    server INTEGER,
    body   TEXT NOT NULL,
    PRIMARY KEY (scope, name)
);

CREATE TABLE seeds (
    commitment TEXT PRIMARY KEY,
    journal    TEXT NOT NULL,
    seed       BLOB NOT NULL,
    revealed   INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX one_secret_seed ON seeds (journal) WHERE NOT revealed;

-- Journals only grow. `deed` is who did what, and `digest` its salted hash, which outlives a blanked deed.
CREATE TABLE entries (
    journal    TEXT NOT NULL,
    number     INTEGER NOT NULL,
    nonce      TEXT NOT NULL,
    commitment TEXT NOT NULL REFERENCES seeds,
    dice       TEXT NOT NULL,
    digest     TEXT NOT NULL,
    hash       TEXT NOT NULL,
    secret     INTEGER NOT NULL,
    salt       TEXT,
    deed       TEXT,
    user       INTEGER,
    server     INTEGER,
    undo       BLOB,
    PRIMARY KEY (journal, number)
);

CREATE INDEX entries_by_user ON entries (journal, user, number);
CREATE INDEX rolls ON entries (journal, number)
    WHERE dice != '[]' OR json_array_length(deed, '$.data.real_dice');
CREATE INDEX rolls_by_user ON entries (journal, user, number)
    WHERE dice != '[]' OR json_array_length(deed, '$.data.real_dice');
CREATE INDEX undos ON entries (journal, json_extract(deed, '$.data.steps[0].data.entry'))
    WHERE json_extract(deed, '$.data.steps[0].kind') = 'undone';

CREATE TABLE handled (interaction INTEGER PRIMARY KEY);

-- The outbox and the timers: what the bot must do unprompted, and when.
CREATE TABLE errands (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    key      TEXT NOT NULL UNIQUE,
    due      REAL NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    body     TEXT NOT NULL
);
CREATE INDEX errands_by_due ON errands (due);

-- Whom each game waits on, and for what. It follows from the channel's table.
CREATE TABLE waits (
    channel INTEGER NOT NULL,
    user    INTEGER NOT NULL,
    matter  TEXT NOT NULL,
    server  INTEGER,
    since   REAL NOT NULL,
    PRIMARY KEY (channel, user, matter)
);
CREATE INDEX waits_by_user ON waits (user, since);
