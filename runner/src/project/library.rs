//! The package that calls `aoc_lib!`.

use crate::failure::{Exit, Failure, Result, join};
use crate::os::path::real;
use crate::puzzle::Year;
use crate::source::{self, Outline};
use cargo_metadata::{Metadata, Package, Target};
use std::cell::Cell;
use std::path::Path;

/// One year's package.
pub struct Library {
    pub metadata: Metadata,
    pub package: Package,
    /// Of its library, or else of its program.
    pub outline: Outline,
    /// The one of its years that is meant.
    pub year: Option<Year>,
}

fn library(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| {
        target.is_lib() || target.is_rlib() || target.is_cdylib() || target.is_dylib()
    })
}

pub(super) fn crate_root(package: &Package) -> &Path {
    let target = library(package).or_else(|| package.targets.iter().find(|target| target.is_bin()));
    target.map_or(Path::new(""), |target| target.src_path.as_std_path())
}

/// Whether any member depends on the macros, or calls `aoc_lib!` through another crate.
pub fn uses_macros(metadata: &Metadata) -> bool {
    let is_runner = |name: &str| {
        name.replace('_', "-").starts_with("aoc-runner-derive") || name == super::macros::DERIVE
    };
    metadata.packages.iter().any(|package| {
        package.dependencies.iter().any(|dependency| {
            is_runner(&dependency.name) || dependency.rename.as_deref().is_some_and(is_runner)
        }) || std::fs::read_to_string(crate_root(package))
            .is_ok_and(|text| text.contains("aoc_lib!"))
    })
}

/// The members that are aoc-runner projects, as far as their source tells, the latest year last.
pub fn years(metadata: &Metadata) -> Vec<(Year, &Package)> {
    let with_year = |package| Some((source::year_of(crate_root(package))?, package));
    let mut years: Vec<_> = metadata.packages.iter().filter_map(with_year).collect();
    years.sort_by_key(|&(year, _)| year);
    years
}

impl Library {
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
        let (package, mut outline) = if let Some(name) = name {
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
                Some(_) => year.is_none_or(|year| outline.years().contains(&year)),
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
        let mut years = outline.years();
        let year = year.filter(|year| years.contains(year)).or(years.pop_last());
        year.into_iter().for_each(|year| outline.keep_year(year));
        Ok(Self { metadata, package, outline, year })
    }

    pub fn root(&self) -> &Path {
        self.package.manifest_path.parent().unwrap_or(&self.metadata.workspace_root).as_ref()
    }

    /// The year, if it is another than that of `aoc_lib!`.
    pub fn other_year(&self) -> Option<Year> {
        self.year.filter(|&year| Some(year) != self.outline.year())
    }

    /// Every year of the workspace with its package's name, the latest last.
    pub fn all_years(&self) -> Vec<(Year, String)> {
        let mut all = Vec::new();
        for package in &self.metadata.packages {
            let is_own = package.id == self.package.id;
            let years = if is_own {
                self.outline.years()
            } else {
                Outline::read(crate_root(package)).years()
            };
            all.extend(years.into_iter().map(|year| (year, package.name.to_string())));
        }
        all.sort();
        all
    }

    /// The package's library, which is what becomes the host.
    pub fn require_library(&self) -> Result<&Target> {
        if let Some(target) = library(&self.package) {
            return Ok(target);
        }
        let year = self.outline.year().map_or("YEAR".to_owned(), |year| year.to_string());
        let hint = format!(
            "create src/lib.rs, move the `mod` lines of your days there, and end it with the line \
             `aoc_runner_derive::aoc_lib! {{ year = {year} }}`"
        );
        Err(Exit::Project
            .because(format!("{} has no library for the solvers", self.package.name), hint))
    }
}

/// The member for `year`, or if there is none and `or_latest`, for the latest year.
fn by_year(metadata: &Metadata, year: Option<Year>, or_latest: bool) -> Result<Option<&Package>> {
    let mut years = years(metadata);
    // An attribute can name another year than its crate's.
    if let Some(year) = year.filter(|year| years.iter().all(|entry| entry.0 != *year)) {
        let has_it =
            |package: &&Package| Outline::read(crate_root(package)).years().contains(&year);
        years.splice(..0, metadata.packages.iter().filter(has_it).map(|package| (year, package)));
    }
    let latest = years.last().map(|&(year, _)| year).filter(|_| or_latest);
    let Some(year) = year.filter(|year| years.iter().any(|entry| entry.0 == *year)).or(latest)
    else {
        return Ok(None);
    };
    let mut matches: Vec<_> =
        years.iter().filter(|entry| entry.0 == year).map(|entry| entry.1).collect();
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
    let hint = "end a member's lib.rs with `aoc_runner_derive::aoc_lib! { year = YEAR }`, add \
                a year with `cargo aoc init -y YEAR`, or say where your days are in aoc.toml";
    Exit::Project.because("no member of this workspace calls `aoc_lib!`", hint)
}
