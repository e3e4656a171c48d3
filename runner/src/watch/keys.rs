//! The keys of the watch.

use crate::pass::choices::Inputs;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Submit,
    Only(Inputs),
    Parts,
    View,
    Tests,
    Output,
    Again,
    Quit,
    Suspend,
    Yes,
    Escape,
    Other,
}

impl Key {
    pub fn of(letter: char) -> Self {
        match letter {
            's' => Self::Submit,
            'e' => Self::Only(Inputs::Examples),
            'i' => Self::Only(Inputs::Real),
            'p' => Self::Parts,
            'v' => Self::View,
            't' => Self::Tests,
            'o' => Self::Output,
            'r' | '\n' => Self::Again,
            'q' | '\x04' => Self::Quit,
            '\x1a' => Self::Suspend,
            'y' | 'Y' => Self::Yes,
            '\x1b' => Self::Escape,
            _ => Self::Other,
        }
    }
}
