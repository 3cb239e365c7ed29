use foeman_core::load::{Diagnostics, NonNegative, OneOrMany, Positive, Spanned};
use foeman_core::math::{flat_direction, is_sane, signed_angle, turned};
use foeman_core::{Actor, Actors, Gait, Name, Seconds, Tag, TagSet, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

/// A kind of smart object, such as a bench, an alarm or a door. Every thing that has its tag is one.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ObjectDef {
    /// The tag of the things that are such objects. The default is `object.` and its name.
    pub(crate) tag: Option<Tag>,
    /// Where users stand. The default is one seat, 0.8 m in front.
    #[serde(default)]
    pub(crate) seats: Vec<Spanned<SeatDef>>,
    /// Conditions on the thing's tags.
    #[serde(default)]
    thing: TagConditions,
    /// Conditions on the user's tags.
    #[serde(default)]
    user: TagConditions,
    /// Conditions on the world's tags.
    #[serde(default)]
    world: TagConditions,
    /// How a user comes to its seat.
    #[serde(default)]
    pub(crate) approach: ApproachDef,
    /// The ability that the user plays there. The effect happens when that succeeds.
    pub(crate) ability: Option<Name>,
    /// What using it does.
    #[serde(default)]
    pub effect: EffectDef,
    /// Seconds for which the user keeps its seat after the effect.
    #[serde(default)]
    pub(crate) stay: Seconds,
    /// Seconds from the effect until anybody may reserve that thing again.
    #[serde(default)]
    pub(crate) cooldown: Seconds,
}

/// A place for one user, as it lies for a thing at the origin that faces +X.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct SeatDef {
    /// Its offset.
    #[schemars(with = "[f32; 3]")]
    at: Vec3,
    /// The direction that the user faces. The default is towards the thing.
    #[schemars(with = "Option<[f32; 3]>")]
    facing: Option<Vec3>,
}

/// Conditions on tags.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
struct TagConditions {
    /// Tags that must all be there.
    requires: OneOrMany<Tag>,
    /// Tags that must not be there.
    blocked_by: OneOrMany<Tag>,
}

/// The walk to a seat.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct ApproachDef {
    /// How near is near enough, in metres.
    pub within: Positive,
    /// The pace. Left out, the user keeps its own.
    pub gait: Option<Gait>,
}

impl Default for ApproachDef {
    fn default() -> Self {
        Self {
            within: Positive::new(0.3),
            gait: None,
        }
    }
}

/// What using an object does to the world.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct EffectDef {
    /// Tags that the thing gains. The user's group counts as having noticed them.
    pub add_tags: OneOrMany<Tag>,
    /// Tags that the thing loses.
    pub remove_tags: OneOrMany<Tag>,
    /// Tags that the world gains.
    pub add_world_tags: OneOrMany<Tag>,
    /// Tags that the world loses.
    pub remove_world_tags: OneOrMany<Tag>,
    /// The loudness of a noise at the thing, which has the object's tag and no source.
    pub noise: Option<NonNegative>,
    /// An event that is sent to the user's group, with the thing as its value.
    pub send: Option<Name>,
    /// `true` opens the level's area or link that is named as the thing is, and `false` closes it.
    pub opens: Option<bool>,
}

impl TagConditions {
    fn hold(&self, tags: &TagSet) -> bool {
        tags.has_all(&self.requires) && !tags.has_any(&self.blocked_by)
    }
}

impl ObjectDef {
    pub(super) fn completed(mut self, name: &Spanned<Name>, diagnostics: &mut Diagnostics) -> Self {
        if self.tag.is_none() {
            let usual = Tag::parse(&format!("object.{name}"));
            self.tag = usual
                .map_err(|error| {
                    diagnostics.error(name.span(), format!("it needs a `tag`: {error}"))
                })
                .ok();
        }
        for seat in self
            .seats
            .iter()
            .filter(|it| !is_sane(it.at) || it.facing.is_some_and(|way| !is_sane(way)))
        {
            diagnostics.error(seat.span(), "the seat has a number that is out of range");
        }
        if self.seats.is_empty() {
            self.seats.push(
                SeatDef {
                    at: 0.8 * Vec3::X,
                    facing: None,
                }
                .into(),
            );
        }
        self
    }

    #[doc(hidden)]
    pub fn tag(&self) -> Option<&Tag> {
        self.tag.as_ref()
    }

    pub(crate) fn describes(&self, thing: &Actor) -> bool {
        self.tag.as_ref().is_some_and(|tag| thing.tags().has(tag))
    }

    pub(crate) fn allows(&self, user: &Actor, thing: &Actor, actors: &Actors) -> bool {
        self.thing.hold(thing.tags())
            && self.user.hold(user.tags())
            && self.world.hold(actors.world_tags())
    }

    /// Where the user of a seat stands, and which way it faces.
    pub(crate) fn pose_at(&self, thing: &Actor, index: u32) -> Option<(Vec3, Option<Vec3>)> {
        let (seat, turn) = (
            self.seats.get(index as usize)?,
            signed_angle(Vec3::X, thing.facing()),
        );
        let position = thing.position() + turned(seat.at, turn);
        let own = seat
            .facing
            .and_then(|facing| flat_direction(Vec3::ZERO, turned(facing, turn)));
        Some((position, own.or(flat_direction(position, thing.position()))))
    }
}
