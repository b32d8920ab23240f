//! Dates and times in their usual spellings, as days since 1970.

use std::ops::Range;

use chrono::format::{Parsed, StrftimeItems, parse};
use chrono::{Datelike, Weekday};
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

/// The same, or the order that only the dates themselves can suggest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(clippy::enum_variant_names, reason = "they are the names in a predictor file")]
pub enum Order {
    DayFirst,
    MonthFirst,
    /// As in 24-04-03.
    YearFirst,
}

impl From<DateOrder> for Order {
    fn from(order: DateOrder) -> Self {
        if order == DateOrder::DayFirst { Self::DayFirst } else { Self::MonthFirst }
    }
}

/// The numbers that can be a year.
pub const YEARS: Range<i32> = 1500..2500;
/// As in Excel, a year of two digits is in the 1900s from here on.
const FIRST_OF_LAST_CENTURY: i32 = 30;

/// In hours, which is over a year.
const LONGEST_DURATION: f64 = 1e4;

/// chrono's formats for the spellings that read one way only, with a blank for any punctuation.
const FORMATS: [&str; 15] = [
    "%Y %m %d",
    "%d %B %Y",
    "%B %d %Y",
    "%Y %B %d",
    "%d %B %y",
    "%B %d %y",
    "%Y %m",
    "%m %Y",
    "%B %Y",
    "%Y %B",
    "%B %y",
    "%Y q %q",
    "q %q %Y",
    "%G w %V %u",
    "%G w %V",
];
/// The formats of each [`Order`].
const ORDERED_FORMATS: [&[&str]; 3] =
    [&["%d %m %Y", "%d %m %y"], &["%m %d %Y", "%m %d %y"], &["%y %m %d"]];
/// Words that may stand in a date, and add nothing to it. Three letters are enough.
const FILLERS: &str =
    "monday tuesday wednesday thursday friday saturday sunday st nd rd th t z utc gmt at of";
/// Each zone's hours ahead of UTC.
const ZONES: [(&str, f64); 22] = [
    ("z", 0.0),
    ("utc", 0.0),
    ("gmt", 0.0),
    ("wet", 0.0),
    ("west", 1.0),
    ("bst", 1.0),
    ("cet", 1.0),
    ("cest", 2.0),
    ("eet", 2.0),
    ("eest", 3.0),
    ("ist", 5.5),
    ("jst", 9.0),
    ("aest", 10.0),
    ("aedt", 11.0),
    ("est", -5.0),
    ("edt", -4.0),
    ("cst", -6.0),
    ("cdt", -5.0),
    ("mst", -7.0),
    ("mdt", -6.0),
    ("pst", -8.0),
    ("pdt", -7.0),
];

/// A date's days under each [`Order`]. Where the spelling leaves no doubt, all are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Date([Option<f64>; 3]);

impl Date {
    pub fn of(text: &str) -> Self {
        let read = || {
            let text = Some(text.trim()).filter(|text| text.len() <= 60)?.to_ascii_lowercase();
            let (date, hours) =
                split_time(&text).filter(|_| text.contains(|c: char| c.is_ascii_digit()))?;
            Some(Self(days(date)?.map(|day| Some(day? + hours / 24.0))))
        };
        read().unwrap_or_default()
    }

    /// The same for a column that is known to hold dates, where a year or a Unix time may also stand alone.
    pub fn of_known(text: &str) -> Self {
        let days = match text.trim().parse::<f64>() {
            Ok(year) if YEARS.contains(&(year as i32)) => return Self::of(&format!("{text}-01")),
            Ok(seconds @ 1e8..1e11) => Some(seconds / 86_400.0),
            Ok(milliseconds @ 1e11..1e14) => Some(milliseconds / 86_400_000.0),
            _ => return Self::of(text),
        };
        Self([days; 3])
    }

    pub fn days(self, order: Order) -> Option<f64> {
        self.0[order as usize]
    }

    pub fn is_date(self) -> bool {
        self.0.iter().any(Option::is_some)
    }

    /// Whether a text is a time with no date.
    pub fn is_clock(text: &str) -> bool {
        split_time(&text.trim().to_ascii_lowercase()).is_some_and(|(date, _)| date.is_empty())
    }

    pub fn is_ambiguous(self) -> bool {
        self.0[0].zip(self.0[1]).is_some_and(|(one, other)| one != other)
    }

    /// The order that more of these dates prove, by having no other.
    pub fn proven_order(dates: &[Self]) -> Option<Order> {
        let lead = |date: &Self| i64::from(date.0[0].is_some()) - i64::from(date.0[1].is_some());
        match dates.iter().map(lead).sum() {
            0 => None,
            1.. => Some(Order::DayFirst),
            _ => Some(Order::MonthFirst),
        }
    }

