/// A table over a whole mesh that is emptied in constant time, so that a search costs only what it
/// touches.
#[derive(Default)]
pub struct Stamped<T> {
    slots: Vec<(u32, T)>,
    stamp: u32,
}

impl<T: Copy + Default> Stamped<T> {
    /// Empties the table, and makes room for indices below `len`.
    pub fn reset(&mut self, len: usize) {
        if self.stamp == u32::MAX {
            self.slots.clear();
            self.stamp = 0;
        }
        self.stamp += 1;
        if self.slots.len() < len {
            self.slots.resize(len, (0, T::default()));
        }
    }

    #[inline]
    pub fn get(&self, index: u32) -> Option<T> {
        let (stamp, value) = *self.slots.get(index as usize)?;
        (stamp == self.stamp).then_some(value)
    }

    #[inline]
    pub fn set(&mut self, index: u32, value: T) {
        self.slots[index as usize] = (self.stamp, value);
    }
}

impl Stamped<()> {
    /// Marks an index, and says whether it was unmarked.
    #[inline]
    pub fn mark(&mut self, index: u32) -> bool {
        let is_new = self.get(index).is_none();
        self.set(index, ());
        is_new
    }
}
