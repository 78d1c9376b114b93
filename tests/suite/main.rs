//! The integration tests.

mod checked;
mod codecs;
mod compile_fail;
mod derives;
mod driver;
mod golden;
mod limits;
mod names;
mod reads;
mod round_trips;
mod server;
mod system;
mod table_edges;
mod tables;
mod terms;
mod three_nodes;
mod value_serde;
