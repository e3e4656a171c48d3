//! Reasons not to send an answer.

use crate::failure::{Exit, Failure};

pub fn withheld(exit: Exit, reason: &str, hint: &str) -> Failure {
    exit.because(format!("{reason}; nothing was sent"), hint)
}

/// The answer is sent only if the player says yes to this.
pub struct Question {
    pub text: String,
    /// The result of a no, and of having nobody to ask.
    pub refusal: Failure,
}
