//! Examples that the player picks, from the page or from a file.

use crate::failure::{Exit, OnFile, Result};
use crate::os::path::{from_here, shown};
use crate::puzzle::{Day, Part};
use crate::session::context::Context;
use crate::session::fetch;
use crate::site::guess::Outline;
use crate::store::Store;
use crate::store::examples::case::parts_to_run;
use crate::store::examples::{Addition, Example, ExampleFiles, label_of, text_at};
use std::path::PathBuf;

/// One day's examples.
pub struct Shelf<'a> {
    context: &'a Context,
    pub store: Store,
    pub day: Day,
}

/// An example, as it is listed.
pub struct Entry {
    pub label: String,
    pub name: String,
    pub example: Example,
    /// The parts that run on it.
    pub parts: Vec<Part>,
    /// The number of the page's block that has its text.
    pub block: Option<usize>,
}

pub enum Source {
    /// By its number, from 1.
    Block(usize),
    /// `-` is standard input.
    File(PathBuf),
    /// The example that has this label already.
    Existing(String),
    Pasted(String),
}

pub enum Edit {
    Add(Pick),
    /// The example that has this label.
    Remove(String),
}

pub struct Pick {
    pub part: Part,
    pub source: Source,
    pub answer: Option<String>,
    pub params: Vec<(String, String)>,
    pub label: Option<String>,
}

impl<'a> Shelf<'a> {
    pub fn open(context: &'a Context, day: Option<Day>) -> Result<Self> {
        let day = day.or(context.latest_day()).unwrap_or(Day::FIRST);
        Ok(Self { context, store: context.store()?, day })
    }

    /// From the saved text, which is fetched if there is none.
    pub fn outline(&self) -> Result<Outline> {
        if self.store.texts.read(self.day)?.is_none() {
            // Nothing is asked of the site on behalf of a player who has not logged in.
            self.context.account.obstacle()?.map_or(Ok(()), Err)?;
            fetch::page(self.context, &self.store, self.day, false)?;
        }
        let saved = self.store.texts.read(self.day)?;
        Ok(saved.map(|text| Outline::of(&text.markdown)).unwrap_or_default())
    }

    pub fn entries(&self, outline: &Outline) -> Result<Vec<Entry>> {
        let all = ExampleFiles::of(&self.store).all(self.day)?;
        let entry = |example: &Example| {
            let text = text_at(&example.path).unwrap_or_default();
            let block =
                outline.blocks.iter().position(|block| block.text.trim_matches('\n') == text);
            Entry {
                label: label_of(&example.path),
                name: self.store.root.name_of(&example.path),
                parts: parts_to_run(example, &all, false),
                block: block.map(|index| index + 1),
                example: example.clone(),
            }
        };
        Ok(all.iter().map(entry).collect())
    }

    pub fn add(&self, Pick { part, source, answer, params, label }: Pick) -> Result<()> {
        let text = self.text_of(&source)?;
        let is_from_page =
            match source {
                Source::Block(_) => true,
                // Git must not see the page's text, however it got here.
                Source::Pasted(_) => self.store.texts.read(self.day)?.is_none_or(|page| {
                    text.lines().all(|line| page.markdown.contains(line.trim()))
                }),
                _ => false,
            };
        let addition = Addition { part, text, is_from_page, answer, params, label };
        let (path, is_new) = ExampleFiles::of(&self.store).add(self.day, &addition)?;
        let mut what = from_here(&path);
        what.extend(addition.answer.map(|answer| format!(": part {part} gives {answer}")));
        self.context.listener.did(if is_new { "Added" } else { "Updated" }, &what);
        Ok(())
    }

    fn text_of(&self, source: &Source) -> Result<String> {
        match source {
            Source::File(path) => {
                let input = self.context.reader(false)?.given(path, &shown(path))?;
                std::fs::read_to_string(&input.path).on_file(Exit::Input, "read", path)
            }
            Source::Pasted(text) => Ok(text.clone()),
            Source::Existing(label) => {
                text_at(&self.labelled(Some(label)).map_err(|mut failure| {
                    failure.hint += "; a new example needs --block or --file";
                    failure
                })?)
            }
            Source::Block(number) => {
                let blocks = self.outline()?.blocks;
                let message = format!("there is no block {number}: the page has {}", blocks.len());
                let hint = format!(
                    "`cargo aoc example -d {0}` lists them, and `cargo aoc read -d {0}` fetches part 2",
                    self.day
                );
                let block = number.checked_sub(1).and_then(|index| blocks.into_iter().nth(index));
                block.map(|block| block.text).ok_or_else(|| Exit::Usage.because(message, hint))
            }
        }
    }

    fn labelled(&self, label: Option<&str>) -> Result<PathBuf> {
        let paths = ExampleFiles::of(&self.store).labelled(self.day, label)?;
        let [path] = <[_; 1]>::try_from(paths).map_err(|_| {
            let message = format!("several examples of day {} have this label", self.day);
            Exit::Usage.because(message, "give the file's name, without .txt")
        })?;
        Ok(path)
    }

    /// With a `part`, the example stays for the other part.
    pub fn remove(&self, label: Option<&str>, part: Option<Part>) -> Result<()> {
        let path = self.labelled(label)?;
        let name = from_here(&path);
        ExampleFiles::of(&self.store).remove(self.day, &path, part)?;
        let what = part.map(|part| format!("part {part} from ")).unwrap_or_default();
        self.context.listener.did("Removed", &format!("{what}{name}"));
        Ok(())
    }
}
