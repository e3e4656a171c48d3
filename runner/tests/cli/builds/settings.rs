//! The host is built as the user's own build would be.

use crate::projects::write_fork;
use crate::support::{Project, package};

const OVERFLOW: &str = "std::hint::black_box(4_000_000_000_u32) + 1_000_000_000";

#[test]
fn an_overflow_fails_a_run_at_the_player_s_line_unless_the_profile_says_otherwise() {
    let sum = "[std::hint::black_box(200_u8), 100].iter().sum::<u8>()";
    let project = Project::with_days(&[OVERFLOW, "cfg!(debug_assertions)", sum]);
    let all = project.aoc("--all").exits(1).prints("false");
    all.says("day1.rs:4:")
        .says("day3.rs:4:")
        .says("`wrapping_mul`")
        .says("overflow-checks = false");
    assert_eq!(project.aoc("bench -d 1 --json").exits(0).column("answer"), ["705032704"]);
    project.append("Cargo.toml", "[profile.release.package.solutions]\noverflow-checks = false\n");
    project.aoc("-d 1").answers(&["705032704"]);
    project.aoc("--all --checked").exits(1).says("attempt to add with overflow").prints("true");
}

#[test]
fn abort_and_lto_are_honoured() {
    let project = Project::with_days(&[
        "cfg!(panic = \"abort\")",
        "input.parse::<u8>().expect(\"a number\")",
    ])
    .on_own_macros();
    project.append("Cargo.toml", "[profile.release]\npanic = \"abort\"\nlto = true\n");
    let output = project.aoc("--all --json").exits(1).says("day2.rs:4:").says("a number");
    assert_eq!(
        (output.column("answer"), output.column("status")),
        (vec!["true".into(), "-".into()], vec!["ok".into(), "panic".into()])
    );
}

#[test]
fn a_star_override_reaches_dependencies_and_not_members() {
    let project = Project::with_days(&[
        "format!(\"{} {} {}\", cfg!(debug_assertions), member::CHECKS, outside::CHECKS)",
    ])
    .on_own_macros();
    for (folder, name) in [("member", "member"), ("../outside", "outside")] {
        project.write(&format!("{folder}/Cargo.toml"), package(name, ""));
        project.write(
            &format!("{folder}/src/lib.rs"),
            "pub const CHECKS: bool = cfg!(debug_assertions);",
        );
        project.append("Cargo.toml", &format!("{name} = {{ path = \"{folder}\" }}\n"));
    }
    project.append(
        "Cargo.toml",
        "[workspace]\n[profile.release.package.\"*\"]\ndebug-assertions = true\n",
    );
    project.aoc("").answers(&["false false true"]);
}

#[test]
fn another_profile_can_be_chosen() {
    let project = Project::with_days(&["cfg!(debug_assertions)"]).on_own_macros();
    project.aoc("--cargo-profile dev").answers(&["true"]);
    project.aoc("--cargo-profile missing").exits(2).says("`missing` is not defined");
}

#[test]
fn a_patch_is_honoured() {
    let project = Project::with_days(&["input"]);
    project.aoc("").answers(&["abc"]);
    write_fork(&project, "aoc-runner");
    project.append("Cargo.toml", "[patch.crates-io]\naoc-runner = { path = \"../fork\" }\n");
    project.aoc("").answers(&["forked abc"]);
    // It is unused while its version does not fit.
    let fork = project.read("../fork/Cargo.toml");
    project.write("../fork/Cargo.toml", fork.replace("\"0.3.", "\"9.3.")).aoc("").answers(&["abc"]);
    project.write("../fork/Cargo.toml", fork).aoc("").answers(&["forked abc"]);
}

