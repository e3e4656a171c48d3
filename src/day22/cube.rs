//! Folds the board into a cube, by giving each face its directions in space.

use super::board::{Board, Pose, VOID};

/// A direction in space: 1, 2 or 3 for an axis, and negated for the opposite way.
type Direction = i8;

pub struct Cube {
    /// The length of an edge.
    size: usize,
    faces: Vec<Face>,
}

#[derive(Clone, Copy)]
struct Face {
    /// Its top left tile on the board.
    x: usize,
    y: usize,
    /// Where each heading on the face points.
    headings: [Direction; 4],
    outward: Direction,
}

/// The side of six equal squares that have as many tiles as the board.
fn face_size(board: &Board) -> Option<usize> {
    // This also counts gaps within rows, but a net has none.
    let tiles: usize = board.widths.iter().sum();
    Some((tiles / 6).isqrt()).filter(|size| 6 * size * size == tiles)
}

/// The first row that has the wrong indentation, on a board whose rows have the widths of a net.
/// Trimming or indenting the text does that, and part 1 would walk on without noticing.
pub fn displaced_row(board: &Board) -> Option<usize> {
    let size = face_size(board).filter(|&size| size > 1)?;
    let (indents, widths) = (&board.indents, &board.widths);
    let is_band = |band: &[usize]| band == vec![band[0].next_multiple_of(size); size];
    if !widths.chunks(size).all(is_band) {
        return None;
    }
    // A row is judged by the others in its band of faces, and a net touches the left margin.
    let differs =
        |y: usize| (1..size).all(|on| indents[y - y % size + (y + on) % size] != indents[y]);
    let is_ragged = size > 2 && widths.iter().any(|&width| width != widths[0]);
    let is_trimmed = is_ragged && indents.iter().all(|&x| x == 0) && Cube::fold(board).is_none();
    (0..indents.len()).find(|&y| differs(y)).or((is_trimmed || !indents.contains(&0)).then_some(0))
}

impl Cube {
    /// Returns `None` unless the board is one of the eleven nets, and nothing more.
    pub fn fold(board: &Board) -> Option<Self> {
        let size = face_size(board)?;
        let x = board.indents[0];
        let is_whole = |face: &Face| {
            let rows = board.rows().skip(face.y).take(size);
            let parts = rows.filter_map(|row| row.get(face.x..face.x + size));
            parts.filter(|part| part.iter().fold(true, |all, &tile| all & (tile != VOID))).count()
                == size
        };
        let mut faces = vec![Face { x, y: 0, headings: [1, 2, -1, -2], outward: 3 }];
        // Each face is visited in its turn, so the list must grow to six on the way.
        for index in 0..6 {
            let face = *faces.get(index)?;
            for next in (0..4).filter_map(|heading| face.neighbour(heading, size)) {
                if faces.iter().all(|known| known.outward != next.outward) && is_whole(&next) {
                    faces.push(next);
                }
            }
        }
        // Six whole faces in six places account for every tile.
        let is_apart = |a: &Face| faces.iter().filter(|b| (a.x, a.y) == (b.x, b.y)).count() == 1;
        (is_whole(&faces[0]) && faces.iter().all(is_apart)).then_some(Self { size, faces })
    }

    /// The pose after a step from `pose` over the edge of its face.
    pub fn over_the_edge(&self, board: &Board, pose: Pose) -> Pose {
        let (size, (x, y)) = (self.size, board.place(pose.at));
        let holds = |face: &&Face| x.wrapping_sub(face.x).max(y.wrapping_sub(face.y)) < size;
        let from = self.faces.iter().find(holds).expect("the faces cover the board");
        let forward = from.headings[pose.heading];
        let to = self.faces.iter().find(|face| face.outward == forward).expect("a cube is closed");

        // Step onto the next face as if it lay alongside, then turn it to the way it really lies.
        let (x, y, mut heading) = (x - from.x, y - from.y, pose.heading);
        let (mut x, mut y) = [(0, y), (x, 0), (size - 1, y), (x, size - 1)][heading];
        while to.headings[heading] != -from.outward {
            (x, y, heading) = (size - 1 - y, x, (heading + 1) % 4);
        }
        Pose { at: board.index(to.x + x, to.y + y), heading }
    }
}

impl Face {
    /// The face that would lie next to this one on the board, folded down over their shared edge.
    fn neighbour(&self, heading: usize, size: usize) -> Option<Self> {
        let (x, y) = match heading {
            0 => (self.x + size, self.y),
            1 => (self.x, self.y + size),
            2 => (self.x.checked_sub(size)?, self.y),
            _ => (self.x, self.y.checked_sub(size)?),
        };
        let mut headings = self.headings;
        headings[heading] = -self.outward;
        headings[(heading + 2) % 4] = self.outward;
        Some(Self { x, y, headings, outward: self.headings[heading] })
    }
}
