//! A short name for some content. Stored files are keyed by it, so it must never change.

use ring::digest::{SHA256, digest};

/// The first 64 bits of the SHA-256 of `content`, in hexadecimal.
pub fn of(content: impl AsRef<[u8]>) -> String {
    let hash = digest(&SHA256, content.as_ref());
    hash.as_ref()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn is_a_prefix_of_sha256() {
        assert_eq!(super::of("abc"), "ba7816bf8f01cfea");
    }
}
