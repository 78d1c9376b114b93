== an insert names each key column once
CREATE TABLE t (k int, j int, c int, d int, s int STATIC, v int, PRIMARY KEY ((k, j), c, d));
> CREATED TABLE write_rules t
INSERT INTO t (k, j, c, s) VALUES (1, 1, 1, 1);
> error invalid
INSERT INTO t (k, j, d, s) VALUES (1, 1, 1, 1);
> error invalid
INSERT INTO t (k, s) VALUES (1, 1);
> error invalid
INSERT INTO t (k, j, s, v) VALUES (1, 1, 1, 1);
> error invalid
INSERT INTO t (k, j, c, d, k) VALUES (1, 1, 1, 1, 1);
> error invalid
INSERT INTO t (k, j, c, d) VALUES (1, 1, 1);
> error invalid
INSERT INTO t (k, j, c, d) VALUES (1, null, 1, 1);
> error invalid
INSERT INTO t (k, j, c, d, s) VALUES (1, 1, null, null, 1);
> error invalid
INSERT INTO t (k, j, c, d) VALUES (blobAsInt(0x), blobAsInt(0x), blobAsInt(0x), 1);
INSERT INTO t JSON '{"k": 1, "j": 1, "s": 1}';
> error invalid
INSERT INTO t JSON '{"k": 1, "j": 1, "s": 1}' DEFAULT UNSET;
> error invalid
@prepare INSERT INTO t (k, j, c, d) VALUES (null, 1, 1, 1);
> binds [] key [] returns []
@prepare INSERT INTO t JSON '{"k": 1}';
> binds [] key [] returns []
@prepare INSERT INTO t JSON '{"nope": 1}';
> error invalid
@prepare INSERT INTO t JSON :doc USING TTL :t AND TIMESTAMP ?;
> binds [doc text, t int, [timestamp] bigint] key [] returns []
@execute None, 0, 1
> error invalid
@execute '{"k": 2, "j": 2, "c": 2, "d": 2, "s": 2}', 0, 1
@prepare INSERT INTO t (j, c, d, k) VALUES (?, ?, ?, ? + 1);
> error invalid
@prepare INSERT INTO t (j, c, d, k) VALUES (?, ?, ?, (int) ?);
> binds [j int, c int, d int, k int] key [3, 0] returns []
SELECT * FROM t;
> [k int, j int, c int, d int, s int, v int]
> 2 | 2 | 2 | 2 | 2 | null
> 0x | 0x | 0x | 1 | null | null

== an empty value is a key only beside another
CREATE TABLE t (k text, c text, v int, PRIMARY KEY (k, c));
> CREATED TABLE write_rules t
INSERT INTO t (k, c) VALUES ('', 'a');
> error invalid
UPDATE t SET v = 1 WHERE k IN ('a', '') AND c = '';
> error invalid
UPDATE t SET v = 1 WHERE k = '' AND c IN ();
> error invalid
DELETE FROM t WHERE k = '';
> error invalid
INSERT INTO t (k, c) VALUES ('', 'a') IF NOT EXISTS;
> error invalid
INSERT INTO t (k, c) VALUES ('a', '') IF NOT EXISTS;
> [[applied] boolean]
> true
SELECT * FROM t;
> [k text, c text, v int]
> 'a' | '' | null

