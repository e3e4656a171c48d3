//! The Advent of Code website. Whatever text leaves this module is safe to print.

pub mod article;
mod client;
pub mod guess;
pub mod html;
mod leaderboard;
mod markdown;
mod page;
mod stars;
mod throttle;
mod verdict;

pub use client::{Login, Site};
pub use leaderboard::{BoardAddress, Leaderboard};
pub use page::Page;
pub use verdict::{Reply, Verdict};

use crate::failure::{Exit, Failure, Result};
use crate::puzzle::{Day, Part, Puzzle, Year};
use crate::text;
use crate::text::non_input::NonInput;
use client::Body;
use scraper::Html;
use std::collections::BTreeMap;

impl Site {
    /// The input, byte for byte.
    pub fn input(&self, puzzle: Puzzle) -> Result<Vec<u8>> {
        let what = format!("the input of {puzzle}");
        let Body { bytes: body, is_delimited } =
            self.get(&format!("{}/input", path_of(puzzle)), &what)?;
        if self.mask(&String::from_utf8_lossy(&body)).is_some() {
            return Err(unknown_reply(&what));
        }
        let Some(kind) = NonInput::detect_in_download(&body) else {
            // A few inputs do lack the last line feed.
            if !is_delimited && !body.ends_with(b"\n") {
                return Err(client::connection_trouble(&what, "the reply was cut off in mid-line"));
            }
            return Ok(body);
        };
        let failed = format!("could not get {what}: the site's reply is {}", kind.describe());
        Err(match kind {
            NonInput::LoginNotice => self.logged_out(&failed),
            NonInput::HtmlPage if html::is_logged_out(&self.parse(&body, &what)?) => {
                self.logged_out(&failed)
            }
            _ => Exit::Input.because(failed, "the site may be down: try again in a few minutes"),
        })
    }

    pub fn page_address(&self, puzzle: Puzzle) -> String {
        self.address(&path_of(puzzle))
    }

    /// Without a login, the page has part 1 only.
    pub fn page(&self, puzzle: Puzzle) -> Result<Page> {
        let (what, path) = (format!("the page of {puzzle}"), path_of(puzzle));
        Page::parse(&self.parse(&self.get(&path, &what)?.bytes, &what)?, &self.address(&path))
            .ok_or_else(|| unknown_reply(&what))
    }

    /// Fails if `page` is the logged-out one, although we sent a token.
    pub fn check_login(&self, page: &Page) -> Result<()> {
        if page.is_logged_out && self.has_login() {
            Err(self.logged_out(SHOWS_LOGGED_OUT))
        } else {
            Ok(())
        }
    }

    /// Sends `answer`, once. The year's last star takes none.
    pub fn answer(&self, puzzle: Puzzle, part: Part, answer: Option<&str>) -> Result<Reply> {
        let what = "a verdict";
        let form = [("level", &*part.to_string()), ("answer", answer.unwrap_or(LAST_STAR))];
        let page = self.own_page(
            &self.post(&format!("{}/answer", path_of(puzzle)), &form, what)?.bytes,
            what,
        )?;
        Reply::parse(&page).ok_or_else(|| unknown_reply(what))
    }

    /// The player's stars, for each day that is open.
    pub fn stars(&self, year: Year) -> Result<BTreeMap<Day, usize>> {
        let what = format!("the calendar of {year}");
        let page = self.own_page(&self.get(&format!("/{year}"), &what)?.bytes, &what)?;
        stars::parse(&page).ok_or_else(|| unknown_reply(&what))
    }

    /// The player's name, which shows that the token works.
    pub fn player(&self) -> Result<String> {
        let what = "the account's settings";
        let page = self.own_page(&self.get("/settings", what)?.bytes, what)?;
        let user = html::all(page.root_element(), "div").find(|&div| html::has_class(div, "user"));
        // The name comes before the badges and the count of stars.
        let name = user.and_then(|user| user.text().map(str::trim).find(|text| !text.is_empty()));
        // The first code on the page is a proof of ownership, with the ID as its second field.
        let id = || {
            Some(format!(
                "user #{}",
                html::words(html::all(page.root_element(), "code").next()?).split('-').nth(1)?
            ))
        };
        name.map(str::to_owned)
            .or_else(id)
            .map(|name| self.quote(&name))
            .ok_or_else(|| unknown_reply(what))
    }

    /// Every page is read through this, so that none can echo the token to the screen or a file.
    fn parse(&self, body: &[u8], what: &str) -> Result<Html> {
        let page = html::parse_shallow(body).ok_or_else(|| {
            let limit = html::DEEPEST;
            let cause = format!("its tags are nested deeper than the limit of {limit}");
            Exit::Input
                .because(format!("could not get {what}: {cause}"), "look at it in the browser")
        })?;
        // Serialising the page decodes any entities that could disguise the token.
        let masked = self.mask(&text::printable(&page.html()));
        Ok(masked.map_or(page, |markup| html::parse(markup.as_bytes())))
    }

    fn own_page(&self, body: &[u8], what: &str) -> Result<Html> {
        let page = self.parse(body, what)?;
        if html::is_logged_out(&page) { Err(self.logged_out(SHOWS_LOGGED_OUT)) } else { Ok(page) }
    }
}

/// What the browser sends for the year's last star.
const LAST_STAR: &str = "0";

const SHOWS_LOGGED_OUT: &str = "the site shows us as logged out";

fn path_of(puzzle: Puzzle) -> String {
    format!("/{}/day/{}", puzzle.year, puzzle.day)
}

fn unknown_reply(what: &str) -> Failure {
    let message = format!("could not get {what}: the site sent an unknown page");
    Exit::Input.because(message, "it may be down, or have changed: look at it in the browser")
}
