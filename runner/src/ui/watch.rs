//! What the watch says between passes, and the keys that it takes.

use super::{BOLD, DIM, paint};
use crate::app::watch::Inputs;
use crate::failure::join;
use crate::os::process;
use console::Term;
use std::io::{self, IsTerminal};
use std::sync::mpsc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Submit,
    Only(Inputs),
    Again,
    Suspend,
    Quit,
}

/// A key that was pressed. The terminal is as usual until this is dropped, so that the answer to a
/// question can be typed, and so that we can leave.
pub struct Press {
    pub key: Key,
    _is_handled: mpsc::Sender<()>,
}

/// Has another thread hand each key to `on_press`, and says whether there is a keyboard.
pub fn take_keys(on_press: impl Fn(Press) + Send + 'static) -> bool {
    let terminal = Term::stderr();
    let has_keyboard =
        io::stdin().is_terminal() && terminal.is_term() && process::is_in_foreground();
    let read = move || {
        // Ctrl-C is no error here: it ends us, as it ends any program.
        while let Ok(pressed) = terminal.read_key() {
            let Some(key) = meaning(&pressed) else { continue };
            let (_is_handled, handled) = mpsc::channel();
            on_press(Press { key, _is_handled });
            let _ = handled.recv();
            if key == Key::Quit {
                break;
            }
        }
    };
    has_keyboard
        && process::guard_terminal_modes().is_ok()
        && std::thread::Builder::new().spawn(read).is_ok()
}

fn meaning(key: &console::Key) -> Option<Key> {
    Some(match key {
        console::Key::Char('s') => Key::Submit,
        console::Key::Char('e') => Key::Only(Inputs::Examples),
        console::Key::Char('i') => Key::Only(Inputs::Real),
        console::Key::Char('r') | console::Key::Enter => Key::Again,
        console::Key::Char('\x1a') => Key::Suspend,
        console::Key::Char('q' | '\x04') => Key::Quit,
        _ => return None,
    })
}

/// Says that the pass is over, and which `keys` there are.
pub fn waiting(keys: &[Key], inputs: Inputs) {
    let describe = |key: &Key| {
        let (letter, words) = match *key {
            Key::Submit => ('s', "submit"),
            Key::Only(only) => (
                if only == Inputs::Examples { 'e' } else { 'i' },
                name(if only == inputs { Inputs::Both } else { only }),
            ),
            Key::Again => ('r', "run again"),
            Key::Quit => ('q', "quit"),
            Key::Suspend => return None,
        };
        Some(format!("{} {}", paint(BOLD, letter), paint(DIM, words)))
    };
    super::did(
        "Watching",
        if keys.is_empty() { "for the next save; Ctrl-C ends this" } else { "for the next save" },
    );
    if !keys.is_empty() {
        super::did("Keys", join(keys.iter().filter_map(describe), "   "));
    }
}

pub fn changed(name: &str, has_cancelled: bool) {
    begin("Changed", name, has_cancelled);
}

/// A key has started a pass. `inputs` are those that it runs, if the command has the choice.
pub fn again(inputs: Option<Inputs>, has_cancelled: bool) {
    begin("Running", inputs.map_or("again", name), has_cancelled);
}

pub fn submitting(has_cancelled: bool) {
    begin("Submitting", "what the source gives now", has_cancelled);
}

/// Clears up after a pass that was killed in the middle of whatever it was showing.
pub fn tidy() {
    super::aside(if io::stderr().is_terminal() { "\x1b[0m\x1b[?25h\n" } else { "\n" });
}

fn begin(verb: &str, object: &str, has_cancelled: bool) {
    if has_cancelled {
        tidy()
    } else {
        super::aside("\n")
    }
    let cancelled = if has_cancelled { ", so the last run was cancelled" } else { "" };
    super::did(verb, format_args!("{object}{cancelled}"));
}

fn name(inputs: Inputs) -> &'static str {
    match inputs {
        Inputs::Both => "examples and input",
        Inputs::Examples => "examples only",
        Inputs::Real => "input only",
    }
}
