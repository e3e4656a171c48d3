//! One object a line. Scripts rely on these fields: add to them, but change none.

use crate::puzzle::outcome::{Cause, Mark, Run};
use crate::puzzle::{Day, Part, Year};
use serde::Serialize;
use serde_json::Number;

#[derive(Serialize)]
pub struct JsonRun<'a> {
    year: Year,
    day: Day,
    part: Part,
    name: Option<&'a str>,
    input: &'a str,
    status: &'static str,
    answer: Option<&'a str>,
    /// The values in a program's output that could be the answer, the likeliest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    candidates: Vec<String>,
    pub generator_ns: Option<Number>,
    pub runner_ns: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    example: bool,
    /// Why the example's answer, which is only a guess, is in doubt.
    #[serde(skip_serializing_if = "Option::is_none")]
    doubt: Option<&'a str>,
    /// It is the answer that `check --record` kept.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unchanged: bool,
    /// The site has accepted the answer, or the example states it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    correct: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unsolved: bool,
    /// The answer was read from what a program printed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    from_output: bool,
    /// How many the solver printed, under `--frames`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frames: Option<usize>,
}

impl<'a> JsonRun<'a> {
    pub fn of(year: Year, run: &'a Run) -> Self {
        let solved = run.outcome.as_ref().ok().filter(|_| !run.is_timed_with_part_one());
        let nanos = |time: std::time::Duration| Number::from_u128(time.as_nanos());
        Self {
            year,
            day: run.solver.day,
            part: run.solver.part,
            name: run.solver.name.as_deref(),
            input: &run.input,
            status: match run.outcome.as_ref().map_err(|failed| failed.cause) {
                _ if matches!(run.mark, Mark::Wrong(_) | Mark::Changed(_)) => "wrong",
                Ok(_) => "ok",
                Err(Cause::Error) => "error",
                Err(Cause::Panic) => "panic",
                Err(Cause::Crash) => "crash",
                Err(Cause::Timeout) => "timeout",
                Err(Cause::Unsolved) => "unsolved",
                Err(Cause::Unread(_)) => "ok",
            },
            answer: run.answer().map(|answer| answer.value()),
            candidates: run.candidates().into_iter().map(|candidate| candidate.answer).collect(),
            generator_ns: solved.and_then(|solved| nanos(solved.generator)),
            runner_ns: solved
                .map(|solved| solved.runner)
                .or(run.time().filter(|_| !run.is_timed_with_part_one()))
                .and_then(nanos),
            message: run.complaint().or(run.outcome.as_ref().err().map(|failed| &*failed.message)),
            picture: run.answer().and_then(|answer| answer.picture()),
            example: run.is_example,
            doubt: run.doubt(),
            unchanged: run.mark == Mark::Unchanged,
            correct: run.mark == Mark::Right,
            unsolved: run.cause() == Some(Cause::Unsolved),
            from_output: run.answer().is_some_and(|answer| answer.line.is_some()),
            frames: None,
        }
    }
}

pub fn object(value: &impl Serialize) {
    // Plain structures with text keys cannot fail to serialise.
    super::verbatim(&format!("{}\n", serde_json::to_string(value).unwrap_or_default()));
}

pub fn run(year: Year, run: &Run) {
    object(&JsonRun::of(year, run));
}
