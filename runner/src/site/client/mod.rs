//! One request to the site: its address, headers, limits and throttle.

mod identity;
mod refusals;

pub(super) use refusals::{NEEDS_TOKEN, connection_trouble};

use super::throttle;
use crate::digest;
use crate::failure::{Exit, OnFile, Result, with_causes};
use crate::os::folders;
use crate::text;
use identity::{base_url, is_loopback, user_agent};
use reqwest::blocking::RequestBuilder;
use reqwest::header::{COOKIE, HeaderValue, TRANSFER_ENCODING};
use reqwest::{StatusCode, Url, redirect};
use std::cell::Cell;
use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

const SITE: &str = "https://adventofcode.com";
const TIMEOUT: Duration = Duration::from_secs(30);
const MOST_BYTES: u64 = 16 << 20;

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
    /// Sleeps for the throttle's wait.
    pause: Box<dyn Fn(Duration)>,
    /// The throttle's wait for the next request is over.
    has_turn: Cell<bool>,
}

/// What came with status 200.
pub(super) struct Body {
    pub bytes: Vec<u8>,
    /// Its end was marked. Otherwise a broken connection looks just like the end.
    pub is_delimited: bool,
}

impl Site {
    /// Without an `address`, it is the real one.
    pub fn new(
        address: Option<&str>,
        login: Option<Login>,
        contact: Option<&str>,
        pause: Box<dyn Fn(Duration)>,
    ) -> Result<Self> {
        let base = base_url(address.unwrap_or(SITE))?;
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

    /// Waits for the throttle now, so that the next request leaves at once.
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

    pub fn token_source(&self) -> &str {
        self.login.as_ref().map_or("", |login| &login.source)
    }

    /// The site's words, fit to be shown.
    pub(super) fn quote(&self, words: &str) -> String {
        let words = text::one_line(words);
        self.mask(&words).unwrap_or(words)
    }

    /// `text` without the token, if it has it.
    pub(super) fn mask(&self, text: &str) -> Option<String> {
        /// Anything shorter is no real token, and could be in a text by chance.
        const SHORTEST: usize = 16;
        let secret = &self.login.as_ref()?.secret;
        (secret.len() >= SHORTEST && text.contains(secret))
            .then(|| text.replace(secret, "********"))
    }
}
