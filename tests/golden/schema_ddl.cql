== plain options
CREATE TABLE t (k int PRIMARY KEY, v int);
> CREATED TABLE schema_ddl t
ALTER TABLE t WITH comment = 5;
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH comment = all;
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH comment = nope;
> error syntax
ALTER TABLE t WITH comment = null;
> error syntax
ALTER TABLE t WITH comment = {};
> error syntax
ALTER TABLE t WITH comment = true;
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH comment = ?;
> error syntax
ALTER TABLE t WITH "comment" = 'q';
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH "Comment" = 'q';
> error syntax
ALTER TABLE t WITH gc_grace_seconds = 1.0;
> error syntax
ALTER TABLE t WITH gc_grace_seconds = 2147483648;
> error syntax
ALTER TABLE t WITH gc_grace_seconds = -1;
> error config
ALTER TABLE t WITH gc_grace_seconds = '+7';
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH gc_grace_seconds = ' 7';
> error syntax
ALTER TABLE t WITH gc_grace_seconds = {'a': 1};
> error syntax
ALTER TABLE t WITH default_time_to_live = 630720001;
> error config
ALTER TABLE t WITH default_time_to_live = 630720000;
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH default_time_to_live = -1;
> error config
ALTER TABLE t WITH bloom_filter_fp_chance = 0;
> error config
ALTER TABLE t WITH bloom_filter_fp_chance = 0.00006;
> error config
ALTER TABLE t WITH bloom_filter_fp_chance = 0.0001;
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH bloom_filter_fp_chance = 1.1;
> error config
ALTER TABLE t WITH bloom_filter_fp_chance = 'x';
> error syntax
ALTER TABLE t WITH crc_check_chance = -0.1;
> error config
ALTER TABLE t WITH crc_check_chance = 2;
> error config
ALTER TABLE t WITH crc_check_chance = ' 0.5';
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH crc_check_chance = '0.25d';
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH cdc = 'YES';
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH cdc = 2;
> error syntax
ALTER TABLE t WITH allow_auto_snapshot = 'maybe';
> error syntax
ALTER TABLE t WITH incremental_backups = 0;
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH min_index_interval = 0;
> error config
ALTER TABLE t WITH min_index_interval = 4096;
> error config
ALTER TABLE t WITH max_index_interval = 100;
> error config
ALTER TABLE t WITH max_index_interval = 8192;
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH min_index_interval = 4096;
> error config
ALTER TABLE t WITH memtable = 'trie';
> error config
ALTER TABLE t WITH memtable = 'skiplist';
> error config
ALTER TABLE t WITH memtable = default;
ALTER TABLE t WITH memtable = '';
> error config
ALTER TABLE t WITH memtable_flush_period_in_ms = -1;
> error config
ALTER TABLE t WITH memtable_flush_period_in_ms = 1;
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH extensions = {};
ALTER TABLE t WITH extensions = {'a': 0x01};
ALTER TABLE t WITH extensions = 1;
ALTER TABLE t WITH id = 5a1c395e-b41f-11e5-9f22-ba0be0483c18;
> error config
ALTER TABLE t WITH id = 'x';
> error config
ALTER TABLE t WITH read_repair_chance = 0.1;
> error syntax
ALTER TABLE t WITH dclocal_read_repair_chance = 0;
> error syntax
ALTER TABLE t WITH auto_repair = {};
> error config
ALTER TABLE t WITH caching = 'ALL';
> error syntax
ALTER TABLE t WITH caching = {};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH caching = {'keys': null};
> error syntax
ALTER TABLE t WITH caching = {'keys': 'ALL', 'keys': 'ALL'};
> error syntax
ALTER TABLE t WITH caching = {'KEYS': 'ALL'};
> error config
ALTER TABLE t WITH caching = {'rows_per_partition': 0};
ALTER TABLE t WITH caching = {'rows_per_partition': '007'};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH caching = {keys: 'ALL'};
> error syntax
ALTER TABLE t WITH caching = {'ALL'};
> error syntax
ALTER TABLE t WITH caching = {'keys': ['a']};
> error syntax
ALTER TABLE t WITH nope = 1 AND gc_grace_seconds = -1;
> error syntax
ALTER TABLE t WITH speculative_retry = 'MAX(99p,98p)';
> error config
ALTER TABLE t WITH speculative_retry = '0p';
> error config
ALTER TABLE t WITH speculative_retry = '1.2.3ms';
> error config
ALTER TABLE t WITH speculative_retry = '10.9ms';
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH additional_write_policy = '99.123456p';
> UPDATED TABLE schema_ddl t
DESCRIBE t;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'table' | 't' | "CREATE TABLE schema_ddl.t (\n    k int PRIMARY KEY,\n    v int\n) WITH additional_write_policy = '99.1235p'\n    AND allow_auto_snapshot = true\n    AND bloom_filter_fp_chance = 1.0E-4\n    AND caching = {'keys': 'NONE', 'rows_per_partition': '7'}\n    AND cdc = true\n    AND comment = 'q'\n    AND compaction = {'class': 'org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy', 'max_threshold': '32', 'min_threshold': '4'}\n    AND compression = {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'}\n    AND memtable = 'default'\n    AND crc_check_chance = 0.25\n    AND default_time_to_live = 630720000\n    AND extensions = {}\n    AND gc_grace_seconds = 7\n    AND incremental_backups = false\n    AND max_index_interval = 8192\n    AND memtable_flush_period_in_ms = 1\n    AND min_index_interval = 128\n    AND read_repair = 'BLOCKING'\n    AND speculative_retry = '10ms';"
ALTER TABLE t WITH speculative_retry = 'max(1ms , 50percentile)';
> UPDATED TABLE schema_ddl t
SELECT speculative_retry FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [speculative_retry text]
> 'MAX(50p,1ms)'
ALTER TABLE t WITH speculative_retry = '.5p';
> UPDATED TABLE schema_ddl t
SELECT speculative_retry FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [speculative_retry text]
> '0.5p'
ALTER TABLE t WITH speculative_retry = '0ms';
> UPDATED TABLE schema_ddl t
SELECT speculative_retry FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [speculative_retry text]
> '0ms'

