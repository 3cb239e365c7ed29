use crate::{NavFilter, NavPoint, Navigation, Projection, Scratch};
use foeman_core::{ActorId, Actors, Seconds};
use glam::{Vec2, Vec3, Vec3Swizzles};

const FOOTING: Projection = Projection::new(0.5, 1.0, 1.5);
/// A straight walk that ends this near to a point has reached it.
const SIGHT_SLACK: f32 = 0.05;

/// The world as one agent's steering sees it for one tick.
#[derive(Clone, Copy)]
pub struct SteeringScene<'a> {
    pub(super) actors: &'a Actors,
    pub(super) dt: f32,
    pub(super) largest_radius: f32,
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
            largest_radius: 1.0,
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

    /// Widens the search for neighbours, which allows for bodies of up to 1 m in radius otherwise.
    #[inline]
    pub fn with_largest_radius(self, radius: f32) -> Self {
        let largest_radius = if radius >= 0.0 {
            radius.min(100.0)
        } else {
            1.0
        };
        Self {
            largest_radius,
            ..self
        }
    }

    /// The speed that covers `distance` in this tick.
    #[inline]
    pub(super) fn speed_for(&self, distance: f32) -> f32 {
        distance / self.dt.max(1e-4)
    }

    /// What this tick adds to a wait. One long tick is no proof that a body is stuck.
    #[inline]
    pub(super) fn wait(&self) -> f32 {
        self.dt.min(0.25)
    }
}

/// A vector of the ground plane as a level one in the world.
#[inline]
pub(super) fn level(vector: Vec2) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.y)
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

    /// How much of `step` can be walked, and the normal of the wall that stops it, if one does.
    pub fn wall(&self, from: NavPoint, step: Vec2, scratch: &mut Scratch) -> Option<(Vec2, Vec2)> {
        let to = from.position + level(step);
        let hit = self.navigation.raycast(from, to, self.filter, scratch);
        let (walked, normal) = (
            (hit.end.position - from.position).xz(),
            hit.wall_normal?.xz(),
        );
        (walked.is_finite() && normal.is_finite()).then_some((walked, normal))
    }

    /// Whether a straight walk leads to `to`, on its floor.
    pub fn leads(&self, from: NavPoint, to: Vec3, scratch: &mut Scratch) -> bool {
        let hit = self.navigation.raycast(from, to, self.filter, scratch);
        let miss = hit.end.position - to;
        miss.with_y(0.0).length() <= SIGHT_SLACK && miss.y.abs() <= 1.0
    }
}
