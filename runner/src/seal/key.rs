//! The key to the sealed files: an age identity in `AOC_KEY`. It is never shown.

use super::age::{self, Plain, Secret, Unopened};
use super::compare::Mark;
use crate::failure::{Exit, Kind, Result};
use crate::os::path::shown;
use crate::os::process::KEY_VARIABLE;
use crate::store::dotenv;
use bech32::{Bech32, Hrp};
use ring::rand::{SecureRandom, SystemRandom};
use std::path::Path;

const PREFIX: Hrp = Hrp::parse_unchecked("AGE-SECRET-KEY-");

/// Has no `Debug`, so that it cannot slip into a message.
pub struct Key {
    secret: Secret,
    /// Where it came from, in words.
    pub source: String,
}

impl Key {
    /// `folders` may hold a `.env`, the nearest first.
    pub fn find(folders: &[&Path]) -> Result<Option<Self>> {
        let parse = |(pasted, source): (String, _)| Self::parse(&pasted, source);
        let key =
            dotenv::setting(folders, KEY_VARIABLE).and_then(|found| found.map(parse).transpose());
        key.map_err(|failure| failure.of_kind(Kind::NoKey))
    }

    /// Takes the key from among whatever was pasted with it, such as a whole file from `age-keygen`.
    fn parse(pasted: &str, source: String) -> Result<Self> {
        let decode = |word: &str| {
            let (prefix, bytes) = bech32::decode(word).ok()?;
            bytes.try_into().ok().filter(|_| prefix == PREFIX)
        };
        match pasted.split(|c: char| c != '-' && !c.is_ascii_alphanumeric()).find_map(decode) {
            Some(secret) => Ok(Self { secret, source }),
            None => Err(Exit::Input.because(
                format!("the key from {source} is mistyped, cut short or no age key"),
                format!("copy all of {KEY_VARIABLE} again: it starts with {PREFIX}1 and has 74 characters"),
            )),
        }
    }

    /// Makes a key and adds it to the `.env` in `folder`.
    pub fn create(folder: &Path) -> Result<Self> {
        let mut secret = [0; 32];
        let filled = SystemRandom::new().fill(&mut secret).ok();
        let text = filled.and_then(|()| bech32::encode_upper::<Bech32>(PREFIX, &secret).ok());
        let text = text.ok_or_else(|| {
            let hint = format!("make a key with `age-keygen`, and set {KEY_VARIABLE} to it");
            Exit::Input.because("the system gives no random numbers for a key", hint)
        })?;
        let path = folder.join(dotenv::FILE_NAME);
        let stored = dotenv::set_if_missing(&path, KEY_VARIABLE, &text);
        Self::parse(&stored.map_err(|failure| failure.of_kind(Kind::NoKey))?, shown(&path))
    }

    /// Git treats a file without a zero byte as text, and may change its line ends. So this tries
    /// variants of the ciphertext until one has a zero byte near its start.
    pub(super) fn seal(&self, name: &str, plain: &Plain) -> Vec<u8> {
        const SEARCHED_BY_GIT: usize = 8000;
        let mut variant = 0;
        loop {
            let sealed = age::encrypt(&self.secret, name, plain, variant);
            if sealed.iter().take(SEARCHED_BY_GIT).any(|&byte| byte == 0) {
                return sealed;
            }
            variant += 1;
        }
    }

    pub(super) fn open(&self, name: &str, sealed: &[u8]) -> Result<Plain, Unopened> {
        let plain = age::decrypt(&self.secret, sealed)?;
        let is_own = age::was_named(&self.secret, name, &plain.content, sealed);
        if is_own { Ok(plain) } else { Err(Unopened::OtherName) }
    }

    pub(super) fn mark(&self, name: &str, version: &str) -> Mark {
        age::derive(&self.secret, format!("{name}/{version}").as_bytes(), "aoc-sleigh/seal/version")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled() -> String {
        bech32::encode_upper::<Bech32>(PREFIX, &[7; 32]).unwrap()
    }

    #[test]
    fn a_key_is_found_in_its_wrappings() {
        let key = spelled();
        assert_eq!((key.len(), &key[..24]), (74, "AGE-SECRET-KEY-1QURSWPC8"));
        for pasted in [
            format!("“{key}”\r\n"),
            format!("AOC_KEY={key}"),
            format!("# created: today\n# public key: age1abc\n{key}\n"),
            key.to_lowercase(),
        ] {
            assert_eq!(Key::parse(&pasted, String::new()).unwrap().secret, [7; 32]);
        }
    }

    #[test]
    fn a_spoiled_key_is_refused_unseen() {
        let public = bech32::encode::<Bech32>(Hrp::parse_unchecked("age"), &[7; 32]).unwrap();
        for pasted in [&spelled()[..73], &spelled().replacen("QURS", "QURZ", 1), &public] {
            let failure = Key::parse(pasted, "a test".into()).err().unwrap();
            assert!(!format!("{failure:?}").contains(&pasted[20..30]));
        }
    }

    #[test]
    fn git_takes_even_the_smallest_file_for_binary() {
        let key = Key::parse(&spelled(), String::new()).unwrap();
        assert!(["a", "b", "c"].iter().all(|name| key.seal(name, &Plain::default()).contains(&0)));
    }
}
