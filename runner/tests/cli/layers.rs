//! Dependencies point one way, as the list of modules in `main.rs` lays out.

use crate::support::Project;
use proc_macro2::{TokenStream, TokenTree};
use std::collections::BTreeMap;

/// Each word, and the only modules that may have it.
const RESERVED: [(&str, &[&str]); 12] = [
    ("clap", &["cli", "commands"]),
    ("anstream", &["ui"]),
    ("indicatif", &["ui"]),
    ("print", &["ui"]),
    ("println", &["ui"]),
    ("eprint", &["ui"]),
    ("eprintln", &["ui"]),
    ("dbg", &[]),
    // The wrapper stands in for rustc, and `os` hands the terminal to solvers.
    ("io::stdout", &["ui", "os"]),
    ("io::stderr", &["ui", "os", "build"]),
    ("cfg system", &["os"]),
    ("std::os", &["os"]),
];

/// Each module's layer.
fn layers(main: &str) -> BTreeMap<&str, u32> {
    let (mut layers, mut layer) = (BTreeMap::new(), None);
    for line in main.lines().take_while(|line| *line != "#[cfg(test)]") {
        layer = line
            .strip_prefix("// ")
            .and_then(|rest| rest.split(':').next()?.parse().ok())
            .or(layer);
        if let Some(name) = line.strip_prefix("mod ") {
            layers
                .insert(name.trim_end_matches(';'), layer.expect("a module is above every layer"));
        }
    }
    layers
}

/// The tokens' texts, in order, without the modules that are for tests.
fn words(code: TokenStream) -> Vec<String> {
    let mut all = Vec::new();
    let mut is_for_tests = false;
    for tree in code {
        match tree {
            TokenTree::Group(group) if is_for_tests => {
                is_for_tests = !group.to_string().starts_with('{')
            }
            TokenTree::Group(group) => {
                let text = group.stream().to_string().replace(' ', "");
                is_for_tests = text == "cfg(test)" || text.starts_with("cfg(all(test,");
                let inside = words(group.stream()).into_iter().filter(|_| !is_for_tests);
                all.extend(["(".into()].into_iter().chain(inside).chain([")".into()]));
            }
            other if is_for_tests => is_for_tests = other.to_string() != ";",
            other => all.push(other.to_string()),
        }
    }
    all
}

/// What `code` does wrong, in a file of the module `own` that is `depth` modules below the root.
fn faults(layers: &BTreeMap<&str, u32>, own: &str, depth: usize, code: &str) -> Vec<String> {
    let text = format!(" {} ", words(code.parse().unwrap()).join(" ").replace(" : : ", "::"));
    let text = text.replace(&format!(" {}", "super::".repeat(depth)), " crate::");
    let mut faults = Vec::new();
    for after in text.split(" crate::").skip(1) {
        for name in first_segments(after).into_iter().filter(|&name| name != own) {
            let is_below = layers.get(name).is_some_and(|layer| Some(layer) < layers.get(own));
            faults.extend((!is_below).then(|| format!("imports {name}")));
        }
    }
    let systems = ["unix", "windows", "target_os"];
    let mut conditions = text.split(" cfg ").skip(1).filter_map(|it| it.split(')').next());
    let has_system = conditions.any(|it| it.split(' ').any(|word| systems.contains(&word)));
    for (word, _) in RESERVED.iter().filter(|(_, allowed)| !allowed.contains(&own)) {
        let is_used = [" !", "::", " ("].iter().any(|next| {
            let is_call_of_a_method = *next == " (" && !word.contains("::");
            !is_call_of_a_method
                && [" ", "::"].iter().any(|before| text.contains(&format!("{before}{word}{next}")))
        });
        faults.extend(
            (is_used || (has_system && *word == "cfg system")).then(|| format!("has {word}")),
        );
    }
    faults
}

/// `a` of `a::b`, and `a` and `c` of `( a::( b ) , c )`.
fn first_segments(path: &str) -> Vec<&str> {
    let Some(list) = path.strip_prefix("( ") else {
        return path.split([' ', ':']).take(1).collect();
    };
    let (mut names, mut depth, mut is_first) = (Vec::new(), 0, true);
    for word in list.split(' ') {
        if word == ")" && depth == 0 {
            break;
        }
        names.extend(word.split(':').next().filter(|_| is_first));
        depth += i32::from(word.ends_with('(')) - i32::from(word == ")");
        is_first = word == "," && depth == 0;
    }
    names
}

#[test]
fn modules_import_only_from_below_and_keep_to_their_job() {
    let source = std::path::absolute(env!("CARGO_MANIFEST_DIR")).unwrap().join("src");
    let main = std::fs::read_to_string(source.join("main.rs")).unwrap();
    let (layers, files) = (layers(&main), Project::empty().files(source.to_str().unwrap()));
    assert!(files.len() > layers.len());
    let mut all = Vec::new();
    for (path, content) in files {
        let below = path.strip_prefix(&source).unwrap().with_extension("");
        let parts: Vec<_> =
            below.iter().map(|it| it.to_str().unwrap()).filter(|it| *it != "mod").collect();
        if !["main", "testing"].contains(&parts[0]) && !parts.contains(&"tests") {
            assert!(layers.contains_key(parts[0]), "{} is in no layer", parts[0]);
            let found = faults(&layers, parts[0], parts.len(), str::from_utf8(&content).unwrap());
            all.extend(found.iter().map(|fault| format!("{} {fault}", below.display())));
        }
    }
    assert_eq!(all, [""; 0]);
}

#[test]
fn each_kind_of_fault_is_found() {
    let layers = layers("// 3: a\nmod ui;\n// 2: b\nmod app;\nmod site;\n// 1: c\nmod os;");
    let faults = |code| faults(&layers, "app", 2, code).join(", ");
    for (code, fault) in [
        ("use crate::{os::{a, b}, app}; use super::c; // crate::ui", ""),
        ("#[cfg(test)] mod tests { use crate::ui; } fn f() { table.print(); }", ""),
        ("#[cfg(test)] mod tests; fn f() { crate::ui::note(1) }", "imports ui"),
        ("use crate::{os::{a, b}, site::Site};", "imports site"),
        ("use super::super::ui;", "imports ui"),
        ("use crate::unknown;", "imports unknown"),
        ("use clap::Args;", "has clap"),
        ("fn f() { eprintln!() }", "has eprintln"),
        ("fn f() { std::io::stdout().flush() }", "has io::stdout"),
        ("#[cfg(not(windows))] fn f() {}", "has cfg system"),
        ("const A: bool = cfg!(unix);", "has cfg system"),
    ] {
        assert_eq!(faults(code), fault, "{code}");
    }
}
