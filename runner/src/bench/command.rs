//! `cargo aoc bench`

use super::steps::{BenchOptions, Benchmark, Findings, Readme};
use super::view::{self, flame, html, readme};
use crate::failure::{Exit, Result};
use crate::os;
use crate::os::path::shown;
use crate::run::flags::Solve;
use crate::run::options::{Printing, RunOptions};
use crate::session::Call;
use crate::session::context::Context;
use crate::term::{self, Audience};
use clap::Args;
use std::path::Path;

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
    /// Keep a table of the year's times in the package's README.md
    #[arg(long, requires = "all", conflicts_with_all = ["day", "part", "example", "input"])]
    pub readme: bool,
    /// Accepted for cargo-aoc's sake: generators are always timed
    #[arg(short, long)]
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

pub fn bench(call: &Call, arguments: &Bench) -> Result<Exit> {
    let bench_year = |context: &Context| bench_year(context, arguments, call.audience);
    if arguments.solve.all() { call.in_each_year(bench_year) } else { bench_year(&call.context()?) }
}

fn bench_year(context: &Context, arguments: &Bench, audience: Audience) -> Result<Exit> {
    let settings = arguments.settings();
    let benchmark = Benchmark::prepare(context, &settings)?;
    let readme = arguments.readme.then(|| Readme::open(context)).transpose()?;
    let Findings { results, unranked, is_complete, exit } = benchmark.run()?;
    view::show_unranked(results.year, &unranked, audience);
    if results.ranked.is_empty() {
        return Ok(exit);
    }
    view::show(&results, arguments.solve.all(), audience);
    benchmark.save(&results)?;

    if arguments.open {
        let path = benchmark.keep_picture("report.html", &html::report(&results))?;
        term::did("Wrote", shown(&path));
        open(&path);
    }
    if let Some(graph) = flame::graph(&results) {
        let path = benchmark.keep_picture("flame.svg", &graph)?;
        view::show_flame_path(&path, audience);
        if arguments.open {
            open(&path);
        }
    }
    match readme {
        Some(readme) if is_complete => {
            let rows = readme.rows(&results);
            readme.update(&readme::table(&rows, &results))?;
            if rows.iter().any(|row| row.title.is_none()) {
                term::note(
                    "some days have no title, as their text is not here; `cargo aoc sync` fetches it",
                );
            }
        }
        Some(_) => term::note("the README was left as it is, since its table would be incomplete"),
        None => {}
    }
    Ok(exit)
}

fn open(path: &Path) {
    if let Err(error) = os::browser::open(path) {
        term::note(format_args!("could not open a browser ({error}); open that file yourself"));
    }
}
