//! A file that a run writes when it ends.

use crate::failure::Failure;
use foeman::base::load::write_atomically;
use foeman_arena::Record;
use std::path::{Path, PathBuf};

pub struct OutputFile(PathBuf);

impl OutputFile {
    /// Refuses a path that cannot be written before the run, not after it.
    pub fn claim(path: &Path) -> Result<Self, Failure> {
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty());
        if path.is_dir() || folder.is_some_and(|folder| !folder.is_dir()) {
            return Err(Failure::new(format!(
                "cannot write {}: it is not a file in a folder that exists",
                path.display()
            )));
        }
        Ok(Self(path.to_owned()))
    }

    pub fn write_lines(self, records: &[Record]) -> Result<(), Failure> {
        let mut lines = Vec::new();
        for record in records {
            serde_json::to_writer(&mut lines, record)?;
            lines.push(b'\n');
        }
        self.write(&lines)
    }

    pub fn write(self, bytes: &[u8]) -> Result<(), Failure> {
        write_atomically(&self.0, bytes)
            .map_err(|cause| Failure::new(format!("cannot write {}: {cause}", self.0.display())))
    }
}
