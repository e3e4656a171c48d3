//! The year's calendar page, which shows the player's stars.

use super::html::{all, has_class};
use crate::puzzle::Day;
use scraper::Html;
use std::collections::BTreeMap;

/// The stars of each day that is open, or `None` if the page has no calendar.
pub fn parse(page: &Html) -> Option<BTreeMap<Day, usize>> {
    let calendar = page
        .root_element()
        .descendent_elements()
        .find(|&element| has_class(element, "calendar"))?;
    let day = |link: scraper::ElementRef| {
        let day = link
            .value()
            .classes()
            .find_map(|class| class.strip_prefix("calendar-day")?.parse().ok())?;
        let has_both =
            has_class(calendar, "calendar-perfect") || has_class(link, "calendar-verycomplete");
        Some((day, if has_both { 2 } else { usize::from(has_class(link, "calendar-complete")) }))
    };
    Some(all(page.root_element(), "a").filter_map(day).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::day;

    #[test]
    fn stars_come_from_the_links_and_not_from_the_marks() {
        let marks = "<span class=\"calendar-mark-complete\">*</span><span class=\"calendar-mark-verycomplete\">*</span>";
        let html = format!(
            "<pre class=\"calendar\"><span class=\"calendar-day4\"></span><a class=\"calendar-day3\">{marks}</a>\n\
             <a class=\"calendar-day2 calendar-complete\">\n{marks}</a><a class=\"calendar-day1 calendar-verycomplete\">{marks}</a></pre>"
        );
        let stars = |html: &str| parse(&Html::parse_document(html));
        assert_eq!(stars(&html), Some(BTreeMap::from([(day(1), 2), (day(2), 1), (day(3), 0)])));
        assert_eq!(
            stars(&html.replace("\"calendar\"", "\"calendar calendar-perfect\"")).unwrap()[&day(3)],
            2
        );
        assert_eq!(stars("<p>Hello</p>"), None);
    }
}
