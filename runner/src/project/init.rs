//! Writes a new project, or a new year's member of a workspace.

use super::locate::package_name;
use super::macros::{self, Macros};
use super::scaffold::{self, Change, NewYear, Plan};
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::os::path::shown;
use crate::puzzle::Year;
use std::path::Path;
use toml_edit::DocumentMut;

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

pub struct NewPackage<'a> {
    pub folder: &'a Path,
    pub year: Year,
    /// With a solved day 2.
    pub demo: bool,
    /// The manifest is written for the published ones either way, and switched afterwards.
    pub macros: Macros,
    /// The root of the workspace that it joins.
    pub workspace: Option<&'a Path>,
    /// It starts as the workspace's last year is, and not with the usual files.
    pub like_last: Option<&'a NewYear>,
}

/// The root of the workspace that a package in `folder` would belong to.
pub fn workspace_around(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| {
        let text = std::fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
        text.parse::<DocumentMut>().is_ok_and(|manifest| manifest.contains_key("workspace"))
    })
}

impl NewPackage<'_> {
    pub fn name(&self) -> String {
        self.like_last.map_or_else(|| package_name(self.year), |new| new.name.clone())
    }

    pub fn write(&self) -> Result<Vec<Change>> {
        let in_the_way =
            ["Cargo.toml", "src/lib.rs", "src/day2.rs"].map(|name| self.folder.join(name));
        if let Some(path) = in_the_way.iter().find(|path| path.exists()) {
            let hint = "name a new folder: `cargo aoc init DIR`";
            return Err(Exit::Usage.because(format!("{} exists already", shown(path)), hint));
        }
        let root = self.workspace.unwrap_or(self.folder).join("Cargo.toml");
        let _lock = files::lock_for(&root).on_file(Exit::Project, "lock", &root)?;
        let mut plan = Plan::default();
        if self.workspace.is_some() {
            self.plan_root(&root, &mut plan);
        }
        match self.like_last {
            Some(new) => new.plan(&mut plan),
            None => self.plan_usual_files(&mut plan),
        }
        self.workspace.iter().for_each(|root| scaffold::join(self.folder, root, &mut plan));
        let changes = plan.write()?;
        self.ignore_private_files().map(|()| changes)
    }

    fn plan_usual_files(&self, plan: &mut Plan) {
        let (year, folder, top) = (self.year, self.folder, self.workspace.unwrap_or(self.folder));
        let days = if self.demo { "pub mod day2;\n\n" } else { "" };
        let lib = format!(
            "//! Advent of Code {year}.\n\n{days}aoc_runner_derive::aoc_lib! {{ year = {year} }}\n"
        );
        let manifest = format!(
            "[package]\nname = \"{}\"\nversion = \"0.1.0\"\nedition = \"2024\"\npublish = false\n{DEPENDENCIES}{}",
            package_name(year),
            if self.workspace.is_some() { "" } else { ROOT_SECTIONS }
        );
        let mut files = vec![
            (folder.join("src/lib.rs"), lib.as_str()),
            (top.join(".env.example"), include_str!("../../templates/env.example")),
            (top.join(".vscode/launch.json"), include_str!("../../templates/vscode-launch.json")),
            (top.join(".vscode/tasks.json"), include_str!("../../templates/vscode-tasks.json")),
        ];
        if self.macros == Macros::Published {
            files.push((
                top.join(".vscode/settings.json"),
                include_str!("../../templates/vscode-settings.json"),
            ));
        }
        if self.demo {
            let examples = folder.join(format!("input/{year}/examples"));
            files.push((folder.join("src/day2.rs"), include_str!("../../templates/demo.rs.tpl")));
            files.push((examples.join("day2.txt"), "A Y\nB X\nC Z\n"));
            files.push((examples.join("day2.toml"), "part1 = \"15\"\npart2 = \"12\"\n"));
        }
        files.push((folder.join("Cargo.toml"), &manifest));
        for (path, text) in files {
            if plan.read(&path).is_some_and(|theirs| theirs != text) {
                plan.remark(Change::Kept(path.clone()));
            }
            plan.create(&path, text.to_owned());
        }
    }

    /// Makes the manifest at `path` that of a workspace, whose profiles check the new year for overflow.
    fn plan_root(&self, path: &Path, plan: &mut Plan) {
        let text = plan.read(path).unwrap_or_default();
        let manifest = text.parse::<DocumentMut>().unwrap_or_default();
        let mut added = String::new();
        if !manifest.contains_key("workspace") {
            added += &format!("\n[workspace]\nexclude = [\"target\", \"{}\"]\n", macros::FOLDER);
        }
        // Only the root's profiles count. Setting the checks by name leaves the other years alone.
        let checks = |profile: &str| {
            manifest.get("profile")?.get(profile)?.get("overflow-checks")?.as_bool()
        };
        if (checks("release"), checks("bench")) != (Some(true), Some(false)) {
            for (profile, is_checked) in [("release", true), ("bench", false)] {
                added += &format!(
                    "\n[profile.{profile}.package.{}]\noverflow-checks = {is_checked}\n",
                    self.name()
                );
            }
        }
        let new = format!("{text}{}", scaffold::with_line_ends_of(&text, &added));
        if new != text && new.parse::<DocumentMut>().is_ok() {
            plan.edit("it to the workspace in", path, new);
        }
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
}
