//! Finds the manifest, `aoc.toml` and the repository's root from where the player stands.

use super::layout::settings::{FILE_NAME, Settings};
use super::layout::years_in;
use crate::failure::{Exit, Failure, OnFile, Result};
use crate::os::path::{from_here, shown, without_parents};
use crate::puzzle::{Day, Year};
use crate::text;
use std::path::{Path, PathBuf};

/// In bytes. Settings for every day of every year take a tenth of this.
const LARGEST_SETTINGS: u64 = 1 << 20;

pub fn current_folder() -> Result<PathBuf> {
    std::env::current_dir().on_file(Exit::Project, "read", ".".as_ref())
}

/// The manifest that was asked for, or the nearest one.
pub fn find_manifest(given: Option<&Path>) -> Result<PathBuf> {
    let here = current_folder()?;
    match given.map(|given| here.join(given)) {
        Some(path) if path.is_dir() => Ok(path.join("Cargo.toml")),
        Some(path) => path.metadata().map(|_| path.clone()).on_file(Exit::Project, "read", &path),
        None => nearest_manifest(&here).ok_or_else(|| no_manifest(&here)),
    }
}

fn no_manifest(here: &Path) -> Failure {
    Exit::Project.because(
        format!("there is no Cargo.toml in {} or above it", shown(here)),
        "go to your project, or start one with `cargo aoc init DIR -y YEAR`",
    )
}

pub fn nearest_manifest(folder: &Path) -> Option<PathBuf> {
    folder.ancestors().map(|folder| folder.join("Cargo.toml")).find(|path| path.is_file())
}

/// Where the player stands, or has pointed with `--manifest-path`.
pub fn starting_folder(given: Option<&Path>) -> Result<PathBuf> {
    let start = without_parents(&current_folder()?.join(given.unwrap_or("".as_ref())));
    Ok(if start.is_file() { start.parent().unwrap_or(&start).to_owned() } else { start })
}

/// The folder of the nearest `aoc.toml`, up to the root of the repository.
pub fn settings_folder(start: &Path) -> Option<&Path> {
    let has_settings = |folder: &Path| folder.join(FILE_NAME).exists();
    let top = start.ancestors().find(|folder| has_settings(folder) || folder.join(".git").exists());
    top.filter(|folder| has_settings(folder))
}

pub fn read_settings(folder: &Path) -> Result<Settings> {
    let path = folder.join(FILE_NAME);
    let (name, metadata) =
        (from_here(&path), path.metadata().on_file(Exit::Project, "read", &path)?);
    if !metadata.is_file() || metadata.len() > LARGEST_SETTINGS {
        let message = format!("{name} is no file of at most 1 MiB");
        return Err(Exit::Project.because(message, "move it out of the way"));
    }
    let bytes = std::fs::read(&path).on_file(Exit::Project, "read", &path)?;
    Settings::parse(&text::repair_lossily(bytes), &name)
}

/// The folder that holds all the days, from `folder`, which may be one day's or one year's.
pub fn repository_root(mut folder: &Path) -> &Path {
    while let Some(parent) = folder.parent().filter(|_| !folder.join(".git").exists()) {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_year = years_in(&name).next().is_some() && parent.join(".git").exists();
        if !(is_day_folder(&name) || is_year) {
            break;
        }
        folder = parent;
    }
    folder
}

/// Such as `day_seven`, `07-camel-cards` or `dec7`.
fn is_day_folder(name: &str) -> bool {
    let words = ["dec", "d", "puzzle", "problem"];
    let number = words.iter().find_map(|word| name.strip_prefix(word)).unwrap_or(name);
    Day::starting(name).or(Day::starting(&format!("day{number}"))).is_some()
}

/// The year in the name of `root`, or of the nearest folder around it that has one. Beyond the
/// repository, a name must be nothing but the year.
pub fn year_around(root: &Path) -> Option<Year> {
    let top = root.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(root);
    root.ancestors().find_map(|folder| {
        let name = folder.file_name()?.to_str()?;
        if folder.starts_with(top) {
            only(years_in(name))
        } else {
            years_in(name).find(|_| name.len() == 4)
        }
    })
}

/// The year in a repository's name such as `aoc21` or `advent-of-rust-24`.
pub fn short_year(name: &str) -> Option<Year> {
    let name = name.to_lowercase();
    let digits: String = name.chars().filter(char::is_ascii_digit).collect();
    let is_of_event = ["aoc", "advent"].iter().any(|word| name.contains(word));
    let is_year =
        is_of_event && digits.len() == 2 && name.contains(&digits) && !name.contains("day");
    format!("20{digits}").parse().ok().filter(|_| is_year)
}

/// The one year that all of `years` are.
pub fn only(years: impl IntoIterator<Item = Year>) -> Option<Year> {
    let mut years = years.into_iter();
    years.next().filter(|first| years.all(|year| year == *first))
}

/// What the package for `year` is called.
pub fn package_name(year: Year) -> String {
    format!("aoc-{year}")
}

/// Where a further year goes, in a layout whose paths name no year.
pub fn year_folder(top: &Path, year: Year) -> PathBuf {
    top.join(package_name(year))
}

/// The years that have such a folder in `top`, with an `aoc.toml`.
pub fn years_in_folders(top: &Path) -> impl Iterator<Item = Year> {
    let folders = top.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    folders.filter_map(|folder| year_of_folder(&folder))
}

/// The project that `folder` is such a folder of.
pub fn around_year_folder(folder: &Path) -> Option<&Path> {
    let is_project =
        |top: &&Path| [".git", "Cargo.toml", FILE_NAME].iter().any(|name| top.join(name).exists());
    year_of_folder(folder).and(folder.parent()).filter(is_project)
}

fn year_of_folder(folder: &Path) -> Option<Year> {
    let year = folder.file_name()?.to_str()?.strip_prefix("aoc-")?.parse().ok();
    year.filter(|_| folder.join(FILE_NAME).exists() && !folder.join(".git").exists())
}
