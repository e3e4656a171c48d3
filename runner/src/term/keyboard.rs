//! Single keys. While the watch listens for them, the answers to questions come through it too.

use super::aside;
use crate::os::process;
use console::{Key, Term};
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Who gets the next key.
enum KeyRecipient {
    /// The watch does not listen, so a question reads the terminal itself.
    Anyone,
    Watch,
    Question(Sender<Key>),
    /// The player has pressed a key such as `q`, which counts as a no to any question.
    Nobody,
}

fn reader() -> MutexGuard<'static, KeyRecipient> {
    static READER: Mutex<KeyRecipient> = Mutex::new(KeyRecipient::Anyone);
    READER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Puts the terminal's modes back when it is dropped.
pub struct Keyboard(Box<dyn Fn()>);

impl Drop for Keyboard {
    fn drop(&mut self) {
        (self.0)();
    }
}

/// Has another thread hand each key to `on_key`, if there is a keyboard. If that returns a channel,
/// the terminal is left alone, in its usual mode, until the channel hangs up.
pub fn listen(on_key: impl Fn(Key) -> Option<Receiver<()>> + Send + 'static) -> Option<Keyboard> {
    let terminal = Term::stderr();
    if !(io::stdin().is_terminal() && terminal.is_term() && process::is_in_foreground()) {
        return None;
    }
    let keyboard = Keyboard(Box::new(process::guard_terminal_modes().ok()?));
    let read = move || {
        // Ctrl-C is no error here: it ends us, as it ends any program.
        while let Ok(key) = terminal.read_key() {
            let mut next = reader();
            if let KeyRecipient::Question(asker) = &*next {
                if is_reply(&key) {
                    let _ = asker.send(key.clone());
                    *next = KeyRecipient::Watch;
                }
                if key != Key::Char('q') {
                    continue;
                }
            }
            if let Some(pause) = on_key(key) {
                *next = KeyRecipient::Nobody;
                drop(next);
                let _ = pause.recv();
                *reader() = KeyRecipient::Watch;
            }
        }
        *reader() = KeyRecipient::Nobody;
    };
    *reader() = KeyRecipient::Watch;
    std::thread::spawn(read);
    Some(keyboard)
}

/// Other keys leave a question open, as the key that led to it may still be held down.
fn is_reply(key: &Key) -> bool {
    matches!(key, Key::Char('y' | 'Y' | 'n' | 'N' | 'q' | '0'..='9') | Key::Enter | Key::Escape)
}

pub(super) fn is_listening() -> bool {
    !matches!(*reader(), KeyRecipient::Anyone)
}

/// Prints a `question`, and waits for the key that answers it.
pub(super) fn reply(question: &str) -> Option<char> {
    let (asker, keys) = mpsc::channel();
    let mut next = reader();
    aside(question);
    let key = match *next {
        KeyRecipient::Anyone => Term::stderr().read_key().ok(),
        KeyRecipient::Nobody => None,
        _ => {
            *next = KeyRecipient::Question(asker);
            drop(next);
            keys.recv().ok()
        }
    };
    if let Some(Key::Char(letter)) = key { Some(letter) } else { None }
}
