//! Finds a puzzle's examples and their answers in its text. Where it is unsure it finds nothing,
//! since a wrong guess costs the player more than a missing one.

mod lead;
mod likeness;
mod lists;
mod outline;
mod question;
mod reading;
mod shape;
mod subject;

pub use outline::Outline;
pub use reading::Finding;

use super::article::Article;
use crate::puzzle::Part;
use question::Question;
use reading::Reading;
use shape::Shape;
use subject::Subjects;

/// `articles` has one element for each part that is open. Each part's main example comes first.
pub fn find(articles: &[Article], real_input: Option<&str>) -> Vec<Finding> {
    let shape = real_input.and_then(Shape::of);
    let shape = shape.as_ref();
    let mut subjects = Subjects::new(shape);
    let mut findings: Vec<Finding> = Vec::new();
    for (part, article) in Part::BOTH.into_iter().zip(articles) {
        let earlier = findings.first();
        let main = earlier
            .and_then(|finding| subjects.inputs.iter().position(|old| *old == finding.input));
        let question = Question::of(article, earlier.map(|finding| finding.answer.as_str()));
        let subject_at = subjects.follow(article, main);
        let expects_emphasis = part == Part::Two
            && articles[0].sentences().any(|(_, sentence)| sentence.has_emphasis());
        let inputs = &subjects.inputs;
        let reading =
            Reading { part, article, question, shape, inputs, subject_at, expects_emphasis };
        findings.extend(reading.findings());
    }
    findings
}

#[cfg(test)]
mod tests;
