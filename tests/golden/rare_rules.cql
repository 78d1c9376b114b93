== cells that are not asked for and are older than an expired marker do not keep the row
CREATE TABLE p (k int PRIMARY KEY, v int, w int);
> CREATED TABLE rare_rules p
CREATE TABLE t (k int, c int, s int STATIC, v int, w int, m map<int,int>, PRIMARY KEY (k,c));
> CREATED TABLE rare_rules t
INSERT INTO p (k,v,w) VALUES (1,1,1);
INSERT INTO p (k,v) VALUES (1,2) USING TTL 1;
INSERT INTO t (k,c,s,w) VALUES (1,1,7,1) USING TIMESTAMP 4;
INSERT INTO t (k,c,w) VALUES (2,1,1) USING TIMESTAMP 5;
INSERT INTO t (k,c,m) VALUES (3,1,{1:1}) USING TIMESTAMP 4;
INSERT INTO t (k,c,v) VALUES (1,1,1) USING TIMESTAMP 5 AND TTL 1;
INSERT INTO t (k,c,v) VALUES (2,1,1) USING TIMESTAMP 5 AND TTL 1;
INSERT INTO t (k,c,v) VALUES (3,1,1) USING TIMESTAMP 5 AND TTL 1;
@sleep 2.1
SELECT * FROM p;
> [k int, v int, w int]
> 1 | null | 1
SELECT k FROM p;
> [k int]
> 1
SELECT count(*) FROM p;
> [count bigint]
> 1
SELECT k, v FROM p;
> [k int, v int]
SELECT ttl(w) FROM p;
> [ttl(w) int]
> null
SELECT k, v FROM p WHERE w = 1 ALLOW FILTERING;
> [k int, v int]
> 1 | null
UPDATE p SET v = 1 WHERE k = 1 IF v = 7;
> [[applied] boolean, v int]
> false | null
SELECT k, c FROM t;
> [k int, c int]
> 1 | 1
> 2 | 1
> 3 | 1
SELECT k, c, v FROM t;
> [k int, c int, v int]
> 1 | null | null
> 2 | 1 | null
SELECT k, c, s FROM t;
> [k int, c int, s int]
> 1 | null | 7
> 2 | 1 | null
SELECT k, c, m[1] FROM t;
> [k int, c int, m[1] int]
> 1 | null | null
> 2 | 1 | null
> 3 | 1 | 1
SELECT k, c, m[2] FROM t;
> [k int, c int, m[2] int]
> 1 | null | null
> 2 | 1 | null
SELECT DISTINCT k, s FROM t;
> [k int, s int]
> 1 | 7
> 2 | null
SELECT k, c, v FROM t LIMIT 1;
> [k int, c int, v int]
> 1 | null | null

== log10 of a double is correctly rounded
CREATE TABLE t (k int PRIMARY KEY, d double);
> CREATED TABLE rare_rules t
INSERT INTO t (k,d) VALUES (1,43);
INSERT INTO t (k,d) VALUES (2,1.1);
INSERT INTO t (k,d) VALUES (3,1.3);
INSERT INTO t (k,d) VALUES (4,174);
SELECT d, log10(d) FROM t;
> [d double, system.log10(d) double]
> 43.0 | 1.6334684555795864
> 1.1 | 0.04139268515822508
> 174.0 | 2.2405492482826
> 1.3 | 0.11394335230683679

== PREPARE checks the shape of CREATE TABLE and the keyspace of a view
CREATE TABLE t (k int PRIMARY KEY);
> CREATED TABLE rare_rules t
@prepare CREATE TABLE x (k int)
> error invalid
@prepare CREATE TABLE x (k int PRIMARY KEY, k int)
> error invalid
@prepare CREATE TABLE x (k int PRIMARY KEY, v int PRIMARY KEY)
> error invalid
@prepare CREATE TABLE x (k int, PRIMARY KEY (z))
> binds [] key [] returns []
@prepare CREATE MATERIALIZED VIEW m AS SELECT * FROM nope.t WHERE k IS NOT NULL PRIMARY KEY (k)
> error invalid
CREATE TABLE IF NOT EXISTS t (k int);
> error invalid
CREATE TABLE t (k int PRIMARY KEY, k int);
> error invalid

