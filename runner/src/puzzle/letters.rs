//! Reads the block letters that some puzzles draw as their answer.

use crate::text;
use std::collections::BTreeSet;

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

/// In bytes. Eight letters with a colour code around each pixel take half of this.
const LARGEST_DRAWING: usize = 32 << 10;

/// One column of pixels, the top row in the lowest bit.
type Column = u16;

/// Which pixels are lit, row by row.
type Pixels = Vec<Vec<bool>>;

/// The letters in `drawing`, or `None` unless every one of them is known. One that cannot be read
/// as it stands may be mirrored, upside down or on its side, if that leaves only one reading.
pub fn read(drawing: &str) -> Option<String> {
    if !drawing.contains('\n') || drawing.len() > LARGEST_DRAWING {
        return None;
    }
    let upright = pixels(text::without_colours(drawing).lines(), |pixel| !UNLIT.contains(pixel));
    read_upright(&upright).or_else(|| {
        let sideways = transposed(&upright);
        let poses = [upright, sideways].into_iter().flat_map(reflections);
        let mut readings: BTreeSet<_> = poses.filter_map(|pose| read_upright(&pose)).collect();
        readings.pop_first().filter(|_| readings.is_empty())
    })
}

fn read_upright(pixels: &[Vec<bool>]) -> Option<String> {
    let is_lit = |row: &Vec<bool>| row.contains(&true);
    let rows = &pixels[pixels.iter().position(is_lit)?..=pixels.iter().rposition(is_lit)?];
    let font = FONTS.iter().find(|font| font.rows.len() == rows.len())?;
    let columns = columns(rows);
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
        let sheet = columns(&pixels(self.rows.iter().copied(), |pixel| pixel == '#'));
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

/// All rows come out equally long.
fn pixels<'a>(rows: impl Iterator<Item = &'a str>, is_lit: impl Fn(char) -> bool) -> Pixels {
    let mut pixels: Pixels = rows.map(|row| row.chars().map(&is_lit).collect()).collect();
    let width = pixels.iter().map(Vec::len).max().unwrap_or(0);
    pixels.iter_mut().for_each(|row| row.resize(width, false));
    pixels
}

fn transposed(rows: &[Vec<bool>]) -> Pixels {
    let width = rows.first().map_or(0, Vec::len);
    (0..width).map(|x| rows.iter().map(|row| row[x]).collect()).collect()
}

/// As it is, mirrored, and each of those upside down.
fn reflections(pixels: Pixels) -> [Pixels; 4] {
    let mirrored = pixels.iter().map(|row| row.iter().rev().copied().collect()).collect();
    let upside_down = |rows: &Pixels| rows.iter().rev().cloned().collect();
    [upside_down(&pixels), upside_down(&mirrored), pixels, mirrored]
}

fn columns(rows: &[Vec<bool>]) -> Vec<Column> {
    let bits =
        |column: &Vec<bool>| column.iter().rfold(0, |bits, &lit| bits << 1 | Column::from(lit));
    transposed(rows).iter().map(bits).collect()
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

    #[test]
    fn a_turned_drawing_is_read_if_it_has_one_reading() {
        let spell = |word: &str| {
            let picks = word.chars().map(|letter| FONTS[0].letters.find(letter).unwrap());
            draw(&FONTS[0], &picks.collect::<Vec<_>>(), 5)
        };
        let upside_down = |text: &str| text.lines().rev().collect::<Vec<_>>().join("\n");
        let half_turn = |text: &str| text.chars().rev().collect::<String>();
        let word = spell("FLAKE");
        let column = |x| word.lines().map(|row| &row[x..=x]).collect::<String>() + "\n";
        for drawing in [
            upside_down(&word),
            half_turn(&word),
            half_turn(&upside_down(&word)),
            (0..25).map(column).collect(),
            word.replace('#', "\x1b[32m#\x1b[0m"),
        ] {
            assert_eq!(read(&drawing).as_deref(), Some("FLAKE"), "\n{drawing}");
        }
        assert_eq!(read(&spell("OH")).as_deref(), Some("OH"));
        assert_eq!(read(&upside_down(&spell("OH"))), None, "it could be HO");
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
