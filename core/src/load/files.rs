use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, process};

/// How deep [`asset_files`] looks, which also ends a loop of links.
const MAX_FOLDER_DEPTH: usize = 32;

/// Whether the path ends in one of `extensions`, in any letter case.
#[doc(hidden)]
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let found = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|wanted| found.eq_ignore_ascii_case(wanted))
}

/// The YAML and JSON files in and below a folder, sorted. Hidden files and folders, build caches
/// and `*.schema.json` are left out.
pub fn asset_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    collect(folder, 0, &mut Vec::new(), &mut files)?;
    files.sort();
    Ok(files)
}

fn collect(
    folder: &Path,
    depth: usize,
    visited: &mut Vec<PathBuf>,
    files: &mut Vec<PathBuf>,
) -> io::Result<()> {
    // The parent of a bare file name is empty, which the system does not take for "here".
    let listed = if folder.as_os_str().is_empty() {
        Path::new(".")
    } else {
        folder
    };
    let real = listed.canonicalize()?;
    if depth > MAX_FOLDER_DEPTH
        || visited.contains(&real)
        || (depth > 0 && real.join("CACHEDIR.TAG").exists())
    {
        return Ok(());
    }
    visited.push(real);
    let mut names = fs::read_dir(listed)?
        .map(|entry| Ok(entry?.file_name()))
        .collect::<io::Result<Vec<_>>>()?;
    names.sort();
    for name in names {
        let path = folder.join(&name);
        let name = name.to_string_lossy().to_lowercase();
        if name.starts_with('.') || name.ends_with(".schema.json") {
            continue;
        }
        if path.is_dir() {
            collect(&path, depth + 1, visited, files)?;
        } else if has_extension(&path, &["yaml", "yml", "json"]) {
            files.push(path);
        }
    }
    Ok(())
}

/// Replaces a file so that a reader, or a crash, sees all of the old content or all of the new.
/// An error names the file.
#[doc(hidden)]
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    let path = path.as_ref();
    replace(path, bytes).map_err(|cause| {
        io::Error::new(
            cause.kind(),
            format!("cannot write {}: {cause}", path.display()),
        )
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A pipe or a device such as /dev/stdout must be written to, not replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let draft = path.with_file_name(format!(".{name}.{}.tmp", process::id()));
    let written = fs::File::create(&draft).and_then(|mut file| {
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&draft, &path)
    });
    if written.is_err() {
        let _ = fs::remove_file(&draft);
    }
    written
}
