//! The README, and what goes into its table of one year.

use super::sources;
use crate::bench::{BestOfDay, Pick, Results};
use crate::failure::Result;
use crate::os::path::{from_here, shown};
use crate::project::markers::BENCH;
use crate::session::context::Context;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use std::path::PathBuf;

pub struct Readme<'a> {
    context: &'a Context,
    path: PathBuf,
    /// A table in it that names no year can only be of this one.
    pub is_for_one_year: bool,
}

/// One day of the table.
pub struct Row<'a> {
    pub best: BestOfDay<'a>,
    /// `None` if the puzzle's text is not on this machine.
    pub title: Option<String>,
    /// The file of each of the picks, as seen from the README.
    pub sources: [Option<String>; 2],
}

impl<'a> Readme<'a> {
    /// Fails if its markers are in doubt, which is better learnt before a benchmark than after.
    pub fn open(context: &'a Context) -> Result<Self> {
        let project = &context.project;
        let (own, shared) = (project.own_readme(), project.readme());
        // A table stays where the player has it.
        let path = if BENCH.are_in(&own) { own.clone() } else { shared };
        let is_for_one_year =
            path == own && (project.library.is_some() || !project.has_several_years());
        BENCH.check(&path)?;
        Ok(Self { context, path, is_for_one_year })
    }

    pub fn rows<'r>(&self, results: &'r Results) -> Vec<Row<'r>> {
        let project = &self.context.project;
        let wiring = sources::wiring(project, results.year);
        let source = |pick: Pick| {
            let solver = &pick.ranked.run.solver;
            let file = wiring.file_of(solver).or_else(|| sources::file_of(project, solver.day))?;
            Some(shown(file.strip_prefix(self.path.parent()?).ok()?))
        };
        let store = self.context.store_of(results.year);
        let row = |ranked| {
            let best = BestOfDay::of(ranked, &wiring);
            // A text that cannot be read costs only a title.
            let text = store.texts.read(best.day).ok().flatten();
            let title = text.and_then(|text| title_in(&text.markdown));
            Row { title, sources: best.parts.map(|pick| pick.and_then(source)), best }
        };
        results.by_day().map(row).collect()
    }

    /// `change` makes the new text between the markers from the old one.
    pub fn update(&self, change: impl Fn(&str) -> String) -> Result<()> {
        BENCH.update(&self.path, change)?;
        self.context.listener.did("Updated", &from_here(&self.path));
        Ok(())
    }
}

/// From the heading `--- Day 1: Title ---`, which may stand below the player's own notes.
fn title_in(markdown: &str) -> Option<String> {
    let mut heading = String::new();
    Parser::new(markdown).find_map(|event| {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => heading += &text,
            Event::End(TagEnd::Heading(_)) => {
                let (_, title) = heading.strip_prefix("--- Day ")?.split_once(": ")?;
                return Some(title.trim_end_matches(" ---").to_owned());
            }
            _ => {}
        }
        None
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_title_is_that_of_the_puzzle_s_heading() {
        let text = "# Notes: mine\n\n## \\--- Day 12: Up: `And` \\*Down ---\n\n## --- Part Two ---";
        assert_eq!(title_in(text).as_deref(), Some("Up: And *Down"));
        assert_eq!(title_in("--- Day 1: Not a heading ---"), None);
    }
}
