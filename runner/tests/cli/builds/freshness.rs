//! What is compiled goes by the content of files, and not by their times.

use super::{GRID, OWN_SIZE, SIZE, edited, restore};
use crate::support::{Project, day, package};

#[test]
fn a_file_with_an_old_time_is_seen_wherever_it_is() {
    let all = "format!(\"{} {} {}\", include_str!(\"../data\"), common::VALUE, env!(\"MADE\"))";
    let project = Project::with_days(&[all, "2"]);
    project.append("Cargo.toml", "common = { path = \"../common\" }\n");
    project.write("../common/Cargo.toml", package("common", ""));
    let common = |value| format!("pub const VALUE: u8 = {value};");
    project.write("../common/src/lib.rs", common(1)).write("data", "1").write("seed", "1");
    project.write(
        "build.rs",
        "fn main() { println!(\"cargo:rerun-if-changed=seed\"); \
         println!(\"cargo:rustc-env=MADE={}\", std::fs::read_to_string(\"seed\").unwrap()); }",
    );
    project.aoc("-d 1").answers(&["1 1 1"]);
    for (path, text, answer) in [
        ("data", "2", "2 1 1"),
        ("../common/src/lib.rs", &common(2), "2 2 1"),
        ("seed", "2", "2 2 2"),
        ("src/day1.rs", &day(1, "0"), "0"),
        ("src/day1.rs", &day(1, "9"), "9"),
    ] {
        restore(&project, path, text);
        project.aoc("-d 1").answers(&[answer]);
        project.aoc("-d 1 --full-build").answers(&[answer]);
    }
}

#[test]
fn a_day_that_was_left_out_comes_back_when_it_matters() {
    let project = Project::with_lib(&format!("{GRID} mod day2; mod days;"));
    project.write("src/days/mod.rs", "mod day1; mod day3;").day(2, "2");
    project.write("src/days/day1.rs", day(1, SIZE)).write("src/days/day3.rs", day(3, "3"));
    let project = edited(project);
    project.aoc("-d 1").answers(&["1"]);
    project.append("src/day2.rs", &day(1, "7").replace("part1", "part2"));
    project.aoc("-d 1").answers(&["1", "7"]);
    project.day(2, "2").aoc("-d 1").answers(&["1"]);
    project.append("src/day2.rs", &format!("impl crate::Grid {OWN_SIZE}"));
    project.aoc("-d 1").answers(&["99"]);
}

#[test]
fn under_automod_days_come_and_go_and_build_alone() {
    let project = Project::with_lib("mod days;").with_automod();
    project.write("src/days/mod.rs", "automod::dir!(\"src/days\");");
    project.write("src/days/day1.rs", day(1, "1")).aoc("").answers(&["1"]);
    restore(&project, "src/days/day2.rs", &day(2, "2"));
    project.aoc("--full-build").answers(&["2"]);
    project.aoc("new").exits(0).says("Created src/days/day3.rs").never_says("`mod` line");
    project.write("src/days/day3.rs", day(3, "broken")).aoc("-d 2").answers(&["2"]);
    project.aoc("").exits(3);
    std::fs::remove_file(project.path("src/days/day3.rs")).unwrap();
    project.aoc("").answers(&["2"]);
}

#[test]
fn builds_that_share_a_file_name_are_not_taken_for_each_other() {
    let project = Project::with_days(&["1", "2"]).on_own_macros();
    project.append("Cargo.toml", "[lib]\ncrate-type = [\"cdylib\", \"rlib\"]\n");
    project.aoc("--all --cargo-profile dev").exits(0);
    for _ in 0..2 {
        project.aoc("bench -d 1 --cargo-profile dev").exits(0);
        let all = project.aoc("check --json --cargo-profile dev").exits(0);
        assert_eq!(all.column("answer"), ["1", "2"]);
    }
}

#[test]
fn an_edit_may_rename_and_add_solvers() {
    let project = edited(Project::with_days(&["1", "2"]));
    project.day(1, "mistyped").aoc("-d 1").exits(3).says("day1.rs:4:");
    project.write("src/day1.rs", day(1, "cfg!(debug_assertions)").replace("part1)", "part1, New)"));
    project.aoc("-d 1").answers(&["false"]).prints("New");
    project.append("src/day1.rs", &day(1, "7").replace("part1", "part2"));
    project.aoc("-d 1 -p 2").answers(&["7"]);
    project.append("Cargo.toml", "[profile.release.package.solutions]\ndebug-assertions = true\n");
    project.aoc("-d 1 -p 1").answers(&["true"]);
}

#[test]
fn with_no_byte_changed_only_the_environment_counts() {
    let body = "format!(\"{:?}\", option_env!(\"WEATHER\"))";
    let mut project = Project::with_days(&[body]);
    project.append("src/day1.rs", "fn never_called() {}");
    project.aoc("").answers(&["None"]).says("never_called");
    project.aoc("").answers(&["None"]).never_says("never_called");
    project.set("WEATHER", "snow").aoc("").answers(&["Some(\"snow\")"]);
    project.append("src/day1.rs", "").aoc("").never_says("never_called");
}

