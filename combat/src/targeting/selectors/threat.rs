use crate::{Selection, Selector};
use foeman_core::ActorId;
use schemars::JsonSchema;
use serde::Deserialize;

/// The agent's threat target, or the highest row that is a candidate. When every row has fallen to
/// 0 it keeps its target, and with an empty table it takes the earliest candidate.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Threat {}

impl Selector for Threat {
    fn select(&self, selection: &mut Selection<'_>) -> Option<ActorId> {
        let by_threat = selection.perception().and_then(|known| {
            let top = known.threat_target();
            if top.is_some_and(|top| selection.is_candidate(top)) {
                return top;
            }
            let (table, current) = (known.threat_table(), selection.current());
            let rows = table.iter().rev().filter(|row| row.amount > 0.0);
            let rows = rows.filter(|row| selection.is_candidate(row.source));
            // Amounts are positive here, so their bits are in the same order.
            let highest =
                rows.max_by_key(|row| (row.amount.to_bits(), Some(row.source) == current));
            (highest.map(|row| row.source)).or(current.filter(|_| !table.is_empty()))
        });
        by_threat.or_else(|| selection.first())
    }

    fn follows_threat(&self) -> bool {
        true
    }
}
