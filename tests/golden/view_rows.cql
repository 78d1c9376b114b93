== a view follows its key column through old and equal timestamps
CREATE TABLE t (k int PRIMARY KEY, g int, v int);
> CREATED TABLE view_rows t
CREATE MATERIALIZED VIEW m AS SELECT * FROM t WHERE g IS NOT NULL AND k IS NOT NULL PRIMARY KEY (g, k);
> CREATED TABLE view_rows m
INSERT INTO t (k, g, v) VALUES (1, 1, 1) USING TIMESTAMP 10;
UPDATE t USING TIMESTAMP 10 SET g = 2 WHERE k = 1;
SELECT * FROM m;
> [g int, k int, v int]
> 2 | 1 | 1
UPDATE t USING TIMESTAMP 20 SET g = 1 WHERE k = 1;
UPDATE t USING TIMESTAMP 15 SET g = 3, v = 3 WHERE k = 1;
SELECT g, k, v, writetime(v) FROM m;
> [g int, k int, v int, writetime(v) bigint]
> 1 | 1 | 3 | 15
DELETE g FROM t USING TIMESTAMP 30 WHERE k = 1;
SELECT * FROM m;
> [g int, k int, v int]
UPDATE t USING TIMESTAMP 40 SET g = 1 WHERE k = 1;
SELECT g, k, v, writetime(v) FROM m;
> [g int, k int, v int, writetime(v) bigint]
> 1 | 1 | 3 | 15
DELETE FROM t USING TIMESTAMP 35 WHERE k = 1;
SELECT * FROM m;
> [g int, k int, v int]
> 1 | 1 | null

== a view has a row for an empty key
CREATE TABLE t (k int PRIMARY KEY, g text, v int);
> CREATED TABLE view_rows t
CREATE MATERIALIZED VIEW m AS SELECT * FROM t WHERE g IS NOT NULL AND k IS NOT NULL PRIMARY KEY (g, k);
> CREATED TABLE view_rows m
CREATE MATERIALIZED VIEW n AS SELECT * FROM t WHERE g IS NOT NULL AND k IS NOT NULL PRIMARY KEY (k, g);
> CREATED TABLE view_rows n
INSERT INTO t (k, g) VALUES (1, '');
INSERT INTO t (k, g) VALUES (2, 'a');
SELECT * FROM m;
> [g text, k int, v int]
> '' | 1 | null
> 'a' | 2 | null
SELECT * FROM m WHERE g = '';
> error invalid
SELECT * FROM n;
> [k int, g text, v int]
> 1 | '' | null
> 2 | 'a' | null

== a view follows ranges, new columns and TRUNCATE
CREATE TABLE t (k int, c int, g int, PRIMARY KEY (k, c));
> CREATED TABLE view_rows t
CREATE MATERIALIZED VIEW m AS SELECT * FROM t WHERE g IS NOT NULL AND k IS NOT NULL AND c IS NOT NULL PRIMARY KEY ((g, k), c);
> CREATED TABLE view_rows m
CREATE MATERIALIZED VIEW n AS SELECT k, c FROM t WHERE k IS NOT NULL AND c IS NOT NULL PRIMARY KEY (c, k);
> CREATED TABLE view_rows n
UPDATE t SET g = 1 WHERE k = 1 AND c IN (1, 2, 3, 4);
DELETE FROM t WHERE k = 1 AND c > 1 AND c <= 3;
ALTER TABLE t ADD s set<int>;
> UPDATED TABLE view_rows t
UPDATE t SET s = s + {1} WHERE k = 1 AND c IN (1, 5);
SELECT * FROM m;
> [g int, k int, c int, s set<int>]
> 1 | 1 | 1 | {1}
> 1 | 1 | 4 | null
SELECT * FROM n;
> [c int, k int]
> 5 | 1
> 1 | 1
> 4 | 1
DELETE s[1] FROM t WHERE k = 1 AND c = 5;
SELECT * FROM n;
> [c int, k int]
> 1 | 1
> 4 | 1
TRUNCATE t;
SELECT * FROM m;
> [g int, k int, c int, s set<int>]
INSERT INTO t (k, c, g) VALUES (1, 2, 1) USING TIMESTAMP 1;
SELECT * FROM m;
> [g int, k int, c int, s set<int>]
> 1 | 1 | 2 | null
