//! The shapes that players' projects have.

use crate::support::{AOC_LIB, DEPENDENCIES, Output, Project, day, package};

fn year_member(project: &Project, folder: &str, year: u32, dependencies: &str) {
    project.write(&format!("{folder}/Cargo.toml"), package(&format!("y{year}"), dependencies));
    project.write(
        &format!("{folder}/src/lib.rs"),
        day(1, "input") + &AOC_LIB.replace("2022", &year.to_string()),
    );
    project.write(&format!("{folder}/input/{year}/day1.txt"), format!("in {year}"));
}

#[test]
fn runs_from_anywhere_and_after_target_is_deleted() {
    let mut project = Project::with_days(&["input"]).on_own_macros();
    let before = project.files(".");
    project.here = "src".into();
    project.aoc("").answers(&["abc"]);
    project.here = "..".into();
    let manifest = project.path("Cargo.toml");
    Output::from(project.command("--manifest-path").arg(manifest).output().unwrap())
        .answers(&["abc"]);
    assert_eq!(
        project.files("."),
        before,
        "with CARGO_TARGET_DIR, nothing is written in the project"
    );

    project.here = ".".into();
    project.environment.remove("CARGO_TARGET_DIR");

    project.aoc("").answers(&["abc"]);
    std::fs::remove_dir_all(project.path("target")).unwrap();
    project.aoc("").answers(&["abc"]);
}

#[test]
fn a_virtual_workspace_has_a_year_in_each_member() {
    let mut project = Project::empty();
    let shared = DEPENDENCIES.replace("[dependencies]", "[workspace.dependencies]");
    project.write(
        "Cargo.toml",
        format!("[workspace]\nmembers = [\"crates/*\"]\nresolver = \"2\"\n{shared}"),
    );
    for year in [2019, 2021] {
        let inherited =
            "[dependencies]\naoc-runner.workspace = true\naoc-runner-derive.workspace = true\n";
        year_member(&project, &format!("crates/{year}"), year, inherited);
    }
    project
        .write("crates/helpers/Cargo.toml", package("helpers", ""))
        .write("crates/helpers/src/lib.rs", "");
    project.aoc("").answers(&["in 2021"]).prints("AOC 2021");
    project.aoc("-y 2019").answers(&["in 2019"]);
    project.aoc("--package y2019").answers(&["in 2019"]);
    project.aoc("--package nobody").exits(2).says("y2019, y2021");
    project.aoc("-y 2020").exits(2).says("2019 (y2019), 2021 (y2021)");
    project.here = "crates/2019/src".into();
    project.aoc("").answers(&["in 2019"]);
    project.aoc("-y 2021").answers(&["in 2021"]);
    project.here = "crates/helpers".into();
    project.aoc("").answers(&["in 2021"]);
}

#[test]
fn a_root_package_can_be_a_workspace_too() {
    let mut project = Project::with_days(&["input"]);
    project.append("Cargo.toml", "[workspace]\nmembers = [\"later\"]\n");
    year_member(&project, "later", 2023, DEPENDENCIES);
    project.aoc("").answers(&["abc"]);
    project.aoc("-y 2023").answers(&["in 2023"]);
    project.here = "later".into();
    project.aoc("").answers(&["in 2023"]);
}

#[test]
fn the_version_of_aoc_runner_may_be_any_and_may_change() {
    let mut project = Project::with_days(&["input"]);
    // Version 0.2 is not among our own dependencies, so cargo may have to fetch it. The lock file
    // keeps it from fetching newer versions of the rest, which every later test would compile.
    project.cargo("generate-lockfile").exits(0);
    project.environment.retain(|name, _| !["CARGO_NET_OFFLINE", "SSL_CERT_FILE"].contains(name));
    for version in ["0.2", "*"] {
        project
            .write("Cargo.toml", package("solutions", &DEPENDENCIES.replacen("0.3", version, 1)));
        project.aoc("").answers(&["abc"]);
    }
}

