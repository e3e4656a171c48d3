//! Decides which project is meant, and whether it is on the macros or has a layout of its own.

use super::outside::Outside;
use crate::build;
use crate::failure::{Exit, Failure, Result};
use crate::os::path::shown;
use crate::project::layout::settings::{RunAs, Settings};
use crate::project::layout::{Layout, Standpoint, years_in};
use crate::project::{self, Library, Project, locate};
use crate::puzzle::Year;
use crate::source::Outline;
use cargo_metadata::Metadata;
use std::path::{Path, PathBuf};

/// Which project is meant, and what a command in it may reach.
#[derive(Clone)]
pub struct ProjectChoice {
    pub year: Option<Year>,
    pub package: Option<String>,
    pub manifest_path: Option<PathBuf>,
    pub offline: bool,
    /// `aoc.toml` is about to be replaced, so it is not read.
    pub ignores_settings: bool,
    pub outside: &'static dyn Outside,
}

impl ProjectChoice {
    /// For a command in a hint: ` -y YEAR` if a year was asked for, and otherwise nothing.
    pub fn year_flag(&self) -> String {
        self.year.map(|year| format!(" -y {year}")).unwrap_or_default()
    }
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
    let read_workspace = |manifest| read_workspace(choice.outside, manifest);
    let workspace =
        manifest.clone().ok().filter(|path| path.exists()).map(read_workspace).transpose()?;
    let is_on_macros = match settings.as_ref().and_then(|settings| settings.run) {
        Some(run) => run == RunAs::Macros,
        None => workspace.as_ref().is_some_and(|(metadata, _)| project::uses_macros(metadata)),
    };
    if !is_on_macros {
        let metadata = workspace.as_ref().map(|(metadata, _)| metadata);
        if let Some(project) = with_own_layout(choice, &start, stated_root, &settings, metadata)? {
            let has_folder =
                |&year: &Year| locate::years_in_folders(project.top()).any(|own| own == year);
            let folder =
                choice.year.filter(has_folder).map(|year| locate::year_folder(project.top(), year));
            if let Some(folder) = folder.filter(|folder| folder != project.root()) {
                return open(&ProjectChoice { manifest_path: Some(folder), ..choice.clone() });
            }
            return Ok((project, workspace.map(|(metadata, _)| metadata)));
        }
    }
    let manifest = manifest?;
    let (metadata, likely) = workspace.map_or_else(|| read_workspace(manifest.clone()), Ok)?;
    let library =
        Library::select(metadata, &manifest, choice.package.as_deref(), choice.year, likely)?;
    Ok((on_macros(library, stated_root, settings), None))
}

/// `None` if no file is named for a day, in a package that is not on the macros.
fn with_own_layout(
    choice: &ProjectChoice,
    start: &Path,
    stated_root: Option<&Path>,
    settings: &Option<Settings>,
    metadata: Option<&Metadata>,
) -> Result<Option<Project>> {
    let around = metadata.map_or(start, |metadata| metadata.workspace_root.as_std_path());
    let root = stated_root.unwrap_or(locate::repository_root(around));
    // A package may lie in its day's folder, as `01/count` does.
    let parent = root.parent().filter(|_| stated_root.is_none() && !root.join(".git").exists());
    let outer = parent.map(locate::repository_root).filter(|outer| Some(*outer) != parent);
    for root in [root].into_iter().chain(outer) {
        let hinted = hinted_year(root, start, metadata);
        let other_year = choice.year.filter(|&year| Some(year) != hinted);
        match Layout::detect(&standpoint(root, start, metadata, other_year), settings.clone())? {
            Some(layout) if settings.is_some() || is_plain(&layout) => {
                let target = target_folder(root, metadata);
                return Ok(Some(Project::plain(layout, choice.year, hinted, start, target)));
            }
            _ if settings.is_some() => return Err(no_days(root)),
            _ => {}
        }
    }
    Ok(None)
}

/// Cargo takes longer to start than we take to read a year's source, so both happen at once.
fn read_workspace(outside: &dyn Outside, manifest: PathBuf) -> Result<(Metadata, Outline)> {
    let (metadata, likely) = std::thread::scope(|scope| {
        let reading = scope.spawn(|| Outline::read(&manifest.with_file_name("src/lib.rs")));
        (outside.metadata(&manifest), reading.join())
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
    let package =
        layout.first_source().map_or(Some(&*layout.root), |source| layout.package_of(source));
    let manifest =
        package.and_then(|package| std::fs::read_to_string(package.join("Cargo.toml")).ok());
    manifest.is_some_and(|text| !text.contains("aoc-runner"))
}

fn standpoint<'a>(
    root: &'a Path,
    start: &Path,
    metadata: Option<&Metadata>,
    year: Option<Year>,
) -> Standpoint<'a> {
    let name_of = |folder: &Path| folder.strip_prefix(root).ok().map(shown);
    let members = metadata.iter().flat_map(|metadata| &metadata.packages);
    let members = members.filter_map(|member| name_of(member.manifest_path.parent()?.as_ref()));
    let package = project::nearest_manifest(start).and_then(|manifest| name_of(manifest.parent()?));
    Standpoint { root, year, package, members: members.collect() }
}

/// Crates without a workspace share one folder, so that their dependencies are compiled once.
fn target_folder(root: &Path, metadata: Option<&Metadata>) -> PathBuf {
    match metadata.filter(|metadata| root.starts_with(&metadata.workspace_root)) {
        Some(metadata) => metadata.target_directory.clone().into(),
        None => build::target_folder_for(root),
    }
}

/// That of cargo's configuration; or else the one that the names of packages and folders agree on.
fn hinted_year(root: &Path, start: &Path, metadata: Option<&Metadata>) -> Option<Year> {
    let configured = build::configured_variable(start, "AOC_YEAR");
    let packages = metadata.iter().flat_map(|metadata| &metadata.packages);
    let named = packages.clone().flat_map(|package| years_in(&package.name));
    let years: Vec<_> = named.chain(locate::year_around(root)).collect();
    // Two digits in the name of another package are its day.
    let own = packages
        .filter(|package| package.manifest_path.parent().is_some_and(|folder| folder == root));
    let names = own
        .map(|package| package.name.as_str())
        .chain(root.file_name().and_then(|name| name.to_str()));
    let short = || locate::only(names.filter_map(locate::short_year));
    let configured = configured.and_then(|year| year.trim().parse().ok());
    configured.or_else(|| if years.is_empty() { short() } else { locate::only(years) })
}

fn no_days(root: &Path) -> Failure {
    Exit::Project.because(
        format!("no file in {} is named for a day", shown(root)),
        "say where the days are in aoc.toml, such as days = \"src/bin/{day:02}.rs\"",
    )
}
