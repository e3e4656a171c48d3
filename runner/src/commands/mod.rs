//! The verbs. Each turns its flags into settings, calls `app`, and hands the result to `ui`.

mod adopt;
mod bench;
mod check;
mod completions;
mod credentials;
mod example;
mod hunt;
mod init;
mod input;
mod leaderboard;
mod macros;
mod new;
mod play;
mod read;
mod run;
mod seal;
mod site;
mod status;
mod submit;
mod sync;
mod watch;

use crate::app::context::{Context, ProjectChoice};
use crate::app::{Listener, later_year};
use crate::cli::{Cli, Command, New, SiteCommand};
use crate::failure::{Exit, Result};
use crate::ui::{self, Audience, Terminal};

/// What every verb is given.
pub struct Call {
    pub scope: ProjectChoice,
    pub audience: Audience,
    pub listener: &'static dyn Listener,
    /// `--workspace` was passed.
    pub is_for_every_year: bool,
}

impl Call {
    /// The one package that is meant.
    fn context(&self) -> Result<Context> {
        if self.is_for_every_year {
            return Err(Exit::Usage.because(
                "--workspace goes with check, --all, status, sync, seal and unseal",
                "leave it out, and choose a year with -y",
            ));
        }
        let context = Context::open(&self.scope, self.listener)?;
        if !watch::is_one_pass() {
            later_year::mention(&context);
        }
        Ok(context)
    }

    /// Does `work` in the package that is meant, or in each year's. One year's failure does not
    /// stop the rest.
    fn in_each_year(&self, mut work: impl FnMut(&Context) -> Result<Exit>) -> Result<Exit> {
        if !self.is_for_every_year {
            return work(&self.context()?);
        }
        let contexts = Context::open(&self.scope, self.listener)?.each_year()?;
        let exits = contexts.iter().map(|it| work(it).unwrap_or_else(|error| ui::failure(&error)));
        Ok(exits.fold(Exit::Done, Exit::and))
    }
}

pub fn dispatch(cli: &Cli) -> Result<Exit> {
    let audience = Audience::detect(cli.global.json);
    let call = &Call {
        scope: cli.global.scope(),
        audience,
        listener: Box::leak(Box::new(Terminal::new(audience))),
        is_for_every_year: cli.global.workspace,
    };
    if let Some(solve) = cli.solve().filter(|solve| solve.watch && !watch::is_one_pass()) {
        return match cli.command {
            Some(Command::Site(SiteCommand::Submit(_))) => Err(Exit::Usage.because(
                "`submit` cannot watch",
                "use `cargo aoc --watch`, and submit once the answer looks right",
            )),
            _ => watch::watch(call, cli, solve),
        };
    }
    match &cli.command {
        None if cli.generate => {
            new::new(&call.context()?, &New { day: cli.solve.day, wait: false })
        }
        None => run::run(call, &cli.solve),
        Some(Command::Setup(command)) => init::dispatch(call, command),
        Some(Command::New(arguments)) => new::new(&call.context()?, arguments),
        Some(Command::Play(arguments)) => play::play(call, arguments),
        Some(Command::Adopt(arguments)) => adopt::adopt(call, arguments),
        Some(Command::Example(arguments)) => example::example(call, arguments),
        Some(Command::Check(arguments)) => check::check(call, arguments),
        Some(Command::Hunt(command)) => hunt::dispatch(call, command),
        Some(Command::Bench(arguments)) => bench::bench(call, arguments),
        Some(Command::Site(command)) => site::dispatch(call, command),
        Some(Command::Completions { shell }) => Ok(completions::completions(*shell)),
    }
}
