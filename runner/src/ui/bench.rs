//! A benchmark's results as a table.

use super::table::Table;
use super::{Audience, BAD, BOLD, DIM, GOOD, json, paint, summary, units};
use crate::bench::{Change, Ranked, Results, Stage};

pub fn show(results: &Results, audience: Audience) {
    if audience == Audience::Json {
        return results.ranked.iter().for_each(|ranked| json::ranked(results.year, ranked));
    }
    let first = &results.ranked[0].run;
    let is_one_day = results.ranked.iter().all(|ranked| ranked.run.solver.day == first.solver.day);
    let input = if is_one_day { format!("  {}", first.input) } else { String::new() };
    super::line(format_args!(
        "{}{}",
        paint(BOLD, format_args!("AOC {}", results.year)),
        paint(DIM, input)
    ));

    let change = format!("Against {}", results.baseline);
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
        ">Rank",
        &change,
    ];
    let mut table = Table::new(&headings);
    for variants in results.parts() {
        for ranked in variants {
            let Ranked { run, measurement, change } = ranked;
            let has_name = variants.len() > 1 || run.solver.name.is_some();
            table.row([
                run.solver.day.to_string(),
                run.solver.part.to_string(),
                if has_name { run.solver.variant().to_owned() } else { String::new() },
                summary::example_label(run),
                units::nanos(measurement.generator.median()),
                units::nanos(measurement.runner.median()),
                paint(BOLD, units::nanos(measurement.total_nanos())),
                spread(ranked),
                units::nanos(measurement.cold),
                rank(ranked, variants),
                change.map(painted).unwrap_or_default(),
            ]);
        }
    }
    table.print();
    super::line(paint(BOLD, format_args!("Total {}", units::nanos(results.total_nanos()))));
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
