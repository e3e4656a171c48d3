//! What the watch says between passes, and the keys that it takes.

use super::keys::Key;
use crate::failure::join;
use crate::os::{path, process};
use crate::pass::choices::{Inputs, Parts};
use crate::pass::screen::Output;
use crate::puzzle::Part;
use crate::term::{self, BOLD, DIM, paint};
use console::Term;
use std::io::{self, IsTerminal};

/// In bytes. More would keep the terminal busy, and the player from the keys.
const LARGEST_OUTPUT: u64 = 16 << 20;

/// The terminal is in a mode of ours until this is dropped.
pub struct Keyboard(Box<dyn Fn()>);

impl Drop for Keyboard {
    fn drop(&mut self) {
        (self.0)();
    }
}

/// Has another thread hand each key to `on_key`, if there is a keyboard.
pub fn take_keys(on_key: impl Fn(Key) + Send + 'static) -> Option<Keyboard> {
    let terminal = Term::stderr();
    if !(io::stdin().is_terminal() && terminal.is_term() && process::is_in_foreground()) {
        return None;
    }
    let keyboard = Keyboard(Box::new(process::guard_terminal_modes().ok()?));
    let read = move || {
        // Ctrl-C is no error here: it ends us, as it ends any program.
        while let Ok(pressed) = terminal.read_key() {
            let key = match pressed {
                console::Key::Char(letter) => Key::of(letter),
                console::Key::Enter => Key::Again,
                console::Key::Escape => Key::Escape,
                _ => Key::Other,
            };
            on_key(key);
            if key == Key::Quit {
                break;
            }
        }
    };
    std::thread::Builder::new().spawn(read).ok().map(|_| keyboard)
}

/// The keys that the line of keys can have, in its order.
const KEYS: [(char, &str); 9] = [
    ('s', "submit"),
    ('e', "example"),
    ('i', "input"),
    ('p', "part"),
    ('v', "view"),
    ('t', "test"),
    ('o', "output"),
    ('r', "run"),
    ('q', "quit"),
];

fn line_of(keys: &[Key]) -> String {
    let offered = KEYS.iter().filter(|(letter, _)| keys.contains(&Key::of(*letter)));
    let words =
        offered.map(|(letter, name)| format!("{} {}", paint(BOLD, letter), paint(DIM, name)));
    format!("  {}\n", join(words, "  "))
}

/// Says that the pass is over, and which `keys` there are.
pub fn waiting(keys: &[Key]) {
    if keys.is_empty() {
        return term::did("Watching", "for the next save; Ctrl-C ends this");
    }
    term::did("Watching", "for the next save");
    term::aside(line_of(keys));
}

pub fn changed(name: &str, has_cancelled: bool) {
    begin("Changed", name, has_cancelled);
}

pub fn overlooked(name: &str) {
    term::note(format_args!("{name} changes during every run, so that is not taken for a save"));
}

/// A key has started a pass. `choice` is what it runs, if the command has the choice.
pub fn again(choice: Option<(Inputs, Parts, bool)>, has_cancelled: bool) {
    let Some((inputs, parts, runs_tests)) = choice else {
        return begin("Running", "again", has_cancelled);
    };
    let inputs = match inputs {
        Inputs::Both => "examples and input",
        Inputs::Examples => "examples only",
        Inputs::Real => "input only",
    };
    let parts = parts.on_input().map_or("both parts".to_owned(), |part| format!("part {part}"));
    let tests = if runs_tests { ", with the tests" } else { "" };
    begin("Running", &format!("{parts}, {inputs}{tests}"), has_cancelled);
}

pub fn submitting(part: Part, has_cancelled: bool) {
    begin("Submitting", &format!("part {part}"), has_cancelled);
}

/// An answer has to wait for something. Only `what` differs.
pub fn deferring(what: &str) {
    term::did("Waiting", format_args!("for {what}; Esc calls the submission off"));
}

/// The next key answers it.
pub fn ask(question: &str) {
    term::aside(format_args!("{} [y/N]\n", paint(BOLD, question)));
}

pub fn outputs(outputs: &[Output]) {
    if outputs.is_empty() {
        term::note("the last run's solvers printed nothing");
    }
    for Output { solver, path, .. } in outputs {
        let name = path::from_here(path);
        term::did("Output", format_args!("of {solver}, from {name}"));
        let is_huge = path.metadata().is_ok_and(|it| it.len() > LARGEST_OUTPUT);
        match (!is_huge).then(|| std::fs::read(path)) {
            None => term::note("it is over 16 MiB, so read it in that file"),
            Some(Err(error)) => term::note(format_args!("could not read it: {error}")),
            Some(Ok(bytes)) => {
                let text = String::from_utf8_lossy(&bytes);
                term::verbatim(text.strip_suffix('\n').unwrap_or(&text));
                tidy();
            }
        }
    }
}

/// Clears up after output that may have ended in the middle of whatever it was showing.
pub fn tidy() {
    term::aside(if Term::stderr().is_term() { "\x1b[0m\x1b[?25h\n" } else { "\n" });
}

fn begin(verb: &str, object: &str, has_cancelled: bool) {
    if has_cancelled {
        tidy()
    } else {
        term::aside("\n")
    }
    let cancelled = if has_cancelled { ", so the last run was cancelled" } else { "" };
    term::did(verb, format_args!("{object}{cancelled}"));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_of_keys_fits_80_columns() {
        let line = line_of(&KEYS.map(|(letter, _)| Key::of(letter)));
        let line = console::strip_ansi_codes(&line);
        assert!(line.ends_with("q quit\n") && line.trim_end().len() <= 80, "{line}");
    }
}
