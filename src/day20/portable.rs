//! The three steps in plain code, for any processor and any length that fits in 32 bits.

/// See [`super::mix`].
pub fn mix(steps: &[usize], rounds: usize) -> Vec<usize> {
    // A move costs the length of a batch, and a batch that of the list. This balances the two.
    let (lap, size) = (steps.len() as u32 - 1, 3 * steps.len().isqrt());
    let mut list = Vec::from_iter(0..steps.len());
    for (batch, steps) in (0..rounds).flat_map(|_| steps.chunks(size).enumerate()) {
        let ids = batch * size..batch * size + steps.len();
        let (mut places, mut others) = (vec![0; steps.len()], Vec::with_capacity(list.len()));
        for (place, &id) in (0..).zip(&list) {
            if ids.contains(&id) { places[id - ids.start] = place } else { others.push(id) }
        }

        for (mover, &step) in steps.iter().enumerate() {
            let (from, to) = (places[mover], (places[mover] + step as u32) % lap);
            for place in &mut places {
                *place -= u32::from(*place > from);
                *place += u32::from(*place >= to);
            }
            places[mover] = to;
        }

        let mut movers = Vec::from_iter(places.into_iter().map(|place| place as usize).zip(ids));
        movers.sort_unstable();
        list.clear();
        for (before, &(place, id)) in movers.iter().enumerate() {
            list.extend_from_slice(&others[list.len() - before..place - before]);
            list.push(id);
        }
        list.extend_from_slice(&others[list.len() - movers.len()..]);
    }
    list
}
