//! The plain layout in which maps are written, as events, several times as fast as by a parser of all YAML.
//!
//! It is blocks set off by spaces, whose values each fit on a line: words, numbers, text in double quotes
//! with no escapes, and brackets of those. Whole lines may be comments. All of it is ASCII.

use super::events::{Event, Shape, Token};

/// YAML bounds the length of a key.
const LONGEST_SCALAR: usize = 512;

/// Gives `take` each event. None as soon as `source` proves not to be plain, or `take` gives None.
pub fn read<'a>(source: &'a str, take: impl FnMut(Event<'a>) -> Option<()>) -> Option<()> {
    let mut cursor = Cursor {
        source,
        at: 0,
        line: 1,
        line_start: 0,
        take,
    };
    cursor.skip_to_content()?;
    cursor.block()?;
    cursor.column().is_none().then_some(())
}

struct Cursor<'a, F> {
    source: &'a str,
    at: usize,
    line: usize,
    line_start: usize,
    take: F,
}

fn is_printable(byte: u8) -> bool {
    matches!(byte, b' '..=b'~')
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'-' | b'+')
}

impl<'a, F: FnMut(Event<'a>) -> Option<()>> Cursor<'a, F> {
    fn rest(&self) -> &'a [u8] {
        &self.source.as_bytes()[self.at..]
    }

    /// None at the end.
    fn column(&self) -> Option<usize> {
        (self.at < self.source.len()).then(|| self.at - self.line_start)
    }

    fn eat(&mut self, text: &[u8]) -> bool {
        let is_there = self.rest().starts_with(text);
        if is_there {
            self.at += text.len();
        }
        is_there
    }

    fn skip(&mut self, is_skipped: impl Fn(u8) -> bool) {
        let bytes = self.rest().iter();
        self.at += bytes.take_while(|&&byte| is_skipped(byte)).count();
    }

    fn eat_line_end(&mut self) -> bool {
        let is_there = self.eat(b"\n") || self.eat(b"\r\n");
        if is_there {
            self.line += 1;
            self.line_start = self.at;
        }
        is_there
    }

    /// From the start of a line, past indents, comments and blank lines.
    fn skip_to_content(&mut self) -> Option<()> {
        loop {
            self.skip(|byte| byte == b' ');
            if self.eat(b"#") {
                self.skip(is_printable);
                self.end_line()?;
            } else if !self.eat_line_end() {
                return Some(());
            }
        }
    }

    fn end_line(&mut self) -> Option<()> {
        (self.eat_line_end() || self.rest().is_empty()).then_some(())
    }

    fn next_line(&mut self) -> Option<()> {
        self.end_line()?;
        self.skip_to_content()
    }

    fn is_at_item(&self) -> bool {
        self.rest().starts_with(b"- ")
    }

    /// The length of the scalar that begins here, with any quotes.
    fn scalar_length(&self) -> Option<usize> {
        let length = match self.rest() {
            [b'"', inside @ ..] => {
                let is_text = |&byte: &u8| is_printable(byte) && byte != b'"' && byte != b'\\';
                let length = inside.iter().position(|byte| !is_text(byte))?;
                (inside[length] == b'"').then_some(length + 2)?
            }
            word @ ([b'-', b'0'..=b'9', ..] | [b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z', ..]) => {
                word.iter().take_while(|&&byte| is_in_word(byte)).count()
            }
            _ => return None,
        };
        (length <= LONGEST_SCALAR).then_some(length)
    }

    fn emit(&mut self, shape: Shape, text: &'a str, length: usize) -> Option<()> {
        (self.take)(Event::Value(Token {
            shape,
            text: text.into(),
            anchor: 0,
            line: self.line,
            span: self.at..self.at + length,
        }))
    }

    fn scalar(&mut self) -> Option<()> {
        let length = self.scalar_length()?;
        let text = &self.source[self.at..self.at + length];
        match text.strip_prefix('"') {
            Some(quoted) => self.emit(Shape::Quoted, &quoted[..length - 2], length)?,
            None => self.emit(Shape::Plain, text, length)?,
        }
        self.at += length;
        Some(())
    }

    /// A value that ends on this line.
    fn inline(&mut self) -> Option<()> {
        let (shape, closer) = match self.rest().first()? {
            b'[' => (Shape::List, b"]"),
            b'{' => (Shape::Mapping, b"}"),
            _ => return self.scalar(),
        };
        self.emit(shape, "", 0)?;
        self.at += 1;
        let mut is_first = true;
        while !self.eat(closer) {
            if !is_first {
                self.eat(b",").then_some(())?;
                self.eat(b" ");
            }
            if shape == Shape::Mapping {
                self.scalar()?;
                self.eat(b": ").then_some(())?;
            }
            self.inline()?;
            is_first = false;
        }
        (self.take)(Event::End)
    }

    /// A value, with all the lines that belong to it.
    fn block(&mut self) -> Option<()> {
        let is_key = |length| self.rest().get(length) == Some(&b':');
        if self.is_at_item() {
            self.list()
        } else if self.scalar_length().is_some_and(is_key) {
            self.mapping()
        } else {
            self.inline()?;
            self.next_line()
        }
    }

    fn list(&mut self) -> Option<()> {
        let column = self.column();
        self.emit(Shape::List, "", 0)?;
        while self.column() == column && self.eat(b"- ") {
            self.block()?;
        }
        (self.take)(Event::End)
    }

    fn mapping(&mut self) -> Option<()> {
        let column = self.column();
        self.emit(Shape::Mapping, "", 0)?;
        while self.column() == column {
            self.scalar()?;
            self.eat(b":").then_some(())?;
            if self.eat(b" ") {
                self.inline()?;
                self.next_line()?;
            } else {
                self.next_line()?;
                let is_nested = self.column() > column;
                let is_list = self.column() == column && self.is_at_item();
                (is_nested || is_list).then_some(())?;
                self.block()?;
            }
        }
        (self.take)(Event::End)
    }
}

