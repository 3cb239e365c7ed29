//! Types are written out wherever they are used, so the gates alone would stand in a schema dozens of times.

use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

/// A shorter part reads better in its place.
const MIN_BYTES: usize = 1000;

/// Moves each long part that comes more than once into a definition of its own.
pub(super) fn share_repeats(definitions: &mut Map<String, Value>) {
    let mut uses = BTreeMap::new();
    definitions
        .values_mut()
        .for_each(|schema| count(schema, &mut uses));
    let mut sharing = Sharing {
        uses,
        names: BTreeMap::new(),
        shared: Map::new(),
    };
    definitions
        .values_mut()
        .for_each(|schema| sharing.share_within(schema));
    definitions.append(&mut sharing.shared);
}

/// The schemas directly inside one.
fn parts(schema: &mut Value) -> impl Iterator<Item = &mut Value> {
    let keywords = schema.as_object_mut().into_iter().flatten();
    keywords.flat_map(|(keyword, value)| match (keyword.as_str(), value) {
        ("properties", Value::Object(fields)) => fields.values_mut().collect(),
        ("anyOf" | "oneOf" | "allOf", Value::Array(choices)) => choices.iter_mut().collect(),
        ("items" | "additionalProperties", part) => vec![part],
        _ => Vec::new(),
    })
}

fn count(schema: &mut Value, uses: &mut BTreeMap<String, usize>) {
    for part in parts(schema) {
        let text = part.to_string();
        if text.len() >= MIN_BYTES {
            let so_far = uses.entry(text).or_default();
            *so_far += 1;
            if *so_far == 1 {
                count(part, uses);
            }
        }
    }
}

struct Sharing {
    /// Both by a part's text.
    uses: BTreeMap<String, usize>,
    names: BTreeMap<String, String>,
    shared: Map<String, Value>,
}

impl Sharing {
    fn share_within(&mut self, schema: &mut Value) {
        for part in parts(schema) {
            let text = part.to_string();
            if self.uses.get(&text).is_none_or(|&uses| uses < 2) {
                self.share_within(part);
                continue;
            }
            let next = format!("shared_{}", self.names.len() + 1);
            let name = self.names.entry(text).or_insert(next).clone();
            let mut whole =
                std::mem::replace(part, json!({ "$ref": format!("#/definitions/{name}") }));
            if !self.shared.contains_key(&name) {
                self.share_within(&mut whole);
                self.shared.insert(name, whole);
            }
        }
    }
}
