CREATE TYPE address (street text, zip int);
CREATE TABLE every_type (
  id int PRIMARY KEY,
  c_ascii ascii, c_bigint bigint, c_blob blob, c_boolean boolean, c_date date, c_decimal decimal,
  c_double double, c_duration duration, c_float float, c_inet inet, c_int int, c_smallint smallint,
  c_text text, c_time time, c_timestamp timestamp, c_timeuuid timeuuid, c_tinyint tinyint,
  c_uuid uuid, c_varint varint,
  c_list list<int>, c_set set<text>, c_map map<text, frozen<list<int>>>, c_tuple tuple<int, text>,
  c_udt address
);
CREATE TABLE embeddings (id int PRIMARY KEY, c_vector vector<float, 3>);
CREATE TABLE events (k int, c int, v text, PRIMARY KEY (k, c)) WITH CLUSTERING ORDER BY (c DESC);
CREATE INDEX events_by_v ON events (v);
CREATE TABLE counts (id int PRIMARY KEY, n counter);