    /// Whether a column such as 21-01-06, 21-01-11, … has the year first. It does if that reads every date, and
    /// each other order fails on one, jumps about where this one rises, or spreads them over more time.
    pub fn is_year_first(dates: impl Iterator<Item = Self> + Clone) -> bool {
        let dates = dates.filter(|date| date.is_date());
        // The less, the more plausible.
        let oddness = |order| {
            let days: Vec<f64> =
                dates.clone().map(|date| date.days(order)).collect::<Option<_>>()?;
            let span =
                days.iter().copied().reduce(f64::max)? - days.iter().copied().reduce(f64::min)?;
            Some((!days.is_sorted() && !days.iter().rev().is_sorted(), span))
        };
        // All in 2001 is rather the first of each month.
        let is_in_2001 = |date: Self| {
            date.days(Order::YearFirst).is_some_and(|days| written(days).starts_with("2001"))
        };
        oddness(Order::YearFirst).is_some_and(|own| {
            [Order::DayFirst, Order::MonthFirst]
                .into_iter()
                .filter_map(oddness)
                .all(|other| own < other)
                && !dates.clone().all(is_in_2001)
        })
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

/// A time with no date, such as 13:00 or 26:30:15.
pub fn clock(days: f64) -> String {
    let seconds = (days * 86_400.0).round() as i64;
    let text = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    text.strip_suffix(":00").unwrap_or(&text).to_owned()
}

/// The text before the time of day, and that time in hours.
fn split_time(text: &str) -> Option<(&str, f64)> {
    if let Some(colon) = text.find(':') {
        // The hour is the digits before the first colon.
        let date = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
        // With no date it may be a duration, and so longer than a day.
        let hours =
            time(&text[date.len()..], if date.is_empty() { LONGEST_DURATION } else { 24.0 });
        return Some((date, hours?));
    }
    match text.split_once('t') {
        // ISO's basic form, as in 20240331T103000Z.
        Some((date, clock))
            if date.len() == 8
                && clock.len() >= 6
                && clock.is_ascii()
                && date.parse::<u32>().is_ok() =>
        {
            Some((date, time(&format!("{}:{}:{}", &clock[..2], &clock[2..4], &clock[4..]), 24.0)?))
        }
        _ => Some((text, 0.0)),
    }
}

/// A date's days under each order. A time that stands alone is on day 0.
fn days(text: &str) -> Option<[Option<f64>; 3]> {
    let is_filler = |part: &str| {
        FILLERS.split(' ').any(|word| word == part || (part.len() >= 3 && word.starts_with(part)))
    };
    let mut parts: Vec<&str> = runs(text)
        .filter(|part| !is_filler(part))
        .map(|part| if part == "sept" { "sep" } else { part })
        .collect();
    let has_dots = text.contains('.') && parts.iter().all(|part| part.parse::<u32>().is_ok());
    match parts[..] {
        [] if text.is_empty() => return Some([Some(0.0); 3]),
        [all] if all.len() == 8 && all.is_ascii() => parts = vec![&all[..4], &all[4..6], &all[6..]],
        // Two numbers around a dot are a decimal.
        [_, _] if has_dots => return None,
        _ => {}
    }
    let first = |formats: &[&str]| formats.iter().find_map(|format| day(&parts, format));
    if let Some(day) = first(&FORMATS) {
        return Some([Some(day); 3]);
    }
    let [day_first, month_first, year_first] = ORDERED_FORMATS.map(first);
    // With dots the day comes first everywhere, and only dashes follow a short year.
    Some([
        day_first,
        if has_dots { day_first } else { month_first },
        year_first.filter(|_| text.contains('-')),
    ])
}

/// The day that these parts spell in this format. A month, a quarter or a week stands for its first day.
fn day(parts: &[&str], format: &str) -> Option<f64> {
    if format.split(' ').count() != parts.len() {
        return None;
    }
    let mut parsed = Parsed::new();
    for (part, field) in parts.iter().zip(format.split(' ')) {
        parse(&mut parsed, part, StrftimeItems::new(field))
            .ok()
            .filter(|()| field != "%y" || part.len() == 2)?;
    }
    if let Some(short) = parsed.year_mod_100() {
        parsed.set_year_div_100(if short < FIRST_OF_LAST_CENTURY { 20 } else { 19 }).ok()?;
    }
    if let Some(quarter) = parsed.quarter() {
        parsed.set_month((3 * quarter - 2).into()).ok()?;
    }
    // Each of these fails, and so changes nothing, where the text has given another value.
    _ = if parsed.isoweek().is_some() {
        parsed.set_weekday(Weekday::Mon)
    } else {
        parsed.set_day(1)
    };
    let date = parsed.to_naive_date().ok().filter(|date| YEARS.contains(&date.year()))?;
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
fn time(text: &str, most_hours: f64) -> Option<f64> {
    let (clock, rest) = text
        .split_at(text.find(|c: char| !matches!(c, '0'..='9' | ':' | '.')).unwrap_or(text.len()));
    let (words, zone) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
    let (mut hours, mut ahead) = (0.0, 0.0);
    for (part, unit) in clock.split(':').zip([1.0, 60.0, 3600.0]) {
        hours += part.parse::<f64>().ok().filter(|&value| value < 61.0 || unit == 1.0)? / unit;
    }
    for word in words.replace('.', "").split_whitespace() {
        match word {
            "am" | "pm" => hours = hours % 12.0 + if word == "pm" { 12.0 } else { 0.0 },
            _ => ahead = ZONES.iter().find(|(name, _)| *name == word)?.1,
        }
    }
    let offset = match zone.replace(':', "") {
        zone if zone.is_empty() => 0,
        zone => {
            zone.parse::<i32>().ok().filter(|_| zone.len() <= 5)?
                * if zone.len() <= 3 { 100 } else { 1 }
        }
    };
    (hours <= most_hours)
        .then_some(hours - ahead - f64::from(offset / 100) - f64::from(offset % 100) / 60.0)
}
