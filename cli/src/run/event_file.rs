//! The file of `--events`.

use crate::failure::Failure;
use foeman::base::load::write_atomically;
use foeman_arena::Record;
use std::path::Path;

pub fn write(path: &Path, records: &[Record]) -> Result<(), Failure> {
    let mut lines = Vec::new();
    for record in records {
        serde_json::to_writer(&mut lines, record)?;
        lines.push(b'\n');
    }
    Ok(write_atomically(path, &lines)?)
}
