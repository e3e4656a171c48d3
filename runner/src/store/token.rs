//! Finds the session token. It is only ever shown masked.

use super::{credentials, dotenv};
use crate::failure::{Exit, Failure, Kind, OnFile, Result};
use crate::os::path::shown;
use crate::os::process::TOKEN_VARIABLES;
use crate::os::{files, folders};
use crate::text;
use std::env;
use std::path::{Path, PathBuf};

/// How to get a token and give it to us.
pub const HOW_TO_SET: &str = "copy the `session` cookie from your logged-in browser, then run \
                              `cargo aoc credentials -` or put AOC_SESSION=… in .env";

/// Has no `Debug`, so that it cannot slip into a message.
#[derive(Clone)]
pub struct Token {
    secret: String,
    /// Where it came from, in words.
    pub source: String,
}

impl Token {
    /// Cleans up what was pasted. `None` if nothing is left.
    pub fn parse(pasted: &str, source: &str) -> Result<Option<Self>> {
        let is_wrapping = |c: char| c.is_whitespace() || "\"'`“”‘’;\u{feff}".contains(c);
        let mut secret = pasted.trim_matches(is_wrapping);
        for prefix in ["cookie:", "session=", "session:"] {
            if secret.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix)) {
                secret = secret[prefix.len()..].trim_matches(is_wrapping);
            }
        }
        // Anything else could break out of the header, or is a secret manager's placeholder.
        if !secret.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)) {
            return Err(Exit::Input.because(
                format!("the value from {source} is no token: it is encrypted, a reference, or has a stray character"),
                "give only the value of the `session` cookie, a long run of hex digits",
            ));
        }
        Ok((!secret.is_empty())
            .then(|| Self { secret: secret.to_owned(), source: source.to_owned() }))
    }

    /// Refuses what is plainly no cookie of the site's, such as a mistyped flag, so that it does not
    /// replace a stored token. The site's cookies have had 96 and 128 digits.
    pub fn require_plausible(&self) -> Result<()> {
        const FEWEST_DIGITS: usize = 32;
        let is_hex = self.secret.chars().all(|character| character.is_ascii_hexdigit());
        if is_hex && self.secret.len() >= FEWEST_DIGITS {
            return Ok(());
        }
        Err(Exit::Input.because(
            format!("the value from {} is no token, so nothing was stored", self.source),
            "give the whole `session` cookie, a long run of hex digits; \
             `cargo aoc credentials --verify` checks the token in use",
        ))
    }

    pub fn secret(&self) -> &str {
        &self.secret
    }

    /// Shows the end of a token that is long enough to spare it.
    pub fn masked(&self) -> String {
        let shown = if self.secret.len() >= 32 { 4 } else { 0 };
        format!("********{}", &self.secret[self.secret.len() - shown..])
    }
}

pub fn missing() -> Failure {
    Exit::Input.because("there is no session token", HOW_TO_SET).of_kind(Kind::NoAccess)
}

/// The first token that is set. `folders` may hold a `.env`, the nearest first.
pub fn find(folders: &[&Path]) -> Result<Option<Token>> {
    let [ours, aoc_clis] = TOKEN_VARIABLES;
    let mut places = vec![Place::Variable(ours)];
    places.extend(folders.iter().map(|folder| Place::DotEnv(folder.join(dotenv::FILE_NAME))));
    places.push(Place::Variable(aoc_clis));
    places.extend(credentials::path().map(Place::Credentials));
    places.extend(other_tools_files().into_iter().map(Place::FirstWord));
    places.iter().find_map(|place| place.token().transpose()).transpose()
}

/// Whom the site's owner can write to about our requests.
pub fn contact(folders: &[&Path]) -> Result<Option<String>> {
    Ok(dotenv::setting(folders, "AOC_CONTACT")?.map(|(contact, _)| contact))
}

enum Place {
    Variable(&'static str),
    DotEnv(PathBuf),
    Credentials(PathBuf),
    FirstWord(PathBuf),
}

impl Place {
    fn token(&self) -> Result<Option<Token>> {
        let (pasted, source) = match self {
            Self::Variable(name) => {
                let value = env::var_os(name).map(|value| value.to_string_lossy().into_owned());
                (value, format!("the environment variable {name}"))
            }
            Self::DotEnv(path) => (dotenv::lookup(path, TOKEN_VARIABLES[0])?, shown(path)),
            Self::Credentials(path) => (credentials::load(path)?, shown(path)),
            Self::FirstWord(path) => {
                let bytes = files::read_if_present(path).on_file(Exit::Input, "read", path)?;
                let content = text::repair_lossily(bytes.unwrap_or_default());
                (content.split_whitespace().next().map(str::to_owned), shown(path))
            }
        };
        Token::parse(&pasted.unwrap_or_default(), &source)
    }
}

/// Where aoc-cli keeps its token, and then aocd.
fn other_tools_files() -> Vec<PathBuf> {
    let in_home = |name| Some(folders::home()?.join(name));
    let chosen = ["AOCD_CONFIG_DIR", "AOCD_DIR"]
        .into_iter()
        .filter_map(env::var_os)
        .find(|folder| !folder.is_empty());
    let aocd = chosen.map(PathBuf::from).or_else(|| in_home(".config/aocd"));
    let files = [
        in_home(".adventofcode.session"),
        folders::config().map(|folder| folder.join("adventofcode.session")),
        aocd.map(|folder| folder.join("token")),
    ];
    files.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn what_is_no_token_is_refused_unseen() {
        for pasted in [
            "s3cret\r\nX-Other: 1",
            "s3cret; other=1",
            "s3cret é",
            "encrypted:s3cret",
            "op://vault/s3cret",
            "<s3cret>",
        ] {
            let failure = Token::parse(pasted, "a test").err().unwrap();
            assert!(!format!("{failure:?}").contains("s3cret"));
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn wrappings_come_off(before in " ?[\"'“]?(Cookie: )?(session=)?\"?", secret in "[0-9a-f]{9,128}", after in "[\"'”]?;?[ \r\n]*") {
            let token = Token::parse(&format!("{before}{secret}{after}"), "").unwrap().unwrap();
            prop_assert_eq!(token.secret(), &secret);
            prop_assert!(!token.masked().contains(&secret[secret.len() - 5..]));
        }
    }
}