== compaction
CREATE TABLE t (k int PRIMARY KEY, v int);
> CREATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'min_threshold': 1};
> error config
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'min_threshold': 33};
> error config
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'max_threshold': 3};
> error config
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'min_threshold': '+4'};
> error config
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'min_threshold': 'x'};
> error config
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'max_threshold': 0};
> error config
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'bucket_low': 2};
> error config
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'bucket_high': 'x'};
> error config
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'min_sstable_size': -1};
> error config
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'min_sstable_size': '1MiB'};
> error config
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'enabled': 'no'};
> error config
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'log_all': 'TRUE'};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'tombstone_threshold': -1};
> error config
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'tombstone_threshold': 5};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'tombstone_compaction_interval': 1.5};
> error config
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'provide_overlapping_tombstones': 'row'};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'provide_overlapping_tombstones': 'x'};
> error config
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'only_purge_repaired_tombstones': 'x'};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'sstable_size_in_mb': 1};
> error config
ALTER TABLE t WITH compaction = {'class': 'LeveledCompactionStrategy', 'sstable_size_in_mb': 0};
> error config
ALTER TABLE t WITH compaction = {'class': 'LeveledCompactionStrategy', 'fanout_size': 0};
> error config
ALTER TABLE t WITH compaction = {'class': 'LeveledCompactionStrategy', 'fanout_size': 90};
> error config
ALTER TABLE t WITH compaction = {'class': 'LeveledCompactionStrategy', 'sstable_size_in_mb': 100000};
> error config
ALTER TABLE t WITH compaction = {'class': 'LeveledCompactionStrategy', 'single_sstable_uplevel': 'x'};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'LeveledCompactionStrategy', 'bucket_low': 0.1};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'LeveledCompactionStrategy', 'min_threshold': 2};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'TimeWindowCompactionStrategy', 'compaction_window_unit': 'days'};
> error config
ALTER TABLE t WITH compaction = {'class': 'TimeWindowCompactionStrategy', 'compaction_window_unit': 'SECONDS'};
> error config
ALTER TABLE t WITH compaction = {'class': 'TimeWindowCompactionStrategy', 'compaction_window_size': 0};
> error config
ALTER TABLE t WITH compaction = {'class': 'TimeWindowCompactionStrategy', 'timestamp_resolution': 'DAYS'};
> error config
ALTER TABLE t WITH compaction = {'class': 'TimeWindowCompactionStrategy', 'timestamp_resolution': 'SECONDS'};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'TimeWindowCompactionStrategy', 'unsafe_aggressive_sstable_expiration': true};
> error config
ALTER TABLE t WITH compaction = {'class': 'TimeWindowCompactionStrategy', 'expired_sstable_check_frequency_seconds': 0};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'min_threshold': 4};
> error config
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'scaling_parameters': 'T1'};
> error config
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'scaling_parameters': 'N,-3, 2'};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'scaling_parameters': 't4'};
> error config
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'scaling_parameters': ''};
> error config
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'target_sstable_size': '1GiB'};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'target_sstable_size': '1 GiB'};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'target_sstable_size': '500KiB'};
> error config
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'target_sstable_size': '2MB'};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'target_sstable_size': 1000000000};
> error config
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'target_sstable_size': '1gib'};
> error config
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'min_sstable_size': '800MiB'};
> error config
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'min_sstable_size': '0B'};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'min_sstable_size': 0};
> error config
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'sstable_growth': '50%'};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'sstable_growth': 2};
> error config
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'base_shard_count': 0};
> error config
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'overlap_inclusion_method': 'single'};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'unsafe_aggressive_sstable_expiration': true};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'max_sstables_to_compact': -1};
> UPDATED TABLE schema_ddl t
ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy', 'flush_size_override': '1B'};
> error config
ALTER TABLE t WITH compaction = {'class': 'DateTieredCompactionStrategy'};
> error config
ALTER TABLE t WITH compaction = {'class': 'sizetieredcompactionstrategy'};
> error config
ALTER TABLE t WITH compaction = {'class': ''};
> error config
ALTER TABLE t WITH compaction = {};
> error config
SELECT compaction FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [compaction map<text, text>]
> {'class': 'org.apache.cassandra.db.compaction.UnifiedCompactionStrategy', 'max_sstables_to_compact': '-1'}

