//! A throwaway project, with one `cargo aoc` installed for it.

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(PartialEq)]
pub enum Days {
    All,
    OnlyDay2,
}

pub struct Trial {
    /// Outside the checkout, or it would inherit the alias. It is kept, for the next time.
    root: PathBuf,
    installed_in: PathBuf,
}

pub struct Finished {
    pub seconds: f64,
    pub stdout: String,
}

impl Finished {
    pub fn answers(&self) -> String {
        self.stdout.lines().filter(|line| line.starts_with("Day")).collect()
    }

    pub fn records(&self) -> Result<Vec<Value>> {
        Ok(self.stdout.lines().map(serde_json::from_str).collect::<serde_json::Result<_>>()?)
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn original(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn copy_tree(from: &Path, to: &Path) -> Result<()> {
    if from.is_dir() {
        fs::create_dir_all(to)?;
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            copy_tree(&from.join(&name), &to.join(name))?;
        }
        return Ok(());
    }
    Ok(fs::write(to, fs::read(from).map_err(|error| format!("{}: {error}", from.display()))?)?)
}

impl Trial {
    /// A project with no files, and nothing built.
    pub fn empty(name: &str, executable: &Path) -> Result<Self> {
        let trial = Self::at(name, executable)?;
        if trial.root.exists() {
            fs::remove_dir_all(&trial.root)?;
        }
        Ok(trial)
    }

    fn at(name: &str, executable: &Path) -> Result<Self> {
        let root = env::temp_dir().join("aoc-sleigh-turnaround").join(name);
        Ok(Self { root, installed_in: executable.canonicalize()?.with_file_name("") })
    }

    /// A copy of the repository's days.
    pub fn new(name: &str, executable: &Path, days: Days) -> Result<Self> {
        let Self { root, installed_in } = Self::at(name, executable)?;
        fs::create_dir_all(root.join("input/2022"))?;
        copy_tree(&original("src"), &root.join("src"))?;
        // cargo-aoc would go to the real site for a missing input.
        let inputs = original(env::var_os("AOC_INPUTS").unwrap_or("input/2022".into()));
        for name in (1..=25).map(|day| format!("day{day}.txt")) {
            copy_tree(&inputs.join(&name), &root.join("input/2022").join(name))?;
        }

        // No profiles: cargo-aoc ignores them, and both must time the same code.
        let manifest = "[package]\nname = \"aoc-2022\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\
                        [dependencies]\naoc-runner = \"0.3\"\naoc-runner-derive = \"0.3\"\n";
        fs::write(root.join("Cargo.toml"), manifest)?;
        if days == Days::OnlyDay2 {
            let lib = fs::read_to_string(original("src/lib.rs"))?;
            let is_kept = |line: &&str| !line.starts_with("pub mod day") || line.contains("day2;");
            fs::write(
                root.join("src/lib.rs"),
                lib.split_inclusive('\n').filter(is_kept).collect::<String>(),
            )?;
        }
        Ok(Self { root, installed_in })
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.root.join(relative)
    }

    pub fn write(&self, path: &str, text: &str) -> Result<()> {
        let path = self.path(path);
        fs::create_dir_all(path.with_file_name(""))?;
        Ok(fs::write(path, text)?)
    }

    /// Makes `statement` the first in day 2's default solver for part 1.
    pub fn edit_part1(&self, statement: &str) -> Result<()> {
        let source = fs::read_to_string(original("src/day2.rs"))?;
        let head =
            source.lines().find(|line| line.starts_with("pub fn part1(")).ok_or("no part1")?;
        Ok(fs::write(
            self.root.join("src/day2.rs"),
            source.replace(head, &format!("{head}{statement}")),
        )?)
    }

    /// `cargo` with these arguments, as a player types it.
    pub fn command(&self, arguments: &str) -> Result<Command> {
        // Cargo looks in its own folder first, unless that is on the PATH, which it normally is.
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(
            [self.installed_in.clone()].into_iter().chain(env::split_paths(&path)),
        )?;
        let mut command = Command::new("cargo");
        command.args(arguments.split(' ')).current_dir(&self.root).env("PATH", path);
        command
            .env_remove("CARGO_TARGET_DIR")
            .env_remove("LD_LIBRARY_PATH")
            .env("AOC_BASE_URL", "http://127.0.0.1:1");
        Ok(command)
    }

    pub fn aoc(&self, arguments: &str) -> Result<Finished> {
        self.cargo(&format!("aoc {arguments}"))
    }

    pub fn cargo(&self, arguments: &str) -> Result<Finished> {
        let mut command = self.command(arguments)?;
        let start = Instant::now();
        let output = command.output()?;
        let seconds = start.elapsed().as_secs_f64();
        if !output.status.success() {
            return Err(
                format!("cargo {arguments}: {}", String::from_utf8_lossy(&output.stderr)).into()
            );
        }
        Ok(Finished { seconds, stdout: String::from_utf8(output.stdout)? })
    }

    /// What Criterion found in cargo-aoc's last benchmark of `solver`.
    pub fn criterion_estimates(&self, solver: &str) -> Result<Value> {
        let folder = self.root.join("target/aoc/aoc-autobench/target/criterion").join(solver);
        Ok(serde_json::from_slice(&fs::read(folder.join("new/estimates.json"))?)?)
    }
}
