//! A benchmark's results as a table.

pub mod flame;
pub mod html;
mod json;
pub mod readme;

use super::{Change, Ranked, Results, Stage};
use crate::os::path::shown;
use crate::puzzle::Year;
use crate::puzzle::outcome::Run;
use crate::run::summary;
use crate::term::table::Table;
use crate::term::{self, Audience, BAD, BOLD, DIM, GOOD, paint, run, units};
use std::path::Path;

/// The solvers that were not measured, with the reason where they have one of their own.
pub fn show_unranked(year: Year, runs: &[Run], audience: Audience) {
    for run in runs {
        if audience == Audience::Json {
            term::json::run(year, run);
        }
        run::complain(run);
    }
}

/// The path is a result, but among records it would be a line that is not JSON.
pub fn show_flame_path(path: &Path, audience: Audience) {
    match audience {
        Audience::Json => term::did("Wrote", shown(path)),
        _ => term::line(format_args!("Flame graph: {}", shown(path))),
    }
}

pub fn show(results: &Results, is_whole_year: bool, audience: Audience) {
    if audience == Audience::Json {
        results.ranked.iter().for_each(|ranked| json::records(results.year, ranked));
    } else {
        table(results);
        totals(results, is_whole_year);
    }
    // An answer that contradicts a mere guess is timed all the same.
    results.ranked.iter().flat_map(Ranked::runs).for_each(run::complain);
    for ranked in results.ranked.iter().filter(|ranked| ranked.measurement.is_of_first_calls) {
        term::warn(format_args!(
            "{} skips most of its work when it is called again, so only first calls count for \
             it; it may keep a result in a static or in its input",
            ranked.run.solver
        ));
    }
    if results.baseline.is_some() && results.ranked.iter().all(|ranked| ranked.change.is_none()) {
        term::note(
            "the baseline has nothing for these solvers with this input, compiler, profile, \
             features and CPU",
        );
    }
    if results.was_machine_busy() {
        term::note("the solvers often had to wait for a free core, so these times may be too high");
    }
}

fn table(results: &Results) {
    let first = &results.ranked[0].run;
    let is_one_day = results.ranked.iter().all(|ranked| ranked.run.solver.day == first.solver.day);
    let input = if is_one_day { format!("  {}", first.input) } else { String::new() };
    let title = summary::title(results.year, results.ranked.iter().map(|ranked| &ranked.run));
    term::line(title + &paint(DIM, input));

    let change = format!("Against {}", baseline(results));
    let headings = [
        ">Day",
        ">Part",
        "Variant",
        "Input",
        ">Generator",
        ">Solver",
        ">Total",
        ">Spread",
        ">Cold",
        ">Allocs",
        ">Peak heap",
        ">Rank",
        &change,
    ];
    let mut table = Table::new(&headings);
    for variants in Ranked::by_field(&results.ranked) {
        for ranked in variants {
            let Ranked { run, measurement, change, heap, .. } = ranked;
            let has_name = variants.len() > 1 || run.solver.name.is_some();
            // A program is timed as a whole.
            let stage = |time| if run.is_of_program() { String::new() } else { units::nanos(time) };
            table.row([
                run.solver.day.to_string(),
                part(ranked),
                if has_name { run.solver.variant().to_owned() } else { String::new() },
                summary::example_label(run),
                stage(measurement.generator.median()),
                stage(measurement.runner.median()),
                paint(BOLD, units::nanos(measurement.total_nanos())),
                spread(ranked),
                units::nanos(measurement.cold),
                heap.map(|heap| units::count(heap.allocations)).unwrap_or_default(),
                heap.map(|heap| units::bytes(heap.peak_bytes)).unwrap_or_default(),
                rank(ranked, variants),
                change.map(painted).unwrap_or_default(),
            ]);
        }
    }
    table.print();
}

/// What each of the two totals adds up.
pub(super) const DEFAULTS: &str = "with each part's default variant and its generator";
pub(super) const FASTEST: &str = "with each part's fastest variant, and a shared generator once";

/// The total that a README leads with, unless it reads the same as that of the default variants.
pub(super) fn fastest_total(results: &Results) -> Option<String> {
    let fastest = units::nanos(results.fastest_nanos);
    (fastest != units::nanos(results.total_nanos())).then_some(fastest)
}

fn totals(results: &Results, is_whole_year: bool) {
    let total = |time: &str| paint(BOLD, format_args!("Total {time}"));
    let defaults = total(&units::nanos(results.total_nanos()));
    match fastest_total(results).filter(|_| is_whole_year) {
        Some(fastest) => {
            term::line(format_args!("{defaults} {DEFAULTS}"));
            term::line(format_args!("{} {FASTEST}", total(&fastest)));
        }
        None => term::line(defaults),
    }
}

/// What the changes are against.
pub(super) fn baseline(results: &Results) -> String {
    results.baseline.as_ref().map_or("the last run".to_owned(), |name| format!("baseline {name}"))
}

pub(super) fn part(ranked: &Ranked) -> String {
    let solver = &ranked.run.solver;
    if solver.both { "1+2".to_owned() } else { solver.part.to_string() }
}

pub(super) fn spread(ranked: &Ranked) -> String {
    let spread = ranked.measurement.total().spread();
    spread.map_or("one run".to_owned(), |spread| format!("±{:.1}%", spread * 100.0))
}

/// How the variant stands to the fastest, which is the first.
pub(super) fn rank(ranked: &Ranked, variants: &[Ranked]) -> String {
    match variants {
        [fastest, _, ..] if std::ptr::eq(fastest, ranked) => "fastest".to_owned(),
        [fastest, _, ..] => {
            format!("{:.1}×", ranked.measurement.total_nanos() / fastest.measurement.total_nanos())
        }
        _ => String::new(),
    }
}

pub(super) fn describe(change: Change) -> String {
    let Change::Real { stage, ratio } = change else { return "no change".to_owned() };
    let stage = match stage {
        Stage::Total => "",
        Stage::Solver => "solver ",
        Stage::Generator => "generator ",
    };
    if ratio > 1.0 {
        format!("{stage}{ratio:.2}× slower")
    } else {
        format!("{stage}{:.2}× faster", 1.0 / ratio)
    }
}

fn painted(change: Change) -> String {
    let style = match change {
        Change::WithinNoise => DIM,
        Change::Real { ratio, .. } if ratio > 1.0 => BAD,
        Change::Real { .. } => GOOD,
    };
    paint(style, describe(change))
}
