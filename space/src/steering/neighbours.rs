use super::crowd::Row;
use super::mover::Mover;
use foeman_core::ActorId;
use glam::{Vec2, Vec3Swizzles};
use std::hint::select_unpredictable;

/// Bodies this near, in metres, touch.
pub(super) const TOUCHING: f32 = 0.05;
/// A body slower than this is standing.
const STANDING: f32 = 0.3;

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
    pub fn is_standing(&self) -> bool {
        self.velocity.length_squared() < STANDING * STANDING
    }

    /// The unit vector towards it. Two bodies on one spot get opposite answers.
    pub fn bearing(&self, me: ActorId) -> Vec2 {
        let distance = self.gap + self.reach;
        if distance > 1e-4 {
            return self.offset / distance;
        }
        let scatter = |id: ActorId| {
            let turn = (id.index() as u32).wrapping_mul(0x9E37_79B9) as f32 / u32::MAX as f32;
            foeman_core::math::turned(glam::Vec3::X, turn * 360.0).xz()
        };
        let apart = scatter(self.id) - scatter(me);
        apart.normalize_or(if self.id > me { Vec2::X } else { Vec2::NEG_X })
    }
}

/// The least `N` keys. One is a gap in its upper half, and a row or an actor's index in its lower.
struct Nearest<const N: usize>([u64; N]);

impl<const N: usize> Nearest<N> {
    /// Takes no branch, since whether a body is nearer than the others cannot be predicted.
    #[inline(always)]
    fn offer(&mut self, mover: &Mover<'_>, range: f32, (number, row): (u32, &Row)) {
        let (me, offset) = (mover.me, row.feet - mover.me.position());
        let gap = offset.xz().length() - (me.radius() + row.radius);
        let is_level = (offset.y < me.height()) & (-offset.y < row.height);
        let is_near = is_level & (gap <= range) & (row.id.index() != mover.agent.index());
        let key = u64::from(in_order(gap.to_bits())) << 32 | u64::from(number);
        let mut key = select_unpredictable(is_near, key, u64::MAX);
        for kept in &mut self.0 {
            let is_less = key < *kept;
            (*kept, key) = (
                select_unpredictable(is_less, key, *kept),
                select_unpredictable(is_less, *kept, key),
            );
        }
    }
}

/// Turns the bits of floats into numbers that sort as the floats do.
#[inline(always)]
fn in_order(bits: u32) -> u32 {
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}

/// Fills `found` with the nearest living bodies of the agent's floor whose edges come within `range`
/// of its own, nearest first: up to 8, or up to 16 if it wants more.
#[inline]
pub(super) fn find(mover: &Mover<'_>, range: f32, wanted: usize, found: &mut Vec<Neighbour>) {
    match wanted {
        ..=8 => find_nearest::<8>(mover, range, found),
        _ => find_nearest::<16>(mover, range, found),
    }
}

fn find_nearest<const N: usize>(mover: &Mover<'_>, range: f32, found: &mut Vec<Neighbour>) {
    let (me, scene, mut nearest) = (mover.me, mover.scene, Nearest([u64::MAX; N]));
    let mut add = |row: &Row| {
        let (offset, reach) = ((row.feet - me.position()).xz(), me.radius() + row.radius);
        let Row { id, velocity, yields, .. } = *row;
        let gap = offset.length() - reach;
        found.push(Neighbour { id, offset, velocity, reach, gap, yields });
    };
    let numbers = |nearest: Nearest<N>| {
        let keys = nearest.0.into_iter().take_while(|&key| key != u64::MAX);
        keys.map(|key| key as u32)
    };
    if let Some(crowd) = scene.crowd {
        crowd.near(mover.agent, me, range, |number| {
            nearest.offer(mover, range, (number, crowd.row(number)));
        });
        return numbers(nearest).for_each(|number| add(crowd.row(number)));
    }
    let radius = range + me.radius() + scene.largest_radius;
    scene.actors.within(me.position(), radius, |id, actor| {
        if let Some(row) = Row::of(id, actor, false) {
            nearest.offer(mover, range, (id.index() as u32, &row));
        }
    });
    let actors = numbers(nearest).filter_map(|index| scene.actors.at_index(index as usize));
    actors
        .filter_map(|(id, actor)| Row::of(id, actor, (scene.yields)(id)))
        .for_each(|row| add(&row));
}