== a collection that is not frozen holds empty elements and no empty value
CREATE TYPE p (x int, y text);
> CREATED TYPE write_rules p
CREATE TABLE t (k int PRIMARY KEY, l list<int>, s set<text>, m map<int, int>, u p, f frozen<list<int>>);
> CREATED TABLE write_rules t
INSERT INTO t (k, l, s, m, u) VALUES (1, [blobAsInt(0x)], {''}, {blobAsInt(0x): blobAsInt(0x)}, {x: blobAsInt(0x), y: ''});
SELECT * FROM t;
> [k int, f list<int>, l list<int>, m map<int, int>, s set<text>, u write_rules.p(x int, y text)]
> 1 | null | [0x] | {0x: 0x} | {''} | (0x, '')
@prepare INSERT INTO t (k, l) VALUES (2, ?);
> binds [l list<int>] key [] returns []
@execute b''
> error invalid
@execute b'\x00\x00\x00\x00\x00'
> error invalid
@prepare INSERT INTO t (k, u) VALUES (3, ?);
> binds [u write_rules.p(x int, y text)] key [] returns []
@execute b''
@execute b'\x00\x00\x00\x04\x00\x00\x00\x01'
@prepare INSERT INTO t (k, f) VALUES (4, ?);
> binds [f list<int>] key [] returns []
@execute b''
> error invalid
@prepare INSERT INTO t (k, s) VALUES (5, ?);
> binds [s set<text>] key [] returns []
@execute b'\x00\x00\x00\x01\xff\xff\xff\xff'
> error invalid
@execute b'\x00\x00\x00\x02\x00\x00\x00\x01b\x00\x00\x00\x01a'
@prepare INSERT INTO t (k, m) VALUES (6, ?);
> binds [m map<int, int>] key [] returns []
@execute b'\x00\x00\x00\x01\x00\x00\x00\x04\x00\x00\x00\x01\xff\xff\xff\xff'
> error invalid
SELECT * FROM t;
> [k int, f list<int>, l list<int>, m map<int, int>, s set<text>, u write_rules.p(x int, y text)]
> 5 | null | null | null | {'a', 'b'} | null
> 1 | null | [0x] | {0x: 0x} | {''} | (0x, '')
> 3 | null | null | null | null | (1, null)

== each operator takes its own kinds of column and value
CREATE TABLE t (k int PRIMARY KEY, v int, l list<int>, s set<int>, m map<int, int>, e tuple<int>, x vector<int, 1>, f frozen<set<int>>, n set<frozen<set<int>>>);
> CREATED TABLE write_rules t
UPDATE t SET s = {1} + s WHERE k = 1;
> error invalid
UPDATE t SET s = s + [1] WHERE k = 1;
> error invalid
UPDATE t SET s = s + 1 WHERE k = 1;
> error invalid
UPDATE t SET s = s - 1 WHERE k = 1;
> error invalid
UPDATE t SET l = l + {} WHERE k = 1;
> error invalid
UPDATE t SET m = m + {}, m = m - {}, s = s + {}, s = s - {}, l = l - [] WHERE k = 1;
UPDATE t SET m = m - {1: 1} WHERE k = 1;
> error invalid
UPDATE t SET m = m + {1} WHERE k = 1;
> error invalid
UPDATE t SET m = m - [1] WHERE k = 1;
> error invalid
UPDATE t SET m = m - (set<int>) {1} WHERE k = 1;
> error invalid
UPDATE t SET m = m - (frozen<set<int>>) {1} WHERE k = 1;
UPDATE t SET m = m - map_keys({1: 1}) WHERE k = 1;
UPDATE t SET s[1] = 1 WHERE k = 1;
> error invalid
UPDATE t SET x[0] = 1 WHERE k = 1;
> error invalid
UPDATE t SET x = x + [1] WHERE k = 1 IF EXISTS;
> error invalid
UPDATE t SET e = e + (1) WHERE k = 1 IF EXISTS;
> error invalid
UPDATE t SET f = f - {1} WHERE k = 1;
> error invalid
UPDATE t SET v = 1 + v WHERE k = 1;
> error invalid
UPDATE t SET l['a'] = 1 WHERE k = 1;
> error invalid
UPDATE t SET k = 1 WHERE k = 1;
> error invalid
DELETE x[0] FROM t WHERE k = 1;
> error invalid
DELETE f[1] FROM t WHERE k = 1;
> error invalid
DELETE v, v, l, l FROM t WHERE k = 1;
UPDATE t SET n = n + {{2, 1}, {}}, s = s + {1}, s = s - {1}, m[1] = 1, m[1] = 2, m[2] = 1, m = m - {2} WHERE k = 1;
DELETE n[{1, 2}] FROM t WHERE k = 1;
SELECT * FROM t;
> [k int, e tuple<int>, f set<int>, l list<int>, m map<int, int>, n set<set<int>>, s set<int>, v int, x '~VectorType(~Int32Type , 1)']
> 1 | null | null | null | {1: 2} | {{}} | null | null | null
@prepare DELETE n[?], m[:key] FROM t USING TIMESTAMP ? WHERE k = ?;
> binds [value(n) set<int>, key int, [timestamp] bigint, k int] key [3] returns []
@prepare UPDATE t SET v = v + ? WHERE k = ? IF v = ?;
> binds [v int, k int, v int] key [1] returns []

