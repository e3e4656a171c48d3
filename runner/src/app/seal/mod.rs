//! `seal` and `unseal`. Neither deletes a file, and neither replaces one without `--force` unless
//! nothing is lost by it.

mod restoring;
mod sealing;

pub use restoring::unseal;
pub use sealing::seal;

use super::context::Context;
use crate::failure::{Exit, Failure, Kind, Result};
use crate::os::process::KEY_VARIABLE;
use crate::puzzle::Day;
use crate::seal::{History, Key, Opened, Vault};
use crate::store::record::Clash;
use crate::{digest, text};

/// What became of one file.
#[derive(serde::Serialize)]
pub struct Handled {
    /// The one that was, or would have been, written.
    pub file: String,
    #[serde(flatten)]
    pub action: Action,
}

#[derive(PartialEq, serde::Serialize)]
#[serde(tag = "action", content = "reason", rename_all = "lowercase")]
pub enum Action {
    Written,
    Unchanged,
    /// It differs from the other side, and was left as it is for this reason.
    Kept(String),
}

#[derive(Default)]
pub struct Exchanged {
    pub files: Vec<Handled>,
    /// Each concerns one file, and did not stop the rest.
    pub failures: Vec<Failure>,
}

/// Which side has changed since the two last agreed.
#[derive(PartialEq)]
enum Changed {
    Input,
    Sealed,
    BothOrUnknown,
}

/// What both directions work with.
struct Exchange<'a> {
    context: &'a Context,
    vault: Vault,
    key: Key,
    force: bool,
    history: History,
    report: Exchanged,
}

impl<'a> Exchange<'a> {
    /// Has `work` go through the files, with what the sealed ones hold.
    fn run(
        context: &'a Context,
        key: Key,
        force: bool,
        work: impl FnOnce(&mut Self, &Opened),
    ) -> Result<Exchanged> {
        context.account.guard_secrets();
        let vault = Vault::of(context.project.root());
        let _lock = vault.lock()?;
        let opened = vault.open(&key)?;
        let history = vault.history();
        let mut exchange =
            Self { context, vault, key, force, history, report: Exchanged::default() };
        work(&mut exchange, &opened);
        exchange.vault.keep_history(&exchange.history)?;
        Ok(exchange.report)
    }

    fn tell(&mut self, file: String, result: Result<Action>) {
        match result {
            Ok(action) => self.report.files.push(Handled { file, action }),
            // One link can be in the way of many files.
            Err(failure) if self.report.failures.iter().any(|it| it.message == failure.message) => {
            }
            Err(failure) => self.report.failures.push(failure),
        }
    }

    fn agree_on(&mut self, name: &str, content: &[u8]) {
        self.history.insert(name.to_owned(), essence(content));
    }

    /// `None` if the two are alike.
    fn difference(&self, name: &str, plain: &[u8], sealed: &[u8]) -> Option<Changed> {
        let (plain, sealed) = (essence(plain), essence(sealed));
        (plain != sealed).then(|| match self.history.get(name) {
            Some(agreed) if *agreed == sealed => Changed::Input,
            Some(agreed) if *agreed == plain => Changed::Sealed,
            _ => Changed::BothOrUnknown,
        })
    }

    /// What a merge of answers comes to. With `force`, the answers that were brought have won.
    fn merged(&self, has_changed: bool, clashes: &[(Day, Clash)]) -> Action {
        let mut told = clashes.iter().map(|(day, Clash { part, ours, theirs })| {
            (format!("day {day} part {part}"), text::one_line(ours), text::one_line(theirs))
        });
        if self.force {
            told.for_each(|(what, old, new)| {
                self.context
                    .listener
                    .note(&format!("{new} replaces {old} as the answer to {what}"));
            });
        } else if let Some((what, ours, theirs)) = told.next() {
            return Action::Kept(format!(
                "it has {ours} for {what}, and the other side {theirs}; the rest was merged, and --force takes {theirs}"
            ));
        }
        if has_changed { Action::Written } else { Action::Unchanged }
    }
}

/// Git gives a file other line ends on another system, and that is no change.
fn essence(content: &[u8]) -> String {
    digest::of(
        text::repair(content.to_vec()).map_or_else(|_| content.to_vec(), |it| it.text.into()),
    )
}

/// Fails if a link or a file stands where one of the two folders belongs.
fn vault_of(context: &Context) -> Result<Vault> {
    let vault = Vault::of(context.project.root());
    let store = context.store_of(crate::puzzle::Year::FIRST);
    for tree in [&vault.input, &vault.sealed] {
        store.root.require_reachable(&tree.root().join("*"))?;
    }
    Ok(vault)
}

fn missing_key() -> Failure {
    Exit::Input.because(
        format!("there are sealed files, but no {KEY_VARIABLE} to open them"),
        format!(
            "copy the {KEY_VARIABLE} line from the .env of the machine that sealed them; in CI, set it from a secret"
        ),
    ).of_kind(Kind::NoKey)
}
