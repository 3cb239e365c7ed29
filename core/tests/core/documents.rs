use foeman_core::load::*;
use std::fs;

fn load(text: &str) -> (Documents, String) {
    let (mut documents, mut diagnostics) = (Documents::default(), Diagnostics::default());
    documents.add_source(&Source::new("a.yaml", text), &mut diagnostics);
    (documents, diagnostics.to_string())
}

#[test]
fn an_archetype_that_names_a_tree_is_an_archetype() {
    let (documents, report) =
        load("tree: melee\narchetype: grunt\nversion: 1\n---\nversion: 1\ntree: melee");
    assert_eq!(report, "");
    assert!(
        documents
            .get("archetype", "grunt")
            .unwrap()
            .body()
            .get("tree")
            .is_some()
    );
    assert!(documents.get("tree", "melee").is_some());
}

#[test]
fn a_document_must_have_a_known_kind_a_known_version_and_a_free_name() {
    for (text, expected) in [
        ("version: 1\ntre: a", "did you mean `tree`?"),
        ("version: 2\ntree: a", "reads version 1, not version 2"),
        ("tree: a", "`version` is missing"),
        ("# nothing\n", "the file is empty"),
        (
            "version: 1\ntree: a\n---\nversion: 1\ntree: a",
            "the first is at a.yaml:2:7",
        ),
    ] {
        let (_, report) = load(text);
        assert!(report.contains(expected), "{text:?} gave {report}");
    }
}

#[test]
fn a_folder_gives_its_assets_in_any_letter_case_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("deep")).unwrap();
    for file in [
        "deep/B.YML",
        "a.json",
        ".hidden.yaml",
        "foeman.schema.json",
        "notes.txt",
    ] {
        write_atomically(folder.path().join(file), b"").unwrap();
    }
    let expected = ["a.json", "deep/B.YML"].map(|file| folder.path().join(file));
    assert_eq!(asset_files(folder.path()).unwrap(), expected);
}

#[test]
fn a_walk_leaves_out_hidden_folders_caches_and_what_is_too_deep() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join(".root");
    let deepest = format!("{}a.yaml", "d/".repeat(32));
    let too_deep = format!("d/{deepest}");
    for file in [
        "CACHEDIR.TAG",
        ".git/a.yaml",
        "target/CACHEDIR.TAG",
        "target/a.yaml",
        "folder.yaml/a.yaml",
        &deepest,
        &too_deep,
    ] {
        fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
        fs::write(root.join(file), "").unwrap();
    }
    let expected = [&deepest, "folder.yaml/a.yaml"].map(|file| root.join(file));
    assert_eq!(asset_files(&root).unwrap(), expected);
    assert!(asset_files(&expected[0]).is_err());
    assert!(asset_files(&root.join("gone")).is_err());
}

#[cfg(unix)]
#[test]
fn a_walk_follows_links_to_each_folder_once_and_lists_a_broken_one() {
    let folder = tempfile::tempdir().unwrap();
    let at = |path: &str| folder.path().join(path);
    for name in ["game", "game/real", "outside"] {
        fs::create_dir(at(name)).unwrap();
        fs::write(at(name).join("a.yaml"), "").unwrap();
    }
    for (link, target) in [
        ("game/alias", "real"),
        ("game/real/loop", ".."),
        ("game/shared", "../outside"),
        ("game/broken.yaml", "gone"),
        ("game/.#lock.yaml", "gone"),
        ("game/itself", "itself"),
        ("root", "game"),
    ] {
        std::os::unix::fs::symlink(target, at(link)).unwrap();
    }
    for root in ["game", "game/", "game/.", "root"].map(at) {
        let expected = ["a.yaml", "alias/a.yaml", "broken.yaml", "shared/a.yaml"];
        assert_eq!(
            asset_files(&root).unwrap(),
            expected.map(|file| root.join(file))
        );
    }
}

#[cfg(unix)]
#[test]
fn a_write_goes_through_a_link_and_gives_the_old_or_the_usual_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [plain, file, link] = ["plain", "file", "link"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&plain, "").unwrap();
    write_atomically(&file, b"old").unwrap();
    assert_eq!(mode(&file), mode(&plain));

    fs::set_permissions(&file, fs::Permissions::from_mode(0o660)).unwrap();
    symlink(&file, &link).unwrap();
    write_atomically(&link, b"new").unwrap();
    assert_eq!(
        (fs::read(&file).unwrap(), mode(&file)),
        (b"new".into(), 0o660)
    );
}

#[test]
fn a_failed_write_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let error = write_atomically(folder.path().join("gone/out.txt"), b"x").unwrap_err();
    assert!(error.to_string().contains("out.txt"), "{error}");
}

#[test]
fn a_reader_sees_one_whole_content_while_threads_replace_a_file_with_a_long_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder
        .path()
        .join("n".repeat(if cfg!(windows) { 100 } else { 255 }));
    write_atomically(path, &[0; 50_000]).unwrap();
    std::thread::scope(|scope| {
        for fill in 1..4 {
            scope.spawn(move || {
                for _ in 0..10 {
                    write_atomically(path, &[fill; 50_000]).unwrap();
                    let seen = std::fs::read(path).unwrap();
                    assert!(seen == [seen[0]; 50_000]);
                }
            });
        }
    });
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_games_names_need_a_prefix_and_may_not_repeat() {
    let mut registry = Registry::new("gate");
    let mut add = |name: &str| registry.add(Description::of::<()>(name), ());
    assert!(matches!(add("howl"), Err(RegistryError::NoPrefix(_))));
    assert_eq!(add("game.howl"), Ok(()));
    assert!(matches!(add("game.howl"), Err(RegistryError::Taken(_))));
}
