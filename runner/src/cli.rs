//! The command line.

use crate::puzzle::{Day, Part, Year};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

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
    pub shared: Shared,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a project, or add a year to a workspace
    Init(Init),
    /// Scaffold a day: its module, input, puzzle text and example
    New(New),
    /// Show the puzzle, and keep it as Markdown
    Read(Read),
    /// Download an input
    Input(Input),
    /// Run the first unsolved part and submit its answer, or submit the one given
    #[command(mut_args = |arg| hide(arg, &["all", "input", "example", "raw", "watch", "profile"]))]
    Submit(Submit),
    /// Check every solver against the examples and the known answers
    #[command(mut_args = |arg| hide(arg, &["all", "profile"]))]
    Check(Check),
    /// Benchmark a day's solvers, or the whole year
    Bench(Bench),
    /// Show the stars and the local files of each day
    Status,
    /// Show a private leaderboard
    Leaderboard {
        /// The number at the end of the leaderboard's address
        id: u64,
    },
    /// Store, show or verify the session token
    Credentials(Credentials),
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
pub struct Shared {
    /// The year [default: that of the package you are in, else the workspace's latest]
    #[arg(short, long, global = true)]
    pub year: Option<Year>,
    /// The workspace member to use
    #[arg(long, global = true, value_name = "NAME")]
    pub package: Option<String>,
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

// Which solvers to run, on what, and how they are built.
#[derive(Args, Clone)]
pub struct Solve {
    /// The day: 2, 02 or day2 [default: the last one implemented]
    #[arg(short, long)]
    pub day: Option<Day>,
    /// Only this part: 1 or part1
    #[arg(short, long)]
    pub part: Option<Part>,
    /// Only the solver of this name; `default` is the unnamed one
    #[arg(long)]
    pub name: Option<String>,
    /// Every day, as one table with a total
    #[arg(short, long, conflicts_with_all = ["day", "input"])]
    pub all: bool,
    /// Use this file as the input; `-` is standard input
    #[arg(short, long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Use the day's examples, and compare with their expected answers
    #[arg(short, long, conflicts_with = "input")]
    pub example: bool,
    /// Pass the input on without repairs to its encoding and line ends
    #[arg(long)]
    pub raw: bool,
    /// Stop each solver after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Run again on each save, examples first
    #[arg(short, long)]
    pub watch: bool,

    /// Add overflow checks and debug assertions to the optimised build
    #[arg(long, help_heading = BUILD)]
    pub checked: bool,
    /// Add debug info, and print each solver's command for a debugger or profiler
    #[arg(long, help_heading = BUILD)]
    pub profile: bool,
    /// Always compile the whole crate, not only what the day needs
    #[arg(long, help_heading = BUILD)]
    pub full_build: bool,
    /// Build with this cargo profile [default: release, or bench for benchmarks]
    #[arg(long, value_name = "NAME", help_heading = BUILD)]
    pub cargo_profile: Option<String>,
    /// Features to turn on, separated by commas or spaces
    #[arg(short = 'F', long, help_heading = BUILD)]
    pub features: Vec<String>,
    /// Turn on every feature
    #[arg(long, help_heading = BUILD)]
    pub all_features: bool,
    /// Leave the `default` feature off
    #[arg(long, help_heading = BUILD)]
    pub no_default_features: bool,
}

const BUILD: &str = "Build options";

#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    pub solve: Solve,
    /// Write an HTML report, and open it
    #[arg(short, long)]
    pub open: bool,
    /// Compare with this saved baseline [default: the last comparable benchmark]
    #[arg(long, value_name = "NAME", value_parser = baseline_name)]
    pub baseline: Option<String>,
    /// Save the results under this name
    #[arg(long, value_name = "NAME", value_parser = baseline_name)]
    pub save_baseline: Option<String>,
    /// Keep a table of the year's times in the package's README.md
    #[arg(long, requires = "all", conflicts_with_all = ["day", "part", "example", "input"])]
    pub readme: bool,
    /// Accepted for cargo-aoc's sake: generators are always timed
    #[arg(short, long)]
    pub generator: bool,
}

#[derive(Args)]
#[command(mut_arg("day", |arg| arg.help("Only this day [default: every day]")))]
pub struct Check {
    #[command(flatten)]
    pub solve: Solve,
    /// Keep today's answers as the expected ones, where none is known
    #[arg(long, conflicts_with_all = ["raw", "input", "example"])]
    pub record: bool,
}

#[derive(Args)]
#[command(mut_arg("part", |arg| arg.help("The part [default: the first unsolved one]")))]
pub struct Submit {
    /// Submit this instead of running a solver
    #[arg(allow_negative_numbers = true)]
    pub answer: Option<String>,
    #[command(flatten)]
    pub solve: Solve,
    /// Wait for a known lock-out to end, and then submit
    #[arg(long)]
    pub wait: bool,
    /// Submit although an example fails
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Init {
    /// Where to put it [default: here, or aoc-YEAR in a workspace]
    #[arg(value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// Add a solved day 2 with its example
    #[arg(long)]
    pub demo: bool,
}

#[derive(Args)]
pub struct New {
    /// The day [default: the one after the last]
    #[arg(short, long)]
    pub day: Option<Day>,
    /// Count down to the unlock, and then download
    #[arg(long)]
    pub wait: bool,
}

#[derive(Args)]
pub struct Read {
    /// The day [default: the last one implemented]
    #[arg(short, long)]
    pub day: Option<Day>,
    /// Fetch the text again, and replace the saved one
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Input {
    /// The day [default: today's during the event, else the last one implemented]
    #[arg(short, long)]
    pub day: Option<Day>,
    /// Every day that has unlocked
    #[arg(short, long, conflicts_with = "day")]
    pub all: bool,
    /// Also scaffold the day's module
    #[arg(short, long)]
    pub generate: bool,
    /// Download again, and replace the cached input
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Credentials {
    /// The `session` cookie; `-` asks for it unseen, or reads standard input
    pub token: Option<String>,
    /// The same as TOKEN
    #[arg(short, long, value_name = "TOKEN", conflicts_with = "token")]
    pub set: Option<String>,
    /// Ask the site whether the token works; a new one is stored only if it does
    #[arg(long)]
    pub verify: bool,
    /// Replace a damaged credentials.toml
    #[arg(long)]
    pub force: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|it| !it.is_zero())
        .ok_or("give a number of seconds above zero, such as 10 or 0.5")
}

/// It becomes a file's name.
fn baseline_name(text: &str) -> Result<String, &'static str> {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    let is_valid = is_plain && text.starts_with(char::is_alphanumeric);
    is_valid
        .then(|| text.to_owned())
        .ok_or("start with a letter or digit, and add only those, `-`, `_` and `.`")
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
        let holds_token = arguments.get(1).is_some_and(|command| command == "credentials");
        Self::try_parse_from(arguments).map_err(|error| match holds_token && error.use_stderr() {
            // Clap's message would quote the argument.
            true => clap::Error::raw(
                error.kind(),
                "`credentials` takes one token; see `cargo aoc credentials --help`\n",
            ),
            false => error,
        })
    }

    /// The flags that say what to run, for the commands that run solvers.
    pub fn solve(&self) -> Option<&Solve> {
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
