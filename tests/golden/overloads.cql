== a selector takes its type from its columns, hints and function
CREATE TYPE u (a int, b text);
> CREATED TYPE overloads u
CREATE TABLE t (k int, c int, v int, s text, l list<int>, m map<int,int>, u u, f frozen<u>, fs frozen<set<int>>, tu timeuuid, d date, tm time, ts timestamp, PRIMARY KEY (k, c)) WITH CLUSTERING ORDER BY (c DESC);
> CREATED TABLE overloads t
SELECT blob_as_int(0x01) FROM t;
> error invalid
SELECT 1/0 FROM t;
> error function_failure
SELECT (int)1/0 FROM t;
> error function_failure
INSERT INTO t (k,c,v,s,l,m,u,f,fs,tu,d,tm,ts) VALUES (1,2,3,'x',[1,2],{1:2,3:4},{b:'x'},{a:1},{1,2},3b1f0a00-c8d2-11ee-8000-0123456789ab,'2024-01-31','10:11:12','1969-12-31 23:00') USING TIMESTAMP 5;
SELECT CAST(c AS int) FROM t;
> [cast(c as int) int]
> 2
SELECT CAST(v AS int) FROM t;
> [v int]
> 3
SELECT CAST(s AS ascii) FROM t;
> error invalid
SELECT CAST(s AS text) FROM t;
> [s text]
> 'x'
SELECT CAST(v AS counter) FROM t;
> error invalid
SELECT CAST(1 AS text) FROM t;
> error invalid
SELECT CAST((int)1 AS text) FROM t;
> [cast((int)1 as text) text]
> '1'
SELECT CAST(d AS bigint) FROM t;
> error invalid
SELECT CAST(d AS int) FROM t;
> error invalid
SELECT CAST(ts AS bigint) FROM t;
> [cast(ts as bigint) bigint]
> -3600000
SELECT CAST(ts AS double) FROM t;
> error invalid
SELECT CAST(v AS date) FROM t;
> error invalid
SELECT CAST(v AS timestamp) FROM t;
> [cast(v as timestamp) timestamp]
> -185542586928000000
SELECT CAST(tu AS uuid) FROM t;
> error invalid
SELECT CAST(v AS blob) FROM t;
> error invalid
SELECT cast_as_text(v) FROM t;
> [cast(v as text) text]
> '3'
SELECT "castAsText"(v) FROM t;
> [cast(v as text) text]
> '3'
SELECT castAsText(v) FROM t;
> error invalid
SELECT "_add"(v, v) FROM t;
> [v + v int]
> 6
SELECT "countRows"() FROM t;
> [count bigint]
> 1
SELECT countRows() FROM t;
> error invalid
SELECT c + 1, abs(c), max(c), -c, to_json(c) FROM t;
> [c + 1 int, system.abs(c) int, system.max(c) int, -c int, system.to_json(c) text]
> 3 | 2 | 2 | -2 | '2'
SELECT (v) FROM t;
> error invalid
SELECT (v) + 1 FROM t;
> [(v) + 1 int]
> 4
SELECT (v + 1) * 2 FROM t;
> [(v + 1) * 2 int]
> 8
SELECT -(v) FROM t;
> [-(v) int]
> -3
SELECT (v, s) FROM t;
> [(v, s) tuple<int, text>]
> (3, 'x')
SELECT [v, k] FROM t;
> [[v, k] list<int>]
> [3, 1]
SELECT {v, k} FROM t;
> [{v, k} set<int>]
> {1, 3}
SELECT {v: s} FROM t;
> error invalid
SELECT (map<int,text>){v: s} FROM t;
> [(map<int, text>){v: s} map<int, text>]
> {3: 'x'}
SELECT [v, 1] FROM t;
> [[v, 1] list<int>]
> [3, 1]
SELECT [v, s] FROM t;
> [[v, s] list<int>]
> [3, 0x78]
SELECT [v, null] FROM t;
> [[v, NULL] list<int>]
> [3, null]
SELECT (v, 1) FROM t;
> error invalid
SELECT (tuple<int,int>)(v, 1) FROM t;
> [(tuple<int, int>)(v, 1) tuple<int, int>]
> (3, 1)
SELECT (u){a: v, b: 'x'} FROM t;
> [(overloads.u){a: v, b: 'x'} overloads.u(a int, b text)]
> (3, 'x')
SELECT (frozen<u>){b: s} FROM t;
> [(frozen<overloads.u>){b: s} overloads.u(a int, b text)]
> (null, 'x')
SELECT ((u){a: v}).a FROM t;
> [((overloads.u){a: v}).a int]
> 3
SELECT (u).a FROM t;
> [(u).a int]
> null
SELECT (f).a FROM t;
> [(f).a int]
> 1
SELECT (list<int>) l FROM t;
> error invalid
SELECT (varchar) s FROM t;
> [(varchar)s text]
> 'x'
SELECT (Map<INT,  varchar>){} FROM t;
> [(map<int, varchar>){} map<int, text>]
> {}
SELECT (vector<int,2>)[v, 1] FROM t;
> [(vector<int, 2>)[v, 1] '~VectorType(~Int32Type , 2)']
> 0x0000000300000001
SELECT (list<int>) 1 FROM t;
> error invalid
SELECT writetime(l), ttl(l), maxwritetime(l) FROM t;
> [writetime(l) list<bigint>, ttl(l) list<int>, maxwritetime(l) bigint]
> [5, 5] | [null, null] | 5
SELECT writetime(m[1]), writetime(m[2]), writetime(m[1..]), writetime(m[7..]), ttl(m[1..2]) FROM t;
> [writetime(m[1]) bigint, writetime(m[2]) bigint, writetime(m[1..]) list<bigint>, writetime(m[7..]) list<bigint>, ttl(m[1..2]) list<int>]
> 5 | null | [5, 5] | null | [null]
SELECT writetime(u), writetime(u.a), writetime(u.b), maxwritetime(u), ttl(u) FROM t;
> [writetime(u) list<bigint>, writetime(u.a) bigint, writetime(u.b) bigint, maxwritetime(u) bigint, ttl(u) list<int>]
> [null, 5] | null | 5 | 5 | [null, null]
SELECT writetime(f.a), writetime(f.b), writetime(fs[1]), writetime(fs[7]), writetime(fs[1..]), writetime(fs[7..]) FROM t;
> [writetime(f.a) bigint, writetime(f.b) bigint, writetime(fs[1]) bigint, writetime(fs[7]) bigint, writetime(fs[1..]) bigint, writetime(fs[7..]) bigint]
> 5 | null | 5 | null | 5 | null
SELECT writetime(m[1]) + 1 FROM t;
> error invalid
SELECT max(writetime(l)) FROM t;
> [system.max(writetime(l)) list<bigint>]
> [5, 5]
SELECT collection_max(writetime(l)) FROM t;
> [system.collection_max(writetime(l)) bigint]
> 5
SELECT to_date(ts), floor(tm, 1h) FROM t;
> [system.to_date(ts) date, system.floor(tm, 1h) time]
> 1970-01-01 | 36000000000000
SELECT floor(ts, 1h) FROM t;
> error invalid
SELECT floor(tu, 1mo1d), floor(d, 1w), floor(d, 1y, '2000-02-29') FROM t;
> [system.floor(tu, 1mo1d) timestamp, system.floor(d, 1w) date, system.floor(d, 1y, '2000-02-29') date]
> 1705622400000 | 2024-01-25 | 2023-02-28
SELECT floor(tu, -1h) FROM t;
> error invalid
SELECT floor(tu, 1ns) FROM t;
> error invalid
SELECT min(1) FROM t;
> [system.min(1) int]
> 1
SELECT max([1,2]) FROM t;
> [system.max([1, 2]) list<int>]
> [1, 2]
SELECT to_json(1), to_json('a'), to_json(1.5), to_json([1,2]), to_json((1,'a')), to_json({1}) FROM t;
> [system.to_json(1) text, system.to_json('a') text, system.to_json(1.5) text, system.to_json([1, 2]) text, system.to_json((1, 'a')) text, system.to_json({1}) text]
> '1' | '"a"' | '1.5' | '[1, 2]' | '[1, "a"]' | '[1]'
SELECT to_json(0x01) FROM t;
> [system.to_json(0x01) text]
> '1'
SELECT to_json({1:2}) FROM t;
> error invalid
SELECT to_json(null) FROM t;
> error invalid
SELECT mask_replace(v, 7), mask_null(l), mask_replace(s, 'é') FROM t;
> [system.mask_replace(v, 7) int, system.mask_null(l) list<int>, system.mask_replace(s, 'é') text]
> 7 | null | 'é'
SELECT mask_replace(v, 'a') FROM t;
> error invalid
SELECT mask_hash(s,'SHA-224'), mask_hash(s,'SHA-384'), mask_hash(s,'SHA3-256'), mask_hash(s,'SHA'), mask_hash(s,'SHA256'), mask_hash(s,'MD2'), mask_hash(s,'SHA-512/256') FROM t;
> [system.mask_hash(s, 'SHA-224') blob, system.mask_hash(s, 'SHA-384') blob, system.mask_hash(s, 'SHA3-256') blob, system.mask_hash(s, 'SHA') blob, system.mask_hash(s, 'SHA256') blob, system.mask_hash(s, 'MD2') blob, system.mask_hash(s, 'SHA-512/256') blob]
> 0x54a2f7f92a5f975d8096af77a126edda7da60c5aa872ef1b871701ae | 0xd752c2c51fba0e29aa190570a9d4253e44077a058d3297fa3a5630d5bd012622f97c28acaed313b5c83bb990caa7da85 | 0x741efa311f97686956946758e0d95f70f11ff2da4f2feb7c54314f44134ac49f | 0x11f6ad8ec52a2984abaafd7c3b516503785c2072 | 0x2d711642b726b04401627ca9fbac32f5c8530fb1903cc4db02258717921a4881 | 0xa0365d9bf982aaad3526a01db8a7206d | 0x6a1db6c1dd481f7aab2adb9c262b210edcca35624ec64c29ffca6857b1e30253
SELECT map_keys(m), map_values(m), collection_count(m), collection_min(l), collection_avg(l), collection_sum(fs) FROM t;
> [system.map_keys(m) set<int>, system.map_values(m) list<int>, system.collection_count(m) int, system.collection_min(l) int, system.collection_avg(l) int, system.collection_sum(fs) int]
> {1, 3} | [2, 4] | 2 | 1 | 1 | 3
SELECT collection_count([1,2]), collection_sum({1,2.5}) FROM t;
> error invalid
SELECT collection_sum([1, 3000000000]) FROM t;
> error invalid
SELECT collection_count([]) FROM t;
> error invalid
SELECT map_keys({1:2}) FROM t;
> error invalid
SELECT token(1), token(c) FROM t;
> [system.token(1) bigint, system.token(c) bigint]
> -4069959284402364209 | -3248873570005575792
SELECT token(s) FROM t;
> error invalid
SELECT token(k, c) FROM t;
> error invalid
SELECT system.token(k) FROM t;
> [system.token(k) bigint]
> -4069959284402364209
SELECT count(l), count(m[1]) FROM t;
> [system.count(l) bigint, system.count(m[1]) bigint]
> 1 | 1
SELECT (int) v + 1, (bigint) 1 + v FROM t;
> [(int)v + 1 int, (bigint)1 + v bigint]
> 4 | 4
SELECT 1 + 1 FROM t;
> [1 + 1 int]
> 2
SELECT 1 + 1.5 FROM t;
> [1 + 1.5 double]
> 2.5
SELECT 'a' + 'b' FROM t;
> ['a' + 'b' ascii]
> 'ab'
SELECT v + 3000000000 FROM t;
> [v + 3000000000 bigint]
> 3000000003
SELECT [] FROM t;
> error invalid
SELECT {} FROM t;
> error invalid
SELECT (set<duration>){1d} FROM t;
> error invalid
SELECT m[1 + 0], m[(int)1], m[abs(1)], m[-1..1*2] FROM t;
> [m[system."_add"(1, 0)] int, m[(int)1] int, m[abs(1)] int, m[-1..system."_multiply"(1, 2)] map<int, int>]
> 2 | 2 | 2 | {1: 2}
SELECT now(1) FROM t;
> error invalid
SELECT [max(v), 1] FROM t;
> [[system.max(v), 1] list<int>]
> [3, 1]
SELECT (max(v), v) FROM t;
> [(system.max(v), v) tuple<int, int>]
> (3, 3)
SELECT int_as_blob(int_as_blob(1)) FROM t;
> error invalid
SELECT blob_as_text('a') FROM t;
> error invalid
SELECT blob_as_counter(0x0000000000000001) FROM t;
> [system.blob_as_counter(0x0000000000000001) counter]
> 1

