//! Random edits to a project of every awkward shape. After each, the answers are held to those that
//! a model of the source gives.
//!
//! `AOC_EDITS=2000` makes it a long run, and `AOC_EDITS_SEED` picks another sequence.

use super::{GRID, OWN_SIZE, restore};
use crate::support::{Project, package};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::collections::BTreeMap;

const DAYS: u8 = 6;

/// Days 1 and 2 are at the root, 3 and 4 in a parent module, and the rest under `automod`.
fn module_of(day: u8) -> String {
    format!("{}day{day}", ["", "days/", "days/auto/"][usize::from(day - 1) / 2])
}

/// The ways in which a day gives `Grid` a method that hides the trait's. `_` is its body.
const IMPLS: [&str; 6] = [
    "impl crate::Grid _",
    "use crate::Grid; mod inner { pub struct Grid; } impl Grid _",
    "mod ext { include!(\"SRC/ext.rs\"); }",
    "fn hidden() { let _x = vec![{ impl crate::Grid _ 1 }]; }",
    "type Alias = crate::Grid; impl Alias _",
    "extend!();",
];

/// The ways in which a day declares `twice.rs`. The last also keeps the day in every build.
const NAMES: [&str; 4] = [
    "#[path = \"SRC/twice.rs\"] mod twice;",
    "#[path = \"SRC/days/../twice.rs\"] mod twice;",
    "#[path = \"SRC/link.rs\"] mod twice;",
    "mod twice { include!(\"SRC/twice.rs\"); }",
];

/// The files that all days share, and the crate that reads each.
const SHARED: [(&str, &str); 4] = [
    ("src/helper.rs", "solutions"),
    ("data.txt", "solutions"),
    ("../common/src/lib.rs", "common"),
    ("src/twice.rs", "solutions"),
];

#[derive(Clone, Default)]
struct Day {
    value: u32,
    /// It adds the value of this day, by naming its module.
    uses: Option<u8>,
    /// Which of [`NAMES`] it has. That file then hides a constant of its own.
    twice: Option<usize>,
    mistake: Option<&'static str>,
}

#[derive(Default)]
struct Model {
    days: BTreeMap<u8, Day>,
    /// The day that has an `impl` for `Grid`, and which of [`IMPLS`].
    extender: Option<(u8, usize)>,
    /// The day whose file holds a part 2, and the day that it is for.
    lodger: Option<(u8, u8)>,
    /// Day 1 redefines `k!` for all the days that follow.
    leaks_macro: bool,
    /// The values in [`SHARED`].
    shared: [u32; 4],
}

impl Model {
    fn files(&self) -> BTreeMap<String, String> {
        let [helper, data, dependency, twice] = self.shared;
        let lib = format!(
            "#![allow(warnings)]\n{GRID}\nmacro_rules! k {{ () => {{ 1 }} }}\n\
             macro_rules! extend {{ () => {{ impl crate::Grid {OWN_SIZE} }} }}\n\
             mod helper; mod day1; mod day2; mod days;\n{}",
            crate::support::AOC_LIB
        );
        let fixed = [
            ("src/lib.rs", lib),
            ("src/days/mod.rs", "pub mod day3; pub mod day4; pub mod auto;".into()),
            ("src/days/auto/mod.rs", "automod::dir!(pub \"src/days/auto\");".into()),
            ("src/ext.rs", format!("impl crate::Grid {OWN_SIZE}")),
            ("src/helper.rs", format!("pub const VALUE: u32 = {helper};")),
            ("src/twice.rs", format!("pub const TWICE: u32 = {twice};")),
            ("data.txt", data.to_string()),
            ("../common/src/lib.rs", format!("pub const VALUE: u32 = {dependency};")),
        ];
        let days =
            self.days.keys().map(|&it| (format!("src/{}.rs", module_of(it)), self.source(it)));
        fixed.into_iter().map(|(path, text)| (path.to_owned(), text)).chain(days).collect()
    }

