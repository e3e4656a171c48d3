//! Hands each command about the website to its verb.

use super::{Call, credentials, input, leaderboard, read, seal, status, submit, sync};
use crate::cli::SiteCommand;
use crate::failure::{Exit, Result};

pub fn dispatch(call: &Call, command: &SiteCommand) -> Result<Exit> {
    match command {
        SiteCommand::Read(arguments) => read::read(&call.context()?, arguments, call.audience),
        SiteCommand::Input(arguments) => input::input(&call.context()?, arguments),
        SiteCommand::Submit(arguments) => submit::submit(call, arguments),
        SiteCommand::Sync => sync::sync(call),
        SiteCommand::Seal { force } => seal::seal(call, *force),
        SiteCommand::Unseal { force } => seal::unseal(call, *force),
        SiteCommand::Status => call.in_each_year(|context| status::status(context, call.audience)),
        SiteCommand::Leaderboard { board, day } => {
            leaderboard::leaderboard(call, board.as_deref(), *day)
        }
        SiteCommand::Credentials(arguments) => credentials::credentials(call, arguments),
    }
}
