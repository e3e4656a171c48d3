//! Reads which other files a Rust file needs, and makes the few changes that every copy of it gets.
//! No change moves a line.

use super::place::Mirror;
use super::secrets;
use crate::source::Tokens;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Starts a `main` that a macro writes. In a crate whose root lacks our function, it does nothing.
const MAIN_HOOK: &str =
    " #[allow(unused)] { fn __sleigh_main() {} { use crate::*; __sleigh_main(); } };";

const PACKAGE_FOLDER: [&str; 5] = ["env", "!", "(", "\"CARGO_MANIFEST_DIR\"", ")"];

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Needs {
    /// What `include_str!` and its like are sure to read.
    pub included: Vec<PathBuf>,
    /// Relative paths that a macro or a build script may read.
    pub named: Vec<String>,
    /// Relative paths of folders, from which it reads files whose names it works out.
    pub folders: Vec<String>,
    /// It includes a file whose path it works out.
    pub includes_unnamed: bool,
    pub has_main_macro: bool,
    pub habits: Habits,
}

/// What code does that bears on how it must be run.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Habits {
    /// The package's folder is compiled into it.
    pub knows_package_folder: bool,
    /// It makes a path from `current_exe()`.
    pub knows_executable: bool,
    /// It makes a path from `file!()`, which starts at the workspace's root.
    pub knows_source_file: bool,
    pub sets_logger: bool,
    /// It was written for files with CRLF, and would find no lines in a repaired one.
    pub splits_at_crlf: bool,
}

impl Habits {
    pub fn or(self, other: Self) -> Self {
        Self {
            knows_package_folder: self.knows_package_folder || other.knows_package_folder,
            knows_executable: self.knows_executable || other.knows_executable,
            knows_source_file: self.knows_source_file || other.knows_source_file,
            sets_logger: self.sets_logger || other.sets_logger,
            splits_at_crlf: self.splits_at_crlf || other.splits_at_crlf,
        }
    }
}

pub struct SourceFile<'a> {
    pub path: &'a Path,
    pub package: &'a Path,
    pub is_build_script: bool,
}

struct Scan<'a> {
    file: &'a SourceFile<'a>,
    mirror: &'a Mirror,
    tokens: Tokens<'a>,
    needs: Needs,
    changes: Vec<(Range<usize>, String)>,
}

impl SourceFile<'_> {
    /// The text of its copy, and what that needs.
    pub fn prepare(&self, text: &str, mirror: &Mirror) -> (String, Needs) {
        let (tokens, needs) = (Tokens::with_tests(text), Needs::default());
        let mut scan = Scan { file: self, mirror, tokens, needs, changes: Vec::new() };
        scan.run();
        (splice(text, scan.changes), scan.needs)
    }
}

