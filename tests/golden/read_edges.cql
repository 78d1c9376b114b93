== a null bound comes before every row of a descending column too
CREATE TABLE t (k int, c int, PRIMARY KEY (k, c)) WITH CLUSTERING ORDER BY (c DESC);
> CREATED TABLE read_edges t
INSERT INTO t (k, c) VALUES (1, 1);
SELECT * FROM t WHERE k = 1 AND c > null;
> [k int, c int]
SELECT * FROM t WHERE k = 1 AND c < null;
> [k int, c int]
> 1 | 1
SELECT * FROM t WHERE c < null ALLOW FILTERING;
> [k int, c int]
> 1 | 1

== a null among the values of a filtering IN matches nothing
CREATE TABLE t (k int PRIMARY KEY, v int);
> CREATED TABLE read_edges t
INSERT INTO t (k, v) VALUES (1, 1);
INSERT INTO t (k) VALUES (2);
SELECT * FROM t WHERE v IN (1, null) ALLOW FILTERING;
> [k int, v int]
> 1 | 1
SELECT * FROM t WHERE v IN (null, 2) ALLOW FILTERING;
> [k int, v int]

== an empty IN hides the faults of the columns after it
CREATE TABLE t (a int, b int, c int, d int, PRIMARY KEY ((a, b), c, d));
> CREATED TABLE read_edges t
SELECT * FROM t WHERE a IN () AND b = null;
> [a int, b int, c int, d int]
SELECT * FROM t WHERE a = null AND b IN ();
> error invalid
SELECT * FROM t WHERE a IN () AND b = 1 AND c = null;
> [a int, b int, c int, d int]
SELECT * FROM t WHERE a = 1 AND b = 1 AND c IN () AND d = null;
> [a int, b int, c int, d int]

== a token range beside named keys wraps around the ring
CREATE TABLE t (k int PRIMARY KEY);
> CREATED TABLE read_edges t
INSERT INTO t (k) VALUES (0);
INSERT INTO t (k) VALUES (1);
INSERT INTO t (k) VALUES (2);
INSERT INTO t (k) VALUES (3);
SELECT k, token(k) FROM t;
> [k int, system.token(k) bigint]
> 1 | -4069959284402364209
> 0 | -3485513579396041028
> 2 | -3248873570005575792
> 3 | 9010454139840013625
SELECT k FROM t WHERE k IN (0, 1, 2, 3) AND token(k) > token(2) AND token(k) <= token(1);
> [k int]
> 1
> 3
SELECT k FROM t WHERE token(k) > token(2) AND token(k) <= token(1);
> [k int]
SELECT k FROM t WHERE token(k) = -9223372036854775808;
> [k int]
> 1
> 0
> 2
> 3
DELETE FROM t WHERE k IN (1, 3) AND token(k) > 0;
SELECT k FROM t;
> [k int]
> 1
> 0
> 2

== slices reach the greatest and least values of their type
CREATE TABLE t (k int, a tinyint, b blob, PRIMARY KEY (k, a, b)) WITH CLUSTERING ORDER BY (a ASC, b DESC);
> CREATED TABLE read_edges t
INSERT INTO t (k, a, b) VALUES (1, 127, 0x);
INSERT INTO t (k, a, b) VALUES (1, 127, 0xff);
INSERT INTO t (k, a, b) VALUES (1, 127, 0xffff);
INSERT INTO t (k, a, b) VALUES (1, -128, 0x00);
SELECT a, b FROM t WHERE k = 1 AND a > 127;
> [a tinyint, b blob]
SELECT a, b FROM t WHERE k = 1 AND a <= 127 AND a > -128;
> [a tinyint, b blob]
> 127 | 0xffff
> 127 | 0xff
> 127 | 0x
SELECT a, b FROM t WHERE k = 1 AND a = 127 AND b < 0xffff;
> [a tinyint, b blob]
> 127 | 0xff
> 127 | 0x
SELECT a, b FROM t WHERE k = 1 AND (a, b) >= (127, 0x);
> [a tinyint, b blob]
> 127 | 0xffff
> 127 | 0xff
> 127 | 0x
SELECT a, b FROM t WHERE k = 1 AND (a, b) > (127, 0x) ORDER BY a DESC;
> [a tinyint, b blob]
> 127 | 0xff
> 127 | 0xffff
SELECT a, b FROM t WHERE k = 1 AND (a, b) <= (127, 0xff);
> [a tinyint, b blob]
> -128 | 0x00
> 127 | 0xff
> 127 | 0x

