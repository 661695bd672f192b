//! Wording shared by error messages.

/// Past this many candidates, looking for the nearest costs more than the hint is worth.
const MOST_CANDIDATES: usize = 50_000;
/// The same for pairs of letters compared, which bounds the time for long names: some milliseconds.
const MOST_PAIRS: usize = 3_000_000;

/// `'text'`, cut short and with control characters escaped, so that any input is safe to echo.
pub fn quoted(text: &str) -> String {
    let mut shown = String::new();
    for (count, letter) in text.chars().enumerate() {
        if count == 80 {
            shown.push_str("...");
            break;
        } else if letter.is_control() || matches!(letter, '\u{a0}' | '\u{200b}' | '\u{feff}') {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    format!("'{shown}'")
}

/// `; did you mean 'x'?` for the candidate nearest to `word`, or nothing if none is near.
pub fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    if word.len() > 100 {
        return String::new();
    }
    let (word, allowed) = (word.to_lowercase(), word.chars().count().div_ceil(3).clamp(1, 4));
    candidates
        .into_iter()
        .take(MOST_CANDIDATES)
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= 2 * allowed)
        .take(MOST_PAIRS / word.len().max(1).pow(2))
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map_or_else(String::new, |(_, nearest)| format!("; did you mean {}?", quoted(nearest)))
}

/// The first few of `items`, and how many more there are.
pub fn listed(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut items = items.into_iter();
    let shown: Vec<String> = items.by_ref().take(8).map(|item| item.as_ref().to_owned()).collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
