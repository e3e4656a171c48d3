use super::*;
use crate::testing::{folder_with, seeded};
use proptest::prelude::*;

fn facts_of(text: &str, toml: &str) -> Result<Facts> {
    let folder = folder_with(&[("day1.txt", text), ("day1.toml", toml)]);
    Sheet::beside(&folder.path().join("day1.txt"))?.facts()
}

fn edited(toml: &str, edit: impl FnOnce(&mut Sheet)) -> String {
    let folder = folder_with(&[("day1.txt", "x\n"), ("day1.toml", toml)]);
    let mut sheet = Sheet::beside(&folder.path().join("day1.txt")).unwrap();
    edit(&mut sheet);
    sheet.save().unwrap();
    std::fs::read_to_string(sheet.path).unwrap()
}

#[test]
fn the_mark_is_pinned_and_any_edit_voids_it() {
    let toml = edited("", |sheet| sheet.set_answer(Part::One, "7", Some("It is 7.")));
    assert_eq!(toml, "# Guess 24c90f, from the page: It is 7.\npart1 = \"7\"\n");
    let is_guess = |text, toml: &str| facts_of(text, toml).unwrap().guess(Part::One).is_some();
    assert!(is_guess("x\n", &toml) && is_guess("x\r\n", &toml.replace('\n', "\r\n")));
    assert!(!is_guess("y\n", &toml));
    assert!(!is_guess("x\n", &toml.replace("\"7\"", "\"8\"")));
    assert_eq!(edited(&toml, |sheet| sheet.unmark(Part::One)), "part1 = \"7\"\n");
}

#[test]
fn an_answer_without_the_mark_of_a_guess_is_the_player_s() {
    let toml = "# Guessed from the puzzle's page. Correct or remove what is wrong: your edits are kept.\npart2 = 12";
    let answers = [(Part::Two, Expected { answer: "12".into(), guessed_from: None })].into();
    assert_eq!(facts_of("x", toml).unwrap(), Facts { answers, ..Facts::default() });
}

#[test]
fn parameters_and_skips_are_read() {
    let facts = facts_of("x", "skip = ['part2']\n[params]\na = 5\nb-c = 'd e'\nf = 0.5\ng = true");
    let facts = facts.unwrap();
    assert!(facts.skips(Part::Two) && !facts.skips(Part::One));
    assert_eq!(Vec::from_iter(facts.params.values()), ["5", "d e", "0.5", "true"]);
    assert_eq!(variable_of("b-c").unwrap(), "AOC_PARAM_B_C");
}

#[test]
fn what_would_be_ignored_is_named() {
    for (toml, name) in [
        ("part_1 = \"15\"", "`part_1`"),
        ("[params]\npart2 = 3", "`part2`"),
        ("[params]\n'a=b' = 3", "`a=b`"),
        ("[params]\nsize = [3]", "`size`"),
        ("[params]\nsize = 3\nSIZE = 4", "`SIZE`"),
        ("skip = ['part3']", "`skip`"),
    ] {
        assert!(facts_of("x", toml).unwrap_err().message.contains(name), "{toml}");
    }
}

#[test]
fn edits_keep_comments_and_line_ends_and_stay_above_the_parameters() {
    let toml = edited("# mine\r\npart1 = 1 # sure\r\n[params]\r\nSize = 2\r\n", |sheet| {
        sheet.set_answer(Part::One, "3", None);
        sheet.set_answer(Part::Two, "4", None);
        sheet.set_param("size", "05");
    });
    let lines =
        ["# mine", "part1 = \"3\" # sure", "part2 = \"4\"", "[params]", "Size = \"05\"", ""];
    assert_eq!(toml, lines.join("\r\n"));
    assert_eq!(edited("# mine\npart1 = 1\n", |sheet| sheet.remove_answer(Part::One)), "# mine\n");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..seeded() })]

    #[test]
    fn any_guess_is_read_back(answer in "[\"'\\\\\n#=a\\[\\]]{0,8}", sentence in "[\n\r\u{1b}\u{7f}\"#=a ]{0,8}") {
        let toml = edited("", |sheet| sheet.set_answer(Part::Two, &answer, Some(&sentence)));
        let facts = facts_of("x", &toml).unwrap();
        prop_assert_eq!(facts.guess(Part::Two).map(|guess| &guess.answer), Some(&answer));
        prop_assert_eq!(facts.answers.len(), 1);
    }
}
