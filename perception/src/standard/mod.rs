//! The senses that come with the library.

mod damage;
mod hearing;
mod sight;
mod squad;
mod team;
mod threat;
mod touch;
mod visibility;

use crate::SenseRegistry;
pub(crate) use hearing::Hearing;
pub(crate) use sight::Sight;
pub(crate) use team::TeamSense;

pub(crate) const DAMAGE: &str = "damage";
pub(crate) const HEARING: &str = "hearing";
pub(crate) const SIGHT: &str = "sight";
pub(crate) const TEAM: &str = "team";
pub(crate) const THREAT: &str = "threat";
pub(crate) const TOUCH: &str = "touch";

pub(crate) fn register(registry: &mut SenseRegistry) {
    registry.add_standard::<damage::DamageSense>(DAMAGE);
    registry.add_standard::<Hearing>(HEARING);
    registry.add_standard::<sight::Sight>(SIGHT);
    registry.add_standard::<squad::SquadSense>("squad");
    registry.add_standard::<TeamSense>(TEAM);
    registry.add_standard::<threat::ThreatSense>(THREAT);
    registry.add_standard::<touch::Touch>(TOUCH);
}
