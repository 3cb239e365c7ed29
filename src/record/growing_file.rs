//! A file that is put in place whole by its first write, and appended to from then on.

use foeman_core::load::write_atomically;
use std::fs::File;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

pub(super) enum GrowingFile {
    Unborn(PathBuf),
    Open(File),
}

impl GrowingFile {
    pub fn new(path: &Path) -> io::Result<Self> {
        let claim = || {
            // The game may change its working folder before the first write.
            let path = path::absolute(path)?;
            if path.metadata().is_ok_and(|old| !old.is_file()) {
                // A pipe or a device is written to, and a folder is refused.
                return File::create(path).map(Self::Open);
            }
            path.parent().unwrap_or(&path).metadata()?;
            Ok(Self::Unborn(path))
        };
        claim().map_err(|cause| {
            io::Error::new(
                cause.kind(),
                format!("cannot write {}: {cause}", path.display()),
            )
        })
    }
}

impl Write for GrowingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Open(file) => file.write(bytes),
            Self::Unborn(path) => {
                write_atomically(&path, bytes)?;
                *self = Self::Open(File::options().append(true).open(path)?);
                Ok(bytes.len())
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
