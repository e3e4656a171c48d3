//! A droplet in a small box, with a bit for each cell.

use super::Cube;

/// A word holds a line of cells and one of air at each end.
const MAX_SIDE: u32 = u64::BITS - 2;

/// The lava, with a layer of air all around. Cell `(x, y, z)` is bit `z` of line `x * depth + y`.
pub struct Dense {
    lines: Vec<u64>,
    depth: usize,
}

impl Dense {
    /// Returns `None` if the cubes do not fit.
    pub fn new(cubes: &[Cube]) -> Option<Self> {
        let (mut low, mut high) = ([i32::MAX; 3], [i32::MIN; 3]);
        for cube in cubes {
            low = [0, 1, 2].map(|axis| low[axis].min(cube[axis]));
            high = [0, 1, 2].map(|axis| high[axis].max(cube[axis]));
        }
        if (0..3).any(|axis| high[axis].abs_diff(low[axis]) >= MAX_SIDE) {
            return None;
        }
        let place = |cube: &Cube| [0, 1, 2].map(|axis| (cube[axis] - low[axis]) as usize + 1);
        let [width, depth, _] = place(&high).map(|last| last + 2);
        let mut lines = vec![0; width * depth];
        for [x, y, z] in cubes.iter().map(place) {
            lines[x * depth + y] |= 1 << z;
        }
        Some(Self { lines, depth })
    }

    pub fn surface(&self) -> usize {
        self.boundary(&self.lines)
    }

    pub fn outer_surface(&self) -> usize {
        // Steam starts in each line without lava, and at both ends of the others.
        let ends = 1 | 1 << (u64::BITS - 1);
        let mut steam: Vec<u64> =
            self.lines.iter().map(|&lava| if lava == 0 { u64::MAX } else { ends }).collect();
        let mut order: Vec<usize> = (0..steam.len()).filter(|&at| self.lines[at] != 0).collect();
        loop {
            let mut has_spread = false;
            for &at in &order {
                let along = steam[at] | steam[at] << 1 | steam[at] >> 1;
                let across =
                    steam[at - 1] | steam[at + 1] | steam[at - self.depth] | steam[at + self.depth];
                let reached = (along | across) & !self.lines[at];
                has_spread |= reached != steam[at];
                steam[at] = reached;
            }
            if !has_spread {
                return self.boundary(&steam);
            }
            // A sweep carries steam far in its own direction, but only one cell against it.
            order.reverse();
        }
    }

    /// Counts the faces between a cell that is in `set` and one that is not.
    fn boundary(&self, set: &[u64]) -> usize {
        let along = set.iter().map(|line| (line ^ line >> 1) << 1);
        let across = |step: usize| set.iter().zip(&set[step..]).map(|(near, far)| near ^ far);
        let faces = along.chain(across(1)).chain(across(self.depth));
        faces.map(|faces| faces.count_ones() as usize).sum()
    }
}
