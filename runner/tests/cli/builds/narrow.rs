//! Building only what a day needs changes nothing but the wait.

use super::{GRID, OWN_SIZE, SIZE, edited};
use crate::support::{Project, day, package};

/// Tells of each compilation of the library whether it was narrow or full.
#[cfg(unix)]
fn spy_on(project: &Project) -> impl Fn() -> Vec<&'static str> {
    let calls = super::log_calls(project);
    move || {
        let own = calls().into_iter().filter(|call| call.contains("--crate-name solutions "));
        own.map(|call| if call.contains("feature=\"sleigh-day") { "narrow" } else { "full" })
            .collect()
    }
}

#[cfg(unix)]
#[test]
fn only_an_edit_compiles_and_only_its_day() {
    let project = Project::with_days(&["1", "2", "input"]);
    let builds = spy_on(&project);
    project.aoc("-d 1").answers(&["1"]);
    assert_eq!(builds(), ["full"]);
    project.aoc("-d 2").answers(&["2"]);
    project.aoc_with_stdin("-i -", b"other").answers(&["other"]);
    assert_eq!(builds(), [""; 0], "changing the day or the input compiles nothing");

    project.day(1, "10").aoc("-d 1").answers(&["10"]);
    assert_eq!(builds(), ["narrow"]);
    project.day(2, "20").aoc("-d 1").answers(&["10"]);
    assert_eq!(builds(), [""; 0], "day 1 does not depend on day 2");
    project.aoc("-d 2 --full-build").answers(&["20"]);
    assert_eq!(builds(), ["full"]);
}

#[cfg(unix)]
#[test]
fn the_first_build_of_many_days_is_the_one_that_edits_use() {
    let project = Project::with_days(&["1", "2", "3", "4", "5"]);
    let builds = spy_on(&project);
    project.aoc("-d 2").answers(&["2"]);
    assert_eq!(builds(), ["narrow"]);
    project.day(3, "30").aoc("-d 2").answers(&["2"]);
    assert_eq!(builds(), [""; 0], "another day's edit compiles nothing");
}

#[test]
fn a_broken_day_blocks_only_itself() {
    for broken in ["{ let n: u8 = \"\"; n }", "1 + + ((( \""] {
        let project = Project::with_days(&["1", "2", "crate::day4::part1(input)", broken]);
        project.aoc("-d 1").answers(&["1"]).never_says("error");
        project.aoc("-d 4").exits(3).says("day4.rs:4:");
        project.aoc("").exits(3);
        project.aoc("-d 1 --full-build").exits(3);
        for line in ["--all --json", "check --json"] {
            let output = project.aoc(line).exits(3).says("could not compile day 3, day 4");
            assert_eq!(output.column("status"), ["ok", "ok", "error", "error"]);
            assert_eq!(output.stderr.matches("day4.rs:4:").count(), 1, "{}", output.stderr);
        }
    }
}

#[test]
fn files_features_and_build_scripts_behave_as_in_the_full_build() {
    let facts = "format!(\"{:?}\", (nested::deep::NAME, file!(), line!(), module_path!(), crate::place(), include_str!(\"../data.txt\"), \
                 include_str!(\"../../outside.txt\"), env!(\"CARGO_MANIFEST_DIR\"), env!(\"CARGO_PKG_NAME\"), cfg!(feature = \"on\"), \
                 include!(concat!(env!(\"OUT_DIR\"), \"/made.rs\"))))";
    let project = Project::with_days(&[facts, "2"]);
    project.lib("pub mod day1; pub mod day2;\nfn place() -> (&'static str, u32, &'static str) { (file!(), line!(), include_str!(\"beside.txt\")) }");
    project.append("src/day1.rs", "mod nested;").write("src/day1/nested.rs", "pub mod deep;");
    project.write("src/day1/nested/deep.rs", "pub const NAME: &str = file!();");
    project
        .write("data.txt", "data")
        .write("src/beside.txt", "beside")
        .write("../outside.txt", "outside")
        .write("../.git/HEAD", "");
    project.append("Cargo.toml", "[features]\non = []\n");
    project.write("build.rs", "fn main() { let here = (std::env::current_dir().unwrap(), std::fs::read_to_string(\"data.txt\").unwrap()); \
        std::fs::write(std::env::var(\"OUT_DIR\").unwrap() + \"/made.rs\", format!(\"{here:?}\")).unwrap() }");
    let answer = || project.aoc("-d 1 --features on --json").exits(0).column("answer").remove(0);
    let whole = answer();
    project.day(2, "this does not compile, so only a narrow build can answer");
    assert_eq!(answer(), whole);
    project
        .write("src/beside.txt", "changed")
        .write("src/day1/nested/deep.rs", "pub const NAME: &str = \"new\";");
    assert!(answer().contains("changed") && answer().starts_with("(\"new\""));
}

