//! What may be called for a day, and what is called once the compiler has rejected the rest.

use super::code::Code;
use super::entries::Entries;
use super::expression::{self, Delivery, Expression, Lending, Step};
use super::names;
use super::proposals::{self, Proposal, Proposer, Source};
use super::scope::{Located, Scope};
use crate::digest;
use crate::failure::{Exit, Failure, Result, join};
use crate::project::layout::settings::Settings;
use crate::puzzle::{Part, Puzzle};
use crate::source::Tokens;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// The compiler's reason for each proposal that it has rejected, by the proposal's key.
pub type Rejections = BTreeMap<String, String>;

/// The proposals for one part, or with no part for the whole day.
#[derive(Clone)]
struct Slot {
    part: Option<Part>,
    /// The likeliest function. An expression of the settings has none.
    function: Option<usize>,
    /// In the order of their tiers.
    proposals: Vec<Proposal>,
}

/// The entry points in one of a day's files, with the ways to call them.
#[derive(Clone)]
pub struct Functions {
    puzzle: Puzzle,
    settings: Settings,
    file: PathBuf,
    /// Where the day's settings go in `aoc.toml`.
    table: String,
    all: Vec<Located>,
    slots: Vec<Slot>,
    /// What `input` stands for. `None` if nothing shows whether it keeps its last line feed.
    text: Option<String>,
    is_by_name: bool,
    /// The day's source, and the shared files whose functions it names.
    pub code: Code,
    /// A lone entry of `parts` may answer both.
    is_lone_entry: bool,
}

/// A line for the end of a file, and the key of the proposal that it stands for.
#[derive(Clone)]
pub struct Line {
    pub file: PathBuf,
    pub text: String,
    pub key: String,
}

/// What runs one part, or both.
#[derive(Clone)]
pub struct Call {
    pub parts: Vec<Part>,
    /// Its answers are in what it prints.
    pub prints: bool,
    /// It is not handed the input.
    pub reads_own_input: bool,
    /// The likeliest first. There are several where the source leaves a question open.
    pub readings: Vec<Reading>,
}

#[derive(Clone)]
pub struct Reading {
    /// The host's name for it.
    pub symbol: String,
    /// As an entry of `parts`.
    pub shown: String,
    /// Its answer to each open question.
    pub aspects: BTreeMap<String, String>,
    pub line: Line,
}

/// The question whether the text loses its last line feed. It is also the setting's name.
pub const TRIM: &str = "trim";

const TRIMMED: &str = "input.trim_end_matches('\\n')";

impl Functions {
    /// `None` if the day has no entry point.
    pub fn of(scope: &Scope, table: String) -> Option<Self> {
        let entries = &Entries::of(scope);
        let stated = scope.settings.parts(scope.puzzle);
        let is_lone_entry =
            stated.as_ref().is_some_and(|all| all.len() == 1) && scope.only_part.is_none();
        let mut slots = Vec::new();
        if let Some(stated) = &stated {
            let wanted = Part::BOTH.into_iter().zip(stated);
            for (part, entry) in
                wanted.filter(|(part, _)| scope.only_part.is_none_or(|own| own == *part))
            {
                let proposals = of_entry(entries, part, entry, is_lone_entry);
                slots.push(Slot { part: Some(part), function: named(scope, entry), proposals });
            }
            slots.retain(|slot| !slot.proposals.is_empty() || slot.function.is_some());
        } else {
            for group in entries.groups() {
                let part = group.part;
                let of_function =
                    |(rank, index)| Proposer { entries, index, part }.proposals(rank, false);
                let function = group.functions.iter().min().map(|&(_, index)| index);
                slots.push(Slot {
                    part,
                    function,
                    proposals: group.functions.into_iter().flat_map(of_function).collect(),
                });
            }
        }
        slots.iter_mut().for_each(|slot| slot.proposals.sort_by_key(|proposal| proposal.tier));
        let text = match scope.settings.trim {
            Some(true) => Some(TRIMMED.to_owned()),
            None if !entries.is_by_name => scope.shown_trim().map(|method| match method {
                "" => "input".to_owned(),
                method => format!("input.{method}()"),
            }),
            _ => Some("input".to_owned()),
        };
        let copies = entries.own_calls.iter().filter_map(|call| call.copies.last());
        let own_calls = join(copies.map(|(copy, _)| copy.shown()), ";");
        (!slots.is_empty()).then(|| Self {
            puzzle: scope.puzzle,
            settings: scope.settings.clone(),
            file: scope.file.to_owned(),
            table,
            all: scope.functions.clone(),
            slots,
            text,
            is_by_name: entries.is_by_name,
            code: Code::in_files(scope.texts(&own_calls)),
            is_lone_entry,
        })
    }

    /// Whether it has a function for a part, and not only one for the whole day.
    pub fn has_parts(&self) -> bool {
        self.slots.iter().any(|slot| slot.part.is_some())
    }

    /// Changes when a rejected proposal may have come to fit.
    pub fn signatures(&self) -> String {
        digest::of(join(self.all.iter().map(|located| located.function.signature()), "\n"))
    }

