//! The container of age version 1 (age-encryption.org/v1), for one X25519 key.
//!
//! The `age` crate would add 58 s of processor time to the first build, for kinds of keys and
//! translations that we do not use. Here the ciphers are ring's and dalek's, and only the framing
//! is ours.
//!
//! Where age draws random numbers, we derive them from the key, the file's name and its content.
//! So two machines that seal the same file write the same bytes, and git has nothing to merge.
//! Different content still gets unrelated keys and nonces. All that an onlooker learns is that a
//! file has come back to an earlier state.

use super::compare::Mark;
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};
use ring::{digest, hkdf, hmac};
use x25519_dalek::{X25519_BASEPOINT_BYTES, x25519};

pub type Secret = [u8; 32];
type FileKey = [u8; 16];

const INTRO: &str = "age-encryption.org/v1";
const CHUNK: usize = 64 << 10;
const TAG: usize = 16;
/// A stanza's body has lines of this length, and then a shorter one.
const FULL_LINE: usize = 64;
/// The type of the stanza that holds a file's past. Other readers pass over it.
const PAST: &str = "sleigh-past-v1";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unopened {
    WrongKey,
    Damaged,
    OtherName,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plain {
    pub content: Vec<u8>,
    /// The versions that this one has replaced, the latest first.
    pub past: Vec<Mark>,
}

/// The derived bytes that replace randomness, for each variant.
fn seeds(name: &str, content: &[u8]) -> impl Fn(u64) -> Vec<u8> {
    let [name, content] =
        [name.as_bytes(), content].map(|bytes| digest::digest(&digest::SHA256, bytes));
    move |variant| [name.as_ref(), content.as_ref(), &variant.to_be_bytes()].concat()
}

fn nonce_from(secret: &Secret, seed: &[u8]) -> [u8; 16] {
    derive(secret, seed, "aoc-sleigh/seal/nonce")
}

/// Whether `sealed`, which holds `content`, was encrypted by us under `name`.
pub fn was_named(secret: &Secret, name: &str, content: &[u8], sealed: &[u8]) -> bool {
    /// The chance that a file has needed a later one is below 1 in 10^50.
    const VARIANTS: u64 = 1024;
    let mut nonces = (0..VARIANTS).map(seeds(name, content)).map(|seed| nonce_from(secret, &seed));
    File::parse(sealed).is_some_and(|file| nonces.any(|nonce| file.payload.starts_with(&nonce)))
}

/// Each `variant` gives another ciphertext.
pub fn encrypt(secret: &Secret, name: &str, plain: &Plain, variant: u64) -> Vec<u8> {
    let Plain { content, past } = plain;
    let seed = seeds(name, content)(variant);
    let file_key: FileKey = derive(secret, &seed, "aoc-sleigh/seal/file-key");
    let ephemeral: Secret = derive(secret, &seed, "aoc-sleigh/seal/ephemeral");
    let nonce = nonce_from(secret, &seed);

    let (share, recipient) = (public(&ephemeral), public(secret));
    let wrapped =
        wrapping(&x25519(ephemeral, recipient), &share, &recipient).seal(0, false, &file_key);
    let mut header =
        format!("{INTRO}\n") + &stanza(&format!("X25519 {}", BASE64.encode(share)), &wrapped);
    if !past.is_empty() {
        header += &stanza(PAST, past.as_flattened());
    }
    header += "---";
    let mac = BASE64.encode(hmac::sign(&header_key(&file_key), header.as_bytes()));

    let mut sealed = [format!("{header} {mac}\n").as_bytes(), &nonce].concat();
    let cipher = Cipher::new(derive(&file_key, &nonce, "payload"));
    // An empty file has one empty chunk.
    let count = content.len().div_ceil(CHUNK).max(1);
    for (index, chunk) in content.chunks(CHUNK).chain([&[][..]]).take(count).enumerate() {
        sealed.extend(cipher.seal(index, index + 1 == count, chunk));
    }
    sealed
}

fn stanza(arguments: &str, body: &[u8]) -> String {
    let body = BASE64.encode(body);
    let line = |start: usize| format!("{}\n", &body[start..body.len().min(start + FULL_LINE)]);
    format!("-> {arguments}\n{}", (0..=body.len()).step_by(FULL_LINE).map(line).collect::<String>())
}

pub fn decrypt(secret: &Secret, sealed: &[u8]) -> Result<Plain, Unopened> {
    let file = File::parse(sealed).ok_or(Unopened::Damaged)?;
    let recipient = public(secret);
    let unwrap = |(share, wrapped): &([u8; 32], [u8; 32])| {
        let shared = Some(x25519(*secret, *share)).filter(|shared| *shared != [0; 32])?;
        wrapping(&shared, share, &recipient).open(0, false, wrapped)?.try_into().ok()
    };
    let file_key = file.stanzas.iter().find_map(unwrap).ok_or(Unopened::WrongKey)?;
    Ok(Plain { content: file.content(&file_key).ok_or(Unopened::Damaged)?, past: file.past })
}

struct File<'a> {
    /// What the MAC covers.
    header: &'a [u8],
    /// For each X25519 recipient, the ephemeral share and the wrapped file key.
    stanzas: Vec<([u8; 32], [u8; 32])>,
    past: Vec<Mark>,
    mac: [u8; 32],
    payload: &'a [u8],
}

