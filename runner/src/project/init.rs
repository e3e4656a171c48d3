//! Writes a new project, or a new year's member of a workspace.

use super::macros::Macros;
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::os::path::shown;
use crate::puzzle::Year;
use crate::toml_table::table_at;
use std::path::{Path, PathBuf};
use toml_edit::{Array, DocumentMut, value};

/// The site's author asks that inputs and puzzle text are not published.
const IGNORED: [&str; 3] = ["target/", "input/", ".env"];

const DEPENDENCIES: &str = "\n[dependencies]\naoc-runner = \"0.3\"\naoc-runner-derive = \"0.3\"\n";

const ROOT_SECTIONS: &str = r#"
# `cargo aoc init -y YEAR` adds a year here. cargo-aoc builds a package of its own under target/.
[workspace]
exclude = ["target"]

# An overflow stops a run instead of giving a wrong answer, and costs a benchmark nothing.
[profile.release]
overflow-checks = true

# Dependencies are then the same for runs and for benchmarks, and are compiled once.
[profile.release.package."*"]
overflow-checks = false

[profile.bench]
overflow-checks = false
"#;

pub struct Plan<'a> {
    pub folder: &'a Path,
    pub year: Year,
    /// With a solved day 2.
    pub demo: bool,
    /// The manifest is written for the published ones either way, and switched afterwards.
    pub macros: Macros,
    /// The root of the workspace that it joins.
    pub workspace: Option<&'a Path>,
}

/// What the package for `year` is called.
pub fn package_name(year: Year) -> String {
    format!("aoc-{year}")
}

/// The root of the workspace that a package in `folder` would belong to.
pub fn workspace_around(folder: &Path) -> Option<&Path> {
    let is_root =
        |folder: &&Path| read_manifest(folder).is_ok_and(|it| it.contains_key("workspace"));
    folder.ancestors().find(is_root)
}

fn read_manifest(folder: &Path) -> Result<DocumentMut> {
    let path = folder.join("Cargo.toml");
    std::fs::read_to_string(&path)
        .and_then(|text| text.parse().map_err(std::io::Error::other))
        .on_file(Exit::Project, "read", &path)
}

impl Plan<'_> {
    /// Writes the files, and returns those that were there already and were left.
    pub fn write(&self) -> Result<Vec<PathBuf>> {
        let year = self.year;
        let in_the_way =
            ["Cargo.toml", "src/lib.rs", "src/day2.rs"].map(|name| self.folder.join(name));
        if let Some(path) = in_the_way.iter().find(|path| path.exists()) {
            let hint = "name a new folder: `cargo aoc init DIR`. To add a year to a project, give \
                        its Cargo.toml a [workspace] line first";
            return Err(Exit::Usage.because(format!("{} exists already", shown(path)), hint));
        }
        self.ignore_private_files()?;

        let days = if self.demo { "pub mod day2;\n\n" } else { "" };
        let lib = format!(
            "//! Advent of Code {year}.\n\n{days}aoc_runner_derive::aoc_lib! {{ year = {year} }}\n"
        );
        let mut files = vec![(self.folder.join("src/lib.rs"), lib.as_str())];
        if self.demo {
            let examples = self.folder.join(format!("input/{year}/examples"));
            files.push((
                self.folder.join("src/day2.rs"),
                include_str!("../../templates/demo.rs.tpl"),
            ));
            files.push((examples.join("day2.txt"), "A Y\nB X\nC Z\n"));
            files.push((examples.join("day2.toml"), "part1 = \"15\"\npart2 = \"12\"\n"));
        }
        let top = self.workspace.unwrap_or(self.folder);
        files.push((top.join(".env.example"), include_str!("../../templates/env.example")));
        let [launch, tasks] =
            ["launch", "tasks"].map(|name| top.join(format!(".vscode/{name}.json")));
        files.push((launch, include_str!("../../templates/vscode-launch.json")));
        files.push((tasks, include_str!("../../templates/vscode-tasks.json")));
        if self.macros == Macros::Published {
            let settings = include_str!("../../templates/vscode-settings.json");
            files.push((top.join(".vscode/settings.json"), settings));
        }
        let manifest = format!(
            "[package]\nname = \"{}\"\nversion = \"0.1.0\"\nedition = \"2024\"\npublish = false\n{DEPENDENCIES}{}",
            package_name(year),
            if self.workspace.is_some() { "" } else { ROOT_SECTIONS }
        );
        files.push((self.folder.join("Cargo.toml"), &manifest));

        let mut left = Vec::new();
        for (path, text) in files {
            let is_new = files::create(&path, text).on_file(Exit::Project, "write", &path)?;
            if !is_new && !std::fs::read(&path).is_ok_and(|theirs| theirs == text.as_bytes()) {
                left.push(path);
            }
        }
        Ok(left)
    }

    /// Adds to a `.gitignore` that is there.
    fn ignore_private_files(&self) -> Result<()> {
        let append = |folder: &Path, patterns: &[&str]| {
            let path = folder.join(".gitignore");
            let mut content = files::read_if_present(&path)
                .on_file(Exit::Project, "read", &path)?
                .unwrap_or_default();
            let old = String::from_utf8_lossy(&content).into_owned();
            for pattern in
                patterns.iter().filter(|&&pattern| !old.lines().any(|line| line == pattern))
            {
                content.extend(content.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
                content.extend(format!("{pattern}\n").bytes());
            }
            files::replace(&path, content).on_file(Exit::Project, "write", &path)
        };
        append(self.folder, &IGNORED)?;
        // `.env.example` invites a `.env` at the workspace's root.
        self.workspace.map_or(Ok(()), |root| append(root, &[".env"]))
    }

    /// Enters the package in the manifest at `root`, as a member unless a glob `is_member` already.
    pub fn join(&self, root: &Path, is_member: bool) -> Result<()> {
        let path = root.join("Cargo.toml");
        let _lock = files::lock_for(&path).on_file(Exit::Project, "lock", &path)?;
        let mut manifest = read_manifest(root)?;
        if !is_member && let Some(workspace) = manifest["workspace"].as_table_like_mut() {
            let parts = self
                .folder
                .strip_prefix(root)
                .unwrap_or(self.folder)
                .iter()
                .map(|part| part.to_string_lossy());
            let members = workspace.entry("members").or_insert(value(Array::new()));
            members
                .as_array_mut()
                .into_iter()
                .for_each(|members| members.push(parts.clone().collect::<Vec<_>>().join("/")));
        }
        // Only the root's profiles count. Setting the checks by name leaves the other years alone.
        let checks = |profile: &str| {
            manifest.get("profile")?.get(profile)?.get("overflow-checks")?.as_bool()
        };
        if (checks("release"), checks("bench")) != (Some(true), Some(false)) {
            for (profile, is_checked) in [("release", true), ("bench", false)] {
                let place = ["profile", profile, "package", &package_name(self.year)];
                if let Some(table) = table_at(manifest.as_table_mut(), &place) {
                    table.insert("overflow-checks", value(is_checked));
                }
            }
        }
        files::replace(&path, manifest.to_string()).on_file(Exit::Project, "write", &path)
    }
}
