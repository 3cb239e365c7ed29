//! Finding who should get a noise or a call.

use crate::Senses;
use crate::senses::Attitudes;
use foeman_core::{ActorId, Actors, GameTime, Noise, Team, Vec3};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};

/// How far, and whom, the keenest ears of a world can hear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Earshot {
    range: f32,
    attitudes: Attitudes,
}

impl Earshot {
    /// Widens it to cover agents with these senses.
    pub fn include(&mut self, senses: &Senses) {
        if let Some((range, attitudes)) = senses.hearing() {
            self.range = self.range.max(range);
            self.attitudes = self.attitudes.union(attitudes);
        }
    }

    /// Visits every living actor who might hear `noise`. Each one's own update decides.
    pub fn listeners(&self, actors: &Actors, noise: &Noise, mut visit: impl FnMut(ActorId)) {
        let maker = noise.source.and_then(|source| actors.get(source));
        let wanted = |team: Team| match maker {
            Some(maker) => self.attitudes.has(team.attitude(maker.team())),
            None => self.range > 0.0,
        };
        let reach = self.range * noise.loudness;
        actors.within_teams(noise.position, reach, wanted, |id, actor| {
            if actor.is_alive() && Some(id) != noise.source {
                visit(id);
            }
        });
    }
}

/// One agent telling its allies of a hostile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TeamCall {
    /// Who calls.
    pub caller: ActorId,
    /// How far the call carries, in metres.
    pub range: f32,
    /// Whom it is about.
    pub source: ActorId,
    /// Where the caller last knew the source to be.
    pub position: Vec3,
    /// How the source moved then.
    pub velocity: Vec3,
    /// When the caller, or whoever told it, sensed the source at first hand.
    pub witnessed: GameTime,
}

stored_struct!(TeamCall as TeamCall { caller, range, source, position, velocity, witnessed });

impl TeamCall {
    /// Visits the caller's living allies in range.
    pub fn listeners(&self, actors: &Actors, mut visit: impl FnMut(ActorId)) {
        let Some(caller) = actors.get(self.caller) else {
            return;
        };
        let allied = |team: Team| team == caller.team() && team != Team::NONE;
        actors.within_teams(caller.position(), self.range, allied, |id, actor| {
            if actor.is_alive() && id != self.caller {
                visit(id);
            }
        });
    }
}
