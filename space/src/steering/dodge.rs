//! Looking ahead: tries a fan of velocities against where the neighbours are going.

use super::mover::Mover;
use super::neighbours::Neighbour;
use crate::Scratch;
use glam::Vec2;

const CHOICES: usize = 16;
/// Each choice as shares of the preferred velocity: along it, and to its right. They turn by 0, 8, 18,
/// 32, 50, 70 and 90 degrees at full speed, and by 0 and 35 at half speed.
const AHEAD: [f32; CHOICES] = [
    1.0, 0.99, 0.99, 0.951, 0.951, 0.848, 0.848, 0.642, 0.642, 0.342, 0.342, 0.0, 0.0, 0.5, 0.41,
    0.41,
];
const RIGHT: [f32; CHOICES] = [
    0.0, 0.139, -0.139, 0.309, -0.309, 0.529, -0.529, 0.766, -0.766, 0.939, -0.939, 1.0, -1.0, 0.0,
    0.287, -0.287,
];
/// The choice that changes nothing.
pub(super) const STRAIGHT: Vec2 = Vec2::X;
/// The room that it likes to leave when passing, in metres.
const MARGIN: f32 = 0.1;
/// What a collision at once costs, where giving up all progress costs 1.
const COLLISION: f32 = 1.6;
/// Everyone prefers the right a little, so that two who meet choose alike and crowds form lanes.
const KEEP_RIGHT: f32 = 0.1;
/// What changing its mind costs.
const WAVERING: f32 = 0.2;
/// How far a choice is checked for walls, in metres, and how many choices are.
const WALL_LOOK: f32 = 0.8;
const WALL_CHECKS: usize = 5;

/// What an agent would do alone.
pub(super) struct Lookahead {
    pub velocity: Vec2,
    /// For how many seconds that velocity holds.
    pub horizon: f32,
    /// The last answer of [`swerve`].
    pub swerve: Vec2,
}

/// How to turn and scale the velocity, as a factor for [`Vec2::rotate`].
pub(super) fn swerve<'a>(
    lookahead: &Lookahead,
    near: impl Iterator<Item = &'a Neighbour>,
    mover: &Mover<'_>,
    scratch: &mut Scratch,
) -> Vec2 {
    let mut free = [lookahead.horizon; CHOICES];
    near.for_each(|other| shorten(&mut free, lookahead.velocity, other));
    if free[0] >= lookahead.horizon {
        return STRAIGHT;
    }
    let choice = |index: usize| Vec2::new(AHEAD[index], RIGHT[index]);
    let cost = |index: usize, free: f32| {
        let danger = 1.0 - free / lookahead.horizon;
        let wavering = choice(index).distance(lookahead.swerve);
        (1.0 - AHEAD[index]) - KEEP_RIGHT * RIGHT[index] + WAVERING * wavering + COLLISION * danger
    };
    let mut costs: [f32; CHOICES] = std::array::from_fn(|index| cost(index, free[index]));
    let cheapest = |costs: &[f32; CHOICES]| {
        (1..CHOICES).fold(0, |best, index| {
            if costs[index] < costs[best] {
                index
            } else {
                best
            }
        })
    };
    let mut checked = RIGHT.map(|right| right == 0.0);
    for _ in 0..WALL_CHECKS {
        let best = cheapest(&costs);
        if std::mem::replace(&mut checked[best], true) {
            return choice(best);
        }
        let step = choice(best).rotate(lookahead.velocity).normalize_or_zero() * WALL_LOOK;
        let Some((walked, _)) = mover.wall(step, scratch) else {
            return choice(best);
        };
        let share = walked.length() / WALL_LOOK;
        // A sharper turn to the same side meets the wall no later.
        for index in (0..CHOICES).filter(|&index| RIGHT[index] / RIGHT[best] >= 1.0) {
            costs[index] = costs[index].max(cost(index, share * lookahead.horizon));
        }
    }
    STRAIGHT
}

/// Lowers each choice's free time to when it would meet `other`.
#[inline]
fn shorten(free: &mut [f32; CHOICES], preferred: Vec2, other: &Neighbour) {
    let reach = other.reach + MARGIN.min(0.5 * other.gap);
    let outside = (other.offset.length_squared() - reach * reach).max(0.0);
    for index in 0..CHOICES {
        let x = AHEAD[index] * preferred.x - RIGHT[index] * preferred.y - other.velocity.x;
        let z = AHEAD[index] * preferred.y + RIGHT[index] * preferred.x - other.velocity.y;
        let closing = x * other.offset.x + z * other.offset.y;
        let discriminant = closing * closing - (x * x + z * z) * outside;
        let time = outside / (closing + discriminant.abs().sqrt());
        let meets = (closing > 0.0) & (discriminant > 0.0) & (time < free[index]);
        free[index] = if meets { time } else { free[index] };
    }
}
