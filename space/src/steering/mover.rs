//! One agent on one tick, and the ground under it.

use super::scene::level;
use super::{MovementProfile, SteeringScene};
use crate::navmesh::Access;
use crate::{NavHit, NavPoint, PolygonId, Projection, Scratch};
use foeman_core::{Actor, ActorId};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::cell::OnceCell;

const FOOTING: Projection = Projection::new(0.5, 1.0, 1.5);
/// A body that has slid along a wall may be this far outside its polygon, in metres.
const ON_EDGE: f32 = 1e-4;
/// A straight walk that ends this near to a point has reached it.
const SIGHT_SLACK: f32 = 0.05;

pub(super) struct Mover<'a> {
    pub agent: ActorId,
    pub me: &'a Actor,
    pub profile: &'a MovementProfile,
    pub scene: &'a SteeringScene<'a>,
    /// What it was told on the last tick.
    pub velocity: Vec2,
    /// Where it was last found, which it most likely is still on.
    pub polygon: Option<PolygonId>,
    /// Many ticks need no look at the ground.
    pub footing: OnceCell<Option<Footing<'a>>>,
}

pub(super) struct Footing<'a> {
    pub point: NavPoint,
    /// On the built-in level, the polygon's mesh and number.
    within: Option<(Access<'a>, u32)>,
}

impl<'a> Mover<'a> {
    #[inline]
    pub fn new(
        (agent, me): (ActorId, &'a Actor),
        profile: &'a MovementProfile,
        scene: &'a SteeringScene<'a>,
        velocity: Vec2,
        polygon: Option<PolygonId>,
    ) -> Self {
        let footing = OnceCell::new();
        Self {
            agent,
            me,
            profile,
            scene,
            velocity,
            polygon,
            footing,
        }
    }

    #[inline]
    pub fn here(&self) -> Vec2 {
        self.me.position().xz()
    }

    /// Its velocity, changed towards `wanted` as far as one tick allows. Dodging is brisker than setting off.
    #[inline]
    pub fn accelerated_towards(&self, wanted: Vec2) -> Vec2 {
        let most = 2.0 * self.profile.acceleration() * self.scene.dt;
        let change = wanted - self.velocity;
        if change.length_squared() <= most * most {
            wanted
        } else {
            self.velocity + change.clamp_length_max(most)
        }
    }

    #[inline]
    pub fn footing(&self) -> Option<&Footing<'a>> {
        self.footing.get_or_init(|| self.find_footing()).as_ref()
    }

    fn find_footing(&self) -> Option<Footing<'a>> {
        let ((navigation, filter), feet) = (self.scene.ground?, self.me.position());
        let access = navigation.as_level().and_then(|level| level.choose(filter));
        let on = |point: NavPoint| {
            let (access, polygon) = (access?, access?.mesh.trusted(&point)?.polygon);
            let is_on = access.allows(polygon) && access.depth_in(polygon, feet.xz()) >= -ON_EDGE;
            let within = Some((access, polygon));
            is_on.then_some(Footing { point, within })
        };
        let kept = self
            .polygon
            .and_then(|polygon| on(NavPoint::new(feet, polygon)));
        kept.or_else(|| {
            let point = navigation.project(feet, &FOOTING, filter)?;
            on(point).or(Some(Footing {
                point,
                within: None,
            }))
        })
    }

    /// `None` if nothing can be in the way.
    #[inline]
    fn walk_to(&self, to: impl Fn(Vec3) -> Vec3, scratch: &mut Scratch) -> Option<NavHit> {
        let ((navigation, filter), footing) = (self.scene.ground?, self.footing()?);
        let to = to(footing.point.position);
        let is_inside = |(access, polygon): &(Access, u32)| {
            access.depth_in(*polygon, to.xz()) >= 0.0 && access.mesh.vicinity(*polygon).contains(to)
        };
        (!footing.within.as_ref().is_some_and(is_inside))
            .then(|| navigation.raycast(footing.point, to, filter, scratch))
    }

    /// How much of `step` can be walked, and the normal of the wall that stops it, if one does.
    pub fn wall(&self, step: Vec2, scratch: &mut Scratch) -> Option<(Vec2, Vec2)> {
        let hit = self.walk_to(|from| from + level(step), scratch)?;
        let normal = hit.wall_normal?.xz();
        let walked = (hit.end.position - self.footing()?.point.position).xz();
        (walked.is_finite() && normal.is_finite()).then_some((walked, normal))
    }

    /// Whether a straight walk leads to `to`, on its floor.
    pub fn leads_to(&self, to: Vec3, scratch: &mut Scratch) -> bool {
        self.walk_to(|_| to, scratch).is_none_or(|hit| {
            let miss = hit.end.position - to;
            miss.with_y(0.0).length() <= SIGHT_SLACK && miss.y.abs() <= 1.0
        })
    }
}
