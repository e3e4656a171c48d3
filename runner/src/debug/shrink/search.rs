//! The search for a small text. It knows nothing of solvers, only whether a text still fails.

use crate::digest;
use std::collections::HashSet;

/// Ends the search early.
#[derive(Debug)]
pub struct Stop;

/// What stands between a line's items, from the coarsest to the finest.
const SEPARATORS: [&str; 7] = [" -> ", " | ", "; ", ", ", " ", "\t", ","];

/// The smallest text found that `fails`, and whether the search came to its own end. It has the
/// line feeds around it that `text` has, and is never blank.
pub fn shrink(text: &str, fails: impl FnMut(&str) -> Result<bool, Stop>) -> (String, bool) {
    let body = text.trim_matches('\n');
    let (before, rest) = text.split_at(text.len() - text.trim_start_matches('\n').len());
    let margins = (before, &rest[body.len()..]);
    let mut search = Search { best: body.to_owned(), margins, passing: HashSet::new(), fails };
    let is_complete = search.run().is_ok();
    ([before, &search.best, margins.1].concat(), is_complete)
}

struct Search<'a, F> {
    /// Without the margins.
    best: String,
    margins: (&'a str, &'a str),
    /// The digests of the texts that did not fail.
    passing: HashSet<String>,
    fails: F,
}

impl<F: FnMut(&str) -> Result<bool, Stop>> Search<'_, F> {
    /// A cut of one kind can make way for another, so they take turns until none helps.
    fn run(&mut self) -> Result<(), Stop> {
        loop {
            let size = self.best.len();
            self.cut_at("\n\n")?;
            self.cut_at("\n")?;
            self.cut_columns()?;
            self.cut_items()?;
            if self.best.len() == size {
                return Ok(());
            }
        }
    }

    /// Keeps `body` if it still fails.
    fn keeps(&mut self, body: &str) -> Result<bool, Stop> {
        let key = digest::of(body);
        if body.trim().is_empty() || body.trim_matches('\n') != body || self.passing.contains(&key)
        {
            return Ok(false);
        }
        let fails = (self.fails)(&[self.margins.0, body, self.margins.1].concat())?;
        match fails {
            true => self.best = body.to_owned(),
            false => _ = self.passing.insert(key),
        }
        Ok(fails)
    }

    /// Takes runs of `pieces` away, long ones first. `join` makes the whole text of those left.
    fn cut<T: Clone>(
        &mut self,
        mut pieces: Vec<T>,
        join: impl Fn(&[T]) -> String,
    ) -> Result<(), Stop> {
        let halves = std::iter::successors(Some(pieces.len().div_ceil(2)), |&length| {
            (length > 1).then(|| length.div_ceil(2))
        });
        // Pieces may belong together in twos or threes, so those are tried at every place.
        let rounds = halves.map(|length| (length, length)).chain([(2, 1), (3, 1)]);
        for (length, step) in rounds {
            let mut end = pieces.len();
            while end > 0 && length < pieces.len() {
                let start = end.saturating_sub(length);
                let rest = [&pieces[..start], &pieces[end..]].concat();
                if self.keeps(&join(&rest))? {
                    (pieces, end) = (rest, start);
                } else {
                    end = end.saturating_sub(step);
                }
            }
        }
        Ok(())
    }

    fn cut_at(&mut self, separator: &str) -> Result<(), Stop> {
        let text = self.best.clone();
        self.cut(text.split(separator).collect(), |pieces| pieces.join(separator))
    }

    fn cut_columns(&mut self) -> Result<(), Stop> {
        for index in 0..self.best.split("\n\n").count() {
            let text = self.best.clone();
            let blocks: Vec<_> = text.split("\n\n").collect();
            let Some(grid) = blocks.get(index).and_then(|block| Grid::of(block)) else { continue };
            self.cut((0..grid.rows[0].len()).collect(), |columns| {
                replaced(&blocks, index, &grid.with(columns)).join("\n\n")
            })?;
        }
        Ok(())
    }

    /// The rows of a grid of characters keep one length. Any other word is cut by characters.
    fn cut_items(&mut self) -> Result<(), Stop> {
        let is_in_grid = |block: &str| {
            let is_grid = Grid::of(block).is_some_and(|grid| grid.separator.is_empty());
            block.split('\n').map(|_| is_grid).chain([false]).collect::<Vec<_>>()
        };
        let in_grid: Vec<_> = self.best.split("\n\n").flat_map(is_in_grid).collect();
        for index in (0..self.best.split('\n').count()).filter(|&index| !in_grid[index]) {
            let line = self.best.split('\n').nth(index).unwrap_or_default();
            let mut separators =
                Vec::from_iter(SEPARATORS.into_iter().filter(|separator| line.contains(separator)));
            separators.extend(separators.is_empty().then_some(""));
            for separator in separators {
                let text = self.best.clone();
                let lines: Vec<_> = text.split('\n').collect();
                self.cut(items(lines[index], separator), |items| {
                    replaced(&lines, index, &items.join(separator)).join("\n")
                })?;
            }
        }
        Ok(())
    }
}

