//! Players that follow a plan.

use super::Arena;
use crate::scene::{FightDef, RoamDef, StepDef};
use foeman::base::math::{flat, flat_direction, flat_distance};
use foeman::space::{Path, PathRequest, Projection};
use foeman::{Ability, AbilityContext, Attitude, Gait, GameTime, Noise, Vec3};

/// A player is at a corner of its path when this near, in metres.
const AT_CORNER: f32 = 0.02;
/// It plans again when its goal has moved this far, in metres.
const GOAL_DRIFT: f32 = 0.5;
/// It strikes when its target is within this many degrees of its front.
const AIMED: f32 = 15.0;

/// How far a player has got with its plan, and what it wants of its body.
#[derive(Default)]
pub(crate) struct Player {
    step: usize,
    progress: Option<Progress>,
    /// The corners still ahead, last first.
    corners: Vec<Vec3>,
    pub(super) goal: Option<Vec3>,
    /// While it has these, its plan waits.
    pub(super) hands: Option<super::hands_on::Hands>,
    pub(crate) velocity: Vec3,
    pub(crate) facing: Option<Vec3>,
}

struct Progress {
    began: GameTime,
    /// How much of the log has been looked at.
    read: usize,
    uses: u32,
    ready_at: GameTime,
    /// The index in `with` of the ability to use next.
    drawn: Option<usize>,
    destination: Option<Vec3>,
}

impl Arena {
    pub(super) fn follow_plan(&mut self, who: usize) {
        let now = self.world.now();
        let simulated = &mut self.bodies[who];
        let is_busy = !simulated.running.is_empty() || now < simulated.staggered_until;
        let Some(mut player) = simulated.player.take() else {
            return;
        };
        let def = simulated.spec.def.clone();
        (player.velocity, player.facing) = (Vec3::ZERO, None);
        if !is_busy {
            self.follow_hands(who, &mut player);
        }
        let is_free = !is_busy && player.hands.is_none();
        // Instant steps chain, but a plan of nothing else must not loop for ever.
        for _ in (0..def.plan.len()).filter(|_| is_free) {
            let Some(step) = def.plan.get(player.step) else {
                break;
            };
            let fresh = Progress {
                began: now,
                read: self.log.len(),
                uses: 0,
                ready_at: now,
                drawn: None,
                destination: None,
            };
            let mut progress = player.progress.take().unwrap_or(fresh);
            if !self.take_step(who, step, &mut player, &mut progress) {
                player.progress = Some(progress);
                break;
            }
            player.step = if matches!(step, StepDef::Repeat) {
                0
            } else {
                player.step + 1
            };
            player.goal = None;
        }
        self.bodies[who].player = Some(player);
    }

    /// Says whether the step is over.
    fn take_step(
        &mut self,
        who: usize,
        step: &StepDef,
        player: &mut Player,
        progress: &mut Progress,
    ) -> bool {
        let (id, position) = (self.bodies[who].id, self.bodies[who].position());
        match step {
            StepDef::Wait(length) => return self.world.now() >= progress.began.deadline(*length),
            StepDef::WaitFor(pattern) => {
                let unread = std::mem::replace(&mut progress.read, self.log.len());
                return self.log[unread..]
                    .iter()
                    .any(|record| pattern.matches(record));
            }
            StepDef::WalkTo(goal) => return self.go(who, player, *goal, Gait::Walk),
            StepDef::RunTo(goal) => return self.go(who, player, *goal, Gait::Run),
            StepDef::Fight(fight) => return self.fight(who, fight, player, progress),
            StepDef::Roam(roam) => return self.roam(who, roam, player, progress),
            StepDef::SetHeight(height) => {
                self.bodies[who].standing_height = height.get();
                self.update_stance(who);
            }
            StepDef::Noise(loudness) => self.make_noise(
                Noise::at(position)
                    .with_source(id)
                    .with_loudness(loudness.get()),
            ),
            StepDef::Do(deeds) => self.perform_all(deeds),
            StepDef::Repeat => {}
        }
        true
    }