impl<'a> File<'a> {
    fn parse(sealed: &'a [u8]) -> Option<Self> {
        let (header, rest) =
            sealed.split_at(memchr::memmem::find(sealed, b"\n--- ")? + "\n---".len());
        let (mac, payload) = rest.split_at(memchr::memchr(b'\n', rest)? + 1);
        let decode = |text: &[u8]| BASE64.decode(text).ok()?.try_into().ok();

        let mut lines = str::from_utf8(header).ok()?.split('\n');
        lines.next().filter(|&line| line == INTRO)?;
        let (mut stanzas, mut past) = (Vec::new(), Vec::new());
        while let Some(line) = lines.next().filter(|&line| line != "---") {
            let words: Vec<_> = line.strip_prefix("-> ")?.split(' ').collect();
            let is_word =
                |word: &&str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic());
            let mut body = String::new();
            while lines.next().inspect(|line| body += line)?.len() == FULL_LINE {}
            let body = BASE64.decode(body).ok().filter(|_| words.iter().all(is_word))?;
            if let ["X25519", share] = words[..] {
                stanzas.push((decode(share.as_bytes())?, body.try_into().ok()?));
            } else if words == [PAST] {
                past = body.as_chunks().0.to_vec();
            }
        }
        Some(Self { header, stanzas, past, mac: decode(&mac[1..mac.len() - 1])?, payload })
    }

    fn content(&self, file_key: &FileKey) -> Option<Vec<u8>> {
        hmac::verify(&header_key(file_key), self.header, &self.mac).ok()?;
        let (nonce, chunks) = self.payload.split_first_chunk::<16>()?;
        let cipher = Cipher::new(derive(file_key, nonce, "payload"));
        let last = chunks.len().div_ceil(CHUNK + TAG).checked_sub(1)?;
        let mut content = Vec::new();
        for (index, chunk) in chunks.chunks(CHUNK + TAG).enumerate() {
            let chunk = cipher.open(index, index == last, chunk)?;
            content.extend(Some(chunk).filter(|chunk| index == 0 || !chunk.is_empty())?);
        }
        Some(content)
    }
}

fn public(secret: &Secret) -> [u8; 32] {
    x25519(*secret, X25519_BASEPOINT_BYTES)
}

fn wrapping(shared: &[u8; 32], share: &[u8; 32], recipient: &[u8; 32]) -> Cipher {
    Cipher::new(derive(shared, &[*share, *recipient].concat(), "age-encryption.org/v1/X25519"))
}

fn header_key(file_key: &FileKey) -> hmac::Key {
    hmac::Key::new(hmac::HMAC_SHA256, &derive::<32>(file_key, &[], "header"))
}

/// HKDF-SHA-256, for at most one block of output.
pub fn derive<const BYTES: usize>(secret: &[u8], salt: &[u8], purpose: &str) -> [u8; BYTES] {
    let mut block = [0; 32];
    let key = hkdf::Salt::new(hkdf::HKDF_SHA256, salt).extract(secret);
    let filled = key
        .expand(&[purpose.as_bytes()], hkdf::HKDF_SHA256)
        .and_then(|output| output.fill(&mut block));
    filled.expect("a block has 32 bytes");
    std::array::from_fn(|at| block[at])
}

/// ChaCha20-Poly1305, whose nonce says which chunk this is and whether it is the last.
struct Cipher(LessSafeKey);

impl Cipher {
    fn new(key: [u8; 32]) -> Self {
        Self(LessSafeKey::new(
            UnboundKey::new(&CHACHA20_POLY1305, &key).expect("the key has 32 bytes"),
        ))
    }

    fn nonce(index: usize, is_last: bool) -> Nonce {
        let number = ((index as u128) << 8 | u128::from(is_last)).to_be_bytes();
        Nonce::assume_unique_for_key(std::array::from_fn(|at| number[4 + at]))
    }

    fn seal(&self, index: usize, is_last: bool, plain: &[u8]) -> Vec<u8> {
        let mut bytes = plain.to_vec();
        let sealed =
            self.0.seal_in_place_append_tag(Self::nonce(index, is_last), Aad::empty(), &mut bytes);
        sealed.expect("a chunk is far below the cipher's limit");
        bytes
    }