    /// The likeliest function for `part`, before the compiler has had its say.
    pub fn solver(&self, part: Part) -> Option<&Located> {
        let slot = self.slots.iter().find(|slot| slot.part.is_none_or(|own| own == part))?;
        Some(&self.all[slot.function?])
    }

    fn file_of(&self, proposal: &Proposal) -> PathBuf {
        let is_copied = proposal.expression.call.contains("self::");
        proposal
            .function
            .filter(|_| !is_copied)
            .map_or(&self.file, |index| &self.all[index].file)
            .clone()
    }

    /// The methods of a trait that the file names by a path are not in scope there.
    fn body(&self, proposal: &Proposal, text: &str) -> String {
        let file = self.file_of(proposal);
        let traits = self
            .all
            .iter()
            .filter(|located| located.file == file)
            .filter_map(|located| located.function.implemented_trait());
        let imports: BTreeSet<_> =
            traits.filter(|path| path.contains("::")).map(|path| format!("{path} as _")).collect();
        let mut expression = proposal.expression.clone();
        expression.imports.extend(imports);
        expression.body(proposal.delivery, text, &self.settings)
    }

    fn key(&self, proposal: &Proposal) -> String {
        digest::of(format!("{:?}{}", self.file_of(proposal), self.body(proposal, "input")))
    }

