== a rejection shows static columns only if the transaction writes or tests them
CREATE TABLE t (k int, c int, s int STATIC, z int STATIC, v int, PRIMARY KEY (k, c));
> CREATED TABLE transactions t
INSERT INTO t (k, c, s, z, v) VALUES (1, 1, 1, 1, 1);
INSERT INTO t (k, c, v) VALUES (1, 1, 2) IF NOT EXISTS;
> [[applied] boolean, k int, c int, s int, z int, v int]
> false | 1 | 1 | null | null | 1
INSERT INTO t (k, c, s) VALUES (1, 1, 2) IF NOT EXISTS;
> [[applied] boolean, k int, c int, s int, z int, v int]
> false | 1 | 1 | 1 | 1 | 1
INSERT INTO t (k, s) VALUES (1, 2) IF NOT EXISTS;
> [[applied] boolean, k int, c int, s int, z int, v int]
> false | 1 | 1 | 1 | 1 | null
INSERT INTO t JSON '{"k": 1, "c": 1}' IF NOT EXISTS;
> [[applied] boolean, k int, c int, s int, z int, v int]
> false | 1 | 1 | 1 | 1 | 1
UPDATE t SET v = 2 WHERE k = 1 AND c = 2 IF EXISTS;
> [[applied] boolean]
> false
UPDATE t SET v = 2, s = 2 WHERE k = 1 AND c = 2 IF EXISTS;
> [[applied] boolean, k int, c int, s int, z int, v int]
> false | 1 | null | 1 | 1 | null
UPDATE t SET v = 2 WHERE k = 1 AND c = 2 IF v = 1;
> [[applied] boolean]
> false
UPDATE t SET v = 2, s = 2 WHERE k = 1 AND c = 2 IF v = 1;
> [[applied] boolean, v int]
> false | null
UPDATE t SET v = 2 WHERE k = 1 AND c = 2 IF z = 5 AND v = 1 AND s = 1 AND v = 2;
> [[applied] boolean, v int, z int, s int]
> false | null | 1 | 1
UPDATE t SET s = 2 WHERE k = 1 IF z = 5;
> [[applied] boolean, z int]
> false | 1
UPDATE t SET s = 2 WHERE k = 1 AND c = 1 IF v = 5;
> [[applied] boolean, v int]
> false | 1
UPDATE t SET s = 2 WHERE k = 1 AND c = 1 IF z = 5;
> error invalid
UPDATE t SET s = 2 WHERE k = 1 AND c = 1 IF EXISTS;
> error invalid
DELETE FROM t WHERE k = 1 AND c = 2 IF EXISTS;
> [[applied] boolean]
> false
DELETE FROM t WHERE k = 1 AND c = 1 IF s = 5;
> [[applied] boolean, s int]
> false | 1
DELETE FROM t WHERE k = 1 IF s = 1;
> error invalid
DELETE FROM t WHERE k = 1 IF EXISTS;
> error invalid
DELETE s FROM t WHERE k = 1 IF v = 1;
> error invalid
DELETE s FROM t WHERE k = 1 IF EXISTS;
> [[applied] boolean]
> true
SELECT * FROM t;
> [k int, c int, s int, z int, v int]
> 1 | 1 | null | 1 | 1

== a partition with rows and no static cells
CREATE TABLE t (k int, c int, s int STATIC, v int, PRIMARY KEY (k, c));
> CREATED TABLE transactions t
UPDATE t SET v = 1 WHERE k = 1 AND c = 1;
INSERT INTO t (k, c) VALUES (2, 1);
UPDATE t SET s = 1 WHERE k = 1 IF s = 5;
> [[applied] boolean]
> false
UPDATE t SET s = 1 WHERE k = 2 IF s = 5;
> [[applied] boolean, s int]
> false | null
UPDATE t SET s = 1 WHERE k = 1 IF EXISTS;
> [[applied] boolean]
> false
UPDATE t SET s = 1 WHERE k = 2 IF EXISTS;
> [[applied] boolean, k int, c int, s int, v int]
> false | 2 | 1 | null | null
UPDATE t SET v = 1 WHERE k = 1 AND c = 5 IF s = 5;
> [[applied] boolean, s int]
> false | null
UPDATE t SET v = 1 WHERE k = 3 AND c = 5 IF s = 5;
> [[applied] boolean]
> false
INSERT INTO t (k, s) VALUES (1, 1) IF NOT EXISTS;
> [[applied] boolean]
> true
INSERT INTO t (k, s) VALUES (1, 2) IF NOT EXISTS;
> [[applied] boolean, k int, c int, s int, v int]
> false | 1 | null | 1 | null

