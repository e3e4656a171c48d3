//! Tells the files that may hold a token or a key. None of them is copied.

use crate::os::{path, process};
use std::path::Path;

const NAME_PARTS: [&str; 6] = ["cookie", "credential", "secret", "session", "token", ".env"];

/// How each of the site's tokens starts, and how a key to sealed files does.
const CONTENT_PARTS: [&str; 2] = ["53616c7465645f5f", "AGE-SECRET-KEY-"];

pub fn is_secret(file: &Path, content: &[u8]) -> bool {
    let has = |part: &&str| memchr::memmem::find(content, part.as_bytes()).is_some();
    has_secret_name(file)
        || (file.is_symlink() && path::real(file).is_ok_and(|target| has_secret_name(&target)))
        || CONTENT_PARTS.iter().chain(&process::TOKEN_VARIABLES).any(has)
}

fn has_secret_name(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with('.')
        || name.ends_with(".key")
        || NAME_PARTS.iter().any(|part| name.contains(part))
}