== a failing GROUP BY function is a read failure
CREATE TABLE t (k int, ts timestamp, PRIMARY KEY (k,ts));
> CREATED TABLE rare_rules t
SELECT count(*) FROM t WHERE k = 1 GROUP BY k, floor(ts,-1d);
> [count bigint]
INSERT INTO t (k,ts) VALUES (1,'2024-01-01');
SELECT floor(ts,1d,'2024-01-02') FROM t;
> error invalid
SELECT count(*) FROM t WHERE k = 1 GROUP BY k, floor(ts,1d,'2024-01-02');
> error read_failure
SELECT count(*) FROM t WHERE k = 1 GROUP BY k, floor(ts,-1d);
> error read_failure
SELECT count(*) FROM t WHERE k = 1 GROUP BY k, floor(ts,1us);
> error read_failure

== a read of no rows by name is paged if it may fetch static columns
CREATE TABLE t (k int, c int, s int STATIC, v int, PRIMARY KEY (k, c));
> CREATED TABLE rare_rules t
SELECT c FROM t WHERE k IN (1, 2) AND c IN () ORDER BY c;
> error invalid
SELECT v FROM t WHERE k IN (1, 2) AND c IN () ORDER BY c;
> [v int]
SELECT c, s FROM t WHERE k IN (1, 2) AND c IN () ORDER BY c;
> error invalid
SELECT * FROM t WHERE k IN (1, 2) AND c IN () ORDER BY c;
> error invalid
SELECT c FROM t WHERE k IN (1, 2) AND c IN () AND v = 1 ORDER BY c ALLOW FILTERING;
> [c int]
SELECT c FROM t WHERE k IN (1, 2) AND c IN () AND s = 1 ORDER BY c ALLOW FILTERING;
> error invalid

== SAI judges a collection of vectors as it does a vector
CREATE TABLE t (k int PRIMARY KEY, a list<vector<inet, 2>>, b list<vector<float, 2>>, c map<vector<int, 2>, int>, d map<int, vector<int, 2>>, e frozen<list<vector<int, 2>>>, f set<vector<float, 1>>, g map<int, vector<float, 2>>);
> CREATED TABLE rare_rules t
CREATE INDEX ON t (a) USING 'sai';
> error invalid
CREATE INDEX ON t (keys(c)) USING 'sai';
> error invalid
CREATE INDEX ON t (values(c)) USING 'sai';
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (entries(c)) USING 'sai';
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (keys(d)) USING 'sai';
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (values(d)) USING 'sai';
> error invalid
CREATE INDEX ON t (entries(d)) USING 'sai';
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (full(e)) USING 'sai';
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (f) USING 'sai';
> error invalid
CREATE INDEX ON t (g) USING 'sai' WITH OPTIONS = {'similarity_function': 'euclidean'};
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (b) USING 'sai';
> UPDATED TABLE rare_rules t

== an empty clustering range ends a read before its partitions are looked at, unless static columns are read
CREATE TABLE t (k text, c int, d int, v int, s int STATIC, PRIMARY KEY (k, c, d));
> CREATED TABLE rare_rules t
SELECT v FROM t WHERE token(k) > token(null) AND c >= 1 AND c < 1 ALLOW FILTERING;
> [v int]
SELECT count(*) FROM t WHERE token(k) > null AND c IN () ALLOW FILTERING;
> [count bigint]
> 0
SELECT * FROM t WHERE token(k) > null AND c >= 1 AND c < 1 ALLOW FILTERING;
> error invalid
SELECT v, s FROM t WHERE token(k) > null AND c IN () ALLOW FILTERING;
> error invalid
SELECT v, writetime(s) FROM t WHERE token(k) > null AND c IN () ALLOW FILTERING;
> error invalid
SELECT v FROM t WHERE token(k) > null AND c IN () AND s = 1 ALLOW FILTERING;
> [v int]
SELECT v FROM t WHERE token(k) > null AND c = 1 AND d IN () ALLOW FILTERING;
> [v int]
SELECT v FROM t WHERE token(k) > null AND c = 1 AND d IN () AND s = 1 ALLOW FILTERING;
> error invalid
SELECT * FROM t WHERE token(k) > null AND c = 1 AND d IN () ALLOW FILTERING;
> error invalid
SELECT v FROM t WHERE token(k) > null AND c >= 1 AND c < 2 ALLOW FILTERING;
> error invalid
SELECT v FROM t WHERE k = '' AND c >= 1 AND c < 1;
> [v int]
SELECT * FROM t WHERE k = '' AND c >= 1 AND c < 1;
> [k text, c int, d int, s int, v int]
SELECT v, s FROM t WHERE k = '' AND c IN ();
> [v int, s int]
@prepare SELECT v FROM t WHERE token(k) > token(?) AND c >= 1 AND c < 1 ALLOW FILTERING
> binds [arg0(system.token) text] key [] returns [v int]
@execute ...
> [v int]
@page 2
SELECT v FROM t WHERE k IN ('a', 'b') AND c >= 1 AND c < 1 ORDER BY c;
> [v int]
SELECT * FROM t WHERE k IN ('a', 'b') AND c >= 1 AND c < 1 ORDER BY c;
> [k text, c int, d int, s int, v int]
SELECT * FROM t WHERE k IN ('a', 'b') AND c IN () ORDER BY c;
> [k text, c int, d int, s int, v int]
SELECT * FROM t WHERE k IN ('a', 'b') AND c > 2 AND c < 1 ORDER BY c;
> [k text, c int, d int, s int, v int]
SELECT * FROM t WHERE k IN ('a', 'b') AND c = 1 AND d IN () ORDER BY c;
> error invalid

