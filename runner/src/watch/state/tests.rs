//! The watch's logic, against fake passes and a fake site.

use super::*;
use crate::failure::join;
use crate::pass::Visibility;
use crate::pass::choices::Variants;
use crate::pass::screen::Screen;
use crate::puzzle::{Day, Puzzle, Year};
use crate::submit::{Attempt, Shown};
use crate::testing::{run_giving, shown_run};
use crate::watch::keys::KEYS;
use jiff::Timestamp;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

struct FakePass {
    options: PassOptions,
    screen: Screen,
    visibility: Visibility,
    is_alive: bool,
}

struct Control(Rc<RefCell<FakePass>>);

impl PassControl for Control {
    fn screen(&self) -> Screen {
        self.0.borrow().screen.clone()
    }

    fn set_visibility(&self, visibility: Visibility) {
        self.0.borrow_mut().visibility = visibility;
    }

    fn stop(&mut self) {
        self.0.borrow_mut().is_alive = false;
    }
}

impl Drop for Control {
    fn drop(&mut self) {
        self.stop();
    }
}

#[derive(Default)]
struct Fake {
    passes: Vec<Rc<RefCell<FakePass>>>,
    said: String,
    seconds: i64,
    has_first_star: bool,
    lacks_input: bool,
    has_unseen_save: bool,
    edited_data: Option<String>,
    /// What the next attempts come to. Any further one gets a verdict.
    attempts: VecDeque<Result<Attempt>>,
    /// Each attempt's answer, with `old` if it is from older source and `ok` if it was approved.
    submitted: Vec<String>,
}

impl Effects for Fake {
    fn show(&mut self, notice: Notice) {
        self.said += &format!("{notice:?}\n");
    }

    fn now(&self) -> Timestamp {
        Timestamp::from_second(self.seconds).unwrap()
    }

    fn start_pass(&mut self, _: u64, options: PassOptions) -> Result<Box<dyn PassControl>> {
        let (screen, visibility) = (Screen::default(), Visibility::Shown);
        let pass = Rc::new(RefCell::new(FakePass { options, screen, visibility, is_alive: true }));
        self.passes.push(pass.clone());
        Ok(Box::new(Control(pass)))
    }

    fn lacks_input(&self) -> bool {
        self.lacks_input
    }

    fn take_saves(&mut self) -> bool {
        std::mem::take(&mut self.has_unseen_save)
    }

    fn changed_data_file(&mut self, _: bool) -> Option<String> {
        self.edited_data.clone()
    }

    fn open_part(&self, _: &Screen) -> Result<(Puzzle, Option<Part>)> {
        let part = if self.has_first_star { Part::Two } else { Part::One };
        Ok((Puzzle { year: Year(2022), day: Day::FIRST }, Some(part)))
    }

    fn submit(&mut self, shown: &Shown, _: &Choices) -> Result<Attempt> {
        let answer = shown.screen.answer_of(shown.part).and_then(|run| run.answer());
        let words = [
            Some(answer.map_or("nothing", |answer| answer.value())),
            shown.is_from_older_source.then_some("old"),
            shown.approved.as_ref().map(|_| "ok"),
        ];
        self.submitted.push(join(words.into_iter().flatten(), " "));
        self.attempts.pop_front().unwrap_or(Ok(Attempt::Over(Exit::Done)))
    }

    fn perform(&mut self, key: Key, _: &Screen) -> Result<()> {
        let visibility = self.passes.last().unwrap().borrow().visibility;
        self.said += &format!("{key:?} while {visibility:?}\n");
        Ok(())
    }
}

/// A watch whose first pass is running. Passes count from 1.
struct Watch {
    state: WatchState,
    fake: Fake,
}

impl Watch {
    fn new() -> Self {
        Self::with_keys(KEYS.iter().map(|(key, ..)| *key).collect())
    }

    fn with_keys(keys: Vec<Key>) -> Self {
        let (mut state, mut fake) = (WatchState::new(Inputs::Both, keys), Fake::default());
        state.turn_to(Parts::Both, &mut fake);
        Self { state, fake }
    }

