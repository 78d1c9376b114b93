-- What the tests of `cql!` are checked against.
CREATE TYPE attachment (name text, size bigint);

CREATE TABLE messages (
    channel uuid,
    id timeuuid,
    topic text STATIC,
    body text,
    score int,
    attachments list<frozen<attachment>>,
    embedding vector<float, 3>,
    PRIMARY KEY (channel, id)
);

CREATE TABLE reactions (message timeuuid PRIMARY KEY, n counter);

CREATE TABLE shapes (
    k int PRIMARY KEY,
    "Mixed Case" ascii,
    type tinyint,
    pair tuple<int, text>,
    tags set<text>,
    files map<text, frozen<attachment>>
);
