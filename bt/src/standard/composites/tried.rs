use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// The children that one run of a composite has finished with.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tried(SmallVec<[u64; 2]>);

impl Tried {
    pub fn contains(&self, child: usize) -> bool {
        self.0
            .get(child / 64)
            .is_some_and(|word| word >> (child % 64) & 1 == 1)
    }

    pub fn insert(&mut self, child: usize) {
        self.0.resize(self.0.len().max(child / 64 + 1), 0);
        self.0[child / 64] |= 1 << (child % 64);
    }
}
