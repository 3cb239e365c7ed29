use crate::{Gate, Situation, TokenCost};
use foeman_core::Tag;
use foeman_core::load::MapOr;
use schemars::JsonSchema;
use serde::Deserialize;

/// Passes while the target's pool has room, and claims the slots as the action starts. With no
/// target the action is not capped. Inverted, it passes while the pool is too full, and claims nothing.
#[derive(Deserialize, JsonSchema)]
#[serde(from = "MapOr<TokenCost, Tag>")]
pub(super) struct Token(TokenCost);

impl From<MapOr<TokenCost, Tag>> for Token {
    fn from(written: MapOr<TokenCost, Tag>) -> Self {
        Self(match written {
            MapOr::Map(cost) => cost,
            MapOr::Other(tag) => TokenCost::new(tag, 1),
        })
    }
}

impl Gate for Token {
    fn passes(&self, situation: &Situation<'_>) -> Option<bool> {
        let (agent, pool) = (
            situation.agent_id(),
            situation.tokens().zip(situation.target_id()),
        );
        Some(pool.is_none_or(|(tokens, target)| tokens.can_claim(agent, target, &self.0)))
    }

    fn claims(&self) -> Option<TokenCost> {
        Some(self.0.clone())
    }
}
