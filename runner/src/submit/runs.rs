//! What a solver's runs say about its answer. `submit` and the key `s` both go by this.

use super::refusal::{Question, withheld};
use crate::failure::{Exit, Result};
use crate::puzzle::outcome::{self, Answer, Run};
use crate::text::one_line;

/// A failed example holds the answer back. A contradicted guess is only a reason to ask.
pub fn require_passed(examples: &[Run], hint: &str) -> Result<()> {
    match examples.iter().any(|run| run.complaint().is_some()) {
        true => Err(withheld(Exit::Answer, "the solver fails an example", hint)),
        false => Ok(()),
    }
}

/// The first of a part's `variants`, provided that none failed and all gave the same answer.
/// `how_to_pick` says how the player chooses one of them.
pub fn agreeing<'a>(variants: &'a [Run], how_to_pick: &str) -> Result<&'a Run> {
    if outcome::disagree(variants) {
        let mut failure = outcome::disagreement(variants);
        failure.hint =
            format!("at most one of these answers is right; pick one with {how_to_pick}");
        return Err(failure);
    }
    let has_failed = |run: &Run| run.cause().is_some_and(|cause| cause.is_failure());
    let answered = variants.iter().find(|run| run.answer().is_some());
    answered.or(variants.first()).filter(|_| !variants.iter().any(has_failed)).ok_or_else(|| {
        let hint = format!("fix it, or pick a variant that works with {how_to_pick}");
        withheld(Exit::Answer, "a solver failed", &hint)
    })
}

/// What only the player can tell about an `answer`. `override_hint` says how to send it unasked.
pub fn questions(answer: &Answer, examples: &[Run], override_hint: &str) -> Vec<Question> {
    let value = one_line(answer.value());
    let about_guess = examples.iter().any(|run| run.doubt().is_some()).then(|| Question {
        text: format!("The solver contradicts a guess. Submit {value} anyway?"),
        refusal: withheld(Exit::Answer, "the solver contradicts a guess", override_hint),
    });
    let about_line = answer.line.as_ref().filter(|_| !answer.is_confirmed).map(|line| {
        let origin = format!("{value} was read from the line `{}`", one_line(line));
        Question {
            text: format!("{origin}. Submit {value}?"),
            refusal: withheld(
                Exit::Usage,
                &format!("{origin}, and the answer was not confirmed"),
                override_hint,
            ),
        }
    });
    about_guess.into_iter().chain(about_line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Part;
    use crate::puzzle::outcome::Mark;
    use crate::puzzle::printed::Printed;
    use crate::testing::{failed_run, run_giving};

    #[test]
    fn only_what_every_variant_gave_is_an_answer() {
        let gives = |answer| run_giving(Part::One, answer);
        let agreed = [gives("33"), gives("33.0")];
        assert_eq!(agreeing(&agreed, "`n`").unwrap().answer().unwrap().value(), "33");
        for (runs, reason) in [
            ([gives("7"), failed_run("panicked")], "a solver failed"),
            ([failed_run("panicked"), gives("7")], "a solver failed"),
            ([gives("7"), gives("8")], "disagree"),
        ] {
            let failure = agreeing(&runs, "`n`").unwrap_err();
            assert!(
                failure.message.contains(reason) && failure.hint.contains("`n`"),
                "{failure:?}"
            );
        }
    }

    #[test]
    fn a_failed_example_refuses_and_a_guess_or_a_printed_line_asks() {
        let marked = |mark| [Run { mark, ..run_giving(Part::One, "5") }];
        assert!(require_passed(&marked(Mark::Wrong("expected 6".into())), "").is_err());
        let in_doubt = marked(Mark::Doubt("the guess is 6".into()));
        assert!(require_passed(&in_doubt, "").is_ok());

        let asked = |answer, examples: &[Run]| -> Vec<_> {
            questions(&answer, examples, "").into_iter().map(|question| question.text).collect()
        };
        assert!(asked(Answer::new("33".into()), &marked(Mark::Right)).is_empty());
        let printed = Answer::printed(Printed { answer: "33".into(), line: "p1: 33".into() });
        assert_eq!(
            asked(printed, &in_doubt),
            [
                "The solver contradicts a guess. Submit 33 anyway?",
                "33 was read from the line `p1: 33`. Submit 33?"
            ]
        );
    }
}
