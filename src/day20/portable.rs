//! The blocked list for any processor and any length that fits in 32 bits.

/// See [`super::mix`].
pub fn mix(steps: &[usize], rounds: usize) -> Vec<usize> {
    let lap = steps.len() - 1;
    let mut list = List::new(&Vec::from_iter(0..steps.len() as u32));
    for _ in 0..rounds {
        for (id, step) in steps.iter().enumerate() {
            let to = list.remove(id) + step;
            list.insert(if to < lap { to } else { to - lap }, id);
        }
    }
    list.blocks.into_iter().flatten().map(|id| id as usize).collect()
}

/// Ids and indices have 32 bits, so that the loops over them make good vector code.
struct List {
    blocks: Vec<Vec<u32>>,
    /// The index in the whole list of each block's first id.
    starts: Vec<u32>,
    /// The block that holds each id.
    homes: Vec<usize>,
    /// When a block outgrows this, the ids are dealt out evenly again.
    max_block: usize,
}

impl List {
    fn new(order: &[u32]) -> Self {
        // A move costs a block's length plus the number of blocks, which is least at the root.
        let size = order.len().isqrt();
        let mut homes = vec![0; order.len()];
        for (home, block) in order.chunks(size).enumerate() {
            block.iter().for_each(|&id| homes[id as usize] = home);
        }
        let blocks = order.chunks(size).map(<[u32]>::to_vec).collect();
        Self {
            blocks,
            starts: (0..order.len() as u32).step_by(size).collect(),
            homes,
            max_block: 4 * size,
        }
    }

    /// Returns the index that `id` had.
    fn remove(&mut self, id: usize) -> usize {
        let home = self.homes[id];
        let block = &mut self.blocks[home];
        // A sum with one term that is not zero, as a search that stops early is slower.
        let slots =
            block.iter().zip(0..).map(|(&other, slot)| if other == id as u32 { slot } else { 0 });
        let slot = slots.sum::<u32>() as usize;
        block.remove(slot);
        // Here and below, a loop over all the starts has a length that can be predicted.
        for (start, other) in self.starts.iter_mut().zip(0..) {
            *start -= u32::from(other > home as u32);
        }
        self.starts[home] as usize + slot
    }

    fn insert(&mut self, index: usize, id: usize) {
        let mut later = 0;
        for start in &mut self.starts {
            let is_later = u32::from(*start > index as u32);
            *start += is_later;
            later += is_later;
        }
        let home = self.starts.len() - 1 - later as usize;
        self.blocks[home].insert(index - self.starts[home] as usize, id as u32);
        self.homes[id] = home;
        if self.blocks[home].len() > self.max_block {
            *self = Self::new(&self.blocks.concat());
        }
    }
}
