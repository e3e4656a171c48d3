//! `cargo aoc bench`

use super::cases::{Case, Policy};
use super::session::Session;
use super::solving::{Purpose, Solving, Task};
use crate::bench::{Baseline, Measurement, Ranked, Results, Setup, machine, schedule};
use crate::cli::Bench;
use crate::exec::Job;
use crate::failure::{Exit, OnFile, Result};
use crate::outcome::{self, Run, Samples};
use crate::ui::progress::{Relay, StatusLine};
use crate::ui::{self, Audience, readme};
use crate::{digest, fs};
use std::collections::HashMap;
use std::path::Path;

pub fn bench(session: &Session, arguments: &Bench) -> Result<Exit> {
    let home = session.home();
    let last = Baseline::open(&home, None)?;
    let named =
        arguments.baseline.as_deref().map(|name| Baseline::open_saved(&home, name)).transpose()?;
    let to_save = arguments
        .save_baseline
        .as_deref()
        .map(|name| Baseline::open(&home, Some(name)))
        .transpose()?;
    let readme = arguments.readme.then(|| session.project.readme());
    // Better to learn of bad markers before the work than after it.
    readme.as_deref().map(|path| with_table(path, "")).transpose()?;

    let solving =
        Solving::build(session, &arguments.solve, Purpose::Benchmark, arguments.solve.all)?;
    let mut plan = solving.plan(Policy::InputOrExamples)?;
    // Times on different inputs cannot be ranked.
    plan.dedup_by_key(|(task, _)| task.day);
    let mut runs = solving.run_all(&plan, |_, _| {})?;
    let measured = measure(&solving, &plan, &mut runs)?;

    let is_measured =
        |run: &&Run| measured.iter().any(|(measured, _)| measured.solver == run.solver);
    for run in runs.iter().filter(|run| !is_measured(run)).chain(&solving.unbuilt_runs()) {
        if session.audience == Audience::Json {
            ui::json::run(solving.store.year, run);
        }
        ui::run::complain(run);
    }
    let exit = solving.conclude(&runs);
    if measured.is_empty() {
        return Ok(exit);
    }

    let (compiler, profile, features) = solving.builder.describe();
    let setup = Setup { cpu: machine::cpu(), compiler, profile, features };
    let measurements: Vec<_> =
        measured.iter().map(|(_, measurement)| measurement.clone()).collect();
    let baseline = arguments
        .baseline
        .as_ref()
        .map_or("the last run".to_owned(), |name| format!("baseline {name}"));
    let ranked = rank(measured, named.as_ref().unwrap_or(&last), &setup);
    let results = Results { year: solving.store.year, setup, baseline, ranked };
    ui::bench::show(&results, session.audience);
    if named.is_some() && results.ranked.iter().all(|ranked| ranked.change.is_none()) {
        ui::note(
            "the baseline has nothing for these solvers with this input, compiler, profile, features and CPU",
        );
    }

    [Some(&last), to_save.as_ref()]
        .into_iter()
        .flatten()
        .try_for_each(|it| it.save(&results.setup, &measurements))?;
    if arguments.open {
        open_report(&results, &home.join("report.html"))?;
    }
    match readme {
        Some(path) if exit == Exit::Done => {
            let _lock = fs::lock_for(&path).on_file(Exit::Input, "lock", &path)?;
            fs::replace(&path, with_table(&path, &readme::table(&results))?).on_file(
                Exit::Input,
                "write",
                &path,
            )?;
            ui::did("Updated", solving.store.name_of(&path));
        }
        Some(_) => ui::note("the README was left as it is, since its table would be incomplete"),
        None => {}
    }
    Ok(exit)
}

/// Samples the solvers whose first run is beyond doubt. One that fails now has its run changed.
fn measure(
    solving: &Solving,
    plan: &[(&Task, Case)],
    runs: &mut [Run],
) -> Result<Vec<(Run, Measurement)>> {
    let sound: Vec<Run> = (outcome::by_part(runs))
        .map(|variants| {
            variants.iter().filter(|run| run.complaint().is_none()).cloned().collect::<Vec<_>>()
        })
        .filter(|variants| !outcome::disagree(variants))
        .flatten()
        .collect();
    let place = |run: &Run| {
        let (task, case) = plan.iter().find(|(task, _)| task.day == run.solver.day)?;
        Some((task.host.as_ref()?.executable.as_path(), &case.input))
    };
    let entrants: Vec<_> = sound.into_iter().filter_map(|run| Some((place(&run)?, run))).collect();
    let costs: Vec<_> =
        entrants.iter().flat_map(|(_, run)| &run.outcome).map(|solved| solved.total()).collect();
    let turns = schedule::turns(&costs);

    let status = StatusLine::counting(turns.len());
    let mut samples: Vec<Option<Vec<Samples>>> = vec![Some(Vec::new()); entrants.len()];
    for index in turns {
        let ((host, input), Run { solver, .. }) = &entrants[index];
        status.say(solver);
        if let Some(so_far) = &mut samples[index] {
            let job = Job { host, solver, input: &input.path };
            match solving.executor.sample(
                job,
                schedule::SLICE,
                &mut Relay::silent(&status, solver.to_string()),
            )? {
                Ok(more) => so_far.push(more),
                Err(mut failed) => {
                    failed.message.insert_str(0, "when it was called again and again, ");
                    runs.iter_mut()
                        .filter(|run| run.solver == *solver)
                        .for_each(|run| run.outcome = Err(failed.clone()));
                    samples[index] = None;
                }
            }
        }
        status.advance();
    }

    let mut programs = HashMap::new();
    let complete =
        entrants.into_iter().zip(samples).filter_map(|(((host, input), run), samples)| {
            let program = programs
                .entry(host)
                .or_insert_with(|| digest::of(std::fs::read(host).unwrap_or_default()));
            let measurement =
                Measurement::new(run.solver.clone(), input.key.clone(), program.clone(), &samples?);
            Some((run, measurement))
        });
    Ok(complete.collect())
}

fn rank(measured: Vec<(Run, Measurement)>, baseline: &Baseline, setup: &Setup) -> Vec<Ranked> {
    let compare = |(run, measurement): (Run, Measurement)| {
        let change =
            baseline.comparable(setup, &measurement).map(|old| measurement.change_from(old));
        Ranked { run, measurement, change }
    };
    let mut ranked: Vec<_> = measured.into_iter().map(compare).collect();
    // The bits of numbers that are not negative sort as the numbers do.
    ranked.sort_by_key(|it| {
        (it.run.solver.day, it.run.solver.part, it.measurement.total_nanos().to_bits())
    });
    ranked
}

fn open_report(results: &Results, path: &Path) -> Result<()> {
    fs::refresh(path, ui::html::report(results)).on_file(Exit::Project, "write", path)?;
    ui::did("Wrote", path.display());
    if let Err(error) = opener::open_browser(path) {
        ui::note(format_args!("could not open a browser ({error}); open that file yourself"));
    }
    Ok(())
}

/// What the README at `path` would be with `table` in it.
fn with_table(path: &Path, table: &str) -> Result<Vec<u8>> {
    let old = fs::read_if_present(path).on_file(Exit::Input, "read", path)?.unwrap_or_default();
    readme::splice(&old, table).map_err(|readme::BadMarkers| {
        let hint = format!(
            "save it as UTF-8, with the line {} once, and later the line {} once",
            readme::START,
            readme::END
        );
        Exit::Usage.because(format!("cannot tell where the table goes in {}", path.display()), hint)
    })
}