== compression
CREATE TABLE t (k int PRIMARY KEY, v int);
> CREATED TABLE schema_ddl t
ALTER TABLE t WITH compression = {};
> UPDATED TABLE schema_ddl t
SELECT compression FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [compression map<text, text>]
> {'enabled': 'false'}
ALTER TABLE t WITH compression = {'class': ''};
> error config
SELECT compression FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [compression map<text, text>]
> {'enabled': 'false'}
ALTER TABLE t WITH compression = {'enabled': true};
> error config
SELECT compression FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [compression map<text, text>]
> {'enabled': 'false'}
ALTER TABLE t WITH compression = {'enabled': 'x'};
SELECT compression FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [compression map<text, text>]
> {'enabled': 'false'}
ALTER TABLE t WITH compression = {'enabled': false, 'class': 'LZ4Compressor'};
> error config
SELECT compression FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [compression map<text, text>]
> {'enabled': 'false'}
ALTER TABLE t WITH compression = {'class': 'LZ4Compressor', 'enabled': true, 'chunk_length_in_kb': '04'};
> UPDATED TABLE schema_ddl t
SELECT compression FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [compression map<text, text>]
> {'chunk_length_in_kb': '4', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'}
ALTER TABLE t WITH compression = {'class': 'LZ4Compressor', 'chunk_length_in_kb': 0};
> error config
SELECT compression FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [compression map<text, text>]
> {'chunk_length_in_kb': '4', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'}
ALTER TABLE t WITH compression = {'class': 'LZ4Compressor', 'chunk_length_in_kb': 2097152};
> error config
SELECT compression FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [compression map<text, text>]
> {'chunk_length_in_kb': '4', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'}
ALTER TABLE t WITH compression = {'class': 'LZ4Compressor', 'min_compress_ratio': 2};
> UPDATED TABLE schema_ddl t
SELECT compression FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [compression map<text, text>]
> {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor', 'min_compress_ratio': '2.0'}
ALTER TABLE t WITH compression = {'class': 'LZ4Compressor', 'min_compress_ratio': 0.5};
> error config
SELECT compression FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [compression map<text, text>]
> {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor', 'min_compress_ratio': '2.0'}
ALTER TABLE t WITH compression = {'class': 'LZ4Compressor', 'min_compress_ratio': -1};
> error config
SELECT compression FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [compression map<text, text>]
> {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor', 'min_compress_ratio': '2.0'}
ALTER TABLE t WITH compression = {'class': 'LZ4Compressor', 'lz4_compressor_type': 'high', 'lz4_high_compressor_level': 18};
> error config
SELECT compression FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [compression map<text, text>]
> {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor', 'min_compress_ratio': '2.0'}
ALTER TABLE t WITH compression = {'class': 'ZstdCompressor', 'compression_level': -5};
> UPDATED TABLE schema_ddl t
SELECT compression FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [compression map<text, text>]
> {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.ZstdCompressor', 'compression_level': '-5'}
ALTER TABLE t WITH compression = {'class': 'ZstdCompressor', 'compression_level': 23};
> error config
SELECT compression FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [compression map<text, text>]
> {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.ZstdCompressor', 'compression_level': '-5'}
ALTER TABLE t WITH compression = {'class': 'NoopCompressor'};
> UPDATED TABLE schema_ddl t
SELECT compression FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [compression map<text, text>]
> {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.NoopCompressor'}
ALTER TABLE t WITH compression = {'class': 'LZ4Compressor', 'crc_check_chance': 0.5};
> error config
SELECT compression FROM system_schema.tables WHERE keyspace_name = 'schema_ddl';
> [compression map<text, text>]
> {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.NoopCompressor'}

== replication
ALTER KEYSPACE schema_ddl WITH replication = {};
DESCRIBE ONLY KEYSPACE schema_ddl;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'keyspace' | 'schema_ddl' | "CREATE KEYSPACE schema_ddl WITH replication = {'class': 'SimpleStrategy', 'replication_factor': '1'}  AND durable_writes = true;"
ALTER KEYSPACE schema_ddl WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 0};
> UPDATED KEYSPACE schema_ddl
DESCRIBE ONLY KEYSPACE schema_ddl;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'keyspace' | 'schema_ddl' | "CREATE KEYSPACE schema_ddl WITH replication = {'class': 'SimpleStrategy', 'replication_factor': '0'}  AND durable_writes = true;"
ALTER KEYSPACE schema_ddl WITH replication = {'class': 'SimpleStrategy', 'replication_factor': '02'};
> UPDATED KEYSPACE schema_ddl
DESCRIBE ONLY KEYSPACE schema_ddl;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'keyspace' | 'schema_ddl' | "CREATE KEYSPACE schema_ddl WITH replication = {'class': 'SimpleStrategy', 'replication_factor': '02'}  AND durable_writes = true;"
ALTER KEYSPACE schema_ddl WITH replication = {'class': 'SimpleStrategy'};
DESCRIBE ONLY KEYSPACE schema_ddl;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'keyspace' | 'schema_ddl' | "CREATE KEYSPACE schema_ddl WITH replication = {'class': 'SimpleStrategy', 'replication_factor': '02'}  AND durable_writes = true;"
ALTER KEYSPACE schema_ddl WITH replication = {'class': 'NetworkTopologyStrategy'};
> UPDATED KEYSPACE schema_ddl
DESCRIBE ONLY KEYSPACE schema_ddl;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'keyspace' | 'schema_ddl' | "CREATE KEYSPACE schema_ddl WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '2'}  AND durable_writes = true;"
ALTER KEYSPACE schema_ddl WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': 3};
DESCRIBE ONLY KEYSPACE schema_ddl;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'keyspace' | 'schema_ddl' | "CREATE KEYSPACE schema_ddl WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '2'}  AND durable_writes = true;"
ALTER KEYSPACE schema_ddl WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 0};
> error config
DESCRIBE ONLY KEYSPACE schema_ddl;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'keyspace' | 'schema_ddl' | "CREATE KEYSPACE schema_ddl WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '2'}  AND durable_writes = true;"
ALTER KEYSPACE schema_ddl WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1/0', 'nowhere': 0};
> UPDATED KEYSPACE schema_ddl
DESCRIBE ONLY KEYSPACE schema_ddl;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'keyspace' | 'schema_ddl' | "CREATE KEYSPACE schema_ddl WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1/0'}  AND durable_writes = true;"
ALTER KEYSPACE schema_ddl WITH replication = {'class': 'NetworkTopologyStrategy', 'Datacenter1': 1};
> error config
DESCRIBE ONLY KEYSPACE schema_ddl;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'keyspace' | 'schema_ddl' | "CREATE KEYSPACE schema_ddl WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1/0'}  AND durable_writes = true;"
ALTER KEYSPACE schema_ddl WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 1.0};
> error config
DESCRIBE ONLY KEYSPACE schema_ddl;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'keyspace' | 'schema_ddl' | "CREATE KEYSPACE schema_ddl WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1/0'}  AND durable_writes = true;"
ALTER KEYSPACE schema_ddl WITH replication = {'class': 'SimpleStrategy', 'replication_factor': ''};
> error config
DESCRIBE ONLY KEYSPACE schema_ddl;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'keyspace' | 'schema_ddl' | "CREATE KEYSPACE schema_ddl WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1/0'}  AND durable_writes = true;"
ALTER KEYSPACE schema_ddl WITH replication = {'class': 'EverywhereStrategy'};
> error config
DESCRIBE ONLY KEYSPACE schema_ddl;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'keyspace' | 'schema_ddl' | "CREATE KEYSPACE schema_ddl WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1/0'}  AND durable_writes = true;"
ALTER KEYSPACE schema_ddl WITH replication = {'class': 'LocalStrategy'};
> error invalid
DESCRIBE ONLY KEYSPACE schema_ddl;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'keyspace' | 'schema_ddl' | "CREATE KEYSPACE schema_ddl WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1/0'}  AND durable_writes = true;"
ALTER KEYSPACE schema_ddl WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
> UPDATED KEYSPACE schema_ddl
DESCRIBE ONLY KEYSPACE schema_ddl;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'keyspace' | 'schema_ddl' | "CREATE KEYSPACE schema_ddl WITH replication = {'class': 'SimpleStrategy', 'replication_factor': '1'}  AND durable_writes = true;"
CREATE KEYSPACE schema_other WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': 0};
> error config
CREATE KEYSPACE schema_other WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': 'x'};
> error config
CREATE KEYSPACE schema_other WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 'x'};
> error config
CREATE KEYSPACE schema_other WITH replication = {'class': 'SimpleStrategy'} AND durable_writes = 'x';
> error syntax
CREATE KEYSPACE schema_other WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': '+1'} AND durable_writes = 0;
> CREATED KEYSPACE schema_other
DESCRIBE schema_other;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_other' | 'keyspace' | 'schema_other' | "CREATE KEYSPACE schema_other WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1'}  AND durable_writes = false;"
DROP KEYSPACE IF EXISTS schema_other;
> DROPPED KEYSPACE schema_other
CREATE KEYSPACE schema_other;
> error syntax
DROP KEYSPACE IF EXISTS "a-b";
> error invalid
DROP TABLE IF EXISTS "a-b".t;
> error invalid
DROP TABLE IF EXISTS "a-b";

== system keyspaces cannot be changed
CREATE TABLE system.nope (k int PRIMARY KEY) WITH nope = 1;
> error unauthorized
DROP TABLE IF EXISTS system.nope;
> error unauthorized
ALTER TABLE system.nope ADD v int;
> error unauthorized
CREATE TYPE system.nope (a counter);
> error unauthorized
DROP TYPE system.nope;
> error unauthorized
DROP INDEX system.nope;
> error invalid
DROP INDEX IF EXISTS system.nope;
> error invalid
CREATE INDEX ON system.nope (a);
> error unauthorized
DROP MATERIALIZED VIEW IF EXISTS system.nope;
> error invalid
ALTER KEYSPACE system WITH nope = 1;
> error unauthorized
CREATE KEYSPACE system WITH replication = {'class': 'SimpleStrategy'};
> error invalid
CREATE TABLE system_traces.nope (k int PRIMARY KEY) WITH nope = 1;
> error unauthorized
DROP TABLE IF EXISTS system_traces.nope;
> error unauthorized
ALTER TABLE system_traces.nope ADD v int;
> error unauthorized
CREATE TYPE system_traces.nope (a counter);
> error unauthorized
DROP TYPE system_traces.nope;
> error unauthorized
DROP INDEX system_traces.nope;
> error invalid
DROP INDEX IF EXISTS system_traces.nope;
CREATE INDEX ON system_traces.nope (a);
> error unauthorized
DROP MATERIALIZED VIEW IF EXISTS system_traces.nope;
ALTER KEYSPACE system_traces WITH nope = 1;
> error syntax
CREATE KEYSPACE system_traces WITH replication = {'class': 'SimpleStrategy'};
> error already_exists
CREATE TABLE system_virtual_schema.nope (k int PRIMARY KEY) WITH nope = 1;
> error unauthorized
DROP TABLE IF EXISTS system_virtual_schema.nope;
> error unauthorized
ALTER TABLE system_virtual_schema.nope ADD v int;
> error unauthorized
CREATE TYPE system_virtual_schema.nope (a counter);
> error unauthorized
DROP TYPE system_virtual_schema.nope;
> error unauthorized
DROP INDEX system_virtual_schema.nope;
> error invalid
DROP INDEX IF EXISTS system_virtual_schema.nope;
> error invalid
CREATE INDEX ON system_virtual_schema.nope (a);
> error unauthorized
DROP MATERIALIZED VIEW IF EXISTS system_virtual_schema.nope;
> error invalid
ALTER KEYSPACE system_virtual_schema WITH nope = 1;
> error unauthorized
CREATE KEYSPACE system_virtual_schema WITH replication = {'class': 'SimpleStrategy'};
> error invalid
DROP TABLE IF EXISTS "SYSTEM".nope;
> error unauthorized
INSERT INTO system_virtual_schema.keyspaces (keyspace_name) VALUES ('x');
> error invalid
TRUNCATE system_virtual_schema.keyspaces;
> error invalid
SELECT * FROM system_virtual_schema.columns WHERE keyspace_name = 'system_virtual_schema' AND table_name = 'tables';
> [keyspace_name text, table_name text, column_name text, clustering_order text, column_name_bytes blob, kind text, position int, type text]
> 'system_virtual_schema' | 'tables' | 'comment' | 'none' | 0x636f6d6d656e74 | 'regular' | -1 | 'text'
> 'system_virtual_schema' | 'tables' | 'keyspace_name' | 'none' | 0x6b657973706163655f6e616d65 | 'partition_key' | 0 | 'text'
> 'system_virtual_schema' | 'tables' | 'table_name' | 'asc' | 0x7461626c655f6e616d65 | 'clustering' | 0 | 'text'
SELECT key, bootstrapped, cluster_name, cql_version, native_protocol_version, partitioner, release_version FROM system.local;
> [key text, bootstrapped text, cluster_name text, cql_version text, native_protocol_version text, partitioner text, release_version text]
> 'local' | 'COMPLETED' | 'Test Cluster' | '3.4.7' | '5' | 'org.apache.cassandra.dht.Murmur3Partitioner' | '5.0.9'
SELECT * FROM system.peers;
> [peer inet, data_center text, host_id uuid, preferred_ip inet, rack text, release_version text, rpc_address inet, schema_version uuid, tokens set<text>]
SELECT * FROM system.peers_v2;
> [peer inet, peer_port int, data_center text, host_id uuid, native_address inet, native_port int, preferred_ip inet, preferred_port int, rack text, release_version text, schema_version uuid, tokens set<text>]

== types by class name
CREATE TABLE t (k int PRIMARY KEY, v int);
> CREATED TABLE schema_ddl t
ALTER TABLE t ADD c00 '';
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c01 'DateType';
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c02 'LexicalUUIDType';
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c04 'LegacyTimeUUIDType';
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c05 'CompositeType(Int32Type, UTF8Type)';
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c07 'DynamicCompositeType(a=>BytesType,b=>UTF8Type)';
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c08 'ReversedType(Int32Type)';
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c09 'FrozenType(ListType(Int32Type))';
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c10 'ListType(ListType(Int32Type))';
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c11 'TupleType(Int32Type,SetType(UTF8Type))';
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c12 'VectorType(FloatType,2)';
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c13 ' Int32Type ';
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c14 'int';
> error syntax
ALTER TABLE t ADD c15 'ListType';
> error syntax
ALTER TABLE t ADD c16 'ListType(Nope)';
> error syntax
ALTER TABLE t ADD c17 'CompositeType(Nope)';
> error syntax
ALTER TABLE t ADD c18 'DurationType';
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c19 'CounterColumnType';
> error config
ALTER TABLE t ADD c20 'MapType(Int32Type)';
> error syntax
ALTER TABLE t ADD c21 'Int32Type(';
> error syntax
ALTER TABLE t ADD c22 'java.lang.String';
> error syntax
ALTER TABLE t ADD c23 'ListType(DateType)';
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c24 'FrozenType(Int32Type)';
> UPDATED TABLE schema_ddl t
SELECT column_name, type FROM system_schema.columns WHERE keyspace_name = 'schema_ddl';
> [column_name text, type text]
> 'c00' | 'blob'
> 'c01' | 'timestamp'
> 'c02' | "'org.apache.cassandra.db.marshal.LexicalUUIDType'"
> 'c04' | 'timeuuid'
> 'c05' | "'org.apache.cassandra.db.marshal.CompositeType(org.apache.cassandra.db.marshal.Int32Type,org.apache.cassandra.db.marshal.UTF8Type)'"
> 'c07' | "'org.apache.cassandra.db.marshal.DynamicCompositeType(a=>org.apache.cassandra.db.marshal.BytesType,b=>org.apache.cassandra.db.marshal.UTF8Type)'"
> 'c08' | 'int'
> 'c09' | 'frozen<list<int>>'
> 'c10' | 'list<frozen<list<int>>>'
> 'c11' | 'frozen<tuple<int, frozen<set<text>>>>'
> 'c12' | 'vector<float, 2>'
> 'c13' | 'int'
> 'c18' | 'duration'
> 'c23' | 'list<timestamp>'
> 'c24' | 'int'
> 'k' | 'int'
> 'v' | 'int'
ALTER TABLE t ADD s set<'DurationType'>;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD l list<'ListType(Int32Type)'>;
> UPDATED TABLE schema_ddl t
CREATE TABLE r (k int, c 'ReversedType(Int32Type)', PRIMARY KEY (k, c));
> CREATED TABLE schema_ddl r
DESCRIBE r;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'table' | 'r' | "CREATE TABLE schema_ddl.r (\n    k int,\n    c int,\n    PRIMARY KEY (k, c)\n) WITH CLUSTERING ORDER BY (c DESC)\n    AND additional_write_policy = '99p'\n    AND allow_auto_snapshot = true\n    AND bloom_filter_fp_chance = 0.01\n    AND caching = {'keys': 'ALL', 'rows_per_partition': 'NONE'}\n    AND cdc = false\n    AND comment = ''\n    AND compaction = {'class': 'org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy', 'max_threshold': '32', 'min_threshold': '4'}\n    AND compression = {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'}\n    AND memtable = 'default'\n    AND crc_check_chance = 1.0\n    AND default_time_to_live = 0\n    AND extensions = {}\n    AND gc_grace_seconds = 864000\n    AND incremental_backups = true\n    AND max_index_interval = 2048\n    AND memtable_flush_period_in_ms = 0\n    AND min_index_interval = 128\n    AND read_repair = 'BLOCKING'\n    AND speculative_retry = '99p';"

== a dropped column returns with a type that stores alike
CREATE TYPE p (x int);
> CREATED TYPE schema_ddl p
CREATE TABLE t (k int PRIMARY KEY, c0 int, c1 text, c2 varint, c3 bigint, c4 timestamp, c5 bigint, c6 int, c7 timeuuid, c8 uuid, c9 bigint, c10 inet, c11 tuple<int>, c12 frozen<list<int>>, c13 frozen<p>, c14 frozen<p>, c15 frozen<p>, c16 tuple<int>, c17 tuple<int>, c18 tuple<int, int>, c19 list<ascii>, c20 list<int>, c21 set<ascii>, c22 set<bigint>, c23 map<int, text>, c24 frozen<list<int>>, c25 frozen<list<text>>, c26 frozen<set<text>>, c27 list<frozen<p>>, c28 set<frozen<p>>, c29 vector<int, 2>, c30 vector<int, 2>, c31 vector<text, 2>, c32 vector<frozen<p>, 1>, c33 duration, c34 smallint, c35 list<text>);
> CREATED TABLE schema_ddl t
ALTER TABLE t DROP (c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15, c16, c17, c18, c19, c20, c21, c22, c23, c24, c25, c26, c27, c28, c29, c30, c31, c32, c33, c34, c35);
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c0 blob;
> error invalid
ALTER TABLE t ADD c1 blob;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c2 blob;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c3 timestamp;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c4 bigint;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c5 time;
> error invalid
ALTER TABLE t ADD c6 date;
> error invalid
ALTER TABLE t ADD c7 uuid;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c8 timeuuid;
> error invalid
ALTER TABLE t ADD c9 varint;
> error invalid
ALTER TABLE t ADD c10 blob;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c11 blob;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c12 blob;
> error invalid
ALTER TABLE t ADD c13 blob;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c14 frozen<p>;
> error invalid
ALTER TABLE t ADD c15 tuple<int>;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c16 frozen<p>;
> error invalid
ALTER TABLE t ADD c17 tuple<varint, int>;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c18 tuple<int>;
> error invalid
ALTER TABLE t ADD c19 list<text>;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c20 list<varint>;
> error invalid
ALTER TABLE t ADD c21 set<text>;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c22 set<timestamp>;
> error invalid
ALTER TABLE t ADD c23 map<int, blob>;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c24 frozen<list<varint>>;
> error invalid
ALTER TABLE t ADD c25 frozen<list<blob>>;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c26 frozen<set<blob>>;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c27 list<frozen<p>>;
> error invalid
ALTER TABLE t ADD c28 set<frozen<p>>;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c29 vector<int, 2>;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c30 vector<int, 3>;
> error invalid
ALTER TABLE t ADD c31 blob;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c32 vector<frozen<p>, 1>;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c33 blob;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD c34 varint;
> error invalid
ALTER TABLE t ADD c35 blob;
> error invalid

== what can be indexed
CREATE TYPE p (x int);
> CREATED TYPE schema_ddl p
CREATE TABLE t (k int PRIMARY KEY, c0 blob, c1 boolean, c2 inet, c3 decimal, c4 list<blob>, c5 list<frozen<list<int>>>, c6 set<frozen<p>>, c7 list<tuple<int>>, c8 tuple<blob>, c9 frozen<p>, c10 p, c11 vector<int, 2>, c12 vector<float, 1>, c13 vector<float, 2>, c14 list<vector<float, 2>>, c15 'DateType', c16 'LexicalUUIDType', c17 frozen<list<blob>>, c18 map<blob, int>, c19 map<int, blob>, c20 map<frozen<p>, text>, c21 map<text, frozen<list<int>>>, c22 list<duration>, c23 vector<duration, 1>);
> CREATED TABLE schema_ddl t
CREATE INDEX ON t (c0) USING 'sai';
> error invalid
CREATE INDEX ON t (c0);
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c1) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c1);
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c2) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c2);
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c3) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c3);
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c4) USING 'sai';
> error invalid
CREATE INDEX ON t (c4);
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c5) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c5);
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c6) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c6);
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c7) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c7);
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c8) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c8);
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c9) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c9);
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c10) USING 'sai';
> error invalid
CREATE INDEX ON t (c10);
> error invalid
CREATE INDEX ON t (c11) USING 'sai';
> error invalid
CREATE INDEX ON t (c11);
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c12) USING 'sai';
> error invalid
CREATE INDEX ON t (c12);
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c13) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c13);
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c14) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c14);
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c15) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c15);
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c16) USING 'sai';
> error invalid
CREATE INDEX ON t (c16);
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (full(c17)) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (full(c17));
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (keys(c18)) USING 'sai';
> error invalid
CREATE INDEX ON t (keys(c18));
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (values(c18)) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (values(c18));
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (entries(c18)) USING 'sai';
> error invalid
CREATE INDEX ON t (entries(c18));
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (keys(c19)) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (keys(c19));
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (values(c19)) USING 'sai';
> error invalid
CREATE INDEX ON t (values(c19));
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (entries(c19)) USING 'sai';
> error invalid
CREATE INDEX ON t (entries(c19));
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (keys(c20)) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (keys(c20));
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (values(c20)) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (values(c20));
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (entries(c20)) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (entries(c20));
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (keys(c21)) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (keys(c21));
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (values(c21)) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (values(c21));
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (entries(c21)) USING 'sai';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (entries(c21));
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (c22) USING 'sai';
> error invalid
CREATE INDEX ON t (c22);
> error invalid
CREATE INDEX ON t (c23) USING 'sai';
> error invalid
CREATE INDEX ON t (c23);
> UPDATED TABLE schema_ddl t