== a bound tuple may stop short
CREATE TABLE t (k int, c int, d int, PRIMARY KEY (k, c, d));
> CREATED TABLE read_edges t
INSERT INTO t (k, c, d) VALUES (1, 1, 1);
INSERT INTO t (k, c, d) VALUES (1, 2, 1);
@prepare SELECT * FROM t WHERE k = 1 AND (c, d) > ?;
> binds [(c,d) tuple<int, int>] key [] returns [k int, c int, d int]
@execute (1,)
> [k int, c int, d int]
> 1 | 2 | 1
@execute (1, None)
> error invalid
@prepare SELECT * FROM t WHERE k = 1 AND (c, d) = ?;
> binds [(c,d) tuple<int, int>] key [] returns [k int, c int, d int]
@execute (1,)
> [k int, c int, d int]
@execute (1, 1)
> [k int, c int, d int]
> 1 | 1 | 1
@prepare SELECT * FROM t WHERE k = 1 AND (c, d) IN ?;
> binds [in(c,d) list<tuple<int, int>>] key [] returns [k int, c int, d int]
@execute [(1,), (2, 1)]
> [k int, c int, d int]
> 1 | 2 | 1

== ORDER BY with IN is refused only when there may be rows to page
CREATE TABLE t (k int, c int, d int, s int STATIC, v int, PRIMARY KEY (k, c, d));
> CREATED TABLE read_edges t
SELECT * FROM t WHERE k IN () ORDER BY c;
> [k int, c int, d int, s int, v int]
SELECT * FROM t WHERE k IN (1, 2) AND c > 1 AND c < 1 ORDER BY c;
> [k int, c int, d int, s int, v int]
SELECT v FROM t WHERE k IN (1, 2) AND c IN () AND d = 1 ORDER BY c;
> [v int]
SELECT * FROM t WHERE k IN (1, 2) AND c IN () AND d = 1 ORDER BY c;
> error invalid
SELECT count(*) FROM t WHERE k IN () ORDER BY c;
> error invalid
SELECT * FROM t WHERE k IN (1, 2) ORDER BY c LIMIT 1;
> error invalid

== a column named twice in ORDER BY takes its last direction
CREATE TABLE t (k int, c int, PRIMARY KEY (k, c));
> CREATED TABLE read_edges t
INSERT INTO t (k, c) VALUES (1, 1);
INSERT INTO t (k, c) VALUES (1, 2);
SELECT c FROM t WHERE k = 1 ORDER BY c ASC, c DESC;
> [c int]
> 2
> 1

== a serial read of several partitions works only through the pager
CREATE TABLE t (k int PRIMARY KEY);
> CREATED TABLE read_edges t
INSERT INTO t (k) VALUES (1);
@consistency SERIAL
SELECT * FROM t;
> [k int]
> 1
SELECT * FROM t WHERE k IN (1, 2);
> [k int]
> 1
SELECT * FROM t WHERE k IN (1, 2) LIMIT 5;
> error invalid
@consistency ANY
SELECT * FROM t WHERE k IN ();
> error invalid

== a function in GROUP BY is judged monotonic when it runs
CREATE TABLE t (k int, c int, PRIMARY KEY (k, c));
> CREATED TABLE read_edges t
@prepare SELECT k FROM t GROUP BY k, abs(c);
> binds [] key [] returns [k int]
SELECT k FROM t GROUP BY k, abs(c);
> error invalid
SELECT k FROM t GROUP BY k, c + 1;
> error invalid

== a secondary index compares bytes and a storage-attached one compares numbers
CREATE TABLE t (k int PRIMARY KEY, a decimal, b decimal, c set<decimal>, d frozen<set<decimal>>);
> CREATED TABLE read_edges t
CREATE INDEX ON t (a);
> UPDATED TABLE read_edges t
CREATE INDEX ON t (b) USING 'sai';
> UPDATED TABLE read_edges t
@sleep 1
INSERT INTO t (k, a, b, c, d) VALUES (1, 1.0, 1.0, {1.0}, {1.0});
INSERT INTO t (k, a, b, c, d) VALUES (2, 1.00, 1.00, {1.00}, {1.00});
SELECT k FROM t WHERE a = 1.0;
> [k int]
> 1
SELECT k FROM t WHERE b = 1.0;
> [k int]
> 1
> 2
SELECT k FROM t WHERE c CONTAINS 1.0 ALLOW FILTERING;
> [k int]
> 1
> 2
SELECT k FROM t WHERE d CONTAINS 1.0 ALLOW FILTERING;
> [k int]
> 1

