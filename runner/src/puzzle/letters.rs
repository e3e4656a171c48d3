//! Reads the block letters that some puzzles draw as their answer.

/// A font as a specimen sheet: each row holds that row of every glyph, separated by spaces.
struct Font {
    letters: &'static str,
    rows: &'static [&'static str],
}

const FONTS: [Font; 2] = [
    Font {
        letters: "ABCEFGHIJKLOPRSUYZ",
        rows: &[
            ".##. ###. .##. #### #### .##. #..# ### ..## #..# #... .##. ###. ###. .### #..# #...# ####",
            "#..# #..# #..# #... #... #..# #..# .#. ...# #.#. #... #..# #..# #..# #... #..# #...# ...#",
            "#..# ###. #... ###. ###. #... #### .#. ...# ##.. #... #..# #..# #..# #... #..# .#.#. ..#.",
            "#### #..# #... #... #... #.## #..# .#. ...# #.#. #... #..# ###. ###. .##. #..# ..#.. .#..",
            "#..# #..# #..# #... #... #..# #..# .#. #..# #.#. #... #..# #... #.#. ...# #..# ..#.. #...",
            "#..# ###. .##. #### #... .### #..# ### .##. #..# #### .##. #... #..# ###. .##. ..#.. ####",
        ],
    },
    Font {
        letters: "ABCEFGHJKLNPRXZ",
        rows: &[
            "..##.. #####. .####. ###### ###### .####. #....# ...### #....# #..... #....# #####. #####. #....# ######",
            ".#..#. #....# #....# #..... #..... #....# #....# ....#. #...#. #..... ##...# #....# #....# #....# .....#",
            "#....# #....# #..... #..... #..... #..... #....# ....#. #..#.. #..... ##...# #....# #....# .#..#. .....#",
            "#....# #....# #..... #..... #..... #..... #....# ....#. #.#... #..... #.#..# #....# #....# .#..#. ....#.",
            "#....# #####. #..... #####. #####. #..... ###### ....#. ##.... #..... #.#..# #####. #####. ..##.. ...#..",
            "###### #....# #..... #..... #..... #..### #....# ....#. ##.... #..... #..#.# #..... #..#.. ..##.. ..#...",
            "#....# #....# #..... #..... #..... #....# #....# ....#. #.#... #..... #..#.# #..... #...#. .#..#. .#....",
            "#....# #....# #..... #..... #..... #....# #....# #...#. #..#.. #..... #...## #..... #...#. .#..#. #.....",
            "#....# #....# #....# #..... #..... #...## #....# #...#. #...#. #..... #...## #..... #....# #....# #.....",
            "#....# #####. .####. ###### #..... .###.# #....# .###.. #....# ###### #....# #..... #....# #....# ######",
        ],
    },
];

/// What players draw for a pixel that is off. Anything else is on.
const UNLIT: &str = " .·_-0░▒⬛\u{a0}\u{3000}";

/// One column of pixels, the top row in the lowest bit.
type Column = u16;

/// The letters in `drawing`, or `None` unless every one of them is known.
pub fn read(drawing: &str) -> Option<String> {
    let is_lit = |pixel| !UNLIT.contains(pixel);
    let mut rows: Vec<_> = drawing.lines().skip_while(|row| !row.contains(is_lit)).collect();
    while rows.pop_if(|row| !row.contains(is_lit)).is_some() {}
    let font = FONTS.iter().find(|font| font.rows.len() == rows.len())?;
    let columns = columns(&rows, is_lit);
    // Some players draw each pixel twice, to make it square.
    let halved = || {
        let (pairs, odd) = trim_start(&columns).as_chunks::<2>();
        let doubled = pairs.iter().all(|[left, right]| left == right) && trim_start(odd).is_empty();
        doubled.then(|| pairs.iter().map(|pair| pair[0]).collect::<Vec<_>>())
    };
    font.read(&columns).or_else(|| font.read(&halved()?))
}

impl Font {
    /// Matches from the left instead of splitting at gaps, as a `Y` touches the next letter.
    fn read(&self, drawing: &[Column]) -> Option<String> {
        let sheet = columns(self.rows, |pixel| pixel == '#');
        let glyphs: Vec<_> =
            sheet.split(|&column| column == 0).filter(|glyph| !glyph.is_empty()).collect();
        let mut word = String::new();
        let mut rest = trim_start(drawing);
        while !rest.is_empty() {
            let mut known = self.letters.chars().zip(&glyphs);
            let (letter, glyph) = known.find(|(_, glyph)| rest.starts_with(glyph))?;
            word.push(letter);
            rest = trim_start(&rest[glyph.len()..]);
        }
        Some(word)
    }
}

fn columns(rows: &[&str], is_lit: impl Fn(char) -> bool) -> Vec<Column> {
    let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    let mut columns = vec![0; width];
    for (y, row) in rows.iter().enumerate() {
        for (column, pixel) in columns.iter_mut().zip(row.chars()) {
            *column |= Column::from(is_lit(pixel)) << y;
        }
    }
    columns
}

fn trim_start(columns: &[Column]) -> &[Column] {
    &columns[columns.iter().take_while(|&&column| column == 0).count()..]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::prelude::*;

    /// Draws letters on the pitch that the puzzles use.
    fn draw(font: &Font, picks: &[usize], pitch: usize) -> String {
        let row = |row: &&str| {
            let glyphs: Vec<_> = row.split_whitespace().collect();
            picks.iter().map(|&pick| format!("{:.<pitch$}", glyphs[pick])).collect::<String>()
        };
        font.rows.iter().map(row).collect::<Vec<_>>().join("\n")
    }

    #[test]
    fn reads_a_word_drawn_apart_from_the_font_table() {
        let hi = "\n#  #  ###\n#  #   #\n####   #\n#  #   #\n#  #   #\n#  #  ###\n";
        assert_eq!(read(hi).as_deref(), Some("HI"));
        assert_eq!(read(&hi.replace(' ', "  ").replace('#', "██")).as_deref(), Some("HI"));
        assert_eq!(read(&hi.replace("####", "## #")), None);
        assert_eq!(read(""), None);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn reads_any_word(large: bool, picks in prop::collection::vec(0..90_usize, 1..9)) {
            let (font, pitch) = if large { (&FONTS[1], 8) } else { (&FONTS[0], 5) };
            let picks: Vec<_> = picks.iter().map(|pick| pick % font.letters.len()).collect();
            let word: String = picks.iter().map(|&pick| &font.letters[pick..=pick]).collect();
            prop_assert_eq!(read(&draw(font, &picks, pitch)), Some(word));
        }
    }
}