== index options
CREATE TABLE t (k int, c text, s text STATIC, a text, b ascii, n int, "a b" int, "Q" int, m map<text, text>, f frozen<list<text>>, e vector<float, 2>, PRIMARY KEY (k, c));
> CREATED TABLE schema_ddl t
CREATE CUSTOM INDEX ON t (a);
> error config
CREATE CUSTOM INDEX ON t (a) USING 'legacy_local_table';
> error config
CREATE INDEX ON t (a) USING 'LEGACY_local_table';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (a) WITH OPTIONS = {};
> error invalid
CREATE INDEX ON t (a) WITH nope = 1;
> error syntax
CREATE INDEX ON t (a) USING 'sai' WITH OPTIONS = 1;
> error syntax
CREATE INDEX ON t (a) USING 'nope';
> error config
CREATE INDEX ON t (a) USING 'SASIIndex';
> error config
CREATE INDEX ON t () USING 'sai';
> error invalid
CREATE INDEX ON t (a, b) USING 'sai';
> error invalid
CREATE INDEX ON t ();
> error invalid
CREATE INDEX "a-b" ON t (b);
> error config
CREATE INDEX schema_ddl.i ON t (b);
> error syntax
CREATE INDEX ON t ("a b");
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t ("a b") USING 'sai';
> error invalid
CREATE INDEX ON t ("Q") USING 'SAI';
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (a) USING 'sai' WITH OPTIONS = {'nope': 1};
> error config
CREATE INDEX ON t (a) USING 'sai' WITH OPTIONS = {'target': 'a'};
> error invalid
CREATE INDEX ON t (a) USING 'sai' WITH OPTIONS = {'ascii': 'x'};
> error invalid
CREATE INDEX ON t (a) USING 'storageattachedindex' WITH OPTIONS = {'normalize': 'TRUE', 'ascii': false};
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (a) USING 'sai';
> error invalid
CREATE INDEX IF NOT EXISTS ON t (a) USING 'sai';
> error invalid
CREATE INDEX ON t (c) USING 'sai' WITH OPTIONS = {'ascii': true};
> error invalid
CREATE INDEX ON t (n) USING 'sai' WITH OPTIONS = {'ascii': true};
> error invalid
CREATE INDEX ON t (s) USING 'sai' WITH OPTIONS = {'ascii': true};
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (keys(m)) USING 'sai' WITH OPTIONS = {'ascii': true};
> UPDATED TABLE schema_ddl t
CREATE INDEX ON t (entries(m)) USING 'sai' WITH OPTIONS = {'ascii': true};
> error invalid
CREATE INDEX ON t (full(f)) USING 'sai' WITH OPTIONS = {'ascii': true};
> error invalid
CREATE INDEX ON t (b) USING 'sai' WITH OPTIONS = {'similarity_function': 'cosine'};
> error invalid
CREATE INDEX ON t (e) USING 'sai' WITH OPTIONS = {'similarity_function': 'x'};
> error invalid
CREATE INDEX ON t (e) USING 'sai' WITH OPTIONS = {'maximum_node_connections': 4};
> error invalid
CREATE INDEX ON t (e) USING 'sai' WITH OPTIONS = {'optimize_for': 'Recall', 'similarity_function': 'Euclidean'};
> UPDATED TABLE schema_ddl t
CREATE INDEX t ON t (m);
> UPDATED TABLE schema_ddl t
SELECT index_name, kind, options FROM system_schema.indexes WHERE keyspace_name = 'schema_ddl';
> [index_name text, kind text, options map<text, text>]
> 't' | 'COMPOSITES' | {'target': 'values(m)'}
> 't_Q_idx' | 'CUSTOM' | {'class_name': 'SAI', 'target': '"Q"'}
> 't_a_idx' | 'COMPOSITES' | {'target': 'a'}
> 't_a_idx_1' | 'CUSTOM' | {'ascii': 'false', 'class_name': 'storageattachedindex', 'normalize': 'TRUE', 'target': 'a'}
> 't_ab_idx' | 'COMPOSITES' | {'target': '"a b"'}
> 't_e_idx' | 'CUSTOM' | {'class_name': 'sai', 'optimize_for': 'Recall', 'similarity_function': 'Euclidean', 'target': 'e'}
> 't_m_idx' | 'CUSTOM' | {'ascii': 'true', 'class_name': 'sai', 'target': 'keys(m)'}
> 't_s_idx' | 'CUSTOM' | {'ascii': 'true', 'class_name': 'sai', 'target': 's'}
DESCRIBE t;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'table' | 't' | 'CREATE TABLE schema_ddl.t (\n    k int,\n    c text,\n    s text static,\n    "Q" int,\n    a text,\n    "a b" int,\n    b ascii,\n    e vector<float, 2>,\n    f frozen<list<text>>,\n    n int,\n    m map<text, text>,\n    PRIMARY KEY (k, c)\n) WITH CLUSTERING ORDER BY (c ASC)\n    AND additional_write_policy = \'99p\'\n    AND allow_auto_snapshot = true\n    AND bloom_filter_fp_chance = 0.01\n    AND caching = {\'keys\': \'ALL\', \'rows_per_partition\': \'NONE\'}\n    AND cdc = false\n    AND comment = \'\'\n    AND compaction = {\'class\': \'org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy\', \'max_threshold\': \'32\', \'min_threshold\': \'4\'}\n    AND compression = {\'chunk_length_in_kb\': \'16\', \'class\': \'org.apache.cassandra.io.compress.LZ4Compressor\'}\n    AND memtable = \'default\'\n    AND crc_check_chance = 1.0\n    AND default_time_to_live = 0\n    AND extensions = {}\n    AND gc_grace_seconds = 864000\n    AND incremental_backups = true\n    AND max_index_interval = 2048\n    AND memtable_flush_period_in_ms = 0\n    AND min_index_interval = 128\n    AND read_repair = \'BLOCKING\'\n    AND speculative_retry = \'99p\';'
> 'schema_ddl' | 'index' | 't' | 'CREATE INDEX t ON schema_ddl.t (values(m));'
> 'schema_ddl' | 'index' | 't_a_idx' | 'CREATE INDEX t_a_idx ON schema_ddl.t (a);'
> 'schema_ddl' | 'index' | 't_a_idx_1' | "CREATE CUSTOM INDEX t_a_idx_1 ON schema_ddl.t (a) USING 'storageattachedindex' WITH OPTIONS = {'ascii': 'false', 'normalize': 'TRUE'};"
> 'schema_ddl' | 'index' | 't_ab_idx' | 'CREATE INDEX t_ab_idx ON schema_ddl.t ("a b");'
> 'schema_ddl' | 'index' | 't_e_idx' | "CREATE CUSTOM INDEX t_e_idx ON schema_ddl.t (e) USING 'sai' WITH OPTIONS = {'optimize_for': 'Recall', 'similarity_function': 'Euclidean'};"
> 'schema_ddl' | 'index' | 't_m_idx' | "CREATE CUSTOM INDEX t_m_idx ON schema_ddl.t (keys(m)) USING 'sai' WITH OPTIONS = {'ascii': 'true'};"
> 'schema_ddl' | 'index' | '"t_Q_idx"' | 'CREATE CUSTOM INDEX "t_Q_idx" ON schema_ddl.t ("Q") USING \'SAI\';'
> 'schema_ddl' | 'index' | 't_s_idx' | "CREATE CUSTOM INDEX t_s_idx ON schema_ddl.t (s) USING 'sai' WITH OPTIONS = {'ascii': 'true'};"
DESCRIBE t_q_idx;
> error invalid
DESCRIBE "t_Q_idx";
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'index' | '"t_Q_idx"' | 'CREATE CUSTOM INDEX "t_Q_idx" ON schema_ddl.t ("Q") USING \'SAI\';'
SELECT * FROM system_schema.indexes WHERE keyspace_name = 'schema_ddl' AND table_name > 't';
> [keyspace_name text, table_name text, index_name text, kind text, options map<text, text>]

