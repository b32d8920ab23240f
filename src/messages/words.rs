//! How errors and notices spell things: names, numbers and long text.

const IS_PACKAGE: bool = cfg!(all(feature = "web", target_arch = "wasm32"));

/// A name from this crate's interface as its caller spells it: `min_sigma` in Rust, and `minSigma`
/// in the JavaScript package.
pub fn api_name(name: &str) -> String {
    if IS_PACKAGE { camel_case(name) } else { name.to_owned() }
}

/// The same for an error's `field`, which programs match on and so is in camel case everywhere. A field
/// that is not one name, such as a column in quotes, is left as it is.
pub fn own_name(field: &str) -> String {
    if IS_PACKAGE || !field.bytes().all(|c| c.is_ascii_alphabetic()) {
        return field.to_owned();
    }
    let spell = |(i, c): (usize, char)| match i > 0 && c.is_ascii_uppercase() {
        true => format!("_{}", c.to_ascii_lowercase()),
        false => c.to_string(),
    };
    field.char_indices().map(spell).collect()
}

pub fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().into_iter().map(str::to_owned);
    first.chain(words.map(|word| word[..1].to_ascii_uppercase() + &word[1..])).collect()
}

/// A number with all its digits, and with an exponent where it would need many zeros.
pub fn numeral(value: f64) -> String {
    match value.abs() {
        f64::INFINITY => value.to_string().replace("inf", "Infinity"),
        0.0 | 1e-6..1e21 => value.to_string(),
        _ => format!("{value:e}"),
    }
}

/// A share in whole per cent.
pub fn percent(share: f64) -> u64 {
    (100.0 * share).round() as u64
}

/// A count with commas between its thousands.
pub fn grouped(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}

/// The first `most` items, with commas between them.
pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut texts: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    texts.extend(items.next().map(|_| "…".to_owned()));
    texts.join(", ")
}

/// The start of `text`, so that a huge value cannot make a huge message.
pub fn excerpt(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A user's text as part of a message.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", excerpt(text, 56))
}

/// A user's text without its letter case, in any alphabet, and without the blanks around it.
/// It is in capitals, since a capital can have two small forms: Σ has σ and ς, and SS has ss and ß.
pub fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.trim().to_ascii_uppercase();
    }
    // An ö may be one character or two. JavaScript has the tables for that and for capitals, which are large to ship.
    #[cfg(all(feature = "web", target_arch = "wasm32"))]
    let capitals = String::from(js_sys::JsString::from(text).normalize("NFKC").to_upper_case());
    #[cfg(not(all(feature = "web", target_arch = "wasm32")))]
    let capitals = text.to_uppercase();
    capitals.trim().to_owned()
}

/// The name that a misspelt one was most likely meant to be.
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |name: &str| folded(&excerpt(name, 100));
    let name = plain(name);
    known.min_by_key(|other| strsim::osa_distance(&name, &plain(other)))
}

/// The names of columns that have none: the letter alone, or with each one's number.
pub fn numbered(letter: &str, count: usize) -> Vec<String> {
    let name = |k| if count == 1 { letter.to_owned() } else { format!("{letter}{k}") };
    (1..=count).map(name).collect()
}