    fn showing(answer: &str) -> Self {
        let mut watch = Self::new();
        watch.finish(1, answer);
        watch
    }

    fn handle(&mut self, event: WatchEvent) -> Option<Stop> {
        self.state.handle(event, &mut self.fake)
    }

    fn press(&mut self, letter: char) -> Option<Stop> {
        self.handle(WatchEvent::Key(Key::of(console::Key::Char(letter))))
    }

    fn save(&mut self) {
        assert_eq!(self.handle(WatchEvent::Saved { name: "day1.rs".into() }), None);
    }

    fn tick_at(&mut self, seconds: i64) -> Option<Stop> {
        self.fake.seconds = seconds;
        self.state.needs_ticks().then(|| self.handle(WatchEvent::Tick)).flatten()
    }

    fn pass(&self, number: u64) -> std::cell::RefMut<'_, FakePass> {
        self.fake.passes[number as usize - 1].borrow_mut()
    }

    fn answer(&mut self, number: u64, answer: &str) {
        self.pass(number).screen.runs.push(shown_run(run_giving(Part::One, answer)));
    }

    fn end(&mut self, number: u64) -> Option<Stop> {
        self.handle(WatchEvent::PassEnded { number, crash: None })
    }

    fn finish(&mut self, number: u64, answer: &str) -> Option<Stop> {
        self.answer(number, answer);
        self.end(number)
    }

    fn alive(&self) -> Vec<bool> {
        self.fake.passes.iter().map(|pass| pass.borrow().is_alive).collect()
    }

    fn choices(&self) -> Choices {
        self.fake.passes.last().unwrap().borrow().options.choices.clone()
    }

    fn lock_out(&mut self, seconds: i64, answer: &str) {
        let (until, answer) = (Timestamp::from_second(seconds).unwrap(), Some(answer.into()));
        self.fake.attempts.push_back(Ok(Attempt::LockedOut { until, answer }));
    }

    #[track_caller]
    fn assert_said(&mut self, text: &str) {
        let said = std::mem::take(&mut self.fake.said);
        assert!(said.contains(text), "{text} in:\n{said}");
    }
}

#[test]
fn a_save_cancels_the_run_whose_end_then_means_nothing() {
    let mut watch = Watch::new();
    watch.save();
    watch.assert_said("has_cancelled: true");
    assert_eq!(watch.alive(), [false, true]);
    assert_eq!([watch.end(1), watch.end(2)], [None, Some(Stop::Done)]);
    watch.save();
    watch.assert_said("has_cancelled: false");
}

#[test]
fn keys_choose_what_runs() {
    let mut watch = Watch::new();
    let (one, two) = (Parts::Only(Part::One), Parts::Only(Part::Two));
    for (letter, inputs, parts, runs_tests) in [
        ('e', Inputs::Examples, Parts::Both, false),
        ('i', Inputs::Real, Parts::Both, false),
        ('r', Inputs::Real, Parts::Both, false),
        ('i', Inputs::Both, Parts::Both, false),
        ('p', Inputs::Both, one, false),
        ('p', Inputs::Both, two, false),
        ('t', Inputs::Both, two, true),
        ('p', Inputs::Both, Parts::Both, true),
        ('t', Inputs::Both, Parts::Both, false),
    ] {
        watch.press(letter);
        assert_eq!(watch.choices(), Choices { inputs, parts, runs_tests, ..Choices::default() });
    }
    assert_eq!(watch.alive().iter().filter(|&&is_alive| is_alive).count(), 1);
}

#[test]
fn n_goes_through_the_variants_even_while_the_next_pass_still_builds() {
    let mut watch = Watch::new();
    watch.pass(1).screen.variants = vec!["default".into(), "fast".into()];
    let only = |name: &str| Variants::Only(name.into());
    for expected in [only("default"), only("fast"), Variants::All, only("default")] {
        watch.press('n');
        assert_eq!(watch.choices().variants, expected);
    }
}

