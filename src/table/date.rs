//! Dates and times in their usual spellings, as days since 1970.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

/// How to read a date such as 03/04/2024.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum DateOrder {
    /// The third of April.
    DayFirst,
    /// The fourth of March.
    MonthFirst,
}

const MONTHS: &str =
    "january february march april may june july august september october november december";
/// Words that may stand in a date, and add nothing to it. As with months, three letters are enough.
const FILLERS: &str =
    "monday tuesday wednesday thursday friday saturday sunday st nd rd th t z utc gmt at of";

/// A date's days under each order. Where the spelling leaves no doubt, both are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Date {
    day_first: Option<f64>,
    month_first: Option<f64>,
}

impl Date {
    pub fn of(text: &str) -> Self {
        let text = if text.len() <= 60 {
            text.trim().to_ascii_lowercase()
        } else {
            return Self::default();
        };
        let day_first = days(&text, DateOrder::DayFirst);
        let starts_with_year = text.bytes().take_while(u8::is_ascii_digit).count() >= 4;
        Self {
            day_first,
            month_first: if starts_with_year {
                day_first
            } else {
                days(&text, DateOrder::MonthFirst)
            },
        }
    }

    /// The same for a column that is known to hold dates, where a year or a Unix time may also stand alone.
    pub fn of_known(text: &str) -> Self {
        let days = match text.trim().parse::<f64>() {
            Ok(1000.0..3000.0) => return Self::of(&format!("{text}-01")),
            Ok(seconds @ 1e8..1e11) => Some(seconds / 86_400.0),
            Ok(milliseconds @ 1e11..1e14) => Some(milliseconds / 86_400_000.0),
            _ => return Self::of(text),
        };
        Self { day_first: days, month_first: days }
    }

    /// A number such as 20240131.
    pub fn of_number(value: f64) -> Self {
        let is_compact = value.fract() == 0.0 && (18e6..22e6).contains(&value);
        if is_compact { Self::of(&value.to_string()) } else { Self::default() }
    }

    pub fn days(self, order: DateOrder) -> Option<f64> {
        match order {
            DateOrder::DayFirst => self.day_first,
            DateOrder::MonthFirst => self.month_first,
        }
    }

    pub fn is_date(self) -> bool {
        self.day_first.or(self.month_first).is_some()
    }

    pub fn is_ambiguous(self) -> bool {
        self.day_first.zip(self.month_first).is_some_and(|(one, other)| one != other)
    }

    /// The order that more of these dates prove, by having no other.
    pub fn proven_order(dates: &[Self]) -> Option<DateOrder> {
        let lead = |date: &Self| {
            i64::from(date.day_first.is_some()) - i64::from(date.month_first.is_some())
        };
        match dates.iter().map(lead).sum() {
            0 => None,
            1.. => Some(DateOrder::DayFirst),
            _ => Some(DateOrder::MonthFirst),
        }
    }
}

/// Such as 2024-04-03, with the time of day if it has one.
pub fn written(days: f64) -> String {
    let seconds = (days * 86_400.0).round() as i64;
    let Some(moment) = chrono::DateTime::from_timestamp(seconds, 0) else {
        return days.to_string();
    };
    moment.naive_utc().to_string().trim_end_matches(" 00:00:00").to_owned()
}

fn days(text: &str, order: DateOrder) -> Option<f64> {
    let Some(colon) = text.find(':') else { return day(text, order) };
    // The hour is the digits before the first colon.
    let date = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
    let whole = if date.is_empty() { 0.0 } else { day(date, order)? };
    Some(whole + time(&text[date.len()..])? / 24.0)
}

fn day(text: &str, order: DateOrder) -> Option<f64> {
    let (mut numbers, mut named) = (Vec::new(), None);
    let mut parts = runs(text);
    while let Some(part) = parts.next() {
        let names = |word: &str| word == part || (part.len() >= 3 && word.starts_with(part));
        if part.starts_with(|c: char| c.is_ascii_digit()) {
            numbers.push(part);
        } else if part == "q" {
            named =
                Some(parts.next()?.parse::<u32>().ok().filter(|q| (1..=4).contains(q))? * 3 - 2);
        } else if let Some(month) = MONTHS.split(' ').position(names) {
            named = Some(month as u32 + 1);
        } else if !FILLERS.split(' ').any(names) {
            return None;
        }
    }
    let month = named.map(|month| month.to_string());
    // With dots the day comes first everywhere, and two numbers are a decimal.
    let has_dots = text.contains('.') && named.is_none();
    let [year, month, day] = match (&numbers[..], month.as_deref()) {
        (&[all], None) if all.len() == 8 => [&all[..4], &all[4..6], &all[6..]],
        (&[year], Some(month)) if year.len() == 4 => [year, month, "1"],
        (&[year, day], Some(month)) if year.len() == 4 => [year, month, day],
        (&[day, year], Some(month)) => [year, month, day],
        (&[year, month] | &[month, year], None) if year.len() == 4 && !has_dots => {
            [year, month, "1"]
        }
        (&[year, month, day], None) if year.len() == 4 => [year, month, day],
        (&[day, month, year], None) if has_dots || order == DateOrder::DayFirst => {
            [year, month, day]
        }
        (&[month, day, year], None) => [year, month, day],
        _ => return None,
    };
    let year = match (year.len(), year.parse().ok()?) {
        (2, short @ ..69) => 2000 + short,
        (2, short) => 1900 + short,
        (4, year @ 1000..3000) => year,
        _ => return None,
    };
    let date = NaiveDate::from_ymd_opt(year, month.parse().ok()?, day.parse().ok()?)?;
    Some(f64::from(date.to_epoch_days()))
}

/// The runs of digits and of letters. Any other letter but those of Chinese dates is a run that is no word.
fn runs(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',', '.', '/', '-', '年', '月', '日']).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let is_digit = rest.chars().next()?.is_ascii_digit();
            let run;
            (run, rest) = rest.split_at(
                rest.find(|c: char| c.is_ascii_digit() != is_digit).unwrap_or(rest.len()),
            );
            Some(run)
        })
    })
}

/// The hours since midnight in "10:30", "9:05:30.5 pm" or "10:30:00+02:00". A zone is turned into UTC.
fn time(text: &str) -> Option<f64> {
    let (clock, rest) = text
        .split_at(text.find(|c: char| !matches!(c, '0'..='9' | ':' | '.')).unwrap_or(text.len()));
    let (words, zone) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
    let mut hours = 0.0;
    for (part, unit) in clock.split(':').zip([1.0, 60.0, 3600.0]) {
        hours += part.parse::<f64>().ok().filter(|value| *value < 61.0)? / unit;
    }
    for word in words.replace('.', "").split_whitespace() {
        match word {
            "am" | "pm" => hours = hours % 12.0 + if word == "pm" { 12.0 } else { 0.0 },
            "z" | "utc" | "gmt" => {}
            _ => return None,
        }
    }
    let offset = match zone.replace(':', "") {
        zone if zone.is_empty() => 0,
        zone => {
            zone.parse::<i32>().ok().filter(|_| zone.len() <= 5)?
                * if zone.len() <= 3 { 100 } else { 1 }
        }
    };
    (hours <= 24.0).then_some(hours - f64::from(offset / 100) - f64::from(offset % 100) / 60.0)
}
