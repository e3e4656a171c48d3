//! Says when `shrink` can help, with the command that finds this very failure again.

use super::Solving;
use crate::exec::shell_word;
use crate::puzzle::outcome::{self, Run};
use crate::run::symptom::Symptom;

impl Solving<'_> {
    /// One line, for the first such failure on a real input.
    pub fn pointer_to_shrink(&self, runs: &[Run]) -> Option<String> {
        let can_be_cut = |variants: &&[Run]| {
            let Run { solver, is_example, input, .. } = &variants[0];
            let task = self.tasks.iter().find(|task| task.day == solver.day);
            let program =
                task.and_then(|task| task.executables.get(&solver.part)?.program.as_ref());
            !is_example && input != "-" && program.is_none_or(|own| own.source_with_input.is_none())
        };
        let mut symptoms = outcome::by_part(runs).filter(can_be_cut).filter_map(Symptom::among);
        let symptom = symptoms.find(|symptom| !is_plain(symptom, runs))?;
        let (solver, solve, build) = (&symptom.solvers()[0], self.solve, &self.solve.build);
        let valued = [
            ("-y", self.context.scope.year.map(|year| year.to_string())),
            ("-d", Some(solver.day.to_string())),
            ("-p", Some(solver.part.to_string())),
            ("--name", solve.name.clone()),
            ("-i", solve.input.as_ref().map(|path| path.display().to_string())),
            ("--cargo-profile", build.cargo_profile.clone()),
            ("-F", Some(build.features.join(",")).filter(|features| !features.is_empty())),
        ];
        let switches = [
            (" --raw", solve.raw),
            (" --checked", build.checked),
            (" --all-features", build.all_features),
            (" --no-default-features", build.no_default_features),
        ];
        let valued = valued
            .into_iter()
            .filter_map(|(flag, it)| Some(format!(" {flag} {}", shell_word(it?))));
        let flags: String = valued
            .chain(switches.iter().filter(|switch| switch.1).map(|switch| switch.0.to_owned()))
            .collect();
        let what = match symptom {
            Symptom::Panic { .. } => "it still panics",
            Symptom::Disagreement(_) => "they still disagree",
        };
        Some(format!("`cargo aoc shrink{flags}` finds a small input on which {what}"))
    }
}

/// Unwritten code and an overflow explain themselves, and a smaller input adds nothing.
fn is_plain(symptom: &Symptom, runs: &[Run]) -> bool {
    const WORDS: [&str; 3] = [": not yet implemented", ": not implemented", " with overflow"];
    let Symptom::Panic { solver, .. } = symptom else { return false };
    let own = runs.iter().filter(|run| run.solver == *solver && !run.is_example);
    own.filter_map(Run::complaint).any(|message| WORDS.iter().any(|words| message.contains(words)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::failed_run;

    #[test]
    fn unwritten_code_and_an_overflow_get_no_pointer() {
        for (words, expected) in [
            ("not yet implemented", true),
            ("not implemented: later", true),
            ("attempt to multiply with overflow", true),
            ("index out of bounds", false),
        ] {
            let runs = [failed_run(&format!("the solver panicked at a.rs:1:2: {words}"))];
            assert_eq!(is_plain(&Symptom::among(&runs).unwrap(), &runs), expected, "{words}");
        }
    }
}
