//! Times as people read them.

use std::time::Duration;

/// Three significant digits, down to fractions of a nanosecond.
pub fn nanos(time: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    // From 999.5 on, three digits round up into the next unit.
    let (scale, unit) =
        units.into_iter().find(|(scale, _)| time >= scale * 0.9995).unwrap_or((1.0, "ns"));
    let amount = time / scale;
    let decimals = [99.95, 9.995].iter().filter(|&&bound| amount < bound).count();
    format!("{amount:.decimals$} {unit}")
}

pub fn duration(time: Duration) -> String {
    nanos(time.as_nanos() as f64)
}

#[cfg(test)]
mod tests {
    #[test]
    fn three_digits_are_kept() {
        let times = [0.25, 12.34, 581.0, 999.6, 9_996.0, 1_234_567.0, 7.2e12].map(super::nanos);
        assert_eq!(
            times,
            ["0.25 ns", "12.3 ns", "581 ns", "1.00 µs", "10.0 µs", "1.23 ms", "7200 s"]
        );
    }
}
