//! Runs this repository's days through the runner: on their examples, and on real inputs.
//!
//! `AOC_INPUTS` names a folder with `dayN.txt` files and `answers.tsv` (day, part and answer on
//! each line), or a folder of such folders. Without it, that test shows as ignored.

use libtest_mimic::{Arguments, Failed, Trial};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let mut trials = vec![Trial::test("every_example_gives_its_answers", examples)];
    match std::env::var_os("AOC_INPUTS") {
        Some(folder) => trials.extend(sets(&repository().join(folder)).into_iter().map(|set| {
            let name = format!("real_inputs::{}", set.file_name().unwrap().display());
            Trial::test(name, move || real_inputs(&set))
        })),
        None => trials.push(
            Trial::test("real_inputs", || Err("set AOC_INPUTS".into())).with_ignored_flag(true),
        ),
    }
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
        // The first end-to-end test's, where the macros are compiled already.
        .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("0"))
        .env("AOC_BASE_URL", "http://127.0.0.1:1")
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .collect::<Result<_, _>>()?)
}

fn examples() -> Result<(), Failed> {
    let records = aoc(&["--all", "--example"])?;
    assert!(records.len() >= 49, "{records:?}");
    assert!(records.iter().all(|record| record["correct"] == true), "{records:?}");
    Ok(())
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
