//! Drops rocks.

/// The rows of each rock from the bottom up, where it appears. The left wall is past bit 6.
const ROCKS: [u32; 5] = [
    u32::from_le_bytes([0b0011110, 0, 0, 0]),
    u32::from_le_bytes([0b0001000, 0b0011100, 0b0001000, 0]),
    u32::from_le_bytes([0b0011100, 0b0000100, 0b0000100, 0]),
    u32::from_le_bytes([0b0010000; 4]),
    u32::from_le_bytes([0b0011000, 0b0011000, 0, 0]),
];
/// The most rows that a rock has.
pub const ROCK_HEIGHT: usize = size_of::<u32>();
const FLOOR: u8 = 0b111_1111;
/// The spare bit of each row. A rock that is rotated out of either side lands on it.
const WALLS: u32 = u32::from_le_bytes([!FLOOR; 4]);
/// The empty rows under a new rock.
const GAP: usize = 3;

#[derive(Clone)]
pub struct Tower<'a> {
    pub jets: &'a [u8],
    /// The floor, the rows with rock in them, and some empty ones.
    rows: Vec<u8>,
    pub height: usize,
    next_rock: usize,
    next_jet: usize,
}

impl<'a> Tower<'a> {
    pub fn new(jets: &'a [u8]) -> Self {
        Self { jets, rows: vec![FLOOR], height: 0, next_rock: 0, next_jet: 0 }
    }

    /// From the floor up.
    pub fn rows(&self) -> &[u8] {
        &self.rows[..=self.height]
    }

    /// The rock and the jet that come next.
    pub fn phase(&self) -> (usize, usize) {
        (self.next_rock, self.next_jet)
    }

    /// Returns the row that stopped the rock, which is the lowest that its fall depended on.
    #[inline]
    pub fn drop_rock(&mut self) -> usize {
        if self.rows.len() <= self.height + ROCK_HEIGHT {
            self.rows.resize(2 * self.rows.len() + 1024, 0);
        }
        let mut rock = ROCKS[self.next_rock];
        self.next_rock = (self.next_rock + 1) % ROCKS.len();
        for _ in 0..GAP {
            rock = self.push(rock, 0);
        }
        // The four rows level with the rock, which rests just above row `under`.
        let (mut level, mut under) = (0, self.height);
        loop {
            rock = self.push(rock, level);
            let lower = level << u8::BITS | u32::from(self.rows[under]);
            if rock & lower != 0 {
                break;
            }
            (level, under) = (lower, under - 1);
        }
        self.rows[under + 1..][..ROCK_HEIGHT].copy_from_slice(&(level | rock).to_le_bytes());
        self.height = self.height.max(under + 1 + (rock.ilog2() / u8::BITS) as usize);
        under
    }

    #[inline]
    fn push(&mut self, rock: u32, level: u32) -> u32 {
        // "<" and ">" are 60 and 62, which makes this a rotation by -1 or 1.
        let pushed = rock.rotate_right(u32::from(self.jets[self.next_jet]).wrapping_sub(61));
        self.next_jet += 1;
        if self.next_jet == self.jets.len() {
            self.next_jet = 0;
        }
        std::hint::select_unpredictable(pushed & (level | WALLS) == 0, pushed, rock)
    }
}
