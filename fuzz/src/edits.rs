//! Changes to the values in a CBOR document that leave it well formed, as flipping its bytes seldom does.

use ciborium::Value;
use std::collections::BTreeMap;

/// An edit is a field in two bytes, which of its places in two, a change in one and an operand in two.
const EDIT_BYTES: usize = 7;

/// How many changes there are for each kind of value.
pub const CHANGES: u8 = 12;

/// The indices that lead from the root to a value.
type Place = Vec<usize>;

pub struct Document {
    root: Value,
    /// Each field's name, such as `agents[].mind.tree`, and all its places.
    fields: Vec<(String, Vec<Place>)>,
}

impl Document {
    pub fn new(root: Value) -> Self {
        let mut fields = BTreeMap::new();
        list(&root, "", &mut Vec::new(), &mut fields);
        Self {
            root,
            fields: fields.into_iter().collect(),
        }
    }

    #[cfg(test)]
    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|(name, _)| name.as_str())
    }

    /// Whether a change to the field's first place does what an earlier change did, or nothing.
    #[cfg(test)]
    pub fn repeats(&self, field: u16, change: u8) -> bool {
        let mut value = &self.root;
        for &index in &self.fields[usize::from(field)].1[0] {
            value = match value {
                Value::Map(entries) if index % 2 == 0 => &entries[index / 2].0,
                Value::Map(entries) => &entries[index / 2].1,
                list => &list.as_array().unwrap()[index],
            };
        }
        let altered = |change: u8| {
            let mut value = value.clone();
            alter(&mut value, usize::from(change) - 2, 0);
            value
        };
        change >= 2
            && (altered(change) == *value
                || (2..change).any(|earlier| altered(earlier) == altered(change)))
    }

    pub fn edited(&self, edits: &[u8]) -> Value {
        let mut root = self.root.clone();
        for edit in edits.as_chunks::<EDIT_BYTES>().0 {
            let number = |at: usize| usize::from(u16::from_le_bytes([edit[at], edit[at + 1]]));
            let places = &self.fields[number(0) % self.fields.len()].1;
            let other = find(
                &mut root,
                &places[(number(2) + number(5) + 1) % places.len()],
            )
            .cloned();
            if let Some(value) = find(&mut root, &places[number(2) % places.len()]) {
                match edit[4] % CHANGES {
                    0 => *value = Value::Null,
                    1 => *value = other.unwrap_or(Value::Null),
                    change => alter(value, usize::from(change) - 2, number(5)),
                }
            }
        }
        root
    }
}

fn list(value: &Value, name: &str, place: &mut Place, fields: &mut BTreeMap<String, Vec<Place>>) {
    fields.entry(name.into()).or_default().push(place.clone());
    let children: Vec<(String, &Value)> = match value {
        // A list may be a tuple, whose members differ in kind.
        Value::Array(items) => items
            .iter()
            .map(|item| (format!("{name}[{}]", kind(item)), item))
            .collect(),
        Value::Map(entries) => entries
            .iter()
            .flat_map(|(key, item)| {
                [
                    (format!("{name}.<key>"), key),
                    (format!("{name}.{}", key.as_text().unwrap_or("*")), item),
                ]
            })
            .collect(),
        _ => Vec::new(),
    };
    for (index, (name, child)) in children.into_iter().enumerate() {
        if !(child.is_text() && name.ends_with("<key>")) {
            place.push(index);
            list(child, &name, place, fields);
            place.pop();
        }
    }
}

fn kind(value: &Value) -> &'static str {
    match value {
        Value::Integer(_) => "int",
        Value::Float(_) => "float",
        Value::Text(_) => "text",
        _ => "",
    }
}

fn find<'a>(root: &'a mut Value, place: &[usize]) -> Option<&'a mut Value> {
    place.iter().try_fold(root, |value, &index| match value {
        Value::Array(items) => items.get_mut(index),
        Value::Map(entries) => entries
            .get_mut(index / 2)
            .map(|(key, item)| if index % 2 == 0 { key } else { item }),
        _ => None,
    })
}

fn alter(value: &mut Value, change: usize, operand: usize) {
    match value {
        Value::Integer(number) => {
            let (old, operand) = (i128::from(*number), operand as i128);
            let limits = [
                u8::MAX.into(),
                u16::MAX.into(),
                u32::MAX.into(),
                i64::MAX.into(),
                u64::MAX.into(),
            ];
            let near = [
                operand,
                old + operand + 1,
                old - operand - 1,
                old + 40,
                old ^ 1 << (32 + operand % 32),
            ];
            *number = [near, limits].as_flattened()[change]
                .try_into()
                .unwrap_or(*number);
        }
        Value::Float(number) => {
            let scaled = (operand as f64 / 8.0 - 100.0).exp2();
            *number = [
                0.0,
                -1.0 - *number,
                scaled,
                1e-40,
                9e5,
                1e12,
                3e38,
                f64::INFINITY,
                f64::NEG_INFINITY,
                f64::NAN,
            ][change];
        }
        Value::Bool(is_set) => *is_set = !*is_set,
        Value::Text(text) => *text = ["", "é.", "nobody"][change % 3].into(),
        Value::Null => {
            *value = [
                0.into(),
                77.into(),
                1.0.into(),
                "nobody".into(),
                Value::Array(Vec::new()),
            ][change % 5]
                .clone()
        }
        Value::Array(items) => reshape(items, change, operand),
        Value::Map(entries) => reshape(entries, change, operand),
        Value::Bytes(bytes) => reshape(bytes, change, operand),
        _ => {}
    }
}

fn reshape<T: Clone>(items: &mut Vec<T>, change: usize, operand: usize) {
    let Some(index) = operand.checked_rem(items.len()) else {
        return;
    };
    match change % 5 {
        0 => items.clear(),
        1 => drop(items.pop()),
        2 => drop(items.remove(index)),
        3 => items.push(items[index].clone()),
        _ => items.reverse(),
    }
}
