//! `foeman new`.

use crate::failure::Failure;
use clap::Args;
use foeman::Registry;
use foeman::base::load::write_atomically;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

const SCHEMA_FILE: &str = "foeman.schema.json";

const TEMPLATE: [(&str, &str); 4] = [
    ("scene.yaml", include_str!("../template/scene.yaml")),
    ("guard.yaml", include_str!("../template/guard.yaml")),
    ("senses.yaml", include_str!("../template/senses.yaml")),
    ("tree.yaml", include_str!("../template/tree.yaml")),
];

#[derive(Args)]
pub struct NewArgs {
    /// The folder, which is made if it is not there. No file in it is replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl NewArgs {
    pub fn run(self) -> Result<(), Failure> {
        let for_editor = |text| format!("# yaml-language-server: $schema={SCHEMA_FILE}\n{text}");
        let mut files =
            Vec::from(TEMPLATE.map(|(name, text)| (self.folder.join(name), for_editor(text))));
        files.push((
            self.folder.join(SCHEMA_FILE),
            crate::schema::text(&Registry::default())?,
        ));
        if let Some((taken, _)) = files
            .iter()
            .find(|(path, _)| path.symlink_metadata().is_ok())
        {
            return Err(Failure::new(format!(
                "{} is already there; nothing was written",
                taken.display()
            )));
        }
        fs::create_dir_all(&self.folder).map_err(|cause| {
            Failure::new(format!(
                "cannot make the folder {}: {cause}",
                self.folder.display()
            ))
        })?;
        for (done, (path, text)) in files.iter().enumerate() {
            if let Err(cause) = write_atomically(path, text.as_bytes()) {
                files[..done]
                    .iter()
                    .for_each(|(written, _)| drop(fs::remove_file(written)));
                return Err(cause.into());
            }
        }
        let mut out = io::stdout().lock();
        for (path, _) in &files {
            writeln!(out, "wrote {}", path.display())?;
        }
        let scene = files[0].0.display();
        Ok(writeln!(
            out,
            "\nPlay it with `foeman run {scene}`. Add --watch, and edit the files while it plays."
        )?)
    }
}
