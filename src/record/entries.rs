//! Events in words.

use super::roster::Roster;
use crate::{EventKind, Field};
use std::fmt::Write;

/// Longer lists are only counted.
const MAX_LISTED: usize = 8;

pub(super) fn event_text(kind: &EventKind, roster: &Roster) -> String {
    match kind {
        EventKind::KeyChanged { key, value, .. } => {
            format!("{key} = {}", field_text(value.into(), roster))
        }
        EventKind::Explained { text, source, .. } => {
            // The entry has the time that the text begins with.
            let text = text.split_once(", ").map_or(&text[..], |(_, rest)| rest);
            let (stimulus, steps) = text
                .split_once('\n')
                .unwrap_or((text, "no rule answers it"));
            let from = source
                .map(|source| format!(" from {}", roster.name(source)))
                .unwrap_or_default();
            let steps: Vec<&str> = steps
                .lines()
                .map(|step| step.strip_prefix("  ").unwrap_or(step))
                .collect();
            format!("{stimulus}{from}\n{}", steps.join("\n"))
        }
        _ => {
            let mut text = String::new();
            kind.for_each_field(|name, field| {
                let value = field_text(field, roster);
                let _ = match field {
                    Field::Empty if name != "new" && name != "target" => Ok(()),
                    Field::Empty => write!(text, "no {name}, "),
                    Field::Text(_) if text.is_empty() => write!(text, "{value}, "),
                    _ => write!(text, "{name} {value}, "),
                };
            });
            text.truncate(text.len().saturating_sub(2));
            text
        }
    }
}

pub(super) fn field_text(field: Field<'_>, roster: &Roster) -> String {
    match field {
        Field::Bool(flag) => flag.to_string(),
        Field::Int(number) => number.to_string(),
        Field::Number(number) => rounded(number, 1000.0).to_string(),
        Field::Text(text) => text.into(),
        Field::Actor(id) => roster.name(id).into(),
        Field::Point(point) => format!("({:.2}, {:.2}, {:.2})", point.x, point.y, point.z),
        Field::Actors(ids) if ids.len() > MAX_LISTED => format!("{} actors", ids.len()),
        Field::Actors(ids) => format!(
            "[{}]",
            ids.iter()
                .map(|id| roster.name(*id))
                .collect::<Vec<_>>()
                .join(", ")
        ),
        Field::Points(points) => format!("{} points", points.len()),
        _ => "unset".into(),
    }
}

/// To the nearest one of `parts` of a unit. What is not finite has no place in the page's JSON.
pub(super) fn rounded(number: f32, parts: f64) -> f32 {
    let count = (f64::from(number) * parts + 0.5f64.copysign(number.into())) as i64;
    (count as f64 / parts) as f32
}
