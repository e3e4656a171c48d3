//! `cargo aoc bench`

use super::Results;
use super::steps::{BenchOptions, Benchmark, Findings, Readme};
use super::view::{self, flame, html, readme};
use crate::build;
use crate::failure::{Exit, OnFile, Result, join};
use crate::os::path::shown;
use crate::os::{self, files};
use crate::run::flags::Solve;
use crate::run::options::{Printing, RunOptions};
use crate::session::Call;
use crate::session::context::Context;
use crate::term::{self, Audience};
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    pub solve: Solve,
    /// Write an HTML report, and open it
    #[arg(short, long)]
    pub open: bool,
    /// Also draw where each solver's time goes, as a flame graph (Linux only)
    #[arg(long)]
    pub flame: bool,
    /// Compare with this saved baseline [default: the last comparable benchmark]
    #[arg(long, value_name = "NAME", value_parser = baseline_name)]
    pub baseline: Option<String>,
    /// Save the results under this name
    #[arg(long, value_name = "NAME", value_parser = baseline_name)]
    pub save_baseline: Option<String>,
    /// Put the times into a table for each year in README.md
    #[arg(long, conflicts_with_all = ["part", "example", "input"])]
    pub readme: bool,
    /// Accepted for cargo-aoc's sake: generators are always timed
    #[arg(short, long, hide_short_help = true)]
    pub generator: bool,
}

impl Bench {
    pub fn settings(&self) -> BenchOptions {
        BenchOptions {
            solve: RunOptions { printing: Printing::OnFailure, ..self.solve.settings() },
            baseline: self.baseline.clone(),
            save_baseline: self.save_baseline.clone(),
            flame: self.flame,
        }
    }
}

/// It becomes a file's name.
fn baseline_name(text: &str) -> Result<String, &'static str> {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    let is_valid = is_plain && text.starts_with(char::is_alphanumeric);
    is_valid
        .then(|| text.to_owned())
        .ok_or("start with a letter or digit, and add only those, `-`, `_` and `.`")
}

pub fn bench(call: &Call, flags: &Bench) -> Result<Exit> {
    let (mut years, mut folder) = (Vec::new(), PathBuf::new());
    let mut bench_year = |context: &Context| {
        folder = match call.is_for_every_year {
            true => build::sleigh_folder(&context.project.target_folder),
            false => context.home(),
        };
        let (results, exit) = bench_year(context, flags, call.audience)?;
        years.extend(results);
        Ok(exit)
    };
    let exit = if flags.solve.all() {
        call.in_each_year(bench_year)
    } else {
        bench_year(&call.context()?)
    }?;
    if flags.open && !years.is_empty() {
        let path = keep_picture(folder.join("report.html"), &html::report(&years))?;
        term::did("Wrote", shown(&path));
        open(&path);
    }
    Ok(exit)
}

/// There are no results if nothing could be measured.
fn bench_year(
    context: &Context,
    flags: &Bench,
    audience: Audience,
) -> Result<(Option<Results>, Exit)> {
    let settings = flags.settings();
    let benchmark = Benchmark::prepare(context, &settings)?;
    let readme = flags.readme.then(|| Readme::open(context)).transpose()?;
    let Findings { results, unranked, incomplete, exit } = benchmark.run()?;
    view::show_unranked(results.year, &unranked, audience);
    if results.ranked.is_empty() {
        return Ok((None, exit));
    }
    view::show(&results, flags.solve.all(), audience);
    benchmark.save(&results)?;

    if let Some(graph) = flame::graph(&results) {
        let path = keep_picture(context.home().join("flame.svg"), &graph)?;
        view::show_flame_path(&path, audience);
        if flags.open {
            open(&path);
        }
    }
    if let Some(file) = readme {
        let mut rows = file.rows(&results);
        rows.retain(|row| !incomplete.contains(&row.best.day));
        if !incomplete.is_empty() {
            let days = join(&incomplete, ", ");
            term::note(format_args!(
                "a part was not measured, so the README keeps its row for day {days}"
            ));
        }
        if !rows.is_empty() {
            file.update(|old| readme::tables(old, file.is_for_one_year, &rows, &results))?;
        }
        if rows.iter().any(|row| row.title.is_none()) {
            term::note(
                "some days have no title, as their text is not here; `cargo aoc sync` fetches it",
            );
        }
    }
    Ok((Some(results), exit))
}

fn keep_picture(path: PathBuf, content: &str) -> Result<PathBuf> {
    files::refresh(&path, content).on_file(Exit::Project, "write", &path)?;
    Ok(path)
}

fn open(path: &Path) {
    if let Err(error) = os::browser::open(path) {
        term::note(format_args!("could not open a browser ({error}); open that file yourself"));
    }
}
