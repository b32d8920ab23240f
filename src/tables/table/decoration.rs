//! What may stand around a number without changing it: a currency, a per cent sign, a statistical flag.

use std::collections::HashSet;
use std::sync::LazyLock;

const BLANKS: [char; 3] = [' ', '\u{a0}', '\u{202f}'];
/// Currencies that are written in letters. Any three capitals would also take "INV 1001" for a number.
const CODES: &str = "USD EUR GBP JPY CNY RMB CHF CAD AUD NZD HKD SGD TWD KRW INR IDR MYR THB VND PHP PKR BDT LKR SEK NOK DKK \
    ISK PLN CZK HUF RON BGN RSD UAH RUB KZT TRY ILS AED SAR QAR KWD EGP MAD ZAR NGN KES GHS BRL MXN ARS CLP COP PEN UYU BTC \
    kr kr. Kr zł Kč Ft lei лв руб руб. грн Fr. Rs Rs. Rp RM TL 元 円 원";

fn is_currency_sign(c: char) -> bool {
    matches!(c, '$' | '¢'..='¥' | '֏' | '؋' | '৳' | '฿' | '៛' | '\u{20a0}'..='\u{20cf}' | '﷼' | '＄' | '￠' | '￡' | '￥' | '￦')
}

/// A sign, perhaps after its country as in R$, or a code.
fn is_currency(text: &str) -> bool {
    static KNOWN: LazyLock<HashSet<&str>> = LazyLock::new(|| CODES.split_whitespace().collect());
    let country = text.strip_suffix(is_currency_sign);
    country.is_some_and(|country| {
        country.len() <= 3 && country.bytes().all(|b| b.is_ascii_uppercase())
    }) || KNOWN.contains(text)
}

/// A currency, or the per cent sign.
pub fn is_sign(text: &str) -> bool {
    text == "%" || is_currency(text)
}

/// A star or a dagger, or Eurostat's letters, which come in alphabetical order: p, (e), ep.
fn is_flag(text: &str) -> bool {
    let letters = text.trim_matches(['(', ')', '[', ']']).as_bytes();
    let are_letters =
        letters.iter().all(|b| b"bcdefnprsuz".contains(b)) && letters.is_sorted_by(|a, b| a < b);
    !letters.is_empty() && (are_letters || text.chars().all(|c| matches!(c, '*' | '†' | '‡')))
}

/// `text` without its flag. Letters are only a flag after a blank.
pub fn without_flag(text: &str) -> &str {
    let rest =
        text.rsplit_once(BLANKS).filter(|(_, flag)| is_flag(flag)).map_or(text, |(rest, _)| rest);
    Some(rest.trim_end_matches(['*', '†', '‡', ' ']))
        .filter(|rest| !rest.is_empty())
        .unwrap_or(text)
}

/// The number with its sign, and the currency or per cent sign that stood beside it. 12% is 12.
pub fn undecorated(text: &str) -> Option<(String, &str)> {
    // A Chinese keyboard types full-width digits.
    let is_digit = |c: char| matches!(c, '0'..='9' | '０'..='９');
    let text = without_flag(text);
    let (first, last) = (text.find(is_digit)?, text.rfind(is_digit)?);
    let end = last + text[last..].chars().next()?.len_utf8();
    let is_part = |c: char| {
        matches!(c, '-' | '+' | '−' | '–' | '－' | '(' | ')' | ',') || BLANKS.contains(&c)
    };
    let [before, after] = [&text[..first], &text[end..]]
        .map(|side| Some(side.trim_matches(is_part)).filter(|unit| *unit != "."));
    let before =
        before.map(|unit| unit.strip_suffix('.').filter(|_| !is_currency(unit)).unwrap_or(unit));
    let unit = match (before.unwrap_or(""), after.unwrap_or("")) {
        ("", "") => "",
        ("", unit) | (unit, "") if is_sign(unit) => unit,
        _ => return None,
    };
    let narrow = |c: char| {
        if matches!(c, '－' | '．' | '０'..='９') {
            char::from((u32::from(c) - 0xfee0) as u8)
        } else {
            c
        }
    };
    let bare = |side: &str| side.replacen(unit, "", 1).replace(BLANKS, "");
    Some((
        [&bare(&text[..first]), &text[first..end], &bare(&text[end..])]
            .concat()
            .chars()
            .map(narrow)
            .collect(),
        unit,
    ))
}

/// Whether a word is a number but for a sign that another encoding has garbled, as £ from Windows-1252 is.
pub fn is_garbled_number(text: &str) -> bool {
    let is_number = |c: char| !c.is_ascii() || c.is_ascii_digit() || "+-.,' ".contains(c);
    text.contains([char::REPLACEMENT_CHARACTER, 'Â', 'â'])
        && text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(is_number)
}

/// Whether another encoding has garbled it: Zürich as Z\u{fffd}rich, or as ZÃ¼rich.
pub fn is_garbled(text: &str) -> bool {
    let is_split_letter = |(first, second)| first == 'Ã' && ('\u{a0}'..='¿').contains(&second);
    !text.is_ascii()
        && (text.contains(char::REPLACEMENT_CHARACTER)
            || text.chars().zip(text.chars().skip(1)).any(is_split_letter))
}
