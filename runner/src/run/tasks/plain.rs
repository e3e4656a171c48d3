//! The tasks of days that are a player's own functions or programs.

use super::detection;
use super::selection::{no_such_solver, select};
use super::task::{Task, Tasks, executable, own_macros, with_status};
use crate::build::{Builder, Host, Options, Request, Subject};
use crate::exec::{Executable, Program};
use crate::failure::{Exit, Failure, Kind, Result};
use crate::project::layout::DaySource;
use crate::project::layout::settings::Settings;
use crate::project::plain::{Code, DayFile, Functions, Invocation, Way};
use crate::puzzle::{Day, Part, Puzzle, SolverId, Year};
use crate::run::options::RunOptions;
use crate::session::context::Context;
use crate::session::{account, fetch};
use crate::source::Outline;
use cargo_metadata::{Metadata, Package, Target};
use std::collections::BTreeMap;
use std::rc::Rc;

/// One of a day's files, and how it is run.
pub struct Unit {
    pub puzzle: Puzzle,
    pub source: DaySource,
    settings: Settings,
    pub metadata: Rc<Metadata>,
    pub package: Package,
    pub target: Target,
    pub way: Way,
}

impl Unit {
    pub fn of(
        context: &Context,
        puzzle: Puzzle,
        source: &DaySource,
        solve: &RunOptions,
    ) -> Result<Self> {
        let layout = &*context.project.layout;
        let mut settings = layout.settings_for(puzzle);
        if let Some(trial) = solve.trial {
            (settings.run, settings.trim) = (Some(trial.run), Some(trial.trim));
        }
        let (metadata, package) = context.package_of(&source.path)?;
        let file = DayFile { layout, puzzle, source, package: &package, settings: &settings };
        let (target, way) = file.way().map(|(target, way)| (target.clone(), way))?;
        Ok(Self { puzzle, source: source.clone(), settings, metadata, package, target, way })
    }

    fn functions(&self) -> Option<&Functions> {
        if let Way::Functions { functions, .. } = &self.way { Some(functions) } else { None }
    }

    fn solvers(&self) -> Result<Vec<SolverId>> {
        let shown = || {
            if let Way::Program(code) = &self.way { code.arguments(self.puzzle.day) } else { None }
        };
        let is_told_part = self
            .settings
            .args
            .clone()
            .or_else(shown)
            .is_some_and(|it| it.concat().contains("{part}"));
        let (parts, both) = match (self.functions(), self.source.part) {
            (Some(functions), _) => {
                (functions.parts.iter().map(|it| it.0).collect(), functions.is_one_call)
            }
            (None, Some(part)) => (vec![part], false),
            (None, None) if account::calendar()?.is_finale(self.puzzle) => (vec![Part::One], false),
            (None, None) => (Part::BOTH.to_vec(), !is_told_part),
        };
        Ok(parts
            .into_iter()
            .map(|part| SolverId { day: self.puzzle.day, part, name: None, both })
            .collect())
    }
}

/// What the builds of one command share.
struct Builds<'a> {
    context: &'a Context,
    options: &'a Options,
    year: Year,
    shows_warnings: bool,
    built_with: (String, String),
}