== a conditional write adds only to what it can read
CREATE TABLE t (k int, c int, s int STATIC, v int, d date, t timestamp, u duration, b boolean, PRIMARY KEY (k, c));
> CREATED TABLE write_rules t
INSERT INTO t (k, c, s, v) VALUES (1, 1, 1, 1);
UPDATE t SET s = s + 1 WHERE k = 1 IF EXISTS;
> [[applied] boolean]
> true
UPDATE t SET s = s + 1, v = v + 1, v = v + 2 WHERE k = 1 AND c = 1 IF EXISTS;
> [[applied] boolean]
> true
UPDATE t SET t = t + 1 WHERE k = 1 AND c = 1 IF EXISTS;
> error invalid
UPDATE t SET u = u + 1h WHERE k = 1 AND c = 1 IF EXISTS;
> error invalid
SELECT s, v FROM t;
> [s int, v int]
> 3 | 4

== batches agree on their kind and their timestamps
CREATE TABLE t (k int PRIMARY KEY, v int);
> CREATED TABLE write_rules t
CREATE TABLE n (k int PRIMARY KEY, a counter);
> CREATED TABLE write_rules n
BEGIN COUNTER BATCH APPLY BATCH;
BEGIN COUNTER BATCH USING TIMESTAMP 1 APPLY BATCH;
> error invalid
BEGIN BATCH USING TTL 1 APPLY BATCH;
> error invalid
BEGIN BATCH USING TIMESTAMP -9223372036854775808 APPLY BATCH;
BEGIN BATCH USING TIMESTAMP -9223372036854775808 DELETE FROM t WHERE k = 1; APPLY BATCH;
> error invalid
BEGIN UNLOGGED BATCH UPDATE n SET a = a + 1 WHERE k = 1; UPDATE n SET a = a + 2 WHERE k = 1; APPLY BATCH;
BEGIN UNLOGGED BATCH DELETE FROM n WHERE k = 2; DELETE FROM t WHERE k = 1; APPLY BATCH;
> error invalid
BEGIN BATCH DELETE FROM n WHERE k = 2; APPLY BATCH;
> error invalid
BEGIN BATCH DELETE FROM t WHERE k = 1 IF EXISTS; DELETE FROM t WHERE k = 2; APPLY BATCH;
> error invalid
BEGIN BATCH DELETE FROM t WHERE k = 1 IF EXISTS; DELETE FROM t WHERE k = 1 IF EXISTS; APPLY BATCH;
> [[applied] boolean]
> false
BEGIN BATCH INSERT INTO t (k, v) VALUES (1, 1) IF NOT EXISTS; DELETE FROM t WHERE k = 1; APPLY BATCH;
> [[applied] boolean]
> true
SELECT * FROM t;
> [k int, v int]
> 1 | 1
SELECT * FROM n;
> [k int, a counter]
> 1 | 3
@prepare BEGIN BATCH USING TIMESTAMP ? INSERT INTO t (k, v) VALUES (?, 1); APPLY BATCH;
> binds [[timestamp] bigint, k int] key [] returns []
@execute None, 2
> error invalid
@execute 7, 2
SELECT writetime(v) FROM t WHERE k = 2;
> [writetime(v) bigint]
> 7
@prepare BEGIN BATCH USING TIMESTAMP ? APPLY BATCH;
> binds [[timestamp] bigint] key [] returns []
@execute None
@prepare BEGIN UNLOGGED BATCH DELETE FROM t WHERE k = ?; INSERT INTO t (k) VALUES (1); APPLY BATCH;
> binds [k int] key [0] returns []

== USE and TRUNCATE are judged at different times
CREATE TABLE t (k int PRIMARY KEY);
> CREATED TABLE write_rules t
@prepare TRUNCATE nope;
> error invalid
@prepare USE nope;
> binds [] key [] returns []
@execute
> error invalid
@prepare TRUNCATE TABLE t;
> binds [] key [] returns []
@execute
TRUNCATE nope.t;
> error invalid
TRUNCATE system_views.settings;
> error invalid
INSERT INTO system_views.settings (name, value) VALUES ('a', 'b');
> error invalid
USE "NOPE";
> error invalid
USE SYSTEM;
> using system