    /// Heads for `goal`, and says whether the player is as near as it can get.
    fn go(&mut self, who: usize, player: &mut Player, goal: Vec3, gait: Gait) -> bool {
        if player
            .goal
            .is_none_or(|planned| planned.distance(goal) > GOAL_DRIFT)
        {
            player.goal = Some(goal);
            player.corners = self.corners_to(who, goal);
        }
        let simulated = &self.bodies[who];
        let position = simulated.position();
        while player
            .corners
            .pop_if(|corner| flat_distance(position, *corner) < AT_CORNER)
            .is_some()
        {}
        let Some(corner) = player.corners.last() else {
            return true;
        };
        let speed = simulated.spec.body.speed(gait);
        player.velocity =
            (flat(*corner - position) / self.scene.step().as_f32()).clamp_length_max(speed);
        player.facing = player.velocity.try_normalize();
        false
    }

    fn corners_to(&mut self, who: usize, goal: Vec3) -> Vec<Vec3> {
        let simulated = &self.bodies[who];
        let Some(navigation) = self.world.navigation() else {
            return vec![goal];
        };
        let mut path = Path::default();
        if let Some(goal) =
            navigation.project(goal, &Projection::new(2.0, 2.0, 3.0), &simulated.filter)
        {
            let request = PathRequest::new(simulated.ground, goal).with_partial(true);
            navigation.find_path(&request, &simulated.filter, &mut self.scratch, &mut path);
        }
        path.points().iter().rev().copied().collect()
    }

    fn roam(
        &mut self,
        who: usize,
        roam: &RoamDef,
        player: &mut Player,
        progress: &mut Progress,
    ) -> bool {
        if roam
            .seconds
            .is_some_and(|length| self.world.now() >= progress.began.deadline(length))
        {
            return true;
        }
        let filter = self.bodies[who].filter.clone();
        let destination = *progress
            .destination
            .get_or_insert_with(|| self.random_place(&filter).position);
        let arrived = self.go(who, player, destination, roam.gait);
        if arrived {
            progress.destination = None;
        }
        arrived && roam.seconds.is_none()
    }

    fn fight(
        &mut self,
        who: usize,
        fight: &FightDef,
        player: &mut Player,
        progress: &mut Progress,
    ) -> bool {
        let now = self.world.now();
        let is_over = fight.times.is_some_and(|times| progress.uses >= times)
            || fight
                .seconds
                .is_some_and(|length| now >= progress.began.deadline(length));
        let drawn = *progress
            .drawn
            .get_or_insert_with(|| self.rng.below(fight.with.len()));
        let body = self.bodies[who].spec.body.clone();
        let ability = fight
            .with
            .get(drawn)
            .and_then(|name| Some((name.get(), body.abilities.get(name.as_str())?)));
        let Some(((name, def), foe)) = ability
            .zip(self.nearest_foe(who, fight))
            .filter(|_| !is_over)
        else {
            return true;
        };
        let (me, other) = (&self.bodies[who], &self.bodies[foe]);
        let (goal, target) = (other.position(), other.id);
        player.facing = flat_direction(me.position(), goal);
        if !self.can_close_on(who, def, foe) {
            if !fight.hold_ground {
                self.go(who, player, goal, Gait::Run);
            }
        } else if now >= progress.ready_at && (foe == who || me.angle_to(other) <= AIMED) {
            let record = self
                .record("player_ability", who)
                .with("ability", name)
                .with("target", other.name());
            let place = self.log.len();
            if self
                .start_ability(
                    who,
                    &Ability::Named(name.clone()),
                    &AbilityContext::aimed_at(target),
                    None,
                )
                .is_ok()
            {
                self.log.insert(place, record);
                (progress.uses, progress.drawn) = (progress.uses + 1, None);
                progress.ready_at =
                    now + def.duration() + fight.pause.scaled(self.rng.range(0.75, 1.25));
            }
        }
        false
    }

    fn nearest_foe(&self, who: usize, fight: &FightDef) -> Option<usize> {
        let is_wanted = |other: &usize| match &fight.on {
            Some(names) => names.matches(self.bodies[*other].name()),
            None => self.team_of(who).attitude(self.team_of(*other)) == Attitude::Hostile,
        };
        let gap = |other: &usize| self.bodies[who].gap_to(&self.bodies[*other]);
        let candidates = (0..self.bodies.len()).filter(|other| self.bodies[*other].active);
        candidates
            .filter(is_wanted)
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }
}
