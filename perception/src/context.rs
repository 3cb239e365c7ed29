use foeman_core::{Actor, ActorId, Actors, GameTime};
use foeman_space::{Collision, Navigation, Scratch};

/// The frozen world that all agents sense in one tick.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct SenseContext<'a> {
    /// Everyone.
    pub actors: &'a Actors,
    /// The time of this tick.
    pub now: GameTime,
    /// What blocks sight. Without it nothing does.
    pub collision: Option<&'a dyn Collision>,
    /// What sound travels along. Without it sound goes straight.
    pub navigation: Option<&'a dyn Navigation>,
    /// Whether rays must be asked of a [`RayBudget`](crate::RayBudget) before they are cast.
    pub budgeted: bool,
}

impl<'a> SenseContext<'a> {
    /// An open world with no budget.
    pub fn new(actors: &'a Actors, now: GameTime) -> Self {
        Self {
            actors,
            now,
            collision: None,
            navigation: None,
            budgeted: false,
        }
    }

    /// Sets what blocks sight.
    pub fn with_collision(self, collision: Option<&'a dyn Collision>) -> Self {
        Self { collision, ..self }
    }

    /// Sets what sound travels along.
    pub fn with_navigation(self, navigation: Option<&'a dyn Navigation>) -> Self {
        Self { navigation, ..self }
    }

    /// Sets whether rays are budgeted.
    pub fn with_budget(self, budgeted: bool) -> Self {
        Self { budgeted, ..self }
    }
}

/// The agent that a [`Sense`](crate::Sense) is asked about.
#[non_exhaustive]
pub struct Perceiver<'a> {
    /// Its id.
    pub id: ActorId,
    /// Its body.
    pub actor: &'a Actor,
    /// The world around it.
    pub world: &'a SenseContext<'a>,
    /// Working memory for calls into the level.
    pub scratch: &'a mut Scratch,
}
