//! Many days' runs, as one table.

use crate::failure::join;
use crate::puzzle::Year;
use crate::puzzle::outcome::{self, Answer, Cause, Mark, Run};
use crate::store::examples::label_of;
use crate::term::table::Table;
use crate::term::{self, Audience, BOLD, NOTABLE, Progress, json, paint, run, units};
use crate::text;
use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

/// Scripts get each run as it comes. People get a table from [`finish`].
pub fn progress(year: Year, run: &Run, status: &dyn Progress, audience: Audience) {
    if audience == Audience::Json {
        status.clear();
        json::run(year, run);
    }
}

/// Shows what [`progress`] has not. `unbuilt` stand for the solvers of days that do not compile.
pub fn finish(year: Year, runs: &[Run], mut unbuilt: Vec<Run>, audience: Audience) {
    if audience == Audience::Json {
        unbuilt.iter().for_each(|run| json::run(year, run));
    } else if !runs.is_empty() {
        unbuilt.extend_from_slice(runs);
        unbuilt.sort_by_key(|run| run.solver.day);
        show(year, &unbuilt);
    }
    // The table has said that a part is unsolved.
    runs.iter().filter(|run| !run.is_stub()).for_each(run::complain);
}

/// The first line of a table. It names the days that have only examples.
pub fn title<'a>(year: Year, runs: impl Iterator<Item = &'a Run> + Clone) -> String {
    let days = |is_example| -> BTreeSet<_> {
        runs.clone().filter(|run| run.is_example == is_example).map(|run| run.solver.day).collect()
    };
    let lacking = &days(true) - &days(false);
    let label = match lacking.len() {
        0 => String::new(),
        1 => format!(" (example for day {})", join(lacking, "")),
        _ => format!(" (examples for days {})", join(lacking, ", ")),
    };
    paint(BOLD, format_args!("AOC {year}")) + &label
}

fn show(year: Year, runs: &[Run]) {
    term::line(title(year, runs.iter()));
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
        let candidate = run.candidates().into_iter().next().map(|first| first.answer);
        let mut lines =
            run.answer().map(Answer::value).or(candidate.as_deref()).unwrap_or("").lines();
        let timed = run.outcome.iter().filter(|_| !run.is_timed_with_part_one());
        let times = timed.flat_map(|solved| [solved.generator, solved.runner, solved.total()]);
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
    let others = [
        (count(|run| run.doubt().is_some()), "in doubt"),
        (count(Run::is_stub), "unsolved"),
        (
            count(|run| matches!(run.cause(), Some(Cause::Unread(_))) && run.complaint().is_none()),
            "without an answer",
        ),
        (count(|run| run.mark == Mark::Unchanged), "unchanged"),
        (count(|run| run.outcome.is_ok() && matches!(run.mark, Mark::Changed(_))), "changed"),
    ];
    let others: String = others
        .iter()
        .filter(|counted| counted.0 > 0)
        .map(|(n, what)| format!(", {n} {what}"))
        .collect();
    term::line(format_args!(
        "{} {} ({} right, {} wrong, {} unknown, {} failed{others})",
        paint(BOLD, "Total"),
        paint(BOLD, units::duration(total(runs))),
        count(|run| run.mark == Mark::Right),
        count(|run| run.outcome.is_ok() && matches!(run.mark, Mark::Wrong(_))),
        count(|run| run.outcome.is_ok() && run.mark == Mark::Unknown),
        count(|run| run.outcome.is_err() && run.complaint().is_some()),
    ));
}

/// "example" and its label, or nothing for a real input.
pub fn example_label(run: &Run) -> String {
    match run.is_example.then(|| label_of(Path::new(&run.input))).as_deref() {
        None => String::new(),
        Some("default") => paint(NOTABLE, "example"),
        Some(label) => paint(NOTABLE, format_args!("example {label}")),
    }
}

/// Each part counts once, by its first variant, and an example only where there is no real input.
fn total(runs: &[Run]) -> Duration {
    let has_real_input = |run: &Run| {
        runs.iter().any(|other| other.solver.day == run.solver.day && !other.is_example)
    };
    let parts = outcome::by_part(runs)
        .filter(|variants| !variants[0].is_example || !has_real_input(&variants[0]));
    // One call can stand for both parts. Its times are in the first of its runs.
    let call_of = |run: &Run| {
        runs.iter().position(|other| {
            other.input == run.input && other.solver.symbol() == run.solver.symbol()
        })
    };
    let calls: BTreeSet<_> = parts
        .filter_map(|variants| variants.iter().find(|run| run.time().is_some()))
        .filter_map(call_of)
        .collect();
    calls.into_iter().filter_map(|index| runs[index].time()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::outcome::Solved;
    use crate::puzzle::{Day, Part, SolverId};

    fn run(part: Part, name: &str, seconds: u64) -> Run {
        let (name, both) = (Some(name.to_owned()), name == "both");
        let (generator, runner) = (Duration::ZERO, Duration::from_secs(seconds));
        Run {
            solver: SolverId { day: Day::FIRST, part, name, both },
            input: "day1.txt".to_owned(),
            is_example: false,
            outcome: Ok(Solved { answer: Answer::new("1".to_owned()), generator, runner }),
            mark: Mark::Unknown,
        }
    }

    #[test]
    fn a_call_that_gives_both_parts_counts_once_for_whichever_it_stands() {
        let runs =
            [run(Part::One, "alone", 1), run(Part::One, "both", 10), run(Part::Two, "both", 0)];
        assert_eq!([total(&runs), total(&runs[1..])].map(|total| total.as_secs()), [11, 10]);
    }
}
