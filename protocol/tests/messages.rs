//! Every message reads back as it was written, and damaged ones never panic.

use helenus_protocol::frame::Envelope;
use helenus_protocol::message::{
    Batch, BatchEntry, BatchKind, BatchStatement, Change, ColumnBlock, Event, EventKind,
    Parameters, Prepared, Request, RequestExtras, Response, ResponseExtras, Rows, SchemaChange,
    SchemaTarget, Values,
};
use helenus_protocol::{
    ColumnSpec, Consistency, CqlType, ErrorCode, ErrorDetail, Failures, ServerError, UdtField,
    UdtType, Version, WriteType,
};

const VERSIONS: [Version; 2] = [Version::V4, Version::V5];
const ONE_AND_UNSET: &[u8] = &[0, 0, 0, 1, 7, 0xFF, 0xFF, 0xFF, 0xFE];

fn envelope(mut bytes: &[u8]) -> Envelope<'_> {
    Envelope::split_off(&mut bytes).unwrap()
}

/// Reads the message cut short at each byte, and with each byte changed.
fn damage(bytes: &[u8], read: impl Fn(&Envelope<'_>)) {
    let Envelope { header, body } = envelope(bytes);
    for at in 0..body.len() {
        read(&Envelope { header, body: &body[..at] });
        for byte in [0, 0x7F, 0xFF] {
            read(&Envelope { header, body: &[&body[..at], &[byte], &body[at + 1..]].concat() });
        }
    }
}

fn columns() -> Vec<ColumnSpec> {
    let fields = vec![UdtField { name: "span".into(), ty: CqlType::Duration }];
    let udt = UdtType { keyspace: "ks".into(), name: "u".into(), fields }.into();
    let compounds = [
        CqlType::map(CqlType::Text, CqlType::Udt { udt, frozen: true }),
        CqlType::list(CqlType::Tuple([CqlType::set(CqlType::Int).with_frozen(true)].into())),
        CqlType::vector(CqlType::Float, 3),
        CqlType::Custom("com.example.Money".into()),
    ];
    let spec = |ty: CqlType| {
        let table = if ty.is_collection() { "a" } else { "b" }.into();
        ColumnSpec { keyspace: "ks".into(), table, name: ty.to_string().into(), ty }
    };
    CqlType::natives().cloned().chain(compounds).map(spec).collect()
}

fn errors(version: Version) -> Vec<ServerError> {
    let v5 = version == Version::V5;
    let (consistency, received, required) = (Consistency::Quorum, 1, 2);
    let reasons = if v5 { vec![([127, 0, 0, 2].into(), 1)] } else { Vec::new() };
    let failed = Failures { count: 1, reasons };
    let read = |failures| ErrorDetail::Read {
        consistency,
        received,
        required,
        data_present: true,
        failures,
    };
    let write = |write_type, contentions, failures| ErrorDetail::Write {
        consistency,
        received,
        required,
        write_type,
        contentions,
        failures,
    };
    let (keyspace, name) = (String::from("ks"), String::from("f"));
    let mut details = vec![
        (ErrorCode::Syntax, ErrorDetail::None),
        (ErrorCode::Unavailable, ErrorDetail::Unavailable { consistency, required, alive: 1 }),
        (ErrorCode::ReadTimeout, read(Failures::default())),
        (ErrorCode::ReadFailure, read(failed.clone())),
        (ErrorCode::WriteTimeout, write(WriteType::Cas, v5.into(), Failures::default())),
        (ErrorCode::WriteFailure, write(WriteType::Batch, 0, failed)),
        (ErrorCode::Unprepared, ErrorDetail::Unprepared { id: vec![1, 2] }),
        (
            ErrorCode::AlreadyExists,
            ErrorDetail::AlreadyExists { keyspace: keyspace.clone(), table: name.clone() },
        ),
        (
            ErrorCode::FunctionFailure,
            ErrorDetail::Function { keyspace, name, argument_types: vec!["int".into()] },
        ),
    ];
    details.extend(
        v5.then(|| (ErrorCode::CasWriteUnknown, write(WriteType::Cas, 0, Failures::default()))),
    );
    details
        .into_iter()
        .map(|(code, detail)| ServerError::new(code, "why").with_detail(detail))
        .collect()
}

#[test]
fn requests_read_back() {
    for version in VERSIONS {
        let v5 = version == Version::V5;
        let values = Values::new(2, ONE_AND_UNSET);
        let shared = Parameters {
            serial_consistency: Some(Consistency::LocalSerial),
            timestamp: Some(-5),
            keyspace: v5.then_some("ks"),
            now_in_seconds: v5.then_some(9),
            ..Parameters::new(Consistency::Two)
        };
        let paging_state = Some(&b"here"[..]);
        let parameters =
            Parameters { values, skip_metadata: true, page_size: Some(7), paging_state, ..shared };
        let entries = [BatchStatement::Text("x"), BatchStatement::Prepared(b"id")]
            .map(|statement| BatchEntry { statement, values });
        let mut entry_bytes = Vec::new();
        entries.iter().for_each(|entry| entry.encode(&mut entry_bytes));
        let batch = Batch {
            kind: BatchKind::Counter,
            count: 2,
            entry_bytes: &entry_bytes,
            parameters: shared,
        };
        assert!(batch.entries().eq(entries));
        let extras = RequestExtras { tracing: true, payload: vec![("k".into(), vec![1])] };
        for request in [
            Request::Startup(vec![("CQL_VERSION", "3.0.0")]),
            Request::AuthResponse(Some(b"\0me\0secret")),
            Request::Options,
            Request::Query { text: "é", parameters },
            Request::Prepare { text: "é", keyspace: shared.keyspace },
            Request::Execute {
                id: b"id",
                result_metadata_id: if v5 { b"m" } else { b"" },
                parameters,
            },
            Request::Batch(batch),
            Request::Register(EventKind::ALL.to_vec()),
        ] {
            let mut bytes = Vec::new();
            request.encode(version, 3, &extras, &mut bytes);
            assert_eq!(Request::decode(&envelope(&bytes)), Ok((request, extras.clone())));
            damage(&bytes, |envelope| drop(Request::decode(envelope)));
        }
    }
}

#[test]
fn responses_read_back() {
    for version in VERSIONS {
        let metadata_id = (version == Version::V5).then_some(&b"m"[..]);
        let (many_tables, one_table) = (columns(), &columns()[..2]);
        let [markers, block] =
            [&many_tables[..], one_table].map(|specs| ColumnBlock::new(specs, version));
        assert_eq!(markers.specs().as_ref(), Ok(&many_tables));
        assert_eq!(block.specs().as_deref(), Ok(one_table));
        let change = SchemaChange::new(Change::Created, SchemaTarget::Table, "ks", "t");
        let bare = Rows { column_count: 2, row_count: 1, cells: ONE_AND_UNSET, ..Rows::default() };
        let columns = Some(block.clone());
        let result_metadata_id = metadata_id.unwrap_or_default();
        let responses = [
            Response::Ready,
            Response::Authenticate("class"),
            Response::AuthChallenge(Some(b"go on")),
            Response::AuthSuccess(None),
            Response::Supported(vec![("COMPRESSION", vec!["lz4", "snappy"])]),
            Response::Event(Event::Down("[::1]:9042".parse().unwrap()).into()),
            Response::Event(Event::Schema(change.clone()).into()),
            Response::Void,
            Response::SetKeyspace("ks"),
            Response::SchemaChange(change.into()),
            Response::Rows(bare.clone()),
            Response::Rows(Rows {
                columns,
                paging_state: Some(b"p"),
                new_metadata_id: metadata_id,
                ..bare
            }),
            Response::Prepared(
                Prepared {
                    id: b"id",
                    result_metadata_id,
                    markers,
                    partition_key: vec![1, 0],
                    columns: block,
                }
                .into(),
            ),
        ];
        let extras = ResponseExtras {
            tracing_id: Some([1; 16]),
            warnings: vec!["careful".into()],
            payload: vec![("k".into(), vec![1])],
        };
        for response in responses.into_iter().chain(errors(version).into_iter().map(Response::from))
        {
            let mut bytes = Vec::new();
            response.encode(version, 3, &extras, &mut bytes);
            assert_eq!(Response::decode(&envelope(&bytes)), Ok((response, extras.clone())));
            damage(&bytes, |envelope| {
                if let Ok((Response::Prepared(prepared), _)) = Response::decode(envelope) {
                    drop(prepared.markers.specs());
                }
            });
        }
    }
}

#[test]
fn a_timeout_of_a_condition_may_lack_its_count() {
    let bytes = b"\x85\0\0\0\0\0\0\0\x15\0\0\x11\0\0\0\0\x08\0\0\0\0\0\0\0\x01\0\x03CAS";
    let (response, _) = Response::decode(&envelope(bytes)).unwrap();
    assert!(matches!(response, Response::Error(error) if error.code == ErrorCode::WriteTimeout));
}
