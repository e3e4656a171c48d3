//! What the keys of the watch have chosen to run.

use crate::puzzle::{Part, SolverId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices {
    pub inputs: Inputs,
    pub parts: Parts,
    pub variants: Variants,
    pub runs_tests: bool,
}

/// What a pass runs the solvers on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Inputs {
    #[default]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Parts {
    #[default]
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

/// Which variants a pass runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Variants {
    #[default]
    AsInFlags,
    All,
    Only(String),
}

impl Variants {
    /// What `n` turns to: each of the `names` in turn, and then all of them.
    pub fn next(&self, names: &[String]) -> Self {
        let next = match self {
            _ if names.len() < 2 => None,
            Self::Only(current) => names.iter().skip_while(|name| *name != current).nth(1),
            _ => names.first(),
        };
        next.cloned().map_or(Self::All, Self::Only)
    }

    /// A part that lacks the chosen variant runs all that it has.
    pub fn among(&self, solvers: &[SolverId]) -> Vec<SolverId> {
        let Self::Only(name) = self else { return solvers.to_vec() };
        let has_it =
            |part| solvers.iter().any(|other| other.part == part && other.variant() == name);
        let is_chosen = |solver: &&SolverId| solver.variant() == name || !has_it(solver.part);
        solvers.iter().filter(is_chosen).cloned().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Day;

    #[test]
    fn a_part_without_the_chosen_variant_still_runs() {
        let solvers = [(Part::One, None), (Part::One, Some("fast")), (Part::Two, None)].map(
            |(part, name)| SolverId {
                day: Day::FIRST,
                part,
                name: name.map(Into::into),
                both: false,
            },
        );
        assert_eq!(Variants::Only("fast".into()).among(&solvers), solvers[1..]);
        assert_eq!(Variants::All.among(&solvers), solvers);
    }
}
