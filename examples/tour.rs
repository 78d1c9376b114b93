//! A tour.

fn main() {}
