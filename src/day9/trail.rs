//! The places that a walker has visited on an unbounded plane.
//!
//! They are bits in square tiles, which exist only where the walker has been. Memory thus follows
//! the length of the walk and not its extent, and a tile is looked up only when a step leaves one.

use crate::fast_map::FastMap;

/// A row of a tile. A tile is as high as it is wide.
type Row = u32;

const SIDE: u32 = Row::BITS;

pub struct Trail {
    /// The walker's position. It wraps, which no walk is long enough to notice.
    x: u32,
    y: u32,
    /// The index of the tile that holds that position.
    current: usize,
    tiles: Vec<[Row; SIDE as usize]>,
    indices: FastMap<u64, usize>,
}

impl Trail {
    /// A walker that has visited only its starting place.
    pub fn new() -> Self {
        // A walk lingers near its start, so that is best kept away from a tile's borders.
        let (x, y) = (SIDE / 2, SIDE / 2);
        let mut trail = Self { x, y, current: 0, tiles: Vec::new(), indices: FastMap::default() };
        trail.enter_tile();
        trail.step((0, 0));
        trail
    }

    #[inline]
    pub fn step(&mut self, (dx, dy): (i32, i32)) {
        let (x, y) = (self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy));
        let leaves_tile = (x ^ self.x) | (y ^ self.y) >= SIDE;
        (self.x, self.y) = (x, y);
        if leaves_tile {
            self.enter_tile();
        }
        self.tiles[self.current][(y % SIDE) as usize] |= 1 << (x % SIDE);
    }

    pub fn count(&self) -> usize {
        self.tiles.as_flattened().iter().map(|row| row.count_ones() as usize).sum()
    }

    #[cold]
    fn enter_tile(&mut self) {
        let key = u64::from(self.x / SIDE) << 32 | u64::from(self.y / SIDE);
        self.current = *self.indices.entry(key).or_insert_with(|| {
            self.tiles.push([0; SIDE as usize]);
            self.tiles.len() - 1
        });
    }
}
