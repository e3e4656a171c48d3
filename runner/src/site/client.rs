//! One request to the site: its address, headers, limits and throttle.

use super::throttle;
use crate::os::folders;
use crate::puzzle::digest;
use crate::puzzle::failure::{Exit, Failure, OnFile, Result, with_causes};
use crate::puzzle::non_input::NonInput;
use crate::puzzle::text;
use reqwest::blocking::RequestBuilder;
use reqwest::header::{COOKIE, HeaderValue, TRANSFER_ENCODING};
use reqwest::{StatusCode, Url, redirect};
use std::cell::Cell;
use std::io::Read;
use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

const SITE: &str = "https://adventofcode.com";
const TIMEOUT: Duration = Duration::from_secs(30);
const MOST_BYTES: u64 = 16 << 20;

/// The hint where the site turns away a request without a token.
pub(super) const NEEDS_TOKEN: &str = "set a token with `cargo aoc credentials -`";

/// The token, and where it came from.
pub struct Login {
    pub secret: String,
    pub source: String,
}

pub struct Site {
    http: reqwest::blocking::Client,
    /// Without a last slash.
    base: String,
    login: Option<Login>,
    /// Lets the throttle's wait pass.
    pause: Box<dyn Fn(Duration)>,
    /// The next request has had its wait.
    has_turn: Cell<bool>,
}

/// What came with status 200.
pub(super) struct Body {
    pub bytes: Vec<u8>,
    /// Its end was marked. Otherwise a broken connection looks just like the end.
    pub is_delimited: bool,
}

impl Site {
    pub fn new(
        login: Option<Login>,
        contact: Option<&str>,
        pause: Box<dyn Fn(Duration)>,
    ) -> Result<Self> {
        // Never from `.env`: a cloned project could send the token elsewhere.
        let chosen = std::env::var_os("AOC_BASE_URL").filter(|address| !address.is_empty());
        let base = base_url(
            &chosen.map_or(SITE.into(), |address| address.to_string_lossy().into_owned()),
        )?;
        // Fails only if it is installed already.
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        // A followed redirect looks like success, and a repeated answer is judged twice.
        let mut builder = reqwest::blocking::Client::builder()
            .redirect(redirect::Policy::none())
            .retry(reqwest::retry::never())
            .pool_max_idle_per_host(0)
            .user_agent(user_agent(env!("CARGO_PKG_REPOSITORY"), contact));
        if is_loopback(&base) {
            builder = builder.no_proxy();
        }
        if base.scheme() == "http" {
            builder = builder.tls_certs_only([]);
        }
        let http = builder.build().map_err(|error| {
            let message = format!("could not set up HTTPS: {}", with_causes(&error));
            Exit::Input.because(
                message,
                "install the system's CA certificates, or name a file of them in SSL_CERT_FILE",
            )
        })?;
        let base = base.as_str().trim_end_matches('/').to_owned();
        Ok(Self { http, base, login, pause, has_turn: Cell::new(false) })
    }

    pub fn has_login(&self) -> bool {
        self.login.is_some()
    }

    /// Whether a link to `host` means this site. The request goes to our address in any case.
    pub(super) fn is_at(&self, host: &str) -> bool {
        let host = host.trim_start_matches("www.");
        [SITE, &self.base].into_iter().flat_map(Url::parse).any(|url| url.host_str() == Some(host))
    }

    pub(super) fn address(&self, path: &str) -> String {
        format!("{}{path}", self.base)
    }

    /// `what` names it in a failure.
    pub(super) fn get(&self, path: &str, what: &str) -> Result<Body> {
        self.send(self.http.get(self.address(path)), what)
    }

    pub(super) fn post(&self, path: &str, form: &[(&str, &str)], what: &str) -> Result<Body> {
        self.send(self.http.post(self.address(path)).form(form), what)
    }

    /// A file for what this token has from this site.
    pub fn cache_file(&self, name: &str) -> PathBuf {
        let secret = self.login.as_ref().map_or("", |login| &login.secret);
        folders::cache()
            .join(format!("{name}-{}.json", digest::of(format!("{} {secret}", self.base))))
    }

    /// Has `pause` let the throttle's wait pass now, so that the next request leaves at once.
    pub fn await_turn(&self, pause: impl FnOnce(Duration)) -> Result<()> {
        if !self.has_turn.replace(true) {
            let turns = folders::cache().join(format!("throttle-{}.json", digest::of(&self.base)));
            pause(throttle::book(&turns).on_file(Exit::Input, "write", &turns)?);
        }
        Ok(())
    }

