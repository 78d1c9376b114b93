== list operations in one statement see each other
CREATE TABLE t (k int PRIMARY KEY, l list<int>);
> CREATED TABLE assignments t
UPDATE t SET l = l + [1, 2], l[0] = 5 WHERE k = 1;
SELECT * FROM t;
> [k int, l list<int>]
> 1 | [5, 2]
UPDATE t SET l = [1, 2, 3] WHERE k = 2;
UPDATE t SET l = [0] + l, l[1] = 7, l = l - [3] WHERE k = 2;
SELECT * FROM t WHERE k = 2;
> [k int, l list<int>]
> 2 | [0, 7, 2]
UPDATE t SET l = [1, 2, 3, 4] WHERE k = 3;
DELETE l[0], l[0] FROM t WHERE k = 3;
SELECT * FROM t WHERE k = 3;
> [k int, l list<int>]
> 3 | [3, 4]
UPDATE t SET l[0] = null, l[1] = 9 WHERE k = 3;
> error invalid
SELECT * FROM t WHERE k = 3;
> [k int, l list<int>]
> 3 | [3, 4]
UPDATE t SET l = l + [8], l = l - [8] WHERE k = 3;
UPDATE t SET l = [1, 2] + l, l = [3, 4] + l, l += [5], l += [6] WHERE k = 3;
SELECT * FROM t WHERE k = 3;
> [k int, l list<int>]
> 3 | [3, 4, 1, 2, 3, 4, 5, 6]
UPDATE t SET l = l + null, l = null + l, l = l - null WHERE k = 3;
UPDATE t SET l[-1] = 1 WHERE k = 3;
> error invalid
UPDATE t SET l[null] = 1 WHERE k = 3;
> error invalid
UPDATE t SET l[0] = 1 WHERE k IN (3, 4);
> error invalid
SELECT * FROM t WHERE k = 3;
> [k int, l list<int>]
> 3 | [3, 4, 1, 2, 3, 4, 5, 6]

== list operations in a batch see only what was stored
CREATE TABLE t (k int PRIMARY KEY, l list<int>);
> CREATED TABLE assignments t
INSERT INTO t (k, l) VALUES (1, [1, 2, 3]);
BEGIN BATCH
  DELETE l[0] FROM t WHERE k = 1;
  UPDATE t SET l[1] = 9 WHERE k = 1;
  UPDATE t SET l = l + [4] WHERE k = 1;
  UPDATE t SET l = l - [4] WHERE k = 1;
APPLY BATCH;
SELECT * FROM t;
> [k int, l list<int>]
> 1 | [9, 3, 4]
BEGIN BATCH
  UPDATE t SET l = [1] WHERE k = 1;
  UPDATE t SET l = [2] WHERE k = 1;
APPLY BATCH;
SELECT * FROM t;
> [k int, l list<int>]
> 1 | [1, 2]

== a static list is changed once for each row named
CREATE TABLE t (k int, c int, s list<int> STATIC, v int, PRIMARY KEY (k, c));
> CREATED TABLE assignments t
UPDATE t SET s = s + [1], v = 1 WHERE k = 1 AND c IN (1, 2);
UPDATE t SET s = s + [2], v = 1 WHERE k = 1 AND c IN ();
UPDATE t SET s[0] = 3 WHERE k = 1;
SELECT * FROM t;
> [k int, c int, s list<int>, v int]
> 1 | 1 | [3, 1] | 1
> 1 | 2 | [3, 1] | 1
DELETE s, v FROM t WHERE k = 1;
> error invalid
DELETE s, v FROM t WHERE k = 1 AND c > 1;
> error invalid
DELETE v FROM t WHERE k = 1 AND c > 1 AND c < 1;
DELETE v FROM t WHERE k IN ();
DELETE s[0] FROM t WHERE k IN (1);
SELECT * FROM t;
> [k int, c int, s list<int>, v int]
> 1 | 1 | [1] | 1
> 1 | 2 | [1] | 1