impl Scan<'_> {
    fn run(&mut self) {
        // Where the outermost macro or attribute ends, and where a `macro_rules!` does.
        let (mut macro_end, mut rules_end) = (0, 0);
        let mut at = 0;
        while at < self.tokens.all.len() {
            let tokens = &self.tokens;
            let arguments = tokens.macro_arguments(at);
            macro_end = macro_end.max(arguments.as_ref().map_or(0, |range| range.end));
            match (tokens.text(at), arguments) {
                ("macro_rules", _) if at + 3 < tokens.all.len() => {
                    rules_end = rules_end.max(tokens.close(at + 3));
                    macro_end = macro_end.max(rules_end);
                }
                ("[", _) if tokens.before(at, 1) == "#" => {
                    macro_end = macro_end.max(tokens.close(at));
                }
                ("include" | "include_bytes" | "include_str", Some(arguments)) => {
                    let is_in_rules = at < rules_end;
                    at = arguments.end - 1;
                    self.include(arguments, is_in_rules);
                }
                ("fn", _) if at < macro_end => {
                    if let Some(body) = main_body(tokens, at) {
                        self.changes.push((body..body, MAIN_HOOK.into()));
                        self.needs.has_main_macro = true;
                    }
                }
                ("env", _) if tokens.reads(at, &PACKAGE_FOLDER) => {
                    self.needs.habits.knows_package_folder = true;
                }
                // After a comma, it is the argument of a message.
                ("file", Some(_)) if tokens.before(at, 1) != "," => {
                    self.needs.habits.knows_source_file = true
                }
                ("current_exe", _) => self.needs.habits.knows_executable = true,
                ("set_logger" | "set_boxed_logger", _) => self.needs.habits.sets_logger = true,
                (method, _)
                    if method.starts_with("split")
                        && tokens.text(at + 2).starts_with("\"\\r\\n") =>
                {
                    self.needs.habits.splits_at_crlf = true
                }
                _ if at < macro_end || self.file.is_build_script => self.name(at),
                _ => {}
            }
            at += 1;
        }
    }

    fn name(&mut self, at: usize) {
        // As in `cargo:rerun-if-changed=PATH`.
        let Some(text) = self.tokens.string(at).and_then(|text| text.rsplit('=').next()) else {
            return;
        };
        if text.contains('\n') || !text.contains(char::is_alphanumeric) {
            return;
        }
        if self.file.is_build_script {
            let fixed = text.split_once('{').map_or(text, |(start, _)| folder_in(start));
            self.needs.named.push(fixed.trim_start_matches('/').to_owned());
            self.needs.folders.push(fixed.trim_start_matches('/').to_owned());
        } else if text.contains(['.', '/']) && !text.contains([' ', '{']) {
            self.needs.named.push(text.to_owned());
        }
    }

    /// In a `macro_rules!`, the path starts from wherever the macro is called.
    fn include(&mut self, arguments: Range<usize>, is_in_rules: bool) {
        let tokens = &self.tokens;
        let literal = |at| Some(syn::parse_str::<syn::LitStr>(tokens.text(at)).ok()?.value());
        let (first, count) = (arguments.start, arguments.len());
        let is_from_package = tokens.reads(first, &["concat", "!", "("])
            && tokens.reads(first + 3, &PACKAGE_FOLDER)
            && tokens.close(first + 2) <= first + 11
            && !is_in_rules;
        let path = match is_from_package {
            true => literal(first + 9).map(|end| self.file.package.join(format!(".{end}"))),
            false => literal(first)
                .filter(|_| count <= 2)
                .map(|written| self.file.path.with_file_name("").join(written)),
        };
        let Some(path) = path else {
            let strings: Vec<_> = arguments.filter_map(|at| tokens.string(at)).collect();
            self.needs.habits.knows_package_folder |= strings.contains(&"CARGO_MANIFEST_DIR");
            self.needs.includes_unnamed |= !strings.contains(&"OUT_DIR");
            let folders = strings.iter().map(|text| folder_in(text).trim_start_matches('/').into());
            return self.needs.folders.extend(folders);
        };
        self.needs.includes_unnamed |= is_in_rules;
        let last = &tokens.all[arguments.end - 1];
        let span = tokens.all[first].start..last.start + last.text.len();
        if secrets::is_secret(&path, &std::fs::read(&path).unwrap_or_default())
            && !super::walk::is_rust(&path)
        {
            return self.changes.push((span, format!("{:?}", path.to_string_lossy())));
        }
        if is_from_package {
            self.changes.push((span, format!("{:?}", self.mirror.place(&path).to_string_lossy())));
        }
        self.needs.included.push(path);
    }
}

