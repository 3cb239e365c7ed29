use crate::Team;
use glam::Vec3;

const CELL_SIZE: f32 = 8.0;

/// Actor indices by team and place.
///
/// Cells wrap around, so the grid needs no bounds and no hashing. Each team has its own layer, so a
/// search for one player does not wade through a horde. Buckets are sorted, so the order of a search
/// depends on the present state alone and survives a snapshot.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// A layer is `1 << bits` cells wide.
    bits: u32,
    /// Sorted by team.
    layers: Vec<(Team, Layer)>,
}

#[derive(Clone, Debug)]
struct Layer {
    buckets: Vec<Vec<u32>>,
    /// A bit for each bucket that holds anyone. Most of a search for a few players goes no further.
    occupied: Vec<u64>,
}

impl Grid {
    pub(super) fn for_population(slots: usize) -> Self {
        Self {
            bits: Self::bits_for(slots),
            layers: Vec::new(),
        }
    }

    pub(super) fn suits(&self, slots: usize) -> bool {
        self.bits == Self::bits_for(slots)
    }

    fn bits_for(slots: usize) -> u32 {
        slots.max(1).ilog2().div_ceil(2).min(10)
    }

    #[inline]
    fn cell(coordinate: f32) -> i32 {
        // Shifted to stay positive, where the cast rounds down without a call to `floor`.
        (f64::from(coordinate) / f64::from(CELL_SIZE) + f64::from(1 << 24)) as i32
    }

    #[inline]
    fn wrap(&self, x: i32, z: i32) -> usize {
        let mask = (1 << self.bits) - 1;
        ((z & mask) << self.bits | (x & mask)) as usize
    }

    #[inline]
    pub(super) fn bucket(&self, position: Vec3) -> usize {
        self.wrap(Self::cell(position.x), Self::cell(position.z))
    }

    fn change_bucket(&mut self, team: Team, position: Vec3, change: impl FnOnce(&mut Vec<u32>)) {
        let layer = self.layers.binary_search_by_key(&team, |(team, _)| *team);
        let layer = layer.unwrap_or_else(|place| {
            let buckets = vec![Vec::new(); 1 << (2 * self.bits)];
            let occupied = vec![0; buckets.len().div_ceil(64)];
            self.layers
                .insert(place, (team, Layer { buckets, occupied }));
            place
        });
        let bucket = self.bucket(position);
        let Layer { buckets, occupied } = &mut self.layers[layer].1;
        change(&mut buckets[bucket]);
        let (word, bit) = (&mut occupied[bucket / 64], bucket % 64);
        *word = *word & !(1 << bit) | u64::from(!buckets[bucket].is_empty()) << bit;
    }

    pub(super) fn insert(&mut self, index: u32, team: Team, position: Vec3) {
        self.change_bucket(team, position, |bucket| {
            bucket.insert(bucket.partition_point(|other| *other < index), index);
        });
    }

    pub(super) fn remove(&mut self, index: u32, team: Team, position: Vec3) {
        self.change_bucket(team, position, |bucket| {
            bucket.retain(|other| *other != index)
        });
    }

    /// Visits everyone within `radius`, and some beyond it, once each.
    #[inline]
    pub(super) fn near(
        &self,
        centre: Vec3,
        radius: f32,
        wanted: impl Fn(Team) -> bool,
        mut visit: impl FnMut(u32),
    ) {
        let cells = |middle: f32| {
            let (first, last) = (Self::cell(middle - radius), Self::cell(middle + radius));
            first
                ..last
                    .saturating_add(1)
                    .min(first.saturating_add(1 << self.bits))
        };
        let (columns, rows) = (cells(centre.x), cells(centre.z));
        for (_, layer) in self.layers.iter().filter(|(team, _)| wanted(*team)) {
            for z in rows.clone() {
                let mut x = columns.start;
                while x < columns.end {
                    // As far as the row, the word and the search go.
                    let (first, side) = (self.wrap(x, z), 1 << self.bits);
                    let count = (side - (first & (side - 1)))
                        .min(64 - first % 64)
                        .min((columns.end - x) as usize);
                    let mut bits =
                        layer.occupied[first / 64] >> (first % 64) & u64::MAX >> (64 - count);
                    while bits != 0 {
                        for &index in &layer.buckets[first + bits.trailing_zeros() as usize] {
                            visit(index);
                        }
                        bits &= bits - 1;
                    }
                    x += count as i32;
                }
            }
        }
    }
}
