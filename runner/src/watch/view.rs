//! What the watch says between passes.

use super::keys::{KEYS, Key};
use super::state::Notice;
use crate::failure::join;
use crate::pass::choices::{Choices, Inputs, Variants};
use crate::puzzle::calendar::spell_wait;
use crate::puzzle::outcome::Run;
use crate::term::progress::StatusLine;
use crate::term::{self, Audience, BOLD, DIM, NOTABLE, Progress, paint, units};
use crate::text::one_line;
use console::Term;

pub struct View {
    status: StatusLine,
    /// The watched command is a run, so the keys choose what is run.
    has_choices: bool,
    /// The cursor is at the start of a line that follows an empty one or a pass that was cut off.
    has_gap: bool,
}

impl View {
    pub fn new(audience: Audience, has_choices: bool) -> Self {
        Self { status: StatusLine::new(None, audience), has_choices, has_gap: false }
    }

    /// Removes the countdown, before something else prints.
    pub fn clear(&mut self) {
        self.status.clear();
    }

    pub fn show(&mut self, notice: Notice) {
        if !matches!(notice, Notice::LockOutLeft(_)) {
            self.clear();
        }
        let has_gap = std::mem::take(&mut self.has_gap);
        let begin = |verb, object: &str, has_cancelled| {
            term::aside(if has_gap { "" } else { "\n" });
            let cancelled = if has_cancelled { ", so the last run was cancelled" } else { "" };
            term::did(verb, format_args!("{object}{cancelled}"));
        };
        match notice {
            Notice::Interrupted => {
                self.has_gap = true;
                end_line();
            }
            Notice::Changed { name, has_cancelled } => begin("Changed", &name, has_cancelled),
            Notice::Running { choices, has_cancelled } => {
                let what = if self.has_choices { describe(&choices) } else { "again".to_owned() };
                begin("Running", &what, has_cancelled);
            }
            Notice::Submitting(part) => begin("Submitting", &format!("part {part}"), false),
            Notice::Waiting(what) => {
                term::did("Waiting", format_args!("for {what}; Esc calls it off"));
            }
            Notice::LockOutLeft(left) => {
                self.status.say(&format!("the lock-out ends in {}", spell_wait(left)));
            }
            Notice::KeptRun(run) => begin("Kept", &describe_kept(&run), false),
            Notice::AllKeys(keys) => {
                for (_, letter, _, help) in KEYS.iter().filter(|(key, ..)| keys.contains(key)) {
                    term::aside(format_args!("  {}  {help}\n", paint(BOLD, letter)));
                }
            }
            Notice::Note(text) => term::note(text),
            Notice::Failure(failure) => _ = term::failure(&failure),
        }
    }

    /// Says that the pass is over, and which `keys` there are.
    pub fn waiting(&mut self, keys: &[Key]) {
        self.has_gap = false;
        if keys.is_empty() {
            return term::did("Watching", "for the next save; Ctrl-C ends this");
        }
        term::did("Watching", "for the next save");
        term::aside(line_of(keys));
    }
}

/// Clears up after output that may have ended in the middle of whatever it was showing.
pub fn end_line() {
    term::aside(if Term::stderr().is_term() { "\x1b[0m\x1b[?25h\n" } else { "\n" });
}

fn line_of(keys: &[Key]) -> String {
    let offered = KEYS.iter().filter(|(key, ..)| keys.contains(key));
    let words =
        offered.map(|(_, letter, word, _)| format!("{} {}", paint(BOLD, letter), paint(DIM, word)));
    format!("  {}\n", join(words, "  "))
}

fn describe(Choices { inputs, parts, variants, runs_tests }: &Choices) -> String {
    let parts = parts.on_input().map_or("both parts".to_owned(), |part| format!("part {part}"));
    let variants = match variants {
        Variants::AsInFlags => String::new(),
        Variants::All => ", all variants".to_owned(),
        Variants::Only(name) => format!(", variant {name}"),
    };
    let inputs = match inputs {
        Inputs::Both => "examples and input",
        Inputs::Examples => "examples only",
        Inputs::Real => "input only",
    };
    let tests = if *runs_tests { ", with the tests" } else { "" };
    format!("{parts}{variants}, {inputs}{tests}")
}

fn describe_kept(run: &Run) -> String {
    let (solver, origin) = (&run.solver, paint(NOTABLE, "from older source"));
    match &run.outcome {
        Ok(solved) => {
            let (time, answer) = (units::duration(solved.total()), solved.answer.value());
            let gap = if solved.answer.is_unread() { "\n" } else { " " };
            let complaint = run.complaint().map(|reason| format!("  ({})", one_line(reason)));
            let (answer, complaint) = (paint(BOLD, answer), complaint.unwrap_or_default());
            format!("{solver}, {origin}, after {time}:{gap}{answer}{complaint}")
        }
        Err(failed) => format!("{solver}, {origin}: {}", failed.message),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_line_of_keys_and_each_line_of_help_fit_80_columns() {
        let usual = [Key::Submit, Key::Example, Key::Variant, Key::Output, Key::View, Key::Help];
        let line = line_of(&[&usual[..], &[Key::EndKept, Key::Quit]].concat());
        let line = console::strip_ansi_codes(&line);
        assert!(line.ends_with("q quit\n") && line.trim_end().len() <= 80, "{line}");
        assert!(KEYS.iter().all(|(.., help)| help.len() <= 75));
    }
}