    fn send(&self, mut request: RequestBuilder, what: &str) -> Result<Body> {
        if let Some(Ok(mut cookie)) = self
            .login
            .as_ref()
            .map(|login| HeaderValue::try_from(format!("session={}", login.secret)))
        {
            cookie.set_sensitive(true);
            request = request.header(COOKIE, cookie);
        }
        self.await_turn(&self.pause)?;
        self.has_turn.set(false);

        let trouble = |cause: String| connection_trouble(what, &cause);
        // Set on the request, the limit also covers a body that trickles in.
        let response = request.timeout(TIMEOUT).send().map_err(|error| {
            trouble(if error.is_timeout() {
                format!("timed out after {TIMEOUT:?}")
            } else {
                // The address may hold a leaderboard's key.
                with_causes(&error.without_url())
            })
        })?;
        let is_delimited = response.content_length().is_some()
            || response.headers().contains_key(TRANSFER_ENCODING);
        let (status, announced) = (response.status(), response.content_length().unwrap_or(0));
        let mut body = Vec::new();
        if announced <= MOST_BYTES {
            let read = response.take(MOST_BYTES + 1).read_to_end(&mut body);
            read.map_err(|error| {
                trouble(format!("the reply was cut off: {}", with_causes(&error)))
            })?;
        }
        if announced.max(body.len() as u64) > MOST_BYTES {
            return Err(trouble("the reply is larger than the limit of 16 MiB".to_owned()));
        }
        if status != StatusCode::OK {
            return Err(self.rejection(status, &body, what));
        }
        Ok(Body { bytes: body, is_delimited })
    }

    /// The body is never quoted: it is not ours, and could hold anything.
    fn rejection(&self, status: StatusCode, body: &[u8], what: &str) -> Failure {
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
    pub(super) fn logged_out(&self, sign: &str) -> Failure {
        if !self.has_login() {
            return Exit::Input.because(sign, NEEDS_TOKEN);
        }
        Exit::Input.because(
            format!("{sign}; the token from {} may be wrong or expired", self.token_source()),
            "log in again in the browser, and replace the token with the new `session` cookie",
        )
    }

    pub fn token_source(&self) -> &str {
        self.login.as_ref().map_or("", |login| &login.source)
    }

    /// The site's words, fit to be shown.
    pub(super) fn quote(&self, words: &str) -> String {
        let words = text::one_line(words);
        self.login.as_ref().map_or(words.clone(), |login| words.replace(&login.secret, "********"))
    }
}

pub(super) fn connection_trouble(what: &str, cause: &str) -> Failure {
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

fn base_url(address: &str) -> Result<Url> {
    let refuse = |cause: &str| {
        Exit::Input.because(
            format!("AOC_BASE_URL {cause}"),
            "use https://HOST or http://127.0.0.1:PORT, or unset it",
        )
    };
    let url =
        Url::parse(address).map_err(|error| refuse(&format!("is not an address: {error}")))?;
    match url.scheme() {
        _ if url.query().is_some() || url.fragment().is_some() => {
            Err(refuse("has a query or a fragment"))
        }
        "https" => Ok(url),
        "http" if is_loopback(&url) => Ok(url),
        _ => Err(refuse("would send the token unencrypted: plain http is for loopback only")),
    }
}

fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

/// `repository` is empty until the package's manifest names one.
fn user_agent(repository: &str, contact: Option<&str>) -> String {
    let mut tool = concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION")).to_owned();
    tool.extend((!repository.is_empty()).then(|| format!(" (+{repository})")));
    // A header holds one line of ASCII.
    let ascii = |c: char| {
        if c.is_ascii() {
            c.to_string()
        } else {
            form_urlencoded::byte_serialize(c.to_string().as_bytes()).collect()
        }
    };
    let contact =
        contact.map(|contact| text::one_line(contact).chars().map(ascii).collect::<String>());
    contact.map_or(tool.clone(), |contact| format!("{tool} by {contact}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_http_is_for_loopback_only() {
        for address in
            ["http://127.0.0.1:8", "http://localhost/a/", "http://[::1]:8", "https://a.invalid"]
        {
            assert!(base_url(address).is_ok(), "{address}");
        }
        for address in [
            "http://a.invalid",
            "http://127.0.0.1.a.invalid",
            "http://localhost@a.invalid",
            "ftp://localhost",
            "8",
        ] {
            assert!(base_url(address).is_err(), "{address}");
        }
    }

    #[test]
    fn a_contact_stays_inside_the_header() {
        assert!(user_agent("", Some("Zoë\r\nX-Other: 1")).ends_with(" by Zo%C3%AB X-Other: 1"));
    }

    #[test]
    fn the_repository_is_named_once_there_is_one() {
        assert!(!user_agent("", None).contains(' '));
        assert!(
            user_agent("https://a.invalid/b", Some("me"))
                .ends_with(" (+https://a.invalid/b) by me")
        );
    }
}
