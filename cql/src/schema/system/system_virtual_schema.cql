CREATE TABLE columns (
    keyspace_name text, table_name text, column_name text, clustering_order text,
    column_name_bytes blob, kind text, position int, type text,
    PRIMARY KEY (keyspace_name, table_name, column_name)
);

CREATE TABLE keyspaces (
    keyspace_name text,
    PRIMARY KEY (keyspace_name)
);

CREATE TABLE tables (
    keyspace_name text, table_name text, comment text,
    PRIMARY KEY (keyspace_name, table_name)
);
