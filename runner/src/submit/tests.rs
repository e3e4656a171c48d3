//! An answer is sent only when it can be right, and only once.

use super::{Submit, steps};
use crate::failure::Exit;
use crate::puzzle::Part::{One, Two};
use crate::puzzle::SolverId;
use crate::term::Listener;
use crate::testing::mock::{self, LOGGED_OUT};
use crate::testing::outside::FakeOutside;
use crate::testing::player::{ANSWERS, Ending, Player, end_lock_out, giving, solver};
use std::sync::atomic::{AtomicU32, Ordering};

const INPUT: &str = "input/2022/day1.txt";
const EXAMPLE: &str = "input/2022/examples/day1.txt";
const EXPECTED: &str = "input/2022/examples/day1.toml";
const NOTHING: [&str; 0] = [];

fn numbers(input: &str) -> impl Iterator<Item = Option<u64>> {
    input.lines().map(|line| line.parse().ok())
}

fn sum(input: &str) -> Option<String> {
    Some(numbers(input).sum::<Option<u64>>()?.to_string())
}

fn product(input: &str) -> Option<String> {
    Some(numbers(input).product::<Option<u64>>()?.to_string())
}

fn solved_day() -> Player {
    let player = Player::new();
    player.solves(1, One, sum).solves(1, Two, product).downloads(1);
    player
}

impl Player {
    /// Each reply is told as `part 1, 33: Right`.
    fn submits(&self, line: &str) -> Ending {
        self.runs(line, |context, flags: Submit| {
            steps::submit(context, &flags.settings(), &|_, part, answer, reply| {
                let answer = answer.unwrap_or("the last star");
                self.transcript.note(&format!("part {part}, {answer}: {:?}", reply.verdict));
            })
        })
    }

    fn waits(&self) -> &Self {
        end_lock_out(&self.outside.root);
        self
    }
}

#[test]
fn what_cannot_be_right_is_refused_without_a_request() {
    let player = Player::new();
    player.solves(1, One, sum).downloads(1);
    for (guess, verdict) in [("50", "TooHigh"), ("-5", "TooLow"), ("'a&b=c é' --force", "Wrong")] {
        player.submits(guess).exits(Exit::Answer).says(verdict);
        player.waits();
    }
    assert_eq!(
        player.site.take_posts(),
        ["level=1&answer=50", "level=1&answer=-5", "level=1&answer=a%26b%3Dc+%C3%A9"]
    );

    for (line, exit, reason) in [
        ("50", Exit::Answer, "50 is too high"),
        ("51 --force", Exit::Answer, "50 is too high"),
        ("-6", Exit::Answer, "-5 is too low"),
        ("'a&b=c é'", Exit::Answer, "already judged it wrong"),
        ("' '", Exit::Answer, "empty"),
        ("-i input/2022/day1.txt", Exit::Usage, "own input"),
        ("-e", Exit::Usage, "own input"),
    ] {
        player.submits(line).exits(exit).says(reason);
    }
    for (answer, reason) in [
        (Some(""), "empty"),
        (Some("#.\n.#"), "drawing"),
        (None, "a solver failed"),
        (Some("99"), "too high"),
    ] {
        let ending = player.solves(1, One, move |_| answer.map(String::from)).submits("--force");
        ending.exits(Exit::Answer).says(reason).says("nothing was sent");
    }
    player.outside.save(SolverId { name: Some("Off".into()), ..solver(1, One) }, giving("32"));
    player.solves(1, One, sum).submits("--force").exits(Exit::Answer).says("disagree");
    player.site.assert_untouched();
    player.submits("--name default").exits(Exit::Done);

    player.site.take_requests();
    player.submits("-p 1").exits(Exit::NotJudged).says("solved already, with 33");
    player.submits("33").exits(Exit::NotJudged).says("part 1 is solved already");
    player.submits("").exits(Exit::Usage).says("no solver for day 1 part 2");
    player.site.assert_untouched();
}

