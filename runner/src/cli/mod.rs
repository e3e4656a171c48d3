//! The command line.

mod adopt;
pub mod bench;
mod build;
pub mod check;
pub mod example;
pub mod hunt;
pub mod init;
pub mod site;
mod solve;

pub use adopt::Adopt;
pub use bench::Bench;
pub use check::Check;
pub use example::Example;
pub use init::{Init, SetupCommand};
pub use site::{Credentials, Input, Read, SiteCommand, Submit};
pub use solve::Solve;

use crate::app::context::ProjectChoice;
use crate::puzzle::{Day, Year};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};
use std::ffi::OsString;
use std::path::PathBuf;

/// Runs, benchmarks and submits Advent of Code solvers. Without a command, runs one day.
#[derive(Parser)]
#[command(name = "cargo-aoc", bin_name = "cargo aoc", version, max_term_width = 100)]
#[command(
    after_help = "Exit codes: 0 done, 1 a solver failed or is wrong, 2 wrong usage, 3 no project or \
                        no build, 4 input, token or website trouble, 5 an answer was not judged."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: Solve,
    /// Scaffold the day instead of running it, as `new` does
    #[arg(short, long, conflicts_with_all = ["all", "watch"])]
    pub generate: bool,
    #[command(flatten)]
    pub global: Global,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Setup(SetupCommand),
    /// Play a puzzle from its unlock to its second star
    #[command(mut_args = |arg| hide(arg, &["all", "input", "raw", "watch", "profile"]))]
    Play(Play),
    /// Write aoc.toml for a repository with its own layout, after trying its days
    Adopt(Adopt),
    /// Scaffold a day: its module, input, puzzle text and example
    New(New),
    /// List, add or remove a day's examples
    Example(Example),
    /// Check every solver against the examples and the known answers
    #[command(mut_args = |arg| hide(arg, &["all", "profile"]))]
    Check(Check),
    #[command(flatten)]
    Hunt(hunt::HuntCommand),
    /// Benchmark a day's solvers, or the whole year
    Bench(Bench),
    #[command(flatten)]
    Site(SiteCommand),
    /// Print the completion script for a shell
    Completions {
        /// The shell that will load it
        shell: clap_complete::Shell,
    },
}

/// Keeps flags that make no sense for a command out of its help.
fn hide(arg: clap::Arg, names: &[&str]) -> clap::Arg {
    let is_hidden = names.contains(&arg.get_id().as_str());
    arg.hide(is_hidden)
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Options for every command")]
pub struct Global {
    /// The year [default: that of the package you are in, else the workspace's latest]
    #[arg(short, long, global = true)]
    pub year: Option<Year>,
    /// The workspace member to use
    #[arg(long, global = true, value_name = "NAME")]
    pub package: Option<String>,
    /// Every year of the workspace, for check, --all, status, sync, seal and unseal
    #[arg(long, global = true, conflicts_with_all = ["year", "package"])]
    pub workspace: bool,
    /// The project's Cargo.toml
    #[arg(long, global = true, value_name = "PATH")]
    pub manifest_path: Option<PathBuf>,
    /// Use the network neither for crates nor for the site
    #[arg(long, global = true)]
    pub offline: bool,
    /// Print one JSON object a line; what solvers print goes to standard error
    #[arg(long, global = true)]
    pub json: bool,
}

impl Global {
    pub fn scope(&self) -> ProjectChoice {
        ProjectChoice {
            year: self.year,
            package: self.package.clone(),
            manifest_path: self.manifest_path.clone(),
            offline: self.offline,
            ignores_settings: false,
        }
    }
}

#[derive(Args)]
#[command(mut_arg("day", |arg| arg.help(PLAYED_DAY)))]
pub struct Play {
    #[command(flatten)]
    pub solve: Solve,
}

const PLAYED_DAY: &str = "The day [default: the one that unlocks within the hour, else the one \
                          saved last if it lacks a star, else the next]";

#[derive(Args)]
pub struct New {
    /// The day [default: the one after the last]
    #[arg(short, long)]
    pub day: Option<Day>,
    /// Count down to the unlock, and then download
    #[arg(long)]
    pub wait: bool,
}

impl Cli {
    /// Parses the arguments of `cargo aoc …` or `cargo-aoc …`.
    pub fn from_arguments(mut arguments: Vec<OsString>) -> Result<Self, clap::Error> {
        // Cargo passes the command's name on; the alias does not.
        if arguments.get(1).is_some_and(|first| first == "aoc") {
            arguments.remove(1);
        }
        // Flags before a command are its flags, so it moves ahead of them.
        let root = Self::command();
        let is_command = |at: usize| {
            let is_a_value = || {
                Self::try_parse_from(&arguments[..at])
                    .is_err_and(|it| it.kind() == ErrorKind::InvalidValue)
            };
            root.find_subcommand(&arguments[at]).is_some() && (at == 1 || !is_a_value())
        };
        if arguments.get(1).is_some_and(|first| first != "help")
            && let Some(at) = (1..arguments.len()).find(|&at| is_command(at))
        {
            arguments[1..=at].rotate_right(1);
        }
        let mention = |word| arguments.iter().any(|it| it.to_string_lossy().contains(word));
        let discreet = if arguments.get(1).is_some_and(|command| command == "credentials") {
            Some("`credentials` takes one token; see `cargo aoc credentials --help`\n")
        } else if mention("view_key") {
            Some("`leaderboard` takes one ID or link; see `cargo aoc leaderboard --help`\n")
        } else {
            None
        };
        Self::try_parse_from(arguments).map_err(|error| match discreet {
            // Clap's message would quote the secret.
            Some(message) if error.use_stderr() => clap::Error::raw(error.kind(), message),
            _ => error,
        })
    }

    /// The flags that say what to run, for the commands that run solvers.
    pub fn solve(&self) -> Option<&Solve> {
        match &self.command {
            None => Some(&self.solve),
            Some(
                Command::Bench(Bench { solve, .. })
                | Command::Check(Check { solve, .. })
                | Command::Site(SiteCommand::Submit(Submit { solve, .. })),
            ) => Some(solve),
            Some(_) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Cli, clap::Error> {
        Cli::from_arguments(
            ["cargo-aoc"].into_iter().chain(line.split(' ')).map(Into::into).collect(),
        )
    }

    #[test]
    fn flags_work_before_and_after_the_command() {
        Cli::command().debug_assert();
        for line in
            ["aoc -d 1 bench", "bench -d day1", "-i input -d1 bench", "--name check -d 1 bench -g"]
        {
            let cli = parse(line).unwrap();
            assert!(matches!(cli.command, Some(Command::Bench(_))), "{line}");
            assert_eq!(cli.solve().unwrap().day, Some(Day::FIRST), "{line}");
        }
        assert!(parse("-i bench").unwrap().command.is_none());
    }

    #[test]
    fn a_misplaced_token_is_not_echoed() {
        assert!(!parse("credentials session s3cret").err().unwrap().to_string().contains("s3cret"));
        let error = parse("leaderboard 1 https://a/1?view_key=s3cret").err().unwrap();
        assert!(!error.to_string().contains("s3cret"));
    }

    #[test]
    fn values_that_cannot_work_are_refused() {
        for line in [
            "--timeout 0",
            "--timeout nan",
            "--timeout 1e99",
            "bench --baseline ../x",
            "bench --readme",
        ] {
            assert_eq!(parse(line).err().map(|error| error.exit_code()), Some(2), "{line}");
        }
    }
}
