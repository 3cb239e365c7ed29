//! A `Behavior` as JSON, whose actions become declared tasks.

use crate::branch::Branch;
use crate::declarations::Declarations;
use crate::imported::Draft;
use crate::names::Names;
use crate::values::{constant_text, map};
use foeman_core::load::{Diagnostics, Node, Source};
use std::path::Path;

pub fn convert_json(source: &Source, prefix: &str, report: &mut Diagnostics) -> Option<Draft> {
    let roots = Node::parse(source, report);
    let [root] = &roots[..] else {
        if !report.has_errors() {
            report.error(&source.span(0..0), "expected one bonsai-bt behavior");
        }
        return None;
    };
    let stem = Path::new(source.name()).file_stem().unwrap_or_default();
    let name = Names::default().snake(&stem.to_string_lossy());
    // What a parameter's type is, and so how text is written for it, is known once all uses were seen.
    let mut declarations = Declarations::new(prefix);
    super::convert(
        &name,
        root,
        &mut |action| task(action, &mut declarations),
        report,
    )?;
    let mut draft = super::convert(
        &name,
        root,
        &mut |action| task(action, &mut declarations),
        report,
    )?;
    declarations.add_to(&mut draft);
    Some(draft)
}

/// An enum's variant names the task, and its fields are the parameters. Any other action is `action`.
fn task(action: &Node, declarations: &mut Declarations) -> Branch {
    let span = action.span();
    let variant = action
        .as_variant()
        .filter(|(name, _)| name.as_plain().is_none() || action.as_map().is_some());
    let (original, content) = match &variant {
        Some((name, content)) => (name.as_str().unwrap_or_default(), content),
        None => ("action", action),
    };
    let fields = match content.as_map() {
        Some(fields) => fields
            .iter()
            .map(|(name, value)| (name.as_str().unwrap_or_default(), value))
            .collect(),
        None => vec![("value", content)],
    };
    let declared = declarations.node(original, "task", span);
    let given = fields
        .into_iter()
        .filter(|(_, value)| !value.is_null())
        .map(|(name, value)| {
            let (of, of_all) = (type_of(value), declared.parameter(name, type_of(value)).of);
            match value.as_str() {
                Some(text) if of == "name" && of_all != "data" => {
                    (name, constant_text(value.span(), text))
                }
                _ => (name, value.clone()),
            }
        });
    match given.collect::<Vec<_>>() {
        given if given.is_empty() => Branch::bare(span, &declared.name),
        given => Branch::new(span, &declared.name, map(span, given)),
    }
}

fn type_of(value: &Node) -> &'static str {
    match (value.as_str(), value.as_number()) {
        (None | Some(""), _) => "data",
        _ if value.as_bool().is_some() => "bool",
        (Some(text), Some(_)) if text.parse::<i64>().is_ok() => "int",
        (Some(text), Some(number))
            if text.parse::<u64>().is_ok() || number.abs() > f32::MAX.into() =>
        {
            "data"
        }
        (_, Some(_)) => "float",
        _ => "name",
    }
}
