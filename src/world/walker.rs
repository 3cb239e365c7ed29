//! An agent's steering, in a world that steers.

use crate::world::mind::Archetype;
use foeman_core::Vec3;
use foeman_core::memory::prefetch;
use foeman_nodes::Mind;
use foeman_space::{MoveStatus, NavFilter, Steering, SteeringState};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Default, Serialize, Deserialize)]
#[repr(C)] // What a cruising body reads comes first.
pub(super) struct Walker {
    pub status: MoveStatus,
    pub velocity: Vec3,
    pub facing: Option<Vec3>,
    /// Copies of its mind's, so that it can cruise without a look at that.
    #[serde(skip)]
    pub archetype: Option<Arc<Archetype>>,
    #[serde(skip)]
    pub moves_as_role: Option<u32>,
    #[serde(skip)]
    pub filter: NavFilter,
    pub state: SteeringState,
}

impl Walker {
    pub fn new(state: SteeringState, output: &Steering) -> Self {
        let Steering {
            velocity,
            facing,
            status,
            ..
        } = *output;
        Self {
            state,
            velocity,
            facing,
            status,
            ..Self::default()
        }
    }

    #[inline]
    pub fn output(&self) -> Steering {
        let mut output = Steering::default();
        (output.velocity, output.facing, output.status) = (self.velocity, self.facing, self.status);
        output
    }

    #[inline]
    pub fn copy_from(&mut self, mind: &Mind) {
        if !self
            .archetype
            .as_ref()
            .is_some_and(|own| Arc::ptr_eq(own, &mind.archetype))
        {
            self.archetype = Some(Arc::clone(&mind.archetype));
        }
        self.moves_as_role = mind.state.moves_as_role;
        if self.filter != mind.state.filter {
            self.filter = mind.state.filter.clone();
        }
    }

    #[inline]
    pub fn prefetch_cruise(&self) {
        prefetch(&self.velocity);
        self.state.prefetch_cruise();
    }
}
