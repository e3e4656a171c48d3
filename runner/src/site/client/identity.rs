//! Whom we talk to, and who we say that we are.

use crate::failure::{Exit, Result};
use crate::text;
use reqwest::Url;
use std::net::IpAddr;

pub fn base_url(address: &str) -> Result<Url> {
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

pub fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

/// `repository` is empty until the package's manifest names one.
pub fn user_agent(repository: &str, contact: Option<&str>) -> String {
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
