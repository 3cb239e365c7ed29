//! Moving bodies over the navmesh.

use super::Arena;
use foeman::base::math::{flat, flat_distance, signed_angle, turned};
use foeman::space::{MoveStatus, NavFilter, NavPoint, Projection};
use foeman::{Gait, Seconds, Vec3};

/// A body that has a path to walk counts as stuck when it stays within `STUCK_RADIUS` metres for this long.
const STUCK_AFTER: Seconds = Seconds::new(8.0);
const STUCK_RADIUS: f32 = 0.3;
/// How far from the navmesh a body may be found, in metres, before it counts as off it.
const ON_THE_MESH: Projection = Projection::new(0.02, 0.3, 0.3);
/// Half the side of the square that a scene without a level scatters its actors over, in metres.
const OPEN_GROUND: f32 = 20.0;

impl Arena {
    pub(super) fn move_body(&mut self, who: usize) {
        let dt = self.scene.step().as_f32();
        let performer = &self.performers[who];
        let (id, before) = (performer.id, performer.position());
        let steering = self.steering(id);
        let (wish, facing) = performer
            .player
            .as_ref()
            .map_or((steering.velocity, steering.facing), |player| {
                (player.velocity, player.facing)
            });
        let wish = performer
            .plays
            .iter()
            .find_map(|play| play.drift)
            .unwrap_or(wish);
        let aim = performer
            .plays
            .first()
            .and_then(|play| self.index_of(play.target?))
            .filter(|target| *target != who);
        let facing = facing.or(aim.map(|target| self.performers[target].position() - before));

        let ground = match (steering.status, self.world.navigation()) {
            (MoveStatus::AtLink { to, .. }, _) => {
                NavPoint::at(before.move_towards(to, performer.part.body.speed(Gait::Run) * dt))
            }
            _ if wish == Vec3::ZERO => performer.ground,
            (_, Some(navigation)) => navigation.slide(
                performer.ground,
                before + wish * dt,
                &performer.filter,
                &mut self.scratch,
            ),
            (_, None) => NavPoint::at(before + wish * dt),
        };
        let performer = &mut self.performers[who];
        performer.ground = ground;
        if let Some(wanted) = facing.filter(|wanted| flat(*wanted) != Vec3::ZERO) {
            let most = performer.part.body.turn_rate.get() * dt;
            performer.facing = turned(
                performer.facing,
                signed_angle(performer.facing, wanted).clamp(-most, most),
            )
            .normalize();
        }
        self.report_pose(who, flat(ground.position - before) / dt);
        self.watch_body(who, steering.status);
    }

    /// Keeps the tallies of bodies off the navmesh and stuck, from positions alone.
    fn watch_body(&mut self, who: usize, status: MoveStatus) {
        let performer = &mut self.performers[who];
        let position = performer.position();
        let is_sent = matches!(
            status,
            MoveStatus::Following | MoveStatus::Waiting | MoveStatus::Stuck
        );
        match performer.halted {
            Some((place, _)) if flat_distance(place, position) > STUCK_RADIUS => {
                performer.halted = None
            }
            // Moves that fail and start again must not hide it, so only an ability or an arrival ends a halt.
            Some(_) if !performer.plays.is_empty() || status == MoveStatus::Arrived => {
                performer.halted = None
            }
            Some((_, waited)) if waited >= STUCK_AFTER => {
                self.tally.stuck.insert(performer.name().clone());
            }
            Some((place, waited)) if is_sent => {
                performer.halted = Some((place, waited + self.scene.step()))
            }
            None if is_sent => performer.halted = Some((position, Seconds::ZERO)),
            _ => {}
        }
        let is_off = |navigation: &dyn foeman::space::Navigation| {
            navigation
                .project(position, &ON_THE_MESH, &performer.filter)
                .is_none()
        };
        if !matches!(status, MoveStatus::AtLink { .. })
            && self.world.navigation().is_some_and(is_off)
        {
            self.tally.off_navmesh.insert(performer.name().clone());
        }
    }

    /// A seeded place in the largest connected piece of ground.
    pub(super) fn random_place(&mut self, filter: &NavFilter) -> NavPoint {
        let seed = self.rng.next_u64();
        let on_level = self
            .world
            .navigation()
            .filter(|_| !self.is_open_field)
            .and_then(|navigation| navigation.random_place(seed, filter));
        on_level.unwrap_or_else(|| {
            let mut along = || self.rng.range(-OPEN_GROUND, OPEN_GROUND);
            NavPoint::at(Vec3::new(along(), 0.0, along()))
        })
    }
}
