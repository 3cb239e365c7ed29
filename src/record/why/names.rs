use crate::Name;
use crate::record::format::{Fact, Frame, Who};
use std::collections::BTreeMap;

/// The names of the actors so far. The second actor of a name is `name#2`.
#[derive(Default)]
pub struct ActorNames {
    names: BTreeMap<Who, String>,
    uses: BTreeMap<Name, u32>,
}

impl ActorNames {
    pub fn add(&mut self, frame: &Frame) {
        for (who, fact) in &frame.facts {
            if let Fact::Identity(identity) = fact {
                self.insert(*who, &identity.name);
            }
        }
    }

    fn insert(&mut self, who: Who, name: &Name) {
        self.names.entry(who).or_insert_with(|| {
            let uses = self.uses.entry(name.clone()).or_default();
            *uses += 1;
            if *uses == 1 {
                name.to_string()
            } else {
                format!("{name}#{uses}")
            }
        });
    }

    pub fn name(&self, who: Who) -> &str {
        self.names.get(&who).map_or("somebody", String::as_str)
    }
}
