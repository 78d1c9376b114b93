== a timestamp may end in an offset, a region or an abbreviation
CREATE TABLE t (k int PRIMARY KEY);
> CREATED TABLE literal_forms t
INSERT INTO t (k) VALUES (1);
SELECT (timestamp) '2024-07-10 12:00:00Z' AS a FROM t;
> [a timestamp]
> 1720612800000
SELECT (timestamp) '2024-07-10 12:00:00 Z' AS a FROM t;
> [a timestamp]
> 1720612800000
SELECT (timestamp) '2024-07-10 12:00:00+01' AS a FROM t;
> [a timestamp]
> 1720609200000
SELECT (timestamp) '2024-07-10 12:00:00+0130' AS a FROM t;
> [a timestamp]
> 1720607400000
SELECT (timestamp) '2024-07-10 12:00:00+01:30' AS a FROM t;
> [a timestamp]
> 1720607400000
SELECT (timestamp) '2024-07-10 12:00:00 +01' AS a FROM t;
> [a timestamp]
> 1720609200000
SELECT (timestamp) '2024-07-10 12:00:00 +0130' AS a FROM t;
> [a timestamp]
> 1720607400000
SELECT (timestamp) '2024-07-10 12:00:00 +01:30' AS a FROM t;
> [a timestamp]
> 1720607400000
SELECT (timestamp) '2024-07-10 12:00:00+1' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-07-10 12:00:00+01:3' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-07-10 12:00:00+01:30:15' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-07-10 12:00:00 +01:30:15' AS a FROM t;
> [a timestamp]
> 1720607385000
SELECT (timestamp) '2024-07-10 12:00:00+013015' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-07-10 12:00:00+18:00' AS a FROM t;
> [a timestamp]
> 1720548000000
SELECT (timestamp) '2024-07-10 12:00:00+18:01' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-07-10 12:00:00+19' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-07-10 12:00:00-00' AS a FROM t;
> [a timestamp]
> 1720612800000
SELECT (timestamp) '2024-07-10 12:00:00-00:00' AS a FROM t;
> [a timestamp]
> 1720612800000
SELECT (timestamp) '2024-07-10 12:00:00 UTC' AS a FROM t;
> [a timestamp]
> 1720612800000
SELECT (timestamp) '2024-07-10 12:00:00UTC' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-07-10 12:00:00 GMT' AS a FROM t;
> [a timestamp]
> 1720612800000
SELECT (timestamp) '2024-07-10 12:00:00 UT' AS a FROM t;
> [a timestamp]
> 1720612800000
SELECT (timestamp) '2024-07-10 12:00:00 GMT+2' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-07-10 12:00:00 GMT+02:00' AS a FROM t;
> [a timestamp]
> 1720605600000
SELECT (timestamp) '2024-07-10 12:00:00 UTC-03:30' AS a FROM t;
> [a timestamp]
> 1720625400000
SELECT (timestamp) '2024-07-10 12:00:00 UTC+02' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-07-10 12:00:00 GMT0' AS a FROM t;
> [a timestamp]
> 1720612800000
SELECT (timestamp) '2024-07-10 12:00:00 PST' AS a FROM t;
> [a timestamp]
> 1720638000000
SELECT (timestamp) '2024-07-10 12:00:00 PDT' AS a FROM t;
> [a timestamp]
> 1720638000000
SELECT (timestamp) '2024-07-10 12:00:00 EST' AS a FROM t;
> [a timestamp]
> 1720627200000
SELECT (timestamp) '2024-07-10 12:00:00 EDT' AS a FROM t;
> [a timestamp]
> 1720627200000
SELECT (timestamp) '2024-07-10 12:00:00 CST' AS a FROM t;
> [a timestamp]
> 1720630800000
SELECT (timestamp) '2024-07-10 12:00:00 CET' AS a FROM t;
> [a timestamp]
> 1720605600000
SELECT (timestamp) '2024-07-10 12:00:00 CEST' AS a FROM t;
> [a timestamp]
> 1720605600000
SELECT (timestamp) '2024-07-10 12:00:00 JST' AS a FROM t;
> [a timestamp]
> 1720580400000
SELECT (timestamp) '2024-07-10 12:00:00 MST' AS a FROM t;
> [a timestamp]
> 1720634400000
SELECT (timestamp) '2024-07-10 12:00:00 MSK' AS a FROM t;
> [a timestamp]
> 1720602000000
SELECT (timestamp) '2024-07-10 12:00:00 AEST' AS a FROM t;
> [a timestamp]
> 1720576800000
SELECT (timestamp) '2024-07-10 12:00:00 EET' AS a FROM t;
> [a timestamp]
> 1720602000000
SELECT (timestamp) '2024-07-10 12:00:00 WET' AS a FROM t;
> [a timestamp]
> 1720609200000
SELECT (timestamp) '2024-07-10 12:00:00 HST' AS a FROM t;
> [a timestamp]
> 1720648800000
SELECT (timestamp) '2024-07-10 12:00:00 AKST' AS a FROM t;
> [a timestamp]
> 1720641600000
SELECT (timestamp) '2024-07-10 12:00:00 NZDT' AS a FROM t;
> [a timestamp]
> 1720569600000
SELECT (timestamp) '2024-07-10 12:00:00 utc' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-07-10 12:00:00 Europe/Paris' AS a FROM t;
> [a timestamp]
> 1720605600000
SELECT (timestamp) '2024-07-10 12:00:00 America/New_York' AS a FROM t;
> [a timestamp]
> 1720627200000
SELECT (timestamp) '2024-07-10 12:00:00 Etc/GMT+5' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-07-10 12:00:00 europe/paris' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-07-10 12:00:00 Pacific Standard Time' AS a FROM t;
> [a timestamp]
> 1720638000000
SELECT (timestamp) '2024-07-10 12:00:00 Central European Time' AS a FROM t;
> [a timestamp]
> 1720605600000
SELECT (timestamp) '2024-07-10 12:00:00 Coordinated Universal Time' AS a FROM t;
> [a timestamp]
> 1720612800000
SELECT (timestamp) '2024-07-10 12:00:00 Greenwich Mean Time' AS a FROM t;
> [a timestamp]
> 1720612800000
SELECT (timestamp) '2024-07-10 12:00:00 Nowhere' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-07-10 12:00:00[UTC]' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-07-10 12:00:00+01:60' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-07-10 12:00:00+0160' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-07-10 12:00:00 PT' AS a FROM t;
> [a timestamp]
> 1720638000000
SELECT (timestamp) '2024-07-10 12:00:00 ET' AS a FROM t;
> [a timestamp]
> 1720627200000
SELECT (timestamp) '2024-01-10Z' AS a FROM t;
> [a timestamp]
> 1704844800000
SELECT (timestamp) '2024-01-10 Z' AS a FROM t;
> [a timestamp]
> 1704844800000
SELECT (timestamp) '2024-01-10+01' AS a FROM t;
> [a timestamp]
> 1704841200000
SELECT (timestamp) '2024-01-10+0130' AS a FROM t;
> [a timestamp]
> 1704839400000
SELECT (timestamp) '2024-01-10+01:30' AS a FROM t;
> [a timestamp]
> 1704839400000
SELECT (timestamp) '2024-01-10 +01:30' AS a FROM t;
> [a timestamp]
> 1704839400000
SELECT (timestamp) '2024-01-10+01:30:15' AS a FROM t;
> [a timestamp]
> 1704839385000
SELECT (timestamp) '2024-01-10 PST' AS a FROM t;
> [a timestamp]
> 1704873600000
SELECT (timestamp) '2024-01-10 Europe/Paris' AS a FROM t;
> [a timestamp]
> 1704841200000
SELECT (timestamp) '2024-01-10T' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-01-10T1:2' AS a FROM t;
> [a timestamp]
> 1704848520000
SELECT (timestamp) '2024-03-31 02:30 Europe/Paris' AS a FROM t;
> [a timestamp]
> 1711848600000
SELECT (timestamp) '2024-10-27 02:30 Europe/Paris' AS a FROM t;
> [a timestamp]
> 1729989000000
SELECT (timestamp) '2024-10-27 02:30 CET' AS a FROM t;
> [a timestamp]
> 1729989000000
SELECT (timestamp) '2024-10-27 02:30 CEST' AS a FROM t;
> [a timestamp]
> 1729989000000

