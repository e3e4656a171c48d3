//! A droplet of any extent. Steam spreads between the gaps in columns of lava, so the work depends
//! on the number of cubes and not on the space between them.

use super::Cube;
use std::collections::{BTreeMap, BTreeSet};

type Column = [i64; 2];

/// The air under the cube with this index in its column, down to the cube before. The index past
/// the last cube is the air on top.
type Gap = (Column, usize);

/// The sorted heights of the cubes in each column that has any.
pub struct Sparse(BTreeMap<Column, Vec<i64>>);

impl Sparse {
    pub fn new(cubes: &[Cube]) -> Self {
        let mut columns = BTreeMap::<Column, Vec<i64>>::new();
        for &[x, y, z] in BTreeSet::from_iter(cubes) {
            columns.entry([x.into(), y.into()]).or_default().push(z.into());
        }
        Self(columns)
    }

    pub fn surface(&self) -> usize {
        self.faces_on(|_| true)
    }

    pub fn outer_surface(&self) -> usize {
        // Steam starts in the empty columns beside the lava, and at both ends of the others.
        let columns = self.0.keys().flat_map(|&column| beside(column).into_iter().chain([column]));
        let mut pending: Vec<Gap> = columns
            .flat_map(|column| [(column, 0), (column, self.heights(column).len())])
            .collect();
        let mut steam = BTreeSet::new();
        while let Some(gap) = pending.pop() {
            if steam.insert(gap) {
                pending.extend(self.gaps_beside(gap));
            }
        }
        self.faces_on(|gap| steam.contains(&gap))
    }

    fn heights(&self, column: Column) -> &[i64] {
        self.0.get(&column).map_or(&[], Vec::as_slice)
    }

    /// The lowest and the highest cell of a gap. They are out of order if it is empty.
    fn span(&self, (column, index): Gap) -> (i64, i64) {
        let heights = self.heights(column);
        let low = heights[..index].last().map_or(i64::MIN, |below| below + 1);
        (low, heights.get(index).map_or(i64::MAX, |above| above - 1))
    }

    /// The gaps in columns with lava that share a face with `gap`.
    fn gaps_beside(&self, gap: Gap) -> impl Iterator<Item = Gap> {
        let (low, high) = self.span(gap);
        let columns = beside(gap.0).into_iter().filter(|column| self.0.contains_key(column));
        let near = columns.flat_map(move |column| {
            let index = |height| self.heights(column).partition_point(|&cube| cube < height);
            (index(low)..=index(high)).map(move |index| (column, index))
        });
        near.filter(move |&other| {
            let (other_low, other_high) = self.span(other);
            low.max(other_low) <= high.min(other_high)
        })
    }

    /// Counts the faces of cubes that look into a gap that `counts`.
    fn faces_on(&self, counts: impl Fn(Gap) -> bool) -> usize {
        let mut faces = 0;
        for (&column, heights) in &self.0 {
            for &height in heights {
                let sides = beside(column).map(|other| (other, height));
                for (other, z) in sides.into_iter().chain([-1, 1].map(|dz| (column, height + dz))) {
                    let air = self.heights(other).binary_search(&z).err();
                    faces += usize::from(air.is_some_and(|index| counts((other, index))));
                }
            }
        }
        faces
    }
}

fn beside([x, y]: Column) -> [Column; 4] {
    [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]
}
