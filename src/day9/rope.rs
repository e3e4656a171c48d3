//! A rope whose knots all move at once, in a dozen operations on one word.
//!
//! Both a knot's move and the link from a knot to its leader have components of -1, 0 or 1. So
//! either is a set of directions, and a word holds a field for each direction with a bit for each
//! knot. A knot answers its leader's move one tick later. It still sees the same moves in the same
//! order, but no knot has to wait for another.

/// A set of directions for each knot.
pub type Directions = u64;

const FIELD: u32 = Directions::BITS / 4;

// Opposite directions are half a turn of the word apart.
pub const RIGHT: Directions = 1;
pub const DOWN: Directions = RIGHT << FIELD;
pub const LEFT: Directions = DOWN << FIELD;
pub const UP: Directions = LEFT << FIELD;

/// A head and `FOLLOWERS` knots, all in one place at first.
#[derive(Default)]
pub struct Rope<const FOLLOWERS: u32> {
    links: Directions,
    /// What each knot did in the last tick.
    moves: Directions,
}

impl<const FOLLOWERS: u32> Rope<FOLLOWERS> {
    /// Moves the head, which may also stand still, and returns the tail's move in x and y.
    #[inline]
    pub fn tick(&mut self, head: Directions) -> (i32, i32) {
        // The tail's own bit has to go before it is shifted into another field.
        let leaders = const { ((1 << (FOLLOWERS - 1)) - 1) * (RIGHT | DOWN | LEFT | UP) };
        let pulls = (self.moves & leaders) << 1 | head;
        // A pull along a link makes it two long, and then the knot moves on both axes.
        let stretched = self.links & pulls;
        let on_axis = stretched | opposite(stretched);
        let moving = on_axis | on_axis.rotate_left(FIELD);
        // A pull against a link cancels it.
        let either = self.links | pulls;
        let towards_leader = either & !opposite(either);
        self.moves = towards_leader & moving;
        self.links = towards_leader & !moving | stretched;

        let tail = |direction| i32::from(self.moves >> (FOLLOWERS - 1) & direction != 0);
        (tail(RIGHT) - tail(LEFT), tail(DOWN) - tail(UP))
    }
}

fn opposite(directions: Directions) -> Directions {
    directions.rotate_left(2 * FIELD)
}
