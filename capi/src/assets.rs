//! Loading assets, and watching their files.

use crate::parts::FoemanRegistry;
use crate::prelude::*;
use foeman::base::load::FileWatch;
use foeman::{AssetLoader, Assets};

/// Compiled archetypes, trees, queries and sets. Many worlds can share them.
pub struct FoemanAssets(Assets);

impl Handle for FoemanAssets {
    fn handles() -> &'static Handles<Self> {
        static HANDLES: Handles<FoemanAssets> = Handles::new("assets");
        &HANDLES
    }
}

impl FoemanAssets {
    pub(crate) fn share(assets: *const Self) -> Result<Assets> {
        Self::read(assets, |assets| Ok(assets.0.clone()))
    }
}

/// A YAML or JSON file in memory, as from a pack file.
#[repr(C)]
pub struct FoemanFile {
    /// What errors call it.
    pub name: *const c_char,
    /// UTF-8 or UTF-16.
    pub data: *const c_void,
    pub length: usize,
}

/// The files to compile together.
#[repr(C)]
pub struct FoemanAssetsDesc {
    pub size: usize,
    /// Files, and folders whose YAML and JSON files are all read.
    pub paths: *const *const c_char,
    pub path_count: usize,
    pub files: *const FoemanFile,
    pub file_count: usize,
    /// The game's own parts that the files name, or null.
    pub registry: *const FoemanRegistry,
}

/// Compiles files. If that fails, the message lists every error in them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_assets_load(
    desc: *const FoemanAssetsDesc,
    assets: *mut *mut FoemanAssets,
) -> FoemanStatus {
    guard(|| {
        let (desc, out) = (sized(desc, "desc")?, Out::new(assets, "assets")?);
        let mut loader = AssetLoader::new().registry(FoemanRegistry::share(desc.registry)?);
        for path in array(desc.paths, desc.path_count, "paths")? {
            loader = loader.path(text(*path, "paths")?);
        }
        for file in array(desc.files, desc.file_count, "files")? {
            loader = loader.bytes(
                text(file.name, "file.name")?,
                array(file.data.cast(), file.length, "file.data")?,
            );
        }
        out.set(FoemanAssets(loader.load()?).into_handle())
    })
}

/// What loading warned of, or "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_assets_warnings(
    assets: *const FoemanAssets,
    warnings: *mut *const c_char,
) -> FoemanStatus {
    guard(|| {
        let text = FoemanAssets::share(assets)?.warnings().to_string();
        Out::new(warnings, "warnings")?.set(results!(|store| store.text(&text)))
    })
}

/// Lets go of assets. Worlds that use them run on. As with each destroy function, null is let pass.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_assets_destroy(assets: *mut FoemanAssets) -> FoemanStatus {
    guard(|| FoemanAssets::destroy(assets))
}

/// Tells when files have been edited, added or removed. It starts no thread.
pub struct FoemanFileWatch(FileWatch);

impl Handle for FoemanFileWatch {
    fn handles() -> &'static Handles<Self> {
        static HANDLES: Handles<FoemanFileWatch> = Handles::new("watch");
        &HANDLES
    }
}

/// Watches files and folders. Make it before loading them, so that no edit falls in between.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_file_watch_create(
    paths: *const *const c_char,
    count: usize,
    watch: *mut *mut FoemanFileWatch,
) -> FoemanStatus {
    guard(|| {
        let paths = list(paths, count, "paths", |path| text(*path, "paths"))?;
        Out::new(watch, "watch")?.set(FoemanFileWatch(FileWatch::new(paths)).into_handle())
    })
}

/// Looks at the disk. A change is reported once, when two looks in a row have found the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_file_watch_has_changed(
    watch: *mut FoemanFileWatch,
    has_changed: *mut bool,
) -> FoemanStatus {
    guard(|| {
        FoemanFileWatch::write(watch, |watch| {
            Out::new(has_changed, "has_changed")?.set(watch.0.has_changed())
        })
    })
}

/// Stops watching.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_file_watch_destroy(watch: *mut FoemanFileWatch) -> FoemanStatus {
    guard(|| FoemanFileWatch::destroy(watch))
}