== a conditional write can add to a number or a text
CREATE TABLE t (k int PRIMARY KEY, i int, b tinyint, d decimal, f float, v varint, x text, a ascii, z blob, n int);
> CREATED TABLE transactions t
INSERT INTO t (k, i, b, d, f, v, x, a) VALUES (1, 2147483647, 1, 1.5, 0.5, 1, 'a', 'b');
UPDATE t SET i = i + 1, b += 2, d = d + 1.25, f = f + 1, v = v + 99999999999999999999, x = x + 'é', a = a + 'c', n = n + 1 WHERE k = 1 IF EXISTS;
> [[applied] boolean]
> true
UPDATE t SET b = b -1 WHERE k = 1 IF n = null;
> [[applied] boolean]
> true
UPDATE t SET b = b - 1 WHERE k = 1 IF EXISTS;
> error invalid
UPDATE t SET z = z + 0x01 WHERE k = 1 IF EXISTS;
> error invalid
UPDATE t SET i = i + 1 WHERE k = 1;
> error invalid
SELECT * FROM t;
> [k int, a ascii, b tinyint, d decimal, f float, i int, n int, v varint, x text, z blob]
> 1 | 'bc' | 2 | 275e-2 | 1.5 | -2147483648 | null | 100000000000000000000 | 'aé' | null

== conditions on collections
CREATE TABLE t (k int PRIMARY KEY, v int, l list<int>, s set<int>, m map<int, int>, f frozen<list<int>>, g frozen<map<int, int>>);
> CREATED TABLE transactions t
INSERT INTO t (k, l, s, m, f, g) VALUES (1, [1, 2], {1, 2}, {1: 2}, [], {1: 2});
INSERT INTO t (k) VALUES (2);
UPDATE t SET v = 1 WHERE k = 1 IF l > [1] AND s < {1, 3} AND m >= {1: 2} AND f = [] AND f < [0] AND g != {};
> [[applied] boolean]
> true
UPDATE t SET v = 1 WHERE k = 1 IF l CONTAINS 2 AND s CONTAINS 1 AND m CONTAINS 2 AND m CONTAINS KEY 1 AND g CONTAINS 2 AND g CONTAINS KEY 1;
> [[applied] boolean]
> true
UPDATE t SET v = 1 WHERE k = 1 IF f = null;
> [[applied] boolean, f list<int>]
> false | []
UPDATE t SET v = 1 WHERE k = 2 IF l = [] AND s = {} AND m IN ({1: 1}, {}) AND f = null;
> [[applied] boolean]
> true
UPDATE t SET v = 1 WHERE k = 2 IF f = [];
> [[applied] boolean, f list<int>]
> false | null
UPDATE t SET v = 1 WHERE k = 2 IF l != [];
> [[applied] boolean, l list<int>]
> false | null
UPDATE t SET v = 1 WHERE k = 2 IF l < [1];
> [[applied] boolean, l list<int>]
> false | null
UPDATE t SET v = 1 WHERE k = 2 IF l != [1] AND l[3] != 1 AND m[1] = null AND g[1] = null;
> [[applied] boolean]
> true
UPDATE t SET v = 1 WHERE k = 1 IF l > [];
> error invalid
UPDATE t SET v = 1 WHERE k = 1 IF l CONTAINS null;
> error invalid
UPDATE t SET v = 1 WHERE k = 2 IF g CONTAINS KEY null;
> error invalid
UPDATE t SET v = 1 WHERE k = 1 IF l[-1] = 1;
> error invalid
UPDATE t SET v = 1 WHERE k = 2 IF l[-1] = 1;
> error invalid
UPDATE t SET v = 1 WHERE k = 1 IF f[-1] = 1;
> error invalid
UPDATE t SET v = 1 WHERE k = 2 IF f[-1] = 1;
> [[applied] boolean, f list<int>]
> false | null
UPDATE t SET v = 1 WHERE k = 1 IF f[0] = null AND l[2] = null AND l[1] IN (null, 2) AND g[1] > 1;
> [[applied] boolean]
> true
UPDATE t SET v = 1 WHERE k = 1 IF m[null] = 1;
> error invalid
UPDATE t SET v = 1 WHERE k = 1 IF s[1] = 1;
> error invalid
UPDATE t SET v = 1 WHERE k = 1 IF v CONTAINS 1;
> error invalid
UPDATE t SET v = 1 WHERE k = 1 IF s CONTAINS KEY 1;
> error invalid
UPDATE t SET v = 1 WHERE k = 1 IF v IN ();
> [[applied] boolean, v int]
> false | 1
@prepare UPDATE t SET v = 1 WHERE k = 1 IF l[?] IN ? AND m[?] = ? AND m CONTAINS KEY ? AND s CONTAINS ? AND l IN ? AND v IN (?, ?);
> binds [idx(l) int, in(value(l)) list<int>, key(m) int, value(m) int, key(m) int, value(s) int, in(l) list<list<int>>, v int, v int] key [] returns []
@prepare UPDATE t SET v = 1 WHERE k = 1 IF v IN (?, ?);
> binds [v int, v int] key [] returns []
@execute ..., 1
> [[applied] boolean]
> true
@execute ..., ...
> [[applied] boolean, v int]
> false | 1
@prepare UPDATE t SET v = 1 WHERE k = 1 IF v IN ?;
> binds [in(v) list<int>] key [] returns []
@execute None
> error invalid
@execute ...
> error invalid
@execute []
> [[applied] boolean, v int]
> false | 1
@execute [3, 1]
> [[applied] boolean]
> true
@prepare UPDATE t SET v = 1 WHERE k = 1 IF v = ?;
> binds [v int] key [] returns []
@execute ...
> error invalid
@execute b''
> [[applied] boolean, v int]
> false | 1

