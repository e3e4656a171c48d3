//! Runs, shown one by one as they finish.

use super::{Audience, BAD, BOLD, DIM, GOOD, NOTABLE, json, paint, units};
use crate::failure::join;
use crate::puzzle::outcome::{Answer, Cause, Mark, NoAnswer, Run, Solved};
use crate::puzzle::{Day, SolverId, Year};
use crate::text;
use std::sync::Once;

pub struct Reporter {
    audience: Audience,
    year: Year,
    /// The real input is missing, and examples run in its place.
    lacks_input: bool,
    /// Whether cargo-aoc's first line is out.
    has_begun: bool,
    /// The width of the column of variants, which a day without names does not have.
    name_width: Option<usize>,
}

impl Reporter {
    pub fn new(audience: Audience, year: Year, lacks_input: bool) -> Self {
        Self { audience, year, lacks_input, has_begun: false, name_width: None }
    }

    /// Opens the runs of `solvers` on one input.
    pub fn begin(&mut self, day: Day, input: &str, is_example: bool, solvers: &[SolverId]) {
        let widths = solvers.iter().map(|solver| solver.variant().chars().count());
        self.name_width =
            widths.max().filter(|_| solvers.iter().any(|solver| solver.name.is_some()));
        let input = if input == "-" { "standard input" } else { input };
        match self.audience {
            Audience::Person => {
                let label = if is_example { paint(NOTABLE, "example ") } else { String::new() };
                let title = paint(BOLD, format_args!("{} day {day}", self.year));
                super::line(format_args!("{title}  {label}{}", paint(DIM, input)));
            }
            Audience::Pipe if !self.has_begun => {
                let label = if self.lacks_input { " (example)" } else { "" };
                super::line(format_args!("AOC {}{label}", self.year));
            }
            _ => {}
        }
        if is_example && self.audience != Audience::Person {
            super::note(format_args!("the answers that follow are for the example {input}"));
        }
        self.has_begun = true;
    }

    pub fn show(&self, run: &Run) {
        match (self.audience, &run.outcome) {
            (Audience::Json, _) => json::run(self.year, run),
            (Audience::Pipe, Ok(solved)) => super::verbatim(&as_cargo_aoc(&run.solver, solved)),
            (Audience::Person, Ok(solved)) => super::line(self.as_row(run, solved)),
            (Audience::Person, Err(failed)) => {
                let reason = if run.is_stub() { String::new() } else { reason(run, failed) };
                let row = format!("{}  {}  {reason}", self.label(run), mark(run));
                super::aside(format_args!("{}\n", row.trim_end()));
                explain_unread(run);
            }
            (Audience::Pipe, Err(_)) => {}
        }
        match (self.audience, run.doubt()) {
            (Audience::Person, Some(doubt)) => {
                let (_, columns) = console::Term::stderr().size();
                let lines = textwrap::fill(doubt, usize::from(columns).saturating_sub(10).max(20));
                super::aside(paint(DIM, textwrap::indent(&lines, "          ")) + "\n");
                explain_doubts(run.solver.day);
            }
            (Audience::Person, None) => {}
            _ => complain(run),
        }
    }

    fn label(&self, run: &Run) -> String {
        let name = self.name_width.map(|width| format!("  {:width$}", run.solver.variant()));
        format!("  part {}{}", run.solver.part, name.unwrap_or_default())
    }

    fn as_row(&self, run: &Run, solved: &Solved) -> String {
        let [generator, runner] = [solved.generator, solved.runner].map(units::duration);
        let times = match run.is_timed_with_part_one() {
            true => paint(DIM, format_args!("{:24}", "timed with part 1")),
            false if run.is_of_program() => {
                paint(DIM, format_args!("{:24}", format!("whole program {runner:>10}")))
            }
            false => paint(DIM, format_args!("gen {generator:>7}  run {runner:>7}")),
        };
        let value = if solved.answer.is_unread() { "" } else { solved.answer.value() };
        let reason = run.complaint().map(|reason| format!("  ({})", text::one_line(reason)));
        let picture = solved
            .answer
            .picture()
            .into_iter()
            .flat_map(str::lines)
            .map(|row| format!("\n    {row}"));
        format!(
            "{}  {times}  {}  {}{}{}",
            self.label(run),
            mark(run),
            paint(BOLD, value),
            reason.unwrap_or_default(),
            picture.collect::<String>()
        )
    }
}

