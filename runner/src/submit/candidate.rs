//! Which answer to send. Each refusal here is decided without asking the site about it.

use super::submission::{Source, Submission, withheld};
use crate::failure::{Exit, Result, join};
use crate::puzzle::Part;
use crate::puzzle::oddity::{LONGEST_SENT, oddity};
use crate::puzzle::outcome::{self, Answer, Mark, NoAnswer, Run};
use crate::run::solving::Solving;
use crate::run::{answer_lines, judge};
use crate::store::answers::Answers;
use crate::store::record::DayRecord;
use crate::text;

/// An answer that can be right.
#[derive(PartialEq)]
pub struct Candidate {
    pub part: Part,
    /// `None` for the year's last star, which has no puzzle.
    pub answer: Option<String>,
}

impl Candidate {
    pub const LAST_STAR: Self = Self { part: Part::Two, answer: None };

    /// As a memo has it.
    pub fn as_sent(&self) -> Option<(Part, String)> {
        self.answer.clone().map(|answer| (self.part, answer))
    }
}

impl Submission<'_> {
    /// What to send for `part`, given what `record` knows. `None` if the year is complete.
    pub(super) fn candidate(
        &self,
        solving: Option<&Solving>,
        part: Part,
        record: &DayRecord,
    ) -> Result<Option<Candidate>> {
        let known = record.part(part);
        if self.is_finale()? && part == Part::Two {
            return Ok((!known.is_solved()).then_some(Candidate::LAST_STAR));
        }
        if known.is_solved() {
            let with =
                known.right.as_ref().map(|right| format!(", with {right}")).unwrap_or_default();
            let reason = format!("day {} part {part} is solved already{with}", self.day);
            return Err(withheld(
                Exit::NotJudged,
                &reason,
                "`cargo aoc status` shows what is left",
            ));
        }
        let answer = match &self.source {
            Source::Typed { answer, .. } => Answer::new((*answer).to_owned()),
            Source::Solver => self.computed(solving, part)?,
            Source::Screen { answer, .. } => answer.clone()?,
        };
        // An answer on the screen has been seen there.
        let line = answer
            .line
            .clone()
            .filter(|_| !answer.is_confirmed && matches!(self.source, Source::Solver));
        let answer = sendable(&answer)?;
        if let Mark::Wrong(cause) = known.verdict_on(&Answer::new(answer.clone())) {
            let reason = format!("{} cannot be right: {cause}", text::one_line(&answer));
            return Err(withheld(Exit::Answer, &reason, "look for another answer"));
        }
        if part == Part::Two {
            self.refuse_part_1s(&answer, record)?;
        }
        if let Some(oddity) = oddity(&answer).filter(|_| !self.force) {
            let reason = format!("the answer `{}` {oddity}", text::one_line(&answer));
            return Err(withheld(
                Exit::Answer,
                &reason,
                &self.how_to_force("it is really the answer"),
            ));
        }
        line.map_or(Ok(()), |line| self.confirm_reading(&answer, &line))?;
        Ok(Some(Candidate { part, answer: Some(answer) }))
    }

    /// Only the player can tell that a program's `line` means what we took it for.
    fn confirm_reading(&self, answer: &str, line: &str) -> Result<()> {
        let listener = self.context.listener;
        listener.note(&format!("{answer} was read from the line `{}`", text::one_line(line)));
        if self.force || listener.agrees(&format!("Submit {answer}?")) {
            return Ok(());
        }
        let hint = format!("if it is the answer, add --force, or run `cargo aoc submit {answer}`");
        Err(withheld(Exit::Usage, "the answer was not confirmed", &hint))
    }

    /// The candidate that the player picks. Not even `--force` picks one for them.
    fn picked(&self, run: &Run) -> Result<Answer> {
        answer_lines::pick(self.context, run).ok_or_else(|| {
            let values = join(run.candidates().into_iter().map(|found| found.answer), ", ");
            let (day, part) = (self.day, run.solver.part);
            withheld(
                Exit::Usage,
                &format!("day {day} part {part} has only candidates: {values}"),
                &format!(
                    "pick one on a terminal, or run `cargo aoc submit -d {day} -p {part} ANSWER`"
                ),
            )
        })
    }

    /// Running the same command twice, or copying a solver, must not send part 1's answer again.
    fn refuse_part_1s(&self, answer: &str, record: &DayRecord) -> Result<()> {
        let is_part_1s =
            record.part(Part::One).verdict_on(&Answer::new(answer.into())) == Mark::Right;
        match self.source {
            Source::Typed { names_part: false, .. } if is_part_1s => {
                let reason = format!("part 1 is solved already, with {answer}");
                Err(withheld(Exit::NotJudged, &reason, "if that is part 2's answer too, add -p 2"))
            }
            Source::Solver | Source::Screen { .. } if is_part_1s && !self.force => {
                let reason = format!("part 2's solver gives {answer}, which is part 1's answer");
                Err(withheld(Exit::Answer, &reason, &self.how_to_force("it is part 2's too")))
            }
            _ => Ok(()),
        }
    }

    /// The answer that all of the part's variants give, having passed its examples.
    fn computed(&self, solving: Option<&Solving>, part: Part) -> Result<Answer> {
        let built = solving.map(|solving| (solving, solving.tasks[0].only(part)));
        let Some((solving, task)) = built.filter(|(_, task)| !task.solvers.is_empty()) else {
            let message = format!("there is no solver for day {} part {part}", self.day);
            return Err(Exit::Usage.because(message, "write one, or run `cargo aoc submit ANSWER`"));
        };
        if !self.force && !judge::vet(solving, &task)? {
            let hint = "fix the solver; or if the example is wrong, see `cargo aoc example`, or pass --force";
            return Err(withheld(Exit::Answer, "the solver fails an example", hint));
        }
        // Without known answers: the caller applies the site's verdicts, and a recorded answer is
        // none.
        let case = solving.cases_with(Answers::default()).real(self.day, self.input.clone());
        let listener = self.context.listener;
        let runs = solving.run(&task, &case, &*listener.progress(None), |_| {})?;
        if let [run] = &runs[..]
            && !run.candidates().is_empty()
        {
            return self.picked(run);
        }
        runs.iter().for_each(|run| listener.complain(run));
        let is_sound = runs.iter().all(|run| run.complaint().is_none());
        if outcome::disagree(&runs) {
            return Err(outcome::disagreement(&runs));
        }
        if let Some(Err(NoAnswer { cause, message, .. })) = runs.first().map(|it| &it.outcome)
            && !cause.is_failure()
        {
            let reason = format!("day {} part {part} has no answer: {message}", self.day);
            return Err(withheld(
                Exit::Answer,
                &reason,
                "`cargo aoc submit ANSWER` sends one by hand",
            ));
        }
        let answer = runs.first().and_then(Run::answer).filter(|_| is_sound).cloned();
        answer.ok_or_else(|| {
            withheld(
                Exit::Answer,
                "a solver failed",
                "fix it, or pick a variant that works with --name",
            )
        })
    }
}

/// The answer as the site expects it, unless not even `--force` would send it.
fn sendable(answer: &Answer) -> Result<String> {
    /// In bytes. A larger one would flood the terminal.
    const LARGEST_PICTURE: usize = 20_000;
    let plain = text::plain_answer(answer.value());
    if plain.contains('\n') && plain.len() <= LARGEST_PICTURE {
        let hint = "read it yourself, and run `cargo aoc submit LETTERS`";
        let failure =
            withheld(Exit::Answer, "the answer is a drawing that could not be read", hint);
        return Err(failure.with_details(format!("{}\n", answer.picture().unwrap_or_default())));
    }
    let reason = match plain.len() {
        0 => "the answer is empty".to_owned(),
        1..=LONGEST_SENT => return Ok(plain),
        length => format!("the answer is {length} bytes long, which is too long to be one"),
    };
    Err(withheld(
        Exit::Answer,
        &reason,
        "have the solver return just the answer, or pass it as ANSWER",
    ))
}
