//! The list of verbs. Each one's flags, steps and views are in the folder of its feature.

use crate::account::credentials::{self, Credentials};
use crate::account::input::{self, Input};
use crate::account::leaderboard::{self, Leaderboard};
use crate::account::read::{self, Read};
use crate::account::status::{self, Status};
use crate::account::sync;
use crate::bench::command::{self as bench, Bench};
use crate::debug::{
    self,
    flags::{Debug, Shrink, Test},
};
use crate::examples::{self, Example};
use crate::failure::{Exit, Result};
use crate::run::check::{self, Check};
use crate::run::{self, flags::Solve};
use crate::seal::command::{self as seal, Seal, Unseal};
use crate::session::Call;
use crate::session::flags::Global;
use crate::setup::adopt::{self, Adopt};
use crate::setup::init::{self, Init};
use crate::setup::macros::{self, SwitchMacros};
use crate::setup::new::{self, New};
use crate::submit::{self, Submit};
use crate::watch::play::{self, Play};
use crate::watch::{self, Watched};
use crate::{pass, term};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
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
    command: Option<Command>,
    #[command(flatten)]
    solve: Solve,
    /// Open the grids that the day prints in the browser; =FILE writes an .html or a .gif instead
    #[arg(long, value_name = "FILE", require_equals = true, value_parser = run::frames::file)]
    #[arg(conflicts_with_all = ["all", "watch", "generate"])]
    frames: Option<Option<PathBuf>>,
    /// Scaffold the day instead of running it, as `new` does
    #[arg(short, long, conflicts_with_all = ["all", "watch"], hide_short_help = true)]
    generate: bool,
    #[command(flatten)]
    global: Global,
}

// In the order of a player's day, which is the order of `--help`.
#[derive(Subcommand)]
enum Command {
    /// Play a puzzle from its unlock to its second star
    Play(Play),
    /// Scaffold a day: its module, input, puzzle text and example
    New(New),
    /// Show the puzzle, and keep it as Markdown
    Read(Read),
    /// Download an input
    Input(Input),
    /// List, add or remove a day's examples
    Example(Example),
    /// Run the first unsolved part and submit its answer, or submit the one given
    Submit(Submit),
    /// Benchmark a day's solvers, or the whole year
    Bench(Bench),
    /// Check every solver against the examples and the known answers
    Check(Check),
    /// Run a day's #[test]s, also while another day is broken
    Test(Test),
    /// Start a debugger, stopped at the solver
    Debug(Debug),
    /// Print a small input on which the variants still disagree, or the solver still panics
    Shrink(Shrink),
    /// Show the stars and the local files of each day
    Status(Status),
    /// Show a private leaderboard
    Leaderboard(Leaderboard),
    /// Start a project, or add a year to a workspace
    Init(Init),
    /// Store, show or verify the session token
    Credentials(Credentials),
    /// Write aoc.toml for a repository with its own layout, after trying its days
    Adopt(Adopt),
    /// Switch the project to Sleigh's macros or back, or update its copy of them
    Macros(SwitchMacros),
    /// Fetch the missing inputs, texts, examples and answers of each day with a solver or a star
    Sync,
    /// Keep an encrypted copy of input/ in sealed/, which may be committed
    Seal(Seal),
    /// Restore input/ from sealed/, with the key in AOC_KEY
    Unseal(Unseal),
    /// Print the completion script for a shell
    Completions {
        /// The shell that will load it
        shell: Shell,
    },
}

pub fn dispatch(cli: &Cli) -> Result<Exit> {
    let call = &Call::new(&cli.global);
    if let Some(solve) = cli.solve().filter(|solve| solve.watch && !pass::is_one_pass()) {
        let watched = match cli.command {
            None => Watched::Run,
            Some(Command::Check(_)) => Watched::Check,
            Some(Command::Bench(_)) => Watched::Bench,
            Some(_) => {
                return Err(Exit::Usage.because(
                    "`submit` cannot watch",
                    "use `cargo aoc --watch`, and submit once the answer looks right",
                ));
            }
        };
        return watch::watch(call, watched, solve);
    }
    let Some(command) = &cli.command else {
        return match (cli.generate, cli.solve.all()) {
            (true, true) => Err(Exit::Usage.because("-g adds one day", "give -d one day")),
            (true, false) => {
                new::new(call, &New { day: cli.solve.day(), wait: false, no_parser: false })
            }
            (false, _) => match &cli.frames {
                Some(file) => run::frames::run(call, &cli.solve.settings(), file.as_deref()),
                None => run::run(call, &cli.solve),
            },
        };
    };
    match command {
        Command::Play(flags) => play::play(call, flags),
        Command::New(flags) => new::new(call, flags),
        Command::Read(flags) => read::read(call, flags),
        Command::Input(flags) => input::input(call, flags),
        Command::Example(flags) => examples::example(call, flags),
        Command::Submit(flags) => submit::submit(call, flags),
        Command::Bench(flags) => bench::bench(call, flags),
        Command::Check(flags) => check::check(call, flags),
        Command::Test(flags) => debug::test(call, flags),
        Command::Debug(flags) => debug::debug(call, flags),
        Command::Shrink(flags) => debug::shrink(call, flags),
        Command::Status(flags) => status::status(call, flags),
        Command::Leaderboard(flags) => leaderboard::leaderboard(call, flags),
        Command::Init(flags) => init::init(call, flags),
        Command::Credentials(flags) => credentials::credentials(call, flags),
        Command::Adopt(flags) => adopt::adopt(call, flags),
        Command::Macros(flags) => macros::macros(call, flags),
        Command::Sync => sync::sync(call),
        Command::Seal(flags) => seal::seal(call, flags),
        Command::Unseal(flags) => seal::unseal(call, flags),
        Command::Completions { shell } => Ok(completions(*shell)),
    }
}

fn completions(shell: Shell) -> Exit {
    // Into memory first, as the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "cargo-aoc", &mut script);
    // For bash, the generator spells the hyphen in our name in two ways, which then never match.
    term::verbatim(&String::from_utf8_lossy(&script).replace("cargo__subcmd__aoc", "cargo__aoc"));
    Exit::Done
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
                    .is_err_and(|error| error.kind() == ErrorKind::InvalidValue)
            };
            root.find_subcommand(&arguments[at]).is_some() && (at == 1 || !is_a_value())
        };
        if arguments.get(1).is_some_and(|first| first != "help")
            && let Some(at) = (1..arguments.len()).find(|&at| is_command(at))
        {
            arguments[1..=at].rotate_right(1);
        }
        let mention =
            |word| arguments.iter().any(|argument| argument.to_string_lossy().contains(word));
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
    fn solve(&self) -> Option<&Solve> {
        match &self.command {
            None => Some(&self.solve),
            Some(
                Command::Bench(Bench { solve, .. })
                | Command::Check(Check { solve, .. })
                | Command::Submit(Submit { solve, .. }),
            ) => Some(solve),
            Some(_) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Day;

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
            assert_eq!(cli.solve().unwrap().day(), Some(Day::FIRST), "{line}");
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
            "bench --readme -p 1",
            "--frames=day.png",
            "--frames --all",
            "bench --frames",
        ] {
            assert_eq!(parse(line).err().map(|error| error.exit_code()), Some(2), "{line}");
        }
    }
}