== every type has a default mask
CREATE TABLE t (k int PRIMARY KEY, a ascii, b boolean, x blob, n decimal, d double, du duration, i inet, u uuid, v varint, p tuple<int,text>, ve vector<float,2>);
> CREATED TABLE overloads t
INSERT INTO t (k) VALUES (1);
SELECT mask_default(a), mask_default(b), mask_default(x), mask_default(n), mask_default(d), mask_default(du), mask_default(i), mask_default(u), mask_default(v), mask_default(p), mask_default(ve) FROM t;
> [system.mask_default(a) ascii, system.mask_default(b) boolean, system.mask_default(x) blob, system.mask_default(n) decimal, system.mask_default(d) double, system.mask_default(du) '~DurationType', system.mask_default(i) inet, system.mask_default(u) uuid, system.mask_default(v) varint, system.mask_default(p) tuple<int, text>, system.mask_default(ve) '~VectorType(~FloatType , 2)']
> '****' | false | 0x | 0e0 | 0.0 | 0x000000 | 0x00000000 | 00000000-0000-0000-0000-000000000000 | 0 | (0, '****') | 0x0000000000000000

== numbers and times convert with the roundings of Java
CREATE TABLE t (k int PRIMARY KEY);
> CREATED TABLE overloads t
INSERT INTO t (k) VALUES (1);
SELECT CAST((decimal)1e30 AS varint) AS a FROM t;
> [a varint]
> 5076944270305263616
SELECT CAST((double)1e30 AS varint) AS a FROM t;
> [a varint]
> 9223372036854775807
SELECT (decimal)1 + (bigint)9007199254740993 AS a FROM t;
> [a decimal]
> 9007199254740993e0
SELECT (decimal)1e20000 + (decimal)1 - (decimal)1e20000 AS a FROM t;
> error syntax
SELECT (decimal)1e2000000000 * (decimal)1e2000000000 AS a FROM t;
> error syntax
SELECT (decimal)1e-2000 / (decimal)3 AS a FROM t;
> [a decimal]
> 0e0
SELECT (decimal)1e50 / (decimal)3 AS a FROM t;
> [a decimal]
> 3333333333333333333333333333333333333333333333333333333333333333333333333333333333e-32
SELECT (decimal)100 % (decimal)1e1 AS a FROM t;
> [a decimal]
> 0e0
SELECT (decimal)1e2 % (decimal)0.30 AS a FROM t;
> [a decimal]
> 10e-2
SELECT (decimal)1e3 % (decimal)7e1 AS a FROM t;
> [a decimal]
> 2e1
SELECT (decimal)5.5 % (decimal)1e1 AS a FROM t;
> [a decimal]
> 55e-1
SELECT exp((decimal)0) AS a FROM t;
> [a decimal]
> 1e0
SELECT exp((decimal)1) AS a FROM t;
> [a decimal]
> 27182818284590452353602874713527e-31
SELECT exp((decimal)-3.5) AS a FROM t;
> [a decimal]
> 30197383422318500739786292363620e-33
SELECT exp((decimal)100) AS a FROM t;
> [a decimal]
> 26881171418161354484126255515800e12
SELECT log((decimal)1) AS a FROM t;
> [a decimal]
> 0e0
SELECT log((decimal)1.00) AS a FROM t;
> [a decimal]
> 0e0
SELECT log10((decimal)100) AS a FROM t;
> [a decimal]
> 2e0
SELECT log10((decimal)1) AS a FROM t;
> [a decimal]
> 0e33
SELECT log10((decimal)0.001) AS a FROM t;
> [a decimal]
> -30000000000000000000000000000000e-31
SELECT log10((varint)1000) AS a FROM t;
> [a varint]
> 3
SELECT log((decimal)1e50) AS a FROM t;
> [a decimal]
> 11512925464970228420089957273422e-29
SELECT log((decimal)0.5) AS a FROM t;
> [a decimal]
> -69314718055994530941723212145818e-32
SELECT round((float)1e20) AS a FROM t;
> [a float]
> 2147483600.0
SELECT round((double)NaN) AS a FROM t;
> [a double]
> 0.0
SELECT round((double)0.49999999999999994) AS a FROM t;
> [a double]
> 0.0
SELECT CAST((double)2e23 AS text) AS a FROM t;
> [a text]
> '1.9999999999999998E23'
SELECT CAST((double)1e23 AS text) AS a FROM t;
> [a text]
> '9.999999999999999E22'
SELECT CAST((double)4.9e-324 AS text) AS a FROM t;
> [a text]
> '4.9E-324'
SELECT CAST((float)1.4e-45 AS text) AS a FROM t;
> [a text]
> '1.4E-45'
SELECT CAST((float)1e10 AS text) AS a FROM t;
> [a text]
> '1.0E10'
SELECT CAST((float)33554448 AS text) AS a FROM t;
> [a text]
> '3.3554448E7'
SELECT CAST((double)0.002 AS text) AS a FROM t;
> [a text]
> '0.002'
SELECT -(double)NaN AS a FROM t;
> [a double]
> nan
SELECT double_as_blob((double)0/(double)0) AS a FROM t;
> [a blob]
> 0xfff8000000000000
SELECT (timestamp)0 + 25d AS a FROM t;
> [a timestamp]
> 2160000000
SELECT (date)'1969-12-31' + 1d AS a FROM t;
> [a date]
> 1970-01-01
SELECT to_date((timestamp)-1) AS a FROM t;
> [a date]
> 1970-01-01
SELECT CAST((timestamp)-62198755200000 AS text) AS a FROM t;
> [a text]
> '0002-01-01T00:00:00.000Z'
SELECT CAST((timestamp)9223372036854775807 AS text) AS a FROM t;
> [a text]
> '+292278994-08-17T07:12:55.807Z'
SELECT min_timeuuid(9223372036854775807) AS a FROM t;
> [a timeuuid]
> 138118f0-1dd2-11b2-8080-808080808080
SELECT to_unix_timestamp((timeuuid)00000001-0000-1000-8000-000000000000) AS a FROM t;
> [a bigint]
> -12219292800000
SELECT CAST((inet)'::1' AS text) AS a FROM t;
> [a text]
> '0:0:0:0:0:0:0:1'

