//! Sleigh's macros beside the published ones: the first answer, an edit, and a solver's own time.
//!
//! `AOC_INPUTS` may name a folder with `day2.txt`; without it the example is used. The two kinds
//! take turns, so that a slow spell of the machine falls on both alike.

use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const KINDS: [&str; 2] = ["aoc-runner", "sleigh"];
const START_ROUNDS: usize = 3;
const EDIT_ROUNDS: usize = 15;
const BENCH_ROUNDS: usize = 7;

/// Each case's measurements, with the published macros and with ours.
type Table = BTreeMap<String, [Vec<f64>; 2]>;

fn main() -> Result<()> {
    // Outside the checkout, whose alias and workspace a project would inherit.
    let home = tempfile::tempdir()?;
    println!("| Case | Published | Sleigh's | Ratio |\n|---|--:|--:|--:|");
    show(first_answers(home.path())?, "s");
    let years = [year(home.path(), KINDS[0])?, year(home.path(), KINDS[1])?];
    show(edits(&years)?, "s");
    show(solver_times(&years)?, "µs");
    Ok(())
}

/// Prints each median, with the least and the most.
fn show(table: Table, unit: &str) {
    for (case, pair) in table {
        let [(theirs, their_text), (ours, our_text)] = pair.map(|mut all| {
            all.sort_by(f64::total_cmp);
            let (median, least, most) = (all[all.len() / 2], all[0], all[all.len() - 1]);
            (median, format!("{median:.3} {unit} ({least:.3} to {most:.3})"))
        });
        println!("| {case} | {their_text} | {our_text} | {:.2} |", theirs / ours);
    }
}

fn first_answers(home: &Path) -> Result<Table> {
    let mut times = [Vec::new(), Vec::new()];
    for round in 0..START_ROUNDS {
        for (kind, times) in KINDS.iter().zip(&mut times) {
            let name = format!("{kind}-{round}");
            let start = Instant::now();
            aoc(home, &format!("init {name} -y 2022 --demo --macros {kind}"))?;
            let printed = aoc(&home.join(name), "-d 2 --example")?;
            times.push(start.elapsed().as_secs_f64());
            assert!(printed.contains("Day 2 - Part 1 : 15"), "{printed}");
        }
    }
    Ok([("From `init --demo` to the first answer".to_owned(), times)].into())
}

fn edits(years: &[PathBuf; 2]) -> Result<Table> {
    let source = fs::read_to_string(original("src/day2.rs"))?;
    let head = source.lines().find(|line| line.starts_with("pub fn part1(")).ok_or("no part1")?;
    let mut times = [Vec::new(), Vec::new()];
    // The first two rounds fill the caches.
    for round in 0..EDIT_ROUNDS + 2 {
        let edited = source.replace(head, &format!("{head}std::hint::black_box({round});"));
        let mut answers = Vec::new();
        for (year, times) in years.iter().zip(&mut times) {
            fs::write(year.join("src/day2.rs"), &edited)?;
            let start = Instant::now();
            let printed = aoc(year, "-d 2")?;
            times.extend((round >= 2).then(|| start.elapsed().as_secs_f64()));
            answers.push(printed.lines().filter(|it| it.starts_with("Day")).collect::<String>());
        }
        assert!(!answers[0].is_empty() && answers[0] == answers[1], "{answers:?}");
    }
    for year in years {
        fs::write(year.join("src/day2.rs"), &source)?;
    }
    Ok([("From an edit of day 2 to its answer, among 25 days".to_owned(), times)].into())
}

fn solver_times(years: &[PathBuf; 2]) -> Result<Table> {
    let mut table = Table::new();
    for _ in 0..BENCH_ROUNDS {
        for (kind, year) in years.iter().enumerate() {
            for line in aoc(year, "bench -d 2 -p 1 --json")?.lines() {
                let record: Value = serde_json::from_str(line)?;
                let name = record["name"].as_str().unwrap_or("default");
                let nanos = record["total_ns"].as_f64().ok_or("a time is missing")?;
                table.entry(format!("`bench -d 2 -p 1`, {name}")).or_default()[kind]
                    .push(nanos / 1e3);
            }
        }
    }
    Ok(table)
}

/// A project with this repository's days.
fn year(home: &Path, kind: &str) -> Result<PathBuf> {
    aoc(home, &format!("init {kind} -y 2022 --macros {kind}"))?;
    let root = home.join(kind);
    copy_tree(&original("src"), &root.join("src"))?;
    let inputs = env::var_os("AOC_INPUTS").unwrap_or("input/2022/examples".into());
    fs::create_dir_all(root.join("input/2022"))?;
    fs::write(root.join("input/2022/day2.txt"), fs::read(original(inputs).join("day2.txt"))?)?;

    let read = |path: PathBuf| -> Result<toml::Table> { Ok(fs::read_to_string(path)?.parse()?) };
    let (mut manifest, days) = (read(root.join("Cargo.toml"))?, read(original("Cargo.toml"))?);
    let own = manifest["dependencies"].as_table_mut().ok_or("no dependencies")?;
    for (name, entry) in days["dependencies"].as_table().into_iter().flatten() {
        if entry.get("optional").is_none() {
            own.entry(name).or_insert(entry.clone());
        }
    }
    fs::write(root.join("Cargo.toml"), manifest.to_string())?;
    Ok(root)
}

fn original(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn copy_tree(from: &Path, to: &Path) -> Result<()> {
    if !from.is_dir() {
        return Ok(fs::copy(from, to).map(drop)?);
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        copy_tree(&from.join(&name), &to.join(name))?;
    }
    Ok(())
}

/// What a successful `cargo aoc` prints.
fn aoc(folder: &Path, arguments: &str) -> Result<String> {
    let output = Command::new(env!("CARGO_BIN_EXE_cargo-aoc"))
        .args(arguments.split(' '))
        .current_dir(folder)
        .env_remove("CARGO_TARGET_DIR")
        .env_remove("LD_LIBRARY_PATH")
        .env("AOC_BASE_URL", "http://127.0.0.1:1")
        .output()?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(format!("cargo aoc {arguments}: {said}").into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
