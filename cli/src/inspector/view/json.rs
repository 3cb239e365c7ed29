//! JSON that is written as the frames go by, since a tree of values would take ten times the memory.

use serde::Serialize;

#[derive(Default)]
pub struct List(Vec<u8>);

impl List {
    /// Returns how many bytes it grew by.
    pub fn push(&mut self, item: &impl Serialize) -> serde_json::Result<usize> {
        let before = self.0.len();
        self.0.push(if before == 0 { b'[' } else { b',' });
        serde_json::to_writer(&mut self.0, item)?;
        Ok(self.0.len() - before)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn into_json(mut self) -> Vec<u8> {
        if self.0.is_empty() {
            self.0.push(b'[');
        }
        self.0.push(b']');
        self.0
    }
}

/// An object of members that are JSON already.
pub fn object<'a>(
    members: impl IntoIterator<Item = (&'a str, Vec<u8>)>,
) -> serde_json::Result<Vec<u8>> {
    let mut json = vec![b'{'];
    for (name, value) in members {
        if json.len() > 1 {
            json.push(b',');
        }
        serde_json::to_writer(&mut json, name)?;
        json.push(b':');
        json.extend(value);
    }
    json.push(b'}');
    Ok(json)
}