== a timestamp with a time is lax about widths, and a day beyond the month is its last
CREATE TABLE t (k int PRIMARY KEY);
> CREATED TABLE literal_forms t
INSERT INTO t (k) VALUES (1);
SELECT (timestamp) '2024-3-1' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-3-1 1:2' AS a FROM t;
> [a timestamp]
> 1709254920000
SELECT (timestamp) '2024-3-1 1:2:3' AS a FROM t;
> [a timestamp]
> 1709254923000
SELECT (timestamp) '2024-3-1Z' AS a FROM t;
> error invalid
SELECT (timestamp) '24-03-01 00:00' AS a FROM t;
> [a timestamp]
> -61404652800000
SELECT (timestamp) '24-03-01' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-003-001 001:002:003' AS a FROM t;
> [a timestamp]
> 1709254923000
SELECT (timestamp) '2023-02-29' AS a FROM t;
> [a timestamp]
> 1677542400000
SELECT (timestamp) '2023-02-29 00:00' AS a FROM t;
> [a timestamp]
> 1677542400000
SELECT (timestamp) '2023-02-31 00:00' AS a FROM t;
> [a timestamp]
> 1677542400000
SELECT (timestamp) '2023-02-31Z' AS a FROM t;
> [a timestamp]
> 1677542400000
SELECT (timestamp) '2023-02-31+01:00' AS a FROM t;
> [a timestamp]
> 1677538800000
SELECT (timestamp) '2023-02-31+01:00:01' AS a FROM t;
> [a timestamp]
> 1677538799000
SELECT (timestamp) '2023-02-32 00:00' AS a FROM t;
> error invalid
SELECT (timestamp) '2023-04-31 00:00' AS a FROM t;
> [a timestamp]
> 1682812800000
SELECT (timestamp) '2023-13-01 00:00' AS a FROM t;
> error invalid
SELECT (timestamp) '2023-00-01 00:00' AS a FROM t;
> error invalid
SELECT (timestamp) '2023-01-00 00:00' AS a FROM t;
> error invalid
SELECT (timestamp) '2023-01-01 24:00' AS a FROM t;
> [a timestamp]
> 1672617600000
SELECT (timestamp) '2023-01-01 24:00:00.000' AS a FROM t;
> [a timestamp]
> 1672617600000
SELECT (timestamp) '2023-01-01 24:01' AS a FROM t;
> error invalid
SELECT (timestamp) '2023-01-01 23:60' AS a FROM t;
> error invalid
SELECT (timestamp) '2023-01-01 23:59:60' AS a FROM t;
> error invalid
SELECT (timestamp) '2023-01-01 10:00.5' AS a FROM t;
> error invalid
SELECT (timestamp) '2023-01-01 10:00.' AS a FROM t;
> error invalid
SELECT (timestamp) '2023-01-01 10:00:' AS a FROM t;
> error invalid
SELECT (timestamp) '0000-01-01' AS a FROM t;
> [a timestamp]
> -62167219200000
SELECT (timestamp) '0000-01-01 00:00' AS a FROM t;
> error invalid
SELECT (timestamp) '0000-01-01Z' AS a FROM t;
> [a timestamp]
> -62167219200000
SELECT (timestamp) '0001-01-01 00:00' AS a FROM t;
> [a timestamp]
> -62135596800000
SELECT (timestamp) '-0001-01-01' AS a FROM t;
> [a timestamp]
> -62198755200000
SELECT (timestamp) '-0001-01-01 00:00' AS a FROM t;
> error invalid
SELECT (timestamp) '10000-01-01' AS a FROM t;
> error invalid
SELECT (timestamp) '+10000-01-01' AS a FROM t;
> [a timestamp]
> 253402300800000
SELECT (timestamp) '10000-01-01 00:00' AS a FROM t;
> [a timestamp]
> 253402300800000
SELECT (timestamp) '+10000-01-01 00:00' AS a FROM t;
> error invalid
SELECT (timestamp) '+10000-01-01Z' AS a FROM t;
> [a timestamp]
> 253402300800000
SELECT (timestamp) '10000-01-01+01' AS a FROM t;
> error invalid
SELECT (timestamp) '+2024-01-01' AS a FROM t;
> error invalid
SELECT (timestamp) '+2024-01-01 00:00' AS a FROM t;
> error invalid
SELECT (timestamp) '1582-10-10 00:00' AS a FROM t;
> [a timestamp]
> -12219724800000
SELECT (timestamp) '1969-12-31 23:59:59.9999' AS a FROM t;
> [a timestamp]
> -1
SELECT (timestamp) '292278994-08-17 07:12:55.807' AS a FROM t;
> [a timestamp]
> 9223372036854775807
SELECT (timestamp) '+5' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-01-01 +1:00' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-01-01 -1:00' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-+1-01 00:00' AS a FROM t;
> error invalid
SELECT (timestamp) '2024-01-01z' AS a FROM t;
> [a timestamp]
> 1704067200000
SELECT (timestamp) '2024-01-01 10:00:00.Z' AS a FROM t;
> [a timestamp]
> 1704103200000

