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
    ("<!-- ", NonInput::HtmlPage),
    ("<?xml", NonInput::HtmlPage),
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

/// What servers and proxies say when they fail, in lower case.
const STATUS_PHRASES: &[&str] = &[
    "access denied",
    "bad gateway",
    "bad request",
    "forbidden",
    "gateway time-out",
    "gateway timeout",
    "internal server error",
    "not found",
    "proxy authentication required",
    "request timeout",
    "service temporarily unavailable",
    "service unavailable",
    "too many requests",
    "unauthorized",
];

/// More of their words. These are weaker signs, so they count only in a download.
const COMPLAINTS: &[&str] = &[
    "blocked",
    "captcha",
    "denied",
    "error",
    "log in",
    "login",
    "maintenance",
    "rate limit",
    "right back",
    "sign in",
    "timed out",
    "timeout",
    "try again",
    "unavailable",
    "upstream",
];

/// In bytes. A longer text may hold any word by chance.
const LONGEST_NOTICE: usize = 400;

/// So many bytes are searched for markup, as an input can be huge.
const SEARCHED_FOR_MARKUP: usize = 4096;

impl NonInput {
    /// For any file, so it goes only by signs that a player's own test data would not have.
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
        known
            .map(|&(_, kind)| kind)
            .or_else(|| memchr::memchr(0, content).map(|_| Self::Binary))
            .or_else(|| (start.starts_with(b"<") && has_markup(start)).then_some(Self::HtmlPage))
            .or_else(|| is_status_line(start).then_some(Self::ErrorReply))
    }

    /// For a reply from the site, which will be trusted for ever once it is cached.
    pub fn detect_in_download(body: &[u8]) -> Option<Self> {
        let complains = |notice: String| {
            STATUS_PHRASES.iter().chain(COMPLAINTS).any(|words| notice.contains(words))
        };
        Self::detect(body)
            .or_else(|| str::from_utf8(body).is_err().then_some(Self::Binary))
            .or_else(|| has_markup(body).then_some(Self::HtmlPage))
            .or_else(|| as_notice(body).is_some_and(complains).then_some(Self::ErrorReply))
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
            Self::Binary => {
                "binary or encrypted data, or text in UTF-32 or in UTF-16 without a byte-order mark"
            }
        }
    }
}

/// Whether a common HTML tag opens, or any tag opens and closes. Inputs have `<` too, but never so.
fn has_markup(content: &[u8]) -> bool {
    const COMMON_TAGS: [&str; 8] = ["html", "head", "body", "meta", "script", "title", "div", "h1"];
    let start = &content[..content.len().min(SEARCHED_FOR_MARKUP)];
    let start = String::from_utf8_lossy(start).to_ascii_lowercase();
    start.split('<').skip(1).filter_map(|tag| tag.split_once([' ', '>', '\n'])).any(|(name, _)| {
        let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric());
        COMMON_TAGS.contains(&name) || (is_name && start.contains(&format!("</{name}>")))
    })
}

/// Such as `Service Unavailable` or `502 Bad Gateway`, and nothing else.
fn is_status_line(content: &[u8]) -> bool {
    as_notice(content).is_some_and(|notice| {
        STATUS_PHRASES.contains(&notice.trim_matches(|c: char| !c.is_ascii_alphabetic()))
    })
}

/// The text in lower case, if it is short enough to be a notice.
fn as_notice(content: &[u8]) -> Option<String> {
    (content.len() <= LONGEST_NOTICE).then(|| String::from_utf8_lossy(content).to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unusual_inputs_are_not_suspected() {
        for input in [
            "<x=1, y=2, z=3>\n",
            "404\n",
            "   \n",
            "<<>><\n",
            "500,4 -> 400,4\n",
            "<v>^<v>\n",
            "<!!>,<a>\n",
            "/->-\\\n\\-</>\n",
            "{\"e\":[1,\"red\"]}",
            "7 sleds; the last one weighs 12 stones\n",
            "qwertzui",
        ] {
            assert_eq!(NonInput::detect_in_download(input.as_bytes()), None, "{input:?}");
        }
    }

    #[test]
    fn what_a_proxy_says_is_no_input() {
        for page in ["<h1>Blocked</h1>", "<!-- x --><html>", "<P class=a>No.</P>", "<meta a=b>"] {
            assert_eq!(NonInput::detect(page.as_bytes()), Some(NonInput::HtmlPage), "{page}");
        }
        for line in ["Service Unavailable", "502 Bad Gateway\n", "429: Too Many Requests."] {
            assert_eq!(NonInput::detect(line.as_bytes()), Some(NonInput::ErrorReply), "{line}");
        }
        for body in ["error code: 1020", "{\"error\":1}", "no healthy upstream", "Oops <b>no</b>"] {
            assert_eq!(NonInput::detect(body.as_bytes()), None, "a player may try {body}");
            assert!(NonInput::detect_in_download(body.as_bytes()).is_some(), "{body}");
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
