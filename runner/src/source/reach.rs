//! Whether a module can change what other modules compute without their naming it.
//!
//! It can: a method that it adds to a shared type hides one from a trait, an exported macro hides
//! another, an allocator serves everyone. Such a module is in every build. In doubt, it counts.

use super::tokens::Tokens;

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

/// Macros that are known to define nothing but local items.
const LOCAL_MACROS: &[&str] = &["bitflags", "lazy_static", "macro_rules", "thread_local"];

/// What one file defines, and which definitions its `impl`s and macro calls rely on.
#[derive(Default)]
pub struct Reach {
    /// Its types, traits and macros.
    defines: Vec<String>,
    /// For each `impl` and each macro call among items, the names of which one must be the
    /// module's own for the effect to stay inside.
    needs_one_of: Vec<Vec<String>>,
}

impl Reach {
    pub fn of(tokens: &Tokens) -> Self {
        let mut reach = Self::default();
        let mut imported = Vec::new();
        for (at, token) in tokens.all.iter().enumerate() {
            let next = tokens.text(at + 1);
            match token.text {
                "struct" | "enum" | "union" | "trait" => reach.defines.push(next.to_owned()),
                "macro_rules" => reach.defines.push(tokens.text(at + 2).to_owned()),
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
                name if token.is_word && next == "!" && token.depth == 0 => {
                    let is_item =
                        ["", ";", "}", "]"].contains(&tokens.before(tokens.path_start(at), 1));
                    if is_item && !LOCAL_MACROS.contains(&name) {
                        reach.needs_one_of.push(vec![name.to_owned()]);
                    }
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

    /// Whether the `files` of a module act only on what they define themselves.
    pub fn stays_inside(files: &[&Self]) -> bool {
        let is_own = |name| files.iter().any(|file| file.defines.contains(name));
        files.iter().flat_map(|file| &file.needs_one_of).all(|names| names.iter().any(is_own))
    }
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
        Reach::stays_inside(&[&Reach::of(&Tokens::of(source))])
    }

    #[test]
    fn local_definitions_stay_inside() {
        for source in [
            "struct A; impl A {} impl std::fmt::Display for A {}",
            "struct A<F>(F); impl<F: Fn() -> u8> A<F> {}",
            "enum A {} impl From<A> for u8 {}",
            "trait T {} impl<X> T for X {}",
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
            "inventory::submit! { Plugin }",
        ] {
            assert!(!stays_inside(source), "{source}");
        }
    }
}