#[test]
fn panics_and_diagnostics_name_the_real_files() {
    let project = Project::with_days(&["crate::helper()", "crate::for_day2()"]);
    let helpers =
        "mod day1; mod day2;\nfn helper() -> u8 { panic!(\"oops\") }\nfn for_day2() -> u8 { 2 }";
    project.lib(helpers);
    let project = edited(project);
    let place = format!("{}:3:", project.path("src/lib.rs").display());
    project.aoc("-d 1").exits(1).says(&place).never_says("never used");
    project
        .lib(&helpers.replace("panic!(\"oops\")", "\"text\""))
        .aoc("-d 1")
        .exits(3)
        .says(&place)
        .never_says("sleigh/");
}

#[test]
fn a_day_that_changes_shared_things_is_never_left_out() {
    let project = Project::with_days(&["0", "2", "3"]);
    project
        .lib(&format!("{GRID}\nmacro_rules! k {{ () => {{ 1 }} }}\nmod day2; mod day1; mod day3;"));
    project.write("src/ext.rs", format!("impl crate::Grid {OWN_SIZE}"));
    let project = edited(project);
    // Day 3 does not compile, so only a narrow build can answer.
    project.day(3, "broken").day(1, &format!("format!(\"{{}} {{}}\", {SIZE}, k!())"));
    for (opening, answer) in [
        ("", "1 1"),
        (&format!("use super::Grid; mod inner {{ struct Grid; }} impl Grid {OWN_SIZE}"), "99 1"),
        ("#![macro_use] macro_rules! k { () => { 99 } }", "1 99"),
        ("mod ext { include!(\"ext.rs\"); }", "99 1"),
    ] {
        project.write("src/day2.rs", format!("{opening}\n{}", day(2, "2")));
        project.aoc("-d 1").answers(&[answer]);
    }
    project.append("src/day2.rs", "fn unfinished");
    project
        .aoc("-d 1")
        .exits(3)
        .says("day2.rs has `include!`, which could change the answers of day 1");
}

#[test]
fn a_mistyped_macro_blocks_no_other_day_and_is_mentioned() {
    let project = Project::with_days(&["1", "{ prinln!(); 2 }"]);
    project.aoc("-d 1").answers(&["1"]).says("day2.rs has `prinln!`").says("left out");
}

#[test]
fn a_newest_day_that_the_macros_reject_is_not_passed_over() {
    let project = edited(Project::with_days(&["1", "2", "3"]));
    for attribute in ["day3", "3, part1", "day3, prat1"] {
        project.write("src/day3.rs", day(3, "3").replace("day3, part1", attribute));
        project.aoc("").exits(3).says("day3.rs");
    }
    project.aoc("-d 2").answers(&["2"]);
}

#[test]
fn a_dependency_that_only_another_day_uses_is_no_error() {
    let project = Project::with_days(&["1", "extra::TWO"]);
    project.append("Cargo.toml", "extra = { path = \"../extra\" }\n");
    project.write("../extra/Cargo.toml", package("extra", ""));
    project.write("../extra/src/lib.rs", "pub const TWO: u8 = 2;");
    let lib = project.read("src/lib.rs");
    project.write("src/lib.rs", format!("#![deny(unused_crate_dependencies)]\n{lib}"));
    project.day(2, "extra::TWO.broken").aoc("-d 1").answers(&["1"]).never_says("extra");
}

#[test]
fn a_macro_still_reads_files_from_the_package_s_folder() {
    let project = Project::with_days(&["reader::read!()", "2"]);
    project.append("Cargo.toml", "reader = { path = \"../reader\" }\n").write("data/number", "7");
    project.write("../reader/Cargo.toml", package("reader", "[lib]\nproc-macro = true"));
    project.write(
        "../reader/src/lib.rs",
        "use proc_macro::TokenStream; #[proc_macro] pub fn read(_: TokenStream) -> TokenStream \
         { std::fs::read_to_string(\"data/number\").unwrap().parse().unwrap() }",
    );
    project.aoc("-d 1").answers(&["7"]);
    project.day(2, "broken").aoc("-d 1").answers(&["7"]);
}

