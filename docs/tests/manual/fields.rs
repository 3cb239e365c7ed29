//! A JSON Schema as a table of fields.

use serde_json::Value;

pub struct Field {
    pub path: String,
    pub takes: String,
    pub default: String,
    pub meaning: String,
}

/// Fields that are described elsewhere, with what they take.
const ELSEWHERE: [(&str, &str); 6] = [
    ("generate", "[generators](queries.md#generators)"),
    ("selector", "a [selector](combat.md#target-selectors)"),
    ("senses", "[senses](senses.md)"),
    ("fallbacks", "list of `generate`, `project` and `tests`"),
    ("level", "a path or a [level](files.md#level)"),
    ("root", "a [node](nodes.md)"),
];

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The schema with the parts that it shares put back in their places.
pub fn written_out(schema: &Value) -> Value {
    fn fill(part: &mut Value, whole: &Value) {
        if let Some(shared) = part["$ref"]
            .as_str()
            .filter(|path| path.contains("/shared_"))
        {
            *part = whole.pointer(&shared[1..]).unwrap().clone();
        }
        match part {
            Value::Array(items) => items.iter_mut().for_each(|item| fill(item, whole)),
            Value::Object(fields) => fields.values_mut().for_each(|field| fill(field, whole)),
            _ => {}
        }
    }
    let mut filled = schema.clone();
    fill(&mut filled, schema);
    filled
}

/// The schema and, in its place, each of the alternatives that it offers.
fn forms(schema: &Value) -> Vec<&Value> {
    let is_leaf = schema
        .get("x-key-type")
        .or(schema.get("x-registry"))
        .is_some();
    match ["anyOf", "oneOf", "allOf"]
        .iter()
        .find_map(|key| schema[key].as_array())
    {
        Some(choices) if !is_leaf => choices.iter().flat_map(forms).collect(),
        _ => vec![schema],
    }
}

fn is_event_pattern(form: &Value) -> bool {
    form["properties"]["event"]
        .to_string()
        .contains("key_changed")
}

fn code(value: &Value) -> String {
    format!(
        "`{}`",
        value.as_str().map_or_else(
            || value
                .to_string()
                .replace('"', "")
                .replace(',', ", ")
                .replace(':', ": "),
            str::to_owned
        )
    )
}

fn type_names(form: &Value) -> Vec<String> {
    if let Some(values) = form["x-values"].as_array().or(form["enum"].as_array()) {
        return values
            .iter()
            .filter(|value| !value.is_null())
            .map(code)
            .collect();
    }
    if let Some(of) = form["x-key-type"].as_str() {
        return vec![if form["x-direction"] == "out" {
            format!("{of} key to write")
        } else {
            of.into()
        }];
    }
    if let Some(of) = form["x-registry"].as_str() {
        return vec![format!("[{of}](combat.md#{of}s)")];
    }
    if is_event_pattern(form) {
        return vec!["[event](events.md) pattern".into()];
    }
    if let Some(constant) = form.get("const") {
        return vec![code(constant)];
    }
    let name = |of: &Value| {
        Some(match of.as_str()? {
            "null" => return None,
            "boolean" => "bool".into(),
            "integer" => "int".into(),
            "string" => "text".into(),
            "array" if form["minItems"] == 3 && form["maxItems"] == 3 => "point".into(),
            "array" => format!("list of {}", takes(&form["items"])),
            "object" if form["additionalProperties"].is_object() => {
                format!("names to {}", takes(&form["additionalProperties"]))
            }
            "object" => "map".into(),
            other => other.into(),
        })
    };
    form["type"]
        .as_array()
        .map_or(std::slice::from_ref(&form["type"]), Vec::as_slice)
        .iter()
        .filter_map(name)
        .collect()
}

pub fn takes(schema: &Value) -> String {
    let mut names: Vec<String> = Vec::new();
    for name in forms(schema).into_iter().flat_map(type_names) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    if names.is_empty() {
        "anything".into()
    } else {
        names.join(" or ")
    }
}

/// Every field at any depth, as `outer.inner`, with `*` for a name of the author's.
pub fn fields(schema: &Value) -> Vec<Field> {
    let mut found = Vec::new();
    gather(schema, "", &mut found);
    found
}

fn gather(schema: &Value, prefix: &str, found: &mut Vec<Field>) {
    for form in forms(schema)
        .into_iter()
        .filter(|form| form.get("x-registry").is_none() && !is_event_pattern(form))
    {
        for (name, field) in form["properties"].as_object().into_iter().flatten() {
            let path = format!("{prefix}{name}");
            if found.iter().any(|known| known.path == path) {
                continue;
            }
            let is_variant = forms(schema).len() > 1
                && form["properties"]
                    .as_object()
                    .is_some_and(|all| all.len() == 1);
            let is_required = !is_variant
                && form["required"]
                    .as_array()
                    .is_some_and(|names| names.contains(&name.as_str().into()));
            let is_plain = |default: &&Value| {
                !(default.is_null()
                    || default.is_object()
                    || default.as_array().is_some_and(Vec::is_empty)
                    || *default == "")
            };
            let elsewhere = ELSEWHERE.iter().find(|(known, _)| {
                known == name && takes(field) != "text" && field.get("enum").is_none()
            });
            let descriptions = is_variant
                .then_some(form)
                .into_iter()
                .chain([field])
                .chain(forms(field));
            found.push(Field {
                path: path.clone(),
                takes: elsewhere.map_or_else(|| takes(field), |(_, link)| link.to_string()),
                default: if is_required {
                    "required".into()
                } else {
                    field
                        .get("default")
                        .filter(is_plain)
                        .map(code)
                        .unwrap_or_default()
                },
                meaning: descriptions
                    .filter_map(|form| form["description"].as_str())
                    .map(one_line)
                    .next()
                    .unwrap_or_default(),
            });
            if elsewhere.is_none() {
                gather(field, &format!("{path}."), found);
            }
        }
        if form["items"].is_object() {
            gather(&form["items"], prefix, found);
        }
        if form["additionalProperties"].is_object() {
            gather(&form["additionalProperties"], &format!("{prefix}*."), found);
        }
    }
}

pub fn table(fields: &[Field]) -> String {
    let row = |field: &Field| {
        format!(
            "| `{}` | {} | {} | {} |\n",
            field.path,
            field.takes,
            field.default,
            field.meaning.replace('|', "\\|")
        )
    };
    match fields {
        [] => String::new(),
        _ => format!(
            "\n| Field | Takes | Default | Meaning |\n|---|---|---|---|\n{}",
            fields.iter().map(row).collect::<String>()
        ),
    }
}
