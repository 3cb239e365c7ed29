//! What a scene's script can do.

use super::CallDef;
use crate::expect::{Moment, NameMatch};
use foeman::base::load::{Diagnostics, Documents, MapOr, Node, NonNegative, OneOrMany, Spanned};
use foeman::base::math::turned;
use foeman::space::{AreaDef, LinkDef, Obstacle, Shape};
use foeman::{Name, Seconds, SwapMode, Tag, Team, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;
use std::path::PathBuf;

/// Things that are done when their time comes.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct CueDef {
    /// A time in seconds, or the first event that matches.
    pub(crate) at: Moment,
    /// Seconds to wait after that.
    #[serde(default)]
    pub(crate) delay: Seconds,
    /// Do them again after each this many seconds.
    pub(crate) every: Option<Seconds>,
    /// How often in all. The default is once, or with `every` no limit. Without `every`, each time waits for the event anew.
    pub(crate) times: Option<Spanned<u32>>,
    /// What is done, in order.
    #[serde(rename = "do")]
    pub(crate) deeds: OneOrMany<Spanned<DeedDef>>,
}

/// One thing that the script does. `who` picks actors by name, and `*` in a name stands for anything.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DeedDef {
    /// Add a line to the story.
    Note(String),
    /// Make a noise.
    Noise {
        /// Where.
        #[schemars(with = "[f32; 3]")]
        at: Vec3,
        /// The default is 1.
        loudness: Option<NonNegative>,
        /// Who made it.
        source: Option<NameMatch>,
        /// What it is.
        tag: Option<Tag>,
    },
    /// Land a hit.
    Damage {
        /// The victims.
        who: NameMatch,
        /// How much.
        amount: NonNegative,
        /// The attacker.
        source: Option<NameMatch>,
        /// Such as `damage.melee`.
        #[serde(default)]
        tags: OneOrMany<Tag>,
    },
    /// Send agents a stimulus.
    Stimulus {
        /// The agents.
        who: NameMatch,
        /// What it is.
        tag: Tag,
        /// Whom it comes from.
        source: Option<NameMatch>,
        /// Damage for a hit, or a charge from 0 to 1 for a wind-up.
        #[serde(default)]
        magnitude: NonNegative,
        /// In seconds.
        #[serde(default)]
        time_to_impact: Seconds,
        /// Its context tags.
        #[serde(default)]
        tags: OneOrMany<Tag>,
    },
    /// Bring in actors or things that have `spawned: false`.
    Spawn {
        /// Which.
        who: NameMatch,
        /// At most this many of those that still wait. The default is all.
        count: Option<u32>,
    },
    /// Make another of the calls that a game can, for each of some actors.
    Call {
        /// The actors.
        who: NameMatch,
        /// The call.
        #[serde(rename = "do")]
        call: CallDef,
    },
    /// Send a stimulus to every agent near a point.
    Telegraph {
        /// The point.
        #[schemars(with = "[f32; 3]")]
        at: Vec3,
        /// In metres.
        radius: NonNegative,
        /// What it is.
        tag: Tag,
        /// Whom it comes from.
        source: Option<NameMatch>,
        /// In seconds.
        #[serde(default)]
        time_to_impact: Seconds,
    },
    /// Stamp an influence map, with a value that falls off to the edge.
    Stamp {
        /// The layer.
        layer: Name,
        /// The centre.
        #[schemars(with = "[f32; 3]")]
        at: Vec3,
        /// In metres.
        radius: NonNegative,
        /// The default is 1.
        amount: Option<f32>,
        /// Seconds until it starts to fade.
        #[serde(default)]
        hold: Seconds,
    },
    /// Empty an influence map.
    ClearInfluence(Name),
    /// Run every agent's target selector again.
    ReselectTargets,
    /// Share the agents out evenly among the targets.
    SpreadTargets,
    /// Change how often roles are evaluated.
    SetReassignment {
        /// In seconds.
        cycle: Seconds,
        /// Whether targets are chosen again then too.
        #[serde(default)]
        refresh_targets: bool,
    },
    /// Change the world's budget and delay for a token.
    SetTokenRow {
        /// The token.
        tag: Tag,
        /// Without one, there is no limit.
        budget: Option<u32>,
        /// In seconds.
        #[serde(default)]
        reissue_delay: Seconds,
    },
    /// Kill actors.
    Kill(NameMatch),
    /// Remove actors from the world.
    Despawn(NameMatch),
    /// Return agents to how they spawned, alive and with full health, where they stand.
    Reset(NameMatch),
    /// Stop agents sensing and thinking.
    Pause(NameMatch),
    /// Let paused agents go on.
    Resume(NameMatch),
    /// Interrupt all that bodies do.
    Stagger {
        /// The actors.
        who: NameMatch,
        /// For how long.
        seconds: Seconds,
    },
    /// Taunt agents.
    Taunt {
        /// The agents.
        who: NameMatch,
        /// The taunter.
        source: NameMatch,
        /// How long they prefer it.
        #[serde(default)]
        seconds: Seconds,
    },
    /// Have bodies refuse an ability.
    Refuse {
        /// The actors.
        who: NameMatch,
        /// The ability.
        ability: Name,
        /// For how long.
        seconds: Seconds,
    },
    /// Put actors somewhere else.
    Teleport {
        /// The actors.
        who: NameMatch,
        /// Where.
        #[schemars(with = "[f32; 3]")]
        to: Vec3,
    },
    /// Write agents' keys.
    SetKeys {
        /// The agents.
        who: NameMatch,
        /// A value for each key. An actor is given by name.
        keys: Node,
    },
    /// Swap agents' trees.
    SetTree {
        /// The agents.
        who: NameMatch,
        /// The new tree.
        tree: Spanned<Name>,
    },
    /// Send an event to agents' trees.
    Send {
        /// The agents.
        who: NameMatch,
        /// Its name.
        event: Name,
    },
    /// Move actors to another team.
    SetTeam {
        /// The actors.
        who: NameMatch,
        /// A number, or `null` for none.
        team: Team,
    },
    /// Add a tag.
    AddTag {
        /// The actors. Without any, the world.
        who: Option<NameMatch>,
        /// The tag.
        tag: Tag,
    },
    /// Take a tag away.
    RemoveTag {
        /// The actors. Without any, the world.
        who: Option<NameMatch>,
        /// The tag.
        tag: Tag,
    },
    /// Override agents' sets. A set that is left out has its override cleared.
    OverrideSets {
        /// The agents.
        who: NameMatch,
        /// An action set.
        actions: Option<Spanned<Name>>,
        /// A reaction set.
        reactions: Option<Spanned<Name>>,
        /// What becomes of what is running.
        #[serde(default)]
        mode: SwapMode,
    },
    /// Change a token budget.
    SetBudget {
        /// The targets whose own budget it is. Without any, the world's.
        who: Option<NameMatch>,
        /// The token.
        tag: Tag,
        /// The new budget.
        budget: u32,
    },
    /// Give agents a role, and lock it.
    ForceRole {
        /// The agents.
        who: NameMatch,
        /// The role.
        role: Tag,
    },
    /// Close an area or a link of the level.
    Close(Name),
    /// Open an area or a link of the level.
    Open(Name),
    /// Load a chunk that the level lists.
    LoadChunk(Spanned<Name>),
    /// Unload a chunk.
    UnloadChunk(Spanned<Name>),
    /// Put an obstacle in the level.
    AddObstacle(ObstacleDef),
    /// Put an obstacle somewhere else.
    MoveObstacle {
        /// The obstacle.
        name: Spanned<Name>,
        /// Its new centre.
        #[schemars(with = "[f32; 3]")]
        at: Vec3,
        /// How long it takes to slide there. The default is 0.
        #[serde(default)]
        seconds: Seconds,
    },
    /// Take an obstacle away.
    RemoveObstacle(Spanned<Name>),
    /// Add a link, which needs a `name`.
    AddLink(LinkDef),
    /// Take away a link that the script has added.
    RemoveLink(Spanned<Name>),
    /// Mark the ground in some volumes as an area, in place of those that the script last gave it.
    AddArea(AreaDef),
    /// Take away the volumes that the script has given an area.
    RemoveArea(Spanned<Name>),
    /// Go on in another level, named by its file.
    ReplaceLevel(PathBuf),
}