== conditions on types and tuples
CREATE TYPE p (x int, d duration);
> CREATED TYPE transactions p
CREATE TYPE q (x int, y int);
> CREATED TYPE transactions q
CREATE TABLE t (k int PRIMARY KEY, v int, p p, u q, f frozen<q>, e tuple<int, int>);
> CREATED TABLE transactions t
INSERT INTO t (k, p, u, f, e) VALUES (1, {x: 1, d: 1d}, {x: 1}, {x: 1}, (1));
UPDATE t SET v = 1 WHERE k = 1 IF u = {x: 1, y: null} AND f = {x: 1} AND e = (1, null) AND u < {x: 1, y: 0} AND f.y = null;
> [[applied] boolean]
> true
UPDATE t SET v = 1 WHERE k = 1 IF p.x > 0 AND p.d = 1d AND p.d IN (24h, 1d);
> [[applied] boolean]
> true
UPDATE t SET v = 1 WHERE k = 1 IF p > {x: 0};
> error invalid
UPDATE t SET v = 1 WHERE k = 1 IF p.d > 1h;
> error invalid
UPDATE t SET v = 1 WHERE k = 1 IF u.z = 1;
> error invalid
UPDATE t SET v = 1 WHERE k = 2 IF u = {x: null};
> [[applied] boolean]
> false
UPDATE t SET v = 1 WHERE k = 1 IF u.x != 1 AND f.x = 1;
> [[applied] boolean, u transactions.q(x int, y int), f transactions.q(x int, y int)]
> false | (1, null) | (1, null)

