//! The tasks of days that are a player's own functions or programs.

use super::detection;
use super::fitting::Fitting;
use super::selection::{no_such_solver, select};
use super::task::{Task, Tasks, executable, own_macros, with_status};
use crate::build::{Builder, Host, Options, Request, Subject};
use crate::exec::{Executable, Program, Reading, Readings};
use crate::failure::{Exit, Failure, Kind, Result};
use crate::project::layout::DaySource;
use crate::project::layout::settings::{RunAs, Settings};
use crate::project::plain::{self, Call, Code, Crates, DayFile, Functions, Invocation, RunMode};
use crate::puzzle::{Day, Part, Puzzle, SolverId, Year};
use crate::run::decisions::Decisions;
use crate::run::options::{RunOptions, Trial};
use crate::session::context::Context;
use crate::session::{account, fetch};
use crate::source::Outline;
use cargo_metadata::{Metadata, Package, Target};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

/// One of a day's files, and how it is run.
#[derive(Clone)]
pub struct Unit {
    pub puzzle: Puzzle,
    pub source: DaySource,
    settings: Settings,
    pub metadata: Rc<Metadata>,
    pub package: Package,
    pub target: Target,
    pub mode: RunMode,
    /// The lines that its build gets at the ends of files.
    additions: Vec<(PathBuf, String)>,
}

impl Unit {
    pub fn of(
        context: &Context,
        puzzle: Puzzle,
        source: &DaySource,
        solve: &RunOptions,
        crates: &Crates,
    ) -> Result<Self> {
        let layout = &*context.project.layout;
        let mut settings = layout.settings_for(puzzle);
        if let Some(Trial::ByName { trim }) = solve.trial {
            (settings.run, settings.trim) = (Some(RunAs::Functions), Some(trim));
        }
        let (metadata, package) = context.package_of(&source.path)?;
        let file = DayFile { layout, puzzle, source, package: &package, settings: &settings };
        let (target, mode) = file.mode(crates).map(|(target, mode)| (target.clone(), mode))?;
        let (source, additions) = (source.clone(), Vec::new());
        Ok(Self { puzzle, source, settings, metadata, package, target, mode, additions })
    }

    pub fn functions(&self) -> Option<&Functions> {
        if let RunMode::Functions { functions, .. } = &self.mode { Some(functions) } else { None }
    }

    /// The parts that a program or a printing function answers, if nothing tells it which.
    fn printed_parts(&self) -> Result<Vec<Part>> {
        Ok(match self.source.part {
            Some(part) => vec![part],
            None if account::calendar()?.is_finale(self.puzzle) => vec![Part::One],
            None => Part::BOTH.into(),
        })
    }
}

/// What a unit's build has made to run one part, or both.
struct Built {
    parts: Vec<Part>,
    /// One run answers both.
    both: bool,
    executable: Executable,
    /// What is run, in words.
    shown: String,
}