== a date is strict about signs and widths and a time is not
CREATE TABLE t (k int PRIMARY KEY);
> CREATED TABLE literal_forms t
INSERT INTO t (k) VALUES (1);
SELECT (date) '+2024-01-01' AS a FROM t;
> error invalid
SELECT (date) '-0000-01-01' AS a FROM t;
> error invalid
SELECT (date) '-2024-01-01' AS a FROM t;
> [a date]
> 0x7fe9bda5
SELECT (date) '-12024-01-01' AS a FROM t;
> [a date]
> 0x7fb2025c
SELECT (date) '+02024-01-01' AS a FROM t;
> [a date]
> 2024-01-01
SELECT (date) '024-01-01' AS a FROM t;
> error invalid
SELECT (date) '-0' AS a FROM t;
> [a date]
> 0x00000000
SELECT (date) ' 2024-01-01' AS a FROM t;
> error invalid
SELECT (time) '+1:+2:+3' AS a FROM t;
> [a time]
> 3723000000000
SELECT (time) '-0:0:0' AS a FROM t;
> [a time]
> 0
SELECT (time) '001:002:003' AS a FROM t;
> [a time]
> 3723000000000
SELECT (time) '1:2:3.+5' AS a FROM t;
> error invalid
SELECT (time) '1:2:3.5-' AS a FROM t;
> error invalid
SELECT (time) ':2:3' AS a FROM t;
> error invalid
SELECT (time) '1::3' AS a FROM t;
> error invalid
SELECT (time) '1:2:' AS a FROM t;
> error invalid
SELECT (time) '1:2:3:4' AS a FROM t;
> error invalid
SELECT (time) '-0' AS a FROM t;
> [a time]
> 0
SELECT (time) '1:2:60' AS a FROM t;
> error invalid

