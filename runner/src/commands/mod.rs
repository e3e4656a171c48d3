//! The verbs. Only here do the project, the build, the site and the store meet.

mod bench;
mod check;
mod credentials;
mod init;
mod input;
mod leaderboard;
mod new;
mod read;
mod run;
mod status;
mod submit;
mod watch;

mod shared;

use crate::cli::{Cli, Command, New};
use crate::failure::{Exit, Result};
use crate::ui;
use clap::CommandFactory;
use shared::session::Session;

pub fn dispatch(cli: &Cli) -> Result<Exit> {
    let session = || Session::open(&cli.shared);
    if let Some(solve) = cli.solve().filter(|solve| solve.watch && !watch::is_one_pass()) {
        return match cli.command {
            Some(Command::Submit(_)) => Err(Exit::Usage.because(
                "`submit` cannot watch",
                "use `cargo aoc --watch`, and submit once the answer looks right",
            )),
            _ => watch::watch(&session()?, solve),
        };
    }
    match &cli.command {
        None if cli.generate => new::new(&session()?, &New { day: cli.solve.day, wait: false }),
        None => run::run(&session()?, &cli.solve),
        Some(Command::Init(arguments)) => init::init(&cli.shared, arguments),
        Some(Command::New(arguments)) => new::new(&session()?, arguments),
        Some(Command::Read(arguments)) => read::read(&session()?, arguments),
        Some(Command::Input(arguments)) => input::input(&session()?, arguments),
        Some(Command::Submit(arguments)) => submit::submit(&session()?, arguments),
        Some(Command::Check(arguments)) => check::check(&session()?, arguments),
        Some(Command::Bench(arguments)) => bench::bench(&session()?, arguments),
        Some(Command::Status) => status::status(&session()?),
        Some(Command::Leaderboard { id }) => leaderboard::leaderboard(&cli.shared, *id),
        Some(Command::Credentials(arguments)) => credentials::credentials(&cli.shared, arguments),
        Some(Command::Completions { shell }) => {
            // Into memory first, as the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "cargo-aoc", &mut script);
            ui::verbatim(&String::from_utf8_lossy(&script));
            Ok(Exit::Done)
        }
    }
}