/// What can be run of a unit, and for each part that cannot, why. No part stands for all.
type Outcome = (Vec<Built>, Vec<(Option<Part>, Failure)>);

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
    let (mut units, mut failures, crates) = (Vec::new(), BTreeMap::new(), Crates::default());
    for puzzle in days.iter().map(|&day| Puzzle { year, day }) {
        let is_asked = |source: &&DaySource| {
            source.part.zip(solve.part).is_none_or(|(own, asked)| own == asked)
        };
        for source in project.layout.sources(puzzle).iter().filter(is_asked) {
            match Unit::of(context, puzzle, source, solve, &crates) {
                Ok(unit) => units.push(unit),
                Err(failure) => drop(failures.insert(puzzle.day, failure)),
            }
        }
    }
    units.retain(|unit| !failures.contains_key(&unit.puzzle.day));
    if solve.trial.is_none() {
        detection::mention(context, []);
    }

    let mut builds = Builds {
        context,
        options,
        year,
        shows_warnings: solve.trial.is_none(),
        built_with: Default::default(),
    };
    let shares_crate = |a: &Unit, b: &Unit| {
        a.target.src_path == b.target.src_path && a.functions().is_some() && b.functions().is_some()
    };
    units.sort_by_key(|unit| (unit.target.src_path.clone(), unit.functions().is_some()));
    let mut known = Vec::from_iter((&existing - &days).into_iter().flat_map(both_parts));
    let (mut list, mut shown, mut exit) =
        (BTreeMap::<Day, Task>::new(), BTreeMap::<Day, Vec<String>>::new(), Exit::Done);
    for group in units.chunk_by(shares_crate) {
        for (unit, (mut built, mut unfit)) in group.iter().zip(builds.group(group, solve)) {
            let Puzzle { day, .. } = unit.puzzle;
            let is_asked = |part: Part| solve.part.is_none_or(|asked| asked == part);
            let answers = unit.printed_parts()?;
            unfit.retain(|(part, _)| {
                part.is_none_or(|part| is_asked(part) && answers.contains(&part))
            });
            built.sort_by_key(|built| built.parts.clone());
            for Built { parts, both, executable, shown: call } in built {
                let solvers: Vec<_> =
                    parts.iter().map(|&part| SolverId { day, part, name: None, both }).collect();
                let selected = select(solve, day, &solvers);
                if !selected.is_empty() {
                    let task = list.entry(day).or_insert_with(|| Task {
                        day,
                        executables: BTreeMap::new(),
                        solvers: Vec::new(),
                    });
                    task.executables.extend(parts.iter().map(|&part| (part, executable.clone())));
                    task.solvers.extend(selected);
                    task.solvers.sort();
                }
                known.extend(solvers);
                shown.entry(day).or_default().push(call);
            }
            // A part that cannot be called does not stop the other.
            for (part, failure) in unfit {
                if part.is_some() && list.contains_key(&day) {
                    context.listener.failure(&failure);
                    exit = exit.and(failure.exit);
                } else {
                    failures.entry(day).or_insert(failure);
                }
            }
        }
    }
    if list.is_empty() && failures.is_empty() {
        return Err(no_such_solver(None, solve, &known, (!all_days).then_some(one_day)));
    }
    if solve.trial.is_none() {
        shown.values_mut().for_each(Vec::dedup);
        detection::mention(
            context,
            shown.into_iter().map(|(day, calls)| (day, calls.join(" and "))),
        );
    }
    let mut reported: Vec<Failure> = Vec::new();
    for (day, failure) in failures {
        if !all_days {
            return Err(failure);
        }
        // What blocks several days is shown once.
        if !reported
            .iter()
            .any(|other| (&other.message, &other.details) == (&failure.message, &failure.details))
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
    /// One outcome for each of the `units`, which are one program or the functions of one crate.
    fn group(&mut self, units: &[Unit], solve: &RunOptions) -> Vec<Outcome> {
        let failed = |failure| (Vec::new(), vec![(None, failure)]);
        if let [unit @ Unit { mode: RunMode::Program(code), .. }] = units {
            let is_told_part =
                unit.settings.args.iter().flatten().any(|argument| argument.contains("{part}"));
            let built = self.program(unit, code, solve).and_then(|executable| {
                let (parts, shown) =
                    (unit.printed_parts()?, "a program, with answers read from its output".into());
                Ok(Built { both: parts.len() > 1 && !is_told_part, parts, executable, shown })
            });
            return vec![built.map_or_else(failed, |built| (vec![built], Vec::new()))];
        }
        let folder = self.context.home().join("calls");
        let recall =
            |unit| Some(Fitting::recall(Unit::functions(unit)?, &unit.source.path, &folder));
        let mut fittings: Vec<_> = units.iter().filter_map(recall).collect();
        let places: Vec<_> = units
            .iter()
            .filter_map(|unit| Some(self.places(unit, &unit.functions()?.code, solve)))
            .collect();
        let hosts = self.fit(units, &mut fittings);
        let mut outcomes = Vec::new();
        for (((unit, fitting), places), host) in units.iter().zip(fittings).zip(places).zip(hosts) {
            let outcome = || -> Result<Outcome> {
                let (places, host) = (places?, host.transpose()?);
                let (mut built, mut unfit) = (Vec::new(), Vec::new());
                for (part, call) in fitting.conclude()? {
                    match (call, &host) {
                        (Ok(call), Some(host)) => {
                            built.push(self.entry(unit, call, host, &places)?)
                        }
                        (call, _) => unfit.extend(call.err().map(|failure| (part, failure))),
                    }
                }
                Ok((built, unfit))
            };
            outcomes.push(outcome().unwrap_or_else(failed));
        }
        outcomes
    }

    /// Builds until the compiler rejects no call. A unit that has no call left gets no host.
    fn fit(&mut self, units: &[Unit], fittings: &mut [Fitting]) -> Vec<Option<Result<Executable>>> {
        loop {
            let (mut indices, mut callable) = (Vec::new(), Vec::new());
            for (index, (unit, fitting)) in units.iter().zip(&mut *fittings).enumerate() {
                let lines = fitting.next_lines();
                if let (RunMode::Functions { mod_line, .. }, [_, ..]) = (&unit.mode, lines) {
                    let lines = lines.iter().map(|line| (line.file.clone(), line.text.clone()));
                    callable.push(Unit {
                        additions: mod_line.iter().cloned().chain(lines).collect(),
                        ..unit.clone()
                    });
                    indices.push(index);
                }
            }
            let mut hosts = vec![None; units.len()];
            let Some(first) = callable.first() else { return hosts };
            let is_one_day = callable.iter().all(|unit| unit.puzzle == first.puzzle);
            let built = self
                .functions(&callable, is_one_day)
                .unwrap_or_else(|failure| vec![Err(failure); callable.len()]);
            let mut has_learned = false;
            for (index, mut host) in indices.into_iter().zip(built) {
                if let Err(failure) = &mut host
                    && failure.kind == Kind::Misfit
                {
                    has_learned |= fittings[index].learn(failure);
                    let message = format!(
                        "day {} cannot be built: {}",
                        units[index].puzzle.day, failure.message
                    );
                    *failure =
                        Exit::Project.because(message, "give the day a `mod` line of your own");
                }
                hosts[index] = Some(host);
            }
            if !has_learned {
                return hosts;
            }
        }
    }

    fn entry(
        &self,
        unit: &Unit,
        call: Call,
        host: &Executable,
        places: &(Program, PathBuf),
    ) -> Result<Built> {
        let shown = call.readings[0].shown.clone();
        let reading = |reading: plain::Reading| Reading {
            symbol: reading.symbol,
            shown: reading.shown,
            aspects: reading.aspects,
        };
        let readings: Vec<_> = call.readings.into_iter().map(reading).collect();
        let likeliest = Decisions::recall(self.context).allowed(&readings)[0];
        let mut executable =
            Executable { readings: Readings::new(readings, likeliest), ..host.clone() };
        if call.prints || call.reads_own_input {
            let (program, folder) = places.clone();
            let handed = Program {
                source_with_input: None,
                reads_instead: None,
                takes_other_input: Arc::new(true.into()),
                ..program.clone()
            };
            (executable.program, executable.folder) =
                (Some(if call.reads_own_input { program } else { handed }), folder);
        }
        let parts =
            if call.prints && call.parts.len() > 1 { unit.printed_parts()? } else { call.parts };
        Ok(Built { both: parts.len() > 1, parts, executable, shown })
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
        let mut outline =
            Outline::with_additions(root, units.iter().flat_map(|unit| &unit.additions));
        let layout = &context.project.layout;
        for puzzle in layout.puzzles() {
            layout
                .sources(puzzle)
                .iter()
                .for_each(|source| outline.assign(&source.path, puzzle.day, puzzle.year != year));
        }

        let builder = self.builder(units, &outline, Subject::Functions { year, is_one_day })?;
        let (by_day, warnings) = with_status(context.listener, |on_event| match is_one_day {
            true => builder
                .for_day(Some(day), on_event)
                .map(|host| ([(day, Ok(host.clone()))].into(), host.warnings)),
            false => builder.for_all_days(on_event).map(|hosts| (hosts.by_day, hosts.warnings)),
        })?;
        self.show_warnings(warnings.as_deref().unwrap_or_default());
        let of_unit = |unit: &Unit| {
            let has_it = |host: &Host| host.days().contains(&unit.puzzle.day);
            let host: Option<Result<Host>> = by_day.get(&unit.puzzle.day).cloned();
            let host =
                host.filter(|built| built.as_ref().map_or(true, has_it)).ok_or_else(|| {
                    let message = format!("day {} is not compiled", unit.puzzle.day);
                    Exit::Usage.because(
                        message,
                        builder.feature_hint().unwrap_or("look for a `cfg` on it".into()),
                    )
                })??;
            let folder = unit.package.manifest_path.as_std_path().with_file_name("");
            Ok(Executable {
                none_means_unsolved: matches!(
                    unit.mode,
                    RunMode::Functions { is_template: true, .. }
                ),
                ..executable(&host, &folder)
            })
        };
        Ok(units.iter().map(of_unit).collect())
    }

    fn program(&mut self, unit: &Unit, code: &Code, solve: &RunOptions) -> Result<Executable> {
        let (context, (program, folder)) = (self.context, self.places(unit, code, solve)?);
        let outline = Outline::read(unit.target.src_path.as_ref());
        let subject = Subject::Program { year: self.year };
        let builder = self.builder(std::slice::from_ref(unit), &outline, subject)?;
        let host = with_status(context.listener, |on_event| builder.program(on_event))?;
        self.show_warnings(host.warnings.as_deref().unwrap_or_default());
        Ok(Executable { program: Some(program), ..executable(&host, &folder) })
    }

    /// How `code` comes by its input, and the folder that it runs in.
    fn places(&self, unit: &Unit, code: &Code, solve: &RunOptions) -> Result<(Program, PathBuf)> {
        let (context, layout) = (self.context, &self.context.project.layout);
        let (store, day) = (context.store_of(self.year), unit.puzzle.day);
        let input = store.inputs.path(day);
        let invocation = Invocation::of(layout, unit.puzzle, &unit.source, code, &input);
        // The compiler may read it too. Where it cannot be had, the run says why.
        let is_due = invocation.embeds_input || (unit.functions().is_none() && !input.exists());
        if solve.input.is_none() && !solve.example && is_due {
            fetch::input(context, &store, day, solve.raw)?;
        }
        let Invocation { folder, arguments, input_places, needs_no_input, reads_instead, .. } =
            invocation;
        let program = Program {
            arguments,
            answer: unit.settings.answer.clone(),
            package: unit.package.manifest_path.as_std_path().with_file_name(""),
            input_places,
            examples: layout.examples(unit.puzzle),
            source_with_input: needs_no_input.then(|| unit.source.path.clone()),
            reads_instead: reads_instead.map(|path| layout.name_of(&path)),
            takes_other_input: Default::default(),
        };
        Ok((program, folder))
    }
}