== a storage-attached index skips empty numbers and sorts IPv4 among IPv6
CREATE TABLE t (k int PRIMARY KEY, a int, b int, ip inet);
> CREATED TABLE read_edges t
CREATE INDEX ON t (a);
> UPDATED TABLE read_edges t
CREATE INDEX ON t (b) USING 'sai';
> UPDATED TABLE read_edges t
CREATE INDEX ON t (ip) USING 'sai';
> UPDATED TABLE read_edges t
@sleep 1
INSERT INTO t (k, a, b, ip) VALUES (1, blobAsInt(0x), blobAsInt(0x), '1.2.3.4');
INSERT INTO t (k, a, b, ip) VALUES (2, 1, 1, '::5');
SELECT k FROM t WHERE a = blobAsInt(0x);
> [k int]
> 1
SELECT k FROM t WHERE b = blobAsInt(0x);
> [k int]
SELECT k FROM t WHERE b < 5;
> [k int]
> 2
SELECT k FROM t WHERE ip > '::6';
> [k int]
> 1

== an index forgets a value only with its last copy in the row
CREATE TABLE t (k int PRIMARY KEY, l list<int>, m map<int, int>);
> CREATED TABLE read_edges t
CREATE INDEX ON t (l);
> UPDATED TABLE read_edges t
CREATE INDEX ON t (m) USING 'sai';
> UPDATED TABLE read_edges t
@sleep 1
INSERT INTO t (k, l, m) VALUES (1, [7, 7], {1: 7, 2: 7});
DELETE l[0], m[1] FROM t WHERE k = 1;
SELECT k FROM t WHERE l CONTAINS 7;
> [k int]
> 1
SELECT k FROM t WHERE m CONTAINS 7;
> [k int]
> 1
UPDATE t SET l[0] = 8, m[2] = 8 WHERE k = 1;
SELECT k FROM t WHERE l CONTAINS 7;
> [k int]
SELECT k FROM t WHERE m CONTAINS 7;
> [k int]
SELECT k FROM t WHERE l CONTAINS 8;
> [k int]
> 1
SELECT k FROM t WHERE m CONTAINS 8;
> [k int]
> 1

== a vector that cannot be compared fails the write or the read
CREATE TABLE t (k int PRIMARY KEY, e vector<float, 2>);
> CREATED TABLE read_edges t
CREATE INDEX ON t (e) USING 'sai';
> UPDATED TABLE read_edges t
@sleep 1
SELECT k FROM t ORDER BY e ANN OF [0, 0] LIMIT 1;
> error read_failure
INSERT INTO t (k, e) VALUES (1, [0, 0]);
> error write_failure
INSERT INTO t (k, e) VALUES (2, [NaN, 1]);
> error write_failure
INSERT INTO t (k, e) VALUES (3, [1e18, 1]);
> error write_failure
INSERT INTO t (k, e) VALUES (4, [1, 0]);
SELECT k FROM t;
> [k int]
> 4
SELECT k FROM t ORDER BY e ANN OF [0, 0] LIMIT 1;
> error read_failure
SELECT DISTINCT k FROM t ORDER BY e ANN OF [1, 0] LIMIT 1;
> error invalid

== ASCII folding leaves other scripts alone
CREATE TABLE t (k int PRIMARY KEY, v text);
> CREATED TABLE read_edges t
CREATE INDEX ON t (v) USING 'sai' WITH OPTIONS = {'ascii': 'true'};
> UPDATED TABLE read_edges t
@sleep 1
INSERT INTO t (k, v) VALUES (1, 'Łódź Æsir þ ﬁ “x”');
INSERT INTO t (k, v) VALUES (2, 'да');
SELECT k FROM t WHERE v = 'Lodz AEsir th fi "x"';
> [k int]
> 1
SELECT k FROM t WHERE v = 'da';
> [k int]
SELECT k FROM t WHERE v = 'да';
> [k int]
> 2

