use super::crowd::Row;
use super::mover::Mover;
use fearless_simd::{Simd, prelude::*, u32x16};
use foeman_core::{Actor, ActorId};
use glam::{Vec2, Vec3Swizzles};
use std::hint::select_unpredictable;

/// Bodies this near, in metres, touch.
pub(super) const TOUCHING: f32 = 0.05;
/// A body slower than this is standing.
pub(super) const STANDING: f32 = 0.3;

/// Another body, seen from above and from the agent.
#[derive(Clone, Copy)]
pub struct Neighbour {
    pub id: ActorId,
    pub offset: Vec2,
    pub velocity: Vec2,
    /// The sum of the two radii.
    pub reach: f32,
    /// Between the two edges. Negative when they overlap.
    pub gap: f32,
    /// It is steered too, and so does its half of avoiding.
    pub yields: bool,
}

impl Neighbour {
    #[inline(always)]
    pub(super) fn new(me: &Actor, row: &Row) -> Self {
        let (offset, reach) = ((row.feet - me.position()).xz(), me.radius() + row.radius);
        let Row {
            id,
            velocity,
            yields,
            ..
        } = *row;
        Self {
            id,
            offset,
            velocity,
            reach,
            gap: offset.length() - reach,
            yields,
        }
    }

    pub fn is_standing(&self) -> bool {
        self.velocity.length_squared() < STANDING * STANDING
    }

    /// The unit vector towards it. Two bodies on one spot get opposite answers.
    #[inline]
    pub fn bearing(&self, me: ActorId) -> Vec2 {
        let distance = self.gap + self.reach;
        if distance > 1e-4 {
            return self.offset / distance;
        }
        self.bearing_on_one_spot(me)
    }

    #[cold]
    fn bearing_on_one_spot(&self, me: ActorId) -> Vec2 {
        let scatter = |id: ActorId| {
            let turn = (id.index() as u32).wrapping_mul(0x9E37_79B9) as f32 / u32::MAX as f32;
            foeman_core::math::turned(glam::Vec3::X, turn * 360.0).xz()
        };
        let apart = scatter(self.id) - scatter(me);
        apart.normalize_or(if self.id > me { Vec2::X } else { Vec2::NEG_X })
    }
}

/// Twice the most neighbours that can be wanted.
const CAPACITY: usize = 32;

/// The bodies in range that a search has met, each by a number of the search's own.
pub(super) struct Candidates {
    /// They sort as the gaps do. The lowest bits hold the place in the list, so no two are equal.
    keys: [u32; CAPACITY],
    numbers: [u32; CAPACITY],
    count: usize,
    range: f32,
    most: usize,
}

impl Candidates {
    #[inline(always)]
    pub fn new(range: f32, most: usize) -> Self {
        Self {
            keys: [u32::MAX; CAPACITY],
            numbers: [0; CAPACITY],
            count: 0,
            range,
            most,
        }
    }

    #[inline(always)]
    pub fn offer<S: Simd>(&mut self, simd: S, mover: &Mover<'_>, number: u32, row: &Row) {
        let (me, offset) = (mover.me, row.feet - mover.me.position());
        let gap = offset.xz().length() - (me.radius() + row.radius);
        let is_near = (offset.y < me.height()) & (-offset.y < row.height) & (gap <= self.range);
        let (place, bits) = (self.count % CAPACITY, gap.to_bits());
        let in_order = bits ^ ((bits as i32 >> 31) as u32 | 1 << 31);
        let key = in_order & !(CAPACITY as u32 - 1) | place as u32;
        (self.keys[place], self.numbers[place]) =
            (select_unpredictable(is_near, key, u32::MAX), number);
        self.count += usize::from(is_near);
        if self.count == CAPACITY {
            let order = self.order(simd);
            self.keep(&order);
        }
    }

    /// The places in the list, nearest first. Counting the lesser keys takes no branch, unlike sorting.
    #[inline(always)]
    fn order<S: Simd>(&self, simd: S) -> [u8; CAPACITY] {
        let halves = self.keys.as_chunks().0;
        let [low, high] = [
            u32x16::load_array_ref(simd, &halves[0]),
            u32x16::load_array_ref(simd, &halves[1]),
        ];
        let mut order = [0; CAPACITY];
        for (&key, place) in self.keys[..self.count].iter().zip(0..) {
            let lesser = low.simd_lt(key).to_bitmask() | high.simd_lt(key).to_bitmask() << 16;
            order[lesser.count_ones() as usize % CAPACITY] = place;
        }
        order
    }

    #[cold]
    fn keep(&mut self, order: &[u8; CAPACITY]) {
        let (keys, numbers) = (
            std::mem::replace(&mut self.keys, [u32::MAX; CAPACITY]),
            self.numbers,
        );
        for (place, &old) in order[..self.most].iter().enumerate() {
            self.keys[place] = keys[usize::from(old)] & !(CAPACITY as u32 - 1) | place as u32;
            self.numbers[place] = numbers[usize::from(old)];
        }
        self.count = self.most;
    }

    #[inline(always)]
    pub fn nearest<S: Simd>(&self, simd: S) -> impl Iterator<Item = u32> {
        let order = if self.count > 1 {
            self.order(simd)
        } else {
            [0; CAPACITY]
        };
        (0..self.count.min(self.most))
            .map(move |rank| self.numbers[usize::from(order[rank % CAPACITY]) % CAPACITY])
    }
}

/// Fills `found` with up to `most` of the living bodies of the agent's floor whose edges come within
/// `range` of its own, nearest first. `most` is 16 or less.
#[inline]
pub(super) fn find(mover: &Mover<'_>, range: f32, most: usize, found: &mut Vec<Neighbour>) {
    found.clear();
    match mover.scene.crowd {
        Some(crowd) => crowd.find(mover, range, most, found),
        None => find_among_actors(mover, range, most, found),
    }
}

/// Ties go by id, so the order in which the actors are met changes nothing.
#[inline(never)]
fn find_among_actors(mover: &Mover<'_>, range: f32, most: usize, found: &mut Vec<Neighbour>) {
    let (me, scene) = (mover.me, mover.scene);
    let radius = range + me.radius() + scene.largest_radius;
    scene.actors.within(me.position(), radius, |id, actor| {
        let rise = actor.position().y - me.position().y;
        let is_level = id != mover.agent && rise < me.height() && -rise < actor.height();
        let Some(row) = Row::of(id, actor, false).filter(|_| is_level) else {
            return;
        };
        let new = Neighbour::new(me, &row);
        if new.gap <= found.get(most - 1).map_or(range, |last| last.gap) {
            let place = found.partition_point(|other| (other.gap, other.id) < (new.gap, id));
            found.insert(
                place,
                Neighbour {
                    yields: (scene.yields)(id),
                    ..new
                },
            );
            found.truncate(most);
        }
    });
}
