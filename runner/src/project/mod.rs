//! Finds the user's package, and writes new projects and days.

pub mod init;
pub mod macros;
pub mod scaffold;
mod template;

use crate::failure::{Exit, Failure, OnFile, Result, join};
use crate::os::path::{real, shown};
use crate::puzzle::Year;
use crate::source::{self, Outline};
use cargo_metadata::{Metadata, Package, Target};
use std::cell::Cell;
use std::path::{Path, PathBuf};

/// One year's package.
pub struct Project {
    pub metadata: Metadata,
    pub package: Package,
    /// Of its library, or else of its program.
    pub outline: Outline,
}

/// The manifest that was asked for, or the nearest one.
pub fn find_manifest(given: Option<&Path>) -> Result<PathBuf> {
    let here = std::env::current_dir().on_file(Exit::Project, "read", ".".as_ref())?;
    match given.map(|given| here.join(given)) {
        Some(path) if path.is_dir() => Ok(path.join("Cargo.toml")),
        Some(path) => path.metadata().map(|_| path.clone()).on_file(Exit::Project, "read", &path),
        None => nearest_manifest(&here).ok_or_else(|| {
            let message = format!("there is no Cargo.toml in {} or above it", shown(&here));
            Exit::Project.because(
                message,
                "go to your project, or start one with `cargo aoc init DIR -y YEAR`",
            )
        }),
    }
}

pub fn nearest_manifest(folder: &Path) -> Option<PathBuf> {
    folder.ancestors().map(|folder| folder.join("Cargo.toml")).find(|path| path.is_file())
}

fn library(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|it| it.is_lib() || it.is_rlib() || it.is_cdylib() || it.is_dylib())
}

fn crate_root(package: &Package) -> &Path {
    let target = library(package).or_else(|| package.targets.iter().find(|it| it.is_bin()));
    target.map_or(Path::new(""), |target| target.src_path.as_std_path())
}

/// The members that are aoc-runner projects, as far as their source tells, the latest year last.
pub fn years(metadata: &Metadata) -> Vec<(Year, &Package)> {
    let with_year = |package| Some((source::year_of(crate_root(package))?, package));
    let mut years: Vec<_> = metadata.packages.iter().filter_map(with_year).collect();
    years.sort_by_key(|&(year, _)| year);
    years
}

impl Project {
    /// Picks by `name`, else by `year`, else the member that `manifest` belongs to, else the
    /// latest.
    /// Where no member has `year`, the choice is made without it. `likely` is an outline that
    /// was read ahead, in the hope that it is the chosen package's.
    pub fn select(
        metadata: Metadata,
        manifest: &Path,
        name: Option<&str>,
        year: Option<Year>,
        likely: Outline,
    ) -> Result<Self> {
        let likely = Cell::new(Some(likely));
        let open = |package: &Package| {
            let root = crate_root(package);
            let known = likely.take().filter(|outline| outline.root().path == root);
            (package.clone(), known.unwrap_or_else(|| Outline::read(root)))
        };
        let manifest = real(manifest).ok();
        let mut members = metadata.packages.iter();
        let (package, outline) = if let Some(name) = name {
            open(
                members
                    .find(|member| member.name == name)
                    .ok_or_else(|| no_such_package(&metadata, name))?,
            )
        } else {
            let standing = members
                .find(|member| real(member.manifest_path.as_ref()).ok() == manifest)
                .map(open);
            let suits = |outline: &Outline| match outline.year() {
                Some(own) => year.is_none_or(|year| year == own),
                None => year.is_none() && !outline.solvers().is_empty(),
            };
            match standing {
                Some(standing) if suits(&standing.1) => standing,
                standing => {
                    let has_year =
                        standing.as_ref().is_some_and(|(_, outline)| outline.year().is_some());
                    by_year(&metadata, year, !has_year)?
                        .map(open)
                        .or(standing)
                        .ok_or_else(no_member)?
                }
            }
        };
        Ok(Self { metadata, package, outline })
    }

    pub fn root(&self) -> &Path {
        self.package.manifest_path.as_std_path().parent().unwrap_or(self.workspace_root())
    }

    pub fn workspace_root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// Where a `.env` or a template may be, the nearest first.
    pub fn folders(&self) -> [&Path; 2] {
        [self.root(), self.workspace_root()]
    }

    /// The package's README, which may not exist yet.
    pub fn readme(&self) -> PathBuf {
        let names =
            self.root().read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
        let name = names.filter(|name| name.eq_ignore_ascii_case("README.md")).min();
        self.root().join(name.unwrap_or_else(|| "README.md".into()))
    }

    /// Fails unless the package has a library, which is what the host links.
    pub fn require_library(&self) -> Result<()> {
        if library(&self.package).is_some() {
            return Ok(());
        }
        let year = self.outline.year().map_or("YEAR".to_owned(), |year| year.to_string());
        let hint = format!(
            "create src/lib.rs, move the `mod` lines of your days there, and end it with the line \
             `aoc_runner_derive::aoc_lib! {{ year = {year} }}`"
        );
        Err(Exit::Project
            .because(format!("{} has no library for the solvers", self.package.name), hint))
    }

    /// Fails if the user asked for another year than the package's `own`.
    pub fn require_year(&self, asked: Option<Year>, own: Year) -> Result<()> {
        let Some(asked) = asked.filter(|&asked| asked != own) else { return Ok(()) };
        let known = join(
            years(&self.metadata)
                .iter()
                .map(|(year, package)| format!("{year} ({})", package.name)),
            ", ",
        );
        let message = format!("{} is for {own}, not {asked}", self.package.name);
        Err(Exit::Usage.because(
            message,
            format!("choose from {known}, or add the year with `cargo aoc init -y {asked}`"),
        ))
    }
}

/// The member for `year`, or if there is none and `or_latest`, for the latest year.
fn by_year(metadata: &Metadata, year: Option<Year>, or_latest: bool) -> Result<Option<&Package>> {
    let years = years(metadata);
    let latest = years.last().map(|&(year, _)| year).filter(|_| or_latest);
    let Some(year) = year.filter(|year| years.iter().any(|it| it.0 == *year)).or(latest) else {
        return Ok(None);
    };
    let mut matches: Vec<_> = years.iter().filter(|it| it.0 == year).map(|it| it.1).collect();
    if matches.len() > 1 {
        let names = join(matches.iter().map(|package| &package.name), ", ");
        return Err(Exit::Usage.because(
            format!("several packages are for {year}: {names}"),
            "choose one with --package",
        ));
    }
    Ok(matches.pop())
}

fn no_such_package(metadata: &Metadata, name: &str) -> Failure {
    let names = join(metadata.packages.iter().map(|package| &package.name), ", ");
    Exit::Usage
        .because(format!("the workspace has no package {name}"), format!("choose from {names}"))
}

fn no_member() -> Failure {
    let hint = "end a member's lib.rs with `aoc_runner_derive::aoc_lib! { year = YEAR }`, or add \
                a year with `cargo aoc init -y YEAR`";
    Exit::Project.because("no member of this workspace calls `aoc_lib!`", hint)
}