#[test]
fn a_key_that_the_command_lacks_does_nothing() {
    let mut watch = Watch::with_keys(vec![Key::Again, Key::Quit]);
    watch.finish(1, "33");
    assert_eq!(['s', 'n', 'k', 'x'].map(|letter| watch.press(letter)), [None; 4]);
    assert_eq!((watch.alive().len(), watch.fake.submitted.len()), (1, 0));
}

#[test]
fn the_line_has_the_keys_that_matter_now() {
    let mut watch = Watch::new();
    let always = [Key::Example, Key::View, Key::Help, Key::Quit];
    let others = |watch: &Watch| {
        let mut keys = watch.state.relevant_keys(&watch.fake);
        keys.retain(|key| !always.contains(key));
        keys
    };
    assert_eq!(watch.state.relevant_keys(&watch.fake), always);
    watch.pass(1).screen.variants = vec!["default".into(), "fast".into()];
    watch.finish(1, "33");
    assert_eq!(others(&watch), [Key::Submit, Key::Variant]);
    watch.press('e');
    assert_eq!(others(&watch), [Key::Variant, Key::Only(Inputs::Examples)]);
}

#[test]
fn warnings_stay_known_through_a_compile_error_until_r() {
    let mut watch = Watch::new();
    watch.pass(1).screen.warnings = vec!["unused".into()];
    watch.save();
    watch.save();
    watch.press('r');
    let known = |number| watch.pass(number).options.known_warnings.len();
    assert_eq!([1, 2, 3, 4].map(known), [0, 1, 1, 0]);
}

#[test]
fn only_a_key_asks_again_for_an_input_that_was_refused() {
    let mut watch = Watch::new();
    watch.fake.lacks_input = true;
    watch.save();
    assert_eq!(watch.choices().inputs, Inputs::Examples);
    watch.press('r');
    assert_eq!(watch.choices().inputs, Inputs::Both);
}

#[test]
fn the_picker_and_the_pager_pause_a_run_s_output_and_leave_it_running() {
    let mut watch = Watch::new();
    for (letter, said) in [('x', "Example while Paused"), ('o', "Output while Paused")] {
        assert_eq!(watch.press(letter), Some(Stop::Done));
        watch.assert_said(said);
        assert_eq!(
            (watch.pass(1).visibility, watch.state.passes.running()),
            (Visibility::Shown, Some(1))
        );
    }
}

#[test]
fn s_during_a_run_sends_its_answer_when_it_comes_and_starts_nothing_again() {
    let mut watch = Watch::new();
    assert_eq!([watch.press('s'), watch.tick_at(1), watch.press('s'), watch.press('e')], [None; 4]);
    assert!(watch.fake.submitted.is_empty());
    // Part 2 is still running.
    watch.answer(1, "33");
    assert_eq!([watch.tick_at(2), watch.tick_at(3)], [Some(Stop::Done), None]);
    assert_eq!((watch.alive(), watch.fake.submitted), (vec![true], vec!["33".to_owned()]));
}

#[test]
fn a_save_or_escape_withdraws_a_waiting_s() {
    let mut watch = Watch::new();
    watch.press('s');
    watch.save();
    watch.assert_said("withdrawn");
    assert!(!watch.pass(2).options.is_final);
    assert_eq!(watch.finish(2, "99"), Some(Stop::Done));

    watch.press('r');
    watch.press('s');
    assert_eq!(watch.handle(WatchEvent::Key(Key::Escape)), Some(Stop::Done));
    watch.finish(3, "99");
    assert!(watch.fake.submitted.is_empty());

    watch.lock_out(60, "99");
    watch.press('s');
    watch.save();
    watch.finish(4, "100");
    watch.tick_at(61);
    assert_eq!(watch.fake.submitted, ["99"], "only the attempt that met the lock-out");
}

#[test]
fn s_just_after_a_save_waits_for_that_save_s_answer() {
    let mut watch = Watch::showing("30");
    watch.fake.has_unseen_save = true;
    assert_eq!(watch.press('s'), None);
    assert!(watch.pass(2).options.is_final);
    watch.finish(2, "33");
    assert_eq!(watch.fake.submitted, ["33"]);
}

