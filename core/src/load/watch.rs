use super::asset_files;
use std::path::PathBuf;
use std::time::SystemTime;

/// Each file, with its length and when it was written, if it can be read.
type Stamps = Vec<(PathBuf, Option<(u64, Option<SystemTime>)>)>;

/// Tells when files have been edited, added or removed.
///
/// It starts no thread, and looks at the disk only when asked. A few times a second is enough.
#[derive(Clone, Debug)]
pub struct FileWatch {
    paths: Vec<PathBuf>,
    reported: Stamps,
    last_seen: Stamps,
}

impl FileWatch {
    /// Watches files, and the YAML and JSON files in and below folders. Make it before loading
    /// them, so that no edit falls in between.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let paths: Vec<_> = paths.into_iter().map(Into::into).collect();
        let now = stamps(&paths);
        Self {
            paths,
            reported: now.clone(),
            last_seen: now,
        }
    }

    /// Watches these instead. A file that comes or goes with that counts as a change.
    pub fn set_paths(&mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) {
        self.paths = paths.into_iter().map(Into::into).collect();
    }

    /// True once for each change. It waits until two calls in a row find the same, so that a save
    /// which is under way is not loaded in part.
    pub fn has_changed(&mut self) -> bool {
        let before = std::mem::replace(&mut self.last_seen, stamps(&self.paths));
        let has_changed = before == self.last_seen && before != self.reported;
        if has_changed {
            self.reported = before;
        }
        has_changed
    }
}

fn stamps(paths: &[PathBuf]) -> Stamps {
    let files = |path: &PathBuf| asset_files(path).unwrap_or_else(|_| vec![path.clone()]);
    let stamp = |file: PathBuf| {
        let found = file
            .metadata()
            .ok()
            .map(|found| (found.len(), found.modified().ok()));
        (file, found)
    };
    paths.iter().flat_map(files).map(stamp).collect()
}

#[cfg(test)]
mod tests {
    use super::FileWatch;
    use std::fs::{self, File};
    use std::time::SystemTime;

    #[test]
    fn each_edit_new_file_and_removal_is_reported_once_it_has_settled() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("tree.yaml");
        let mut watch = FileWatch::new([folder.path()]);
        let mut three_looks = || [(); 3].map(|()| watch.has_changed());
        fs::write(folder.path().join(".tree.yaml.swp"), "an editor's").unwrap();
        assert_eq!(three_looks(), [false; 3]);
        fs::write(&file, "wait: 1").unwrap();
        assert_eq!(three_looks(), [false, true, false]);
        // An older version of the same length, as from a backup.
        File::options()
            .write(true)
            .open(&file)
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
        assert_eq!(three_looks(), [false, true, false]);
        fs::remove_file(&file).unwrap();
        assert_eq!(three_looks(), [false, true, false]);
    }

    #[test]
    fn a_file_that_is_still_being_written_is_not_reported() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut watch = FileWatch::new([file.path()]);
        for text in ["ro", "root", "root: idle"] {
            fs::write(&file, text).unwrap();
            assert!(!watch.has_changed());
        }
        assert!(watch.has_changed());
    }
}
