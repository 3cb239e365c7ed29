use super::avoid::Mover;
use foeman_core::ActorId;
use glam::{Vec2, Vec3Swizzles};

/// Bodies this near, in metres, touch.
pub(super) const TOUCHING: f32 = 0.05;
const CAPACITY: usize = 16;
/// A body slower than this is standing.
const STANDING: f32 = 0.3;

/// Another body, seen from above and from the agent.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub id: ActorId,
    pub offset: Vec2,
    pub velocity: Vec2,
    /// The sum of the two radii.
    pub reach: f32,
    /// Between the two edges. Negative when they overlap.
    pub gap: f32,
}

impl Neighbour {
    pub fn is_standing(&self) -> bool {
        self.velocity.length_squared() < STANDING * STANDING
    }

    /// The unit vector towards it. Two bodies on one spot get opposite answers.
    pub fn bearing(&self, me: ActorId) -> Vec2 {
        let distance = self.gap + self.reach;
        if distance > 1e-4 {
            return self.offset / distance;
        }
        let scatter = |id: ActorId| {
            let turn = (id.index() as u32).wrapping_mul(0x9E37_79B9) as f32 / u32::MAX as f32;
            foeman_core::math::turned(glam::Vec3::X, turn * 360.0).xz()
        };
        let apart = scatter(self.id) - scatter(me);
        apart.normalize_or(if self.id > me { Vec2::X } else { Vec2::NEG_X })
    }
}

/// The nearest living bodies of an agent's floor, in order of gap and then of id.
pub(super) struct Neighbours {
    found: [Neighbour; CAPACITY],
    count: usize,
}

impl Neighbours {
    /// Up to `limit` bodies whose edges come within `range` of the agent's, or `None` for none.
    #[inline]
    pub fn find(mover: &Mover<'_>, mut range: f32, limit: usize) -> Option<Self> {
        let (agent, me, scene) = (mover.agent, mover.me, mover.scene);
        let (feet, limit) = (me.position(), limit.clamp(1, CAPACITY));
        let mut nearest: Option<Self> = None;
        let radius = range + me.radius() + scene.largest_radius;
        scene.actors.within(feet, radius, |id, other| {
            let offset = other.position() - feet;
            let reach = me.radius() + other.radius();
            let gap = offset.xz().length() - reach;
            let is_level = offset.y < me.height() && -offset.y < other.height();
            // An actor without a radius is a marker, not a body.
            if gap > range || id == agent || !is_level || !other.is_alive() || other.radius() == 0.0
            {
                return;
            }
            let (offset, velocity) = (offset.xz(), other.velocity().xz());
            let neighbour = Neighbour {
                id,
                offset,
                velocity,
                reach,
                gap,
            };
            let list = nearest.get_or_insert_with(|| Self::empty(neighbour));
            list.insert(neighbour, limit);
            if list.count == limit {
                range = list.found[limit - 1].gap;
            }
        });
        nearest
    }

    fn empty(filler: Neighbour) -> Self {
        let (found, count) = ([filler; CAPACITY], 0);
        Self { found, count }
    }

    fn insert(&mut self, new: Neighbour, limit: usize) {
        let mut place = self.count;
        while place > 0 && (new.gap, new.id) < (self.found[place - 1].gap, self.found[place - 1].id)
        {
            if place < limit {
                self.found[place] = self.found[place - 1];
            }
            place -= 1;
        }
        if place < limit {
            self.found[place] = new;
            self.count = limit.min(self.count + 1);
        }
    }

    pub fn as_slice(&self) -> &[Neighbour] {
        &self.found[..self.count]
    }
}