#[test]
fn what_does_not_look_like_an_answer_is_held_back() {
    let player = solved_day();
    let gives = |answer: &str| player.solves(1, One, giving(answer));
    let huge = gives(&"7".repeat(5 << 20)).submits("--force").exits(Exit::Answer).says("too long");
    assert!(huge.said.len() < 1000);
    for (answer, reason) in [
        ("0", "stub"),
        ("NaN", "placeholder"),
        ("Some(33)", "debug"),
        ("not solved yet", "a space"),
    ] {
        gives(answer).submits("").exits(Exit::Answer).says(reason).says("--force");
    }
    player.submits("part1").exits(Exit::Answer).says("-p and -d");
    player.site.assert_untouched();

    gives("0").submits("--force").exits(Exit::Answer).says("0: TooLow");
    player.waits().submits("100.0").exits(Exit::Answer).says("100: TooHigh");
    gives("200.0").waits().submits("--force").exits(Exit::Answer).says("200 cannot be right");
    gives("\x1b[1m33\x1b[0m").submits("--force").exits(Exit::Done);
    let posts = ["0", "100", "33"].map(|answer| format!("level=1&answer={answer}"));
    assert_eq!(player.site.take_posts(), posts);
}

#[test]
fn a_failing_example_holds_the_answer_back_unless_forced() {
    let player = solved_day();
    player.write(EXAMPLE, "1\n").write(EXPECTED, "part1 = 2");
    player.submits("").exits(Exit::Answer).says("fails an example");
    player.site.assert_untouched();
    player.submits("--force").exits(Exit::Done);

    std::fs::remove_file(player.path(INPUT)).unwrap();
    player.outside.has_token.store(false, Ordering::Relaxed);
    player.submits("--force").exits(Exit::Input).says("no session token");
    assert_eq!(player.site.take_posts(), ["level=1&answer=33"]);
}

#[test]
fn an_example_pasted_over_the_input_is_noticed() {
    let player = solved_day();
    player.write(EXAMPLE, "2\n5\n").write(INPUT, "2\n5");
    player.submits("--force").exits(Exit::Input).says("holds the example");
    assert_eq!(player.site.take_posts(), NOTHING);
}

#[test]
fn an_input_whose_spaces_were_changed_is_not_trusted() {
    let player = Player::new();
    player.site.script("/input", 200, "\n a  \nb\n");
    player.solves(1, One, |input| Some(input.len().to_string())).downloads(1);
    for (edited, line) in
        [("\n a\nb\n", ""), ("\n a\nb\n", "5 --force"), (" a  \nb\n", ""), ("\n a  \nb \n", "")]
    {
        let refused = player.write(INPUT, edited).submits(line).exits(Exit::Input);
        refused.says("spaces or blank lines").says("input -d 1 --force");
    }
    assert_eq!(player.site.take_posts(), NOTHING);
    player.write(INPUT, "\r\n a  \r\nb").submits("--force").says("part 1, 7: TooLow");
}

#[test]
fn after_part_1_in_the_browser_part_2_goes_ahead() {
    solved_day().submits("-p 2").exits(Exit::NotJudged).says("not open yet");
    for line in ["", "-p 2", "600"] {
        let player = solved_day();
        player.site.state().stars.insert(1, 1);
        player.submits(line).exits(Exit::Done).says("part 2, 600: Right");
        assert_eq!(player.site.take_posts(), ["level=2&answer=600"]);
    }
    let player = solved_day();
    player.site.state().stars.insert(1, 2);
    player.submits("").exits(Exit::NotJudged).says("solved already, with 600");
    assert_eq!(player.site.take_posts(), NOTHING);
}

#[test]
fn the_wrong_level_is_explained_by_the_page() {
    let player = solved_day();
    player.site.state().stars.insert(1, 1);
    player.site.script("/day/1", 503, "");
    player.submits("").exits(Exit::NotJudged).says("WrongLevel");
    player.submits("").exits(Exit::Done);
    assert_eq!(player.site.take_posts(), ["level=1&answer=33", "level=2&answer=600"]);
}

