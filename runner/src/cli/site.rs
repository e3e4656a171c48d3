//! The commands about the website, and about what came from it.

use super::{Solve, hide};
use crate::app::{read, submit};
use crate::puzzle::{Day, Part};
use clap::{Args, Subcommand};

#[derive(Subcommand)]
pub enum SiteCommand {
    /// Show the puzzle, and keep it as Markdown
    Read(Read),
    /// Download an input
    Input(Input),
    /// Run the first unsolved part and submit its answer, or submit the one given
    #[command(mut_args = |arg| hide(arg, &["all", "input", "example", "raw", "watch", "profile"]))]
    Submit(Submit),
    /// Fetch the missing inputs, texts, examples and answers of each day with a solver or a star
    Sync,
    /// Keep an encrypted copy of input/ in sealed/, which may be committed
    Seal {
        /// Also replace sealed files that are damaged, or that another machine has changed, and keep a copy
        #[arg(long)]
        force: bool,
    },
    /// Restore input/ from sealed/, with the key in AOC_KEY
    Unseal {
        /// Also replace the files that you have changed, and keep a copy
        #[arg(long)]
        force: bool,
    },
    /// Show the stars and the local files of each day
    Status,
    /// Show a private leaderboard
    Leaderboard {
        /// The number at the end of its address, or a read-only link, which needs no token
        /// [default: AOC_LEADERBOARD, from the environment or .env]
        #[arg(value_name = "ID|URL")]
        board: Option<String>,
        /// Show each member's time to this day's stars
        #[arg(short, long)]
        day: Option<Day>,
    },
    /// Store, show or verify the session token
    Credentials(Credentials),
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
    /// Submit although an example fails, or the answer looks odd
    #[arg(long)]
    pub force: bool,
}

impl Submit {
    pub fn settings(&self) -> submit::SubmitOptions {
        let Self { answer, solve, wait, force } = self;
        let mut solve = solve.settings();
        solve.build.is_final = true;
        submit::SubmitOptions { answer: answer.clone(), solve, wait: *wait, force: *force }
    }
}

#[derive(Args)]
pub struct Read {
    /// The day [default: the last one implemented]
    #[arg(short, long)]
    pub day: Option<Day>,
    /// Only this part: 1 or part1
    #[arg(short, long)]
    pub part: Option<Part>,
    /// Fetch the text again, and replace the saved one
    #[arg(long)]
    pub force: bool,
}

impl Read {
    pub fn settings(&self) -> read::ReadOptions {
        read::ReadOptions { day: self.day, part: self.part, force: self.force }
    }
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
