//! What the clients share: their options, their orders and the way that work is spread over tasks.
//! `benches/src/driver/client.rs` describes the dialogue.

use std::any::Any;
use std::collections::HashMap;
use std::hint::black_box;
use std::time::Instant;

use tokio::runtime::Builder;
use uuid::Uuid;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub const KEYS: usize = 64;
pub const BATCH_SIZE: usize = 50;
pub const PAGE: u16 = 5000;
pub const SMALL_PAGE: u16 = 100;

/// The id that an operation asks for.
pub fn id(operation: usize) -> Uuid {
    Uuid::from_u128((operation % KEYS) as u128)
}

/// Makes the compiler produce a value, and counts it as one row.
pub fn consume<T>(row: T) -> usize {
    black_box(&row);
    1
}

pub fn address() -> String {
    std::env::args().nth(1).expect("the first argument is the server's address")
}

/// Whether the option is given, and what follows its name.
pub fn option(name: &str) -> Option<String> {
    std::env::args().skip(2).find_map(|option| option.strip_prefix(name).map(Into::into))
}

#[derive(Clone, Copy)]
pub struct Order {
    pub verb: &'static str,
    pub interface: &'static str,
    pub table: &'static str,
    pub concurrency: usize,
    pub count: usize,
    is_timed: bool,
    pub text: &'static str,
}

#[derive(Default)]
pub struct Tally {
    rows: usize,
    micros: Vec<u128>,
}

impl From<usize> for Tally {
    fn from(rows: usize) -> Self {
        Self { rows, micros: Vec::new() }
    }
}

impl Order {
    fn parse(line: &'static str) -> Outcome<Self> {
        let [verb, interface, table, concurrency, count, is_timed, text] =
            line.splitn(7, ' ').collect::<Vec<_>>()[..]
        else {
            return Err("a garbled order".into());
        };
        let (concurrency, count) = (concurrency.parse()?, count.parse()?);
        Ok(Self { verb, interface, table, concurrency, count, is_timed: is_timed.parse()?, text })
    }

    /// The statement that gives the rows to write.
    pub fn sample(&self) -> String {
        format!("SELECT * FROM helenus_bench.{} LIMIT {KEYS}", self.table)
    }

    /// Runs the operations on as many tasks as the concurrency. Each says how many rows it handled.
    pub async fn spread<F: Future<Output = Outcome<usize>> + Send>(
        self,
        operation: impl Fn(usize) -> F + Copy + Send + 'static,
    ) -> Outcome<Tally> {
        let task = |first| async move {
            let mut tally = Tally::default();
            for number in (first..self.count).step_by(self.concurrency) {
                let start = self.is_timed.then(Instant::now);
                tally.rows += operation(number).await?;
                if let Some(start) = start {
                    tally.micros.push(start.elapsed().as_micros());
                }
            }
            Outcome::Ok(tally)
        };
        let mut total = Tally::default();
        for task in (0..self.concurrency).map(task).map(tokio::spawn).collect::<Vec<_>>() {
            let tally = task.await??;
            total.rows += tally.rows;
            total.micros.extend(tally.micros);
        }
        Ok(total)
    }
}

/// Prepared statements and rows to write, which are made while warming up and not while measuring.
#[derive(Default)]
pub struct Kept(HashMap<&'static str, &'static (dyn Any + Sync)>);

impl Kept {
    pub async fn get<T: Any + Sync>(
        &mut self,
        key: &'static str,
        make: impl Future<Output = Outcome<T>>,
    ) -> Outcome<&'static T> {
        if !self.0.contains_key(key) {
            self.0.insert(key, Box::leak(Box::new(make.await?)));
        }
        Ok((self.0[key] as &dyn Any).downcast_ref().ok_or("one key for two types")?)
    }
}

/// Connects, and obeys orders until standard input ends.
pub fn serve<S: 'static>(
    connect: impl Future<Output = Outcome<S>>,
    obey: impl AsyncFn(&'static S, Order, &mut Kept) -> Outcome<Tally>,
) -> Outcome {
    let mut builder = match option("threads") {
        Some(_) => Builder::new_multi_thread(),
        None => Builder::new_current_thread(),
    };
    let (runtime, mut kept) = (builder.enable_all().build()?, Kept::default());
    let session = &*Box::leak(Box::new(runtime.block_on(connect)?));
    for line in std::io::stdin().lines() {
        let order = Order::parse(line?.leak())?;
        let Tally { rows, mut micros } = runtime.block_on(obey(session, order, &mut kept))?;
        micros.sort_unstable();
        println!("{rows} {}", micros.get(micros.len() * 99 / 100).unwrap_or(&0));
    }
    Ok(())
}