== removing from a list compares bytes and removing from a set compares values
CREATE TABLE t (k int PRIMARY KEY, l list<decimal>, s set<decimal>, m map<decimal, int>);
> CREATED TABLE assignments t
INSERT INTO t (k, l, s, m) VALUES (1, [1.0, 1.00], {1.0, 2.0}, {1.0: 1});
UPDATE t SET l = l - [1.0], s = s - {1.00}, m[1.00] = 2 WHERE k = 1;
UPDATE t SET s = s + {2.00} WHERE k = 1;
SELECT * FROM t;
> [k int, l list<decimal>, m map<decimal, int>, s set<decimal>]
> 1 | [100e-2] | {100e-2: 2} | {200e-2}

== unset values in each operation
CREATE TYPE p (x int, y int);
> CREATED TYPE assignments p
CREATE TABLE t (k int PRIMARY KEY, l list<int>, s set<int>, m map<int, int>, u p);
> CREATED TABLE assignments t
INSERT INTO t (k, l, s, m, u) VALUES (1, [1, 2], {1}, {1: 1}, {x: 1});
@prepare UPDATE t SET l = ? + l, l = l - ?, s = s + ?, s = s - ?, m = m + ?, m = m - ?, u.x = ? WHERE k = 1;
> binds [l list<int>, l list<int>, s set<int>, s set<int>, m map<int, int>, m set<int>, u.x int] key [] returns []
@execute ..., ..., ..., ..., ..., ..., ...
@prepare UPDATE t SET l[?] = ?, m[?] = ? WHERE k = 1;
> binds [idx(l) int, value(l) int, key(m) int, value(m) int] key [] returns []
@execute 0, ..., 1, ...
@execute 5, ..., 1, ...
> error invalid
@execute ..., 1, 1, 1
> error invalid
@execute 0, 1, ..., 1
> error invalid
@execute 0, 1, None, 1
> error invalid
@prepare DELETE l[?] FROM t WHERE k = 1;
> binds [idx(l) int] key [] returns []
@execute ...
@execute None
> error invalid
@prepare DELETE m[?] FROM t WHERE k = 1;
> binds [key(m) int] key [] returns []
@execute ...
> error invalid
@execute None
> error invalid
@prepare DELETE s[?] FROM t WHERE k = 1;
> binds [value(s) int] key [] returns []
@execute None
> error invalid
SELECT * FROM t;
> [k int, l list<int>, m map<int, int>, s set<int>, u assignments.p(x int, y int)]
> 1 | [1, 2] | {1: 1} | {1} | (1, null)

== fields of a type are cells of their own
CREATE TYPE p (x int, y text);
> CREATED TYPE assignments p
CREATE TABLE t (k int PRIMARY KEY, u p, f frozen<p>);
> CREATED TABLE assignments t
UPDATE t SET u = {x: null}, f = {x: null} WHERE k = 1;
UPDATE t SET u.y = 'a' WHERE k = 2;
SELECT * FROM t;
> [k int, f assignments.p(x int, y text), u assignments.p(x int, y text)]
> 1 | (null, null) | null
> 2 | null | (null, 'a')
DELETE u.y FROM t WHERE k = 2;
UPDATE t SET f.x = 1 WHERE k = 1;
> error invalid
DELETE f.x FROM t WHERE k = 1;
> error invalid
UPDATE t SET u.z = 1 WHERE k = 1;
> error invalid
UPDATE t SET u = u + {x: 1} WHERE k = 1;
> error invalid
UPDATE t SET u.x = 1, u.x = 2 WHERE k = 1;
> error syntax
UPDATE t SET u['x'] = 1 WHERE k = 1;
> error invalid
SELECT * FROM t;
> [k int, f assignments.p(x int, y text), u assignments.p(x int, y text)]
> 1 | (null, null) | null
@prepare UPDATE t SET u.y = ?, f = ? WHERE k = ? IF u.x IN ? AND f.y = ?;
> binds [u.y text, f assignments.p(x int, y text), k int, in(u.x) list<int>, f.y text] key [2] returns []