== a descending column is not quite of its type
CREATE TABLE t (k int, c bigint, d double, ts timestamp, u timeuuid, s frozen<set<int>>, PRIMARY KEY (k, c, d, ts, u, s)) WITH CLUSTERING ORDER BY (c DESC, d DESC, ts DESC, u DESC, s DESC);
> CREATED TABLE overloads t
INSERT INTO t (k,c,d,ts,u,s) VALUES (1, 2, 1.5, 5, min_timeuuid(5), {2, 1});
SELECT k FROM t WHERE c = 1 + 1 ALLOW FILTERING;
> error invalid
SELECT k FROM t WHERE c = (bigint)1 + 1 ALLOW FILTERING;
> [k int]
> 1
SELECT k FROM t WHERE c = (bigint) 2 ALLOW FILTERING;
> [k int]
> 1
SELECT k FROM t WHERE d = 1 + 0.5 ALLOW FILTERING;
> [k int]
> 1
SELECT k FROM t WHERE d = 1 + 2 ALLOW FILTERING;
> error invalid
SELECT k FROM t WHERE c = -(2) ALLOW FILTERING;
> [k int]
SELECT k FROM t WHERE c = abs(2) ALLOW FILTERING;
> [k int]
> 1
SELECT k FROM t WHERE ts > '1970-01-01' - 1d ALLOW FILTERING;
> [k int]
> 1
SELECT k FROM t WHERE ts = to_timestamp(min_timeuuid(5)) ALLOW FILTERING;
> [k int]
> 1
SELECT k FROM t WHERE u = min_timeuuid(5) ALLOW FILTERING;
> [k int]
> 1
SELECT k FROM t WHERE u < now() ALLOW FILTERING;
> [k int]
> 1
SELECT k FROM t WHERE s = from_json('[1,2]') ALLOW FILTERING;
> [k int]
> 1
SELECT k FROM t WHERE s = (frozen<set<int>>){1,2} ALLOW FILTERING;
> [k int]
> 1
SELECT k FROM t WHERE c = from_json('2') ALLOW FILTERING;
> [k int]
> 1
SELECT k FROM t WHERE c = blob_as_bigint(0x0000000000000002) ALLOW FILTERING;
> [k int]
> 1
SELECT k FROM t WHERE s = map_keys({1:1,2:2}) ALLOW FILTERING;
> [k int]
> 1
SELECT CAST(c AS bigint) FROM t;
> [cast(c as bigint) bigint]
> 2
SELECT CAST(d AS double) FROM t;
> error invalid
SELECT CAST(ts AS timestamp) FROM t;
> error invalid
SELECT CAST(u AS timeuuid) FROM t;
> error invalid
SELECT CAST(c AS text) FROM t;
> [cast(c as text) text]
> '2'
SELECT max(c), min(d), sum(c) FROM t;
> [system.max(c) bigint, system.min(d) double, system.sum(c) bigint]
> 2 | 1.5 | 2
SELECT s[1], s[1..] FROM t;
> [s[1] int, s[1..] set<int>]
> 1 | {1, 2}
SELECT collection_count(s) FROM t;
> error invalid
SELECT [c, c] FROM t;
> [[c, c] list<bigint>]
> [2, 2]
SELECT (c, d) FROM t;
> [(c, d) tuple<bigint, double>]
> (2, 1.5)
SELECT to_json(s) FROM t;
> [system.to_json(s) text]
> '[1, 2]'
SELECT (bigint) c FROM t;
> [(bigint)c bigint]
> 2
SELECT mask_replace(c, 1) FROM t;
> [system.mask_replace(c, 1) bigint]
> 1
SELECT floor(ts, 1h) FROM t;
> [system.floor(ts, 1h) timestamp]
> 0
SELECT (blob) c FROM t;
> [(blob)c blob]
> 0x0000000000000002
@prepare SELECT k FROM t WHERE s = ? ALLOW FILTERING
> binds [s set<int>] key [] returns [k int]

