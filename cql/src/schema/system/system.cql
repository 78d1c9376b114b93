CREATE TABLE "IndexInfo" (
    table_name text, index_name text, value blob,
    PRIMARY KEY (table_name, index_name)
) WITH gc_grace_seconds = 0;

CREATE TABLE available_ranges (
    keyspace_name text, ranges set<blob>,
    PRIMARY KEY (keyspace_name)
) WITH gc_grace_seconds = 0;

CREATE TABLE available_ranges_v2 (
    keyspace_name text, full_ranges set<blob>, transient_ranges set<blob>,
    PRIMARY KEY (keyspace_name)
) WITH gc_grace_seconds = 0;

CREATE TABLE batches (
    id timeuuid, mutations list<blob>, version int,
    PRIMARY KEY (id)
) WITH gc_grace_seconds = 0;

CREATE TABLE built_views (
    keyspace_name text, view_name text, status_replicated boolean,
    PRIMARY KEY (keyspace_name, view_name)
) WITH gc_grace_seconds = 0;

CREATE TABLE compaction_history (
    id timeuuid, bytes_in bigint, bytes_out bigint, columnfamily_name text, compacted_at timestamp,
    compaction_properties frozen<map<text, text>>, keyspace_name text, rows_merged map<int, bigint>,
    PRIMARY KEY (id)
) WITH default_time_to_live = 604800 AND gc_grace_seconds = 0;

CREATE TABLE local (
    key text, bootstrapped text, broadcast_address inet, broadcast_port int, cluster_name text,
    cql_version text, data_center text, gossip_generation int, host_id uuid, listen_address inet,
    listen_port int, native_protocol_version text, partitioner text, rack text,
    release_version text, rpc_address inet, rpc_port int, schema_version uuid, tokens set<text>,
    truncated_at map<uuid, blob>,
    PRIMARY KEY (key)
) WITH gc_grace_seconds = 0;

CREATE TABLE paxos (
    row_key blob, cf_id uuid, in_progress_ballot timeuuid, in_progress_read_ballot timeuuid,
    most_recent_commit blob, most_recent_commit_at timeuuid, most_recent_commit_version int,
    proposal blob, proposal_ballot timeuuid, proposal_version int,
    PRIMARY KEY (row_key, cf_id)
) WITH gc_grace_seconds = 0;

CREATE TABLE paxos_repair_history (
    keyspace_name text, table_name text, points frozen<list<frozen<tuple<blob, timeuuid>>>>,
    PRIMARY KEY (keyspace_name, table_name)
) WITH gc_grace_seconds = 0;

CREATE TABLE peer_events (
    peer inet, hints_dropped map<timeuuid, int>,
    PRIMARY KEY (peer)
) WITH gc_grace_seconds = 0;

CREATE TABLE peer_events_v2 (
    peer inet, peer_port int, hints_dropped map<timeuuid, int>,
    PRIMARY KEY (peer, peer_port)
) WITH gc_grace_seconds = 0;

CREATE TABLE peers (
    peer inet, data_center text, host_id uuid, preferred_ip inet, rack text, release_version text,
    rpc_address inet, schema_version uuid, tokens set<text>,
    PRIMARY KEY (peer)
) WITH gc_grace_seconds = 0;

CREATE TABLE peers_v2 (
    peer inet, peer_port int, data_center text, host_id uuid, native_address inet, native_port int,
    preferred_ip inet, preferred_port int, rack text, release_version text, schema_version uuid,
    tokens set<text>,
    PRIMARY KEY (peer, peer_port)
) WITH gc_grace_seconds = 0;

CREATE TABLE prepared_statements (
    prepared_id blob, logged_keyspace text, query_string text,
    PRIMARY KEY (prepared_id)
) WITH gc_grace_seconds = 0;

CREATE TABLE repairs (
    parent_id timeuuid, cfids set<uuid>, coordinator inet, coordinator_port int,
    last_update timestamp, participants set<inet>, participants_wp set<text>, ranges set<blob>,
    repaired_at timestamp, started_at timestamp, state int,
    PRIMARY KEY (parent_id)
) WITH gc_grace_seconds = 0;

CREATE TABLE size_estimates (
    keyspace_name text, table_name text, range_start text, range_end text,
    mean_partition_size bigint, partitions_count bigint,
    PRIMARY KEY (keyspace_name, table_name, range_start, range_end)
) WITH gc_grace_seconds = 0;

CREATE TABLE sstable_activity (
    keyspace_name text, columnfamily_name text, generation int, rate_120m double, rate_15m double,
    PRIMARY KEY ((keyspace_name, columnfamily_name, generation))
) WITH gc_grace_seconds = 0;

CREATE TABLE sstable_activity_v2 (
    keyspace_name text, table_name text, id text, rate_120m double, rate_15m double,
    PRIMARY KEY ((keyspace_name, table_name, id))
) WITH gc_grace_seconds = 0;

CREATE TABLE table_estimates (
    keyspace_name text, table_name text, range_type text, range_start text, range_end text,
    mean_partition_size bigint, partitions_count bigint,
    PRIMARY KEY (keyspace_name, table_name, range_type, range_start, range_end)
) WITH gc_grace_seconds = 0;

CREATE TABLE top_partitions (
    keyspace_name text, table_name text, top_type text, last_update timestamp,
    top frozen<list<frozen<tuple<text, bigint>>>>,
    PRIMARY KEY (keyspace_name, table_name, top_type)
) WITH gc_grace_seconds = 0;

CREATE TABLE transferred_ranges (
    operation text, keyspace_name text, peer inet, ranges set<blob>,
    PRIMARY KEY ((operation, keyspace_name), peer)
) WITH gc_grace_seconds = 0;

CREATE TABLE transferred_ranges_v2 (
    operation text, keyspace_name text, peer inet, peer_port int, ranges set<blob>,
    PRIMARY KEY ((operation, keyspace_name), peer, peer_port)
) WITH gc_grace_seconds = 0;

CREATE TABLE view_builds_in_progress (
    keyspace_name text, view_name text, start_token text, end_token text, keys_built bigint,
    last_token text,
    PRIMARY KEY (keyspace_name, view_name, start_token, end_token)
) WITH gc_grace_seconds = 0;
