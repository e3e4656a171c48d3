//! Decides which project is meant, and whether it is on the macros or has a layout of its own.

use crate::build;
use crate::failure::{Exit, Failure, Result};
use crate::project::layout::settings::{RunAs, Settings};
use crate::project::layout::{Layout, years_in};
use crate::project::{self, Library, Project, locate};
use crate::puzzle::Year;
use crate::source::Outline;
use cargo_metadata::Metadata;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Which project is meant, and whether it may use the network.
#[derive(Clone, Default)]
pub struct ProjectChoice {
    pub year: Option<Year>,
    pub package: Option<String>,
    pub manifest_path: Option<PathBuf>,
    pub offline: bool,
    /// `aoc.toml` is about to be replaced, so it is not read.
    pub ignores_settings: bool,
}

/// The project, and for one with its own layout the workspace that cargo has read on the way.
pub fn open(choice: &ProjectChoice) -> Result<(Project, Option<Metadata>)> {
    let start = locate::starting_folder(choice.manifest_path.as_deref())?;
    let stated_root = locate::settings_folder(&start);
    let settings =
        stated_root.filter(|_| !choice.ignores_settings).map(locate::read_settings).transpose()?;
    let manifest = project::find_manifest(choice.manifest_path.as_deref());
    if choice.manifest_path.is_some() && !start.exists() {
        return Err(manifest.err().unwrap_or_else(|| no_days(&start)));
    }
    let workspace =
        manifest.clone().ok().filter(|it| it.exists()).map(read_workspace).transpose()?;
    let is_on_macros = match settings.as_ref().and_then(|it| it.run) {
        Some(run) => run == RunAs::Macros,
        None => workspace.as_ref().is_some_and(|(metadata, _)| project::uses_macros(metadata)),
    };
    if !is_on_macros {
        let metadata = workspace.as_ref().map(|it| &it.0);
        let around = metadata.map_or(start.as_path(), |it| it.workspace_root.as_std_path());
        let root = stated_root.unwrap_or(locate::repository_root(around));
        match Layout::detect(root, settings.clone())? {
            Some(layout) if settings.is_some() || is_plain(&layout) => {
                let project = plain(layout, choice, metadata, &start);
                return Ok((project, workspace.map(|it| it.0)));
            }
            _ if settings.is_some() => return Err(no_days(root)),
            _ => {}
        }
    }
    let manifest = manifest?;
    let (metadata, likely) = workspace.map_or_else(|| read_workspace(manifest.clone()), Ok)?;
    let library =
        Library::select(metadata, &manifest, choice.package.as_deref(), choice.year, likely)?;
    Ok((on_macros(library, stated_root, settings), None))
}

/// Cargo takes longer to start than we take to read a year's source, so both happen at once.
fn read_workspace(manifest: PathBuf) -> Result<(Metadata, Outline)> {
    let (metadata, likely) = std::thread::scope(|scope| {
        let reading = scope.spawn(|| Outline::read(&manifest.with_file_name("src/lib.rs")));
        (build::metadata(&manifest), reading.join())
    });
    Ok((metadata?, likely.unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
}

fn on_macros(library: Library, stated_root: Option<&Path>, settings: Option<Settings>) -> Project {
    let layout = Layout::stated(stated_root.unwrap_or(library.root()), settings);
    Project::on_macros(library, layout)
}

/// Whether its days are in a package that is not on the macros. From the folder above a project,
/// they could be.
fn is_plain(layout: &Layout) -> bool {
    let package = layout.first_source().and_then(|source| layout.package_of(source));
    let manifest = package.and_then(|it| std::fs::read_to_string(it.join("Cargo.toml")).ok());
    manifest.is_some_and(|it| !it.contains("aoc-runner"))
}

fn plain(
    layout: Layout,
    choice: &ProjectChoice,
    metadata: Option<&Metadata>,
    start: &Path,
) -> Project {
    let root = layout.root.clone();
    // Crates without a workspace share one folder, so that their dependencies are compiled once.
    let at_root = metadata.filter(|it| root.starts_with(&it.workspace_root));
    let target = at_root
        .map_or_else(|| build::target_folder_for(&root), |it| it.target_directory.clone().into());
    let hinted = || {
        let configured =
            build::configured_variable(start, "AOC_YEAR").and_then(|it| it.trim().parse().ok());
        let packages = metadata.iter().flat_map(|it| &it.packages).map(|it| it.name.to_string());
        let folder = root.file_name().map(|it| it.to_string_lossy().into_owned());
        let names: Vec<_> = packages.chain(folder).collect();
        let mut years: BTreeSet<_> = names.iter().flat_map(|name| years_in(name)).collect();
        configured.or(years.pop_first().filter(|_| years.is_empty()))
    };
    Project::plain(layout, choice.year, hinted, start, target)
}

fn no_days(root: &Path) -> Failure {
    Exit::Project.because(
        format!("no file in {} is named for a day", crate::os::path::shown(root)),
        "say where the days are in aoc.toml, such as days = \"src/bin/{day:02}.rs\"",
    )
}