    fn source(&self, number: u8) -> String {
        let Day { value, uses, twice, mistake } = &self.days[&number];
        let sources = format!("./{}", "../".repeat(usize::from(number - 1) / 2));
        let used = uses
            .map_or("0".into(), |it| format!("crate::{}::VALUE", module_of(it).replace('/', "::")));
        let mut text = String::new();
        if number == 1 && self.leaks_macro {
            text += "#![macro_use]\nmacro_rules! k { () => { 99 } }\n";
        }
        // Not an inline module, which would keep a day that does not parse in every build.
        text += &twice.map_or("enum twice {}".into(), |way| NAMES[way].replace("SRC/", &sources));
        text += &format!(
            "\nconst TWICE: u32 = 7;\npub const VALUE: u32 = {value};\nstruct Own;\nimpl Own {{ fn get() -> u32 {{ VALUE }} }}\n\
             #[aoc_runner_derive::aoc(day{number}, part1)]\nfn part1(_: &str) -> String {{\n\
             use {{crate::Size, self::twice::*}};\nformat!(\"{{TWICE}} {{}} {{}} {{}} {{}} {{}} {{}}\", Own::get() + {used}, crate::Grid.size(), k!(), \
             crate::helper::VALUE, include_str!(\"{sources}../data.txt\"), common::VALUE)\n}}\n"
        );
        if let Some((_, way)) = self.extender.filter(|it| it.0 == number) {
            text += &IMPLS[way].replace(" _ ", &format!(" {OWN_SIZE} ")).replace("SRC/", &sources);
            text =
                text.strip_suffix(" _").map_or(text.clone(), |head| format!("{head} {OWN_SIZE}"));
        }
        if let Some((_, guest)) = self.lodger.filter(|it| it.0 == number) {
            text += &format!(
                "\n#[aoc_runner_derive::aoc(day{guest}, part2)]\nfn part2(_: &str) -> u32 {{ VALUE }}"
            );
        }
        text + "\n" + mistake.unwrap_or_default()
    }

    /// Whether the day's answers depend on a file that does not compile.
    fn is_blocked(&self, day: u8) -> bool {
        let mut needed = vec![day];
        needed.extend(self.extender.map(|it| it.0));
        needed.extend(self.days.iter().filter(|it| it.1.twice == Some(3)).map(|it| *it.0));
        needed.extend(self.leaks_macro.then_some(1));
        needed.extend(self.lodger.filter(|it| it.1 == day).map(|it| it.0));
        for at in 0.. {
            let Some(&day) = needed.get(at) else { break };
            // A solver may need the generator in its own day's module.
            let guest = self.lodger.filter(|it| it.0 == day).map(|it| it.1);
            for named in self.days[&day].uses.into_iter().chain(guest) {
                if !needed.contains(&named) {
                    needed.push(named);
                }
            }
        }
        needed.iter().any(|it| self.days[it].mistake.is_some())
    }

    fn answers(&self, day: u8) -> Vec<String> {
        let own = &self.days[&day];
        let value = own.value + own.uses.map_or(0, |it| self.days[&it].value);
        let [size, k] =
            [self.extender.is_some(), self.leaks_macro].map(|it| if it { 99 } else { 1 });
        let [helper, data, dependency, twice] = self.shared;
        let twice = if own.twice.is_some() { twice } else { 7 };
        let part2 =
            self.lodger.filter(|it| it.1 == day).map(|it| self.days[&it.0].value.to_string());
        [format!("{twice} {value} {size} {k} {helper} {data} {dependency}")]
            .into_iter()
            .chain(part2)
            .collect()
    }

    /// Few values, so that files often come back to an earlier content. The player is at
    /// work on the day `in_hand`.
    fn edit(&mut self, in_hand: u8, pick: &mut impl FnMut(usize) -> usize) {
        let present: Vec<_> = self.days.keys().copied().collect();
        let (day, other) = (present[pick(present.len())], 1 + pick(usize::from(DAYS) - 1) as u8);
        let is_on = pick(2) == 0;
        let own = self.days.get_mut(&day).unwrap();
        match pick(11) {
            0 | 1 => own.value = (own.value + 1 + pick(2) as u32) % 3,
            2 => own.uses = is_on.then_some(other),
            3 => self.shared[pick(SHARED.len())] ^= 1,
            4 => self.extender = is_on.then_some((day, pick(IMPLS.len()))),
            5 => self.lodger = is_on.then_some((day, other)),
            6 => self.leaks_macro = is_on,
            7 | 9 => own.twice = (pick(4) > 0).then(|| pick(NAMES.len())),
            8 if self.days.remove(&DAYS).is_none() => drop(self.days.insert(DAYS, Day::default())),
            8 => {
                self.extender.take_if(|it| it.0 == DAYS);
                self.lodger.take_if(|it| it.0 == DAYS);
            }
            _ => {}
        }
        if pick(3) == 0 {
            self.days.values_mut().for_each(|day| day.mistake = None);
        }
        let careless = if pick(3) == 0 { in_hand } else { day };
        if let Some(day) = self.days.get_mut(&careless).filter(|_| pick(3) == 0) {
            day.mistake = Some(["const WRONG: u8 = \"\";", "fn unfinished( {"][pick(2)]);
        }
    }
}

