//! Gives each kind of cell a colour.

use super::pen::Rgb;
use super::{Frame, Symbols};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Tone {
    pub light: Rgb,
    pub dark: Rgb,
}

pub const VOID: Tone = Tone { light: 0xffffff, dark: 0x0c0f13 };
const FLOOR: Tone = Tone { light: 0xe9edf2, dark: 0x1e252e };
const WALL: Tone = Tone { light: 0x39434f, dark: 0xc9d3df };

/// These can be told apart, on light and on dark.
const BRIGHT: [Rgb; 10] = [
    0xe9a420, 0x3f8ae0, 0x2fae6b, 0xa06be0, 0x1fb8c4, 0xe5603b, 0xa3b82c, 0xa9744f, 0x6470c9,
    0xe58fb5,
];

/// From low to high.
const RAMP: [Rgb; 5] = [0x3f51c1, 0x1f9ec4, 0x3dbb6e, 0xe6c229, 0xe2542f];

/// So many numbers or small letters are taken for heights, and get the ramp.
const NUMBERS_IN_A_RAMP: usize = 4;
const LETTERS_IN_A_RAMP: usize = 12;

pub struct Legend {
    pub tones: BTreeMap<char, Tone>,
    /// How many of the bright colours are taken.
    taken: usize,
}

impl Legend {
    /// For the cells of `frames`, and for all symbols.
    pub fn of<'a>(frames: impl IntoIterator<Item = &'a Frame>, symbols: &Symbols) -> Self {
        let mut cells = commonest_first(frames, symbols);
        let mut legend = Self { tones: BTreeMap::new(), taken: 0 };
        let printed = |&cell: &char| Some((cell, both(symbols.get(cell)?.colour?)));
        legend.tones.extend(cells.iter().filter_map(printed));
        cells.retain(|cell| !legend.tones.contains_key(cell));

        let number = |cell| symbols.text(cell).parse::<i128>().ok();
        legend.add_ramp(&cells, NUMBERS_IN_A_RAMP, number);
        let letter = |cell: char| cell.is_ascii_lowercase().then_some(cell);
        legend.add_ramp(&cells, LETTERS_IN_A_RAMP, letter);
        legend.add_first(&cells, ".·░⬛", FLOOR);
        legend.add_first(&cells, " ", if legend.has(FLOOR) { VOID } else { FLOOR });
        legend.add_first(&cells, "#█", WALL);
        for cell in cells {
            if !legend.tones.contains_key(&cell) {
                let tone = if legend.has(FLOOR) { legend.next_tone() } else { FLOOR };
                legend.tones.insert(cell, tone);
            }
        }
        legend
    }

    /// One that no cell has yet.
    pub fn next_tone(&mut self) -> Tone {
        self.taken += 1;
        // Multiples of the golden ratio fall far apart. Each channel stays between 64 and 191.
        let scattered = ((self.taken as u32).wrapping_mul(0x9e37_79b9) >> 8 & 0x7f7f7f) + 0x404040;
        both(BRIGHT.get(self.taken - 1).copied().unwrap_or(scattered))
    }

    fn has(&self, tone: Tone) -> bool {
        self.tones.values().any(|&taken| taken == tone)
    }

    fn add_first(&mut self, cells: &[char], candidates: &str, tone: Tone) {
        self.tones.extend(
            cells.iter().find(|&&cell| candidates.contains(cell)).map(|&cell| (cell, tone)),
        );
    }

    fn add_ramp<T: Ord>(
        &mut self,
        cells: &[char],
        least: usize,
        value: impl Fn(char) -> Option<T>,
    ) {
        let mut steps: Vec<_> =
            cells.iter().filter_map(|&cell| Some((value(cell)?, cell))).collect();
        steps.sort();
        if steps.len() >= least {
            let tone = |rank: usize| both(ramp(rank as f64 / (steps.len() - 1) as f64));
            self.tones.extend(steps.iter().enumerate().map(|(rank, step)| (step.1, tone(rank))));
        }
    }
}

fn commonest_first<'a>(
    frames: impl IntoIterator<Item = &'a Frame>,
    symbols: &Symbols,
) -> Vec<char> {
    let mut counts: BTreeMap<_, _> = symbols.cells().map(|cell| (cell, 0)).collect();
    let mut ascii = [0_usize; 128];
    for cell in frames.into_iter().flat_map(Frame::cells) {
        match cell {
            '\0'..='\x7f' => ascii[cell as usize] += 1,
            _ => *counts.entry(cell).or_default() += 1,
        }
    }
    counts.extend(('\0'..).zip(ascii).filter(|&(_, count)| count > 0));
    let mut cells: Vec<_> = counts.keys().copied().collect();
    cells.sort_by_key(|cell| Reverse(counts[cell]));
    cells
}

fn both(colour: Rgb) -> Tone {
    Tone { light: colour, dark: colour }
}

/// `share` is from 0 to 1.
fn ramp(share: f64) -> Rgb {
    let place = share * (RAMP.len() - 1) as f64;
    let [below, above] =
        [place.floor(), place.ceil()].map(|stop| RAMP[stop as usize].to_be_bytes());
    Rgb::from_be_bytes(std::array::from_fn(|channel| {
        let (from, to) = (f64::from(below[channel]), f64::from(above[channel]));
        (from + (to - from) * place.fract()) as u8
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tones(row: &str) -> BTreeMap<char, Tone> {
        Legend::of([&Frame::new(String::new(), vec![row.into()])], &Symbols::default()).tones
    }

    #[test]
    fn the_floor_is_faint_and_heights_rise() {
        let sand = tones("ooooo.# ");
        assert_eq!(
            ['.', '#', ' ', 'o'].map(|cell| sand[&cell]),
            [FLOOR, WALL, VOID, both(BRIGHT[0])]
        );
        assert_eq!(tones("00010")[&'0'], FLOOR);
        let heights = tones("97531");
        assert_eq!(['1', '3', '5', '7', '9'].map(|cell| heights[&cell].dark), RAMP);
    }

    #[test]
    fn no_two_characters_share_a_colour() {
        let all: String = (' '..='~').filter(|cell| !cell.is_ascii_digit()).collect();
        let mut colours: Vec<_> = tones(&all).values().map(|tone| tone.light).collect();
        colours.sort();
        colours.dedup();
        assert_eq!(colours.len(), all.len());
    }
}
