//! Building only what a day needs changes nothing but the wait.

use crate::support::{Project, day};

/// After the first build, which is whole, an edit makes the next ones narrow.
fn edited(project: Project) -> Project {
    project.aoc("--all");
    project.append("src/lib.rs", "// edited\n");
    project
}

/// Logs which root file each compilation of the library has, through the user's own wrapper.
#[cfg(unix)]
fn spy_on(project: &Project) -> impl Fn() -> Vec<&'static str> {
    use std::os::unix::fs::PermissionsExt;
    let script = "#!/bin/sh\ncase \"$*\" in *'--crate-name solutions '*) echo \"$*\" >> \"$(dirname \"$0\")/log\";; esac\nexec \"$@\"\n";
    project.write("../spy", script).write(".cargo/config.toml", "build.rustc-wrapper = \"../spy\"");
    std::fs::set_permissions(project.path("../spy"), PermissionsExt::from_mode(0o755)).unwrap();
    project.write("../log", "");
    || {
        let kinds = project
            .read("../log")
            .lines()
            .map(|line| if line.contains("--remap-path-prefix") { "narrow" } else { "full" })
            .collect();
        project.write("../log", "");
        kinds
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

#[test]
fn a_broken_day_blocks_only_itself() {
    for broken in ["{ let n: u8 = \"\"; n }", "1 + + ((( \""] {
        let project = Project::with_days(&["1", "2", "crate::day4::part1(input)", broken]);
        project.aoc("-d 1").answers(&["1"]).never_says("error");
        project.aoc("-d 4").exits(3).says("src/day4.rs:4:");
        project.aoc("").exits(3);
        project.aoc("-d 1 --full-build").exits(3);
        for line in ["--all --json", "check --json"] {
            let output = project.aoc(line).exits(3).says("could not compile day 3, day 4");
            assert_eq!(output.column("status"), ["ok", "ok", "error", "error"]);
            assert_eq!(output.stderr.matches("src/day4.rs:4:").count(), 1, "{}", output.stderr);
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
    let project = Project::with_days(&["{ use crate::Size; crate::Grid.size() }", "2"]);
    project.lib("pub struct Grid; pub trait Size { fn size(&self) -> u8 { 1 } } impl Size for Grid {}\nmod day1; mod day2;");
    project.append("src/day2.rs", "impl crate::Grid { pub fn size(&self) -> u8 { 99 } }");
    edited(project).aoc("-d 1").answers(&["99"]);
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