/// What comes before the last `/` of a path that is not complete.
fn folder_in(start: &str) -> &str {
    start.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Where the statements start, if the token `at` is the `fn` of a `main`.
pub fn main_body(tokens: &Tokens, at: usize) -> Option<usize> {
    tokens.reads(at, &["fn", "main", "("]).then_some(())?;
    let depth = tokens.all[at].depth;
    let rest = tokens.all[at..].iter().take_while(|token| token.depth >= depth);
    let mut ends = rest.filter(|token| token.depth == depth && ["{", ";"].contains(&token.text));
    ends.next().filter(|token| token.text == "{").map(|token| token.start + 1)
}

/// Replaces ranges that do not overlap. The line feeds in them stay.
pub fn splice(text: &str, mut changes: Vec<(Range<usize>, String)>) -> String {
    changes.sort_by_key(|(range, _)| range.start);
    let (mut spliced, mut done) = (String::new(), 0);
    for (range, new) in changes {
        spliced.extend([&text[done..range.start], &new]);
        spliced.extend(text[range.clone()].matches('\n'));
        done = range.end;
    }
    spliced + &text[done..]
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn prepare(text: &str, is_build_script: bool) -> (String, Needs) {
        let (package, path) = (Path::new("/p"), Path::new("/p/src/a.rs"));
        let mirror = Mirror { home: "/m".into(), workspace: package.into() };
        SourceFile { path, package, is_build_script }.prepare(text, &mirror)
    }

    #[test]
    fn what_is_read_is_told_from_what_is_written() {
        let (_, needs) = prepare(
            r#"#[grammar = "a.pest"] struct A; const B: &str = include_str!("../in/b",);
            fn f() { File::create("out.gif"); println!("a b.c"); read!(1, "c/d"); }"#,
            false,
        );
        assert_eq!(needs.included, [Path::new("/p/src/../in/b")]);
        assert_eq!(needs.named, ["a.pest", "c/d"]);
        assert!(!needs.includes_unnamed);

        let (_, needs) = prepare(r#"include_str!(concat!("../in/day", 1))"#, false);
        assert!(needs.includes_unnamed && needs.folders == ["../in"]);
        let (_, needs) = prepare(r#"include!(concat!(env!("OUT_DIR"), "/a.rs"));"#, false);
        assert!(!needs.includes_unnamed);
        let (_, needs) = prepare(r#"read(format!("../in/{n}")); "cargo:x=../a""#, true);
        assert_eq!(needs.folders, ["../in", "../a"]);
    }

    #[test]
    fn a_secret_is_read_where_it_is_and_a_file_of_the_package_in_the_mirror() {
        let (text, needs) = prepare(r#"include_str!("../.session")"#, false);
        assert!(text.starts_with("include_str!(\"/p/src") && needs.included.is_empty(), "{text}");
        let source = "include_str!(concat!(\nenv!(\"CARGO_MANIFEST_DIR\"), \"/in\"))";
        let (text, needs) = prepare(source, false);
        assert!(text.starts_with("include_str!(\"/m") && text.ends_with("in\"\n)"), "{text}");
        assert_eq!(needs.included, [Path::new("/p/in")]);
        assert!(!needs.habits.knows_package_folder);
    }

    #[test]
    fn only_a_main_in_a_macro_is_changed() {
        assert_eq!(prepare("fn main() {}", false).0, "fn main() {}");
        let (text, needs) =
            prepare("macro_rules! m { () => { fn main() -> A<[u8; 1]> {} } }", false);
        assert!(needs.has_main_macro && text.contains(&format!("> {{{MAIN_HOOK}}}")), "{text}");
    }

    const PIECES: &str = "include_str! macro_rules! concat! env! fn main é ( ) { } [ ] # , ; \n \
        \"CARGO_MANIFEST_DIR\" \".a\" \"/b\" \"";

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn no_line_moves_in_any_text(
            pieces in prop::collection::vec(prop::sample::select(Vec::from_iter(PIECES.split(' '))), 0..30),
        ) {
            let source = format!("m! {{ fn main() {{}} }} {}", pieces.concat());
            let (text, _) = prepare(&source, false);
            prop_assert!(text != source);
            prop_assert_eq!(text.matches('\n').count(), source.matches('\n').count());
        }
    }
}