== an address may be short, padded or scoped
CREATE TABLE t (k int PRIMARY KEY);
> CREATED TABLE literal_forms t
INSERT INTO t (k) VALUES (1);
SELECT (inet) '1.2.3' AS a FROM t;
> [a inet]
> 0x01020003
SELECT (inet) '1' AS a FROM t;
> [a inet]
> 0x00000001
SELECT (inet) '01.02.03.04' AS a FROM t;
> [a inet]
> 0x01020304
SELECT (inet) '010.1.1.1' AS a FROM t;
> [a inet]
> 0x0a010101
SELECT (inet) '0001.1.1.1' AS a FROM t;
> [a inet]
> 0x01010101
SELECT (inet) '1.2.65535' AS a FROM t;
> [a inet]
> 0x0102ffff
SELECT (inet) '4294967295' AS a FROM t;
> [a inet]
> 0xffffffff
SELECT (inet) '::1%1' AS a FROM t;
> [a inet]
> 0x00000000000000000000000000000001
SELECT (inet) 'fe80::1%0' AS a FROM t;
> [a inet]
> 0xfe800000000000000000000000000001
SELECT (inet) '1:2:3:4:5:6:7::' AS a FROM t;
> [a inet]
> 0x00010002000300040005000600070000
SELECT (inet) '::1:2:3:4:5:6:7' AS a FROM t;
> [a inet]
> 0x00000001000200030004000500060007
SELECT (inet) '00001::' AS a FROM t;
> [a inet]
> 0x00010000000000000000000000000000
SELECT (inet) '::ffff:102:304' AS a FROM t;
> [a inet]
> 0x01020304
SELECT (inet) '::1.2.3.04' AS a FROM t;
> [a inet]
> 0x00000000000000000000000001020304

