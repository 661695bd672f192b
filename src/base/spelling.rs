//! Wording shared by error messages.

/// Past this many candidates, looking for the nearest costs more than the hint is worth.
const MOST_CANDIDATES: usize = 50_000;
/// The same for pairs of letters compared, which bounds the time for long names: some milliseconds.
const MOST_PAIRS: usize = 3_000_000;

/// The most characters of a text to echo, and the most bytes of a word to find a hint for.
const LONGEST_QUOTE: usize = 80;
const LONGEST_WORD: usize = 100;
/// A hint may differ from the word by one edit for this many letters, up to [`MOST_EDITS`].
const LETTERS_PER_EDIT: usize = 3;
const MOST_EDITS: usize = 4;
const MOST_LISTED: usize = 8;

/// `'text'`, cut short and with control characters escaped, so that any input is safe to echo.
pub fn quoted(text: &str) -> String {
    let mut shown = String::new();
    for (count, letter) in text.chars().enumerate() {
        if count == LONGEST_QUOTE {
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
    nearest(word, candidates).map_or_else(String::new, |nearest| {
        format!("; did you mean {}?", quoted(nearest))
    })
}

/// The candidate that `word` is most likely a misspelling of, if any is near.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let allowed = word
        .chars()
        .count()
        .div_ceil(LETTERS_PER_EDIT)
        .clamp(1, MOST_EDITS);
    let word = word.to_lowercase();
    let distance_to = |candidate: &str| strsim::osa_distance(&word, &candidate.to_lowercase());
    candidates
        .into_iter()
        .take(MOST_CANDIDATES)
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= 2 * allowed)
        .take(MOST_PAIRS / word.len().max(1).pow(2))
        .map(|candidate| (distance_to(candidate), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, nearest)| nearest)
}

/// The first few of `items`, and how many more there are.
pub fn listed(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    listed_as(items, |item| item.as_ref().to_owned())
}

/// The same, spelling out only those that are shown.
pub fn listed_as<T>(items: impl IntoIterator<Item = T>, spell: impl Fn(T) -> String) -> String {
    let mut items = items.into_iter();
    let shown: Vec<String> = items.by_ref().take(MOST_LISTED).map(spell).collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
