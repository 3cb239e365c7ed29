use crate::{Record, event_catalog};
use foeman::Name;
use foeman::base::load::{Diagnostic, Diagnostics, Entries, Node, OneOrMany, Spanned};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use serde_json::Value;
use std::fmt;

/// The fields of events that hold an actor's name.
const ACTOR_FIELDS: [&str; 4] = ["agent", "target", "source", "attacker"];

/// Picks out events: `event` gives the name, and each other entry a field's value.
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub(crate) struct Pattern(Spanned<Entries<Node>>);

impl Pattern {
    pub(crate) fn matches(&self, record: &Record) -> bool {
        self.0.iter().all(|(field, wanted)| match field.as_str() {
            "event" => choices(wanted).any(|name| name.as_str() == Some(record.event())),
            field => value_matches(wanted, record.field(field)),
        })
    }

    /// A misspelt name would make `never` pass for ever, so every name is checked.
    pub(crate) fn check(&self, actor_names: &[Name], diagnostics: &mut Diagnostics) {
        if self.0.get().get("event").is_none() {
            return diagnostics.error(self.0.span(), "a pattern needs `event`");
        }
        let mark = diagnostics.error_mark();
        for name in self.event_names() {
            let text = name.as_str().unwrap_or_default();
            if !event_catalog().any(|info| info.name() == text) {
                let known = event_catalog().map(|info| info.name());
                diagnostics.push(Diagnostic::unknown(name.span(), "event", text, known));
            }
        }
        if diagnostics.error_mark() != mark {
            return;
        }
        for (field, wanted) in self.0.iter().filter(|(field, _)| field.as_str() != "event") {
            self.check_field(field, diagnostics);
            choices(wanted).for_each(|choice| check_value(field, choice, actor_names, diagnostics));
        }
    }

    /// Reports a field that one of the pattern's events lacks.
    pub(crate) fn check_field(&self, field: &Spanned<Name>, diagnostics: &mut Diagnostics) {
        let is_named = |name| self.event_names().any(|node| node.as_str() == Some(name));
        for info in event_catalog().filter(|info| is_named(info.name())) {
            let known = ["agent"].iter().chain(info.fields());
            if !known.clone().any(|name| field.as_str() == *name) {
                let what = format!("field of {}", info.name());
                diagnostics.push(Diagnostic::unknown(
                    field.span(),
                    &what,
                    field.as_str(),
                    known,
                ));
            }
        }
    }

    fn event_names(&self) -> impl Iterator<Item = &Node> {
        self.0.get().get("event").into_iter().flat_map(choices)
    }
}

fn choices(wanted: &Node) -> impl Iterator<Item = &Node> {
    wanted
        .as_list()
        .unwrap_or(std::slice::from_ref(wanted))
        .iter()
}

fn check_value(field: &Name, wanted: &Node, actor_names: &[Name], diagnostics: &mut Diagnostics) {
    #[derive(Deserialize)]
    #[expect(dead_code, reason = "read only to check the shape")]
    struct Comparison {
        min: Option<f64>,
        max: Option<f64>,
        not: Option<Node>,
    }
    if wanted.as_map().is_some() {
        wanted.read::<Comparison>(diagnostics);
        let excluded = wanted.get("not").into_iter().flat_map(choices);
        excluded.for_each(|choice| check_value(field, choice, actor_names, diagnostics));
    } else if let Some(text) = wanted.as_str().filter(|_| !wanted.is_null())
        && ACTOR_FIELDS.contains(&field.as_str())
    {
        check_actor_name(
            &Spanned::new(Name::new(text), wanted.span()),
            actor_names,
            diagnostics,
        );
    }
}

fn check_actor_name(wanted: &Spanned<Name>, actor_names: &[Name], diagnostics: &mut Diagnostics) {
    if !actor_names
        .iter()
        .any(|name| glob(wanted.as_str(), name.as_str()))
    {
        diagnostics.push(Diagnostic::unknown(
            wanted.span(),
            "actor",
            wanted.as_str(),
            actor_names,
        ));
    }
}

fn value_matches(wanted: &Node, value: &Value) -> bool {
    if let Some(options) = wanted.as_list() {
        return options.iter().any(|option| value_matches(option, value));
    }
    if wanted.as_map().is_some() {
        let bound = |name| wanted.get(name).and_then(Node::as_number);
        return bound("min").is_none_or(|min| value.as_f64().is_some_and(|v| v >= min))
            && bound("max").is_none_or(|max| value.as_f64().is_some_and(|v| v <= max))
            && wanted
                .get("not")
                .is_none_or(|other| !value_matches(other, value));
    }
    match value {
        Value::Null => wanted.is_null(),
        Value::Bool(flag) => wanted.as_bool() == Some(*flag),
        Value::Number(number) => wanted.as_number() == number.as_f64(),
        Value::String(text) => wanted.as_str().is_some_and(|pattern| glob(pattern, text)),
        Value::Array(items) => items.iter().any(|item| value_matches(wanted, item)),
        Value::Object(_) => false,
    }
}

/// `*` stands for any run of characters.
fn glob(pattern: &str, text: &str) -> bool {
    let Some((head, rest)) = pattern.split_once('*') else {
        return pattern == text;
    };
    let (middle, tail) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = text
        .strip_prefix(head)
        .and_then(|text| text.strip_suffix(tail));
    inner.is_some_and(|inner| {
        let mut parts = middle.split('*');
        parts
            .try_fold(inner, |left, part| Some(left.split_once(part)?.1))
            .is_some()
    })
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |(field, wanted): &(Spanned<Name>, Node)| match wanted.as_str() {
            Some(text) => format!("{field}: {text}"),
            None => format!("{field}: {}", wanted.to_json()),
        };
        write!(
            f,
            "{{{}}}",
            self.0.iter().map(entry).collect::<Vec<_>>().join(", ")
        )
    }
}

impl JsonSchema for Pattern {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Pattern".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let names: Vec<&str> = event_catalog().map(|info| info.name()).collect();
        schemars::json_schema!({
            "description": "Picks out events. Each entry but `event` is a field's value: text, in which `*` stands for anything, a list of choices, or `min`, `max` and `not`.",
            "type": "object",
            "properties": { "event": { "anyOf": [{ "enum": names }, { "type": "array", "items": { "enum": names } }] } },
            "required": ["event"],
            "additionalProperties": true,
        })
    }
}

/// One or more actors' names, in which `*` stands for anything.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct NameMatch(OneOrMany<Spanned<Name>>);

impl NameMatch {
    pub(crate) fn matches(&self, name: &Name) -> bool {
        self.0
            .iter()
            .any(|wanted| glob(wanted.as_str(), name.as_str()))
    }

    pub(crate) fn check(&self, actor_names: &[Name], diagnostics: &mut Diagnostics) {
        self.0
            .iter()
            .for_each(|wanted| check_actor_name(wanted, actor_names, diagnostics));
    }
}
