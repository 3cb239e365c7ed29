//! What a scene's script can do.

use crate::expect::{Moment, NameMatch};
use foeman::base::load::{Diagnostics, Documents, MapOr, Node, NonNegative, OneOrMany, Spanned};
use foeman::{Name, Seconds, SwapMode, Tag, Team, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

/// Things that are done once, when their time comes.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct CueDef {
    /// A time in seconds, or the first event that matches.
    pub(crate) at: Moment,
    /// Seconds to wait after that.
    #[serde(default)]
    pub(crate) delay: Seconds,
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
        for deed in self.deeds.iter() {
            deed.subjects()
                .into_iter()
                .chain(deed.source())
                .for_each(|names| names.check(actor_names, diagnostics));
            let named = match deed.get() {
                DeedDef::SetTree { tree, .. } => [("tree", Some(tree)), ("tree", None)],
                DeedDef::OverrideSets {
                    actions, reactions, ..
                } => [
                    ("action_set", actions.as_ref()),
                    ("reaction_set", reactions.as_ref()),
                ],
                _ => continue,
            };
            for (kind, name) in named {
                name.and_then(|name| documents.resolve(kind, name, diagnostics));
            }
        }
    }
}

impl DeedDef {
    /// Whom it is done to.
    pub(crate) fn subjects(&self) -> Option<&NameMatch> {
        match self {
            Self::Note(_) | Self::Noise { .. } | Self::Close(_) | Self::Open(_) => None,
            Self::AddTag { who, .. }
            | Self::RemoveTag { who, .. }
            | Self::SetBudget { who, .. } => who.as_ref(),
            Self::Kill(who)
            | Self::Despawn(who)
            | Self::Reset(who)
            | Self::Pause(who)
            | Self::Resume(who) => Some(who),
            Self::Damage { who, .. }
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
            | Self::Stimulus { source, .. } => source.as_ref(),
            Self::Taunt { source, .. } => Some(source),
            _ => None,
        }
    }
}
