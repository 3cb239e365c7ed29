use crate::{NavFilter, NavPoint, Navigation, Projection, Scratch};
use foeman_core::{ActorId, Actors, Seconds};
use glam::Vec3;

const FOOTING: Projection = Projection::new(0.5, 1.0, 1.5);
/// A straight walk that ends this near to a point has reached it.
const SIGHT_SLACK: f32 = 0.05;

/// The world as one agent's steering sees it for one tick.
#[derive(Clone, Copy)]
pub struct SteeringScene<'a> {
    pub(super) actors: &'a Actors,
    pub(super) dt: f32,
    pub(super) ground: Option<Ground<'a>>,
    pub(super) yields: &'a dyn Fn(ActorId) -> bool,
}

impl<'a> SteeringScene<'a> {
    /// Open ground, where the velocity will be applied for `dt`.
    ///
    /// `yields` says whether an actor is steered too, and so can do its half of avoiding. It is false
    /// for players, staggered bodies and bodies that an ability or a link is moving.
    #[inline]
    pub fn new(actors: &'a Actors, dt: Seconds, yields: &'a dyn Fn(ActorId) -> bool) -> Self {
        Self {
            actors,
            dt: dt.as_f32(),
            ground: None,
            yields,
        }
    }

    /// Adds walls, as the agent with this filter meets them.
    #[inline]
    pub fn with_navigation(self, navigation: &'a dyn Navigation, filter: &'a NavFilter) -> Self {
        let ground = Some(Ground { navigation, filter });
        Self { ground, ..self }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    navigation: &'a dyn Navigation,
    filter: &'a NavFilter,
}

impl Ground<'_> {
    pub fn under(&self, feet: Vec3) -> Option<NavPoint> {
        self.navigation.project(feet, &FOOTING, self.filter)
    }

    /// Whether a straight walk leads to `to`, on its floor.
    pub fn leads(&self, from: NavPoint, to: Vec3, scratch: &mut Scratch) -> bool {
        let hit = self.navigation.raycast(from, to, self.filter, scratch);
        let miss = hit.end.position - to;
        miss.with_y(0.0).length() <= SIGHT_SLACK && miss.y.abs() <= 1.0
    }
}