== a storage-attached index answers ranges on a descending uuid
CREATE TABLE t (k int, c uuid, v int, PRIMARY KEY (k, c)) WITH CLUSTERING ORDER BY (c DESC);
> CREATED TABLE rare_rules t
CREATE INDEX ON t (c) USING 'sai';
> UPDATED TABLE rare_rules t
@sleep 1
INSERT INTO t (k, c, v) VALUES (1, 00000000-0000-1000-8000-000000000001, 0);
INSERT INTO t (k, c, v) VALUES (1, e448ed4a-4546-245b-a476-bc8adf3d6106, 1);
INSERT INTO t (k, c, v) VALUES (1, 4d3fe5ce-4872-4767-d420-27a98f23098f, 2);
SELECT v FROM t WHERE c > e448ed4a-4546-245b-a476-bc8adf3d6106;
> [v int]
> 2
SELECT v FROM t WHERE c >= e448ed4a-4546-245b-a476-bc8adf3d6106;
> [v int]
> 2
> 1
SELECT v FROM t WHERE c < e448ed4a-4546-245b-a476-bc8adf3d6106;
> [v int]
> 0
SELECT v FROM t WHERE c <= e448ed4a-4546-245b-a476-bc8adf3d6106;
> [v int]
> 1
> 0
SELECT v FROM t WHERE c < e448ed4a-4546-245b-a476-bc8adf3d6106 ALLOW FILTERING;
> [v int]
> 0
SELECT v FROM t WHERE k IN (1, 2) AND c > 00000000-0000-1000-8000-000000000001 AND v = 1 ALLOW FILTERING;
> error invalid

== the last digit of a float is the one that Java 17 writes, where its arithmetic overflows too
CREATE TABLE t (k int PRIMARY KEY, f float, d double);
> CREATED TABLE rare_rules t
INSERT INTO t (k, f, d) VALUES (1, 6.8325435e25, 3.4737511311347267e25);
INSERT INTO t (k, f, d) VALUES (2, 9.6714066e24, 1e23);
INSERT INTO t (k, f, d) VALUES (3, -5.8859576e25, 2e23);
SELECT to_json(f), CAST(d AS text) FROM t;
> [system.to_json(f) text, cast(d as text) text]
> '6.8325434E25' | '3.4737511311347266E25'
> '9.6714065E24' | '9.999999999999999E22'
> '-5.8859575E25' | '1.9999999999999998E23'

