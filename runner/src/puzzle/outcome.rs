//! What came of running a solver.

use crate::failure::{Exit, Failure, join};
use crate::puzzle::SolverId;
use crate::puzzle::letters;
use crate::puzzle::printed::{Candidates, Printed};
use crate::text::plain_answer;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// What a solver returned.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    shown: String,
    letters: Option<String>,
    /// The line of a program's output that it was read from.
    pub line: Option<String>,
    /// A known answer, an example or the player has shown that this line holds the answer.
    pub is_confirmed: bool,
}

impl Answer {
    pub fn new(shown: String) -> Self {
        Self { letters: letters::read(&shown), shown, line: None, is_confirmed: false }
    }

    pub fn printed(Printed { answer, line }: Printed) -> Self {
        Self { line: Some(line), ..Self::new(answer) }
    }

    pub fn confirmed(printed: Printed) -> Self {
        Self { is_confirmed: true, ..Self::printed(printed) }
    }

    /// As the result of a program, which has no generator.
    pub fn solved_in(self, time: Duration) -> Solved {
        Solved { answer: self, generator: Duration::ZERO, runner: time }
    }

    /// Exactly what the solver returned.
    pub fn shown(&self) -> &str {
        &self.shown
    }

    /// What is compared and submitted: for block letters, the letters.
    pub fn value(&self) -> &str {
        self.letters.as_deref().or(self.picture()).unwrap_or(self.shown.trim())
    }

    /// The lines of an answer that has several.
    pub fn picture(&self) -> Option<&str> {
        self.shown.trim().contains('\n').then(|| self.shown.trim_matches('\n'))
    }

    /// Whether it has several lines that do not spell anything.
    pub fn is_unread(&self) -> bool {
        self.letters.is_none() && self.picture().is_some()
    }

    /// Whether it is `expected`, which may itself be a drawing.
    pub fn is(&self, expected: &str) -> bool {
        plain_answer(self.value()) == plain_answer(Self::new(expected.to_owned()).value())
    }
}

/// Why a solver gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// It returned `Err` or `None`.
    Error,
    Panic,
    /// Its process ended without a result.
    Crash,
    Timeout,
    /// The part is not written yet, which is no failure.
    Unsolved,
    /// Nor is this: a program ran for so long, and its output names no answer.
    Unread(Duration),
}

impl Cause {
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Unsolved | Self::Unread(_))
    }
}

/// A solver's failure, with its cause in words.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NoAnswer {
    pub cause: Cause,
    pub message: String,
    /// The values in a program's output that could be the answer.
    pub candidates: Candidates,
}

impl NoAnswer {
    pub fn new(cause: Cause, message: String) -> Self {
        Self { cause, message, candidates: Candidates::default() }
    }
}

/// A solver's answer, and how long it took.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solved {
    pub answer: Answer,
    pub generator: Duration,
    pub runner: Duration,
}

impl Solved {
    pub fn total(&self) -> Duration {
        self.generator + self.runner
    }
}

pub type Outcome = Result<Solved, NoAnswer>;

/// How an answer compares with what is known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    Right,
    /// With the reason.
    Wrong(String),
    /// It is the answer that `check --record` kept, which the site has not judged.
    Unchanged,
    /// It is not the recorded answer. With the reason.
    Changed(String),
    /// The solver gave another answer than a guess, or none. That fails nothing. With the reason.
    Doubt(String),
    Unknown,
}

impl Mark {
    pub fn against(answer: &Answer, expected: &str) -> Self {
        if answer.is(expected) { Self::Right } else { Self::Wrong(format!("expected {expected}")) }
    }
}

/// One solver's run on one input.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub solver: SolverId,
    /// The input's name, as users are shown it.
    pub input: String,
    pub is_example: bool,
    pub outcome: Outcome,
    pub mark: Mark,
}

impl Run {
    pub fn answer(&self) -> Option<&Answer> {
        self.outcome.as_ref().ok().map(|solved| &solved.answer)
    }

    /// The likeliest first.
    pub fn candidates(&self) -> Vec<Printed> {
        self.outcome.as_ref().err().map(|failed| failed.candidates.shown()).unwrap_or_default()
    }