== views follow their table
CREATE TYPE p (x int);
> CREATED TYPE schema_ddl p
CREATE TABLE t (k int, c int, d text, v int, u frozen<p>, l list<int>, PRIMARY KEY (k, c, d)) WITH CLUSTERING ORDER BY (c DESC, d DESC);
> CREATED TABLE schema_ddl t
CREATE MATERIALIZED VIEW a AS SELECT * FROM t WHERE k IS NOT NULL AND c IN (1, 2) AND d > 'it' AND v IS NOT NULL PRIMARY KEY (v, k, c, d);
> CREATED TABLE schema_ddl a
CREATE MATERIALIZED VIEW b AS SELECT k, k, c, d FROM t WHERE k = (int) -1 AND (c, d) > (1, blobAsText(0x61)) PRIMARY KEY (d, c, k) WITH CLUSTERING ORDER BY (c ASC, k DESC);
> CREATED TABLE schema_ddl b
CREATE MATERIALIZED VIEW e AS SELECT * FROM t WHERE u IS NOT NULL AND k = 1 AND (c, d) IN ((1, 'a')) PRIMARY KEY (u, k, c, d);
> CREATED TABLE schema_ddl e
ALTER TABLE t RENAME c TO "C";
> UPDATED TABLE schema_ddl t
ALTER TABLE t ADD (w int, s int STATIC);
> UPDATED TABLE schema_ddl t
ALTER TYPE p ADD y int;
> error invalid
ALTER TYPE p RENAME x TO z;
> UPDATED TYPE schema_ddl p
SELECT view_name, where_clause FROM system_schema.views WHERE keyspace_name = 'schema_ddl';
> [view_name text, where_clause text]
> 'a' | 'k IS NOT NULL AND "C" IN (1, 2) AND d > \'it\' AND v IS NOT NULL'
> 'b' | 'k = (int)-1 AND ("C", d) > (1, blobastext(0x61))'
> 'e' | 'u IS NOT NULL AND k = 1 AND ("C", d) IN ((1, \'a\'))'
SELECT table_name, column_name, clustering_order, kind, position FROM system_schema.columns WHERE keyspace_name = 'schema_ddl';
> [table_name text, column_name text, clustering_order text, kind text, position int]
> 'a' | 'C' | 'desc' | 'clustering' | 1
> 'a' | 'd' | 'desc' | 'clustering' | 2
> 'a' | 'k' | 'asc' | 'clustering' | 0
> 'a' | 'l' | 'none' | 'regular' | -1
> 'a' | 'u' | 'none' | 'regular' | -1
> 'a' | 'v' | 'none' | 'partition_key' | 0
> 'a' | 'w' | 'none' | 'regular' | -1
> 'b' | 'C' | 'asc' | 'clustering' | 0
> 'b' | 'd' | 'none' | 'partition_key' | 0
> 'b' | 'k' | 'desc' | 'clustering' | 1
> 'e' | 'C' | 'desc' | 'clustering' | 1
> 'e' | 'd' | 'desc' | 'clustering' | 2
> 'e' | 'k' | 'asc' | 'clustering' | 0
> 'e' | 'l' | 'none' | 'regular' | -1
> 'e' | 'u' | 'none' | 'partition_key' | 0
> 'e' | 'v' | 'none' | 'regular' | -1
> 'e' | 'w' | 'none' | 'regular' | -1
> 't' | 'C' | 'desc' | 'clustering' | 0
> 't' | 'd' | 'desc' | 'clustering' | 1
> 't' | 'k' | 'none' | 'partition_key' | 0
> 't' | 'l' | 'none' | 'regular' | -1
> 't' | 's' | 'none' | 'static' | -1
> 't' | 'u' | 'none' | 'regular' | -1
> 't' | 'v' | 'none' | 'regular' | -1
> 't' | 'w' | 'none' | 'regular' | -1
DESCRIBE a;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'materialized_view' | 'a' | 'CREATE MATERIALIZED VIEW schema_ddl.a AS\n    SELECT *\n    FROM schema_ddl.t\n    WHERE k IS NOT NULL AND "C" IN (1, 2) AND d > \'it\' AND v IS NOT NULL\n    PRIMARY KEY (v, k, "C", d)\n WITH CLUSTERING ORDER BY (k ASC, "C" DESC, d DESC)\n    AND additional_write_policy = \'99p\'\n    AND allow_auto_snapshot = true\n    AND bloom_filter_fp_chance = 0.01\n    AND caching = {\'keys\': \'ALL\', \'rows_per_partition\': \'NONE\'}\n    AND cdc = false\n    AND comment = \'\'\n    AND compaction = {\'class\': \'org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy\', \'max_threshold\': \'32\', \'min_threshold\': \'4\'}\n    AND compression = {\'chunk_length_in_kb\': \'16\', \'class\': \'org.apache.cassandra.io.compress.LZ4Compressor\'}\n    AND memtable = \'default\'\n    AND crc_check_chance = 1.0\n    AND extensions = {}\n    AND gc_grace_seconds = 864000\n    AND incremental_backups = true\n    AND max_index_interval = 2048\n    AND memtable_flush_period_in_ms = 0\n    AND min_index_interval = 128\n    AND read_repair = \'BLOCKING\'\n    AND speculative_retry = \'99p\';'
DESCRIBE TABLE a;
> error invalid
DESCRIBE TABLES;
> [keyspace_name text, type text, name text]
> 'schema_ddl' | 'table' | 't'
CREATE MATERIALIZED VIEW IF NOT EXISTS t AS SELECT * FROM t WHERE k IS NOT NULL PRIMARY KEY (k);
> error invalid
DROP TABLE IF EXISTS a;
> error invalid
DROP MATERIALIZED VIEW t;
> error invalid
DROP MATERIALIZED VIEW IF EXISTS t;
ALTER MATERIALIZED VIEW IF EXISTS t WITH comment = 'c';
ALTER MATERIALIZED VIEW a WITH gc_grace_seconds = 0;
> error invalid
ALTER MATERIALIZED VIEW a WITH default_time_to_live = 0;
ALTER TABLE t WITH gc_grace_seconds = 0;
> error invalid
CREATE TABLE o (k int PRIMARY KEY, v int);
> CREATED TABLE schema_ddl o
CREATE MATERIALIZED VIEW m AS SELECT * FROM o PRIMARY KEY (k);
> error invalid
CREATE MATERIALIZED VIEW m AS SELECT * FROM o WHERE k = 'x' PRIMARY KEY (k);
> error invalid
CREATE MATERIALIZED VIEW m AS SELECT * FROM o WHERE k = ? PRIMARY KEY (k);
> error invalid
CREATE MATERIALIZED VIEW m AS SELECT * FROM o WHERE k != 1 PRIMARY KEY (k);
> error invalid
CREATE MATERIALIZED VIEW m AS SELECT (k) FROM o WHERE k = 1 PRIMARY KEY (k);
> error invalid
CREATE MATERIALIZED VIEW m AS SELECT DISTINCT k FROM o WHERE k = 1 PRIMARY KEY (k);
> error syntax
CREATE MATERIALIZED VIEW "m m" AS SELECT * FROM o WHERE k = 1 PRIMARY KEY (k);
> error config
CREATE MATERIALIZED VIEW m AS SELECT * FROM o WHERE k = 1 PRIMARY KEY (k) WITH default_time_to_live = -1;
> error config
CREATE MATERIALIZED VIEW m AS SELECT * FROM o WHERE k = 1 PRIMARY KEY (k) WITH nope = 1 AND caching = {'a': 1};
> error syntax
CREATE MATERIALIZED VIEW m AS SELECT * FROM o WHERE k > 1 AND v IS NOT NULL PRIMARY KEY (k) WITH gc_grace_seconds = 0;
> CREATED TABLE schema_ddl m
CREATE MATERIALIZED VIEW n AS SELECT * FROM o WHERE k IS NOT NULL AND k IS NOT NULL AND k IN () PRIMARY KEY (k);
> CREATED TABLE schema_ddl n

