use crate::{Batch, Compiler, ContextId, ContextRef, Test};
use foeman_space::{Capability, Measure, PathFan, Scratch, Travel};
use schemars::JsonSchema;
use serde::Deserialize;

/// Work units for one search, and for each item that it serves.
pub const SEARCH_COST: u32 = 2000;
pub const ITEM_COST: u32 = 10;

/// Which way a path goes. The default is from `self`.
#[derive(Deserialize, JsonSchema)]
pub struct WalkDef {
    /// The path goes from this context to the item.
    from: Option<ContextRef>,
    /// The path goes from the item to this context.
    to: Option<ContextRef>,
}

#[derive(Clone, Copy)]
pub struct Walk {
    pub place: ContextId,
    pub travel: Travel,
}

impl WalkDef {
    pub fn compile(self, compiler: &mut Compiler) -> Walk {
        compiler.need(Capability::Paths);
        if self.from.is_some() && self.to.is_some() {
            compiler.error(
                "a path goes `from` a context to the item, or from the item `to` one, but not both",
            );
        }
        let travel = if self.to.is_some() {
            Travel::ToPlace
        } else {
            Travel::FromPlace
        };
        let place = compiler.context(&self.to.or(self.from).unwrap_or_default());
        Walk { place, travel }
    }
}

impl Walk {
    /// Writes infinity where there is no path within `limit`.
    pub fn measure(
        self,
        measure: Measure,
        limit: f32,
        batch: &Batch,
        scratch: &mut Scratch,
        out: &mut [f32],
    ) {
        out.fill(f32::INFINITY);
        if let Some(place) = batch
            .ground(&batch.member(self.place))
            .filter(|_| limit >= 0.0)
        {
            let fan = PathFan::new(place, self.travel)
                .with_measure(measure)
                .with_limit(limit);
            batch
                .navigation()
                .path_lengths(&fan, batch.points(), batch.filter(), scratch, out);
        }
    }

    pub fn test(self, measure: Measure) -> Test {
        Test::number(move |batch, workspace, values| {
            self.measure(measure, batch.limit(), batch, &mut workspace.space, values);
        })
        .against(self.place)
        .can_lack_value()
        .with_cost(ITEM_COST)
        .with_setup_cost(SEARCH_COST)
    }
}
