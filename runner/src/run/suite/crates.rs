//! The crates that have a day's tests.

use super::owners::names_other_year;
use crate::failure::Result;
use crate::project::plain::DayFile;
use crate::puzzle::{Day, Part, Puzzle, SolverId, Year};
use crate::session::context::Context;
use crate::source::{Outline, Tokens};
use cargo_metadata::{Metadata, Package, Target};
use std::collections::BTreeSet;
use std::rc::Rc;

/// One crate's tests.
pub struct Suite {
    pub metadata: Rc<Metadata>,
    pub package: Package,
    pub target: Target,
    /// Those of the days asked for that it may have tests of.
    pub days: BTreeSet<Day>,
    /// The day that all of it is for.
    pub own_day: Option<Day>,
}

impl Suite {
    /// Its modules, with those of its tests, each known by its day.
    pub fn outline(&self, context: &Context, year: Year) -> Outline {
        let mut outline = Outline::with_tests(self.target.src_path.as_ref());
        if context.project.library.is_some() {
            outline.keep_year(year);
        }
        let layout = &context.project.layout;
        for puzzle in layout.puzzles() {
            for source in layout.sources(puzzle) {
                outline.assign(&source.path, puzzle.day, puzzle.year != year);
            }
        }
        // A build is narrowed to a day that has a solver, and tests need none.
        for module in outline.modules.iter_mut().filter(|module| !module.is_of_other_year) {
            let solver = |day| SolverId { day, part: Part::One, name: None, both: false };
            let solvers = module.days().into_iter().map(solver);
            module.facts.solvers.extend(solvers);
        }
        outline
    }
}

pub fn of(context: &Context, year: Year, days: &BTreeSet<Day>) -> Result<Vec<Suite>> {
    let mut suites: Vec<Suite> = Vec::new();
    let mut add =
        |metadata: &Rc<Metadata>, package: &Package, target: &Target, day, is_own: bool| {
            match suites.iter_mut().find(|suite| suite.target.src_path == target.src_path) {
                Some(suite) => _ = suite.days.insert(day),
                None => suites.push(Suite {
                    metadata: metadata.clone(),
                    package: package.clone(),
                    target: target.clone(),
                    days: [day].into(),
                    own_day: is_own.then_some(day),
                }),
            }
        };
    let layout = &*context.project.layout;
    let library = context
        .project
        .library
        .as_ref()
        .map(|library| (Rc::new(library.metadata.clone()), library));
    for puzzle @ Puzzle { day, .. } in days.iter().map(|&day| Puzzle { year, day }) {
        let mut homes = Vec::new();
        if let Some((metadata, library)) = &library {
            homes.push((
                metadata.clone(),
                library.package.clone(),
                library.outline.root().path.clone(),
            ));
        }
        for source in layout.sources(puzzle).iter().filter(|_| library.is_none()) {
            let (metadata, package) = context.package_of(&source.path)?;
            let settings = &layout.settings_for(puzzle);
            let file = DayFile { layout, puzzle, source, package: &package, settings };
            let root = file.crate_of_source()?.src_path.clone().into();
            homes.push((metadata, package, root));
        }
        for (metadata, package, root) in &homes {
            let is_own_package =
                library.is_none() && layout.days_around(package.manifest_path.as_ref()).len() == 1;
            for target in &package.targets {
                let is_source =
                    layout.sources(puzzle).iter().any(|source| target.src_path == source.path);
                let is_code = target.is_bin() || target.is_lib() || target.is_test();
                let is_named = target.is_test() && Day::within(&target.name) == Some(day);
                let is_own = (is_source && library.is_none())
                    || (is_own_package && is_code)
                    || (is_named && !names_other_year(&target.name, year));
                if is_own || target.src_path == *root || is_shared_and_mentions(target, day) {
                    add(metadata, package, target, day, is_own);
                }
            }
        }
    }
    Ok(suites)
}

/// Whether it is a crate under `tests` that is not named for a day, and has the name of this one.
fn is_shared_and_mentions(target: &Target, day: Day) -> bool {
    let mentions = |text: &str| {
        let tokens = Tokens::with_tests(text);
        tokens.words(0..tokens.all.len()).any(|word| Day::within(word) == Some(day))
    };
    target.is_test()
        && Day::within(&target.name).is_none()
        && Outline::with_tests(target.src_path.as_ref())
            .modules
            .iter()
            .any(|module| mentions(&module.text))
}
