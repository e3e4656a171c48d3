//! Content that stands where an input should, and would give a wrong answer if it were solved.

/// What a supposed input really is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impostor {
    Empty,
    LoginNotice,
    LockedNotice,
    ErrorReply,
    HtmlPage,
    Encrypted,
    LfsPointer,
    Binary,
}

/// How each kind of text starts, in lower case. A lone `<` is no sign: some inputs begin with one.
const OPENINGS: &[(&str, Impostor)] = &[
    ("puzzle inputs differ by user", Impostor::LoginNotice),
    ("please don't repeatedly request this endpoint", Impostor::LockedNotice),
    ("400 bad request", Impostor::ErrorReply),
    ("404 not found", Impostor::ErrorReply),
    ("500 internal server error", Impostor::ErrorReply),
    ("<!doctype", Impostor::HtmlPage),
    ("<html", Impostor::HtmlPage),
    ("\0gitcrypt", Impostor::Encrypted),
    ("age-encryption.org/", Impostor::Encrypted),
    ("-----begin age encrypted", Impostor::Encrypted),
    ("-----begin pgp message", Impostor::Encrypted),
    ("$ansible_vault;", Impostor::Encrypted),
    ("salted__", Impostor::Encrypted),
    // `Salted__` in base 64, as OpenSSL and transcrypt write it.
    ("u2fsdgvkx1", Impostor::Encrypted),
    ("version https://git-lfs", Impostor::LfsPointer),
];

impl Impostor {
    pub fn detect(content: &[u8]) -> Option<Self> {
        let content = content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(content);
        if content.iter().all(|byte| b"\r\n".contains(byte)) {
            return Some(Self::Empty);
        }
        let start = content.trim_ascii_start();
        let opens_with = |opening: &str| {
            start.get(..opening.len()).is_some_and(|s| s.eq_ignore_ascii_case(opening.as_bytes()))
        };
        let known = OPENINGS.iter().find(|(opening, _)| opens_with(opening));
        known.map(|&(_, kind)| kind).or(memchr::memchr(0, content).map(|_| Self::Binary))
    }

    /// Whether a failed download leaves this behind, so that a new download may replace it.
    pub fn is_failed_download(self) -> bool {
        !matches!(self, Self::Encrypted | Self::LfsPointer | Self::Binary)
    }

    /// Completes "it is …".
    pub fn describe(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::LoginNotice => "the site's notice to log in",
            Self::LockedNotice => "the site's notice that the day is still locked",
            Self::ErrorReply => "an error reply from the site",
            Self::HtmlPage => "an HTML page",
            Self::Encrypted => "encrypted",
            Self::LfsPointer => "a Git LFS pointer",
            Self::Binary => "binary or encrypted data, or text in UTF-32",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unusual_inputs_are_not_suspected() {
        for input in ["<x=1, y=2, z=3>\n", "404\n", "   \n", "<<>><\n", "500,4 -> 400,4\n"] {
            assert_eq!(Impostor::detect(input.as_bytes()), None, "{input:?}");
        }
    }

    #[test]
    fn impostors_are_named() {
        assert_eq!(Impostor::detect(b"\r\n"), Some(Impostor::Empty));
        assert_eq!(Impostor::detect(b"\n<!DOCTYPE html>"), Some(Impostor::HtmlPage));
        assert_eq!(Impostor::detect(b"\0GITCRYPT\0\x91"), Some(Impostor::Encrypted));
        assert_eq!(Impostor::detect(b"ab\0"), Some(Impostor::Binary));
    }
}
