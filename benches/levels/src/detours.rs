//! Boxes to put in the way of straight walks.

use foeman_core::{Rng, Vec3};
use foeman_space::{AgentDef, Level, NavFilter, Navigation, Scratch};

/// Metres from the box's centre to each end of the walk, and to the clear ground beside it.
const APPROACH: f32 = 4.0;
const ROOM: f32 = 3.0;
const MOST_TRIES: u64 = 200_000;

/// A walk, and a box along the axes that blocks it and leaves a way round.
pub struct Detour {
    pub centre: Vec3,
    pub half_size: Vec3,
    pub ends: [Vec3; 2],
}

impl Detour {
    /// Up to `count`, at seeded places in the level's largest piece of ground.
    pub fn scattered(level: &Level, count: usize) -> Vec<Self> {
        let mut scratch = Scratch::new();
        let place = |seed| {
            let (mut rng, middle) = (
                Rng::new(seed),
                level.random_place(seed, &NavFilter::DEFAULT)?,
            );
            let (sin, cos) = rng.range(0.0, std::f32::consts::TAU).sin_cos();
            let (ahead, aside) = (Vec3::new(cos, 0.0, sin), Vec3::new(-sin, 0.0, cos));
            let mut walk = |from, offset| {
                let hit = level.raycast(
                    from,
                    middle.position + offset,
                    &NavFilter::DEFAULT,
                    &mut scratch,
                );
                hit.wall_normal.is_none().then_some(hit.end)
            };
            let ends = [
                walk(middle, -APPROACH * ahead)?,
                walk(middle, APPROACH * ahead)?,
            ];
            let beside = walk(ends[0], ROOM * aside)?;
            walk(beside, APPROACH * ahead)?;
            Some(Self {
                centre: middle.position + 0.5 * Vec3::Y,
                // Tall and sunk, to meet the ground on a slope too.
                half_size: Vec3::new(rng.range(0.4, 0.8), 1.5, rng.range(0.4, 0.8)),
                ends: ends.map(|end| end.position),
            })
        };
        (0..MOST_TRIES).filter_map(place).take(count).collect()
    }

    /// Whether a path joins the ends and keeps half the agent's radius from the box. The other half
    /// allows for the peer's cells.
    pub fn is_passed_by(&self, corners: &[Vec3]) -> bool {
        let is_at = |corner: Option<&Vec3>, end: Vec3| {
            corner.is_some_and(|&corner| (corner - end).with_y(0.0).length() < 0.75)
        };
        let gap = |at: Vec3| {
            ((at - self.centre).abs() - self.half_size)
                .max(Vec3::ZERO)
                .with_y(0.0)
                .length()
        };
        let is_clear = |leg: &[Vec3]| {
            let steps = (leg[0].distance(leg[1]) / 0.05) as u16 + 1;
            let mut along =
                (0..=steps).map(|step| leg[0].lerp(leg[1], f32::from(step) / f32::from(steps)));
            along.all(|at| gap(at) >= AgentDef::default().radius / 2.0)
        };
        is_at(corners.first(), self.ends[0])
            && is_at(corners.last(), self.ends[1])
            && corners.windows(2).all(is_clear)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_path_that_keeps_clear_of_the_box_passes_it() {
        let [from, to] = [-4.0 * Vec3::X, 4.0 * Vec3::X];
        let detour = Detour {
            centre: Vec3::ZERO,
            half_size: Vec3::splat(0.5),
            ends: [from, to],
        };
        assert!(detour.is_passed_by(&[from, 1.3 * Vec3::Z, to]));
        for wrong in [
            &[][..],
            &[from, to],
            &[from, 0.7 * Vec3::Z, to],
            &[from, 1.3 * Vec3::Z],
        ] {
            assert!(!detour.is_passed_by(wrong), "{wrong:?}");
        }
    }
}
