use super::NumberDef;
use foeman_core::load::{Entries, MapOr, Node};
use foeman_space::Projection;
use schemars::JsonSchema;
use serde::Deserialize;

/// Generates points, filters and scores them, and picks among them.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct QueryDef {
    /// Named numbers that a caller can set, each with its default, or `null` if it must be set.
    #[serde(default)]
    pub parameters: Entries<Option<f32>>,
    /// Settings for the contexts that a caller fills, by name.
    #[serde(default)]
    pub contexts: Entries<ContextSettings>,
    /// A generator, or a list of them for their union.
    pub generate: Node,
    /// How far points may move to reach the navmesh, or `false` to leave them where they are.
    pub project: Option<MapOr<ProjectDef, bool>>,
    /// Filters and scores. Their order makes no difference.
    #[serde(default)]
    pub tests: Vec<Node>,
    /// Further options, tried in order while nothing has survived.
    #[serde(default)]
    pub fallbacks: Vec<OptionDef>,
    /// Which survivors are the answer. The default is `best`.
    #[serde(default)]
    pub pick: PickDef,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ContextSettings {
    /// What happens when it is not set.
    pub if_unset: IfUnset,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum IfUnset {
    /// The query fails, as it does for a context that is not listed.
    Fail,
    /// It counts as an empty list: tests against it are left out, and generators make nothing round it.
    Skip,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct OptionDef {
    /// A generator, or a list of them for their union.
    pub generate: Node,
    /// As for the first option, whose setting is the default.
    pub project: Option<MapOr<ProjectDef, bool>>,
    /// Filters and scores. Their order makes no difference.
    #[serde(default)]
    pub tests: Vec<Node>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct ProjectDef {
    /// Metres, seen from above.
    pub sideways: NumberDef,
    /// Metres up to higher ground.
    pub up: NumberDef,
    /// Metres down to lower ground.
    pub down: NumberDef,
}

impl Default for ProjectDef {
    fn default() -> Self {
        let Projection { sideways, up, down } = Projection::DEFAULT;
        Self {
            sideways: sideways.into(),
            up: up.into(),
            down: down.into(),
        }
    }
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PickDef {
    /// The highest score. A tie goes to a seeded draw.
    #[default]
    Best,
    /// Every survivor, best first, ties in generation order.
    All,
    /// The first so many of `all`.
    Top(NumberDef),
    /// A draw among those with at least this share of the best score.
    NearBest(NumberDef),
    /// A draw in proportion to score.
    Weighted,
}
