//! The runs that the watch has shown, which the key `s` submits without running them again.

use super::refusal::{Question, withheld};
use crate::failure::{Exit, join};
use crate::pass::screen::Screen;
use crate::puzzle::outcome::Run;
use crate::puzzle::{Part, Puzzle};

pub struct Shown {
    pub puzzle: Puzzle,
    pub part: Part,
    pub screen: Screen,
    /// The source has changed since these runs began.
    pub is_from_older_source: bool,
    /// The answer that the player agreed to before a lock-out. They are not asked again.
    pub approved: Option<String>,
}

impl Shown {
    fn runs(&self, input_key: Option<&str>) -> Vec<Run> {
        let runs = self.screen.runs.iter().filter(|shown| {
            (shown.puzzle(), shown.run.solver.part) == (self.puzzle, self.part)
                && match input_key {
                    Some(key) => !shown.run.is_example && shown.input_key == key,
                    None => shown.checks_solver,
                }
        });
        runs.map(|shown| shown.run.clone()).collect()
    }

    /// The part's runs on the examples that have an answer for it.
    pub(super) fn on_examples(&self) -> Vec<Run> {
        self.runs(None)
    }

    /// The part's runs on the input that has this key.
    pub(super) fn on_input(&self, key: &str) -> Vec<Run> {
        self.runs(Some(key))
    }

    /// What `submit` never has to ask, as it runs today's source to its end.
    pub(super) fn questions(&self, answer: &str) -> Vec<Question> {
        let unfinished = self.screen.unfinished_variants(self.part);
        let about_variants = (!unfinished.is_empty()).then(|| {
            let reason = format!("there is no answer yet from {}", join(unfinished, ", "));
            Question {
                text: format!("Submit {answer}, although {reason}?"),
                refusal: withheld(
                    Exit::NotJudged,
                    &reason,
                    "wait for it, or pick a variant with `n`",
                ),
            }
        });
        let about_age = self.is_from_older_source.then(|| Question {
            text: format!("{answer} is from older source. Submit it?"),
            refusal: withheld(
                Exit::NotJudged,
                "the answer is from older source",
                "`r` runs the source as it is now, and `s` then takes that answer",
            ),
        });
        about_age.into_iter().chain(about_variants).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pass::screen::ShownRun;
    use crate::puzzle::{SolverId, Year};
    use crate::testing::{day, run_giving, shown_run};

    fn shown(screen: Screen) -> Shown {
        let puzzle = Puzzle { year: Year(2022), day: day(1) };
        Shown { puzzle, part: Part::One, screen, is_from_older_source: false, approved: None }
    }

    #[test]
    fn only_runs_of_this_part_on_this_input_count() {
        let real = |answer| shown_run(run_giving(Part::One, answer));
        let example = |answer, checks_solver| ShownRun {
            checks_solver,
            ..shown_run(Run { is_example: true, ..run_giving(Part::One, answer) })
        };
        let runs = vec![
            example("1", true),
            example("2", false),
            real("3"),
            ShownRun { input_key: "older".into(), ..real("4") },
            ShownRun { year: Year(2021), ..real("5") },
            shown_run(run_giving(Part::Two, "6")),
        ];
        let shown = shown(Screen { runs, ..Screen::default() });
        let answers =
            |runs: Vec<Run>| join(runs.iter().map(|run| run.answer().unwrap().value()), " ");
        assert_eq!([answers(shown.on_examples()), answers(shown.on_input("key"))], ["1", "3"]);
    }

    #[test]
    fn older_source_and_an_unfinished_variant_are_asked_about() {
        let run = run_giving(Part::One, "3");
        let slow = SolverId { name: Some("slow".into()), ..run.solver.clone() };
        let planned = vec![run.solver.clone()];
        let mut shown = shown(Screen { runs: vec![shown_run(run)], planned, ..Screen::default() });
        assert!(shown.questions("3").is_empty());
        shown.screen.planned.push(slow);
        shown.is_from_older_source = true;
        assert_eq!(
            join(shown.questions("3").iter().map(|question| &question.text), " "),
            "3 is from older source. Submit it? Submit 3, although there is no answer yet from slow?"
        );
    }
}