== a call in a value is chosen by its arguments and its receiver
CREATE TABLE t (k int PRIMARY KEY, i int, b bigint, s text, a ascii, l list<int>, st set<int>, fs frozen<set<int>>, f float, ti tinyint, u uuid, tu timeuuid, v varint, d date, tm time, x blob, n decimal, db double);
> CREATED TABLE overloads t
UPDATE t SET i = collection_count([1,2]) WHERE k = 1;
> error invalid
UPDATE t SET i = collection_count({1,2}) WHERE k = 1;
SELECT i FROM t;
> [i int]
> 2
UPDATE t SET i = collection_count((list<int>)[1,2]) WHERE k = 1;
SELECT i FROM t;
> [i int]
> 2
UPDATE t SET i = collection_max({1,2}) WHERE k = 1;
SELECT i FROM t;
> [i int]
> 2
UPDATE t SET b = collection_max({1,2}) WHERE k = 1;
> error invalid
UPDATE t SET st = map_keys({1:2}) WHERE k = 1;
> error invalid
UPDATE t SET fs = map_keys({1:2}) WHERE k = 1;
SELECT fs FROM t;
> [fs set<int>]
> {1}
UPDATE t SET l = map_values({1:2}) WHERE k = 1;
> error invalid
UPDATE t SET s = to_json(1) WHERE k = 1;
SELECT s FROM t;
> [s text]
> '1'
UPDATE t SET s = to_json({1:'a'}) WHERE k = 1;
SELECT s FROM t;
> [s text]
> '{"1": "a"}'
UPDATE t SET s = to_json([1]) WHERE k = 1;
> error invalid
UPDATE t SET s = to_json((1,'a')) WHERE k = 1;
> error invalid
UPDATE t SET s = to_json(((int)1,(text)'a')) WHERE k = 1;
SELECT s FROM t;
> [s text]
> '[1, "a"]'
UPDATE t SET s = to_json((1)) WHERE k = 1;
> error invalid
UPDATE t SET a = to_json(1) WHERE k = 1;
> error invalid
UPDATE t SET s = mask_inner('abcd', 1, 1) WHERE k = 1;
SELECT s FROM t;
> [s text]
> 'a**d'
UPDATE t SET a = mask_inner('abcd', 1, 1, 'é') WHERE k = 1;
SELECT a FROM t;
> [a ascii]
> 'a??d'
UPDATE t SET s = mask_replace('a', 'b') WHERE k = 1;
SELECT s FROM t;
> [s text]
> 'b'
UPDATE t SET s = mask_replace(null, 'b') WHERE k = 1;
SELECT s FROM t;
> [s text]
> 'b'
UPDATE t SET b = mask_replace(1, 2) WHERE k = 1;
> error invalid
UPDATE t SET i = mask_default(1) WHERE k = 1;
SELECT i FROM t;
> [i int]
> 0
UPDATE t SET i = mask_null(null) WHERE k = 1;
> error invalid
UPDATE t SET x = mask_hash('a') WHERE k = 1;
SELECT x FROM t;
> [x blob]
> 0xca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb
UPDATE t SET f = similarity_cosine([1,0],[0,1]) WHERE k = 1;
> error invalid
UPDATE t SET f = similarity_cosine((vector<float,2>)[1,0],(vector<float,2>)[0,1]) WHERE k = 1;
SELECT f FROM t;
> [f float]
> 0.5
UPDATE t SET f = similarity_cosine((vector<float,2>)[1,0],[0,1]) WHERE k = 1;
> error invalid
UPDATE t SET ti = 0x01 WHERE k = 1;
SELECT ti FROM t;
> [ti tinyint]
> 1
UPDATE t SET b = token(1) WHERE k = 1;
SELECT b FROM t;
> [b bigint]
> -4069959284402364209
UPDATE t SET v = token(1) WHERE k = 1;
SELECT v FROM t;
> [v varint]
> -4069959284402364209
UPDATE t SET v = 1 + 1 WHERE k = 1;
SELECT v FROM t;
> [v varint]
> 0x00000002
UPDATE t SET v = 3000000000 * 4 WHERE k = 1;
SELECT v FROM t;
> [v varint]
> 0x00000002cb417800
UPDATE t SET d = 1 + 1 WHERE k = 1;
SELECT d FROM t;
> [d date]
> 0x00000002
UPDATE t SET tm = 1 + 1 WHERE k = 1;
> error invalid
UPDATE t SET tm = to_unix_timestamp(min_timeuuid(5)) WHERE k = 1;
SELECT tm FROM t;
> [tm time]
> 5
UPDATE t SET x = 1 + 1 WHERE k = 1;
SELECT x FROM t;
> [x blob]
> 0x00000002
UPDATE t SET x = abs(1) WHERE k = 1;
SELECT x FROM t;
> [x blob]
> 0x00000001
UPDATE t SET x = (text)'a' WHERE k = 1;
> error invalid
UPDATE t SET x = 'a' + 'b' WHERE k = 1;
SELECT x FROM t;
> [x blob]
> 0x6162
UPDATE t SET u = min_timeuuid(5) WHERE k = 1;
SELECT u FROM t;
> [u uuid]
> 13820350-1dd2-11b2-8080-808080808080
UPDATE t SET tu = blob_as_timeuuid(0x3b1f0a00c8d211ee80000123456789ab) WHERE k = 1;
SELECT tu FROM t;
> [tu timeuuid]
> 3b1f0a00-c8d2-11ee-8000-0123456789ab
UPDATE t SET tu = blob_as_uuid(0x3b1f0a00c8d211ee80000123456789ab) WHERE k = 1;
> error invalid
UPDATE t SET s = CAST(1 AS text) WHERE k = 1;
SELECT s FROM t;
> [s text]
> '1'
UPDATE t SET s = CAST(1.5 AS text) WHERE k = 1;
SELECT s FROM t;
> [s text]
> '1.5'
UPDATE t SET s = CAST('a' AS text) WHERE k = 1;
SELECT s FROM t;
> [s text]
> 'a'
UPDATE t SET s = CAST('é' AS text) WHERE k = 1;
> error invalid
UPDATE t SET i = CAST(1 AS int) WHERE k = 1;
> error invalid
UPDATE t SET i = CAST(1.5 AS int) WHERE k = 1;
SELECT i FROM t;
> [i int]
> 1
UPDATE t SET b = CAST(1 AS bigint) WHERE k = 1;
SELECT b FROM t;
> [b bigint]
> 1
UPDATE t SET d = CAST('2024-01-01' AS date) WHERE k = 1;
SELECT d FROM t;
> [d date]
> 2024-01-01
UPDATE t SET b = abs(-1) WHERE k = 1;
SELECT b FROM t;
> [b bigint]
> 1
UPDATE t SET db = abs(-1) WHERE k = 1;
SELECT db FROM t;
> [db double]
> 1.0
UPDATE t SET db = abs(-1.5) WHERE k = 1;
SELECT db FROM t;
> [db double]
> 1.5
UPDATE t SET f = round(1.5) WHERE k = 1;
SELECT f FROM t;
> [f float]
> 2.0
UPDATE t SET n = exp(1) WHERE k = 1;
SELECT n FROM t;
> [n decimal]
> 27182818284590452353602874713527e-31
UPDATE t SET b = -(1) WHERE k = 1;
SELECT b FROM t;
> [b bigint]
> -1
UPDATE t SET b = -(1 + 1) WHERE k = 1;
SELECT b FROM t;
> [b bigint]
> -2
UPDATE t SET b = - -1 WHERE k = 1;
SELECT b FROM t;
> [b bigint]
> 1
UPDATE t SET f = 1 / 3 WHERE k = 1;
SELECT f FROM t;
> [f float]
> 0.33333334
UPDATE t SET i = 1 + null WHERE k = 1;
SELECT i FROM t;
> [i int]
> null
UPDATE t SET i = abs(null) WHERE k = 1;
SELECT i FROM t;
> [i int]
> null
UPDATE t SET i = (1 + 2) * (3 + 4) WHERE k = 1;
SELECT i FROM t;
> [i int]
> 21
UPDATE t SET db = 1 + 2 * 3.5 WHERE k = 1;
SELECT db FROM t;
> [db double]
> 8.0
UPDATE t SET db = (int)1 / (int)2 WHERE k = 1;
> error invalid
UPDATE t SET n = (int)1 + 0.5 WHERE k = 1;
> error invalid
UPDATE t SET s = 'a' + 'b' + 'é' WHERE k = 1;
SELECT s FROM t;
> [s text]
> 'abé'
UPDATE t SET a = 'a' + 'é' WHERE k = 1;
> error invalid
UPDATE t SET l = [1 + 1, abs(-3)] WHERE k = 1;
SELECT l FROM t;
> [l list<int>]
> [2, 3]
UPDATE t SET st = {1 + 1, 2} WHERE k = 1;
SELECT st FROM t;
> [st set<int>]
> {2}
UPDATE t SET l = [abs(null)] WHERE k = 1;
> error invalid
UPDATE t SET i = system.abs(1) WHERE k = 1;
SELECT i FROM t;
> [i int]
> 1
UPDATE t SET i = count(1) WHERE k = 1;
> error invalid
UPDATE t SET b = count(1) WHERE k = 1;
> error invalid
UPDATE t SET i = 1+1+1+1+1+1 WHERE k = 1;
SELECT i FROM t;
> [i int]
> 6

