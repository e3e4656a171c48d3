//! Whether a module can change what other modules compute without their naming it.
//!
//! It can: a method that it adds to a shared type hides one from a trait, an exported macro hides
//! another, an allocator serves everyone. Such a module is in every build. In doubt, it counts.

use super::tokens::Tokens;
use std::collections::BTreeSet;

/// Attributes that act on the whole program.
const GLOBAL_ATTRIBUTES: &[&str] = &[
    "ctor",
    "distributed_slice",
    "dtor",
    "export_name",
    "global_allocator",
    "link",
    "link_section",
    "macro_export",
    "no_mangle",
    "typetag",
    "used",
];

/// Other crates' macros that are known to define nothing but local items.
const LOCAL_MACROS: &[&str] = &["bitflags", "compile_error", "lazy_static", "thread_local"];

/// Words by which a macro's body can act outside the module that calls it.
const FAR_REACHING: &[&str] = &["aoc", "aoc_generator", "impl", "include", "submit"];

/// What one file defines, and which definitions its `impl`s and macro calls rely on.
#[derive(Default)]
pub struct Reach {
    /// Its types and traits.
    defines: Vec<String>,
    /// For each `impl`, the names of which one must be the module's own for it to stay inside.
    needs_one_of: Vec<Vec<String>>,
    /// The macros that it defines, each with the words in its body.
    macros: Vec<(String, Vec<String>)>,
    /// The macros that it calls, each with whether that is among the file's items.
    calls: BTreeSet<(String, bool)>,
}

impl Reach {
    pub fn of(tokens: &Tokens) -> Self {
        let mut reach = Self::default();
        let mut imported = Vec::new();
        for (at, token) in tokens.all.iter().enumerate() {
            let next = tokens.text(at + 1);
            match token.text {
                "struct" | "enum" | "union" | "trait" => reach.defines.push(next.to_owned()),
                "macro_rules" if at + 3 < tokens.all.len() => {
                    let body = tokens.words(at + 3..tokens.close(at + 3)).map(Into::into);
                    reach.macros.push((tokens.text(at + 2).to_owned(), body.collect()));
                }
                "use" if next == "crate" => {
                    imported
                        .extend((at..).map(|at| tokens.text(at)).take_while(|t| !";".contains(t)));
                }
                "impl" if is_impl_block(tokens, at) => {
                    reach.needs_one_of.push(subjects(tokens, at))
                }
                "#" if next == "[" => {
                    let mut words = tokens.words(at + 2..tokens.close(at + 1));
                    if words.any(|word| GLOBAL_ATTRIBUTES.contains(&word)) {
                        reach.mark_global();
                    }
                }
                name if token.is_word
                    && next == "!"
                    && ["(", "[", "{"].contains(&tokens.text(at + 2)) =>
                {
                    let before = tokens.before(tokens.path_start(at), 1);
                    let is_item = token.depth == 0 && ["", ";", "}", "]"].contains(&before);
                    reach.calls.insert((name.to_owned(), is_item));
                }
                _ => {}
            }
        }
        // A sibling file may define the same name, but here it means the imported one.
        for names in &mut reach.needs_one_of {
            names.retain(|name| !imported.contains(&name.as_str()));
        }
        reach
    }

    pub fn mark_global(&mut self) {
        self.needs_one_of.push(Vec::new());
    }

    /// Whether the `files` of a module act only on what they define. `all` are the crate's files.
    pub fn stays_inside(files: &[&Self], all: &[&Self]) -> bool {
        let is_own = |name| files.iter().any(|file| file.defines.contains(name));
        let is_harmless = |(name, is_item): &(String, bool)| match (
            bodies(name, files).next(),
            bodies(name, all).next(),
        ) {
            // Its body has been looked at with the rest of the module.
            (Some(_), _) => true,
            (None, Some(_)) => !reaches_far(name, all, &mut Vec::new()),
            // As in `inventory::submit!`.
            _ if name == "submit" => false,
            _ => !is_item || LOCAL_MACROS.contains(&name.as_str()) || name.contains("test"),
        };
        files.iter().all(|file| {
            file.needs_one_of.iter().all(|names| names.iter().any(is_own))
                && file.calls.iter().all(is_harmless)
        })
    }
}

