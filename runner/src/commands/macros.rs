//! `cargo aoc macros`

use super::Call;
use crate::failure::{Exit, Result};
use crate::os::path;
use crate::project::macros::{Change, Macros, Switch, relative};
use crate::{app, ui};
use std::path::Path;

pub fn macros(call: &Call, macros: Macros) -> Result<Exit> {
    let project = call.context()?.project;
    let switch = app::macros::switch(&project, macros)?;
    tell_of_copy(&switch);
    let name = &project.name;
    let kind = if macros == Macros::Sleigh { "Sleigh's macros" } else { "the published macros" };
    if switch.has_edited_manifest {
        let manifest = shown(&project.root().join("Cargo.toml"));
        ui::did("Switched", format_args!("{name} to {kind}, in {manifest}"));
    } else {
        ui::note(format_args!("{name} uses {kind} already"));
    }
    if switch.copy == Change::Created {
        ui::note(
            "commit that folder with your project; `cargo aoc macros aoc-runner` switches back",
        );
    }
    Ok(Exit::Done)
}

pub fn tell_of_copy(switch: &Switch) {
    let copy = format!("the copy of Sleigh's macros in {}", shown(&switch.folder));
    match &switch.copy {
        Change::None => {}
        Change::Created => ui::did("Created", copy.replacen("the", "a", 1)),
        Change::Updated => ui::did("Updated", copy),
        Change::Removed => ui::did("Removed", copy),
        Change::Edited(name) => ui::did("Kept", format_args!("{copy}, as its {name} was edited")),
    }
}

/// As seen from where the user stands, unless the whole path is shorter.
fn shown(target: &Path) -> String {
    let from_here = relative(target, &std::env::current_dir().unwrap_or_default());
    std::cmp::min_by_key(path::shown(&from_here), path::shown(target), String::len)
}
