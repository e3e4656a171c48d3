//! Dependencies point one way: down the list of modules in `lib.rs`, and within each folder.

mod code;

use crate::support::Project;
use code::{Code, Path};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// Each path or macro, and the only modules that may have it.
const RESERVED: &[(&str, &[&str])] = &[
    ("anstream", &["term"]),
    ("indicatif", &["term"]),
    ("print!", &["term"]),
    ("println!", &["term"]),
    ("eprint!", &["term"]),
    ("eprintln!", &["term"]),
    ("dbg!", &[]),
    // The wrapper stands in for rustc, and `os` hands the terminal to solvers.
    ("io::stdout", &["term", "os"]),
    ("io::stderr", &["term", "os", "build"]),
    (SYSTEM_CONDITION, &["os"]),
    ("std::os", &["os"]),
    ("consts::OS", &["os"]),
    ("consts::FAMILY", &["os"]),
    // A child that is started elsewhere would see the secrets.
    ("Command::new", &["os::process"]),
];

const SYSTEM_CONDITION: &str = "cfg of a system";
const SYSTEM_WORDS: [&str; 4] = ["unix", "windows", "target_os", "target_family"];

static RUNNER: LazyLock<Crate> = LazyLock::new(|| Crate::read("src"));

/// Each file's code, by the path of its module.
struct Crate(BTreeMap<Path, Code>);

impl Crate {
    /// From the files' names below the crate's folder, and their texts.
    fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let module = |name: &str| {
            let parts = name.trim_end_matches(".rs").split(['/', '\\']).map(String::from);
            Path::from_iter(parts.filter(|it| !["mod", "main", "lib"].contains(&it.as_str())))
        };
        let is_for_tests = |path: &Path| path.iter().any(|it| it == "tests" || it == "testing");
        let modules = files.into_iter().map(|(name, text)| (module(name), Code::of(text)));
        Self(modules.filter(|(path, _)| !is_for_tests(path)).collect())
    }

    fn read(folder: &str) -> Self {
        let folder = std::path::absolute(env!("CARGO_MANIFEST_DIR")).unwrap().join(folder);
        let files = Project::empty().files(folder.to_str().unwrap());
        let sources = files.iter().filter(|it| it.0.extension().is_some_and(|it| it == "rs"));
        let read = Self::new(sources.map(|(path, content)| {
            (
                path.strip_prefix(&folder).unwrap().to_str().unwrap(),
                str::from_utf8(content).unwrap(),
            )
        }));
        assert!(read.0.len() > 1, "no sources in {}", folder.display());
        read
    }

    /// What `own` names in this crate, each from the root.
    fn imports(&self, own: &Path) -> impl Iterator<Item = Path> {
        self.0[own].paths.iter().filter_map(|path| {
            let ups = path.iter().take_while(|it| *it == "super").count();
            match ups {
                0 => (path[0] == "crate").then(|| path[1..].to_vec()),
                _ => Some([&own[..own.len().saturating_sub(ups)], &path[ups..]].concat()),
            }
        })
    }

    /// The child of `folder` that `name` is, or that the folder's own file takes it from.
    fn child<'a>(&'a self, folder: &[String], name: &'a String) -> Option<&'a String> {
        let is_child =
            |name: &&String| self.0.contains_key(&[folder, &[name.to_string()]].concat());
        let passed_on =
            self.0.get(folder)?.paths.iter().filter(|it| it.len() == 2 && it[1] == *name);
        [name].into_iter().chain(passed_on.map(|it| &it[0])).find(is_child)
    }

    fn upward_imports(&self, layers: &BTreeMap<&str, usize>) -> BTreeSet<String> {
        let mut faults = BTreeSet::new();
        for own in self.0.keys().filter(|it| !it.is_empty()) {
            let layer = layers.get(&*own[0]).unwrap_or_else(|| panic!("{} is in no layer", own[0]));
            for name in self.imports(own).map(|it| it[0].clone()).filter(|it| *it != own[0]) {
                if layers.get(&*name).is_none_or(|other| other >= layer) {
                    faults.insert(format!("{} imports {name}", own.join("::")));
                }
            }
        }
        faults
    }

    fn reserved_words(&self) -> BTreeSet<String> {
        let mut faults = BTreeSet::new();
        for (own, code) in self.0.iter().filter(|it| !it.0.is_empty()) {
            let own = own.join("::");
            let paths = code.paths.iter().map(|path| path.join("::"));
            let macros = code.macros.iter().map(|name| format!("{name}!"));
            let asks = code.conditions.iter().any(|it| SYSTEM_WORDS.contains(&it.as_str()));
            let used = paths.chain(macros).chain(asks.then(|| SYSTEM_CONDITION.to_owned()));
            let used = Vec::from_iter(used.map(|it| format!("::{it}::")));
            for (word, allowed) in RESERVED {
                let is_allowed =
                    allowed.iter().any(|it| format!("{own}::").starts_with(&format!("{it}::")));
                if !is_allowed && used.iter().any(|it| it.contains(&format!("::{word}::"))) {
                    faults.insert(format!("{own} has {word}"));
                }
            }
        }
        faults
    }

    /// Files of one folder that import each other. A subfolder counts as one file.
    fn mutual_imports(&self) -> BTreeSet<String> {
        let mut edges = BTreeSet::new();
        for own in self.0.keys() {
            for path in self.imports(own) {
                let shared = own.iter().zip(&path).take_while(|(a, b)| a == b).count();
                let folder = &own[..shared];
                let other = path.get(shared).and_then(|name| self.child(folder, name));
                if let Some((from, to)) = own.get(shared).zip(other) {
                    edges.insert((folder, from, to.clone()));
                }
            }
        }
        let is_mutual = |(folder, from, to): &&(_, &String, String)| {
            *from < to && edges.contains(&(*folder, to, from.to_string()))
        };
        let describe = |(folder, a, b): &(&[String], _, _)| {
            format!("in {}/, {a} and {b} import each other", folder.join("/"))
        };
        edges.iter().filter(is_mutual).map(describe).collect()
    }
}