/// The bodies of the macros that `files` define by `name`.
fn bodies<'a>(name: &'a str, files: &'a [&Reach]) -> impl Iterator<Item = &'a Vec<String>> {
    files.iter().flat_map(|file| &file.macros).filter(move |it| it.0 == name).map(|it| &it.1)
}

/// Also through the macros that it calls, of which `seen` have been looked at.
fn reaches_far<'a>(name: &'a str, all: &'a [&Reach], seen: &mut Vec<&'a str>) -> bool {
    seen.push(name);
    bodies(name, all).flatten().map(String::as_str).any(|word| {
        FAR_REACHING.contains(&word)
            || GLOBAL_ATTRIBUTES.contains(&word)
            || (!seen.contains(&word) && reaches_far(word, all, seen))
    })
}

/// As opposed to `impl Trait` in a type.
fn is_impl_block(tokens: &Tokens, at: usize) -> bool {
    match tokens.before(at, 1) {
        "(" => ["$", ">", "!"].contains(&tokens.before(at, 2)),
        before => ["", ";", "{", "}", "]", ")", "*", "+", "unsafe"].contains(&before),
    }
}

/// The names that make the `impl` at `at` local: its type, or for a trait's, any in its header.
fn subjects(tokens: &Tokens, at: usize) -> Vec<String> {
    let mut start = at + 1;
    let mut angles = usize::from(tokens.text(start) == "<");
    start += angles;
    while angles > 0 && start < tokens.all.len() {
        angles += usize::from(tokens.text(start) == "<");
        angles -= usize::from(tokens.text(start) == ">" && tokens.before(start, 1) != "-");
        start += 1;
    }
    let header: Vec<_> =
        (start..).take_while(|&at| !["", "{", "where"].contains(&tokens.text(at))).collect();
    let is_for_trait = header.iter().any(|&at| tokens.text(at) == "for");
    let is_bare =
        |&at: &usize| ![":", "$"].contains(&tokens.before(at, 1)) && tokens.text(at + 1) != ":";
    let considered = header.into_iter().take(if is_for_trait { usize::MAX } else { 1 });
    considered.filter(is_bare).map(|at| tokens.text(at).to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stays_inside(source: &str) -> bool {
        let shared = "macro_rules! say { () => { say!(); println!() } }
            macro_rules! extend { () => { impl Grid {} } }
            macro_rules! indirect { () => { extend!(); } }";
        let [own, shared] = [source, shared].map(|source| Reach::of(&Tokens::of(source)));
        Reach::stays_inside(&[&own], &[&own, &shared])
    }

    #[test]
    fn local_definitions_stay_inside() {
        for source in [
            "struct A; impl A {} impl std::fmt::Display for A {}",
            "struct A<F>(F); impl<F: Fn() -> u8> A<F> {}",
            "enum A {} impl From<A> for u8 {}",
            "trait T {} impl<X> T for X {}",
            "say!(); helpers::sample_tests! {} compile_error!(\"not yet\"); oops!",
            "#[cfg(test)] impl Grid {} #[cfg(test)] extend!();",
            "fn f(a: impl Copy, b: &impl Copy) -> impl Copy { println!(); }",
            "macro_rules! m { () => { fn f() {} } } m!(); thread_local! {}",
            "const TEXT: &str = include_str!(\"a\");",
        ] {
            assert!(stays_inside(source), "{source}");
        }
    }

    #[test]
    fn changes_to_shared_things_reach_out() {
        for source in [
            "impl Grid {}",
            "struct Grid; impl crate::Grid {}",
            "struct A; impl Grid<A> {}",
            "type A = crate::Grid; impl A {}",
            "fn f() { impl Drop for Grid {} }",
            "use crate::Grid; mod inner { struct Grid; } impl Grid {}",
            "macro_rules! m { ($($t:ty)*) => { $(impl $t {})* } }",
            "#[macro_export] macro_rules! vec { () => {} }",
            "#[global_allocator] static A: B = B;",
            "#[unsafe(no_mangle)] fn f() {}",
            "mod inner { inventory::submit! { Plugin } }",
            "#[cfg(test)] fn f() {} unknown!();",
            "fn f() { indirect!(); }",
        ] {
            assert!(!stays_inside(source), "{source}");
        }
    }
}
