//! What recordings show of the services.

use foeman_core::{ActorId, Actors, GameTime, Name, Vec3};

/// The actor that is being recorded.
#[doc(hidden)]
pub struct Seen<'a> {
    pub id: ActorId,
    pub group: Option<&'a Name>,
    pub actors: &'a Actors,
    pub now: GameTime,
}

/// What services add to one actor in one frame of a recording.
#[derive(Default)]
#[doc(hidden)]
pub struct Marks {
    /// The centre and radius of the ground that it has reserved.
    pub reserved: Option<(Vec3, f32)>,
    /// Each a subject and a few words.
    pub notes: Vec<(&'static str, String)>,
    /// Places that it holds, each with what it is.
    pub places: Vec<(&'static str, Vec3)>,
}

impl Seen<'_> {
    pub(super) fn name_of(&self, id: ActorId) -> &str {
        self.actors
            .get(id)
            .map_or("nobody", |actor| actor.name().as_str())
    }
}