/// Each module's layer: the groups of `mod` lines count down.
fn layers(root: &str) -> BTreeMap<&str, usize> {
    let groups = Vec::from_iter(root.split("\n\n"));
    let layers = groups.into_iter().rev().enumerate().flat_map(|(layer, group)| {
        let names = group.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
        names.map(move |name| (name, layer))
    });
    layers.collect()
}

#[track_caller]
fn assert_none(faults: BTreeSet<String>) {
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn modules_import_only_from_below() {
    assert_none(RUNNER.upward_imports(&layers(include_str!("../../../src/lib.rs"))));
}

#[test]
fn modules_keep_to_their_job() {
    assert_none(RUNNER.reserved_words());
}

#[test]
fn no_two_files_of_a_folder_import_each_other() {
    assert_none(RUNNER.mutual_imports());
    for folder in ["host", "macros/derive/src", "macros/runtime/src"] {
        assert_none(Crate::read(folder).mutual_imports());
    }
}

#[test]
fn each_kind_of_fault_is_found() {
    let layers = layers("mod ui;\n\n// A group.\nmod app;\nmod site;\n\nmod os;");
    let faults = |code| {
        let files = Crate::new([
            ("app/mod.rs", "mod a; mod b; mod c; pub use b::B;"),
            ("app/a.rs", code),
            ("app/b/mod.rs", ""),
            ("app/b/inner.rs", "use crate::app::a::A;"),
            ("app/c.rs", ""),
            ("os/process.rs", "fn f() { Command::new(consts::OS) }"),
        ]);
        let all = [files.upward_imports(&layers), files.reserved_words(), files.mutual_imports()];
        Vec::from_iter(all.into_iter().flatten()).join(", ").replace("app::a ", "")
    };
    let mutual = "in app/, a and b import each other";
    for (code, fault) in [
        ("use crate::{os::{a, b as ui}, app}; use super::c; // crate::ui", ""),
        ("#[cfg(test)] mod tests { use crate::ui; } fn f() { table.print(); }", ""),
        ("#[cfg(test)] mod tests; fn f() { crate::ui::note(1) }", "imports ui"),
        ("use crate::{os::{a, b}, site::Site};", "imports site"),
        ("use super::super::ui;", "imports ui"),
        ("use crate::unknown;", "imports unknown"),
        ("use indicatif::ProgressBar;", "has indicatif"),
        ("fn f() { eprintln!() }", "has eprintln!"),
        ("fn f() { std::io::stdout().flush() }", "has io::stdout"),
        ("use std::io::{Write, stdout};", "has io::stdout"),
        ("#[cfg(not(windows))] fn f() {}", "has cfg of a system"),
        ("#[cfg_attr(all(a(b), unix), inline)] fn f() {}", "has cfg of a system"),
        ("const A: bool = cfg!(unix);", "has cfg of a system"),
        ("fn f() { format!(\"{}\", env::consts::OS) }", "has consts::OS"),
        ("use std::env::consts::{ARCH, OS};", "has consts::OS"),
        ("fn f() { std::process::Command::new(\"git\") }", "has Command::new"),
        ("use super::b::inner;", mutual),
        ("use super::{B, c};", mutual),
        ("fn f() -> crate::app::B {}", mutual),
    ] {
        assert_eq!(faults(code), fault, "{code}");
    }
}
