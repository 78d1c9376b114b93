CREATE TYPE IF NOT EXISTS attachment (name text, size bigint);

-- A partition holds one day of a channel, so that none grows without bound.
CREATE TABLE IF NOT EXISTS messages (
    channel uuid,
    day date,
    id timeuuid,
    topic text STATIC,
    author uuid,
    body text,
    attachments list<frozen<attachment>>,
    PRIMARY KEY ((channel, day), id)
) WITH CLUSTERING ORDER BY (id DESC);

CREATE TABLE IF NOT EXISTS profiles (
    user uuid PRIMARY KEY,
    name text,
    bio text,
    settings map<text, text>
);

CREATE TABLE IF NOT EXISTS presence (channel uuid, user uuid, PRIMARY KEY (channel, user));

CREATE TABLE IF NOT EXISTS usernames (name text PRIMARY KEY, user uuid);

CREATE TABLE IF NOT EXISTS reactions (
    message timeuuid,
    emoji text,
    n counter,
    PRIMARY KEY (message, emoji)
);

CREATE TABLE IF NOT EXISTS wallets (user uuid PRIMARY KEY, balance decimal, points varint);

CREATE TABLE IF NOT EXISTS embeddings (message timeuuid PRIMARY KEY, v vector<float, 3>);
CREATE INDEX IF NOT EXISTS ON embeddings (v) USING 'sai';
