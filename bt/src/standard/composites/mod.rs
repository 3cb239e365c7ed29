//! Standard composites.

mod background;
mod if_else;
mod ordered;
mod parallel;
mod race;
mod random;
mod reactive;
mod resuming;
mod switch;
mod tried;
mod utility;

pub(crate) use ordered::{SEQUENCE, goes_on_after};

use crate::{Host, NodeRegistry, NodeType};

pub(super) fn register<H: Host>(registry: &mut NodeRegistry<H>) {
    let mut add = |name, node| registry.add_standard(name, node);
    add("sequence", NodeType::composite::<ordered::SequenceDef>());
    add("selector", NodeType::composite::<ordered::SelectorDef>());
    add(
        "reactive_sequence",
        NodeType::composite::<reactive::SequenceDef>(),
    );
    add(
        "reactive_selector",
        NodeType::composite::<reactive::SelectorDef>(),
    );
    add(
        "resuming_sequence",
        NodeType::composite::<resuming::ResumingDef>(),
    );
    add(
        "random_selector",
        NodeType::composite::<random::SelectorDef>(),
    );
    add(
        "shuffled_sequence",
        NodeType::composite::<random::SequenceDef>(),
    );
    add("utility", NodeType::composite::<utility::UtilityDef>());
    add("switch", NodeType::composite::<switch::SwitchDef>());
    add("if_else", NodeType::composite::<if_else::IfElseDef>());
    add("parallel", NodeType::composite::<parallel::ParallelDef>());
    add("race", NodeType::composite::<race::RaceDef>());
    add(
        "with_background",
        NodeType::composite::<background::BackgroundDef>(),
    );
}
