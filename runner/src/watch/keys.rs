//! The keys of the watch.

use crate::pass::choices::Inputs;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Submit,
    Example,
    Variant,
    Only(Inputs),
    Parts,
    Tests,
    Keep,
    EndKept,
    Output,
    Frames,
    Input,
    View,
    Again,
    Help,
    Quit,
    Suspend,
    Escape,
    Other,
}

/// Each key's letter, its word in the line of keys, and what `?` says of it.
pub const KEYS: &[(Key, char, &str, &str)] = &[
    (Key::Submit, 's', "submit", "submit the answer, once it is there; Esc calls that off"),
    (Key::Example, 'x', "example", "pick, paste or change an example"),
    (Key::Variant, 'n', "variant", "run the next variant, or all"),
    (Key::Only(Inputs::Examples), 'e', "input too", "run only the examples, or both again"),
    (Key::Only(Inputs::Real), 'i', "examples too", "run only the input, or both again"),
    (Key::Parts, 'p', "part", "run part 1, part 2, or both"),
    (Key::Tests, 't', "no tests", "run the day's tests too, or no longer"),
    (Key::Keep, 'k', "keep", "keep the running solver going through later saves"),
    (Key::EndKept, 'K', "end kept", "end the solvers that were kept"),
    (Key::Output, 'o', "output", "show the whole output in the pager"),
    (Key::Frames, 'f', "frames", "show the grids in the output as frames, in the browser"),
    (Key::Input, 'I', "input", "show the input in the pager"),
    (Key::View, 'v', "view", "show the puzzle"),
    (Key::Again, 'r', "run", "run again, and show all warnings"),
    (Key::Help, '?', "keys", "show these keys"),
    (Key::Quit, 'q', "quit", "leave"),
];

impl Key {
    pub fn of(pressed: console::Key) -> Self {
        match pressed {
            console::Key::Enter => Self::Again,
            console::Key::Escape => Self::Escape,
            console::Key::Char('\x04') => Self::Quit,
            console::Key::Char('\x1a') => Self::Suspend,
            console::Key::Char(pressed) => {
                let row = KEYS.iter().find(|(_, letter, ..)| *letter == pressed);
                row.map_or(Self::Other, |(key, ..)| *key)
            }
            _ => Self::Other,
        }
    }

    /// Whether something else reads the keyboard until this key has done its work.
    pub fn takes_terminal(self) -> bool {
        matches!(self, Self::Example | Self::Output | Self::Input | Self::Suspend | Self::Quit)
    }
}