#[test]
fn after_every_edit_the_answers_are_those_of_the_source() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let (edits, seed): (u64, u64) = (setting("AOC_EDITS", 40), setting("AOC_EDITS_SEED", 25));
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
    let mut pick = |count: usize| random.next_u32() as usize % count;

    let project = Project::with_lib("").with_automod();
    project.append("Cargo.toml", "common = { path = \"../common\" }\n");
    project.write("../common/Cargo.toml", package("common", ""));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("twice.rs", project.path("src/link.rs")).unwrap();
        super::save_during_compilations(&project);
    }
    #[cfg(not(unix))]
    project.write("src/link.rs", "#[path = \"twice.rs\"] mod inner; pub use inner::*;");
    for day in 1..=DAYS {
        project.write(&format!("input/2022/day{day}.txt"), "abc\n");
    }
    let mut model =
        Model { days: (1..DAYS).map(|it| (it, Day::default())).collect(), ..Model::default() };
    let (mut written, mut day) = (BTreeMap::<String, String>::new(), 1);
    let (mut sound, mut beside_broken, mut blocked, mut interrupted) = (0, 0, 0, 0);
    for edit in 0..edits {
        model.edit(day, &mut pick);
        let saved_again = (pick(6) == 0 && cfg!(unix)).then(|| pick(SHARED.len()));
        saved_again.into_iter().for_each(|file| model.shared[file] ^= 1);
        let files = model.files();
        for (path, text) in files.iter().filter(|(path, text)| written.get(*path) != Some(text)) {
            if pick(2) == 0 {
                restore(&project, path, text);
            } else {
                project.write(path, text);
            }
        }
        for path in written.keys().filter(|path| !files.contains_key(*path)) {
            std::fs::remove_file(project.path(path)).unwrap();
        }
        written = files;

        // As a player does, it mostly stays with one day.
        if pick(4) == 0 || !model.days.contains_key(&day) {
            day = *model.days.keys().nth(pick(model.days.len())).unwrap();
        }
        let is_whole = pick(8) == 0;
        let is_unnamed = model.days.keys().last() == Some(&day) && pick(2) == 0;
        let mut command = project.command(if is_whole { "--json --full-build" } else { "--json" });
        command.args((!is_unnamed).then(|| format!("-d{day}")));
        if let Some(file) = saved_again {
            let (path, reader) = SHARED[file];
            model.shared[file] ^= 1;
            written = model.files();
            // This run may give either answer. The next must give the new one.
            let staged = super::stage(&project, reader, path, &written[path]);
            command.output().unwrap();
            interrupted += u64::from(std::fs::rename(staged, project.path(path)).is_err());
        }
        let output = crate::support::Output::from(command.output().unwrap());

        let story =
            || format!("edit {edit} of seed {seed}: {command:?}\n{written:#?}\n{}", output.stderr);
        let is_broken = model.days.values().any(|it| it.mistake.is_some());
        if model.is_blocked(day) || (is_whole && is_broken) {
            assert_eq!(output.code, Some(3), "{}", story());
            blocked += 1;
        } else {
            assert_eq!(output.column("answer"), model.answers(day), "{}", story());
            *(if is_broken { &mut beside_broken } else { &mut sound }) += 1;
        }
    }
    println!(
        "{edits} edits: {sound} left all days sound, {beside_broken} another day broken, and \
         {blocked} this day blocked; {interrupted} were saved during a compilation"
    );
    let rarest = sound.min(beside_broken).min(blocked);
    assert!(rarest >= (edits / 8).min(200), "one of the three outcomes was hardly tried");
}
