use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

/// Larger buffers are kept apart, or they would end up in the slots of idle connections.
pub(crate) const LARGEST_SMALL: usize = 64 << 10;
const MOST_SMALL: usize = 8;
/// The bytes of large buffers that a thread keeps. A fresh one costs a page fault every 4 KiB.
const MOST_LARGE_BYTES: usize = 4 << 20;

thread_local! {
    static SPARE: RefCell<Spare> = const { RefCell::new(Spare { small: Vec::new(), large: Vec::new() }) };
}

struct Spare {
    small: Vec<Vec<u8>>,
    large: Vec<Vec<u8>>,
}

/// Bytes whose allocation goes back to the thread for the next request.
pub(crate) struct Buffer(Vec<u8>);

impl Buffer {
    #[inline]
    pub(crate) fn new() -> Self {
        Self::reuse(|spare| spare.small.pop())
    }

    /// A buffer for what may be large.
    #[inline]
    pub(crate) fn roomy() -> Self {
        Self::reuse(|spare| spare.large.pop().or_else(|| spare.small.pop()))
    }

    #[inline]
    fn reuse(take: impl FnOnce(&mut Spare) -> Option<Vec<u8>>) -> Self {
        Self(
            SPARE
                .try_with(|spare| take(&mut spare.borrow_mut()))
                .ok()
                .flatten()
                .unwrap_or_default(),
        )
    }
}

impl Drop for Buffer {
    #[inline]
    fn drop(&mut self) {
        let mut bytes = std::mem::take(&mut self.0);
        bytes.clear();
        // While the thread ends, the buffer is simply freed.
        let _ = SPARE.try_with(|spare| spare.borrow_mut().keep(bytes));
    }
}

impl Spare {
    #[inline]
    fn keep(&mut self, bytes: Vec<u8>) {
        if bytes.capacity() > LARGEST_SMALL {
            self.keep_large(bytes);
        } else if bytes.capacity() > 0 && self.small.len() < MOST_SMALL {
            self.small.push(bytes);
        }
    }

    fn keep_large(&mut self, bytes: Vec<u8>) {
        if self.large.iter().chain([&bytes]).map(Vec::capacity).sum::<usize>() <= MOST_LARGE_BYTES {
            self.large.push(bytes);
        }
    }
}

impl Deref for Buffer {
    type Target = Vec<u8>;

    #[inline]
    fn deref(&self) -> &Vec<u8> {
        &self.0
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }
}