#[test]
fn an_edited_data_file_is_run_once_more_however_often_it_changes() {
    let mut watch = Watch::showing("30");
    watch.fake.edited_data = Some("table.txt".into());
    watch.press('s');
    watch.assert_said("table.txt has changed");
    assert_eq!(watch.finish(2, "33"), Some(Stop::Done));
    assert_eq!(watch.fake.submitted, ["33"]);
}

#[test]
fn a_lock_out_is_waited_out_and_nothing_is_asked_twice() {
    let mut watch = Watch::showing("33");
    watch.lock_out(60, "33");
    assert_eq!([watch.press('s'), watch.tick_at(59)], [None, None]);
    watch.assert_said("LockOutLeft(1s)");
    assert_eq!(watch.tick_at(60), Some(Stop::Done));
    assert_eq!(watch.fake.submitted, ["33", "33 ok"]);

    watch.lock_out(120, "33");
    watch.press('s');
    watch.fake.edited_data = Some("table.txt".into());
    watch.tick_at(120);
    watch.finish(2, "34");
    assert_eq!(watch.fake.submitted[2..], ["33", "34"]);
}

#[test]
fn too_soon_is_waited_out_once_and_a_refusal_ends_the_request() {
    let mut watch = Watch::showing("33");
    let too_soon = || Ok(Attempt::TooSoon { until: Timestamp::UNIX_EPOCH, answer: None });
    let refusal = Err(Exit::Answer.because("it looks odd", ""));
    watch.fake.attempts = [too_soon(), too_soon(), refusal].into();
    assert_eq!([watch.press('s'), watch.tick_at(1)], [None, Some(Stop::Done)]);
    assert_eq!([watch.press('s'), watch.tick_at(2)], [Some(Stop::HeldBack), None]);
    assert_eq!(watch.fake.submitted.len(), 3);
}

#[test]
fn s_after_the_first_star_turns_to_part_2_and_sends_nothing() {
    let mut watch = Watch::new();
    watch.press('p');
    watch.fake.has_first_star = true;
    watch.press('s');
    watch.finish(3, "33");
    assert_eq!((watch.choices().parts, watch.fake.submitted.len()), (Parts::Only(Part::Two), 0));
}

#[test]
fn a_kept_run_outlives_saves_and_its_answer_is_marked() {
    let mut watch = Watch::new();
    watch.press('k');
    watch.save();
    watch.save();
    assert_eq!(
        (watch.alive(), watch.pass(1).visibility),
        (vec![true, false, true], Visibility::Hidden)
    );
    watch.answer(1, "33");
    watch.tick_at(1);
    watch.assert_said("KeptRun");
    watch.end(1);
    assert!(!watch.fake.said.contains("KeptRun"));

    watch.fake.attempts.push_back(Err(Exit::NotJudged.because("the player said no", "")));
    (0..3).for_each(|_| _ = watch.press('s'));
    assert_eq!(watch.fake.submitted, ["33 old", "33 old"], "the third waits for the latest run");
}

#[test]
fn s_takes_the_answer_that_came_last() {
    for (own, is_kept_last, runs_again, expected) in [
        ("22", true, false, "11 old"),
        ("22", false, false, "22"),
        ("22", true, true, "22"),
        ("11", true, false, "11"),
    ] {
        let mut watch = Watch::new();
        watch.press('k');
        watch.save();
        let mut order = [(1, "11"), (2, own)];
        order.rotate_left(is_kept_last.into());
        order.into_iter().for_each(|(number, answer)| _ = watch.finish(number, answer));
        if runs_again {
            watch.press('r');
            watch.finish(3, own);
        }
        watch.press('s');
        assert_eq!(watch.fake.submitted, [expected]);
    }
}

#[test]
fn q_and_capital_k_end_a_kept_run() {
    for (letter, alive) in [('q', [false, false]), ('K', [false, true])] {
        let mut watch = Watch::new();
        watch.press('k');
        watch.save();
        watch.press(letter);
        assert_eq!(watch.alive(), alive);
    }
}
