use super::ability::RunningAbility;
use super::player::Player;
use crate::scene::SceneActor;
use foeman::space::{NavFilter, NavPoint};
use foeman::{ActorId, BodyAbility, GameTime, Name, Seconds, Tag, Vec3};
use std::sync::Arc;

/// The arena's side of one actor: where its body is and what it is playing.
pub(crate) struct SimulatedBody {
    pub(crate) id: ActorId,
    pub(crate) spec: SceneActor,
    /// In the order of the body's abilities.
    pub(crate) abilities: Arc<[BodyAbility]>,
    pub(crate) filter: NavFilter,
    pub(crate) ground: NavPoint,
    pub(crate) facing: Vec3,
    /// False once it has died or been removed.
    pub(crate) active: bool,
    pub(crate) running: Vec<RunningAbility>,
    pub(crate) staggered_until: GameTime,
    /// Abilities that the script has it refuse, and until when.
    pub(crate) refusing: Vec<(Name, GameTime)>,
    pub(crate) player: Option<Box<Player>>,
    /// Where it is held up, and for how long it has tried to get away.
    pub(crate) halted: Option<(Vec3, Seconds)>,
    /// Its height now, and when it does not crouch.
    pub(crate) height: f32,
    pub(crate) standing_height: f32,
    /// The tags that its running abilities have given it.
    pub(crate) held_tags: Vec<Tag>,
    /// Where and when it last went anywhere or played an ability.
    pub(crate) last_busy: (Vec3, GameTime),
}

impl SimulatedBody {
    pub(crate) fn name(&self) -> &Name {
        &self.spec.name
    }

    pub(crate) fn position(&self) -> Vec3 {
        self.ground.position
    }

    /// The room between the two bodies.
    pub(crate) fn gap_to(&self, other: &SimulatedBody) -> f32 {
        let radii = self.spec.body.radius.get() + other.spec.body.radius.get();
        self.position().distance(other.position()) - radii
    }

    /// How many degrees off its front `other` stands.
    pub(crate) fn angle_to(&self, other: &SimulatedBody) -> f32 {
        foeman::base::math::signed_angle(self.facing, other.position() - self.position()).abs()
    }

    pub(crate) fn chest(&self) -> Vec3 {
        self.position() + Vec3::Y * (0.6 * self.height)
    }

    /// Where its shots start.
    pub(crate) fn shoulder(&self) -> Vec3 {
        self.position() + Vec3::Y * (0.8 * self.height)
    }

    pub(crate) fn head(&self) -> Vec3 {
        self.position() + Vec3::Y * (0.9 * self.height)
    }
}
