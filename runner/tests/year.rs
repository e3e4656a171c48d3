//! Runs this repository's days through the runner, on real inputs.
//!
//! `AOC_INPUTS` names a folder with `dayN.txt` files and `answers.tsv` (day, part and answer on
//! each line), or a folder of such folders. Without it, the test shows as ignored.

use libtest_mimic::{Arguments, Failed, Trial};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let trial = |set: PathBuf| {
        let name = format!("real_inputs::{}", set.file_name().unwrap().display());
        Trial::test(name, move || real_inputs(&set))
    };
    let trials = match std::env::var_os("AOC_INPUTS") {
        Some(folder) => sets(&repository().join(folder)).into_iter().map(trial).collect(),
        None => vec![
            Trial::test("real_inputs", || Err("set AOC_INPUTS".into())).with_ignored_flag(true),
        ],
    };
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn sets(folder: &Path) -> Vec<PathBuf> {
    let children =
        folder.read_dir().expect("AOC_INPUTS names a folder").map(|entry| entry.unwrap().path());
    let sets: Vec<_> =
        children.chain([folder.to_owned()]).filter(|it| it.join("answers.tsv").exists()).collect();
    assert!(!sets.is_empty(), "there is no answers.tsv in or below {}", folder.display());
    sets
}

/// The records of a run that succeeded.
fn aoc(arguments: &[&str]) -> Result<Vec<Value>, Failed> {
    let output = Command::new(env!("CARGO_BIN_EXE_cargo-aoc"))
        .args(arguments)
        .arg("--json")
        .current_dir(repository())
        .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("year"))
        .env("AOC_BASE_URL", "http://127.0.0.1:1")
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .collect::<Result<_, _>>()?)
}

fn real_inputs(set: &Path) -> Result<(), Failed> {
    let answers = std::fs::read_to_string(set.join("answers.tsv"))?;
    assert!(!answers.trim().is_empty());
    for line in answers.lines() {
        let [day, part, answer] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(line.into());
        };
        let input = set.join(format!("day{day}.txt"));
        let records = aoc(&["-d", day, "-p", part, "-i", &input.to_string_lossy()])?;
        assert!(
            !records.is_empty() && records.iter().all(|it| it["answer"] == answer),
            "{line}: {records:?}"
        );
    }
    Ok(())
}
