//! The colour that a solver prints in, as its escape codes set it.

/// `0xRRGGBB`
pub type Rgb = u32;

/// The 16 colours that each terminal chooses itself. These can be seen on light and on dark.
const BASIC: [Rgb; 16] = [
    0x4d5560, 0xd6403f, 0x2f9e55, 0xd1a012, 0x3b74d9, 0xb052c7, 0x1aa3ad, 0xaab3be, 0x717b87,
    0xff6b66, 0x4fce77, 0xf0c839, 0x6aa3ff, 0xdc82f0, 0x45cfd9, 0xc5cdd6,
];

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Pen {
    foreground: Option<Rgb>,
    background: Option<Rgb>,
    is_reversed: bool,
}

impl Pen {
    /// Applies the parameters of one `ESC [ … m`.
    pub fn set(&mut self, parameters: &str) {
        let mut numbers = parameters.split([';', ':']).map(|number| number.parse().unwrap_or(0_u8));
        while let Some(number) = numbers.next() {
            let basic = |first: u8| Some(BASIC[usize::from(number - first)]);
            match number {
                0 => *self = Self::default(),
                7 | 27 => self.is_reversed = number == 7,
                30..=37 => self.foreground = basic(30),
                90..=97 => self.foreground = basic(90 - 8),
                40..=47 => self.background = basic(40),
                100..=107 => self.background = basic(100 - 8),
                38 => self.foreground = extended(&mut numbers),
                48 => self.background = extended(&mut numbers),
                39 => self.foreground = None,
                49 => self.background = None,
                _ => {}
            }
        }
    }

    /// The one colour of a cell. A background fills more of it than a letter does.
    pub fn colour_of(self, is_space: bool) -> Option<Rgb> {
        match self {
            Self { is_reversed: true, foreground, .. } => foreground.or(Some(BASIC[7])),
            Self { background: None, foreground, .. } if !is_space => foreground,
            Self { background, .. } => background,
        }
    }
}

fn extended(numbers: &mut impl Iterator<Item = u8>) -> Option<Rgb> {
    let [red, green, blue] = match (numbers.next()?, numbers.next()?) {
        (2, red) => [red, numbers.next()?, numbers.next()?],
        (5, index @ ..16) => return Some(BASIC[usize::from(index)]),
        (5, index @ ..232) => {
            [36, 6, 1].map(|step| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / step % 6)])
        }
        (5, index) => [8 + 10 * (index - 232); 3],
        _ => return None,
    };
    Some(u32::from_be_bytes([0, red, green, blue]))
}