/// A solid that blocks sight and carves the navmesh. It has one of `half_size`, `radius` and `hull`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct ObstacleDef {
    /// What later cues call it.
    pub(crate) name: Spanned<Name>,
    /// Its centre.
    #[schemars(with = "[f32; 3]")]
    at: Vec3,
    /// Half the size of a box.
    #[schemars(with = "Option<[f32; 3]>")]
    half_size: Option<Vec3>,
    /// The radius of an upright cylinder, or without `height` of a ball.
    radius: Option<f32>,
    /// The cylinder's height.
    height: Option<f32>,
    /// Offsets from the centre, whose convex hull it is.
    #[schemars(with = "Option<Vec<[f32; 3]>>")]
    hull: Option<Vec<Vec3>>,
    /// Degrees about +Y. A quarter turn takes +Z to +X.
    #[serde(default)]
    yaw: f32,
    /// With `false` it blocks only sight. The default is `true`.
    carves: Option<bool>,
}

impl ObstacleDef {
    /// `None` unless it has exactly one shape.
    pub(crate) fn obstacle(&self) -> Option<Obstacle> {
        let yaw = self.yaw.to_radians();
        let mut obstacle = match (self.half_size, self.radius, self.height, &self.hull) {
            (Some(half_size), None, None, None) => {
                Obstacle::new(Shape::Box { half_size, yaw }, self.at)
            }
            (None, Some(radius), Some(height), None) => {
                Obstacle::new(Shape::Cylinder { radius, height }, self.at)
            }
            (None, Some(radius), None, None) => Obstacle::new(Shape::Sphere { radius }, self.at),
            (None, None, None, Some(hull)) => Obstacle::hull(
                hull.iter().map(|&offset| turned(offset, -self.yaw)),
                self.at,
            ),
            _ => return None,
        };
        obstacle.carves = self.carves.unwrap_or(true);
        Some(obstacle)
    }
}

