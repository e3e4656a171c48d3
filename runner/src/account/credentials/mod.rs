//! `cargo aoc credentials`

mod steps;
mod view;

use crate::failure::{Exit, OnFile, Result};
use crate::session::Call;
use crate::session::context::Context;
use crate::store::token::{self, Token};
use crate::{term, text};
use clap::Args;
use std::io::{self, IsTerminal, Read};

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
    /// Replace a damaged credentials.toml, and keep a copy
    #[arg(long, hide_short_help = true)]
    pub force: bool,
}

/// Far more than any token has. It keeps an endless stream from being read forever.
const MOST_BYTES: u64 = 8192;

pub fn credentials(call: &Call, arguments: &Credentials) -> Result<Exit> {
    let (account, _) = Context::for_account(&call.scope, call.listener);
    let (token, is_new) = match arguments.token.as_deref().or(arguments.set.as_deref()) {
        Some("-") => (ask()?, true),
        Some(given) => (parse(given, "the command line")?, true),
        None => match account.token()? {
            Some(token) => (token, false),
            None if io::stdin().is_terminal() => (ask()?, true),
            None => return Err(token::missing()),
        },
    };
    let report = if is_new {
        steps::store(&account, call.listener, &token, arguments.verify, arguments.force)?
    } else {
        steps::examine(&account, &token, arguments.verify)?
    };
    view::show(&report, call.audience);
    Ok(Exit::Done)
}

fn ask() -> Result<Token> {
    let pasted = if io::stdin().is_terminal() {
        term::ask_hidden("Paste the `session` cookie from your browser (it stays hidden): ")
    } else {
        let mut bytes = Vec::new();
        io::stdin().take(MOST_BYTES).read_to_end(&mut bytes).map(|_| text::repair_lossily(bytes))
    };
    parse(&pasted.on_file(Exit::Input, "read", "standard input".as_ref())?, "standard input")
}

fn parse(pasted: &str, source: &str) -> Result<Token> {
    Token::parse(pasted, source)?.ok_or_else(|| {
        Exit::Input.because(format!("the token from {source} is empty"), token::HOW_TO_SET)
    })
}
