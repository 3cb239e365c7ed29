//! What expressions can ask about the world.

mod actors;
mod fighting;
mod knowledge;
mod places;
mod squads;
mod tactics;

pub(crate) use places::{distance, gap};

use crate::prelude::*;
use foeman_bt::{Arguments, KeyType, NodeRegistry, NodeType};

struct Functions<'a>(&'a mut NodeRegistry<Game>);

impl Functions<'_> {
    fn add<A: Arguments, R: KeyType>(
        &mut self,
        name: &str,
        arguments: A::Names,
        description: &str,
        call: impl Fn(&Cx, A) -> R + Send + Sync + 'static,
    ) {
        self.0
            .add_standard(name, NodeType::function(description, arguments, call));
    }
}

pub(crate) fn register(nodes: &mut NodeRegistry<Game>) {
    let functions = &mut Functions(nodes);
    actors::register(functions);
    fighting::register(functions);
    knowledge::register(functions);
    places::register(functions);
    squads::register(functions);
    tactics::register(functions);
}
