//! How each day of an adopted project is run.

use super::steps::AdoptedDay;
use crate::project::layout::settings::RunAs;
use crate::term::table::Table;
use crate::term::{Audience, json};

pub fn show(days: &[AdoptedDay], audience: Audience) {
    if audience == Audience::Json {
        return days.iter().for_each(json::object);
    }
    let mut table = Table::new(&[">Year", ">Day", "Runs as", "Remark"]);
    for AdoptedDay { year, day, run, remark, .. } in days {
        let run = match run {
            Some(RunAs::Program) => "program",
            Some(_) => "functions",
            None => "nothing",
        };
        table.row([year.to_string(), day.to_string(), run.to_owned(), remark.clone()]);
    }
    if !days.is_empty() {
        table.print();
    }
}