== tables and types
CREATE TABLE t (k int, c int, z int STATIC, y list<int> STATIC, b set<int>, d int, a text, PRIMARY KEY (k, c)) WITH id = 5a1c395e-b41f-11e5-9f22-ba0be0483c19;
> CREATED TABLE schema_ddl t
ALTER TABLE t DROP d USING TIMESTAMP 1000;
> UPDATED TABLE schema_ddl t
ALTER TABLE t DROP (a, a) USING TIMESTAMP 2000;
> UPDATED TABLE schema_ddl t
ALTER TABLE t DROP b USING TIMESTAMP 99999999999999999999;
> error syntax
ALTER TABLE t ADD a blob;
> UPDATED TABLE schema_ddl t
DESCRIBE TABLE t WITH INTERNALS;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'table' | 't' | "CREATE TABLE schema_ddl.t (\n    k int,\n    c int,\n    z int static,\n    y list<int> static,\n    b set<int>,\n    a text,\n    d int,\n    PRIMARY KEY (k, c)\n) WITH ID = 5a1c395e-b41f-11e5-9f22-ba0be0483c19\n    AND CLUSTERING ORDER BY (c ASC)\n    AND additional_write_policy = '99p'\n    AND allow_auto_snapshot = true\n    AND bloom_filter_fp_chance = 0.01\n    AND caching = {'keys': 'ALL', 'rows_per_partition': 'NONE'}\n    AND cdc = false\n    AND comment = ''\n    AND compaction = {'class': 'org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy', 'max_threshold': '32', 'min_threshold': '4'}\n    AND compression = {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'}\n    AND memtable = 'default'\n    AND crc_check_chance = 1.0\n    AND default_time_to_live = 0\n    AND extensions = {}\n    AND gc_grace_seconds = 864000\n    AND incremental_backups = true\n    AND max_index_interval = 2048\n    AND memtable_flush_period_in_ms = 0\n    AND min_index_interval = 128\n    AND read_repair = 'BLOCKING'\n    AND speculative_retry = '99p';\nALTER TABLE schema_ddl.t DROP a USING TIMESTAMP 2000;\nALTER TABLE schema_ddl.t ADD a blob;\nALTER TABLE schema_ddl.t DROP d USING TIMESTAMP 1000;"
SELECT * FROM system_schema.dropped_columns WHERE keyspace_name = 'schema_ddl';
> [keyspace_name text, table_name text, column_name text, dropped_time timestamp, kind text, type text]
> 'schema_ddl' | 't' | 'a' | 2 | 'regular' | 'text'
> 'schema_ddl' | 't' | 'd' | 1 | 'regular' | 'int'
ALTER TABLE t RENAME IF EXISTS nope TO x;
> error invalid
ALTER TABLE t RENAME k TO c AND c TO k;
> error invalid
ALTER TABLE t RENAME k TO x AND k TO w;
> UPDATED TABLE schema_ddl t
ALTER TABLE t RENAME c TO d;
> UPDATED TABLE schema_ddl t
SELECT * FROM t;
> [w int, d int, y list<int>, z int, a blob, b set<int>]
CREATE TABLE IF NOT EXISTS t (k int);
> error invalid
CREATE TABLE IF NOT EXISTS t (k int PRIMARY KEY, k int);
> error invalid
CREATE TABLE IF NOT EXISTS t (k nope PRIMARY KEY) WITH gc_grace_seconds = -1;
CREATE TABLE IF NOT EXISTS t (k int PRIMARY KEY) WITH gc_grace_seconds = 'x';
> error syntax
CREATE TABLE IF NOT EXISTS t (k int PRIMARY KEY) WITH compaction = {'class': 'x'};
> error config
CREATE TABLE w (k int PRIMARY KEY STATIC);
> error syntax
CREATE TABLE w (k int STATIC PRIMARY KEY);
> error invalid
CREATE TABLE w (k counter PRIMARY KEY);
> error invalid
CREATE TABLE w (k tuple<duration> PRIMARY KEY);
> error invalid
CREATE TABLE w (k vector<duration, 1> PRIMARY KEY);
> CREATED TABLE schema_ddl w
CREATE TABLE x (k int, a int, b int, PRIMARY KEY (k, a, b)) WITH CLUSTERING ORDER BY (a DESC) AND CLUSTERING ORDER BY (b DESC);
> CREATED TABLE schema_ddl x
CREATE TABLE c (k int, c int, n counter STATIC, PRIMARY KEY (k, c));
> CREATED TABLE schema_ddl c
ALTER TABLE c DROP n;
> UPDATED TABLE schema_ddl c
ALTER TABLE c ADD v int;
> error config
ALTER TABLE c WITH default_time_to_live = 1;
> error invalid
CREATE TYPE "B" (x int, y int);
> CREATED TYPE schema_ddl B
CREATE TYPE c (x int);
> CREATED TYPE schema_ddl c
CREATE TYPE a (c frozen<c>, b list<frozen<"B">>, "select" tuple<int>);
> CREATED TYPE schema_ddl a
CREATE TYPE d (x list<c>);
> error invalid
CREATE TYPE d (x int, X int);
> error invalid
CREATE TYPE d (x frozen<d>);
> error invalid
ALTER TYPE "B" RENAME x TO y AND y TO x;
> UPDATED TYPE schema_ddl B
ALTER TYPE "B" RENAME x TO x;
ALTER TYPE "B" RENAME x TO y;
> error invalid
ALTER TYPE "B" RENAME IF EXISTS q TO y;
ALTER TYPE "B" ADD IF NOT EXISTS x nope;
> error invalid
ALTER TYPE "B" ALTER x TYPE int;
> error invalid
ALTER TYPE "B" DROP x;
> error syntax
CREATE TABLE y (k int PRIMARY KEY, v c);
> CREATED TABLE schema_ddl y
ALTER TYPE c ADD l list<int>;
> UPDATED TYPE schema_ddl c
ALTER TABLE y ADD w c;
> error invalid
DESCRIBE TYPES;
> [keyspace_name text, type text, name text]
> 'schema_ddl' | 'type' | 'a'
> 'schema_ddl' | 'type' | '"B"'
> 'schema_ddl' | 'type' | 'c'
DESCRIBE TYPE a;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'type' | 'a' | 'CREATE TYPE schema_ddl.a (\n    c frozen<c>,\n    b list<frozen<"B">>,\n    "select" frozen<tuple<int>>\n);'
SELECT * FROM system_schema.types WHERE keyspace_name = 'schema_ddl';
> [keyspace_name text, type_name text, field_names list<text>, field_types list<text>]
> 'schema_ddl' | 'B' | ['y', 'x'] | ['int', 'int']
> 'schema_ddl' | 'a' | ['c', 'b', 'select'] | ['frozen<c>', 'list<frozen<"B">>', 'frozen<tuple<int>>']
> 'schema_ddl' | 'c' | ['x', 'l'] | ['int', 'list<int>']
DESCRIBE FUNCTIONS;
> [keyspace_name text, type text, name text]
DESCRIBE AGGREGATES;
> [keyspace_name text, type text, name text]
DESCRIBE FUNCTION f;
> error invalid
DESCRIBE type;
> error invalid
DESCRIBE;
> error syntax
DESC COLUMNFAMILIES;
> [keyspace_name text, type text, name text]
> 'schema_ddl' | 'table' | 'c'
> 'schema_ddl' | 'table' | 't'
> 'schema_ddl' | 'table' | 'w'
> 'schema_ddl' | 'table' | 'x'
> 'schema_ddl' | 'table' | 'y'
DESCRIBE MATERIALIZED VIEWS;
> error syntax
@prepare DESCRIBE TYPES;
> binds [] key [] returns []
@execute
> [keyspace_name text, type text, name text]
> 'schema_ddl' | 'type' | 'a'
> 'schema_ddl' | 'type' | '"B"'
> 'schema_ddl' | 'type' | 'c'
@prepare DROP TABLE x;
> binds [] key [] returns []
@execute
> DROPPED TABLE schema_ddl x

