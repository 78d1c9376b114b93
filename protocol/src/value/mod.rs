//! Values as bytes: their layout, their validity and their order.

mod compound;
mod duration;
mod order;
mod validate;

pub use compound::{
    Elements, Entries, Fields, VectorElements, elements, entries, write_elements, write_entries,
    write_fields, write_vector_element,
};
pub use duration::Duration;
pub use order::{compare, sort_key, timeuuid_order, write_sort_key};
pub use validate::validate;