== faults in the write show only when the condition holds
CREATE TABLE t (k int PRIMARY KEY, v int, l list<int>, m map<int, int>);
> CREATED TABLE transactions t
INSERT INTO t (k, v) VALUES (1, 1);
UPDATE t SET l[3] = 1, m[null] = 1 WHERE k = 1 IF v = 2;
> [[applied] boolean, v int]
> false | 1
UPDATE t SET l[3] = 1 WHERE k = 1 IF v = 1;
> error invalid
UPDATE t USING TTL -1 SET v = 3 WHERE k = 1 IF v = 2;
> [[applied] boolean, v int]
> false | 1
UPDATE t USING TTL -1 SET v = 3 WHERE k = 1 IF v = 1;
> error invalid
UPDATE t SET v = 3 WHERE k IN (1) IF v = 2;
> [[applied] boolean, v int]
> false | 1
UPDATE t SET v = 3 WHERE k IN (1, 1) IF v = 2;
> error invalid
UPDATE t SET v = 3 WHERE k IN () IF v = 2;
> error invalid
@prepare UPDATE t SET v = 3 WHERE k IN ? IF v = 2;
> binds [in(k) list<int>] key [] returns []
@execute [1]
> error invalid
@prepare DELETE FROM t WHERE k IN (1, 2) IF EXISTS;
> binds [] key [] returns []
SELECT * FROM t;
> [k int, l list<int>, m map<int, int>, v int]
> 1 | null | null | 1

== in a transaction a wide deletion spares the rows written and a row deletion does not
CREATE TABLE t (k int, c int, s int STATIC, v int, l list<int>, PRIMARY KEY (k, c));
> CREATED TABLE transactions t
INSERT INTO t (k, c, s, v, l) VALUES (1, 1, 1, 1, [1]);
BEGIN BATCH
  DELETE FROM t WHERE k = 1;
  INSERT INTO t (k, c, v) VALUES (1, 2, 2) IF NOT EXISTS;
APPLY BATCH;
> [[applied] boolean]
> true
SELECT * FROM t;
> [k int, c int, s int, l list<int>, v int]
> 1 | 2 | null | null | 2
BEGIN BATCH
  DELETE FROM t WHERE k = 1 AND c >= 2;
  UPDATE t SET l = [3] WHERE k = 1 AND c = 2 IF v = 2;
APPLY BATCH;
> [[applied] boolean]
> true
SELECT * FROM t;
> [k int, c int, s int, l list<int>, v int]
> 1 | 2 | null | [3] | null
BEGIN BATCH
  DELETE l FROM t WHERE k = 1 AND c = 2 IF EXISTS;
  UPDATE t SET l = l + [4], v = 4 WHERE k = 1 AND c = 2;
APPLY BATCH;
> [[applied] boolean]
> true
SELECT * FROM t;
> [k int, c int, s int, l list<int>, v int]
> 1 | 2 | null | null | 4
BEGIN BATCH
  DELETE FROM t WHERE k = 1 AND c = 2 IF EXISTS;
  INSERT INTO t (k, c, v) VALUES (1, 2, 5);
APPLY BATCH;
> [[applied] boolean]
> true
SELECT * FROM t;
> [k int, c int, s int, l list<int>, v int]
BEGIN BATCH
  INSERT INTO t (k, c, v) VALUES (1, 3, 3) IF NOT EXISTS;
  INSERT INTO t (k, c, v) VALUES (1, 4, 4) USING TIMESTAMP 1;
APPLY BATCH;
> [[applied] boolean]
> true
SELECT * FROM t;
> [k int, c int, s int, l list<int>, v int]
> 1 | 3 | null | null | 3
> 1 | 4 | null | null | 4

== a rejected batch shows each row that has a condition
CREATE TABLE t (k int, c int, s int STATIC, a int, b int, PRIMARY KEY (k, c)) WITH CLUSTERING ORDER BY (c DESC);
> CREATED TABLE transactions t
UPDATE t SET s = 1, a = 1, b = 2 WHERE k = 1 AND c IN (1, 2, 3);
BEGIN BATCH
  UPDATE t SET a = 0 WHERE k = 1 AND c = 1 IF b = 0;
  UPDATE t SET a = 0 WHERE k = 1 AND c = 2;
  UPDATE t SET a = 0 WHERE k = 1 AND c = 3 IF s = 1 AND a = 1;
  UPDATE t SET a = 0 WHERE k = 1 AND c = 4 IF a = null;
APPLY BATCH;
> [[applied] boolean, k int, c int, b int, a int, s int]
> false | 1 | 3 | 2 | 1 | 1
> false | 1 | 1 | 2 | 1 | 1
BEGIN BATCH
  UPDATE t SET s = 0 WHERE k = 1 IF s = 0;
  UPDATE t SET a = 0 WHERE k = 1 AND c = 2;