== counters wrap and add up within a statement
CREATE TABLE t (k int, c int, s counter STATIC, a counter, b counter, PRIMARY KEY (k, c));
> CREATED TABLE assignments t
UPDATE t SET a = a + 9223372036854775807, b = b + 1, b = b + 2 WHERE k = 1 AND c = 1;
UPDATE t SET a = a + 2, b -= -4 WHERE k = 1 AND c = 1;
UPDATE t SET a = a - -9223372036854775808 WHERE k = 1 AND c = 1;
> error invalid
UPDATE t SET a = a + null WHERE k = 1 AND c = 1;
> error invalid
UPDATE t SET s = s + 1, a = a + 0 WHERE k = 1 AND c IN (2, 3);
UPDATE t SET a = a + 1 WHERE k IN (2, 2) AND c IN (1, 1);
SELECT * FROM t;
> [k int, c int, s counter, a counter, b counter]
> 1 | 1 | 2 | -9223372036854775807 | 7
> 1 | 2 | 2 | 0 | null
> 1 | 3 | 2 | 0 | null
> 2 | 1 | null | 1 | null
UPDATE t USING TTL 0 SET a = a + 1 WHERE k = 1 AND c = 1;
> error invalid
DELETE FROM t USING TIMESTAMP 1 WHERE k = 1;
> error invalid
DELETE FROM t WHERE k = 1 AND c = 1 IF EXISTS;
> error invalid
@prepare UPDATE t USING TIMESTAMP ? SET a = a + ? WHERE k = ? AND c = ?;
> error invalid
@prepare UPDATE t SET a = a + ?, b = b - ? WHERE k = 3 AND c = 1;
> binds [a counter, b counter] key [] returns []
@execute ..., 5
SELECT * FROM t WHERE k = 3;
> [k int, c int, s counter, a counter, b counter]
> 3 | 1 | null | null | -5

== a deleted counter column stays deleted
CREATE TABLE t (k int, c int, a counter, b counter, PRIMARY KEY (k, c));
> CREATED TABLE assignments t
UPDATE t SET a = a + 5, b = b + 5 WHERE k = 1 AND c = 1;
DELETE a FROM t WHERE k = 1 AND c = 1;
UPDATE t SET a = a + 1, b = b + 1 WHERE k = 1 AND c = 1;
SELECT * FROM t;
> [k int, c int, a counter, b counter]
> 1 | 1 | null | 6
BEGIN COUNTER BATCH
  UPDATE t SET a = a + 1 WHERE k = 2 AND c = 1;
  DELETE FROM t WHERE k = 2 AND c = 1;
APPLY BATCH;
SELECT * FROM t WHERE k = 2;
> [k int, c int, a counter, b counter]

== a counter counts on after its row is deleted
CREATE TABLE t (k int, c int, a counter, PRIMARY KEY (k, c));
> CREATED TABLE assignments t
UPDATE t SET a = a + 5 WHERE k IN (1, 2, 3) AND c = 1;
DELETE FROM t WHERE k = 1 AND c = 1;
DELETE FROM t WHERE k = 2;
DELETE FROM t WHERE k = 3 AND c > 0;
UPDATE t SET a = a + 1 WHERE k IN (1, 2, 3) AND c = 1;
SELECT * FROM t;
> [k int, c int, a counter]
> 1 | 1 | 6
> 2 | 1 | 6
> 3 | 1 | 6
TRUNCATE t;
UPDATE t SET a = a + 1 WHERE k = 1 AND c = 1;
SELECT * FROM t;
> [k int, c int, a counter]
> 1 | 1 | 1

== a dropped column takes the cells up to its drop with it
CREATE TABLE t (k int PRIMARY KEY, v int, s set<int>, w int);
> CREATED TABLE assignments t
UPDATE t USING TIMESTAMP 10 SET v = 1, s = {1} WHERE k = 1;
UPDATE t USING TIMESTAMP 30 SET v = 2, s = s + {2} WHERE k = 2;
ALTER TABLE t DROP (v, s) USING TIMESTAMP 20;
> UPDATED TABLE assignments t
SELECT * FROM t;
> [k int, w int]
DELETE FROM t USING TIMESTAMP 25 WHERE k = 2;
ALTER TABLE t ADD (v int, s set<int>);
> UPDATED TABLE assignments t
SELECT * FROM t;
> [k int, s set<int>, v int, w int]
> 2 | {2} | 2 | null
UPDATE t USING TIMESTAMP 20 SET v = 3, s = s + {3} WHERE k = 3;
INSERT INTO t (k, v) VALUES (4, 4) USING TIMESTAMP 15;
UPDATE t USING TIMESTAMP 21 SET v = 5 WHERE k = 5;
SELECT * FROM t;
> [k int, s set<int>, v int, w int]
> 5 | null | 5 | null
> 2 | {2} | 2 | null
> 4 | null | null | null

