//! Keeps a program's output within bounds, and turns it into the lines that a terminal would show.

use crate::puzzle::letters;
use crate::text;
use std::collections::HashMap;

/// In bytes. Beyond this, all but the `TAIL` is thinned out to at most half as much.
const MOST_BYTES: usize = 1 << 20;
const TAIL: usize = MOST_BYTES / 8;
/// How many lines with the same words survive that.
const MOST_ALIKE: usize = 8;
/// In bytes. A longer line is a dump of some structure.
const LONGEST_LINE: usize = 400;
/// Stands for lines that were left out, so that their neighbours do not meet.
const GAP: &str = "…";

/// One stream of a program. Of a flood it keeps the end, and the lines that stand out before that.
#[derive(Default)]
pub struct Recording(Vec<u8>);

impl Recording {
    pub fn push(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
        if self.0.len() > MOST_BYTES {
            self.thin_out();
        }
    }

    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.0)
    }

    fn thin_out(&mut self) {
        let (older, tail) = self.0.split_at(self.0.len() - TAIL);
        let mut lines = older.split_inclusive(|&byte| byte == b'\n').rev();
        // The tail may start in the middle of this line.
        let cut = lines.next().unwrap_or_default();
        let mut kept = vec![tail, &cut[cut.len().saturating_sub(2 * LONGEST_LINE)..]];
        let (mut counts, mut room) = (HashMap::<_, usize>::new(), MOST_BYTES / 2);
        let gap = format!("{GAP}\n");
        for line in lines {
            let count = counts.entry(wording(line)).or_default();
            *count += 1;
            if *count <= MOST_ALIKE && line.len() <= LONGEST_LINE.min(room) {
                room = room.saturating_sub(line.len() + gap.len());
                kept.push(line);
            } else if kept.last() != Some(&gap.as_bytes()) {
                kept.push(gap.as_bytes());
            }
        }
        kept.reverse();
        self.0 = kept.concat();
    }
}

/// What the lines of one loop share: their letters. Rows of a grid share that they have no words.
fn wording(line: &[u8]) -> (bool, Vec<u8>) {
    let has_words = line.iter().any(|byte| b" :=".contains(byte));
    let letters = line.iter().copied().filter(|byte| has_words && byte.is_ascii_alphabetic());
    (line.iter().any(u8::is_ascii_digit), letters.collect())
}

/// The lines that are not blank. A value that takes several, as block letters do, is put on one.
pub fn lines_of(output: &str) -> Vec<String> {
    let plain = text::without_colours(output);
    let drawn = plain.lines().filter_map(|line| line.split('\r').rfind(|s| !s.trim().is_empty()));
    let drawn: Vec<_> =
        drawn.map(|line| if line.len() > LONGEST_LINE { GAP } else { line }).collect();
    let (mut lines, mut rest) = (Vec::new(), drawn.as_slice());
    while let Some(first) = rest.first() {
        let rows = rest.iter().take_while(|row| !row.contains(char::is_alphanumeric)).count();
        if let Some(letters) = block_letters(&rest[..rows]) {
            lines.push(letters);
            rest = &rest[rows..];
        } else if rows > 0 {
            lines.extend(rest[..rows].iter().map(|row| row.trim().to_owned()));
            rest = &rest[rows..];
        } else if let [open, value, close, ..] = rest
            && (open.ends_with("Some(") || open.ends_with("Ok("))
            && close.trim() == ")"
        {
            // As `dbg!` prints it.
            lines.push(format!("{}{})", open.trim(), value.trim().trim_end_matches(',')));
            rest = &rest[3..];
        } else {
            lines.push(first.trim().to_owned());
            rest = &rest[1..];
        }
    }
    lines
}

/// A small grid can look like a letter or two, which no answer is.
fn block_letters(rows: &[&str]) -> Option<String> {
    let drawing = (6..=12).contains(&rows.len()).then(|| rows.join("\n"))?;
    letters::read(&drawing).filter(|letters| letters.len() > 3)
}
