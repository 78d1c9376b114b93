== JSON is strict but for what follows it, and its strings are parsed like constants
CREATE TABLE t (k int PRIMARY KEY, s text, d double, f float, n decimal, v varint, b boolean, l list<int>, vv vector<int,2>, ts timestamp, a tinyint);
> CREATED TABLE json_forms t
INSERT INTO t JSON '{"k":1,"d":1e999}';
SELECT d FROM t;
> [d double]
> inf
INSERT INTO t JSON '{"k":1,"d":"1d"}';
SELECT d FROM t;
> [d double]
> 1.0
INSERT INTO t JSON '{"k":1,"d":" 1.5 "}';
SELECT d FROM t;
> [d double]
> 1.5
INSERT INTO t JSON '{"k":1,"d":"+.5"}';
SELECT d FROM t;
> [d double]
> 0.5
INSERT INTO t JSON '{"k":1,"d":"inf"}';
> error invalid
INSERT INTO t JSON '{"k":1,"d":"+Infinity"}';
SELECT d FROM t;
> [d double]
> inf
INSERT INTO t JSON '{"k":1,"f":"1f"}';
SELECT f FROM t;
> [f float]
> 1.0
INSERT INTO t JSON '{"k":1,"d":NaN}';
> error invalid
INSERT INTO t JSON '{"k":1,"d":01}';
> error invalid
INSERT INTO t JSON '{"k":1,"d":-0}';
SELECT d FROM t;
> [d double]
> 0.0
INSERT INTO t JSON '{"k":1,"a":-0}';
SELECT a FROM t;
> [a tinyint]
> 0
INSERT INTO t JSON '{"k":1,"n":-0.0}';
SELECT n FROM t;
> [n decimal]
> 0e-1
INSERT INTO t JSON '{"k":1,"n":"+.5e+1"}';
SELECT n FROM t;
> [n decimal]
> 5e0
INSERT INTO t JSON '{"k":1,"n":"1_0"}';
> error invalid
INSERT INTO t JSON '{"k":1,"n":"."}';
> error invalid
INSERT INTO t JSON '{"k":1,"n":""}';
SELECT n FROM t;
> [n decimal]
> 0x
INSERT INTO t JSON '{"k":1,"v":""}';
> error invalid
INSERT INTO t JSON '{"k":1,"v":"+5"}';
SELECT v FROM t;
> [v varint]
> 5
INSERT INTO t JSON '{"k":1,"v":"1_0"}';
> error invalid
INSERT INTO t JSON '{"k":1,"b":""}';
SELECT b FROM t;
> [b boolean]
> false
INSERT INTO t JSON '{"k":1,"s":"a	b"}';
> error invalid
INSERT INTO t JSON '{"k":1,"l":[""]}';
SELECT l FROM t;
> [l list<int>]
> [0x]
INSERT INTO t JSON '{"k":1,"vv":["",1]}';
> error invalid
INSERT INTO t JSON '{"k":1,"ts":2147483648}';
SELECT ts FROM t;
> [ts timestamp]
> 2147483648
INSERT INTO t JSON '{"k":1,"ts":"now x"}';
> error invalid
INSERT INTO t JSON '{"k":1,"f":16777217}';
SELECT f FROM t;
> [f float]
> 16777216.0
INSERT INTO t JSON '{"k":1,"f":1.00000017881393421514957253748434595763683319091796875001}';
SELECT f FROM t;
> [f float]
> 1.0000002
INSERT INTO t JSON '{"k":1,"S":"a","s":"b"}';
SELECT s FROM t;
> [s text]
> 'a'
INSERT INTO t JSON '{"k":1,"s":"a","S":"b"}';
SELECT s FROM t;
> [s text]
> 'b'
INSERT INTO t JSON '{"k":1,"n":1e400}';
> error invalid
INSERT INTO t JSON '{"k":1,"n":"1e2147483648"}';
> error invalid
INSERT INTO t JSON '{"k":1,"n":"1e-2147483647"}';
SELECT n FROM t;
> [n decimal]
> 1e-2147483647
INSERT INTO t JSON '{"k":1} trailing';
INSERT INTO t JSON '{"k":1}{"k":2}';
INSERT INTO t JSON '';
> error invalid
INSERT INTO t JSON 'null';
> error invalid
INSERT INTO t JSON '[]';
> error invalid
INSERT INTO t JSON '{"k":1,}';
> error invalid
INSERT INTO t JSON '{k:1}';
> error invalid
INSERT INTO t JSON '"{}"';
> error invalid
UPDATE t SET d = from_json('1 2') WHERE k = 1;
UPDATE t SET d = from_json('1x') WHERE k = 1;
> error function_failure
UPDATE t SET d = from_json('') WHERE k = 1;
> error function_failure
UPDATE t SET d = from_json('null x') WHERE k = 1;
UPDATE t SET d = from_json('"1"x') WHERE k = 1;
UPDATE t SET d = from_json('[1]') WHERE k = 1;
> error function_failure