== a deletion reaches cells whose column is dropped for a while
CREATE TABLE t (k int, c int, v int, w int, PRIMARY KEY (k, c));
> CREATED TABLE assignments t
UPDATE t USING TIMESTAMP 30 SET v = 1 WHERE k = 1 AND c IN (1, 2, 3);
ALTER TABLE t DROP v USING TIMESTAMP 20;
> UPDATED TABLE assignments t
DELETE FROM t USING TIMESTAMP 40 WHERE k = 1 AND c = 1;
DELETE FROM t USING TIMESTAMP 40 WHERE k = 1 AND c > 2;
ALTER TABLE t ADD v int;
> UPDATED TABLE assignments t
SELECT * FROM t;
> [k int, c int, v int, w int]
> 1 | 2 | 1 | null

== the TTL clause overrides the default unless it is unset
CREATE TABLE t (k int PRIMARY KEY, v int) WITH default_time_to_live = 100000;
> CREATED TABLE assignments t
@prepare INSERT INTO t (k, v) VALUES (?, 1) USING TTL ?;
> binds [k int, [ttl] int] key [0] returns []
@execute 1, None
@execute 2, b''
@execute 3, 0
@execute 4, 630720001
> error invalid
@execute 5, b'\x01'
> error invalid
SELECT k, ttl(v) FROM t;
> [k int, ttl(v) int]
> 1 | null
> 2 | null
> 3 | null
INSERT INTO t (k, v) VALUES (6, 1) USING TTL 630720000;
UPDATE t USING TTL -1 SET v = 1 WHERE k IN ();
> error invalid
UPDATE t USING TIMESTAMP -9223372036854775808 SET v = 1 WHERE k IN ();
> error invalid

== each kind of write takes its own consistency levels
CREATE TABLE t (k int PRIMARY KEY, v int, l list<int>);
> CREATED TABLE assignments t
CREATE TABLE n (k int PRIMARY KEY, a counter);
> CREATED TABLE assignments n
@consistency ANY
INSERT INTO t (k, l) VALUES (1, [1]);
UPDATE t SET l[0] = 2 WHERE k = 1;
> error invalid
UPDATE t SET l[0] = 2 WHERE k = 1 IF v = null;
> [[applied] boolean]
> true
UPDATE n SET a = a + 1 WHERE k = 1;
> error invalid
UPDATE n SET a = a + 1 WHERE k IN ();
> error invalid
BEGIN COUNTER BATCH UPDATE n SET a = a + 1 WHERE k = 1; APPLY BATCH;
@consistency SERIAL
INSERT INTO t (k) VALUES (1);
> error invalid
DELETE FROM t WHERE k IN ();
> error invalid
INSERT INTO t (k) VALUES (1) IF NOT EXISTS;
> error invalid
BEGIN BATCH APPLY BATCH;
TRUNCATE n;
@consistency EACH_QUORUM
INSERT INTO t (k) VALUES (1);
INSERT INTO t (k) VALUES (1) IF NOT EXISTS;
> error invalid
UPDATE n SET a = a + 1 WHERE k = 1;
@consistency TWO
INSERT INTO t (k) VALUES (2);
> error unavailable
INSERT INTO t (k) VALUES (1) IF NOT EXISTS;
> [[applied] boolean, k int, l list<int>, v int]
> false | 1 | [2] | null
UPDATE n SET a = a + 1 WHERE k = 1;
> error unavailable
BEGIN BATCH INSERT INTO t (k) VALUES (2); INSERT INTO t (k) VALUES (3); APPLY BATCH;
> error unavailable
@consistency ONE
SELECT * FROM t;
> [k int, l list<int>, v int]
> 1 | [2] | null
