-- For `cql!`. benches/src/driver/fixture.rs makes the table.
CREATE TABLE plain (id uuid PRIMARY KEY, amount bigint, name text, seen timestamp, weight double);
