/// A hash table that is emptied in constant time, so that a search costs only what it touches.
#[derive(Default)]
pub struct Stamped<T> {
    slots: Vec<Slot<T>>,
    /// Holds the entries while the table grows.
    spare: Vec<Slot<T>>,
    /// Only this many slots are in use, so a small search stays in the cache after a large one.
    capacity: usize,
    len: usize,
    stamp: u32,
}

#[derive(Clone, Copy, Default)]
struct Slot<T> {
    key: u32,
    stamp: u32,
    value: T,
}

const LEAST_CAPACITY: usize = 256;

impl<T: Copy + Default> Stamped<T> {
    /// Empties the table. It must be called before the first use.
    pub fn reset(&mut self) {
        self.start_over(LEAST_CAPACITY);
    }

    fn start_over(&mut self, capacity: usize) {
        if self.stamp == u32::MAX {
            self.slots.clear();
            self.stamp = 0;
        }
        (self.stamp, self.capacity, self.len) = (self.stamp + 1, capacity, 0);
        if self.slots.len() < capacity {
            self.slots.resize(capacity, Slot::default());
        }
    }

    /// Where the key is, or else where it would go.
    #[inline(always)]
    fn find(&self, key: u32) -> (usize, bool) {
        let hash = u64::from(key.wrapping_mul(0x9e37_79b9));
        let mut at = ((hash * self.capacity as u64) >> 32) as usize;
        loop {
            let slot = &self.slots[at];
            if slot.stamp != self.stamp || slot.key == key {
                return (at, slot.stamp == self.stamp);
            }
            at = (at + 1) & (self.capacity - 1);
        }
    }

    #[inline(always)]
    pub fn get(&self, key: u32) -> Option<T> {
        let (at, is_there) = self.find(key);
        is_there.then(|| self.slots[at].value)
    }

    /// Says whether the key is new.
    #[inline(always)]
    pub fn set(&mut self, key: u32, value: T) -> bool {
        let (at, is_there) = self.find(key);
        let stamp = self.stamp;
        self.slots[at] = Slot { key, stamp, value };
        self.len += usize::from(!is_there);
        if self.len * 3 > self.capacity {
            self.grow();
        }
        !is_there
    }

    #[cold]
    fn grow(&mut self) {
        let mut entries = std::mem::take(&mut self.spare);
        let slots = self.slots[..self.capacity].iter();
        entries.extend(slots.filter(|slot| slot.stamp == self.stamp));
        self.start_over(self.capacity * 4);
        for Slot { key, value, .. } in entries.drain(..) {
            self.set(key, value);
        }
        self.spare = entries;
    }
}

impl Stamped<()> {
    /// Marks a key, and says whether it was unmarked.
    #[inline]
    pub fn mark(&mut self, key: u32) -> bool {
        self.set(key, ())
    }
}
