use crate::sets::SetRef;
use crate::{RoleSets, SetKind, SetLibrary};
use foeman_core::{Name, Tag};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};

/// The agent's own links of the chain that decides which set is in force.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Chain {
    pub overriding: Option<Name>,
    pub provided: Option<Box<RoleSets>>,
    pub own_default: Option<Name>,
    pub in_force: Option<SetRef>,
    /// The chain has another answer, which applies when what is running ends.
    pub waiting: bool,
}

stored_struct!(Chain as SetChain { overriding, provided, own_default, in_force, waiting });

impl Chain {
    /// The first set along the chain that the library has.
    pub fn resolve(
        &self,
        kind: SetKind,
        role: Option<&Tag>,
        archetype: &RoleSets,
        library: &SetLibrary,
    ) -> Option<SetRef> {
        let provided = self.provided.iter().flat_map(|sets| sets.candidates(role));
        let mut names = (self.overriding.iter())
            .chain(provided)
            .chain(archetype.candidates(role))
            .chain(&self.own_default);
        names.find_map(|name| library.find(kind, name.as_str()))
    }
}
