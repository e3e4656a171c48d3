use super::*;
use crate::testing::{folder_with, seeded};
use proptest::prelude::*;

const LIB: &str = "mod day2;
    use helpers::dbg;
    macro_rules! say { () => { say!(); println!() } }
    macro_rules! extend { () => { impl Grid {} } }
    macro_rules! indirect { () => { extend!(); } }
    macro_rules! call { ($name:ident) => { $name!(); } }
    macro_rules! solve { () => { #[aoc(day1, part2)] fn f() {} } }";

/// About day 2 with this source. After a `|` comes that of its module `part`.
fn doubt(source: &str) -> Option<Doubt> {
    let (day, part) = source.split_once(" | ").unwrap_or((source, ""));
    let folder = folder_with(&[("lib.rs", LIB), ("day2.rs", day), ("day2/part.rs", part)]);
    let outline = Outline::read(&folder.path().join("lib.rs"));
    let mut analysis = Analysis::default();
    assert!(analysis.update(&outline).unwrap() && !analysis.update(&outline).unwrap());
    analysis.doubt(&outline, 1)
}

#[test]
fn what_stays_inside_is_proved_to() {
    for source in [
        "#[derive(Clone, serde::Serialize)] struct A; impl A {} impl std::fmt::Display for &A {}",
        "struct A<F>(F); impl<F: Fn() -> u8> A<F> {}",
        "enum A {} impl From<A> for u8 {}",
        "trait T {} impl<X> T for X {}",
        "say!(); compile_error!(\"not yet\"); oops!",
        "#[cfg(test)] impl Grid {} #[cfg(test)] extend!();",
        "fn f(a: impl Copy, b: &impl Copy) -> impl Copy { if !(true) { println!(); } }",
        "macro_rules! m { () => { fn f() {} } } m!(); thread_local! {}",
        "#![allow(unused)] #[cfg_attr(x, inline)] #[aoc(day2, part1)] fn f() {}",
        "fn f() { struct A; impl A {} }",
        "struct A; mod part; | use super::A; impl A {} impl crate::day2::A {}",
        "struct A; mod part; | use super::*; impl A {}",
        "mod part; use part::A; impl A {} impl part::A {} | pub struct A;",
        "use self::inner::B as A; mod inner { pub struct B; } impl A {}",
        "struct A;\nfn f() -> impl Copy { ((( \n}\nimpl A { fn }",
    ] {
        assert_eq!(doubt(source), None, "{source}");
    }
}

#[test]
fn what_can_reach_out_is_found() {
    for source in [
        "impl Grid {}",
        "struct Grid; impl crate::Grid {}",
        "struct A; impl Grid<A> {}",
        "struct A; impl Pick<A> for Grid {}",
        "struct T; impl<T> Size for T {}",
        "type A = crate::Grid; impl A {}",
        "fn f() { impl Drop for Grid {} }",
        "struct Grid; fn f() { use crate::Grid; impl Grid {} }",
        "use super::Grid; mod inner { struct Grid; } impl Grid {}",
        "use super::*; mod inner { struct Grid; } impl Grid {}",
        "use super::*; fn f() { struct Grid; } impl Grid {}",
        "use crate::*; #[cfg(any())] struct Grid; impl Grid {}",
        "struct Grid; mod part; | use super::*; use crate::Grid; impl Grid {}",
        "struct Grid; mod part; | use super::*; type Grid = crate::Grid; impl Grid {}",
        "struct Grid; mod part; | use super::*; say!(); impl Grid {}",
        "#[cfg(any())] mod part; use part::A; impl Size for A {} | pub struct A;",
        "use self::A as B; use self::B as A; impl A {}",
        "mod ext { include!(\"ext.rs\"); }",
        "fn f() -> u8 { include!(\"ext.rs\") }",
        "fn f() { #[path = \"ext.rs\"] mod ext; }",
        "#![macro_use]",
        "#![cfg_attr(all(), macro_use)]",
        "macro_rules! m { ($($t:ty)*) => { $(impl $t {})* } } m!(Grid);",
        "fn f() { println!(\"{}\", { impl Grid {} 1 }); }",
        "#[macro_export] macro_rules! vec { () => {} }",
        "#[global_allocator] static A: B = B;",
        "#[unsafe(no_mangle)] fn f() {}",
        "fn f() { inventory::submit! { Plugin } }",
        "mod inner { unknown!(); }",
        "fn f() { indirect!(); }",
        "fn f() { call!(extend); }",
        "solve!();",
        "use super::Grid; mod inner { struct Grid; } impl Grid {} (((",
        "struct A; fn f() { (((\n}\nimpl Grid {}",
    ] {
        assert!(matches!(doubt(source), Some(Doubt::Reaching(_))), "{source}");
    }
}

#[test]
fn what_is_unknown_is_not_trusted() {
    for source in [
        "fn f() { prinln!(); }",
        "fn f() { helpers::println!(); }",
        "fn f() { dbg!(); }",
        "#[derive(Clone, Extend)] struct A;",
        "use helpers::Extend as Clone; #[derive(Clone)] struct A;",
        "#[extend] fn f() {}",
        "helpers::sample_tests! {}",
    ] {
        assert!(matches!(doubt(source), Some(Doubt::Unknown(_))), "{source}");
    }
}

/// One that is not would be compiled after every edit of any other.
#[test]
fn every_day_of_this_repository_is_proved_harmless() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("src/lib.rs");
    let (outline, mut analysis) = (Outline::read(&root), Analysis::default());
    analysis.update(&outline).unwrap();
    let days =
        outline.modules.iter().enumerate().filter(|(_, module)| module.named_day().is_some());
    let doubts: Vec<_> = days.map(|(index, _)| analysis.doubt(&outline, index)).collect();
    assert_eq!(doubts, vec![None; 25]);
}

const PIECES: &str = "impl mod use struct for a é ; , : :: { } ( ) [ ] < > # ! $ \" ' \n derive \
    cfg_attr macro_rules #[cfg(test)]";

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_damage_below_hides_an_impl(
        pieces in prop::collection::vec(prop::sample::select(Vec::from_iter(PIECES.split(' '))), 0..24),
    ) {
        let source = format!("impl Grid {{}}\n{}", pieces.join(" "));
        prop_assert!(matches!(doubt(&source), Some(Doubt::Reaching(_))), "{source}");
    }
}
