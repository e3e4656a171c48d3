//! A build changes nothing outside the target directory, and leaves no link in it.
//!
//! `AOC_CASELESS_FOLDER` names a folder on a disk that ignores case, where this one does not.

use crate::support::{AOC_LIB, DEPENDENCIES, Output, Project, TOKEN, day, package};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Each folder and file below `folder`, which must hold no link.
fn tree(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut found = BTreeMap::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        assert!(!path.is_symlink(), "{} is a link", path.display());
        if path.is_dir() {
            found.extend(tree(&path));
        }
        found.insert(path.clone(), fs::read(&path).ok());
    }
    found
}

#[test]
fn no_byte_changes_however_the_package_is_spelled() {
    let project = Project::empty();
    let caseless = env::var_os("AOC_CASELESS_FOLDER").map(|it| tempfile::tempdir_in(it).unwrap());
    let root = caseless.as_ref().map_or(project.root.clone(), |it| it.path().join("repository"));
    let write = |path: &str, text: &str| {
        project.write(root.join(path).to_str().unwrap(), text);
    };
    let manifest =
        package("untouched", &format!("{DEPENDENCIES}earlier = {{ path = \"../earlier\" }}"));
    let text = "include_str!(\"../../notes\")";
    for (path, text) in [
        (".git/HEAD", "a branch"),
        ("notes", "mine"),
        ("earlier/Cargo.toml", &package("earlier", DEPENDENCIES)),
        ("earlier/src/lib.rs", &(day(1, "0") + &AOC_LIB.replace("2022", "2021"))),
        ("aoc/.env", &format!("AOC_SESSION={TOKEN}")),
        ("aoc/Cargo.toml", &manifest),
        ("aoc/input/2022/day1.txt", "abc\n"),
        ("aoc/src/lib.rs", &format!("mod day1; mod day2; {AOC_LIB}")),
        ("aoc/src/day1.rs", &day(1, text)),
        ("aoc/src/day2.rs", &day(2, "2")),
    ] {
        write(path, text);
    }
    let ignores_case = root.join("AoC").exists();
    assert!(ignores_case || caseless.is_none(), "AOC_CASELESS_FOLDER tells capitals apart");
    let spelling = if ignores_case { "AoC/Cargo.toml" } else { "earlier/../aoc/Cargo.toml" };

    write("aoc/.gitignore", "/.env\n");
    for day2 in ["2", "does not compile, so day 1 is built without it"] {
        write("aoc/src/day2.rs", &day(2, day2));
        let before = tree(&root);
        let mut command = project.command(&format!("-d 1 --offline --manifest-path {spelling}"));
        Output::from(command.current_dir(&root).output().unwrap()).answers(&["mine"]);
        assert_eq!(tree(&root), before);
    }
}

#[cfg(unix)]
#[test]
fn the_mirror_has_no_token_no_link_no_image_and_nothing_that_is_gone() {
    let names = "[\".env\", \"../.env\", \"../link\", \"../\", include_str!(\"../notes\")][4]";
    let project = Project::with_days(&[names, "2"]);
    // A build script may read any file, so all that could be data is copied.
    project.write("build.rs", "fn main() {}").write("frames/1.png", "").write("gone", "");
    project.write("kept-for-curl", format!("AOC_SESSION={TOKEN}"));
    project.append("Cargo.toml", "earlier = { path = \"../earlier\" }\n");
    project.write("../earlier/Cargo.toml", package("earlier", DEPENDENCIES));
    project.write("../earlier/src/lib.rs", "// mine").write("notes", "mine");
    for file in [".env", "../earlier/.env"] {
        project.write(file, format!("AOC_SESSION={TOKEN}"));
    }
    std::os::unix::fs::symlink(".env", project.path("link")).unwrap();
    let mirrored = || {
        project.aoc("-d 1").answers(&["mine"]);
        tree(project.mirror().parent().unwrap())
    };
    project.day(2, "broken");
    assert!(mirrored().keys().any(|path| path.ends_with("gone")));
    fs::remove_file(project.path("gone")).unwrap();
    let files = mirrored();
    assert!(!files.keys().any(|path| path.ends_with("gone") || path.ends_with("1.png")));
    let text = String::from_utf8(files.into_values().flatten().flatten().collect()).unwrap();
    assert!(text.contains("// mine") && text.contains("cfg(any())") && !text.contains(TOKEN));
}

#[test]
fn a_lock_file_that_the_configuration_moves_is_left_alone() {
    let project = Project::with_days(&["1"]);
    project.cargo("generate-lockfile").exits(0);
    project.write("locks/Cargo.lock", project.read("Cargo.lock"));
    project.write(".cargo/config.toml", "resolver.lockfile-path = \"locks/Cargo.lock\"");
    let before = tree(&project.root);
    project.aoc("").answers(&["1"]);
    assert_eq!(tree(&project.root), before);
}