== the units of a duration come once each, largest first
CREATE TABLE t (k int PRIMARY KEY);
> CREATED TABLE literal_forms t
INSERT INTO t (k) VALUES (1);
SELECT to_json((duration) 1Y2MO3W4D5H6M7S8MS9US10NS) AS a FROM t;
> [a text]
> '"1y2mo25d5h6m7s8ms9us10ns"'
SELECT to_json((duration) 1µs) AS a FROM t;
> [a text]
> '"1us"'
SELECT to_json((duration) 1d1y) AS a FROM t;
> error invalid
SELECT to_json((duration) 1d1d) AS a FROM t;
> error invalid
SELECT to_json((duration) 0y0d) AS a FROM t;
> [a text]
> '""'
SELECT to_json((duration) -0s) AS a FROM t;
> [a text]
> '""'
SELECT to_json((duration) 5) AS a FROM t;
> error invalid
SELECT to_json((duration) P1Y1Y) AS a FROM t;
> error invalid
SELECT to_json((duration) PT1H) AS a FROM t;
> [a text]
> '"1h"'
SELECT to_json((duration) P1DT) AS a FROM t;
> error invalid
SELECT to_json((duration) P0000-13-40T25:61:61) AS a FROM t;
> [a text]
> '"1y1mo40d26h2m1s"'
SELECT to_json((duration) -P2W) AS a FROM t;
> [a text]
> '"-14d"'
SELECT to_json((duration) P999999999999W) AS a FROM t;
> error invalid
INSERT INTO t JSON '{"k":1}';
CREATE TABLE d (k int PRIMARY KEY, v duration);
> CREATED TABLE literal_forms d
INSERT INTO d JSON '{"k":1,"v":""}';
SELECT JSON v FROM d;
> [[json] text]
> '{"v": ""}'
INSERT INTO d JSON '{"k":1,"v":"P"}';
SELECT JSON v FROM d;
> [[json] text]
> '{"v": ""}'
INSERT INTO d JSON '{"k":1,"v":"PT"}';
SELECT JSON v FROM d;
> [[json] text]
> '{"v": ""}'
INSERT INTO d JSON '{"k":1,"v":"x1d"}';
> error invalid
INSERT INTO d JSON '{"k":1,"v":"1d x2h"}';
> error invalid
INSERT INTO d JSON '{"k":1,"v":"1dx"}';
> error invalid
INSERT INTO d JSON '{"k":1,"v":"1d 2h"}';
> error invalid
INSERT INTO d JSON '{"k":1,"v":"-"}';
> error invalid
INSERT INTO d JSON '{"k":1,"v":"--1d"}';
> error invalid
INSERT INTO d JSON '{"k":1,"v":"P1W2D"}';
> error invalid
INSERT INTO d JSON '{"k":1,"v":"P1DT"}';
SELECT JSON v FROM d;
> [[json] text]
> '{"v": "1d"}'
INSERT INTO d JSON '{"k":1,"v":"+1d"}';
> error invalid
INSERT INTO d JSON '{"k":1,"v":"1.5d"}';
> error invalid
INSERT INTO d JSON '{"k":1,"v":"p1d"}';
> error invalid
INSERT INTO d JSON '{"k":1,"v":"P1d"}';
> error invalid
INSERT INTO d JSON '{"k":1,"v":"1d-2h"}';
> error invalid

