== the tables that clients read have Cassandra's columns
SELECT * FROM system_schema.aggregates WHERE keyspace_name = 'nope';
> [keyspace_name text, aggregate_name text, argument_types list<text>, final_func text, initcond text, return_type text, state_func text, state_type text]
SELECT * FROM system_schema.column_masks WHERE keyspace_name = 'nope';
> [keyspace_name text, table_name text, column_name text, function_argument_nulls list<boolean>, function_argument_types list<text>, function_argument_values list<text>, function_keyspace text, function_name text]
SELECT * FROM system_schema.columns WHERE keyspace_name = 'nope';
> [keyspace_name text, table_name text, column_name text, clustering_order text, column_name_bytes blob, kind text, position int, type text]
SELECT * FROM system_schema.dropped_columns WHERE keyspace_name = 'nope';
> [keyspace_name text, table_name text, column_name text, dropped_time timestamp, kind text, type text]
SELECT * FROM system_schema.functions WHERE keyspace_name = 'nope';
> [keyspace_name text, function_name text, argument_types list<text>, argument_names list<text>, body text, called_on_null_input boolean, language text, return_type text]
SELECT * FROM system_schema.indexes WHERE keyspace_name = 'nope';
> [keyspace_name text, table_name text, index_name text, kind text, options map<text, text>]
SELECT * FROM system_schema.keyspaces WHERE keyspace_name = 'nope';
> [keyspace_name text, durable_writes boolean, replication map<text, text>]
SELECT * FROM system_schema.tables WHERE keyspace_name = 'nope';
> [keyspace_name text, table_name text, additional_write_policy text, allow_auto_snapshot boolean, bloom_filter_fp_chance double, caching map<text, text>, cdc boolean, comment text, compaction map<text, text>, compression map<text, text>, crc_check_chance double, dclocal_read_repair_chance double, default_time_to_live int, extensions map<text, blob>, flags set<text>, gc_grace_seconds int, id uuid, incremental_backups boolean, max_index_interval int, memtable text, memtable_flush_period_in_ms int, min_index_interval int, read_repair text, read_repair_chance double, speculative_retry text]
SELECT * FROM system_schema.triggers WHERE keyspace_name = 'nope';
> [keyspace_name text, table_name text, trigger_name text, options map<text, text>]
SELECT * FROM system_schema.types WHERE keyspace_name = 'nope';
> [keyspace_name text, type_name text, field_names list<text>, field_types list<text>]
SELECT * FROM system_schema.views WHERE keyspace_name = 'nope';
> [keyspace_name text, view_name text, additional_write_policy text, allow_auto_snapshot boolean, base_table_id uuid, base_table_name text, bloom_filter_fp_chance double, caching map<text, text>, cdc boolean, comment text, compaction map<text, text>, compression map<text, text>, crc_check_chance double, dclocal_read_repair_chance double, default_time_to_live int, extensions map<text, blob>, gc_grace_seconds int, id uuid, include_all_columns boolean, incremental_backups boolean, max_index_interval int, memtable text, memtable_flush_period_in_ms int, min_index_interval int, read_repair text, read_repair_chance double, speculative_retry text, where_clause text]
SELECT * FROM system_virtual_schema.keyspaces WHERE keyspace_name = 'nope';
> [keyspace_name text]
SELECT * FROM system_virtual_schema.tables WHERE keyspace_name = 'nope';
> [keyspace_name text, table_name text, comment text]
SELECT * FROM system_virtual_schema.columns WHERE keyspace_name = 'nope';
> [keyspace_name text, table_name text, column_name text, clustering_order text, column_name_bytes blob, kind text, position int, type text]
SELECT * FROM system.size_estimates WHERE keyspace_name = 'nope';
> [keyspace_name text, table_name text, range_start text, range_end text, mean_partition_size bigint, partitions_count bigint]
SELECT * FROM system.table_estimates WHERE keyspace_name = 'nope';
> [keyspace_name text, table_name text, range_type text, range_start text, range_end text, mean_partition_size bigint, partitions_count bigint]
SELECT * FROM system.built_views WHERE keyspace_name = 'nope';
> [keyspace_name text, view_name text, status_replicated boolean]
SELECT * FROM system.local WHERE key = 'nope';
> [key text, bootstrapped text, broadcast_address inet, broadcast_port int, cluster_name text, cql_version text, data_center text, gossip_generation int, host_id uuid, listen_address inet, listen_port int, native_protocol_version text, partitioner text, rack text, release_version text, rpc_address inet, rpc_port int, schema_version uuid, tokens set<text>, truncated_at map<uuid, blob>]
SELECT * FROM system.peers WHERE peer = '192.0.2.1';
> [peer inet, data_center text, host_id uuid, preferred_ip inet, rack text, release_version text, rpc_address inet, schema_version uuid, tokens set<text>]
SELECT * FROM system.peers_v2 WHERE peer = '192.0.2.1' AND peer_port = 1;
> [peer inet, peer_port int, data_center text, host_id uuid, native_address inet, native_port int, preferred_ip inet, preferred_port int, rack text, release_version text, schema_version uuid, tokens set<text>]
SELECT * FROM system.prepared_statements WHERE prepared_id = 0x00;
> [prepared_id blob, logged_keyspace text, query_string text]
SELECT * FROM system_traces.sessions WHERE session_id = 5a1c395e-b41f-11e5-9f22-ba0be0483c18;
> error unavailable
SELECT * FROM system_traces.events WHERE session_id = 5a1c395e-b41f-11e5-9f22-ba0be0483c18;
> error unavailable
SELECT * FROM system_schema.scylla_tables;
> error invalid

