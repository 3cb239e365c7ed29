//! `foeman check`: loads files and reports all that is wrong with them.

use crate::failure::Failure;
use crate::neighbours::with_neighbours;
use crate::scene_args::{expand, holds_scene, identity, warn};
use clap::Args;
use foeman::base::load::{Diagnostic, Diagnostics, Documents, Span};
use foeman::space::LevelDef;
use foeman::{Assets, Level, Registry};
use foeman_arena::{Arena, PlayError, Scene};
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct CheckArgs {
    /// Files, or folders of them. Each scene is checked with its own assets, and the other files together
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

impl CheckArgs {
    pub fn run(self) -> Result<(), Failure> {
        let files = expand(&self.paths)?;
        let (mut diagnostics, mut covered) = (Diagnostics::default(), BTreeSet::new());
        for file in files
            .iter()
            .filter(|file| holds_scene(file, &mut Diagnostics::default()))
        {
            covered.extend(Scene::files_of(file).iter().map(|file| identity(file)));
            check_scene(file, &mut diagnostics);
        }
        let loose: Vec<&Path> = files
            .iter()
            .filter(|file| !covered.contains(&identity(file)))
            .map(PathBuf::as_path)
            .collect();
        diagnostics.extend(check_together(&loose));

        if diagnostics.has_errors() || self.strict && !diagnostics.is_empty() {
            return Err(diagnostics.into());
        }
        warn(&diagnostics);
        let plural = if files.len() == 1 {
            "file is"
        } else {
            "files are"
        };
        Ok(writeln!(io::stdout(), "{} {plural} sound", files.len())?)
    }
}

fn check_scene(file: &Path, diagnostics: &mut Diagnostics) {
    let started = Scene::load(file)
        .map_err(PlayError::from)
        .and_then(|scene| {
            diagnostics.extend(scene.warnings().clone());
            Arena::builder(&scene).start()
        });
    match started {
        Ok(arena) => {
            diagnostics.extend(arena.level_warnings());
            let span = Span::file(file.display().to_string());
            arena
                .world()
                .level()
                .into_iter()
                .for_each(|level| warn_of_cells(level, &span, diagnostics));
        }
        Err(PlayError::Scene(found) | PlayError::World(foeman::Error::Assets(found))) => {
            diagnostics.extend(found)
        }
        Err(other) => diagnostics.error(&Span::file(file.display().to_string()), other.to_string()),
    }
}

fn check_together(files: &[&Path]) -> Diagnostics {
    let (mut documents, mut diagnostics) = (Documents::default(), Diagnostics::default());
    files
        .iter()
        .for_each(|file| documents.add_path(file, &mut diagnostics));
    let alone = compile(&documents);
    let found = if alone.has_errors() {
        compile_with_neighbours(&documents, files).unwrap_or(alone)
    } else {
        alone
    };
    diagnostics.extend(found);
    for level in documents.of_kind("level") {
        let span = level.name().span();
        let folder = Path::new(span.file_name())
            .parent()
            .unwrap_or(Path::new(""));
        match level
            .body()
            .read::<LevelDef>(&mut diagnostics)
            .map(|def| def.relative_to(folder).load())
        {
            Some(Ok(level)) => warn_of_cells(&level, span, &mut diagnostics),
            Some(Err(error)) => diagnostics.error(span, error.to_string()),
            None => {}
        }
    }
    diagnostics
}

fn warn_of_cells(level: &Level, span: &Span, diagnostics: &mut Diagnostics) {
    for warning in level.cell_warnings() {
        diagnostics.push(Diagnostic::warning(span, warning));
    }
}

fn compile(documents: &Documents) -> Diagnostics {
    let mut diagnostics = Diagnostics::default();
    Assets::compile(documents, &Registry::default(), &mut diagnostics);
    foeman_arena::check_bodies(documents, &mut diagnostics);
    diagnostics
}

/// A file that is checked alone may name what lies beside it, or what a scene beside it loads.
/// Gives what is then wrong with the file itself, unless the others hide that with errors of their own.
fn compile_with_neighbours(documents: &Documents, files: &[&Path]) -> Option<Diagnostics> {
    let is_own = |diagnostic: &Diagnostic| {
        files
            .iter()
            .any(|file| file.display().to_string() == diagnostic.span().file_name())
    };
    let found = compile(&with_neighbours(documents, files));
    let own: Diagnostics = found
        .iter()
        .filter(|diagnostic| is_own(diagnostic))
        .cloned()
        .collect();
    (own.has_errors() || !found.has_errors()).then_some(own)
}
