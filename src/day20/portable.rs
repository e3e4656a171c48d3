//! The blocked list for any processor and any length.

/// See [`super::mix`].
pub fn mix(steps: &[usize], rounds: usize) -> Vec<usize> {
    let lap = steps.len() - 1;
    let mut list = List::new(&Vec::from_iter(0..steps.len()));
    for _ in 0..rounds {
        for (id, step) in steps.iter().enumerate() {
            let to = list.remove(id) + step;
            list.insert(if to < lap { to } else { to - lap }, id);
        }
    }
    list.blocks.concat()
}

struct List {
    blocks: Vec<Vec<usize>>,
    /// The index in the whole list of each block's first id.
    starts: Vec<usize>,
    /// The block that holds each id.
    homes: Vec<usize>,
    /// When a block outgrows this, the ids are dealt out evenly again.
    max_block: usize,
}

impl List {
    fn new(order: &[usize]) -> Self {
        // A move costs a block's length plus the number of blocks, which is least at the root.
        let size = order.len().isqrt();
        let mut homes = vec![0; order.len()];
        for (home, block) in order.chunks(size).enumerate() {
            block.iter().for_each(|&id| homes[id] = home);
        }
        let blocks = order.chunks(size).map(<[usize]>::to_vec).collect();
        Self {
            blocks,
            starts: (0..order.len()).step_by(size).collect(),
            homes,
            max_block: 4 * size,
        }
    }

    /// Returns the index that `id` had.
    fn remove(&mut self, id: usize) -> usize {
        let home = self.homes[id];
        let block = &mut self.blocks[home];
        let slot = block.iter().position(|&other| other == id).expect("an id is in its home");
        block.remove(slot);
        self.starts[home + 1..].iter_mut().for_each(|start| *start -= 1);
        self.starts[home] + slot
    }

    fn insert(&mut self, index: usize, id: usize) {
        let home = self.starts.partition_point(|&start| start <= index) - 1;
        self.blocks[home].insert(index - self.starts[home], id);
        self.starts[home + 1..].iter_mut().for_each(|start| *start += 1);
        self.homes[id] = home;
        if self.blocks[home].len() > self.max_block {
            *self = Self::new(&self.blocks.concat());
        }
    }
}
