// Included by the clients that know every type, so that each reads a table into the same shapes.

type Nested = (Uuid, Vec<i32>, HashMap<String, i64>, Address);
type Embedded = (Uuid, Vec<i32>, HashMap<String, i64>, Address, Vec<f32>);
type Scalars = (Uuid, bool, i8, i16, i32, f32, String, IpAddr, Date, Time, Duration, TimeUuid);
type Containers = (Uuid, BTreeSet<String>, (i32, String), BTreeMap<i32, Vec<i64>>);
type Text = Option<String>;
type Int = Option<i32>;
type Sparse = (Uuid, Text, Int, Text, Int, Text, Int, Text, Int, Text, Int);

async fn read_or_write_table(db: &'static Session, order: Order, kept: &mut Kept) -> Outcome<Tally> {
    match order.table {
        "plain" => read_or_write::<Plain>(db, order, kept).await,
        "nested" => read_or_write::<Nested>(db, order, kept).await,
        "embedded" => read_or_write::<Embedded>(db, order, kept).await,
        "scalars" => read_or_write::<Scalars>(db, order, kept).await,
        "numbers" => read_or_write::<(Uuid, BigDecimal, BigInt)>(db, order, kept).await,
        "containers" => read_or_write::<Containers>(db, order, kept).await,
        "long_list" => read_or_write::<(Uuid, Vec<i64>)>(db, order, kept).await,
        "sparse" => read_or_write::<Sparse>(db, order, kept).await,
        "document" => read_or_write::<(Uuid, String)>(db, order, kept).await,
        "picture" => read_or_write::<(Uuid, Vec<u8>)>(db, order, kept).await,
        table => Err(format!("no table {table}").into()),
    }
}
