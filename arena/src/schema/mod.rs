//! One JSON Schema for every kind of file.

mod sharing;

use foeman::Registry;
use foeman::base::load::Document;
use serde_json::{Map, Value, json};

/// The JSON Schema (draft 7) of any file, with all that `registry` offers. Each of
/// [`Document::KINDS`] is also among its `definitions`.
pub fn schema(registry: &Registry) -> Value {
    let (mut definitions, mut openings) = (Map::new(), common_keys());
    for kind in Document::KINDS {
        let Some(mut schema) = registry.schema(kind).or_else(|| crate::scene::schema(kind)) else {
            continue;
        };
        let own = schema
            .as_object_mut()
            .and_then(|schema| schema.shift_remove("definitions"));
        definitions.extend(
            own.as_ref()
                .and_then(Value::as_object)
                .cloned()
                .unwrap_or_default(),
        );
        let summary = schema["description"].as_str().unwrap_or_default();
        let name = json!({ "type": "string", "description": format!("The name of this {}. {summary}", kind.replace('_', " ")) });
        for (key, common) in common_keys() {
            schema["properties"][key] = common;
        }
        schema["properties"][kind] = name.clone();
        openings.insert(kind.to_string(), name);
        definitions.insert(kind.to_string(), schema);
    }
    sharing::share_repeats(&mut definitions);
    // Until a file says what it holds, an editor offers the kinds.
    let any_kind: Vec<_> = Document::KINDS
        .iter()
        .map(|kind| json!({ "required": [kind] }))
        .collect();
    let undecided = json!({ "properties": openings, "anyOf": any_kind });
    // An archetype has `tree` and a scene has `level`, so the kinds are tried in the loader's order.
    let by_kind = Document::KINDS.iter().rev().fold(undecided, |otherwise, kind| {
        json!({ "if": { "required": [kind] }, "then": { "$ref": format!("#/definitions/{kind}") }, "else": otherwise })
    });
    let functions = registry.nodes.descriptions().into_iter().filter_map(|node| {
        let (about, signature) = (node.description(), node.signature()?);
        Some(
            json!({ "name": about.name(), "signature": signature, "description": about.summary() }),
        )
    });
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Foeman file",
        "type": "object",
        "required": ["version"],
        "allOf": [by_kind],
        "definitions": definitions,
        "x-functions": functions.collect::<Vec<_>>(),
    })
}

fn common_keys() -> Map<String, Value> {
    Map::from_iter([
        (
            "$schema".into(),
            json!({ "type": "string", "description": "Where an editor finds this schema." }),
        ),
        (
            "version".into(),
            json!({ "const": Document::VERSION, "description": "The version of the file format." }),
        ),
    ])
}