#[test]
fn a_variable_that_a_restored_file_reads_counts() {
    let mut project = edited(Project::with_days(&["1", "2"]));
    project.aoc("-d 1").answers(&["1"]);
    restore(&project, "src/day1.rs", &day(1, "option_env!(\"WEATHER\").unwrap_or(\"none\")"));
    project.aoc("-d 1").answers(&["none"]);
    project.set("WEATHER", "snow").aoc("-d 1").answers(&["snow"]);
}

#[test]
fn the_workspace_of_a_path_dependency_counts() {
    let project = Project::with_days(&["common::VERSION"]);
    project.append("Cargo.toml", "common = { path = \"../shelf/common\" }\n");
    let manifest = package("common", "").replace("version = \"0.1.0\"", "version.workspace = true");
    project.write("../shelf/common/Cargo.toml", manifest);
    project.write(
        "../shelf/common/src/lib.rs",
        "pub const VERSION: &str = env!(\"CARGO_PKG_VERSION\");",
    );
    for version in ["1.0.0", "2.0.0"] {
        let shelf =
            format!("[workspace]\nmembers = [\"common\"]\npackage.version = \"{version}\"\n");
        project.write("../shelf/Cargo.toml", shelf).aoc("").answers(&[version]);
    }
}

#[cfg(unix)]
#[test]
fn a_save_during_a_compilation_is_seen_by_the_next_run() {
    let project = Project::with_days(&["common::VALUE"]);
    project.append("Cargo.toml", "common = { path = \"../common\" }\n");
    let (lib, value) =
        ("../common/src/lib.rs", |it: &str| format!("pub const VALUE: &str = {it};"));
    project.write("../common/Cargo.toml", package("common", "")).write(lib, "broken");
    super::save_during_compilations(&project);
    project.aoc("").exits(3);

    let staged = super::stage(project.write(lib, value("\"1\"")), "common", lib, &value("\"2\""));
    project.aoc("").exits(0);
    assert!(!staged.exists());
    project.aoc("").answers(&["2"]);

    // Nothing has told of this file before.
    project.write("../common/new", "3").write(lib, value("include_str!(\"../new\")"));
    let staged = super::stage(&project, "common", "../common/new", "4");
    project.aoc("").exits(0);
    assert!(!staged.exists());
    project.aoc("").answers(&["4"]);

    // The build script has read this one when the crate is compiled.
    let script = "fn main() { println!(\"cargo:rerun-if-changed=new\\ncargo:rustc-env=NEW={}\", \
                  std::fs::read_to_string(\"new\").unwrap()); }";
    project.write("../common/build.rs", script).write(lib, value("env!(\"NEW\")"));
    let staged = super::stage(&project, "common", "../common/new", "5");
    project.aoc("").exits(0);
    assert!(!staged.exists());
    project.aoc("").answers(&["5"]);
}

/// This is also for cargo's other layout and its checksums, which the environment can turn on.
#[cfg(unix)]
#[test]
fn with_build_scripts_no_change_of_mode_or_year_compiles_anything() {
    let project = Project::with_days(&["common::VALUE"]);
    let common = "common = { path = \"../common\" }\n";
    project.append("Cargo.toml", common).write("build.rs", "fn main() {}");
    project.write("../common/Cargo.toml", package("common", ""));
    project.write("../common/src/lib.rs", "pub const VALUE: u8 = 1;");
    project.write("../common/build.rs", "fn main() {}");
    let year = "../year/Cargo.toml";
    project.write(year, project.read("Cargo.toml").replace("solutions", "earlier"));
    project.write(
        "../year/src/lib.rs",
        day(1, "1") + &crate::support::AOC_LIB.replace("2022", "2021"),
    );
    project.write("../year/input/2021/day1.txt", "abc");
    let calls = super::log_calls(&project);
    project.write("../year/.cargo/config.toml", project.read(".cargo/config.toml"));
    let compiled = || {
        for line in ["", "--checked", &format!("--manifest-path {year}")] {
            project.aoc(line).answers(&["1"]);
        }
        calls()
    };
    assert!(compiled().iter().any(|call| call.contains("build_script_build")));
    assert_eq!(compiled(), [""; 0]);
}

#[test]
fn an_unchanged_host_is_reused_and_a_damaged_lock_file_made_anew() {
    let project = Project::with_days(&["std::env::current_exe().unwrap().display()"]);
    let host = || project.aoc("--json").exits(0).column("answer").remove(0);
    let first = host();
    assert_eq!(host(), first);

    let mut files = project.files(project.mirror().to_str().unwrap()).into_iter();
    let (lock_file, content) = files.find(|(path, _)| path.ends_with("Cargo.lock")).unwrap();
    std::fs::write(&lock_file, vec![0; content.len()]).unwrap();
    host();
    assert_eq!(std::fs::read(lock_file).unwrap(), content);
}
