//! The project as the page has it: texts that are not saved lie over the disk.

use super::project::{Project, real_path};
use crate::failure::Failure;
use crate::scene_args::scene_from;
use foeman::base::load::{Diagnostic, Diagnostics, Documents, Source, Span};
use foeman::space::LevelDef;
use foeman_arena::{Disk, Files};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

/// By path. `None` is a file that is deleted.
pub type Drafts = BTreeMap<String, Option<String>>;

pub struct Drafted<'a> {
    project: &'a Project,
    /// By real path.
    drafts: BTreeMap<PathBuf, Option<String>>,
}

impl<'a> Drafted<'a> {
    pub fn new(project: &'a Project, drafts: Drafts) -> Result<Self, Failure> {
        let placed = |(path, text): (String, _)| Ok((real_path(&project.file(&path)?), text));
        let drafts = drafts
            .into_iter()
            .map(placed)
            .collect::<Result<_, Failure>>()?;
        Ok(Self { project, drafts })
    }

    pub fn files(&self) -> Result<Vec<PathBuf>, Failure> {
        Ok(self.list(&self.project.root)?)
    }
}

impl Files for Drafted<'_> {
    fn registry(&self) -> foeman::Registry {
        self.project.registry()
    }

    fn read(&self, file: &Path) -> Result<Source, Diagnostic> {
        let name = file.display().to_string();
        let refused = |cause: &dyn std::fmt::Display| {
            Diagnostic::error(&Span::file(&name), format!("cannot read the file: {cause}"))
        };
        self.admit(file).map_err(|cause| refused(&cause))?;
        match self.drafts.get(&real_path(file)) {
            Some(Some(text)) => Source::from_bytes(&name, text.as_bytes()),
            Some(None) => Err(refused(&"it is deleted")),
            None => Disk.read(file),
        }
    }

    fn list(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        self.admit(path)?;
        let real = real_path(path);
        let below = self.drafts.iter().filter(|(_, text)| text.is_some());
        let below = below.filter_map(|(file, _)| file.strip_prefix(&real).ok());
        let mut files: BTreeSet<PathBuf> = below
            .map(|rest| path.join(rest).components().collect())
            .collect();
        match Disk.list(path) {
            Ok(on_disk) => files.extend(on_disk),
            Err(cause) if files.is_empty() => return Err(cause),
            Err(_) => {}
        }
        files.retain(|file| self.drafts.get(&real_path(file)) != Some(&None));
        if files.is_empty() && !path.is_dir() {
            return Err(io::Error::other("it is deleted"));
        }
        Ok(files.into_iter().collect())
    }

    fn admit(&self, file: &Path) -> io::Result<()> {
        let real = real_path(file);
        if real.starts_with(&self.project.root) || self.project.outside.contains(&real) {
            return Ok(());
        }
        Err(io::Error::other(
            "it is outside the project. Save, and start the editor again to let it read that",
        ))
    }
}

/// The disk, with a note of each path that is asked for.
#[derive(Default)]
struct Noted(RefCell<BTreeSet<PathBuf>>);

impl Files for Noted {
    fn read(&self, file: &Path) -> Result<Source, Diagnostic> {
        let _ = self.admit(file);
        Disk.read(file)
    }

    fn list(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        let _ = self.admit(path);
        Disk.list(path)
    }

    fn admit(&self, file: &Path) -> io::Result<()> {
        self.0.borrow_mut().insert(real_path(file));
        Ok(())
    }
}

/// All that these files lead the editor to read. No level is baked to find it out.
pub fn outside_files(files: &[PathBuf]) -> BTreeSet<PathBuf> {
    let (noted, ignored) = (Noted::default(), &mut Diagnostics::default());
    for file in files {
        let mut documents = Documents::default();
        noted.add_to(&mut documents, file, ignored);
        if documents.of_kind("scene").next().is_some() {
            drop(scene_from(&noted, file));
        }
        for level in documents.of_kind("level") {
            let def = level.body().read::<LevelDef>(ignored).zip(file.parent());
            drop(def.map(|(def, folder)| noted.admit_level(def.relative_to(folder))));
        }
    }
    noted.0.into_inner()
}