/// How the run stands to what is known, in one word.
pub fn mark(run: &Run) -> String {
    match (&run.outcome, &run.mark) {
        (_, Mark::Doubt(_)) => paint(NOTABLE, "? doubt  "),
        (Err(_), _) if run.complaint().is_some() => paint(BAD, "✗ failed "),
        (Err(it), _) if it.cause == Cause::Unsolved => paint(DIM, "- unsolved"),
        (Err(_), _) if !run.candidates().is_empty() => paint(NOTABLE, "? candidate"),
        (Err(_), _) => paint(DIM, "- no answer"),
        (_, Mark::Unchanged) => paint(GOOD, "= unchanged"),
        (_, Mark::Changed(_)) => paint(BAD, "✗ changed"),
        (_, Mark::Right) => paint(GOOD, "✓ right  "),
        (_, Mark::Wrong(_)) => paint(BAD, "✗ wrong  "),
        (_, Mark::Unknown) => paint(DIM, "? unknown"),
    }
}

fn as_cargo_aoc(solver: &SolverId, solved: &Solved) -> String {
    let Solved { answer, generator, runner } = solved;
    // A drawing starts on a line of its own, so that its rows line up.
    let shown = match answer.picture() {
        Some(picture) if answer.is_unread() => format!("\n{picture}"),
        Some(picture) => format!("{}\n{picture}", answer.value()),
        None => answer.shown().to_owned(),
    };
    format!("{solver} : {shown}\n\tgenerator: {generator:?},\n\trunner: {runner:?}\n\n")
}

/// Says on standard error why the run fails the command or is in doubt, if it does or is.
pub fn complain(run: &Run) {
    let got = |answer: &Answer| format!("got {}", answer.value());
    let (verdict, what) = match (&run.outcome, run.doubt(), run.complaint()) {
        (Ok(it), Some(doubt), _) => (paint(NOTABLE, "DOUBT"), got(&it.answer) + ", but " + doubt),
        (Err(it), Some(doubt), _) => (paint(NOTABLE, "DOUBT"), format!("{}; {doubt}", it.message)),
        (Ok(it), None, Some(why)) => {
            let word = if matches!(run.mark, Mark::Changed(_)) { "CHANGED" } else { "WRONG" };
            (paint(BAD, word), got(&it.answer) + ", but " + why)
        }
        (Err(it), None, None) if it.cause == Cause::Unsolved => {
            (paint(DIM, "unsolved"), it.message.clone())
        }
        (Err(it), None, None) => (paint(NOTABLE, "no answer"), reason(run, it)),
        (Err(it), None, _) => (paint(BAD, "FAILED"), reason(run, it)),
        (Ok(_), None, None) => return,
    };
    super::aside(format_args!("{} : {verdict} on {}: {what}\n", run.solver, run.input));
    if run.doubt().is_some() {
        explain_doubts(run.solver.day);
    }
    explain_unread(run);
}

/// Why there is no answer, and which one was due.
fn reason(run: &Run, failed: &NoAnswer) -> String {
    let reason = match run.candidates().split_first() {
        None => failed.message.clone(),
        Some((first, [])) => format!("perhaps {}", paint(BOLD, &first.answer)),
        Some((first, others)) => {
            let others = join(others.iter().take(3).map(|other| &other.answer), ", ");
            format!("perhaps {} (or {others})", paint(BOLD, &first.answer))
        }
    };
    match run.complaint().filter(|_| !failed.cause.is_failure()) {
        Some(due) => format!("{reason}, but {due}"),
        None => reason,
    }
}

fn explain_unread(run: &Run) {
    static ONCE: Once = Once::new();
    if let Some(Cause::Unread(_)) = run.cause() {
        let setting = "aoc.toml can name the line, as in answer = \"Part {part}: {answer}\"";
        ONCE.call_once(|| match run.candidates().is_empty() {
            true => super::note(setting),
            false => super::note(format_args!(
                "`cargo aoc submit` and `cargo aoc adopt` let you pick a candidate, once; or {setting}"
            )),
        });
    }
}

fn explain_doubts(day: Day) {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        super::note(format_args!(
            "if the guess is wrong or needs parameters, `cargo aoc example -d {day}` changes it"
        ));
    });
}