== a marker takes the type of its parameter if only one overload fits
CREATE TABLE t (k int PRIMARY KEY, i int, s text, l list<int>, m map<text,int>, ts timestamp, v vector<float,2>, p tuple<int,int>);
> CREATED TABLE overloads t
INSERT INTO t (k, i, s) VALUES (1, 2, 'abc');
@prepare SELECT abs(?) FROM t
> error invalid
@prepare SELECT abs((int)?) FROM t
> binds [[selection] int] key [] returns [system.abs((int)?) int]
@prepare SELECT to_json(?) FROM t
> error invalid
@prepare SELECT to_json((int)?) FROM t
> binds [[selection] int] key [] returns [system.to_json((int)?) text]
@prepare SELECT count(?) FROM t
> binds [[selection] blob] key [] returns [system.count(?) bigint]
@prepare SELECT max(?) FROM t
> error invalid
@prepare SELECT token(?) FROM t
> binds [[selection] int] key [] returns [system.token(?) bigint]
@prepare SELECT mask_inner(s, ?, ?, ?) FROM t
> binds [[selection] int, [selection] int, [selection] text] key [] returns [system.mask_inner(s, ?, ?, ?) text]
@prepare SELECT mask_inner(?, 1, 1) FROM t
> binds [[selection] text] key [] returns [system.mask_inner(?, 1, 1) text]
@prepare SELECT mask_replace(i, ?) FROM t
> binds [[selection] int] key [] returns [system.mask_replace(i, ?) int]
@prepare SELECT mask_hash(s, ?) FROM t
> binds [[selection] text] key [] returns [system.mask_hash(s, ?) blob]
@prepare SELECT similarity_cosine(?, v) FROM t
> binds [[selection] '~VectorType(~FloatType , 2)'] key [] returns [system.similarity_cosine(?, v) float]
@prepare SELECT similarity_cosine(?, ?) FROM t
> error invalid
@prepare SELECT similarity_cosine([?, 1], v) FROM t
> binds [[selection] float] key [] returns [system.similarity_cosine([?, 1], v) float]
@prepare SELECT floor(ts, ?) FROM t
> binds [[selection] '~DurationType'] key [] returns [system.floor(ts, ?) timestamp]
@prepare SELECT floor(ts, ?, ?) FROM t
> binds [[selection] '~DurationType', [selection] timestamp] key [] returns [system.floor(ts, ?, ?) timestamp]
@prepare SELECT ts + ? FROM t
> error invalid
@prepare SELECT s + ? FROM t
> error invalid
@prepare SELECT [i, ?] FROM t
> binds [[selection] int] key [] returns [[i, ?] list<int>]
@prepare SELECT (list<int>)[?] FROM t
> binds [[selection] int] key [] returns [(list<int>)[?] list<int>]
@prepare SELECT (tuple<int,int>)(?, i) FROM t
> binds [[selection] int] key [] returns [(tuple<int, int>)(?, i) tuple<int, int>]
@prepare SELECT (map<int,int>){?: ?} FROM t
> binds [[selection] int, [selection] int] key [] returns [(map<int, int>){?: ?} map<int, int>]
@prepare SELECT m['a'..][?] FROM t
> binds [key(m['a'..]) text] key [] returns [m['a'..][?] int]
@prepare SELECT CAST(? AS text) FROM t
> error invalid
@prepare SELECT CAST((int)? AS text) FROM t
> binds [[selection] int] key [] returns [cast((int)? as text) text]
@prepare SELECT int_as_blob(?) FROM t
> binds [[selection] int] key [] returns [system.int_as_blob(?) blob]
@execute ...
> error invalid
@execute None
> [system.int_as_blob(?) blob]
> null
@prepare SELECT (int)? FROM t
> binds [[selection] int] key [] returns [(int)? int]
@execute ...
> [(int)? int]
> 0x
@prepare SELECT i + (int)? FROM t WHERE k = 7
> binds [[selection] int] key [] returns [i + (int)? int]
@execute ...
> error invalid
@prepare UPDATE t SET i = abs(?) WHERE k = 1
> binds [arg0(system.abs) int] key [] returns []
@prepare UPDATE t SET i = collection_count(?) WHERE k = 1
> error invalid
@prepare UPDATE t SET s = to_json(?) WHERE k = 1
> error invalid
@prepare UPDATE t SET s = mask_replace(?, ?) WHERE k = 1
> binds [arg0(system.mask_replace) text, arg1(system.mask_replace) text] key [] returns []
@prepare UPDATE t SET s = CAST(? AS text) WHERE k = 1
> error invalid
@prepare UPDATE t SET ts = ? + 1d WHERE k = 1
> binds [arg0(system._add) timestamp] key [] returns []
@prepare UPDATE t SET ts = to_timestamp(?) WHERE k = 1
> error invalid
@prepare UPDATE t SET s = ? + 'a' WHERE k = 1
> error invalid
@prepare UPDATE t SET i = (?) WHERE k = 1
> binds [i int] key [] returns []
@prepare UPDATE t SET p = (?) WHERE k = 1
> binds [p[0] int] key [] returns []
@prepare UPDATE t SET i = blobAsInt(?) WHERE k = 1
> binds [arg0(system.blobasint) blob] key [] returns []
@execute ...
> error invalid
