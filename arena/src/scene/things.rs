use super::ActorDef;
use foeman::base::load::{MapOr, OneOrMany, Spanned};
use foeman::{Name, Tag, Team, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

/// Something that does not live. Cues and patterns name it as they do an actor.
#[derive(Deserialize, JsonSchema)]
pub(super) struct ThingDef {
    /// Its name in events.
    name: Spanned<Name>,
    /// Where it stands. It need not be on the navmesh.
    #[schemars(with = "[f32; 3]")]
    at: Spanned<Vec3>,
    /// Its front. The default is +X.
    #[schemars(with = "Option<[f32; 3]>")]
    facing: Option<Vec3>,
    /// What it is, such as `object.bench`.
    #[serde(default)]
    tags: OneOrMany<Tag>,
    /// Makes it the door of the level's area or link that has its name.
    door: Option<DoorDef>,
    /// With `false`, it is there only once a cue has spawned it.
    spawned: Option<bool>,
}

/// While its area is closed, a door blocks sight. While that is open, it has the tag `door.open`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct DoorDef {
    /// Half the size of the box that blocks sight, along the world's axes. It stands on the thing's place.
    #[schemars(with = "[f32; 3]")]
    pub(crate) half_size: Vec3,
    /// Whether it starts open. The default is closed.
    #[serde(default)]
    pub(crate) open: bool,
}

impl From<ThingDef> for ActorDef {
    fn from(thing: ThingDef) -> Self {
        Self {
            name: thing.name,
            count: None,
            archetype: None,
            body: None,
            at: Some(Spanned::new(MapOr::Other(*thing.at), thing.at.span())),
            facing: thing.facing,
            team: Some(Team::NONE),
            tags: thing.tags,
            attributes: Default::default(),
            target: Some(false),
            token_budgets: Default::default(),
            spawned: thing.spawned,
            tree: None,
            keys: None,
            group: None,
            plan: Vec::new(),
            is_thing: true,
            door: thing.door,
        }
    }
}
