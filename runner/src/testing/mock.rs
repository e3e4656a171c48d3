//! A stateful stand-in for the site. Its puzzles are invented: part 1 wants the sum of the input's
//! lines, and part 2 their product. The end-to-end tests use it too.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::thread;
use std::time::Instant;

pub const TOKEN: &str = "5ec2e75ec2e75ec2e75ec2e75ec2e75ec2e70123";
pub const INPUT: &str = "10\n20\n3\n";
pub const ANSWERS: [&str; 2] = ["33", "600"];
/// Another token of the same account.
pub const RENEWED_TOKEN: &str = "4e4e3ed04e4e3ed04e4e3ed04e4e3ed04e4e4567";
/// A second account, which has both stars of every day.
pub const OTHER_TOKEN: &str = "07e407e407e407e407e407e407e407e407e489ab";
const OTHER_INPUT: &str = "4\n5\n";
const OTHER_ANSWERS: [&str; 2] = ["9", "20"];
pub const LOGIN_NOTICE: &str =
    "Puzzle inputs differ by user.  Please log in to get your puzzle input.\n";
pub const LOGGED_OUT: &str = "<header><a href=\"/2022/auth/login\">[Log In]</a></header>";

pub const SUM: &str = "input.lines().map(|line| line.parse::<u64>().unwrap()).sum::<u64>()";
pub const PRODUCT: &str = "input.lines().map(|line| line.parse::<u64>().unwrap()).product::<u64>()";

const ARTICLES: [&str; 2] = [
    "<article class=\"day-desc\"><h2>--- Day 1: Parcel Piles ---</h2><p>Weigh &#27;[31m<em>every</em> parcel. For example:</p>\
     <pre><code>2\n<em>5</em>\n</code></pre><p>These weigh <code><em>7</em></code>, not <code>8</code>.</p></article>",
    "<article class=\"day-desc\"><h2 id=\"part2\">--- Part Two ---</h2><p>Multiplied, they give <em><code>10</code></em>.</p></article>",
];

/// For every mock of this process.
pub static BEFORE_EACH_REPLY: OnceLock<fn()> = OnceLock::new();

#[derive(Clone, Debug)]
pub struct Request {
    /// Such as `GET /2022`.
    pub line: String,
    pub headers: BTreeMap<String, String>,
    pub body: String,
    pub at: Instant,
}

type OnRequest = Box<dyn FnMut(&str) + Send>;

#[derive(Default)]
pub struct State {
    pub requests: Vec<Request>,
    pub stars: BTreeMap<u8, usize>,
    /// Replies that replace the usual ones, each for the next request whose line ends so.
    pub scripted: VecDeque<(&'static str, u16, String)>,
    /// What a wrong answer costs, in the site's words.
    pub penalty: &'static str,
    /// Is called as each request arrives, with its line.
    pub on_request: Option<OnRequest>,
}

pub struct Mock {
    pub address: String,
    state: Arc<Mutex<State>>,
    server: Arc<tiny_http::Server>,
}

impl Mock {
    pub fn start() -> Self {
        let server = Arc::new(tiny_http::Server::http("127.0.0.1:0").unwrap());
        let state = Arc::new(Mutex::new(State { penalty: "one minute", ..State::default() }));
        let mock = Self {
            address: format!("http://{}", server.server_addr()),
            state: state.clone(),
            server: server.clone(),
        };
        thread::spawn(move || {
            for mut incoming in server.incoming_requests() {
                let header = |it: &tiny_http::Header| {
                    (it.field.to_string().to_lowercase(), it.value.to_string())
                };
                let request = Request {
                    line: format!("{} {}", incoming.method(), incoming.url()),
                    headers: incoming.headers().iter().map(header).collect(),
                    body: std::io::read_to_string(incoming.as_reader()).unwrap(),
                    at: Instant::now(),
                };
                BEFORE_EACH_REPLY.get().inspect(|call| call());
                let (status, body) = state.lock().unwrap().reply(request);
                let location = "Location: /followed".parse::<tiny_http::Header>().unwrap();
                let _ = incoming.respond(
                    tiny_http::Response::from_string(body)
                        .with_status_code(status)
                        .with_header(location),
                );
            }
        });
        mock
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn script(&self, ending: &'static str, status: u16, body: &str) {
        self.state().scripted.push_back((ending, status, body.to_owned()));
    }

    /// The requests since the last call.
    pub fn take_requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.state().requests)
    }

    pub fn take_lines(&self) -> Vec<String> {
        self.take_requests().into_iter().map(|request| request.line).collect()
    }

    /// The forms that were posted since the last call.
    pub fn take_posts(&self) -> Vec<String> {
        self.take_requests()
            .into_iter()
            .filter(|it| it.line.starts_with("POST"))
            .map(|it| it.body)
            .collect()
    }

