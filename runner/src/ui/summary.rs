//! Many days' runs, as one table.

use super::table::Table;
use super::{BOLD, NOTABLE, paint, run, units};
use crate::puzzle::Year;
use crate::puzzle::outcome::{self, Answer, Mark, Run};
use crate::puzzle::text;
use std::path::Path;
use std::time::Duration;

pub fn show(year: Year, runs: &[Run]) {
    super::line(paint(BOLD, format_args!("AOC {year}")));
    let mut table = Table::new(&[
        ">Day",
        ">Part",
        "Variant",
        "Input",
        "Answer",
        "",
        ">Generator",
        ">Solver",
        ">Total",
    ]);
    for run in runs {
        let solver = &run.solver;
        let (day, part) = (solver.day.to_string(), solver.part.to_string());
        let name = solver.name.clone().unwrap_or_default();
        let mut lines = run.answer().map_or("", Answer::value).lines();
        let times =
            run.outcome.iter().flat_map(|solved| [solved.generator, solved.runner, solved.total()]);
        let answer = text::printable(lines.next().unwrap_or_default());
        table.row(
            [day, part, name, example_label(run), answer, run::mark(run)]
                .into_iter()
                .chain(times.map(units::duration)),
        );
        for line in lines {
            table.row(std::iter::repeat_n(String::new(), 4).chain([text::printable(line)]));
        }
    }
    table.print();

    let count = |wanted: fn(&Run) -> bool| runs.iter().filter(|run| wanted(run)).count();
    super::line(format_args!(
        "{} {} ({} right, {} wrong, {} unknown, {} failed)",
        paint(BOLD, "Total"),
        paint(BOLD, units::duration(total(runs))),
        count(|run| run.mark == Mark::Right),
        count(|run| matches!(run.mark, Mark::Wrong(_))),
        count(|run| run.outcome.is_ok() && run.mark == Mark::Unknown),
        count(|run| run.outcome.is_err()),
    ));
}

/// "example" and its label, or nothing for a real input.
pub(super) fn example_label(run: &Run) -> String {
    let stem = Path::new(&run.input).file_stem().unwrap_or_default().to_string_lossy();
    let label = stem.split_once('-').map(|(_, label)| format!(" {label}")).unwrap_or_default();
    if run.is_example { paint(NOTABLE, format_args!("example{label}")) } else { String::new() }
}

/// Each part counts once, by its first variant, and an example only where there is no real input.
fn total(runs: &[Run]) -> Duration {
    let has_real_input =
        |run: &Run| runs.iter().any(|it| it.solver.day == run.solver.day && !it.is_example);
    let counted = outcome::by_part(runs)
        .filter(|variants| !variants[0].is_example || !has_real_input(&variants[0]));
    counted
        .filter_map(|variants| variants.iter().find_map(|run| run.outcome.as_ref().ok()))
        .map(|solved| solved.total())
        .sum()
}
