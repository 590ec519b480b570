-- The content of library files, compressed by zlib, and known by the SHA-256 of what was compressed.
CREATE TABLE files (
    digest TEXT PRIMARY KEY,
    packed BLOB NOT NULL
);

-- A scope holds the files in its library, and those that its records have pinned. A file goes with its last holder.
CREATE TABLE file_holders (
    scope  TEXT NOT NULL,
    pinned INTEGER NOT NULL,
    digest TEXT NOT NULL REFERENCES files,
    PRIMARY KEY (scope, pinned, digest)
);
CREATE INDEX holders_by_file ON file_holders (digest);
