//! Which answer to send. Each refusal here is decided without asking the site about it.

use super::refusal::{Question, withheld};
use super::submission::{Source, Submission};
use crate::failure::{Exit, Result};
use crate::puzzle::Part;
use crate::puzzle::oddity::{LONGEST_SENT, oddity};
use crate::puzzle::outcome::{Answer, Mark, Run};
use crate::run::solving::Solving;
use crate::store::examples::ExampleFiles;
use crate::store::record::DayRecord;
use crate::text;

/// An answer that can be right.
pub struct Candidate {
    pub part: Part,
    /// `None` for the year's last star, which has no puzzle.
    pub answer: Option<String>,
    /// The run that gave it.
    pub run: Option<Run>,
}

impl Candidate {
    pub const LAST_STAR: Self = Self { part: Part::Two, answer: None, run: None };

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
        let (answer, run, questions) = match &self.source {
            Source::Typed { answer, .. } => (Answer::new((*answer).to_owned()), None, Vec::new()),
            _ => {
                let computed = self.computed(solving, part)?;
                (computed.answer, Some(computed.run), computed.questions)
            }
        };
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
        self.refuse_examples_answer(&answer)?;
        for Question { text, refusal } in questions {
            if !self.force && !self.context.listener.agrees(&text) {
                return Err(refusal);
            }
        }
        Ok(Some(Candidate { part, answer: Some(answer), run }))
    }

    /// A program may have been left on its example, or a solver may have it built in.
    pub(super) fn refuse_examples_answer(&self, answer: &str) -> Result<()> {
        let sent = Answer::new(answer.to_owned());
        // A damaged example is reported when it is run.
        let examples = ExampleFiles::of(&self.store).all(self.day).unwrap_or_default();
        let same = examples
            .iter()
            .find(|example| example.facts.answers.values().any(|known| sent.is(&known.answer)));
        let Some(example) = same.filter(|_| !self.force) else { return Ok(()) };
        let name = self.store.root.name_of(&example.path);
        let reason = format!("{} is the answer of the example {name}", text::one_line(answer));
        Err(withheld(Exit::Answer, &reason, &self.how_to_force("your input gives it too")))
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
