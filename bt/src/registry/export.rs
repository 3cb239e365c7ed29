//! A registry as a `nodes` document.

use super::{Entry, Factory, WHOLE};
use crate::{Category, Host, NodeRegistry};
use foeman_core::load::Description;
use serde_json::{Map, Value as Json, json};

impl<H: Host> NodeRegistry<H> {
    /// A `nodes` document of this name, which describes the game's own nodes (those with a prefix)
    /// for [`declare`](Self::declare). Write it to a `.json` file beside the trees.
    pub fn export(&self, name: &str) -> Json {
        let own = self
            .entries()
            .filter(|(description, _)| description.name().as_str().contains('.'));
        json!({ "version": 1, "nodes": name, "declare": own.map(declaration).collect::<Vec<_>>() })
    }
}

fn declaration<H: Host>((description, entry): (&Description, &Entry<H>)) -> Json {
    let schema = description.schema();
    let required = schema["required"].as_array().cloned().unwrap_or_default();
    let fields = schema["properties"].as_object().into_iter().flatten();
    let parameters = fields.map(|(name, field)| {
        (
            name.clone(),
            parameter(field, required.contains(&json!(name))),
        )
    });
    let mut declared = json!({
        "name": description.name(),
        "category": entry.category,
        "description": description.summary(),
        "parameters": parameters.collect::<Map<_, _>>(),
    });
    if let Some(field) = entry
        .shorthand
        .as_ref()
        .filter(|field| field.as_str() != WHOLE)
    {
        declared["shorthand"] = json!(field);
    }
    match &entry.factory {
        Factory::Function(function) => {
            let returns = function.returns.keyword();
            declared["returns"] = if returns == "enum" { "any" } else { returns }.into();
            declared["reads_world"] = function.reads_world.into();
        }
        Factory::Condition { reads_world, .. } => declared["reads_world"] = (*reads_world).into(),
        _ if entry.category == Category::Decorator => declared["order"] = entry.order.into(),
        _ => {}
    }
    declared
}

/// The part of a field's schema that says which key type it takes. An `Option` wraps it.
fn annotated(field: &Json) -> Option<&Json> {
    let within = || field["anyOf"].as_array()?.iter().find_map(annotated);
    field.get("x-key-type").map(|_| field).or_else(within)
}

fn parameter(field: &Json, required: bool) -> Json {
    let mut parameter = match annotated(field) {
        Some(typed) => {
            let pairs = [
                ("type", "x-key-type"),
                ("direction", "x-direction"),
                ("values", "x-values"),
            ];
            let given = pairs
                .into_iter()
                .filter_map(|(name, from)| Some((name.to_owned(), typed.get(from)?.clone())));
            Json::Object(given.collect())
        }
        None if field["items"]["x-key-type"] == "node" => json!({ "type": "nodes" }),
        None => json!({ "type": "data", "schema": field }),
    };
    parameter["required"] = required.into();
    parameter["description"] = field["description"].as_str().unwrap_or_default().into();
    parameter
}
