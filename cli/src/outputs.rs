//! Refusing a path to write to before the work is done, and not after it.

use crate::failure::Failure;
use std::path::{Path, PathBuf};

/// Each output must be a file in a folder that exists, and be no input and no other output.
pub fn check<'a>(
    outputs: impl IntoIterator<Item = &'a PathBuf>,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), Failure> {
    let inputs: Vec<PathBuf> = inputs
        .into_iter()
        .filter_map(|path| resolved(path))
        .collect();
    let mut earlier = Vec::new();
    for path in outputs {
        let refuse = |cause| Failure::new(format!("cannot write {}: {cause}", path.display()));
        // A pipe or a device holds nothing to lose.
        if path.exists() && !path.is_file() && !path.is_dir() {
            continue;
        }
        let file = resolved(path)
            .filter(|file| !file.is_dir())
            .ok_or_else(|| refuse("it is not a file in a folder that exists"))?;
        if inputs.contains(&file) {
            return Err(refuse("it is an input; write to another file"));
        }
        if earlier.contains(&file) {
            return Err(refuse("two flags name it"));
        }
        earlier.push(file);
    }
    Ok(())
}

/// The one spelling of a file that may not exist yet.
fn resolved(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok().or_else(|| {
        let folder = Path::new(".").join(path.parent()?).canonicalize().ok()?;
        folder.is_dir().then_some(folder.join(path.file_name()?))
    })
}