#[test]
fn the_last_day_has_one_answer_and_a_star_to_claim() {
    let last_day = || {
        let player = Player::new();
        player.solves(25, One, sum).write("input/2022/day25.txt", mock::INPUT);
        player
    };
    let win_the_others =
        |player: &Player| player.site.state().stars.extend((1..25).map(|day| (day, 2)));
    let both = ["level=1&answer=33", "level=2&answer=0"];

    let player = last_day();
    player.submits("").exits(Exit::Done);
    player.submits("").exits(Exit::NotJudged).says("needs all the others");
    win_the_others(&player);
    player.submits("-p 2").exits(Exit::Done).says("the last star: Right");
    player.submits("").exits(Exit::Done).says("nothing to submit");
    assert_eq!(player.site.take_posts(), both);

    let player = last_day();
    win_the_others(&player);
    player.submits("").exits(Exit::Done).says("33: Right").says("the last star: Right");
    assert_eq!(player.site.take_posts(), both);
}

#[test]
fn a_reply_that_is_no_verdict_records_nothing() {
    let player = solved_day();
    for (status, body) in
        [(302, ""), (200, LOGGED_OUT), (200, &mock::verdict("Something new.")), (500, "")]
    {
        player.site.script("/answer", status, body);
        player.submits("").exits(Exit::Input).says("nothing was recorded");
        assert_eq!(player.site.take_posts().len(), 1);
        assert!(!player.path(ANSWERS).exists());
    }
}

#[test]
fn after_a_lost_reply_the_page_tells_what_became_of_the_answer() {
    let player = solved_day();
    (0..2).for_each(|_| player.site.script("/answer", 502, ""));
    player.submits("").exits(Exit::Input);
    player.site.take_requests();
    player.submits("").exits(Exit::Input).says("may have been judged").says("no new star");
    assert_eq!(player.site.take_lines(), ["GET /2022/day/1", "POST /2022/day/1/answer"]);

    player.site.state().stars.insert(1, 1);
    player.submits("").exits(Exit::Done).says("part 1, 33: Right");
    assert_eq!(player.site.take_lines(), ["GET /2022/day/1"]);
}

#[test]
fn too_soon_is_no_verdict_but_its_wait_is_remembered() {
    let player = solved_day();
    let words = "You gave an answer too recently.  You have 4m 47s left to wait.";
    player.site.script("/answer", 200, &mock::verdict(words));
    player.submits("--wait").exits(Exit::NotJudged).says("TooSoon");
    assert_eq!(player.site.take_posts().len(), 1);
    player.submits("33").exits(Exit::NotJudged).says("another 4m");
    player.site.assert_untouched();
    player.waits().submits("").exits(Exit::Done);
}

#[test]
fn a_solver_that_is_fixed_during_a_wait_sends_its_new_answer() {
    let player = solved_day();
    player.submits("1").exits(Exit::Answer);
    player.solves(1, One, giving("31")).submits("--force").exits(Exit::NotJudged).says("--wait");

    let outside = player.outside;
    *player.transcript.meanwhile.lock().unwrap() = Some(Box::new(move || {
        end_lock_out(&outside.root);
        outside.save(solver(1, One), giving("32"));
        // And once more while the site is being asked for the page.
        let mut fix = Some(sum);
        outside.site.state().on_request = Some(Box::new(move |_| {
            fix.take().into_iter().for_each(|body| outside.save(solver(1, One), body));
        }));
    }));
    player.submits("--wait --force").exits(Exit::Done).says("the solver runs again");
    assert_eq!(player.site.take_posts(), ["level=1&answer=1", "level=1&answer=33"]);
}

#[test]
fn a_source_that_never_rests_sends_nothing() {
    let player = solved_day();
    fn restless(outside: &'static FakeOutside, answer: u32) {
        outside.save(solver(1, One), move |_| {
            restless(outside, answer + 1);
            Some(answer.to_string())
        });
    }
    restless(player.outside, 40);
    player
        .submits("--force")
        .exits(Exit::NotJudged)
        .says("changed while the answer was on its way");
    assert_eq!(player.site.take_posts(), NOTHING);
}

#[test]
fn after_a_wrong_answer_a_solver_that_wavers_is_named() {
    let (player, calls) = (solved_day(), AtomicU32::new(0));
    player.solves(1, One, move |_| Some((40 + calls.fetch_add(1, Ordering::Relaxed)).to_string()));
    player.submits("--force").exits(Exit::Answer).says("changes between runs: 40, and then 41");
}
