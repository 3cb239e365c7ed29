use crate::ScorerDef;
use foeman_core::load::{NonNegative, Spanned};
use foeman_core::{Gait, Name, Seconds, Tag};
use foeman_space::MovementProfile;
use schemars::JsonSchema;
use serde::Deserialize;

/// The parts that agents can play in a fight. Each target has its own pool of them.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RoleSetDef {
    /// The roles. An agent for which none has room has no role.
    pub roles: Vec<RoleDef>,
}

/// One part in a fight, who is fit for it, and how its holder moves.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RoleDef {
    /// Its name, such as `role.attacker`.
    pub tag: Spanned<Tag>,
    /// The most agents that hold it against one target. Left out, any number can.
    pub limit: Option<u32>,
    /// Roles are filled from the highest priority down, and in the file's order among equals.
    #[serde(default)]
    pub priority: i32,
    /// Their product is an agent's fitness. Of equally fit agents the nearest to the target wins.
    #[serde(default)]
    pub scorers: Vec<ScorerDef>,
    /// An agent less fit than this is not given the role, even if it stays vacant.
    #[serde(default)]
    pub min_fitness: NonNegative,
    /// A challenger must be fitter than a holder by more than this share: 0.2 is 20 %.
    #[serde(default = "margin")]
    pub margin: NonNegative,
    /// Seconds for which a new holder cannot be challenged.
    #[serde(default = "min_hold")]
    pub min_hold: Seconds,
    /// The distance from the target that its holder prefers, in metres.
    pub range: Option<NonNegative>,
    /// The pace at which its holder moves.
    pub gait: Option<Gait>,
    /// The query that tells its holder where to stand.
    pub positioning: Option<Spanned<Name>>,
    /// How its holder moves, in place of the whole of its archetype's `movement`.
    pub movement: Option<MovementProfile>,
}

fn margin() -> NonNegative {
    NonNegative::new(0.2)
}

fn min_hold() -> Seconds {
    Seconds::new(4.0)
}