== storage-attached indexes are listed as queryable in system_views
CREATE TYPE u (a int);
> CREATED TYPE rare_rules u
CREATE TABLE t (k int, c text, s text, a ascii, n text, i int, d decimal, e inet, g uuid, b boolean, v vector<float, 2>, f frozen<list<int>>, p tuple<int>, u frozen<u>, m map<text, int>, l list<text>, z set<frozen<u>>, PRIMARY KEY (k, c)) WITH CLUSTERING ORDER BY (c DESC);
> CREATED TABLE rare_rules t
CREATE INDEX ON t (c) USING 'sai';
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (s) USING 'sai' WITH OPTIONS = {'case_sensitive': 'false', 'ascii': 'true'};
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (a) USING 'sai' WITH OPTIONS = {'case_sensitive': 'true'};
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (n);
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (i) USING 'sai';
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (d) USING 'sai';
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (e) USING 'sai';
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (g) USING 'sai';
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (b) USING 'sai';
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (v) USING 'sai' WITH OPTIONS = {'similarity_function': 'euclidean'};
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (full(f)) USING 'sai';
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (p) USING 'sai';
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (u) USING 'sai';
> UPDATED TABLE rare_rules t
CREATE INDEX m_keys ON t (keys(m)) USING 'sai';
> UPDATED TABLE rare_rules t
CREATE INDEX m_values ON t (values(m)) USING 'sai';
> UPDATED TABLE rare_rules t
CREATE INDEX m_entries ON t (entries(m)) USING 'sai';
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (l) USING 'sai' WITH OPTIONS = {'normalize': 'true'};
> UPDATED TABLE rare_rules t
CREATE INDEX ON t (z) USING 'sai';
> UPDATED TABLE rare_rules t
@sleep 2
SELECT * FROM system_views.sai_column_indexes WHERE keyspace_name = 'rare_rules';
> [keyspace_name text, index_name text, analyzer text, column_name text, is_building boolean, is_queryable boolean, is_string boolean, table_name text]
> 'rare_rules' | 'm_entries' | 'NoOpAnalyzer' | 'm' | false | true | true | 't'
> 'rare_rules' | 'm_keys' | 'NoOpAnalyzer' | 'm' | false | true | true | 't'
> 'rare_rules' | 'm_values' | 'NoOpAnalyzer' | 'm' | false | true | false | 't'
> 'rare_rules' | 't_a_idx' | 'NonTokenizingAnalyzer{caseSensitive=true, normalized=false, ascii=false}' | 'a' | false | true | true | 't'
> 'rare_rules' | 't_b_idx' | 'NoOpAnalyzer' | 'b' | false | true | true | 't'
> 'rare_rules' | 't_c_idx' | 'NoOpAnalyzer' | 'c' | false | true | true | 't'
> 'rare_rules' | 't_d_idx' | 'NoOpAnalyzer' | 'd' | false | true | false | 't'
> 'rare_rules' | 't_e_idx' | 'NoOpAnalyzer' | 'e' | false | true | false | 't'
> 'rare_rules' | 't_f_idx' | 'NoOpAnalyzer' | 'f' | false | true | true | 't'
> 'rare_rules' | 't_g_idx' | 'NoOpAnalyzer' | 'g' | false | true | false | 't'
> 'rare_rules' | 't_i_idx' | 'NoOpAnalyzer' | 'i' | false | true | false | 't'
> 'rare_rules' | 't_l_idx' | 'NonTokenizingAnalyzer{caseSensitive=true, normalized=true, ascii=false}' | 'l' | false | true | true | 't'
> 'rare_rules' | 't_p_idx' | 'NoOpAnalyzer' | 'p' | false | true | true | 't'
> 'rare_rules' | 't_s_idx' | 'NonTokenizingAnalyzer{caseSensitive=false, normalized=false, ascii=true}' | 's' | false | true | true | 't'
> 'rare_rules' | 't_u_idx' | 'NoOpAnalyzer' | 'u' | false | true | true | 't'
> 'rare_rules' | 't_v_idx' | 'NoOpAnalyzer' | 'v' | false | true | true | 't'
> 'rare_rules' | 't_z_idx' | 'NoOpAnalyzer' | 'z' | false | true | true | 't'
SELECT is_queryable FROM system_views.sai_column_indexes WHERE keyspace_name = 'rare_rules' AND index_name = 'm_keys';
> [is_queryable boolean]
> true

== a limit is judged before the selectors
CREATE TABLE t (k int PRIMARY KEY);
> CREATED TABLE rare_rules t
SELECT k + 1 % 0 FROM t LIMIT 0;
> error invalid
SELECT k + 1 % 0 FROM t PER PARTITION LIMIT 0;
> error invalid
SELECT k + 1 % 0 FROM t WHERE k = null;
> error function_failure

== an unset key in a condition is the empty key
CREATE TABLE t (k int PRIMARY KEY, m map<text, int>, f frozen<map<text, int>>, n map<int, int>, v int);
> CREATED TABLE rare_rules t
INSERT INTO t (k, m, f, n) VALUES (1, {'': 1}, {'': 1}, {1: 1});
@prepare UPDATE t SET v = 1 WHERE k = 1 IF m[?] = 1
> binds [key(m) text] key [] returns []
@execute ...
> [[applied] boolean]
> true
@execute None
> error invalid
@prepare UPDATE t SET v = 1 WHERE k = 1 IF f[?] = 1
> binds [key(f) text] key [] returns []
@execute ...
> [[applied] boolean]
> true
@prepare UPDATE t SET v = 1 WHERE k = 1 IF n[?] = 1
> binds [key(n) int] key [] returns []
@execute ...
> [[applied] boolean, n map<int, int>]
> false | {1: 1}
