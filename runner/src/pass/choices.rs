//! What the keys of the watch have chosen to run.

use crate::puzzle::Part;
use serde::{Deserialize, Serialize};

/// What a pass runs the solvers on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Inputs {
    Both,
    Examples,
    Real,
}

impl Inputs {
    /// A second press of a key takes the first back.
    pub fn toggled(self, only: Self) -> Self {
        if self == only { Self::Both } else { only }
    }
}

/// Which parts a pass runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Parts {
    Both,
    Only(Part),
    /// Both on the examples, and this one on the real input.
    Open(Part),
}

impl Parts {
    /// What `p` turns to, which always changes what is run on the real input.
    pub fn next(self) -> Self {
        match self.on_input() {
            None => Self::Only(Part::One),
            Some(Part::One) => Self::Only(Part::Two),
            Some(Part::Two) => Self::Both,
        }
    }

    /// The one part that is run on the real input, unless both are.
    pub fn on_input(self) -> Option<Part> {
        match self {
            Self::Both => None,
            Self::Only(part) | Self::Open(part) => Some(part),
        }
    }
}