== the system tables are read like any other
CREATE TYPE p (x int);
> CREATED TYPE schema_system p
CREATE TABLE t (k int PRIMARY KEY) WITH comment = 'c';
> CREATED TABLE schema_system t
SELECT keyspace_name, toJson(replication) AS r FROM system_schema.keyspaces WHERE keyspace_name IN ('system', 'system_traces', 'schema_system');
> [keyspace_name text, r text]
> 'schema_system' | '{"class": "org.apache.cassandra.locator.SimpleStrategy", "replication_factor": "1"}'
> 'system' | '{"class": "org.apache.cassandra.locator.LocalStrategy"}'
> 'system_traces' | '{"class": "org.apache.cassandra.locator.SimpleStrategy", "replication_factor": "2"}'
SELECT JSON type_name, field_names FROM system_schema.types WHERE keyspace_name = 'schema_system';
> [[json] text]
> '{"type_name": "p", "field_names": ["x"]}'
SELECT compaction['class'], flags['compound'], caching['keys'..] FROM system_schema.tables WHERE keyspace_name = 'schema_system';
> [compaction['class'] text, flags['compound'] text, caching['keys'..] map<text, text>]
> 'org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy' | 'compound' | {'keys': 'ALL', 'rows_per_partition': 'NONE'}
SELECT count(*) FROM system_schema.tables WHERE keyspace_name IN ('system', 'system_auth', 'system_distributed', 'system_schema', 'system_traces');
> [count bigint]
> 48
SELECT table_name FROM system_schema.tables WHERE comment = 'c';
> error invalid
SELECT table_name FROM system_schema.tables WHERE keyspace_name = 'schema_system' AND flags CONTAINS 'compound' ALLOW FILTERING;
> [table_name text]
> 't'
SELECT key, collection_count(tokens) FROM system.local WHERE tokens CONTAINS 'none' ALLOW FILTERING;
> [key text, system.collection_count(tokens) int]
SELECT key, collection_count(tokens), tokens['none'], ttl(rack) FROM system.local;
> [key text, system.collection_count(tokens) int, tokens['none'] text, ttl(rack) int]
> 'local' | 16 | null | null
SELECT DISTINCT keyspace_name FROM system_schema.columns WHERE keyspace_name = 'schema_system';
> [keyspace_name text]
> 'schema_system'
SELECT table_name FROM system_virtual_schema.tables WHERE keyspace_name = 'system_virtual_schema';
> [table_name text]
> 'columns'
> 'keyspaces'
> 'tables'
SELECT column_name FROM system_virtual_schema.columns WHERE keyspace_name = 'system_virtual_schema' AND kind = 'clustering';
> [column_name text]
> 'column_name'
> 'table_name'
> 'table_name'
SELECT column_name FROM system_virtual_schema.columns WHERE keyspace_name = 'system_virtual_schema' AND kind = 'clustering' ALLOW FILTERING;
> [column_name text]
> 'column_name'
> 'table_name'
> 'table_name'
@prepare SELECT table_name, comment FROM system_schema.tables WHERE keyspace_name IN ?;
> binds [in(keyspace_name) list<text>] key [] returns [table_name text, comment text]
@execute ['schema_system']
> [table_name text, comment text]
> 't' | 'c'
