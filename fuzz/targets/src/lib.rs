//! What must hold for any input. libFuzzer and the seeded test below run the same checks.

mod client;
mod cursors;
mod execution;
mod frames;
mod golden;
mod paging;
mod requests;
mod shapes;
mod statements;
mod urls;
mod values;

/// One part of Helenus that reads untrusted input.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// The name that `fuzz/run` takes.
    pub name: &'static str,
    /// Panics if the input shows a bug.
    pub check: fn(&[u8]),
    /// Well-formed inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

macro_rules! targets {
    ($($name:ident)*) => {
        /// Every target.
        pub const TARGETS: &[Target] =
            &[$(Target { name: stringify!($name), check: $name::check, seeds: $name::seeds }),*];

        #[cfg(test)]
        mod seeded {
            $(#[test]
            fn $name() {
                super::mutate::run(super::$name::check, &super::$name::seeds());
            })*
        }
    };
}

targets!(cursors execution frames paging requests shapes statements urls values);

#[cfg(test)]
mod mutate;

fn to_seeds(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|text| text.as_bytes().to_vec()).collect()
}