== CONTAINS needs a clustering column that is sorted upwards
CREATE TABLE t (k int, c frozen<set<int>>, d frozen<set<int>>, PRIMARY KEY (k, c, d)) WITH CLUSTERING ORDER BY (c DESC, d ASC);
> CREATED TABLE read_edges t
INSERT INTO t (k, c, d) VALUES (1, {1}, {1});
SELECT k FROM t WHERE c CONTAINS 1 ALLOW FILTERING;
> error invalid
SELECT k FROM t WHERE d CONTAINS 1 ALLOW FILTERING;
> [k int]
> 1

== a search on a static vector returns rows only
CREATE TABLE t (k int, c int, s vector<float, 2> STATIC, PRIMARY KEY (k, c));
> CREATED TABLE read_edges t
CREATE INDEX ON t (s) USING 'sai' WITH OPTIONS = {'similarity_function': 'euclidean'};
> UPDATED TABLE read_edges t
@sleep 1
INSERT INTO t (k, c, s) VALUES (1, 1, [9, 0]);
INSERT INTO t (k, c, s) VALUES (2, 1, [5, 0]);
INSERT INTO t (k, s) VALUES (3, [1, 0]);
SELECT k, c FROM t ORDER BY s ANN OF [0, 0] LIMIT 5;
> [k int, c int]
> 2 | 1
> 1 | 1
SELECT DISTINCT k FROM t ORDER BY s ANN OF [0, 0] LIMIT 5;
> error invalid

== a virtual table is read in the order of its keys and filters unasked
SELECT keyspace_name FROM system_virtual_schema.keyspaces;
> [keyspace_name text]
> 'system_views'
> 'system_virtual_schema'
SELECT table_name FROM system_virtual_schema.columns WHERE keyspace_name = 'system_virtual_schema' AND kind = 'clustering';
> [table_name text]
> 'columns'
> 'columns'
> 'tables'

== groups of a function of time page and reverse
CREATE TABLE t (k int, at timestamp, s int STATIC, v int, PRIMARY KEY (k, at));
> CREATED TABLE read_edges t
INSERT INTO t (k, at, v) VALUES (1, 0, 1);
INSERT INTO t (k, at, v) VALUES (1, 1000, 2);
INSERT INTO t (k, at, v) VALUES (1, 3600000, 4);
INSERT INTO t (k, s) VALUES (2, 5);
@page 1
SELECT k, floor(at, 1h), sum(v) FROM t GROUP BY k, floor(at, 1h);
> [k int, system.floor(at, 1h) timestamp, system.sum(v) int]
> 1 | 0 | 3
> (next page)
> 1 | 3600000 | 4
> (next page)
> 2 | null | 0
SELECT sum(v) FROM t WHERE k = 1 GROUP BY floor(at, 1h) ORDER BY at DESC;
> [system.sum(v) int]
> 4
> (next page)
> 3
SELECT DISTINCT k, count(s) FROM t GROUP BY k;
> [k int, system.count(s) bigint]
> 1 | 0
> 2 | 1
@page -1
SELECT JSON v FROM t WHERE k IN (2, 1) ORDER BY at DESC;
> [[json] text]
> '{"v": 4}'
> '{"v": 2}'
> '{"v": 1}'
> '{"v": null}'
SELECT k, count(*) FROM t WHERE k IN (2, 1) GROUP BY k ORDER BY at ASC LIMIT 1;
> [k int, count bigint]
> 2 | 1

== a null bound leaves a range that is empty only when another bound crosses it
CREATE TABLE t (k int, c int, PRIMARY KEY (k, c));
> CREATED TABLE read_edges t
INSERT INTO t (k, c) VALUES (1, 1);
SELECT * FROM t WHERE k IN (1, 2) AND c <= null ORDER BY c;
> error invalid
SELECT * FROM t WHERE k IN (1, 2) AND c >= null AND c <= null ORDER BY c;
> error invalid
SELECT * FROM t WHERE k IN (1, 2) AND c > null AND c <= null ORDER BY c;
> [k int, c int]
SELECT * FROM t WHERE k IN (1, 2) AND c > 0 AND c <= null ORDER BY c;
> [k int, c int]
DELETE FROM t WHERE k = 1 AND c > 0 AND c < null;
SELECT * FROM t;
> [k int, c int]
> 1 | 1
