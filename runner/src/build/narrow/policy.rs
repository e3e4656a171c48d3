//! Which build to make next, and which one to believe. Pure, so that every case is a unit test.

/// What the command needs of its build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    /// An answer, soon.
    Speed,
    /// An executable that stays the same while other days change, for a benchmark.
    Isolation,
    /// The full build if there is one, for what cannot be taken back.
    Certainty,
    /// The full build or nothing.
    Whole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Full {
    /// Nothing has been edited since it was made, or it is a small crate's first build.
    Ready,
    Untried,
    Built,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Narrow {
    /// No module is known to hold the day, or no other day can be left out.
    Impossible,
    Untried,
    /// Untried now, but with these days left out it once failed where the full build did not.
    FailedBefore,
    Built,
    /// With errors that the full build is sure to have too.
    Failed,
    /// With errors that leaving days out may have caused.
    Suspect,
    /// Without any error in the player's code.
    Aborted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    BuildFull,
    BuildNarrow,
    /// Its host, or its errors.
    UseFull,
    UseNarrow,
}

pub fn next(demand: Demand, full: Full, narrow: Narrow) -> Step {
    let is_full_untried = matches!(full, Full::Ready | Full::Untried);
    let ask_full = if is_full_untried { Step::BuildFull } else { Step::UseFull };
    let prefers_full = demand == Demand::Certainty
        || (demand == Demand::Speed && full == Full::Ready)
        || narrow == Narrow::FailedBefore;
    if demand == Demand::Whole || full == Full::Built || (prefers_full && is_full_untried) {
        return ask_full;
    }
    match narrow {
        Narrow::Untried | Narrow::FailedBefore => Step::BuildNarrow,
        Narrow::Built | Narrow::Failed => Step::UseNarrow,
        // Another day's error may have stopped the full build before it came to this day's.
        Narrow::Suspect if full == Full::Failed => Step::UseNarrow,
        Narrow::Suspect | Narrow::Aborted | Narrow::Impossible => ask_full,
    }
}

#[cfg(test)]
mod tests {
    use super::Step::*;
    use super::*;

    /// The steps taken from `start`, if the builds end as `ends` says.
    fn steps(demand: Demand, start: (Full, Narrow), ends: (Full, Narrow)) -> Vec<Step> {
        let (mut full, mut narrow) = start;
        let mut steps = Vec::new();
        while !matches!(steps.last(), Some(UseFull | UseNarrow)) {
            steps.push(next(demand, full, narrow));
            assert!(steps.len() <= 3, "each build is made at most once: {steps:?}");
            match steps[steps.len() - 1] {
                BuildFull => full = ends.0,
                BuildNarrow => narrow = ends.1,
                UseFull | UseNarrow => {}
            }
        }
        steps
    }

    #[test]
    fn an_edit_costs_one_narrow_build() {
        let (ready, edited) = ((Full::Ready, Narrow::Untried), (Full::Untried, Narrow::Untried));
        let fine = (Full::Built, Narrow::Built);
        assert_eq!(steps(Demand::Speed, ready, fine), [BuildFull, UseFull]);
        assert_eq!(steps(Demand::Speed, edited, fine), [BuildNarrow, UseNarrow]);
        assert_eq!(steps(Demand::Isolation, ready, fine), [BuildNarrow, UseNarrow]);
        let mistake = (Full::Failed, Narrow::Failed);
        assert_eq!(steps(Demand::Speed, edited, mistake), [BuildNarrow, UseNarrow]);
    }

    #[test]
    fn a_narrow_build_that_failed_by_itself_is_not_paid_for_again() {
        let ends = (Full::Built, Narrow::Suspect);
        let first = steps(Demand::Speed, (Full::Untried, Narrow::Untried), ends);
        assert_eq!(first, [BuildNarrow, BuildFull, UseFull]);
        let second = steps(Demand::Speed, (Full::Untried, Narrow::FailedBefore), ends);
        assert_eq!(second, [BuildFull, UseFull]);
    }

    #[test]
    fn in_every_case_the_full_build_has_the_last_word() {
        use {Demand::*, Narrow::*};
        for demand in [Speed, Isolation, Certainty, Whole] {
            for full in [Full::Ready, Full::Untried] {
                for narrow in [Impossible, Untried, FailedBefore] {
                    for end in [Built, Failed, Suspect, Aborted] {
                        let sound = steps(demand, (full, narrow), (Full::Built, end));
                        let may_be_narrow = [Speed, Isolation].contains(&demand)
                            && [Built, Failed].contains(&end)
                            && !sound.contains(&BuildFull);
                        assert!(may_be_narrow || sound.ends_with(&[BuildFull, UseFull]));

                        let broken = steps(demand, (full, narrow), (Full::Failed, end));
                        let can_be_narrow = demand != Whole && narrow != Impossible;
                        assert_eq!(broken.contains(&UseNarrow), can_be_narrow && end != Aborted);
                    }
                }
            }
        }
    }
}