#[test]
fn what_is_recorded_comes_from_the_full_build_or_says_what_is_left_out() {
    let project = edited(Project::with_days(&["1", "2"]));
    // The day that is left out is the only one to warn.
    project.append("src/day2.rs", "fn never_called() {}");
    project.aoc("check -d 1").exits(0).never_says("never_called");
    project.aoc("check -d 1 --record").exits(0).says("never_called").never_says("built without");
    project
        .day(2, "broken")
        .aoc("check -d 1 --record")
        .exits(0)
        .says("day 1 was built without day 2");
}

#[cfg(unix)]
#[test]
fn where_only_the_full_build_works_it_is_used_silently_and_paid_for_once() {
    let project = Project::with_days(&["1", "crate::for_day2()"]);
    project.write(
        "src/lib.rs",
        format!("#![deny(dead_code)]\nfn for_day2() -> u8 {{ 2 }}\n{}", project.read("src/lib.rs")),
    );
    let builds = spy_on(&project);
    project.aoc("-d 1").answers(&["1"]);
    project.day(1, "10").aoc("-d 1").answers(&["10"]).never_says("error");
    assert_eq!(builds(), ["full", "narrow", "full"]);
    project.day(1, "11").aoc("-d 1").answers(&["11"]);
    assert_eq!(builds(), ["full"]);
}

#[cfg(unix)]
#[test]
fn an_error_in_the_day_itself_is_not_paid_for_twice() {
    let project = Project::with_days(&["1", "2"]);
    let builds = spy_on(&project);
    project.aoc("-d 1").answers(&["1"]);
    builds();
    for mistake in ["{ let n: u8 = \"\"; n }", "mistyped", "input.mistyped()", "1 +"] {
        project.day(1, mistake).aoc("-d 1").exits(3);
        assert_eq!(builds(), ["narrow"], "{mistake}");
    }
    for expected in [&["narrow", "full"][..], &["narrow"]] {
        project.day(1, "1_u8 + \"\"").aoc("-d 1").exits(3).says("E0277");
        assert_eq!(builds(), expected);
    }
}

#[test]
fn a_later_day_that_a_macro_defines_is_still_the_default() {
    let project = Project::with_days(&["1", "2"]);
    let hidden = day(3, "3").replace("day3", "$day");
    project.lib(&format!(
        "mod day1; mod day2; macro_rules! solve {{ ($day:ident) => {{ {hidden} }} }} solve!(day3);"
    ));
    edited(project).aoc("").answers(&["3"]);
}

#[test]
fn a_file_that_two_days_declare_stays_when_one_of_them_is_left_out() {
    let project = Project::with_days(&["1", "2", "3"]);
    let sharing = |number, rest: &str| {
        let head = "#[path = \"util.rs\"] mod util; #[allow(dead_code)] const K: u8 = 1;";
        let text = format!("{head} {} {rest}", day(number, "{ use util::*; K }"));
        project.write(&format!("src/day{number}.rs"), text)
    };
    project.write("src/util.rs", "mod deep; pub use deep::K;");
    project.write("src/deep.rs", "pub const K: u8 = 7;").day(3, "broken");
    sharing(1, "");
    sharing(2, "").aoc("-d 1").answers(&["7"]);
    sharing(1, "const WRONG: u8 = ();").aoc("-d 2").answers(&["7"]);
}

#[test]
fn a_day_that_an_included_file_reads_is_not_seen_switched_off() {
    let project = edited(Project::with_days(&["include!(\"length.rs\")", "2"]));
    project.write("src/length.rs", "include_str!(\"day2.rs\").len()");
    project.aoc("-d 1").answers(&[&day(2, "2").len().to_string()]);
}

#[test]
fn the_real_files_are_named_below_a_folder_with_an_equals_sign() {
    let mut project = Project::with_days(&["file!()", "broken"]);
    let root = project.root.with_file_name("year=2022");
    std::fs::rename(std::mem::replace(&mut project.root, root), &project.root).unwrap();
    let file = project.path("src/day1.rs").display().to_string();
    project.aoc("-d 1").answers(&[&format!("src{}day1.rs", std::path::MAIN_SEPARATOR)]);
    project.day(1, "mistyped").aoc("-d 1").exits(3).says(&format!("{file}:4:"));
    project.day(1, "include_str!(\"absent\")").aoc("-d 1").exits(3).never_says("mirrors");
}