== tuples, UDTs and vectors take markers, and collections do not
CREATE TYPE u (a int, b text);
> CREATED TYPE literal_forms u
CREATE TABLE t (k int PRIMARY KEY, l list<int>, s set<int>, m map<int,int>, v vector<int,2>, p tuple<int,int>, u u, f frozen<u>, lp list<frozen<tuple<int,int>>>, lv list<frozen<vector<int,2>>>);
> CREATED TABLE literal_forms t
@prepare UPDATE t SET l = [?] WHERE k = 1
> error invalid
@prepare UPDATE t SET s = {?} WHERE k = 1
> error invalid
@prepare UPDATE t SET m = {1: ?} WHERE k = 1
> error invalid
@prepare UPDATE t SET l = [(int)?] WHERE k = 1
> error invalid
@prepare UPDATE t SET l = [abs((int)?)] WHERE k = 1
> error invalid
@prepare UPDATE t SET lp = [(?, 1)] WHERE k = 1
> error invalid
@prepare UPDATE t SET lv = [[?, 1]] WHERE k = 1
> error invalid
@prepare UPDATE t SET v = [?, ?] WHERE k = 1
> binds [value(v) int, value(v) int] key [] returns []
@execute 1, 2
@execute 1, None
> error invalid
@execute 1, ...
> error invalid
@execute 1, b''
> error invalid
@prepare UPDATE t SET p = (?, ?) WHERE k = 1
> binds [p[0] int, p[1] int] key [] returns []
@execute 1, ...
> error invalid
@prepare UPDATE t SET f = {a: ?, b: ?} WHERE k = 1
> binds [f.a int, f.b text] key [] returns []
@execute 1, ...
> error invalid
@prepare UPDATE t SET u = {a: ?, b: ?} WHERE k = 1
> binds [u.a int, u.b text] key [] returns []
@execute 1, 'x'
@execute 2, ...
SELECT u FROM t;
> [u literal_forms.u(a int, b text)]
> (2, '')
@execute ..., 'y'
SELECT u FROM t;
> [u literal_forms.u(a int, b text)]
> (0x, 'y')
@prepare UPDATE t SET l = ? WHERE k = 1
> binds [l list<int>] key [] returns []
@execute b''
> error invalid
@prepare UPDATE t SET s = ? WHERE k = 1
> binds [s set<int>] key [] returns []
@execute [1, None]
> error invalid
@execute b''
> error invalid
@execute [b'', 1]
SELECT s FROM t;
> [s set<int>]
> {0x, 1}
@prepare UPDATE t SET f = ? WHERE k = 1
> binds [f literal_forms.u(a int, b text)] key [] returns []
@execute b''
SELECT f FROM t;
> [f literal_forms.u(a int, b text)]
> 0x
@execute (1,)
SELECT f FROM t;
> [f literal_forms.u(a int, b text)]
> (1)
@prepare UPDATE t SET u = ? WHERE k = 1
> binds [u literal_forms.u(a int, b text)] key [] returns []
@prepare UPDATE t SET v = ? WHERE k = 1
> binds [v '~VectorType(~Int32Type , 2)'] key [] returns []
@execute b''
> error invalid
UPDATE t SET p = '1:2' WHERE k = 1;
SELECT p FROM t;
> [p tuple<int, int>]
> (1, 2)
UPDATE t SET p = 5 WHERE k = 1;
SELECT p FROM t;
> [p tuple<int, int>]
> (5)
UPDATE t SET f = {a: 1, a: 2} WHERE k = 1;
SELECT f FROM t;
> [f literal_forms.u(a int, b text)]
> (2, null)
UPDATE t SET f = {} WHERE k = 1;
> error invalid
UPDATE t SET l = (list<int>) [1], s = (set<int>) {} WHERE k = 1;
UPDATE t SET l = (frozen<list<int>>) [1] WHERE k = 1;
> error invalid
UPDATE t SET f = (u) {a: 1} WHERE k = 1;
> error invalid
UPDATE t SET f = (frozen<u>) {a: 1} WHERE k = 1;
UPDATE t SET k = CAST(1.5 AS int) WHERE k = 1;
> error invalid
UPDATE t SET l = [CAST(1.5 AS int), CAST(1 AS int)] WHERE k = 1;
> error invalid