== an empty value is an empty string in JSON and null to functions
CREATE TABLE t (k int PRIMARY KEY, i int, b boolean, f float, ts timestamp, u uuid, tu timeuuid, n inet, v varint, d decimal, s text, x blob);
> CREATED TABLE json_forms t
INSERT INTO t (k,i,b,f,ts,u,tu,n,v,d,s,x) VALUES (1, blob_as_int(0x), blob_as_boolean(0x), blob_as_float(0x), '', blob_as_uuid(0x), blob_as_timeuuid(0x), '', blob_as_varint(0x), blob_as_decimal(0x), '', 0x);
SELECT JSON i FROM t;
> [[json] text]
> '{"i": ""}'
SELECT JSON f FROM t;
> [[json] text]
> '{"f": ""}'
SELECT JSON ts FROM t;
> [[json] text]
> '{"ts": ""}'
SELECT JSON u FROM t;
> [[json] text]
> '{"u": ""}'
SELECT JSON tu FROM t;
> [[json] text]
> '{"tu": ""}'
SELECT JSON n FROM t;
> [[json] text]
> '{"n": ""}'
SELECT JSON v FROM t;
> [[json] text]
> '{"v": ""}'
SELECT JSON d FROM t;
> [[json] text]
> '{"d": ""}'
SELECT JSON s FROM t;
> [[json] text]
> '{"s": ""}'
SELECT JSON x FROM t;
> [[json] text]
> '{"x": "0x"}'
SELECT to_json(i), to_json(b), to_json(ts), to_json(n), to_json(s), to_json(x) FROM t;
> [system.to_json(i) text, system.to_json(b) text, system.to_json(ts) text, system.to_json(n) text, system.to_json(s) text, system.to_json(x) text]
> 'null' | 'null' | 'null' | 'null' | '""' | '"0x"'
SELECT count(i), sum(i), avg(i), min(i), sum(v), avg(d), sum(f) FROM t;
> [system.count(i) bigint, system.sum(i) int, system.avg(i) int, system.min(i) int, system.sum(v) varint, system.avg(d) decimal, system.sum(f) float]
> 1 | 0 | 0 | 0x | 0 | 0e0 | 0.0
SELECT to_date(ts), to_date(tu), ts + 1d, min_timeuuid(ts) FROM t;
> [system.to_date(ts) date, system.to_date(tu) date, ts + 1d timestamp, system.min_timeuuid(ts) timeuuid]
> null | null | null | null
SELECT CAST(b AS text), CAST(u AS text), CAST(n AS text) FROM t;
> [cast(b as text) text, cast(u as text) text, cast(n as text) text]
> null | null | null
SELECT mask_hash(i), mask_default(i), mask_inner(s, i, i) FROM t;
> [system.mask_hash(i) blob, system.mask_default(i) int, system.mask_inner(s, i, i) text]
> 0xe3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855 | 0 | ''
SELECT token(i) FROM t;
> [system.token(i) bigint]
> -9223372036854775808