    fn open(&self, index: usize, is_last: bool, sealed: &[u8]) -> Option<Vec<u8>> {
        let mut bytes = sealed.to_vec();
        let plain = self.0.open_in_place(Self::nonce(index, is_last), Aad::empty(), &mut bytes);
        plain.ok().map(|plain| plain.to_vec())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const SECRET: Secret = [7; 32];

    /// "from age\n", which age 1.1.1 encrypted to another key and to `SECRET`.
    const FROM_AGE: &str = "\
        YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBudGE2OG1rYTRXQUVKcGRCcDhKZmR4bXM2dERjcXRFQWVJ\
        eS95cEwyVDFZCnhFT3oyL2NCNkREMjJUVHFsTldBR1ROazc3Tm1MMWxNSTFtQVlON1JVM2sKLT4gWDI1NTE5IFpZ\
        UEcrQW1NRzJwMkgxWTBlWlRhd1VneGJ2T2pTaWN6TVAxaXBLMW5JbXMKZk9yVXNPUWxLd28xQS8vZS8wTm96N0xJ\
        dzNjRnNDZzNRazVjQVlsQWsyMAotLS0gQmtBMjRNcmR2SzlIYXBHcEticWgxV00yaFp3L1lYbE92RXF5VTFhWGxX\
        UQrGvRSEVsrOcm/4WwEoUZuCTyj4isKbC1Jd/Er0eZTL4I60gqezB5R1PQ";

    fn first(content: &[u8]) -> Plain {
        Plain { content: content.to_vec(), past: Vec::new() }
    }

    #[test]
    fn a_past_of_any_length_comes_back() {
        for length in [1, 5, 6, 7, 12, 256] {
            let plain = Plain { past: vec![[9; 8]; length], ..first(b"a") };
            assert_eq!(decrypt(&SECRET, &encrypt(&SECRET, "a", &plain, 0)), Ok(plain));
        }
    }

    #[test]
    fn a_file_from_the_age_program_opens() {
        let sealed = BASE64.decode(FROM_AGE).unwrap();
        assert_eq!(decrypt(&SECRET, &sealed).unwrap().content, b"from age\n");
        assert_eq!(decrypt(&[8; 32], &sealed), Err(Unopened::WrongKey));
    }

    /// The age program opens these very bytes. Were they to change, two releases would seal one
    /// file differently.
    #[test]
    fn what_we_write_is_pinned() {
        let sealed = encrypt(&SECRET, "2022/day1.txt", &first(&[b'x'; CHUNK + 1]), 0);
        assert_eq!(crate::digest::of(sealed), "3cec30c0dbd18dde");
        let later = Plain { past: vec![[9; 8]; 6], ..first(b"x") };
        assert_eq!(
            crate::digest::of(encrypt(&SECRET, "2022/day1.md", &later, 0)),
            "e29d8e27af42369d"
        );
    }

    #[test]
    fn no_key_or_nonce_serves_two_files() {
        let parts = |name, content: &str, variant| {
            let sealed = encrypt(&SECRET, name, &first(content.as_bytes()), variant);
            let file = File::parse(&sealed).unwrap();
            [file.stanzas[0].0.to_vec(), file.payload[..16].to_vec(), file.payload[16..20].to_vec()]
        };
        for other in [parts("b", "same 1", 0), parts("a", "same 2", 0), parts("a", "same 1", 1)] {
            assert!(
                parts("a", "same 1", 0).iter().zip(&other).all(|(ours, theirs)| ours != theirs)
            );
        }
    }

    #[test]
    fn every_length_around_a_chunk_comes_back_and_no_chunk_can_be_dropped() {
        for length in [0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK] {
            let plain = first(&vec![b'x'; length]);
            let sealed = encrypt(&SECRET, "a", &plain, 0);
            assert_eq!(decrypt(&SECRET, &sealed), Ok(plain), "{length}");
            let last_chunk = length.saturating_sub(1) % CHUNK + usize::from(length > 0) + TAG;
            assert_eq!(
                decrypt(&SECRET, &sealed[..sealed.len() - last_chunk]),
                Err(Unopened::Damaged)
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, ..crate::testing::seeded() })]

        #[test]
        fn any_damage_is_noticed(at: prop::sample::Index, flip in 1..=255_u8) {
            let mut sealed = encrypt(&SECRET, "a", &Plain { past: vec![[1; 8]], ..first(b"content") }, 0);
            let at = at.index(sealed.len());
            prop_assert!(decrypt(&SECRET, &sealed[..at]).is_err());
            sealed[at] ^= flip;
            prop_assert!(decrypt(&SECRET, &sealed).is_err());
        }
    }
}