fn replaced<'a>(pieces: &[&'a str], index: usize, new: &'a str) -> Vec<&'a str> {
    [&pieces[..index], &[new], &pieces[index + 1..]].concat()
}

/// With an empty `separator`, its characters.
fn items<'a>(line: &'a str, separator: &str) -> Vec<&'a str> {
    match separator {
        "" => line.split_inclusive(|_| true).collect(),
        _ => line.split(separator).collect(),
    }
}

/// Several rows with equally many cells.
struct Grid<'a> {
    rows: Vec<Vec<&'a str>>,
    separator: &'static str,
}

impl<'a> Grid<'a> {
    fn of(block: &'a str) -> Option<Self> {
        let separator =
            SEPARATORS.into_iter().find(|separator| block.contains(separator)).unwrap_or_default();
        let rows: Vec<_> = block.split('\n').map(|line| items(line, separator)).collect();
        let is_even = rows.iter().all(|row| row.len() == rows[0].len());
        (rows.len() > 1 && is_even).then_some(Self { rows, separator })
    }

    fn with(&self, columns: &[usize]) -> String {
        let row = |row: &Vec<&str>| {
            Vec::from_iter(columns.iter().map(|&column| row[column])).join(self.separator)
        };
        Vec::from_iter(self.rows.iter().map(row)).join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn shrunk(text: &str, fails: impl Fn(&str) -> bool) -> String {
        let (small, is_complete) = shrink(text, |text| Ok(fails(text)));
        assert!(is_complete);
        small
    }

    fn has_lines(text: &str, wanted: &[&str]) -> bool {
        wanted.iter().all(|wanted| text.lines().any(|line| line == *wanted))
    }

    #[test]
    fn each_shape_of_input_is_cut_along_its_own_seams() {
        let is_even = |text: &str| text.lines().all(|line| line.len() == text.find('\n').unwrap());
        let grid =
            shrunk("..#..\n.....\n..#.#\n#....\n", |text| is_even(text) && text.contains("#.#"));
        assert_eq!(grid, "#.#\n");
        let tall = |text: &str| {
            is_even(text) && text.lines().filter(|line| line.contains('é')).count() == 2
        };
        assert_eq!(shrunk("aéb\ncéd\n", tall), "é\né\n");
        let blocks = |text: &str| {
            text.split_once("\n\n").is_some_and(|halves| has_lines(halves.1, &["go 7"]))
        };
        assert_eq!(shrunk("a\nb\n\ngo 1\ngo 7\n\nc", blocks), "b\n\ngo 7");
        assert_eq!(shrunk("1,2 -> 3,4 -> 5,6\n", |text| text.contains("3,4")), "3,4\n");
        assert_eq!(shrunk("abcdefgh", |text| text.contains('c') && text.contains('g')), "cg");
        assert_eq!(shrunk("\n\na\nb\n\n", |_| true), "\n\na\n\n");
    }

    #[test]
    fn lines_that_come_in_threes_go_in_threes() {
        let text: String = (0..48).map(|number| format!("{}\n", number / 3)).collect();
        let is_whole = |lines: Vec<&str>| lines.chunks(3).all(|three| *three == [three[0]; 3]);
        let fails = |text: &str| is_whole(text.lines().collect()) && has_lines(text, &["7"]);
        assert_eq!(shrunk(&text, fails), "7\n7\n7\n");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn two_guilty_lines_among_a_thousand_take_few_tries(a in 0..500_u32, b in 500..1000_u32) {
            let text: String = (0..1000).map(|number| format!("{number}\n")).collect();
            let (guilty, mut tries) = ([a.to_string(), b.to_string()], 0);
            let (small, _) = shrink(&text, |text| {
                tries += 1;
                Ok(has_lines(text, &[&guilty[0], &guilty[1]]))
            });
            prop_assert_eq!(small, format!("{a}\n{b}\n"));
            prop_assert!(tries < 70, "{tries}");
        }

        #[test]
        fn whenever_it_ends_it_gives_the_last_text_that_failed(
            text in "[ab,é \n]{0,40}",
            verdicts in prop::collection::vec(any::<bool>(), 0..60),
        ) {
            let (mut verdicts, mut last) = (verdicts.into_iter(), String::from(&text));
            let (small, _) = shrink(&text, |candidate: &str| {
                assert!(candidate.len() < last.len() && !candidate.trim().is_empty());
                let fails = verdicts.next().ok_or(Stop)?;
                if fails {
                    last = candidate.to_owned();
                }
                Ok(fails)
            });
            prop_assert_eq!(small, last);
        }
    }
}
