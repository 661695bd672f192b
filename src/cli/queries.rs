//! Query files: a start and a goal on each line.

/// The two places of a line, or None for a blank line or a comment.
pub fn parse(line: &str) -> Option<Result<[String; 2], String>> {
    let mut words: Vec<String> = Vec::new();
    let mut rest = line.trim();
    // A name may begin with #, so after the first word a comment needs a space behind it.
    while !rest.is_empty()
        && !(rest.starts_with('#') && (words.len() != 1 || rest[1..].starts_with(' ')))
    {
        let quotes = [
            ('"', '"'),
            ('\'', '\''),
            ('“', '”'),
            ('‘', '’'),
            ('[', ']'),
            ('(', ')'),
        ];
        let (word, after) = match quotes
            .into_iter()
            .find_map(|(open, close)| Some((rest.strip_prefix(open)?, close)))
        {
            Some((inside, close)) => match inside.split_once(close) {
                Some(split) => split,
                None => return Some(Err(format!("the closing {close} is missing"))),
            },
            None => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
        };
        match words.last_mut() {
            // "1, 2, 3" is one position.
            Some(last)
                if last.strip_suffix(',').is_some_and(|head| {
                    head.split(',').all(|part| part.parse::<f64>().is_ok())
                }) =>
            {
                last.push_str(word)
            }
            _ => words.push(word.to_owned()),
        }
        rest = after.trim_start();
    }
    let count = words.len();
    let refusal = |_| {
        format!(
            "a query is FROM and TO with a space between, and this has {count} word(s); quote a name that has spaces"
        )
    };
    (count > 0).then(|| words.try_into().map_err(refusal))
}
