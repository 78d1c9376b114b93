== comments and semicolons
CREATE TABLE t (k int PRIMARY KEY, v text);
> CREATED TABLE schema_syntax t
INSERT /* one */ INTO t (k, v) -- two
  VALUES (1, $$it's; -- no$$) // three
  ;;;
SELECT * FROM t /* open;
> error syntax
SELECT * FROM t -- no line break;
> error syntax
SELECT * FROM t; /* after */;
> [k int, v text]
> 1 | "it's; -- no"
SELECT * FROM t; SELECT * FROM t;
> error syntax
SELECT /* a /* b */ c */ * FROM t;
> error syntax
SELECT/**/v/**/FROM/**/t;
> [v text]
> "it's; -- no"
SELECT v FROM t WHERE k=1LIMIT 1;
> [v text]
> "it's; -- no"
SELECT v FROM t WHERE k = 1 # no;
> error syntax
;
> error syntax
SELECT v FROM t WHERE v = 'open;
> error syntax
SELECT "v FROM t;
> error syntax
SELECT v FROM t WHERE v = $$open;
> error syntax
SELECT `v` FROM t;
> error syntax
SELECT é FROM t;
> error syntax
SELECT "" FROM t;
> error syntax
SELECT v FROM t WHERE "" = 1;
> error invalid
SELECT v AS "" FROM t;
> error syntax
INSERT INTO t (k, v) VALUES (2, $$$$);
INSERT INTO t (k, v) VALUES (3, $$$a$$);
INSERT INTO t (k, v) VALUES (4, $$a$$$);
> error syntax
INSERT INTO t (k, v) VALUES (5, "");
> error syntax
INSERT INTO t (k, v) VALUES (5, 'a' 'b');
> error syntax
SELECT * FROM t;
> [k int, v text]
> 1 | "it's; -- no"
> 2 | ''
> 3 | '$a'

== keywords that may be names
CREATE TABLE t (k int PRIMARY KEY, json int, distinct int, as int, exists int, count int, ttl int, cast int, key int, contains int, like int, group int, per int, ann int, expr int, default int, list list<int>, writetime int, values int, keys int);
> CREATED TABLE schema_syntax t
INSERT INTO t (k, json, distinct, as, exists, count, ttl, cast, key, list) VALUES (1, 2, 3, 4, 5, 6, 7, 8, 9, [1]);
SELECT json FROM t;
> [json int]
> 2
SELECT json json FROM t;
> [[json] text]
> '{"json": 2}'
SELECT json, distinct FROM t;
> [json int, distinct int]
> 2 | 3
SELECT json AS j FROM t;
> [j int]
> 2
SELECT json AS FROM t;
> [[json] text]
> '{"as": 4}'
SELECT distinct AS d FROM t;
> [d int]
> 3
SELECT distinct, k FROM t;
> [distinct int, k int]
> 3 | 1
SELECT json distinct FROM t;
> [[json] text]
> '{"distinct": 3}'
SELECT json distinct k FROM t;
> [[json] text]
> '{"k": 1}'
SELECT distinct json k FROM t;
> error syntax
SELECT json + 1 FROM t;
> [json + 1 int]
> 3
SELECT json - 1 FROM t;
> [[json] text]
> '{"-1": -1}'
SELECT json * 2 FROM t;
> error syntax
SELECT distinct * 2 FROM t;
> error syntax
SELECT json (k) FROM t;
> error invalid
SELECT as AS as FROM t;
> [as int]
> 4
SELECT as as FROM t;
> error syntax
SELECT count, ttl, cast, key, writetime FROM t;
> [count int, ttl int, cast int, key int, writetime int]
> 6 | 7 | 8 | 9 | null
SELECT ttl(ttl), count(count), cast(cast AS text) FROM t;
> [ttl(ttl) int, system.count(count) bigint, cast(cast as text) text]
> null | 1 | '8'
SELECT key(k) FROM t;
> error syntax
SELECT system.ttl(k) FROM t;
> error syntax
SELECT system.count(k) FROM t;
> [system.count(k) bigint]
> 1
SELECT system.count(*) FROM t;
> error syntax
SELECT system.token(k) FROM t;
> [system.token(k) bigint]
> -4069959284402364209
SELECT "count"(*) FROM t;
> error syntax
SELECT count(1), COUNT (*) FROM t;
> [count bigint, count bigint]
> 1 | 1
SELECT count(*, k) FROM t;
> error syntax
SELECT ttl(1) FROM t;
> error syntax
SELECT ttl(json, k) FROM t;
> error syntax
UPDATE t SET json = 1 WHERE k = 1 IF exists = 5;
> [[applied] boolean]
> true
UPDATE t SET json = 1 WHERE k = 1 IF exists IN (5);
> [[applied] boolean]
> true
UPDATE t SET json = 1 WHERE k = 1 IF EXISTS AND json = 1;
> error syntax
SELECT k FROM t WHERE contains CONTAINS 1;
> error invalid
SELECT k FROM t WHERE list CONTAINS key(1) ALLOW FILTERING;
> error invalid
SELECT k FROM t WHERE expr = 1 ALLOW FILTERING;
> [k int]
SELECT k FROM t WHERE expr(i, 'a');
> error invalid
SELECT k FROM t WHERE EXPR(i, 'a');
> error syntax
SELECT k FROM t WHERE expr (i, 'a');
> error syntax
SELECT expr(k) FROM t;
> error syntax
CREATE INDEX ON t (values);
> UPDATED TABLE schema_syntax t
CREATE INDEX ON t (keys);
> UPDATED TABLE schema_syntax t
CREATE INDEX custom ON t (key);
> UPDATED TABLE schema_syntax t
DELETE list[0], key FROM t WHERE k = 1;

== parentheses are hints, tuples or grouping
CREATE TABLE t (k int PRIMARY KEY, a int, l list<int>, m map<int, int>, u tuple<int>);
> CREATED TABLE schema_syntax t
INSERT INTO t (k, a, l, m, u) VALUES (1, 2, [3], {4: 5}, (6));
SELECT (a) FROM t;
> error invalid
SELECT (a) AS b FROM t;
> error invalid
SELECT (a + 1) AS b FROM t;
> error invalid
SELECT (a) - 1 FROM t;
> [(a) - 1 int]
> 1
SELECT (a) -1 FROM t;
> error invalid
SELECT (m)[4] FROM t;
> error invalid
SELECT (int) a, (int) -1, (int) (int) 1 FROM t;
> [(int)a int, (int)-1 int, (int)(int)1 int]
> 2 | -1 | 1
SELECT (int) - a FROM t;
> error invalid
SELECT - - a, -(a) FROM t;
> [--a int, -(a) int]
> 2 | -2
SELECT a-1 FROM t;
> error syntax
SELECT a - -1 FROM t;
> [a - -1 int]
> 3
SELECT a--1 FROM t;
> error syntax
SELECT +1 FROM t;
> error syntax
SELECT () FROM t;
> error syntax
SELECT a, FROM t;
> error syntax
SELECT *, a FROM t;
> error syntax
SELECT t.a FROM t;
> error invalid
SELECT m[..] FROM t;
> error syntax
SELECT m[4..], m[..4], m[1..9] FROM t;
> [m[4..] map<int, int>, m[..4] map<int, int>, m[1..9] map<int, int>]
> {4: 5} | {4: 5} | {4: 5}
SELECT m[a] FROM t;
> error syntax
SELECT ('Int32Type') 1 FROM t;
> [('org.apache.cassandra.db.marshal.Int32Type')1 int]
> 1
SELECT (frozen<int>) 1 FROM t;
> error syntax
SELECT CAST(a AS list<int>) FROM t;
> error syntax
SELECT a FROM t WHERE k = (1);
> [a int]
> 2
SELECT a FROM t WHERE k = - (int) -1;
> [a int]
> 2
SELECT a FROM t WHERE k = - - 1;
> error syntax
SELECT a FROM t WHERE k = CAST(1 + 0 AS int);
> error syntax
SELECT a FROM t WHERE k = CAST((int) 1 AS int);
> [a int]
> 2
SELECT a FROM t WHERE (k = 1);
> [a int]
> 2
SELECT a FROM t WHERE ((k = 1)) AND (a = 2) ALLOW FILTERING;
> [a int]
> 2
SELECT a FROM t WHERE (k = 1 AND a = 2);
> error syntax
SELECT a FROM t WHERE k = 1 OR k = 2;
> error syntax
SELECT a FROM t WHERE k <> 1;
> error syntax
SELECT a FROM t WHERE k == 1;
> error syntax
SELECT a FROM t WHERE k NOT IN (1);
> error syntax
SELECT a FROM t WHERE k BETWEEN 1 AND 2;
> error syntax
SELECT a FROM t WHERE k IS NULL;
> error syntax
SELECT a FROM t WHERE 1 = k;
> error syntax
SELECT a FROM t WHERE k = a;
> error syntax
SELECT a FROM t WHERE k IN (1,);
> error syntax
SELECT a FROM t WHERE token(k) IN (1);
> error syntax
SELECT a FROM t WHERE token() > 1;
> error syntax
SELECT a FROM t WHERE m[4] IN (5) ALLOW FILTERING;
> error syntax
SELECT a FROM t WHERE u.x = 1;
> error syntax
SELECT a FROM t LIMIT 1.0;
> error syntax
SELECT a FROM t LIMIT (int) 1;
> error syntax
SELECT a FROM t LIMIT 1 PER PARTITION LIMIT 1;
> error syntax
SELECT a FROM t ALLOW FILTERING LIMIT 1;
> error syntax
SELECT a FROM ?;
> error syntax
SELECT 1;
> error syntax

== assignments
CREATE TABLE t (k int PRIMARY KEY, a int, l list<int>, n list<int>);
> CREATED TABLE schema_syntax t
CREATE TABLE c (k int PRIMARY KEY, n counter);
> CREATED TABLE schema_syntax c
UPDATE c SET n = n -1 WHERE k = 1;
UPDATE c SET n = n 1 WHERE k = 1;
UPDATE c SET n = n+5 WHERE k = 1;
UPDATE c SET n -=2, n +=1 WHERE k = 1;
UPDATE c SET n = n - 1 + 2 WHERE k = 1;
> error invalid
UPDATE c SET n = n -1 + 2 WHERE k = 1;
> error syntax
UPDATE c SET n = n * 2 WHERE k = 1;
> error syntax
UPDATE c SET n = n WHERE k = 1;
> error syntax
UPDATE c SET n + = 1 WHERE k = 1;
> error syntax
SELECT * FROM c;
> [k int, n counter]
> 1 | 4
UPDATE t SET l = [1] + n WHERE k = 1;
> error syntax
UPDATE t SET l = n + [1] WHERE k = 1;
> error syntax
UPDATE t SET l = [1] - l WHERE k = 1;
> error syntax
UPDATE t SET l = [1] + l + [2] WHERE k = 1;
> error syntax
UPDATE t SET l = [1], l = l + [2] WHERE k = 1;
> error syntax
UPDATE t SET l = l + [1], l = [2] + l WHERE k = 1;
UPDATE t SET a = 1, A = 1 WHERE k = 1;
> error syntax
UPDATE t SET a = 1;
> error syntax
UPDATE t SET a = 1 WHERE k = 1 USING TTL 1;
> error syntax
UPDATE t SET a = 1 WHERE k = 1 IF NOT EXISTS;
> error syntax
UPDATE t USING TTL 1, TIMESTAMP 2 SET a = 1 WHERE k = 1;
> error syntax
UPDATE t USING TTL 1 AND TTL 0 SET a = 1 WHERE k = 1;
INSERT INTO t (k) VALUES (1) USING TTL 0 IF NOT EXISTS;
> error syntax
INSERT INTO t (k) VALUES (1), (2);
> error syntax
INSERT INTO t VALUES (1);
> error syntax
INSERT INTO t () VALUES ();
> error syntax
DELETE FROM t USING TTL 1 WHERE k = 1;
> error syntax
DELETE * FROM t WHERE k = 1;
> error syntax
DELETE FROM t;
> error syntax
BEGIN BATCH APPLY BATCH;
BEGIN LOGGED BATCH APPLY BATCH;
> error syntax
BEGIN BATCH ; APPLY BATCH;
> error syntax
BEGIN BATCH DELETE FROM t WHERE k = 2;; APPLY BATCH;
> error syntax
BEGIN BATCH DELETE FROM t WHERE k = 2 DELETE FROM t WHERE k = 3 APPLY BATCH;
BEGIN BATCH SELECT * FROM t APPLY BATCH;
> error syntax
SELECT * FROM t;
> [k int, a int, l list<int>, n list<int>]
> 1 | 1 | [2, 1] | null
TRUNCATE COLUMNFAMILY t;
TRUNCATE TABLE IF EXISTS t;
> error syntax

== words that look like constants
CREATE TABLE t (k int PRIMARY KEY, p1d int, p int, pt int, e1 int, nano int, trueish int, abcdef12 int);
> CREATED TABLE schema_syntax t
SELECT p1d, P, PT, nano, trueish, abcdef12 FROM t;
> [p1d int, p int, pt int, nano int, trueish int, abcdef12 int]
SELECT P1D FROM t;
> error invalid
SELECT P1DT FROM t;
> error invalid
SELECT P1Dx FROM t;
> error invalid
SELECT P1M1Y FROM t;
> error invalid
SELECT k FROM t WHERE k = 1e1;
> error invalid
SELECT k FROM t WHERE k = 1e;
> error syntax
SELECT k FROM t WHERE k = .5;
> error syntax
SELECT k FROM t WHERE k = 1.;
> error invalid
SELECT k FROM t WHERE k = 0x;
> error invalid
SELECT k FROM t WHERE k = -0x01;
> error syntax
SELECT k FROM t WHERE k = 1day;
> error syntax
SELECT k FROM t WHERE k = 1h30;
> error syntax
SELECT k FROM t WHERE k = 1_000;
> error syntax
SELECT k FROM t WHERE k = -NaN;
> error invalid
SELECT k FROM t WHERE k = -true;
> error invalid
SELECT -nano FROM t;
> error syntax
SELECT -P FROM t;
> error syntax
SELECT -p FROM t;
> [-p int]
SELECT -infinite FROM t;
> error syntax
SELECT -e1, -k FROM t;
> [-e1 int, -k int]
SELECT k FROM t WHERE k = 1ALLOW FILTERING;
> error syntax
SELECT k FROM t WHERE k = 12345678-1234-1234-1234-12345678901;
> error syntax
CREATE TABLE u (k int PRIMARY KEY, true int);
> error syntax
CREATE TABLE u (k int PRIMARY KEY, nan int);
> error syntax
CREATE TABLE u (k int PRIMARY KEY, view int);
> error syntax
CREATE TABLE u (k int PRIMARY KEY, schema int);
> error syntax
CREATE TABLE u (k int PRIMARY KEY, mbean int, replace int, unset int, columnfamilies int);
> CREATED TABLE schema_syntax u
CREATE SCHEMA schema_other WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
> error syntax
DROP SCHEMA IF EXISTS schema_other;
> error syntax

== names of types
CREATE TYPE date (a int);
> error syntax
CREATE TYPE text (a int);
> error syntax
CREATE TYPE "text" (a int);
> CREATED TYPE schema_syntax text
CREATE TYPE enum (a int);
> error syntax
CREATE TYPE ENUM (a int);
> CREATED TYPE schema_syntax enum
CREATE TYPE count (a int);
> error syntax
CREATE TYPE key (a int);
> CREATED TYPE schema_syntax key
CREATE TYPE list (a int);
> CREATED TYPE schema_syntax list
CREATE TYPE frozen (a int);
> CREATED TYPE schema_syntax frozen
CREATE TYPE json (a int);
> error syntax
CREATE TYPE "a b" (a int,);
> CREATED TYPE schema_syntax a b
CREATE TYPE empty ();
> error syntax
CREATE TABLE t (k int PRIMARY KEY, a list, b frozen<frozen>, c list<frozen<list>>, d "text", e frozen<"a b">, f schema_syntax.key);
> CREATED TABLE schema_syntax t
SELECT column_name, type FROM system_schema.columns WHERE keyspace_name = 'schema_syntax';
> [column_name text, type text]
> 'a' | 'list'
> 'b' | 'frozen<frozen>'
> 'c' | 'list<frozen<list>>'
> 'd' | 'text'
> 'e' | 'frozen<"a b">'
> 'f' | 'key'
> 'k' | 'int'
ALTER TABLE t ADD g set;
> error syntax
ALTER TABLE t ADD g map<int>;
> error syntax
ALTER TABLE t ADD g tuple<>;
> error syntax
ALTER TABLE t ADD g vector<float>;
> error syntax
ALTER TABLE t ADD g vector<float, -1>;
> error invalid
ALTER TABLE t ADD g vector<float, 99999999999>;
> error syntax
ALTER TABLE t ADD g frozen<vector<float, 2>>;
> UPDATED TABLE schema_syntax t
ALTER TABLE t ADD h vector<list<int>, 2>;
> UPDATED TABLE schema_syntax t
ALTER TABLE t ADD i vector<key, 2>;
> UPDATED TABLE schema_syntax t
ALTER TABLE t ADD j vector<counter, 2>;
> UPDATED TABLE schema_syntax t
ALTER TABLE t ADD l frozen<list<vector<set<int>, 1>>>;
> UPDATED TABLE schema_syntax t
ALTER TABLE t ADD m set<frozen<list<duration>>>;
> UPDATED TABLE schema_syntax t
ALTER TABLE t ADD n map<tuple<duration>, duration>;
> UPDATED TABLE schema_syntax t
ALTER TABLE t ADD o tuple<list<list<int>>>;
> UPDATED TABLE schema_syntax t
ALTER TABLE t ADD q list<tuple<int>>;
> UPDATED TABLE schema_syntax t
SELECT column_name, type FROM system_schema.columns WHERE keyspace_name = 'schema_syntax';
> [column_name text, type text]
> 'a' | 'list'
> 'b' | 'frozen<frozen>'
> 'c' | 'list<frozen<list>>'
> 'd' | 'text'
> 'e' | 'frozen<"a b">'
> 'f' | 'key'
> 'g' | 'vector<float, 2>'
> 'h' | 'vector<list<int>, 2>'
> 'i' | 'vector<key, 2>'
> 'j' | 'vector<counter, 2>'
> 'k' | 'int'
> 'l' | 'frozen<list<vector<set<int>, 1>>>'
> 'm' | 'set<frozen<list<duration>>>'
> 'n' | 'map<frozen<tuple<duration>>, duration>'
> 'o' | 'frozen<tuple<frozen<list<frozen<list<int>>>>>>'
> 'q' | 'list<frozen<tuple<int>>>'

== what is not built has Cassandra's code
CREATE FUNCTION f (a int) CALLED ON NULL INPUT RETURNS int LANGUAGE java AS 'return a;';
> error invalid
DROP FUNCTION f;
> error invalid
CREATE AGGREGATE a (int) SFUNC f STYPE int;
> error invalid
CREATE TRIGGER x ON t USING 'a.B';
> error invalid
CREATE ROLE r;
> error unauthorized
DROP USER r;
> error unauthorized
LIST ROLES;
> error unauthorized
LIST USERS;
> error unauthorized
LIST ALL PERMISSIONS;
> error unauthorized
GRANT SELECT ON ALL KEYSPACES TO r;
> error unauthorized
REVOKE r FROM s;
> error unauthorized
CREATE TABLE t (k int PRIMARY KEY, v text);
> CREATED TABLE schema_syntax t
CREATE CUSTOM INDEX ON t (v) USING 'org.apache.cassandra.index.sasi.SASIIndex';
> error invalid
ALTER TABLE t DROP COMPACT STORAGE;
> error invalid
ALTER TABLE t WITH COMPACT STORAGE;
> error syntax
ALTER TABLE t ADD r 'DateRangeType';
> error syntax

== dropping a function that is missing
DROP FUNCTION IF EXISTS f;
DROP FUNCTION IF EXISTS f (int, frozen<list<text>>);
> error invalid
DROP FUNCTION IF EXISTS nowhere.f ();
DROP AGGREGATE IF EXISTS a;
DROP AGGREGATE IF EXISTS a (nothing);
> error invalid
DROP FUNCTION f;
> error invalid
DROP FUNCTION f (int);
> error invalid
DROP AGGREGATE a;
> error invalid
DROP FUNCTION nowhere.f;
> error invalid
DROP FUNCTION IF EXISTS system.now;
> error invalid
DROP FUNCTION IF EXISTS token;
DROP FUNCTION IF EXISTS;
> error syntax
DROP FUNCTION IF EXISTS f (;
> error syntax

== an unknown class is refused before anything else
@prepare CREATE TABLE t (k int PRIMARY KEY, e 'NoSuchType');
> error syntax
@prepare CREATE TYPE t (e list<'NoSuchType'>);
> error syntax
CREATE TABLE t (k int PRIMARY KEY);
> CREATED TABLE schema_syntax t
CREATE TABLE IF NOT EXISTS t (k int PRIMARY KEY, e 'NoSuchType');
> error syntax
ALTER TABLE IF EXISTS nope ADD e 'NoSuchType';
> error syntax
