//! `foeman import`.

use crate::failure::Failure;
use clap::Args;
use foeman::base::load::{Source, write_atomically};
use foeman_import::{Imported, Importer};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct ImportArgs {
    /// BehaviorTree.CPP XML (format 3 or 4), or a bonsai-bt behavior as JSON
    file: PathBuf,
    /// The folder for the new files
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// XML with a TreeNodesModel, which gives the types of the game's ports (repeatable)
    #[arg(long, value_name = "FILE")]
    models: Vec<PathBuf>,
    /// What the names of the game's own nodes start with
    #[arg(long, value_name = "WORD", default_value = "game")]
    prefix: String,
    /// Replace files that an earlier import of this source did not write
    #[arg(long)]
    force: bool,
}

impl ImportArgs {
    pub fn run(self) -> Result<(), Failure> {
        let mut importer = Importer::new().prefix(&self.prefix);
        for models in &self.models {
            importer = importer.models(Source::read(models)?);
        }
        let imported = importer.file(&self.file)?;
        self.refuse_to_overwrite(&imported)?;
        fs::create_dir_all(&self.out).map_err(|cause| {
            Failure::new(format!(
                "cannot make the folder {}: {cause}",
                self.out.display()
            ))
        })?;
        for (name, text) in imported.files() {
            write_atomically(self.out.join(name), text.as_bytes())?;
        }

        if !imported.warnings().is_empty() {
            writeln!(
                io::stderr(),
                "{}",
                imported.warnings().to_string().trim_end()
            )?;
        }
        for path in self.left_over(&imported) {
            writeln!(
                io::stderr(),
                "warning: {} is left from an earlier import",
                path.display()
            )?;
        }
        let mut out = io::stdout().lock();
        for (name, _) in imported.files() {
            writeln!(out, "wrote {}", self.out.join(name).display())?;
        }
        if let Some(main) = imported.main_tree() {
            writeln!(out, "the main tree is `{main}`")?;
        }
        Ok(())
    }

    /// All files are looked at before any is written.
    fn refuse_to_overwrite(&self, imported: &Imported) -> Result<(), Failure> {
        for (name, text) in imported.files() {
            let path = self.out.join(name);
            if path.is_dir() {
                return Err(Failure::new(format!(
                    "{} is a folder; nothing was written",
                    path.display()
                )));
            }
            if path.exists() && !self.force && !starts_like(&path, text) {
                return Err(Failure::new(format!(
                    "{} is not from an import of this source; nothing was written. Choose another --out, or add --force",
                    path.display()
                )));
            }
        }
        Ok(())
    }

    /// Files that were written for trees which the source no longer has.
    fn left_over(&self, imported: &Imported) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.out).into_iter().flatten().flatten();
        let others =
            entries.filter(|entry| imported.files().all(|(name, _)| entry.file_name() != name));
        let is_ours = |path: &PathBuf| {
            imported
                .files()
                .take(1)
                .any(|(_, text)| starts_like(path, text))
        };
        let mut paths: Vec<_> = others.map(|entry| entry.path()).filter(is_ours).collect();
        paths.sort();
        paths
    }
}

/// The first line of an imported file names its source.
fn starts_like(path: &Path, text: &str) -> bool {
    path.is_file()
        && Source::read(path).is_ok_and(|old| old.text().lines().next() == text.lines().next())
}