== types are described after those that they use
CREATE TYPE c (x int);
> CREATED TYPE schema_ddl c
CREATE TYPE "Z" (x int);
> CREATED TYPE schema_ddl Z
CREATE TYPE b (x map<frozen<c>, frozen<"Z">>);
> CREATED TYPE schema_ddl b
CREATE TYPE a (x frozen<b>);
> CREATED TYPE schema_ddl a
CREATE TYPE "table" ("default" int, "mbean" int, "replace" int, "unset" int, "nan" int, "p1d" int, "columnfamilies" int);
> CREATED TYPE schema_ddl table
DESCRIBE KEYSPACE schema_ddl WITH INTERNALS;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'keyspace' | 'schema_ddl' | "CREATE KEYSPACE schema_ddl WITH replication = {'class': 'SimpleStrategy', 'replication_factor': '1'}  AND durable_writes = true;"
> 'schema_ddl' | 'type' | '"Z"' | 'CREATE TYPE schema_ddl."Z" (\n    x int\n);'
> 'schema_ddl' | 'type' | 'c' | 'CREATE TYPE schema_ddl.c (\n    x int\n);'
> 'schema_ddl' | 'type' | 'b' | 'CREATE TYPE schema_ddl.b (\n    x map<frozen<c>, frozen<"Z">>\n);'
> 'schema_ddl' | 'type' | 'a' | 'CREATE TYPE schema_ddl.a (\n    x frozen<b>\n);'
> 'schema_ddl' | 'type' | '"table"' | 'CREATE TYPE schema_ddl."table" (\n    default int,\n    mbean int,\n    replace int,\n    unset int,\n    "nan" int,\n    p1d int,\n    columnfamilies int\n);'

