use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Ids by rising key. Equal keys come out by rising id, so the order of pushes never matters.
#[derive(Default)]
pub struct Queue(BinaryHeap<Reverse<u64>>);

impl Queue {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn push(&mut self, key: f64, id: u32) {
        // The bits of floats that are not negative sort as the floats do.
        let key = if key > 0.0 { key as f32 } else { 0.0 };
        self.0
            .push(Reverse(u64::from(key.to_bits()) << 32 | u64::from(id)));
    }

    /// The first key and id, unless that key is above `limit`.
    #[inline]
    pub fn pop_within(&mut self, limit: f64) -> Option<(f64, u32)> {
        let Reverse(first) = *self.0.peek()?;
        let key = f64::from(f32::from_bits((first >> 32) as u32));
        (key <= limit).then(|| {
            self.0.pop();
            (key, first as u32)
        })
    }
}