#[cfg(test)]
mod tests {
    use super::{super::yaml, *};
    use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

    const MAP: &str = "# A map\nversion: 1\nregions:\n- name: \"a, b\"\n  nodes:\n    n-1: [0,-1.5, 2e+3]\r\n\n\
        \x20   n2: {x: 1, y: 2, z: 3}\n  links:\n    - [n-1, n2]\n    - {between: [n2, n2], cost: 1}\n  items: {}\n\
        pipes:\n  # None yet\n  - - a\n    - []\n";

    /// All of an event that a document keeps.
    fn summary(event: Event) -> String {
        match event {
            Event::End => "end".to_owned(),
            Event::Value(token) => {
                let span = (token.shape == Shape::Plain).then_some(token.span);
                format!("{:?} {} {} {span:?}", token.shape, token.text, token.line)
            }
        }
    }

    fn plain_events(source: &str) -> Option<Vec<String>> {
        let mut events = Vec::new();
        read(source, |event| {
            events.push(summary(event));
            Some(())
        })?;
        Some(events)
    }

    #[test]
    fn whatever_it_takes_it_reads_as_the_full_parser_does() {
        const LETTERS: &[u8] = b"  \n\n\r\t-:,[]{}\"'#&*!|>?%\\.a1";
        assert!(plain_events(MAP).is_some() && plain_events(MAP.trim_end()).is_some());
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut taken = 0;
        for _ in 0..50_000 {
            let mut source = MAP.to_owned();
            for _ in 0..rng.random_range(1..4) {
                let at = rng.random_range(0..source.len());
                if rng.random_bool(0.5) {
                    source.drain(at..source.len().min(at + rng.random_range(1..4)));
                } else {
                    source.insert(at, LETTERS[rng.random_range(0..LETTERS.len())].into());
                }
            }
            if let Some(events) = plain_events(&source) {
                let full = yaml::events(&source).map(|event| event.ok().map(summary));
                assert_eq!(Some(events), full.collect(), "{source}");
                taken += 1;
            }
        }
        assert!(taken > 2000, "{taken}");
    }
}