    pub fn cause(&self) -> Option<Cause> {
        self.outcome.as_ref().err().map(|failed| failed.cause)
    }

    /// How long it took, if it ran to its end.
    pub fn time(&self) -> Option<Duration> {
        match &self.outcome {
            Ok(solved) => Some(solved.total()),
            Err(NoAnswer { cause: Cause::Unread(time), .. }) => Some(*time),
            Err(_) => None,
        }
    }

    /// Whether it is the run of a day's own program, whose time is that of the whole process.
    pub fn is_of_program(&self) -> bool {
        self.answer().is_some_and(|answer| answer.line.is_some())
            || matches!(self.cause(), Some(Cause::Unread(_)))
    }

    /// Why this run fails the command, if it does.
    pub fn complaint(&self) -> Option<&str> {
        match (&self.outcome, &self.mark) {
            (_, Mark::Doubt(_)) => None,
            (Err(failed), _) if failed.cause.is_failure() => Some(&failed.message),
            (_, Mark::Wrong(reason) | Mark::Changed(reason)) => Some(reason),
            _ => None,
        }
    }

    /// Whether the part is not written yet, and nothing is expected of it.
    pub fn is_stub(&self) -> bool {
        self.cause() == Some(Cause::Unsolved) && self.complaint().is_none()
    }

    /// The guess that this run contradicts, and where it came from.
    pub fn doubt(&self) -> Option<&str> {
        match &self.mark {
            Mark::Doubt(reason) => Some(reason),
            _ => None,
        }
    }

    /// As it may stand in a public log: with nothing of a real input or of the puzzle's text.
    pub fn concealed(&self) -> Self {
        const HIDDEN: &str = "hidden, as CI is set";
        let mut run = self.clone();
        match &mut run.mark {
            Mark::Doubt(reason) => *reason = "the guess is another".to_owned(),
            Mark::Wrong(reason) | Mark::Changed(reason) if !run.is_example => {
                *reason = "the stored answer is another".to_owned();
            }
            _ => {}
        }
        match &mut run.outcome {
            Ok(solved) if !run.is_example => solved.answer = Answer::new("(hidden)".to_owned()),
            // A panic or an error often quotes a line of the input.
            Err(failed) => match failed.cause {
                Cause::Panic => failed.message = format!("it panicked; the message is {HIDDEN}"),
                Cause::Error => failed.message = format!("it gave an error, which is {HIDDEN}"),
                Cause::Unread(_) => {
                    *failed = NoAnswer::new(failed.cause, "its output names no answer".to_owned())
                }
                _ => {}
            },
            Ok(_) => {}
        }
        run
    }

    /// Whether the call that gave this answer gave part 1's too, whose run has its times.
    pub fn is_timed_with_part_one(&self) -> bool {
        self.solver.both && self.time().is_some_and(|time| time.is_zero())
    }
}

/// Splits runs, which come in order, into the variants of one part on one input.
pub fn by_part(runs: &[Run]) -> impl Iterator<Item = &[Run]> {
    runs.chunk_by(|a, b| a.solver.is_same_part(&b.solver) && a.input == b.input)
}

/// Whether the variants of one part gave different answers. An input in doubt shows nothing.
pub fn disagree(variants: &[Run]) -> bool {
    let trusted = variants.iter().filter(|run| run.doubt().is_none());
    let mut values = trusted.filter_map(Run::answer).map(|answer| plain_answer(answer.value()));
    values.next().is_some_and(|first| values.any(|other| other != first))
}

/// The failure for the `variants` of one part, which gave different answers.
pub fn disagreement(variants: &[Run]) -> Failure {
    let gave =
        |run: &Run| Some(format!("{} gives {}", run.solver.variant(), run.answer()?.value()));
    let Run { solver, input, .. } = &variants[0];
    let answers = join(variants.iter().filter_map(gave), ", ");
    let message = format!(
        "the variants of day {} part {} disagree on {input}: {answers}",
        solver.day, solver.part
    );
    Exit::Answer
        .because(message, "at most one of these answers is right; `--name` runs one variant")
}
