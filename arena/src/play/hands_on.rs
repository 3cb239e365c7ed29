//! What a person does in a scene that is playing: takes a player over, or makes a noise.

use super::Arena;
use super::player::Player;
use foeman::base::math::{flat, flat_direction, flat_distance};
use foeman::{Ability, AbilityContext, Attitude, Gait, GameTime, Name, Noise, Seconds, Vec3};

/// An ability that is asked for while the body is busy starts if it comes free within this time.
const INPUT_BUFFER: Seconds = Seconds::new(0.3);

/// How a person holds the keys and the mouse.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    /// Zero to stand.
    pub direction: Vec3,
    /// Or else it walks.
    pub is_running: bool,
    /// The point that it faces.
    pub aim: Option<Vec3>,
}

#[derive(Default)]
pub(super) struct Hands {
    controls: Controls,
    /// An ability, and when it is too late for it.
    wanted: Option<(Name, GameTime)>,
}

#[doc(hidden)]
impl Arena {
    /// Each player's name and abilities.
    pub fn players(&self) -> impl Iterator<Item = (&Name, Vec<&Name>)> {
        let players = self.bodies.iter().filter(|body| body.player.is_some());
        players.filter(|body| !body.spec.def.is_thing).map(|body| {
            let abilities = body.spec.body.abilities.iter().map(|(name, _)| name.get());
            (body.name(), abilities.collect())
        })
    }

    /// Takes one player over, and has the others go on with their plans. Says whether there is one of that name.
    pub fn control(&mut self, name: Option<&str>) -> bool {
        if name.is_some_and(|name| self.players().all(|(player, _)| player != name)) {
            return false;
        }
        for body in &mut self.bodies {
            let is_taken = name.is_some_and(|name| body.name() == name);
            if let Some(player) = body
                .player
                .as_mut()
                .filter(|it| it.hands.is_some() != is_taken)
            {
                (player.hands, player.goal) = (is_taken.then(Hands::default), None);
            }
        }
        true
    }

    pub fn steer(&mut self, controls: Controls) {
        self.hands().for_each(|hands| hands.controls = controls);
    }

    /// Has the player that was taken over use an ability, at the foe nearest to its aim.
    pub fn use_ability(&mut self, ability: &Name) {
        let wanted = (ability.clone(), self.world.now() + INPUT_BUFFER);
        self.hands()
            .for_each(|hands| hands.wanted = Some(wanted.clone()));
    }

    pub fn drop_noise(&mut self, at: Vec3, loudness: f32) -> Result<(), super::PlayError> {
        let first_record = self.log.len();
        self.make_noise(Noise::at(at).with_loudness(loudness));
        self.annotate_recording(first_record);
        self.fault.take().map_or(Ok(()), Err)
    }

    fn hands(&mut self) -> impl Iterator<Item = &mut Hands> {
        (self.bodies.iter_mut()).filter_map(|body| body.player.as_mut()?.hands.as_mut())
    }

    pub(super) fn follow_hands(&mut self, who: usize, player: &mut Player) {
        let Some(Hands { controls, wanted }) = &mut player.hands else {
            return;
        };
        let body = &self.bodies[who];
        let gait = if controls.is_running {
            Gait::Run
        } else {
            Gait::Walk
        };
        player.velocity = flat(controls.direction).normalize_or_zero() * body.spec.body.speed(gait);
        player.facing = (controls
            .aim
            .and_then(|aim| flat_direction(body.position(), aim)))
        .or(player.velocity.try_normalize());
        let Some((name, _)) = wanted
            .take()
            .filter(|(_, until)| self.world.now() <= *until)
        else {
            return;
        };
        let aim = controls.aim.unwrap_or(body.position() + body.facing);
        let is_foe = |other: &usize| {
            self.bodies[*other].active
                && self.team_of(who).attitude(self.team_of(*other)) == Attitude::Hostile
        };
        let gap = |other: &usize| flat_distance(self.bodies[*other].position(), aim);
        let foe = ((0..self.bodies.len()).filter(is_foe)).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let mut record = self.record("player_ability", who).with("ability", &name);
        let mut context = AbilityContext::default();
        if let Some(foe) = foe.map(|foe| &self.bodies[foe]) {
            (record, context) = (
                record.with("target", foe.name()),
                AbilityContext::aimed_at(foe.id),
            );
        }
        let place = self.log.len();
        if (self.start_ability(who, &Ability::Named(name), &context, None)).is_ok() {
            self.log.insert(place, record);
        }
    }
}