APPLY BATCH;
> [[applied] boolean, k int, c int, s int]
> false | 1 | 3 | 1
BEGIN BATCH
  INSERT INTO t (k, c) VALUES (1, 1) IF NOT EXISTS;
  UPDATE t SET s = 0 WHERE k = 1;
APPLY BATCH;
> [[applied] boolean, k int, c int, s int, a int, b int]
> false | 1 | 1 | null | 1 | 2
BEGIN BATCH
  INSERT INTO t (k, s) VALUES (1, 1) IF NOT EXISTS;
  UPDATE t SET a = 0 WHERE k = 1 AND c = 1;
APPLY BATCH;
> [[applied] boolean, k int, c int, s int, a int, b int]
> false | 1 | 3 | 1 | 1 | 2
BEGIN BATCH
  INSERT INTO t (k, c) VALUES (1, 1) IF NOT EXISTS;
  UPDATE t SET a = 0 WHERE k = 1 AND c = 1 IF s = 1;
APPLY BATCH;
> [[applied] boolean, k int, c int, s int, a int, b int]
> false | 1 | 1 | 1 | 1 | 2
BEGIN BATCH
  INSERT INTO t (k, c) VALUES (1, 1) IF NOT EXISTS;
  UPDATE t SET a = 0 WHERE k = 1 AND c = 1 IF a = 1;
APPLY BATCH;
> error invalid
BEGIN BATCH
  DELETE FROM t WHERE k = 1 AND c = 1 IF EXISTS;
  INSERT INTO t (k, c) VALUES (1, 1) IF NOT EXISTS;
APPLY BATCH;
> error invalid
BEGIN BATCH
  DELETE FROM t WHERE k = 1 AND c = 9 IF EXISTS;
  UPDATE t SET a = 0 WHERE k = 1 AND c IN (1, 2);
APPLY BATCH;
> error invalid
BEGIN BATCH
  DELETE FROM t WHERE k = 1 AND c = 9 IF EXISTS;
  DELETE a FROM t WHERE k = 1 AND c > 1;
APPLY BATCH;
> [[applied] boolean]
> false
BEGIN BATCH
  DELETE FROM t WHERE k = 1 AND c = 1 IF EXISTS;
  DELETE a FROM t WHERE k = 1 AND c > 1 AND c < 1;
APPLY BATCH;
> [[applied] boolean]
> true
BEGIN UNLOGGED BATCH
  UPDATE t SET a = 0 WHERE k = 2 AND c = 1 IF a = 1;
APPLY BATCH;
> [[applied] boolean]
> false
@prepare BEGIN BATCH USING TIMESTAMP ? UPDATE t SET a = ? WHERE k = ? AND c = 1; UPDATE t SET b = ? WHERE k = ? AND c = 1; APPLY BATCH;
> binds [[timestamp] bigint, a int, k int, b int, k int] key [] returns []
@prepare BEGIN BATCH USING TIMESTAMP ? APPLY BATCH;
> binds [[timestamp] bigint] key [] returns []

== a list operation in a conditional batch reads only rows that have conditions
CREATE TABLE t (k int, c int, v int, l list<int>, PRIMARY KEY (k, c));
> CREATED TABLE transactions t
UPDATE t SET v = 1, l = [1, 2] WHERE k = 1 AND c IN (1, 2);
BEGIN BATCH
  UPDATE t SET v = 2 WHERE k = 1 AND c = 1 IF v = 1;
  UPDATE t SET l = l - [1] WHERE k = 1 AND c = 1;
  UPDATE t SET l = l - [1] WHERE k = 1 AND c = 2;
APPLY BATCH;
> [[applied] boolean]
> true
BEGIN BATCH
  UPDATE t SET v = 3 WHERE k = 1 AND c = 1 IF v = 2;
  UPDATE t SET l[0] = 9 WHERE k = 1 AND c = 2;
APPLY BATCH;
> error invalid
SELECT * FROM t;
> [k int, c int, l list<int>, v int]
> 1 | 1 | [2] | 2
> 1 | 2 | [1, 2] | 1