== a bound collection is encoded anew, down to its tuples
CREATE TABLE t (k int PRIMARY KEY, v frozen<list<varint>>, b frozen<list<boolean>>, i frozen<list<inet>>, ss frozen<list<frozen<set<int>>>>, p tuple<set<int>>, d frozen<set<decimal>>, m frozen<map<decimal,int>>, f frozen<list<float>>);
> CREATED TABLE literal_forms t
@prepare UPDATE t SET v = ? WHERE k = 1
> binds [v list<varint>] key [] returns []
@execute [b'\x00\x01']
SELECT v FROM t;
> [v list<varint>]
> [1]
@prepare UPDATE t SET b = ? WHERE k = 1
> binds [b list<boolean>] key [] returns []
@execute [b'\x05']
SELECT b FROM t;
> [b list<boolean>]
> [true]
@prepare UPDATE t SET i = ? WHERE k = 1
> binds [i list<inet>] key [] returns []
@execute [b'\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\xff\xff\x01\x02\x03\x04']
SELECT i FROM t;
> [i list<inet>]
> [0x01020304]
@prepare UPDATE t SET ss = ? WHERE k = 1
> binds [ss list<set<int>>] key [] returns []
@execute [[3,1,3]]
SELECT ss FROM t;
> [ss list<set<int>>]
> [{1, 3}]
@prepare UPDATE t SET p = ? WHERE k = 1
> binds [p tuple<set<int>>] key [] returns []
@execute ([3,1,3],)
SELECT p FROM t;
> [p tuple<set<int>>]
> ({3, 1, 3})
@prepare UPDATE t SET d = ? WHERE k = 1
> binds [d set<decimal>] key [] returns []
@execute [b'\x00\x00\x00\x01\x0a', b'\x00\x00\x00\x00\x01']
SELECT d FROM t;
> [d set<decimal>]
> {10e-1}
@prepare UPDATE t SET m = ? WHERE k = 1
> binds [m map<decimal, int>] key [] returns []
@execute {b'\x00\x00\x00\x01\x0a': 1, b'\x00\x00\x00\x00\x01': 2}
SELECT m FROM t;
> [m map<decimal, int>]
> {10e-1: 2}
@prepare UPDATE t SET f = ? WHERE k = 1
> binds [f list<float>] key [] returns []
@execute [b'\x7f\xc0\x00\x01']
SELECT f FROM t;
> [f list<float>]
> [nan]

== a legacy type reads constants like its successor
CREATE TABLE t (k int PRIMARY KEY, a 'DateType', b 'LexicalUUIDType', e 'org.apache.cassandra.db.marshal.Int32Type');
> CREATED TABLE literal_forms t
UPDATE t SET a = '2024-01-01' WHERE k = 1;
SELECT a FROM t;
> [a timestamp]
> 1704067200000
SELECT JSON a FROM t;
> [[json] text]
> '{"a": "2024-01-01 00:00:00.000Z"}'
UPDATE t SET a = 5 WHERE k = 1;
SELECT a FROM t;
> [a timestamp]
> 5
SELECT JSON a FROM t;
> [[json] text]
> '{"a": "1970-01-01 00:00:00.005Z"}'
UPDATE t SET a = 0x01 WHERE k = 1;
> error invalid
SELECT JSON a FROM t;
> [[json] text]
> '{"a": "1970-01-01 00:00:00.005Z"}'
UPDATE t SET b = 3b1f0a00-c8d2-11ee-8000-0123456789ab WHERE k = 1;
SELECT b FROM t;
> [b '~LexicalUUIDType']
> 0x3b1f0a00c8d211ee80000123456789ab
SELECT JSON b FROM t;
> [[json] text]
> '{"b": "3b1f0a00-c8d2-11ee-8000-0123456789ab"}'
UPDATE t SET b = '3b1f0a00-c8d2-11ee-8000-0123456789ab' WHERE k = 1;
SELECT b FROM t;
> [b '~LexicalUUIDType']
> 0x3b1f0a00c8d211ee80000123456789ab
SELECT JSON b FROM t;
> [[json] text]
> '{"b": "3b1f0a00-c8d2-11ee-8000-0123456789ab"}'
UPDATE t SET e = '1' WHERE k = 1;
> error invalid
SELECT JSON e FROM t;
> [[json] text]
> '{"e": null}'
