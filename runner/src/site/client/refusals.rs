//! What the user is told when a request fails.

use super::Site;
use crate::failure::{Exit, Failure};
use crate::text;
use crate::text::non_input::NonInput;
use reqwest::StatusCode;

/// The hint where the site turns away a request without a token.
pub const NEEDS_TOKEN: &str = "set a token with `cargo aoc credentials -`";

impl Site {
    /// The body is never quoted: it is not ours, and could hold anything.
    pub(super) fn rejection(&self, status: StatusCode, body: &[u8], what: &str) -> Failure {
        let failed = format!("could not get {what}: the site answered {status}");
        match status.as_u16() {
            300..=399 => self.logged_out(&format!("{failed}, a redirect")),
            400 | 401 | 403 => self.logged_out(&failed),
            404 if NonInput::detect(body) == Some(NonInput::LockedNotice) => Exit::Input.because(
                format!("{failed}, as the day is still locked"),
                "check this computer's clock, and wait for the unlock",
            ),
            404 => Exit::Input.because(failed, "check the year and the day"),
            500 if self.has_login() => Exit::Input.because(
                format!("{failed}, which means a malformed token or trouble at the site"),
                format!(
                    "check the token from {}, or try again in a few minutes",
                    self.token_source()
                ),
            ),
            _ => Exit::Input.because(
                format!("{failed}, so it may be down or overloaded"),
                "try again in a few minutes",
            ),
        }
    }

    /// The failure for any sign that the site does not know who we are.
    pub(in crate::site) fn logged_out(&self, sign: &str) -> Failure {
        if !self.has_login() {
            return Exit::Input.because(sign, NEEDS_TOKEN);
        }
        Exit::Input.because(
            format!("{sign}; the token from {} may be wrong or expired", self.token_source()),
            "log in again in the browser, and replace the token with the new `session` cookie",
        )
    }
}

pub fn connection_trouble(what: &str, cause: &str) -> Failure {
    let failed = format!("could not get {what}");
    let cause = text::one_line(cause);
    if !cause.contains("certificate") {
        return Exit::Input
            .because(format!("{failed}: {cause}"), "check your connection, and try again");
    }
    Exit::Input.because(
        format!("{failed}: the server's certificate is not trusted ({cause})"),
        "if a proxy inspects your traffic, set SSL_CERT_FILE to a file with its CA certificate (on \
         macOS and Windows, add that to the system's store); otherwise check this computer's clock",
    )
}
