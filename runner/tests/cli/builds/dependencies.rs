//! Dependencies are compiled once, and a wait for them is explained.

use crate::support::{Output, Project, package};

#[test]
fn no_mode_compiles_a_dependency_again() {
    let mut project = Project::empty();
    project.write("../crate/Cargo.toml", package("dependency", ""));
    let watched = project.write("../watched", "").path("../watched");
    let script = format!(
        "fn main() {{ let path = {watched:?}; println!(\"cargo:rerun-if-changed={{path}}\"); \
         assert_eq!(std::fs::read_to_string(path).unwrap(), \"\"); }}"
    );
    project.write("../crate/src/lib.rs", "").write("../crate/build.rs", script);
    let folder = project.root.with_file_name("crate");
    for line in ["init -q", "add .", "-c user.name=a -c user.email=a@localhost commit -qm new"] {
        let mut git = project.program("git");
        Output::from(git.args(line.split(' ')).current_dir(&folder).output().unwrap()).exits(0);
    }
    project.aoc("init -y 2022 --demo --macros sleigh").exits(0);
    let address = format!("file://{}", crate::support::shown(&folder));
    let dependency = format!("[dependencies]\ndependency = {{ git = '{address}' }}\n");
    project
        .write("Cargo.toml", project.read("Cargo.toml").replace("[dependencies]\n", &dependency));
    // Cargo counts even a local repository as the network.
    project.environment.remove("CARGO_NET_OFFLINE");

    project
        .aoc("")
        .answers(&["15", "12"])
        .says("compiling dependencies, as this is the first build");
    for line in ["bench", "--checked", "--profile"] {
        project.aoc(line).exits(0).never_says("compiling dependencies");
    }
    project.append("Cargo.toml", "[profile.release.package.dependency]\nopt-level = 1\n");
    project.aoc("").exits(0).says("compiling dependencies, as Cargo.toml");
    // As with cargo, what its build script watches still counts.
    project.write("../watched", "seen by the script").aoc("").exits(3).says("seen by the script");
}

#[test]
fn checked_reaches_path_dependencies() {
    let project = Project::with_days(&["near::CHECKS"]);
    project.append("Cargo.toml", "near = { path = \"../near\" }\n");
    project.write(
        "../near/Cargo.toml",
        package("near", "[dependencies]\nfar = { path = \"../far\" }"),
    );
    project
        .write("../near/src/lib.rs", "pub use far::CHECKS;")
        .write("../far/Cargo.toml", package("far", ""));
    project.write("../far/src/lib.rs", "pub const CHECKS: bool = cfg!(debug_assertions);");
    project.aoc("--checked").answers(&["true"]);
    project.aoc("").answers(&["false"]);
}

#[test]
fn a_build_script_may_call_the_runner() {
    let project = Project::with_days(&["env!(\"SAID\")"]);
    let script = format!(
        "fn main() {{ let output = std::process::Command::new({:?}).args([\"aoc\", \"input\", \"-d1\"]).output().unwrap(); \
         println!(\"cargo:rustc-env=SAID={{}}\", String::from_utf8(output.stderr).unwrap().contains(\"Cached\")); }}",
        env!("CARGO_BIN_EXE_cargo-aoc")
    );
    project.write("build.rs", script).aoc("").answers(&["true"]);
}

#[cfg(target_os = "linux")]
#[test]
fn shared_libraries_are_found_as_under_cargo_run() {
    let project =
        Project::with_days(&["{ extern \"C\" { fn seven() -> i32; } unsafe { seven() } }"]);
    project.write("seven.c", "int seven(void) { return 7; }").write(
        "build.rs",
        "fn main() { let out = std::env::var(\"OUT_DIR\").unwrap(); \
         std::process::Command::new(\"cc\").args([\"-shared\", \"seven.c\", \"-o\"]).arg(format!(\"{out}/libseven.so\")).status().unwrap(); \
         println!(\"cargo:rustc-link-search=native={out}\\ncargo:rustc-link-lib=seven\"); }",
    );
    project.aoc("").answers(&["7"]);

    // A `dylib` needs the standard library as a shared one too.
    let mut project = Project::with_days(&["shared::eight()"]);
    project.set("LD_LIBRARY_PATH", "").append("Cargo.toml", "shared = { path = \"../shared\" }\n");
    project.write("../shared/Cargo.toml", package("shared", "[lib]\ncrate-type = [\"dylib\"]"));
    project.write("../shared/src/lib.rs", "#[inline(never)] pub fn eight() -> u8 { 8 }");
    project.aoc("").answers(&["8"]);
}
