//! `cargo aoc bench`

use super::Call;
use crate::app::bench::Contest;
use crate::app::cases::Policy;
use crate::app::solving::Solving;
use crate::app::tasks::Purpose;
use crate::bench::{Baseline, Programs, Results, Setup, machine};
use crate::cli::Bench;
use crate::os::files;
use crate::puzzle::failure::{Exit, OnFile, Result};
use crate::puzzle::outcome::Run;
use crate::ui::{self, Audience, readme};
use std::path::Path;

pub fn bench(call: &Call, arguments: &Bench) -> Result<Exit> {
    let (context, solve) = (&call.context()?, &arguments.solve.settings());
    let home = context.home();
    let last = Baseline::open(&home, None)?;
    let named =
        arguments.baseline.as_deref().map(|name| Baseline::open_saved(&home, name)).transpose()?;
    let to_save = arguments
        .save_baseline
        .as_deref()
        .map(|name| Baseline::open(&home, Some(name)))
        .transpose()?;
    let readme = arguments.readme.then(|| context.project.readme());
    // Better to learn of bad markers before the work than after it.
    readme.as_deref().map(|path| with_table(path, "")).transpose()?;

    let solving = Solving::build(context, solve, Purpose::Benchmark, solve.all)?;
    let mut plan = solving.plan(Policy::InputOrExamples)?;
    // Times on different inputs cannot be ranked.
    plan.dedup_by_key(|(task, _)| task.day);
    let mut runs = solving.run_all(&plan, |_, _| {})?;
    let (compiler, profile, features) = solving.builder.describe();
    let setup = Setup { cpu: machine::cpu(), compiler, profile, features };
    let programs = Programs { folder: &home };
    let baseline = named.as_ref().unwrap_or(&last);
    let ranked = Contest { solving: &solving, baseline, setup: &setup, programs: &programs }
        .hold(&plan, &mut runs)?;

    let is_measured = |run: &&Run| ranked.iter().any(|it| it.run.solver == run.solver);
    for run in runs.iter().filter(|run| !is_measured(run)).chain(&solving.unbuilt_runs()) {
        if call.audience == Audience::Json {
            ui::json::run(solving.store.year, run);
        }
        ui::run::complain(run);
    }
    let exit = solving.conclude(&runs);
    if ranked.is_empty() {
        return Ok(exit);
    }

    let measurements: Vec<_> = ranked.iter().map(|it| it.measurement.clone()).collect();
    let baseline = arguments
        .baseline
        .as_ref()
        .map_or("the last run".to_owned(), |name| format!("baseline {name}"));
    let results = Results { year: solving.store.year, setup, baseline, ranked };
    ui::bench::show(&results, call.audience);
    if named.is_some() && results.ranked.iter().all(|ranked| ranked.change.is_none()) {
        ui::note(
            "the baseline has nothing for these solvers with this input, compiler, profile, \
             features and CPU",
        );
    }

    [Some(&last), to_save.as_ref()]
        .into_iter()
        .flatten()
        .try_for_each(|it| it.save(&results.setup, &measurements))?;
    programs.prune();
    if arguments.open {
        open_report(&results, &home.join("report.html"))?;
    }
    match readme {
        Some(path) if exit == Exit::Done => {
            let _lock = files::lock_for(&path).on_file(Exit::Input, "lock", &path)?;
            files::replace(&path, with_table(&path, &readme::table(&results))?).on_file(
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

fn open_report(results: &Results, path: &Path) -> Result<()> {
    files::refresh(path, ui::html::report(results)).on_file(Exit::Project, "write", path)?;
    ui::did("Wrote", path.display());
    if let Err(error) = opener::open_browser(path) {
        ui::note(format_args!("could not open a browser ({error}); open that file yourself"));
    }
    Ok(())
}

/// What the README at `path` would be with `table` in it.
fn with_table(path: &Path, table: &str) -> Result<Vec<u8>> {
    let old = files::read_if_present(path).on_file(Exit::Input, "read", path)?.unwrap_or_default();
    readme::splice(&old, table).map_err(|readme::BadMarkers| {
        let hint = format!(
            "save it as UTF-8, with the line {} once, and later the line {} once",
            readme::START,
            readme::END
        );
        Exit::Usage.because(format!("cannot tell where the table goes in {}", path.display()), hint)
    })
}