#[test]
fn the_lock_file_is_honoured_and_left_alone() {
    let mut project = Project::with_days(&["dependency::VERSION"]).on_own_macros();
    let dependency = project.root.with_file_name("dependency");
    let commit = |project: &Project, version: u8| {
        project.write("../dependency/Cargo.toml", package("dependency", ""));
        project.write("../dependency/src/lib.rs", format!("pub const VERSION: u8 = {version};"));
        for line in ["init -q", "add .", "-c user.name=a -c user.email=a@localhost commit -qm next"]
        {
            assert!(
                project
                    .program("git")
                    .args(line.split(' '))
                    .current_dir(&dependency)
                    .status()
                    .unwrap()
                    .success()
            );
        }
    };
    project.environment.remove("CARGO_NET_OFFLINE");
    project.append(
        "Cargo.toml",
        &format!("dependency = {{ git = 'file://{}' }}\n", dependency.display()),
    );
    commit(&project, 1);
    project.cargo("generate-lockfile").exits(0);
    commit(&project, 2);
    let lock_file = project.read("Cargo.lock");
    project.aoc("").answers(&["1"]);
    assert_eq!(project.read("Cargo.lock"), lock_file);
    project.cargo("update dependency").exits(0);
    project.aoc("").answers(&["2"]);
}

#[test]
fn cargo_s_configuration_is_honoured() {
    let project = Project::with_days(&[
        "format!(\"{} {} {}\", env!(\"GREETING\"), std::env::var(\"GREETING\").unwrap(), cfg!(debug_assertions))",
    ]);
    project.write(".cargo/config.toml", "[env]\nGREETING = \"hello\"\n[profile.release.package.solutions]\ndebug-assertions = true\n");
    project.aoc("").answers(&["hello hello true"]);
}

#[test]
fn offline_reaches_cargo() {
    let mut project = Project::with_days(&["1"]);
    project.environment.remove("CARGO_NET_OFFLINE");
    project.append("Cargo.toml", "absent = { git = \"file:///nowhere\" }\n");
    project.aoc("--offline").exits(3).says("offline");
}

#[test]
fn included_configuration_and_versioned_names_are_honoured() {
    let project = Project::with_days(&[
        "format!(\"{} {}\", std::env::var(\"GREETING\").unwrap(), cfg!(debug_assertions))",
    ]);
    project.write(".cargo/config.toml", "include = [\"more.toml\"]");
    project.write(".cargo/more.toml", "env.GREETING = \"hello\"");
    project.append(
        "Cargo.toml",
        "[profile.release.package.\"solutions@0.1.0\"]\ndebug-assertions = true\n",
    );
    project.aoc("").answers(&["hello true"]);
}

#[cfg(unix)]
#[test]
fn the_configuration_can_turn_incremental_builds_off() {
    let project = Project::with_days(&["1"]);
    let calls = super::log_calls(&project);
    let is_incremental = || {
        project.aoc("").answers(&["1"]);
        let own = calls().into_iter().find(|call| call.contains("--crate-name solutions "));
        own.unwrap().contains("incremental=")
    };
    assert!(is_incremental());
    project.append(".cargo/config.toml", "profile.release.incremental = false");
    assert!(!is_incremental());
}

#[cfg(unix)]
#[test]
fn a_workspace_wrapper_with_a_bare_name_wraps_the_user_s_crate_alone() {
    let mut project = Project::with_days(&["cfg!(wrapped)"]);
    let log = "echo \"$CARGO_PKG_NAME\" >> \"${0%/*}/log\"; exec \"$@\" --cfg wrapped";
    super::write_script(&project, "../bin/mywrap", log);
    let path = format!("{}:{}", project.path("../bin").display(), std::env::var("PATH").unwrap());
    project.set("PATH", path).aoc("").answers(&["false"]);
    project.set("RUSTC_WORKSPACE_WRAPPER", "mywrap").aoc("").answers(&["true"]);
    assert_eq!(project.read("../bin/log").trim_start(), "solutions\n");
}

#[cfg(unix)]
#[test]
fn the_compiler_is_not_started_for_what_is_known() {
    let mut project = Project::with_days(&["cfg!(debug_assertions)"]);
    super::write_script(&project, "../rustc", "echo \"$*\" >> \"${0%/*}/log\"; exec rustc \"$@\"");
    let compiler = project.path("../rustc").display().to_string();
    project.set("RUSTC", compiler).aoc("--checked").answers(&["true"]);
    assert!(project.read("../log").contains("--crate-name solutions "));
    project.write("../log", "").aoc("--checked").answers(&["true"]);
    assert_eq!(project.read("../log"), "", "cargo remembers what the compiler said of itself");
}