/// A stand-in for `aoc-runner` that marks its input, to show that it is the one in use.
pub fn write_fork(project: &Project, name: &str) {
    project.write("../fork/Cargo.toml", package(name, "").replace("0.1.0", "0.3.0"));
    project.write(
        "../fork/src/lib.rs",
        "use std::{error::Error, fmt::Display};
         #[derive(Clone)] pub struct ArcStr(String);
         impl ArcStr { pub fn from(text: &str) -> Self { Self(format!(\"forked {}\", text.trim())) } }
         impl std::borrow::Borrow<str> for ArcStr { fn borrow(&self) -> &str { &self.0 } }
         pub trait Runner {
             fn gen(input: ArcStr) -> Self where Self: Sized;
             fn run(&self) -> Box<dyn Display>;
             fn bench(&self, sink: fn(&dyn Display));
             fn try_gen(input: ArcStr) -> Result<Self, Box<dyn Error>> where Self: Sized { Ok(Self::gen(input)) }
             fn try_run(&self) -> Result<Box<dyn Display>, Box<dyn Error>> { Ok(self.run()) }
         }",
    );
}

#[test]
fn aoc_runner_may_be_a_fork() {
    let mut project = Project::with_days(&["input"]);
    let depend_on = |project: &Project, source: &str| {
        project.write(
            "Cargo.toml",
            package("solutions", &DEPENDENCIES.replacen("\"0.3\"", source, 1)),
        );
    };
    write_fork(&project, "my-runner");
    depend_on(&project, "{ path = \"../fork\", package = \"my-runner\" }");
    project.aoc("").answers(&["forked abc"]);

    write_fork(&project, "aoc-runner");
    let fork = project.root.with_file_name("fork");
    for line in
        ["init -q -b mine", "add .", "-c user.name=a -c user.email=a@localhost commit -qm fork"]
    {
        Output::from(
            project.program("git").args(line.split(' ')).current_dir(&fork).output().unwrap(),
        )
        .exits(0);
    }
    depend_on(&project, &format!("{{ git = 'file://{}', branch = \"mine\" }}", fork.display()));
    // Cargo counts even a local repository as the network.
    project.environment.remove("CARGO_NET_OFFLINE");
    project.aoc("").answers(&["forked abc"]);
}

#[test]
fn a_fork_with_another_interface_is_named_as_the_cause() {
    let project = Project::with_lib("");
    let forks =
        "[dependencies]\naoc-runner = { path = \"../fork\" }\nderive = { path = \"../derive\" }";
    project.write("Cargo.toml", package("solutions", forks));
    write_fork(&project, "aoc-runner");
    let borrowing =
        project.read("../fork/src/lib.rs").replace("trait Runner", "trait Runner<'input>");
    project
        .write("../fork/src/lib.rs", borrowing.replace("input: ArcStr", "input: &'input ArcStr"));
    project.write("../derive/Cargo.toml", package("derive", "[lib]\nproc-macro = true"));
    project.write(
        "../derive/src/lib.rs",
        r##"use proc_macro::TokenStream;
        #[proc_macro] pub fn aoc_lib(_: TokenStream) -> TokenStream {
            std::fs::create_dir_all("target/aoc").unwrap();
            let list = r#"{"year":2022,"parts":[{"day":1,"part":1,"name":null}]}"#;
            std::fs::write("target/aoc/completed.json", list).unwrap();
            TokenStream::new()
        }"##,
    );
    project.write("src/lib.rs", "derive::aoc_lib! { year = 2022 }");
    project
        .aoc("")
        .exits(3)
        .says("interface of the aoc-runner from")
        .says("cargo aoc macros sleigh");
}

#[test]
fn new_names_files_from_where_one_stands_and_mentions_a_later_year() {
    let project = Project::with_days(&["input"]);
    project.append("Cargo.toml", "[workspace]\nmembers = [\"later\"]\n");
    year_member(&project, "later", 2023, DEPENDENCIES);
    project.aoc("new -y 2023").exits(0).says("Created later/src/day2.rs").never_says("also has");
    project.aoc("new").exits(0).says("Created src/day2.rs").says("also has 2023");
}

#[test]
fn aoc_runner_may_come_through_another_crate() {
    let project = Project::with_days(&[]);
    project.write(
        "Cargo.toml",
        package("solutions", "[dependencies]\ncommon = { path = \"common\" }\n"),
    );
    project.write("common/Cargo.toml", package("common", DEPENDENCIES));
    project.write("common/src/lib.rs", "pub use aoc_runner::*; pub use aoc_runner_derive::*;");
    let code = "extern crate common as aoc_runner; extern crate common as aoc_runner_derive;";
    project.write("src/lib.rs", format!("{code}\n{}{AOC_LIB}", day(1, "input")));
    project.aoc("").answers(&["abc"]);

    write_fork(&project, "aoc-runner");
    project.write(
        "common/Cargo.toml",
        package("common", &DEPENDENCIES.replacen("\"0.3\"", "{ path = \"../../fork\" }", 1)),
    );
    project.aoc("").answers(&["forked abc"]);
}

#[test]
fn editions_and_names_do_not_matter() {
    for (edition, name, lib) in [
        ("2015", "aoc", ""),
        ("2018", "aoc-host", ""),
        ("2021", "a", "name = \"other\""),
        ("2024", "a", "crate-type = [\"rlib\", \"cdylib\"]"),
    ] {
        let project = Project::with_days(&["input", "2"]);
        project.write(
            "Cargo.toml",
            package(name, &format!("[lib]\n{lib}\n{DEPENDENCIES}")).replace("2021", edition),
        );
        let prelude = "extern crate aoc_runner;\n#[macro_use] extern crate aoc_runner_derive;\nmod day1; mod day2;\n";
        project.write("src/lib.rs", format!("{prelude}aoc_lib! {{ year = 2022 }}"));
        for (number, body) in [(1, "input"), (2, "2")] {
            project.write(
                &format!("src/day{number}.rs"),
                day(number, body).replace("aoc_runner_derive::", ""),
            );
        }
        project.aoc("-d 1").answers(&["abc"]);
        project.append("src/day1.rs", "\n").aoc("-d 1").answers(&["abc"]);
        project.aoc("-d 2").answers(&["2"]);
        assert!(!project.path("Cargo.lock").exists());
    }
}

#[test]
fn modules_are_found_however_they_are_made() {
    let project = Project::with_lib(&format!(
        "#[path = \"../elsewhere/first.rs\"] mod first; mod day02;
         macro_rules! days {{ ($($name:ident)*) => {{ $(mod $name;)* }} }} days!(day03);
         mod generated {{ automod::dir!(\"src/generated\"); }}
         {}",
        day(5, "5")
    ))
    .with_automod();
    project.write("input/2022/day5.txt", "x");
    project.write("elsewhere/first.rs", day(1, "1")).write("src/day02/mod.rs", day(2, "2"));
    project.write("src/day03.rs", day(3, "3")).write("src/generated/four.rs", day(4, "4"));
    assert_eq!(project.aoc("--all --json").exits(0).column("answer"), ["1", "2", "3", "4", "5"]);
    project.append("src/lib.rs", "\n");
    for number in ["1", "2", "3", "4", "5"] {
        project.aoc(&format!("-d {number}")).answers(&[number]);
    }
}

#[test]
fn solvers_that_are_not_compiled_are_not_found() {
    let project = Project::with_days(&["1", "2", "3", "4"]);
    for edit in ["", "// and again after an edit"] {
        project.lib(&format!("mod day1;\n// mod day2;\n#[cfg(any())] mod day3;\n{edit}"));
        project.aoc("").answers(&["1"]);
        for number in 2..=4 {
            project.aoc(&format!("-d {number}")).exits(2).says("the days with solvers are 1\n");
        }
    }
}

#[test]
fn solvers_may_be_behind_a_feature() {
    let project = Project::with_days(&["1", "2"]);
    project.append("Cargo.toml", "[features]\ndefault = [\"two\"]\naoc = []\ntwo = []\n");
    let gate = "#[cfg(feature = \"aoc\")]";
    project.write(
        "src/lib.rs",
        format!("{gate} mod day1;\n{gate} #[cfg(feature = \"two\")] mod day2;\n{gate} {AOC_LIB}"),
    );
    project.aoc("").exits(3).says("--features aoc");
    project.aoc("--features aoc").answers(&["2"]);
    project.aoc("--all-features").answers(&["2"]);
    project.aoc("--no-default-features --features solutions/aoc").answers(&["1"]);
    project.aoc("--no-default-features --features aoc -d 2").exits(2).says("--features two");
    project.aoc("--features typo").exits(2).says("aoc, default, two");
    project.aoc("").exits(3).says("--features aoc");
}

#[test]
fn only_named_solvers_one_part_gaps_and_a_main_are_fine() {
    let project = Project::with_lib(
        &(day(1, "1") + "#[aoc(day4, part1, Only)] fn only(_: &str) -> u8 { 4 }"),
    );
    project.write("src/main.rs", "aoc_runner_derive::aoc_main! { lib = solutions }");
    std::fs::remove_file(project.path("input/2022/day1.txt")).unwrap();
    project.aoc("").answers(&["4"]).prints("Day 4 - Part 1 - Only");
}

#[test]
fn a_project_with_nothing_to_run_is_told_what_to_add() {
    Project::empty().aoc("").exits(3).says("cargo aoc init");
    let project = Project::with_lib("");
    project.aoc("").exits(3).says("has no solver").says("#[aoc(day1, part1)]");
    project.write("src/lib.rs", "").aoc("").exits(3).says("aoc_lib! { year = YEAR }");
    project.write("src/lib.rs", day(1, "1")).aoc("").exits(3).says("aoc_lib! { year = YEAR }");
    std::fs::remove_file(project.path("src/lib.rs")).unwrap();
    project.write("src/main.rs", day(1, "1") + "aoc_runner_derive::aoc_main! { year = 2018 }");
    project.aoc("").exits(3).says("create src/lib.rs").says("aoc_lib! { year = 2018 }");
    project.write("Cargo.toml", "[package").aoc("").exits(3).says("cargo cannot read");
}

#[test]
fn the_list_of_solvers_stays_current_around_cargo_test() {
    let project = Project::with_lib("");
    let named = |name: &str| {
        format!("#[aoc(day1, part1, {name})] fn {}(_: &str) -> u8 {{ 1 }}\n", name.to_lowercase())
    };
    let only_in_tests = format!("#[cfg(test)] {}", named("Tested"));
    for names in [&["A"][..], &["A", "B"], &["A", "C"], &["C"]] {
        project.lib(&(names.iter().map(|name| named(name)).collect::<String>() + &only_in_tests));
        for _ in 0..2 {
            assert_eq!(project.aoc("--json").exits(0).column("name"), names);
            project.cargo("test --lib --release").exits(0);
        }
    }
}
