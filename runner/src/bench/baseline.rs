//! Earlier measurements, kept to compare with.

use super::{Measurement, Setup};
use crate::failure::{Exit, OnFile, Result, join};
use crate::os::files;
use crate::os::path::shown;
use crate::puzzle::SolverId;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Content {
    version: u64,
    entries: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    setup: Setup,
    measurement: Measurement,
}

impl Entry {
    fn is_of(&self, setup: &Setup, solver: &SolverId, input_key: &str) -> bool {
        let own = &self.measurement;
        self.setup == *setup && own.solver == *solver && own.input_key == input_key
    }
}

/// A named baseline, or the latest measurement of everything.
pub struct Baseline {
    path: PathBuf,
    entries: Vec<Entry>,
}

impl Baseline {
    /// Opens the baseline called `name` in `folder`, which is empty if it was never saved.
    pub fn open(folder: &Path, name: Option<&str>) -> Result<Self> {
        let path = folder
            .join(name.map_or("last.json".to_owned(), |name| format!("baselines/{name}.json")));
        Ok(Self { entries: read(&path)?, path })
    }

    /// As [`Self::open`], for one that the user expects to be there.
    pub fn open_saved(folder: &Path, name: &str) -> Result<Self> {
        let baseline = Self::open(folder, Some(name))?;
        if !baseline.entries.is_empty() {
            return Ok(baseline);
        }
        let names = saved_names(folder);
        let others = if names.is_empty() {
            String::new()
        } else {
            format!(", or use one of: {}", join(names, ", "))
        };
        Err(Exit::Usage.because(
            format!("there is no baseline called {name}"),
            format!("save it with `--save-baseline {name}`{others}"),
        ))
    }

    pub fn comparable(
        &self,
        setup: &Setup,
        solver: &SolverId,
        input_key: &str,
    ) -> Option<&Measurement> {
        self.entries
            .iter()
            .find(|entry| entry.is_of(setup, solver, input_key))
            .map(|entry| &entry.measurement)
    }

    /// Replaces what is comparable with `measurements`, and keeps the rest.
    pub fn save(&self, setup: &Setup, measurements: &[Measurement]) -> Result<()> {
        let path = &self.path;
        let _lock = files::lock_for(path).on_file(Exit::Input, "lock", path)?;
        let mut entries = read(path)?;
        entries.retain(|entry| {
            !measurements.iter().any(|new| entry.is_of(setup, &new.solver, &new.input_key))
        });
        entries.extend(
            measurements.iter().map(|new| Entry { setup: setup.clone(), measurement: new.clone() }),
        );
        let write =
            || files::replace(path, serde_json::to_vec(&Content { version: VERSION, entries })?);
        write().on_file(Exit::Input, "write", path)
    }
}

fn saved_names(folder: &Path) -> Vec<String> {
    let files = std::fs::read_dir(folder.join("baselines")).into_iter().flatten().flatten();
    let name = |file: std::fs::DirEntry| {
        Some(file.file_name().to_str()?.strip_suffix(".json")?.to_owned())
    };
    let mut names: Vec<_> = files.filter_map(name).collect();
    names.sort();
    names
}

/// The digests of the programs that any baseline in `folder` was measured with.
pub(super) fn programs_in_use(folder: &Path) -> Result<Vec<String>> {
    let names = saved_names(folder);
    let mut programs = Vec::new();
    for name in names.iter().map(|name| Some(name.as_str())).chain([None]) {
        let entries = Baseline::open(folder, name)?.entries;
        programs.extend(entries.into_iter().map(|entry| entry.measurement.program));
    }
    Ok(programs)
}

fn read(path: &Path) -> Result<Vec<Entry>> {
    let Some(bytes) = files::read_if_present(path).on_file(Exit::Input, "read", path)? else {
        return Ok(Vec::new());
    };
    let refuse = |state: &str, hint| {
        Exit::Input.because(
            format!("the baseline {} is {state}, and was left as it is", shown(path)),
            hint,
        )
    };
    let value: serde_json::Value = serde_json::from_slice(&bytes).unwrap_or_default();
    if value["version"].as_u64() > Some(VERSION) {
        return Err(refuse("from a newer version of this tool", "update cargo-aoc"));
    }
    let content = serde_json::from_value::<Content>(value);
    content
        .map(|content| content.entries)
        .map_err(|_| refuse("damaged", "remove it to start a new one"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    /// Later versions must go on reading this.
    const FORMAT_1: &str = r#"{"version":1,"entries":[{
        "setup":{"cpu":"c","compiler":"r","profile":"bench","features":""},
        "measurement":{"solver":{"day":2,"part":1,"name":null},"input_key":"k","program":"p","cold":9.0,
            "generator":{"processes":[2.0,4.0],"floor":1.5},"runner":{"processes":[5.0,5.0],"floor":4.5}}}]}"#;

    #[test]
    fn format_1_opens_and_compares_only_like_with_like() {
        let folder = folder_with(&[("baselines/old.json", FORMAT_1)]);
        let baseline = Baseline::open_saved(folder.path(), "old").unwrap();
        let Entry { setup, measurement } = &baseline.entries[0];
        let find = |setup, key| {
            baseline.comparable(setup, &measurement.solver, key).map(Measurement::total_nanos)
        };
        let other_machine = Setup { cpu: "other".into(), ..setup.clone() };
        assert_eq!(
            [find(setup, "k"), find(setup, "other"), find(&other_machine, "k")],
            [Some(8.0), None, None]
        );
    }

    #[test]
    fn a_newer_or_damaged_baseline_is_refused() {
        for (content, state) in [("{\"version\":2}", "newer"), ("{", "damaged")] {
            let failure =
                Baseline::open(folder_with(&[("last.json", content)]).path(), None).err().unwrap();
            assert!(failure.message.contains(state), "{failure:?}");
        }
    }
}