    fn remaining<'a>(
        &'a self,
        slot: &'a Slot,
        rejections: &'a Rejections,
    ) -> impl Iterator<Item = &'a Proposal> {
        slot.proposals.iter().filter(|proposal| !rejections.contains_key(&self.key(proposal)))
    }

    /// The first of each origin, in the best tier that is left.
    fn best<'a>(&'a self, slot: &'a Slot, rejections: &'a Rejections) -> Vec<&'a Proposal> {
        let mut remaining = self.remaining(slot, rejections).peekable();
        let (tier, mut origins) = (remaining.peek().map(|proposal| proposal.tier), BTreeSet::new());
        remaining
            .take_while(|proposal| Some(proposal.tier) == tier)
            .filter(|proposal| origins.insert(&proposal.origin))
            .collect()
    }

    /// Lines that only have the compiler judge the `count` next proposals for each part.
    pub fn probes(&self, rejections: &Rejections, count: usize) -> Vec<Line> {
        let probe = |slot: &Slot, number: usize, proposal: &Proposal| {
            let name =
                format!("probe{}_{}_{number}", self.puzzle.day, slot.part.map_or(0, u8::from));
            let text = expression::line(&name, None, &self.body(proposal, "input"));
            Line { file: self.file_of(proposal), text, key: self.key(proposal) }
        };
        let of_slot = |slot| {
            self.remaining(slot, rejections)
                .take(count)
                .enumerate()
                .map(move |(number, proposal)| probe(slot, number, proposal))
        };
        self.slots.iter().flat_map(of_slot).collect()
    }

    /// Part 2 on the value that part 1 has changed, if both take the same one.
    fn continued(&self, second: &Proposal, rejections: &Rejections) -> Option<Proposal> {
        let slot = self.slots.iter().find(|slot| slot.part == Some(Part::One))?;
        let first = *self.best(slot, rejections).first()?;
        let is_open = first.expression.lending == Lending::Changed
            && first.expression.steps == second.expression.steps
            && first.parser.is_some()
            && !self.is_by_name;
        let mut continued = second.clone();
        continued.expression.steps.push(Step::Other(format!("{};", first.expression.call)));
        Some(continued)
            .filter(|continued| is_open && !rejections.contains_key(&self.key(continued)))
    }

    /// The likeliest call for each part that is not among the `rejections`, or why there is none.
    pub fn calls(&self, rejections: &Rejections) -> Vec<(Option<Part>, Result<Call>)> {
        self.slots.iter().map(|slot| (slot.part, self.call(slot, rejections))).collect()
    }

    fn call(&self, slot: &Slot, rejections: &Rejections) -> Result<Call> {
        let best = self.best(slot, rejections);
        let first = *best.first().ok_or_else(|| self.misfit(slot, rejections))?;
        let (Puzzle { year, day }, part) = (self.puzzle, slot.part.map_or(0, u8::from));
        let mut readings = Vec::new();
        for &proposal in &best {
            let continued =
                self.continued(proposal, rejections).filter(|_| slot.part == Some(Part::Two));
            let shown = proposal.expression.shown();
            let is_open = proposal.expression.is_given("input")
                && !proposal.is_exact
                && !shown.contains("input.lines()");
            let texts = match (&self.text, self.settings.trim) {
                (Some(text), stated) if is_open || stated.is_some() => vec![text.as_str()],
                (None, _) if is_open => vec!["input", TRIMMED],
                _ => vec!["input"],
            };
            for (continues, variant) in [(false, proposal)]
                .into_iter()
                .chain(continued.iter().map(|variant| (true, variant)))
            {
                for text in &texts {
                    let aspects = [
                        (best.len() > 1)
                            .then(|| (format!("{year} {day} {part}"), proposal.origin.clone())),
                        continued
                            .is_some()
                            .then(|| ("continues".to_owned(), continues.to_string())),
                        (texts.len() > 1)
                            .then(|| (TRIM.to_owned(), (*text == TRIMMED).to_string())),
                    ];
                    let name = format!("call{day}_{part}_{}", readings.len());
                    let line = expression::line(&name, Some(day), &self.body(variant, text));
                    readings.push(Reading {
                        symbol: expression::symbol(&name, day),
                        shown: variant.expression.shown_with(text),
                        aspects: aspects.into_iter().flatten().collect(),
                        line: Line {
                            file: self.file_of(variant),
                            text: line,
                            key: self.key(variant),
                        },
                    });
                }
            }
        }
        let is_whole =
            slot.part.is_none() || (self.is_lone_entry && first.delivery != Delivery::Answer);
        let is_given = |proposal: &&Proposal| {
            ["input", "path"].iter().any(|name| proposal.expression.is_given(name))
        };
        Ok(Call {
            parts: if is_whole { Part::BOTH.into() } else { Vec::from_iter(slot.part) },
            prints: !matches!(first.delivery, Delivery::Answer | Delivery::Pair),
            reads_own_input: !best.iter().all(is_given),
            readings,
        })
    }

    /// Fails if several functions have compiled, and nothing tells which part each solves.
    pub fn require_one_entry(&self, rejections: &Rejections) -> Result<()> {
        let Some(slot) = self.slots.iter().find(|slot| slot.part.is_none()) else { return Ok(()) };
        let functions: BTreeSet<_> =
            self.best(slot, rejections).iter().filter_map(|proposal| proposal.function).collect();
        let names: Vec<_> = functions.iter().map(|&index| self.all[index].path_from(&[])).collect();
        let [one, two, ..] = &names[..] else { return Ok(()) };
        Err(Exit::Project.because(
            format!("day {} could start in `{}`, and no name tells a part", self.puzzle.day, names.join("` or `")),
            self.hint(&format!("parts = [{one:?}, {two:?}] if those are part 1 and part 2, or name the one that runs both")),
        ))
    }

    fn hint(&self, setting: &str) -> String {
        format!(
            "under {} in aoc.toml, set {setting}; `cargo aoc adopt` starts that file",
            self.table
        )
    }

    fn misfit(&self, slot: &Slot, rejections: &Rejections) -> Failure {
        let day = self.puzzle.day;
        let first = slot.proposals.first();
        let said = first.and_then(|proposal| rejections.get(&self.key(proposal)));
        let tried = first
            .zip(said)
            .map(|(proposal, said)| format!("\n  {}: {said}", proposal.expression.shown()));
        let Some(located) = slot.function.map(|index| &self.all[index]) else {
            let message =
                format!("day {day} cannot use an entry of `parts`:{}", tried.unwrap_or_default());
            return Exit::Project.because(message, format!("mend it in aoc.toml, or give the day its own under {}; `input` is the text, a `&str`", self.table));
        };
        let names = located.function.arguments.iter().map(|(name, _)| name.as_str());
        let further =
            names.filter(|&name| name != "self" && !self.settings.params.contains_key(name));
        let further: Vec<_> = further
            .enumerate()
            .filter(|&(at, name)| at > 0 || names::is_folder(name))
            .map(|(_, name)| format!("{name} = …"))
            .collect();
        let call = format!("{}(…)", located.path_from(&[]));
        let parts = match slot.part {
            None => format!("parts = [{call:?}]"),
            Some(Part::One) => format!("parts = [{call:?}, \"…\"]"),
            Some(Part::Two) => format!("parts = [\"…\", {call:?}]"),
        };
        let parts = format!("{parts}, as Rust in which `input` is the text");
        let setting = if further.is_empty() {
            parts
        } else {
            format!("params = {{ {} }}, or {parts}", further.join(", "))
        };
        let message =
            format!("day {day} cannot call {}{}", located.describe(), tried.unwrap_or_default());
        Exit::Project.because(message, self.hint(&setting))
    }
}

/// The function that an entry of `parts` names, if it is a name.
fn named(scope: &Scope, entry: &str) -> Option<usize> {
    scope.functions.iter().position(|located| proposals::is_called(located, entry.trim()))
}

/// Those for an entry of `parts`. A name that the day lacks has none, as the part is not written.
fn of_entry(entries: &Entries, part: Part, entry: &str, may_be_whole: bool) -> Vec<Proposal> {
    let (tokens, part) = (Tokens::of(entry), Some(part));
    if tokens.all.iter().all(|token| token.is_word || token.text == ":") {
        let of_function = |index| Proposer { entries, index, part }.proposals([0; 4], may_be_whole);
        return named(entries.scope, entry).map(of_function).unwrap_or_default();
    }
    let proposal = |(order, delivery)| Proposal {
        function: None,
        parser: None,
        expression: Expression::plain(tokens.spelled(0..tokens.all.len())),
        delivery,
        tier: ([0; 4], order, Source::Direct),
        origin: String::new(),
        is_exact: false,
    };
    proposals::deliveries(part, may_be_whole).into_iter().enumerate().map(proposal).collect()
}
