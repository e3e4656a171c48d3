//! A password manager asks its user each time that the `.env` which it serves is read. So no pass
//! opens such a pipe: the watch reads it once, when a pass may have to download an input.

use crate::failure::Result;
use crate::os::process::TOKEN_VARIABLES;
use crate::pass::has_piped_settings;
use crate::puzzle::Day;
use crate::session::context::Context;
use crate::store::{Store, token};
use std::path::Path;

/// The variables that stand in for the pipe, in a pass that runs `days`. `None` is any year's.
pub fn from_pipe(context: &Context, days: Option<&[Day]>) -> Result<Vec<(&'static str, String)>> {
    let folders = context.project.folders();
    let lacks_input = |days: &[Day]| {
        let has_all = |store: Store| days.iter().all(|&day| is_there(&store.inputs.path(day)));
        !context.store().is_ok_and(has_all)
    };
    let has_pipe = folders.iter().any(|folder| has_piped_settings(folder));
    if !has_pipe || context.scope.offline || !days.is_none_or(lacks_input) {
        return Ok(Vec::new());
    }
    let token =
        context.account.token()?.map(|token| (TOKEN_VARIABLES[0], token.secret().to_owned()));
    let contact = token::contact(&folders)?.map(|contact| ("AOC_CONTACT", contact));
    Ok(token.into_iter().chain(contact).collect())
}

/// Scaffolds leave an empty file where the input is to go.
pub fn is_there(input: &Path) -> bool {
    input.metadata().is_ok_and(|file| file.len() > 0)
}
