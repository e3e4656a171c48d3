//! Content that stands where an input should, and would give a wrong answer if it were solved.

/// What a supposed input really is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NonInput {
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
const OPENINGS: &[(&str, NonInput)] = &[
    ("puzzle inputs differ by user", NonInput::LoginNotice),
    ("please don't repeatedly request this endpoint", NonInput::LockedNotice),
    ("400 bad request", NonInput::ErrorReply),
    ("404 not found", NonInput::ErrorReply),
    ("500 internal server error", NonInput::ErrorReply),
    ("<!doctype", NonInput::HtmlPage),
    ("<html", NonInput::HtmlPage),
    ("\0gitcrypt", NonInput::Encrypted),
    ("age-encryption.org/", NonInput::Encrypted),
    ("-----begin age encrypted", NonInput::Encrypted),
    ("-----begin pgp message", NonInput::Encrypted),
    ("$ansible_vault;", NonInput::Encrypted),
    ("salted__", NonInput::Encrypted),
    // `Salted__` in base 64, as OpenSSL and transcrypt write it.
    ("u2fsdgvkx1", NonInput::Encrypted),
    ("version https://git-lfs", NonInput::LfsPointer),
];

impl NonInput {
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
            assert_eq!(NonInput::detect(input.as_bytes()), None, "{input:?}");
        }
    }

    #[test]
    fn non_inputs_are_named() {
        assert_eq!(NonInput::detect(b"\r\n"), Some(NonInput::Empty));
        assert_eq!(NonInput::detect(b"\n<!DOCTYPE html>"), Some(NonInput::HtmlPage));
        assert_eq!(NonInput::detect(b"\0GITCRYPT\0\x91"), Some(NonInput::Encrypted));
        assert_eq!(NonInput::detect(b"ab\0"), Some(NonInput::Binary));
    }
}
