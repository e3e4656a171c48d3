//! When the answer is wrong: `test`, `debug` and `shrink`.

#[cfg(target_os = "linux")]
mod debug;
mod shrink;
mod tests;

use crate::support::{Project, package};

/// One package for 2022 without the macros, with these files.
fn repository(files: &[(&str, &str)]) -> Project {
    let project = Project::empty();
    project.write("Cargo.toml", package("advent-2022", ""));
    files.iter().for_each(|(path, text)| _ = project.write(path, text));
    project
}