pub(super) fn tasks(
    context: &Context,
    solve: &RunOptions,
    options: &Options,
    all_days: bool,
) -> Result<Tasks> {
    let (year, project) = (context.store()?.year, &context.project);
    let existing = project.days();
    let one_day = solve.day.or(context.latest_day()).unwrap_or(Day::FIRST);
    let mut days = if all_days { existing.clone() } else { [one_day].into() };
    days.retain(|&day| solve.includes(day));
    let (mut units, mut failures) = (Vec::new(), BTreeMap::new());
    let mut known = Vec::from_iter((&existing - &days).into_iter().flat_map(both_parts));
    for puzzle in days.iter().map(|&day| Puzzle { year, day }) {
        let is_asked =
            |it: &&DaySource| it.part.zip(solve.part).is_none_or(|(own, asked)| own == asked);
        for source in project.layout.sources(puzzle).iter().filter(is_asked) {
            match Unit::of(context, puzzle, source, solve) {
                Ok(unit) => {
                    known.extend(unit.solvers()?);
                    units.push(unit);
                }
                Err(failure) => drop(failures.insert(puzzle.day, failure)),
            }
        }
    }
    units.retain(|it| {
        !failures.contains_key(&it.puzzle.day) && !select(solve, it.puzzle.day, &known).is_empty()
    });
    if units.is_empty() && failures.is_empty() {
        return Err(no_such_solver(None, solve, &known, (!all_days).then_some(one_day)));
    }
    if solve.trial.is_none() {
        detection::mention(context, units.iter().map(|it| (it.puzzle.day, &it.way)));
    }

    let mut builds = Builds {
        context,
        options,
        year,
        shows_warnings: solve.trial.is_none(),
        built_with: Default::default(),
    };
    let mut list = BTreeMap::<Day, Task>::new();
    let shares_crate = |a: &Unit, b: &Unit| {
        a.target.src_path == b.target.src_path && a.functions().is_some() && b.functions().is_some()
    };
    units.sort_by_key(|it| (it.target.src_path.clone(), it.functions().is_some()));
    for group in units.chunk_by(shares_crate) {
        for (unit, built) in group.iter().zip(builds.group(group, solve)) {
            let day = unit.puzzle.day;
            let new =
                || Task { day, executables: BTreeMap::new(), solvers: select(solve, day, &known) };
            match built {
                Ok(built) => {
                    let parts = unit.solvers()?.into_iter().map(|it| (it.part, built.clone()));
                    list.entry(day).or_insert_with(new).executables.extend(parts);
                }
                Err(failure) => drop(failures.insert(day, failure)),
            }
        }
    }
    let mut exit = Exit::Done;
    let mut reported: Vec<Failure> = Vec::new();
    for (day, failure) in failures {
        if !all_days {
            return Err(failure);
        }
        // What blocks several days is shown once.
        if !reported
            .iter()
            .any(|it| (&it.message, &it.details) == (&failure.message, &failure.details))
        {
            context.listener.failure(&failure);
        }
        exit = exit.and(failure.exit);
        reported.push(failure);
        let solvers = select(solve, day, &both_parts(day));
        list.insert(day, Task { day, executables: BTreeMap::new(), solvers });
    }
    Ok(Tasks { year, list: list.into_values().collect(), exit, built_with: builds.built_with })
}

fn both_parts(day: Day) -> [SolverId; 2] {
    Part::BOTH.map(|part| SolverId { day, part, name: None, both: false })
}