    #[track_caller]
    pub fn assert_untouched(&self) {
        assert_eq!(self.take_lines(), [""; 0]);
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

pub fn verdict(words: &str) -> String {
    format!("<!DOCTYPE html><main>\n<article><p>{words}</p></article>\n</main>")
}

impl State {
    fn reply(&mut self, request: Request) -> (u16, String) {
        self.requests.push(request.clone());
        self.on_request.iter_mut().for_each(|react| react(&request.line));
        if let Some(at) =
            self.scripted.iter().position(|(ending, ..)| request.line.ends_with(ending))
        {
            return self.scripted.remove(at).map(|(_, status, body)| (status, body)).unwrap();
        }
        let token = request.headers.get("cookie").and_then(|it| it.strip_prefix("session="));
        let is_other = token == Some(OTHER_TOKEN);
        let is_known = is_other || matches!(token, Some(TOKEN | RENEWED_TOKEN));
        let path: Vec<_> = request.line.split('/').skip(1).collect();
        match (&path[..], is_known) {
            ([_, "day", _, "input"], _) if is_other => (200, OTHER_INPUT.to_owned()),
            ([_, "day", day], _) if is_other => {
                (200, self.page(day.parse().unwrap(), Some(2), OTHER_ANSWERS))
            }
            ([_, "day", _, "input"], true) => (200, INPUT.to_owned()),
            ([_, "day", _, "input"], false) => (400, LOGIN_NOTICE.to_owned()),
            ([_, "day", day, "answer"], true) => {
                (200, verdict(&self.judge(day.parse().unwrap(), &request.body)))
            }
            ([_, "day", day], true) => (200, self.page(day.parse().unwrap(), None, ANSWERS)),
            ([_, "day", _], false) => (200, format!("{LOGGED_OUT}<main>{}</main>", ARTICLES[0])),
            (["settings"], true) => {
                (200, "<div class=\"user\">tester <span>3*</span></div>".to_owned())
            }
            ([year], true) if year.starts_with("20") => (200, self.calendar()),
            (_, false) => (302, String::new()),
            _ => (404, "404 Not Found".to_owned()),
        }
    }

    fn has_all_other_stars(&self) -> bool {
        self.stars.values().sum::<usize>() >= 49
    }

    fn page(&self, day: u8, stars: Option<usize>, answers: [&str; 2]) -> String {
        let stars = stars.or(self.stars.get(&day).copied()).unwrap_or(0);
        let answer =
            |part: usize| format!("<p>Your puzzle answer was <code>{}</code>.</p>", answers[part]);
        let second = match (stars, day) {
            (0, _) => return format!("<!DOCTYPE html><main>{}</main>", ARTICLES[0]),
            (_, 25) if self.has_all_other_stars() => {
                "<form><input type=\"hidden\" name=\"answer\" value=\"0\"/></form>".to_owned()
            }
            (_, 25) => "<p>You don't have enough stars to finish, though.</p>".to_owned(),
            (1, _) => String::new(),
            _ => answer(1),
        };
        let done = if stars == 2 {
            "<p class=\"day-success\">Both parts of this puzzle are complete!</p>"
        } else {
            ""
        };
        format!(
            "<!DOCTYPE html><main>{}{}{}{second}{done}</main>",
            ARTICLES[0],
            answer(0),
            ARTICLES[1]
        )
    }

    fn judge(&mut self, day: u8, form: &str) -> String {
        let form: BTreeMap<_, _> = form_urlencoded::parse(form.as_bytes()).collect();
        let may_finish = self.has_all_other_stars();
        let stars = self.stars.entry(day).or_default();
        let is_last = (day, *stars) == (25, 1);
        if form["level"] != (*stars + 1).to_string() || (is_last && !may_finish) {
            return "You don't seem to be solving the right level.".to_owned();
        }
        if is_last || form["answer"] == ANSWERS[*stars] {
            *stars += 1;
            return if is_last {
                "You've finished every puzzle in Advent of Code 2022!"
            } else {
                "That's the right answer!"
            }
            .to_owned();
        }
        let side = match form["answer"].parse::<i64>() {
            Ok(number) if number > ANSWERS[*stars].parse().unwrap() => "; your answer is too high",
            Ok(_) => "; your answer is too low",
            Err(_) => "",
        };
        format!(
            "That's not the right answer{side}.  Please wait {} before trying again.",
            self.penalty
        )
    }

    fn calendar(&self) -> String {
        let class = |day| {
            ["", "calendar-complete", "calendar-verycomplete"]
                [self.stars.get(&day).copied().unwrap_or(0)]
        };
        let days: String = (1..=25)
            .rev()
            .map(|day| format!("<a class=\"calendar-day{day} {}\">*</a>\n", class(day)))
            .collect();
        format!("<pre class=\"calendar\">{days}</pre>")
    }
}
