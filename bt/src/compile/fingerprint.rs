//! Hashes by which a save knows its tree again.
//!
//! Saves hold them, so the text that is hashed is part of the format, and is spelt out here. If it
//! changed, every saved agent would start again at its root.

use super::draft::combine;
use crate::{Host, Tree, Type, Value};
use foeman_core::{Name, Seconds, Stop, Vec3, stable_hash};
use foeman_store::Stored;
use foeman_store::form::RouteMode;

pub(super) fn fingerprint<H: Host>(tree: &Tree<H>) -> u64 {
    let nodes = tree.nodes.iter().zip(&tree.identities);
    let nodes = nodes.flat_map(|(node, known)| [known.place, known.signature, node.end.into()]);
    let keys = tree.layout.keys.iter().map(|key| {
        let (key_type, default) = (spell_type(&key.key_type), spell_value(&key.default));
        stable_hash(format!("{} {key_type} {default} {}", key.name, key.shared).as_bytes())
    });
    nodes.chain(keys).fold(tree.name().stable_hash(), combine)
}

pub(super) fn hash_of_value(value: &Value) -> u64 {
    stable_hash(spell_value(value).as_bytes())
}

fn spell_type(key_type: &Type) -> String {
    let word = match key_type {
        Type::Enum(choices) => {
            let name = choices.name().map(|name| format!("Some({})", quoted(name)));
            let (name, values) = (
                name.unwrap_or("None".into()),
                list(choices.values(), quoted),
            );
            return format!("Enum(EnumType {{ name: {name}, values: {values} }})");
        }
        Type::Bool => "Bool",
        Type::Int => "Int",
        Type::Float => "Float",
        Type::Name => "Name",
        Type::Point => "Point",
        Type::Actor => "Actor",
        Type::Place => "Place",
        Type::Tag => "Tag",
        Type::Route => "Route",
        Type::Points => "Points",
        Type::Actors => "Actors",
        Type::Any => "Any",
    };
    word.into()
}

fn spell_value(value: &Value) -> String {
    match value {
        Value::Unset => "Unset".into(),
        Value::Bool(flag) => format!("Bool({flag})"),
        Value::Int(number) => format!("Int({number})"),
        Value::Float(number) => format!("Float({})", decimal(*number)),
        Value::Name(name) => format!("Name({})", quoted(name)),
        Value::Point(at) => format!("Point({})", point(at)),
        Value::Actor(id) => format!("Actor({id})"),
        Value::Tag(tag) => format!("Tag(#{})", tag.as_str()),
        Value::Points(points) => format!("Points({})", list(points, point)),
        Value::Actors(ids) => format!("Actors({})", list(ids, ToString::to_string)),
        Value::Route(route) => {
            let (points, spline) = (list(route.points(), point), route.is_spline());
            let mode = match route.to_form().mode {
                RouteMode::BackAndForth | RouteMode::BackAndForthWithStops(_) => "BackAndForth",
                RouteMode::Loop | RouteMode::LoopWithStops(_) => "Loop",
            };
            let stop = |stop: &Stop| {
                let (look, wait) = (
                    stop.look.as_ref().map(point),
                    stop.wait.map(Seconds::as_nanos),
                );
                format!(
                    " {} {wait:?} {look:?} {:?}",
                    stop.point,
                    stop.object.as_ref().map(Name::as_str)
                )
            };
            let stops: String = route.stops().iter().map(stop).collect();
            format!(
                "Route(Route(RouteDef {{ points: {points}, mode: {mode}, spline: {spline} }})){stops}"
            )
        }
    }
}

fn list<T>(items: &[T], spell: impl Fn(&T) -> String) -> String {
    format!(
        "[{}]",
        items.iter().map(spell).collect::<Vec<_>>().join(", ")
    )
}

fn point(at: &Vec3) -> String {
    format!("Vec3({})", at.to_array().map(decimal).join(", "))
}

/// The shortest digits that give the number back.
fn decimal(number: f32) -> String {
    match number.abs() {
        size if size != 0.0 && !(1e-4..1e16).contains(&size) => format!("{number:e}"),
        size if size.fract() == 0.0 => format!("{number}.0"),
        _ => number.to_string(),
    }
}

fn quoted(name: &Name) -> String {
    let escaped = name.as_str().chars().map(|letter| match letter {
        '\'' => "'".into(),
        _ => letter.escape_debug().to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
