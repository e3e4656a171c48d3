//! From an edit to its answer, beside a binary for each day. All 25 days are the same search.

use crate::trial::{Finished, Result, Trial, median};
use std::path::Path;

const ROUNDS: u32 = 45;
const DAY: u8 = 12;
/// Each of these gets one edit, which is its first.
const OTHER_DAYS: std::ops::RangeInclusive<u8> = 13..=23;
const IMAGES: u32 = 20_000;

/// A breadth-first search with `HashMap`, `HashSet` and `VecDeque`, which adds `EDIT` to its answer.
const SEARCH: &str = include_str!("search.rs.txt");

const MANIFEST: &str =
    "[package]\nname = \"advent_of_code\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";
const MACROS: &str = "[dependencies]\naoc-runner = \"0.3\"\naoc-runner-derive = \"0.3\"\n";

/// The least `main` that a binary needs, behind the macro of the popular template.
const TEMPLATE: &str = r#"#[macro_export]
macro_rules! solution {
    ($day:expr) => {
        fn main() {
            let input = std::fs::read_to_string(format!("data/inputs/{:02}.txt", $day)).unwrap();
            println!("Day {} - Part 1 : {}", $day, part_one(&input).unwrap());
            println!("Day {} - Part 2 : {}", $day, part_two(&input).unwrap());
        }
    };
}
"#;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Release,
    Debug,
    PublishedMacros,
    OwnMacros,
    Functions,
}

/// The two rivals come first.
const KINDS: [(Kind, &str); 5] = [
    (Kind::Release, "`cargo run --release --bin`"),
    (Kind::Debug, "`cargo run --bin`"),
    (Kind::PublishedMacros, "Sleigh, published macros"),
    (Kind::OwnMacros, "Sleigh, its own macros"),
    (Kind::Functions, "Sleigh, plain functions"),
];

struct Contestant {
    kind: Kind,
    trial: Trial,
}

impl Contestant {
    /// Returns once it has been built and run.
    fn new(kind: Kind, sleigh: &Path) -> Result<Self> {
        let trial = Trial::empty(&format!("edit-{kind:?}"), sleigh)?;
        let new = Self { kind, trial };
        let height =
            |x: u32, y: u32| char::from(b'a' + ((x * x / 7 + y * 3 + x * y / 5) % 6) as u8);
        let input: String =
            (0..40).flat_map(|y| (0..80).map(move |x| height(x, y)).chain(['\n'])).collect();
        let mut modules = String::new();
        for day in 1..=25 {
            new.write_day(day, 0)?;
            modules += &format!("pub mod day{day};\n");
            let path = match new.has_macros() {
                true => format!("input/2022/day{day}.txt"),
                false => format!("data/inputs/{day:02}.txt"),
            };
            new.trial.write(&path, &input)?;
        }
        if new.has_macros() {
            new.trial.write("Cargo.toml", &format!("{MANIFEST}{MACROS}"))?;
            modules += "aoc_runner_derive::aoc_lib! { year = 2022 }\n";
            new.trial.write("src/lib.rs", &modules)?;
        } else {
            new.trial.write("Cargo.toml", MANIFEST)?;
            new.trial.write(".cargo/config.toml", "[env]\nAOC_YEAR = \"2022\"\n")?;
            new.trial.write("src/lib.rs", TEMPLATE)?;
        }
        if kind == Kind::OwnMacros {
            new.trial.aoc("macros sleigh")?;
        }
        new.run(DAY).map(|_| new)
    }

    fn has_macros(&self) -> bool {
        matches!(self.kind, Kind::PublishedMacros | Kind::OwnMacros)
    }

    fn write_day(&self, day: u8, edit: u32) -> Result<()> {
        let source = SEARCH.replace("EDIT", &edit.to_string());
        if !self.has_macros() {
            let source = format!("advent_of_code::solution!({day});\n{source}");
            return self.trial.write(&format!("src/bin/{day:02}.rs"), &source);
        }
        let source = [1, 2].iter().fold(source, |source, part| {
            let attribute = format!("#[aoc_runner_derive::aoc(day{day}, part{part})]");
            source.replace(&format!("// PART {part}"), &attribute)
        });
        self.trial.write(&format!("src/day{day}.rs"), &source)
    }

    fn run(&self, day: u8) -> Result<Finished> {
        self.trial.cargo(&match self.kind {
            Kind::Release => format!("run --release --bin {day}"),
            Kind::Debug => format!("run --bin {day}"),
            _ => format!("aoc -d {day}"),
        })
    }

    fn build_all(&self) -> Result<Finished> {
        self.trial.cargo(match self.kind {
            Kind::Release => "build --release",
            Kind::Debug => "build",
            _ => "aoc --all",
        })
    }
}

/// Each contestant's median wait. They take turns, so that a slow spell falls on all alike.
fn waits(all: &[Contestant], edits: impl Iterator<Item = (u8, Option<u32>)>) -> Result<Vec<f64>> {
    let mut waits = vec![Vec::new(); all.len()];
    for (day, edit) in edits {
        let mut answers = Vec::new();
        for (contestant, waits) in all.iter().zip(&mut waits) {
            edit.map(|edit| contestant.write_day(day, edit)).transpose()?;
            let finished = contestant.run(day)?;
            waits.push(finished.seconds);
            answers.push(finished.answers());
        }
        if answers.iter().any(|answer| answer.is_empty() || *answer != answers[0]) {
            return Err(format!("the answers differ: {answers:?}").into());
        }
    }
    Ok(waits.into_iter().map(median).collect())
}

pub fn edits(sleigh: &Path) -> Result<()> {
    let all = KINDS.iter().map(|&(kind, _)| Contestant::new(kind, sleigh));
    let all = all.collect::<Result<Vec<_>>>()?;
    let later = waits(&all, (1..=ROUNDS).map(|edit| (DAY, Some(edit))))?;
    let unchanged = waits(&all, (1..=11).map(|_| (DAY, None)))?;
    all.iter().try_for_each(|contestant| contestant.build_all().map(drop))?;
    let first = waits(&all, OTHER_DAYS.map(|day| (day, Some(1))))?;
    for contestant in &all {
        (0..IMAGES).try_for_each(|at| contestant.trial.write(&format!("frames/{at}.png"), ""))?;
    }
    let crowded = waits(&all, (1..=11).map(|_| (DAY, None)))?;
    println!(
        "| Command | An edit | Against release | Against debug | First edit after all days | No edit | With {IMAGES} images |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (at, (_, name)) in KINDS.iter().enumerate() {
        let [release, debug] = [later[0], later[1]].map(|rival| rival / later[at]);
        let [later, first, unchanged, crowded] = [&later, &first, &unchanged, &crowded]
            .map(|waits| format!("{:.0} ms", waits[at] * 1e3));
        println!(
            "| {name} | {later} | {release:.2} | {debug:.2} | {first} | {unchanged} | {crowded} |"
        );
    }
    println!();
    Ok(())
}
