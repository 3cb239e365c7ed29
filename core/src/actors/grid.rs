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
    layers: Vec<(Team, Vec<Vec<u32>>)>,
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

    fn bucket_mut(&mut self, team: Team, position: Vec3) -> &mut Vec<u32> {
        let layer = self.layers.binary_search_by_key(&team, |(team, _)| *team);
        let layer = layer.unwrap_or_else(|place| {
            let buckets = vec![Vec::new(); 1 << (2 * self.bits)];
            self.layers.insert(place, (team, buckets));
            place
        });
        let bucket = self.bucket(position);
        &mut self.layers[layer].1[bucket]
    }

    pub(super) fn insert(&mut self, index: u32, team: Team, position: Vec3) {
        let bucket = self.bucket_mut(team, position);
        bucket.insert(bucket.partition_point(|other| *other < index), index);
    }

    pub(super) fn remove(&mut self, index: u32, team: Team, position: Vec3) {
        self.bucket_mut(team, position)
            .retain(|other| *other != index);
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
        for (_, buckets) in self.layers.iter().filter(|(team, _)| wanted(*team)) {
            for z in rows.clone() {
                for x in columns.clone() {
                    buckets[self.wrap(x, z)]
                        .iter()
                        .copied()
                        .for_each(&mut visit);
                }
            }
        }
    }
}
