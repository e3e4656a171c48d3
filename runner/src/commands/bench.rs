//! `cargo aoc bench`

use super::Call;
use crate::app::bench::{Benchmark, Findings, Readme};
use crate::app::context::Context;
use crate::cli::Bench;
use crate::failure::{Exit, Result};
use crate::os::{self, path::shown};
use crate::ui::{self, Audience};
use std::path::Path;

pub fn bench(call: &Call, arguments: &Bench) -> Result<Exit> {
    let bench_year = |context: &Context| bench_year(context, arguments, call.audience);
    if arguments.solve.all { call.in_each_year(bench_year) } else { bench_year(&call.context()?) }
}

fn bench_year(context: &Context, arguments: &Bench, audience: Audience) -> Result<Exit> {
    let settings = arguments.settings();
    let benchmark = Benchmark::prepare(context, &settings)?;
    let readme = arguments.readme.then(|| Readme::open(context)).transpose()?;
    let Findings { results, unranked, is_complete, exit } = benchmark.run()?;
    ui::bench::show_unranked(results.year, &unranked, audience);
    if results.ranked.is_empty() {
        return Ok(exit);
    }
    ui::bench::show(&results, arguments.solve.all, audience);
    benchmark.save(&results)?;

    if arguments.open {
        let path = benchmark.keep_picture("report.html", &ui::html::report(&results))?;
        ui::did("Wrote", shown(&path));
        open(&path);
    }
    if let Some(graph) = ui::bench::flame::graph(&results) {
        let path = benchmark.keep_picture("flame.svg", &graph)?;
        ui::bench::show_flame_path(&path, audience);
        if arguments.open {
            open(&path);
        }
    }
    match readme {
        Some(readme) if is_complete => {
            let rows = readme.rows(&results);
            readme.update(&ui::readme::table(&rows, &results))?;
            if rows.iter().any(|row| row.title.is_none()) {
                ui::note(
                    "some days have no title, as their text is not here; `cargo aoc sync` fetches it",
                );
            }
        }
        Some(_) => ui::note("the README was left as it is, since its table would be incomplete"),
        None => {}
    }
    Ok(exit)
}

fn open(path: &Path) {
    if let Err(error) = os::browser::open(path) {
        ui::note(format_args!("could not open a browser ({error}); open that file yourself"));
    }
}
