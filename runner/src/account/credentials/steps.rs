//! Storing and verifying the session token.

use crate::failure::Result;
use crate::os::path::shown;
use crate::session::account::Account;
use crate::store::credentials;
use crate::store::token::Token;
use crate::term::Listener;

/// What may be shown of a token.
#[derive(serde::Serialize)]
pub struct TokenDetails {
    /// Masked.
    pub token: String,
    pub source: String,
    /// Whom the site takes it for, if it was asked.
    pub player: Option<String>,
    #[serde(skip)]
    pub is_new: bool,
}

pub fn examine(account: &Account, token: &Token, verify: bool) -> Result<TokenDetails> {
    let player = verify.then(|| account.site_with(Some(token.clone()))?.player()).transpose()?;
    Ok(TokenDetails { token: token.masked(), source: token.source.clone(), player, is_new: false })
}

/// With `verify`, only a token that works is stored. Only `force` replaces a damaged file.
pub fn store(
    account: &Account,
    listener: &dyn Listener,
    token: &Token,
    verify: bool,
    force: bool,
) -> Result<TokenDetails> {
    if !verify {
        token.require_plausible()?;
    }
    let report = examine(account, token, verify)?;
    let (path, copy) = credentials::save(token.secret(), force)?;
    listener.kept_copy(copy);
    if let Ok(Some(other)) = account.token()
        && other.secret() != token.secret()
    {
        listener.note(&format!(
            "the token from {} comes first, and is the one in use here",
            other.source
        ));
    }
    Ok(TokenDetails { source: shown(&path), is_new: true, ..report })
}