impl CueDef {
    pub(super) fn check(
        &self,
        actor_names: &[Name],
        documents: &Documents,
        diagnostics: &mut Diagnostics,
    ) {
        if let MapOr::Map(pattern) = &self.at {
            pattern.check(actor_names, diagnostics);
        }
        if let Some(times) = &self.times {
            let can_repeat = self.every.is_some() || matches!(self.at, MapOr::Map(_));
            if **times == 0 || (**times > 1 && !can_repeat) {
                diagnostics.error(
                    times.span(),
                    "`times` must be 1 or more, and at a time more than 1 needs `every`",
                );
            }
        }
        self.deeds
            .iter()
            .for_each(|deed| deed.check(actor_names, documents, diagnostics));
    }
}

impl DeedDef {
    pub(super) fn check(
        &self,
        actor_names: &[Name],
        documents: &Documents,
        diagnostics: &mut Diagnostics,
    ) {
        for names in self.subjects().into_iter().chain(self.source()) {
            names.check(actor_names, diagnostics);
        }
        let named = match self {
            Self::SetTree { tree, .. } => vec![("tree", Some(tree))],
            Self::OverrideSets {
                actions, reactions, ..
            } => {
                vec![
                    ("action_set", actions.as_ref()),
                    ("reaction_set", reactions.as_ref()),
                ]
            }
            Self::Call { call, .. } => Vec::from_iter(call.document()),
            _ => return,
        };
        for (kind, name) in named {
            name.and_then(|name| documents.resolve(kind, name, diagnostics));
        }
    }

    /// Whom it is done to.
    pub(crate) fn subjects(&self) -> Option<&NameMatch> {
        match self {
            Self::Note(_)
            | Self::Noise { .. }
            | Self::Telegraph { .. }
            | Self::Stamp { .. }
            | Self::ClearInfluence(_)
            | Self::ReselectTargets
            | Self::SpreadTargets
            | Self::SetReassignment { .. }
            | Self::SetTokenRow { .. }
            | Self::Close(_)
            | Self::Open(_)
            | Self::LoadChunk(_)
            | Self::UnloadChunk(_)
            | Self::AddObstacle(_)
            | Self::MoveObstacle { .. }
            | Self::RemoveObstacle(_)
            | Self::AddLink(_)
            | Self::RemoveLink(_)
            | Self::AddArea(_)
            | Self::RemoveArea(_)
            | Self::ReplaceLevel(_) => None,
            Self::AddTag { who, .. }
            | Self::RemoveTag { who, .. }
            | Self::SetBudget { who, .. } => who.as_ref(),
            Self::Kill(who)
            | Self::Despawn(who)
            | Self::Reset(who)
            | Self::Pause(who)
            | Self::Resume(who) => Some(who),
            Self::Damage { who, .. }
            | Self::Spawn { who, .. }
            | Self::Call { who, .. }
            | Self::Stimulus { who, .. }
            | Self::Stagger { who, .. }
            | Self::Taunt { who, .. }
            | Self::Refuse { who, .. }
            | Self::Teleport { who, .. }
            | Self::SetKeys { who, .. }
            | Self::SetTree { who, .. }
            | Self::Send { who, .. }
            | Self::SetTeam { who, .. }
            | Self::OverrideSets { who, .. }
            | Self::ForceRole { who, .. } => Some(who),
        }
    }

    pub(crate) fn source(&self) -> Option<&NameMatch> {
        match self {
            Self::Noise { source, .. }
            | Self::Damage { source, .. }
            | Self::Telegraph { source, .. }
            | Self::Stimulus { source, .. } => source.as_ref(),
            Self::Taunt { source, .. } => Some(source),
            Self::Call { call, .. } => call.other_actors(),
            _ => None,
        }
    }
}