== masks
CREATE TABLE t (k int MASKED WITH DEFAULT PRIMARY KEY, a text MASKED WITH mask_inner(1, null), b text MASKED WITH system.mask_replace('none'), c list<int> MASKED WITH mask_null(), d timestamp MASKED WITH mask_replace(0), e frozen<list<int>> MASKED WITH mask_replace([1]), f blob MASKED WITH mask_hash('SHA-1'));
> CREATED TABLE schema_ddl t
DESCRIBE t;
> [keyspace_name text, type text, name text, create_statement text]
> 'schema_ddl' | 'table' | 't' | "CREATE TABLE schema_ddl.t (\n    k int MASKED WITH system.mask_default() PRIMARY KEY,\n    a text MASKED WITH system.mask_inner(1, null),\n    b text MASKED WITH system.mask_replace('none'),\n    d timestamp MASKED WITH system.mask_replace('1970-01-01T00:00:00.000Z'),\n    e frozen<list<int>> MASKED WITH system.mask_replace([1]),\n    f blob MASKED WITH system.mask_hash('SHA-1'),\n    c list<int> MASKED WITH system.mask_null()\n) WITH additional_write_policy = '99p'\n    AND allow_auto_snapshot = true\n    AND bloom_filter_fp_chance = 0.01\n    AND caching = {'keys': 'ALL', 'rows_per_partition': 'NONE'}\n    AND cdc = false\n    AND comment = ''\n    AND compaction = {'class': 'org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy', 'max_threshold': '32', 'min_threshold': '4'}\n    AND compression = {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'}\n    AND memtable = 'default'\n    AND crc_check_chance = 1.0\n    AND default_time_to_live = 0\n    AND extensions = {}\n    AND gc_grace_seconds = 864000\n    AND incremental_backups = true\n    AND max_index_interval = 2048\n    AND memtable_flush_period_in_ms = 0\n    AND min_index_interval = 128\n    AND read_repair = 'BLOCKING'\n    AND speculative_retry = '99p';"
SELECT * FROM system_schema.column_masks WHERE keyspace_name = 'schema_ddl';
> [keyspace_name text, table_name text, column_name text, function_argument_nulls list<boolean>, function_argument_types list<text>, function_argument_values list<text>, function_keyspace text, function_name text]
> 'schema_ddl' | 't' | 'a' | [false, true] | ['int', 'int'] | ['1', ''] | 'system' | 'mask_inner'
> 'schema_ddl' | 't' | 'b' | [false] | ['text'] | ['none'] | 'system' | 'mask_replace'
> 'schema_ddl' | 't' | 'c' | [] | [] | [] | 'system' | 'mask_null'
> 'schema_ddl' | 't' | 'd' | [false] | ['timestamp'] | ['1970-01-01T00:00:00.000Z'] | 'system' | 'mask_replace'
> 'schema_ddl' | 't' | 'e' | [false] | ['frozen<list<int>>'] | ['000000010000000400000001'] | 'system' | 'mask_replace'
> 'schema_ddl' | 't' | 'f' | [false] | ['text'] | ['SHA-1'] | 'system' | 'mask_hash'
> 'schema_ddl' | 't' | 'k' | [] | [] | [] | 'system' | 'mask_default'
ALTER TABLE t ALTER a MASKED WITH mask_inner(1, null);
ALTER TABLE t ALTER a MASKED WITH mask_hash();
> error invalid
ALTER TABLE t ALTER a MASKED WITH mask_null;
> error syntax
ALTER TABLE t ALTER IF EXISTS nope DROP MASKED;
ALTER TABLE t ALTER nope DROP MASKED;
> error invalid
ALTER TABLE t ALTER a DROP MASKED;
> UPDATED TABLE schema_ddl t
ALTER TABLE t ALTER a DROP MASKED;
