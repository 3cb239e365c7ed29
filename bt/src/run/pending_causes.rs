use crate::tree::NodeIndex;
use crate::{Cause, Host, TreeState, Value};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};

/// What a traced agent has noted between ticks, to give as the cause of its next transitions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PendingCauses {
    due: Vec<(NodeIndex, Cause)>,
    interrupted: Vec<(NodeIndex, Cause)>,
    previous_values: Vec<Value>,
}

stored_struct!(PendingCauses as PendingCauses { due, interrupted, previous_values });

#[doc(hidden)]
impl<H: Host> TreeState<H> {
    /// There are none unless it is traced.
    pub fn pending_causes(&self) -> Option<PendingCauses> {
        let tracer = self.agent.tracer.as_ref()?;
        Some(PendingCauses {
            due: tracer.due.clone(),
            interrupted: tracer.interrupted.clone(),
            previous_values: self.agent.board.previous_values()?.to_vec(),
        })
    }

    /// Does nothing unless it is traced.
    pub fn set_pending_causes(&mut self, causes: PendingCauses) {
        if let Some(tracer) = &mut self.agent.tracer {
            (tracer.due, tracer.interrupted) = (causes.due, causes.interrupted);
            self.agent.board.set_previous_values(causes.previous_values);
        }
    }
}