impl Builds<'_> {
    /// One result for each of the `units`, which are one program or the functions of one crate.
    fn group(&mut self, units: &[Unit], solve: &RunOptions) -> Vec<Result<Executable>> {
        if let Way::Program(code) = &units[0].way {
            return vec![self.program(&units[0], code, solve)];
        }
        let is_one_day = units.iter().all(|it| it.puzzle.day == units[0].puzzle.day);
        let is_misfit = |failure: &Failure| failure.kind == Kind::Misfit;
        let built = self
            .functions(units, is_one_day)
            .unwrap_or_else(|failure| vec![Err(failure); units.len()]);
        let of_unit = |(unit, built): (&Unit, Result<Executable>)| match (built, unit.functions()) {
            // It may be another day's, which a build without that day's calls does not have.
            (Err(failure), _) if is_misfit(&failure) && !is_one_day => {
                self.group(std::slice::from_ref(unit), solve).swap_remove(0)
            }
            (Err(failure), Some(functions)) if is_misfit(&failure) => {
                Err(functions.misfit(&failure.message))
            }
            (built, _) => built,
        };
        units.iter().zip(built).map(of_unit).collect()
    }

    fn show_warnings(&self, warnings: &str) {
        if self.shows_warnings {
            self.context.listener.compiler_said(warnings);
        }
    }

    /// The `units` are of one crate.
    fn builder<'a>(
        &mut self,
        units: &'a [Unit],
        outline: &'a Outline,
        subject: Subject,
    ) -> Result<Builder<'a>> {
        let (context, Unit { metadata, package, target, .. }) = (self.context, &units[0]);
        let inputs = context.store_of(self.year).inputs;
        let mut missing_inputs: Vec<_> =
            units.iter().map(|unit| inputs.path(unit.puzzle.day)).collect();
        missing_inputs.retain(|input| input.metadata().map_or(true, |file| file.len() == 0));
        let builder = Builder::new(Request {
            subject,
            metadata,
            package,
            target,
            outline,
            options: self.options.clone(),
            macros: own_macros(context)?,
            missing_inputs,
            scratch: context.scratch()?.into(),
        })?;
        if self.options.for_benchmark && self.built_with.0.is_empty() {
            self.built_with = builder.describe();
        }
        Ok(builder)
    }

    fn functions(&mut self, units: &[Unit], is_one_day: bool) -> Result<Vec<Result<Executable>>> {
        let (context, year, first) = (self.context, self.year, &units[0]);
        let day = first.puzzle.day;
        let root = first.target.src_path.as_std_path();
        let mut outline = Outline::read(root);
        let additions = units.iter().filter_map(Unit::functions).flat_map(|it| &it.additions);
        additions.for_each(|(file, code)| outline.append(file, code));
        let layout = &context.project.layout;
        for puzzle in layout.puzzles() {
            layout
                .sources(puzzle)
                .iter()
                .for_each(|it| outline.assign(&it.path, puzzle.day, puzzle.year != year));
        }

        let builder = self.builder(units, &outline, Subject::Functions { year, is_one_day })?;
        let (by_day, warnings) = with_status(context.listener, |on_event| match is_one_day {
            true => builder
                .for_day(Some(day), on_event)
                .map(|it| ([(day, Ok(it.clone()))].into(), it.warnings)),
            false => builder.for_all_days(on_event).map(|it| (it.by_day, it.warnings)),
        })?;
        self.show_warnings(warnings.as_deref().unwrap_or_default());
        let of_unit = |unit: &Unit| {
            let has_it = |host: &Host| host.days().contains(&unit.puzzle.day);
            let host: Option<Result<Host>> = by_day.get(&unit.puzzle.day).cloned();
            let host = host.filter(|it| it.as_ref().map_or(true, has_it)).ok_or_else(|| {
                let message = format!("day {} is not compiled", unit.puzzle.day);
                Exit::Usage.because(
                    message,
                    builder.feature_hint().unwrap_or("look for a `cfg` on it".into()),
                )
            })??;
            let folder = unit.package.manifest_path.as_std_path().with_file_name("");
            Ok(Executable {
                none_means_unsolved: matches!(unit.way, Way::Functions { is_template: true, .. }),
                ..executable(&host, &folder)
            })
        };
        Ok(units.iter().map(of_unit).collect())
    }

    fn program(&mut self, unit: &Unit, code: &Code, solve: &RunOptions) -> Result<Executable> {
        let (context, layout) = (self.context, &self.context.project.layout);
        let (store, day) = (context.store_of(self.year), unit.puzzle.day);
        let input = store.inputs.path(day);
        let invocation = Invocation::of(layout, unit.puzzle, &unit.source, code, &input);
        // The compiler may read it too. Where it cannot be had, the run says why.
        if solve.input.is_none() && !solve.example && (invocation.embeds_input || !input.exists()) {
            fetch::input(context, &store, day, solve.raw)?;
        }
        let outline = Outline::read(unit.target.src_path.as_ref());
        let subject = Subject::Program { year: self.year };
        let builder = self.builder(std::slice::from_ref(unit), &outline, subject)?;
        let host = with_status(context.listener, |on_event| builder.program(on_event))?;
        self.show_warnings(host.warnings.as_deref().unwrap_or_default());
        let Invocation { folder, arguments, input_places, needs_no_input, reads_instead, .. } =
            invocation;
        let program = Program {
            arguments,
            answer: unit.settings.answer.clone(),
            package: unit.package.manifest_path.as_std_path().with_file_name(""),
            input_places,
            examples: layout.examples(unit.puzzle),
            source_with_input: needs_no_input.then(|| unit.source.path.clone()),
            reads_instead: reads_instead.map(|it| layout.name_of(&it)),
            takes_other_input: Default::default(),
        };
        Ok(Executable { program: Some(program), ..executable(&host, &folder) })
    }
}
