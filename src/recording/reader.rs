//! Reads a recording from its start, for as far as it goes.

use super::format::{FORMAT, HEADER_KEY, Header, METADATA, Topic};
use crate::base::file_error::FileError;
use mcap::{
    records::Record,
    sans_io::linear_reader::{LinearReadEvent, LinearReader, LinearReaderOptions},
};
use rustc_hash::FxHashMap;
use std::{
    fmt::Display,
    fs::File,
    io::{BufReader, Read},
    path::{Path, PathBuf},
};

/// The largest map fits in a record of this many bytes.
const LARGEST_RECORD: usize = 256 << 20;

pub fn is_mcap(path: &Path) -> bool {
    let mut start = [0; 8];
    let has_magic = path.is_file()
        && File::open(path)
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok()
        && start == mcap::MAGIC;
    has_magic
        || path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("mcap"))
}

pub struct RecordingReader {
    pub header: Header,
    path: PathBuf,
    records: Records,
    topics: FxHashMap<u16, Topic>,
}

struct Records {
    file: BufReader<File>,
    parser: LinearReader,
    /// The file's last record has been read.
    is_whole: bool,
}

impl Records {
    /// None at the end, or where the file breaks off or is damaged.
    fn next(&mut self) -> Option<Record<'static>> {
        loop {
            match self.parser.next_event()?.ok()? {
                LinearReadEvent::ReadRequest(count) => {
                    let count = self.file.read(self.parser.insert(count)).ok()?;
                    self.parser.notify_read(count);
                }
                LinearReadEvent::Record { opcode, data } => {
                    let record = mcap::parse_record(opcode, data).ok()?.into_owned();
                    self.is_whole |= matches!(record, Record::DataEnd(_));
                    return Some(record);
                }
            }
        }
    }

    /// It follows MCAP's own header.
    fn header(&mut self) -> Option<serde_json::Value> {
        self.next()?;
        match self.next()? {
            Record::Metadata(found) if found.name == METADATA => {
                serde_json::from_str(found.metadata.get(HEADER_KEY)?).ok()
            }
            _ => None,
        }
    }
}

impl RecordingReader {
    pub fn open(path: &Path) -> Result<RecordingReader, FileError> {
        let file = File::open(path)
            .map_err(|error| FileError::io(path, format!("cannot be read: {error}")))?;
        let options = LinearReaderOptions::default()
            .with_prevalidate_chunk_crcs(true)
            .with_record_length_limit(LARGEST_RECORD);
        let mut records = Records {
            file: BufReader::new(file),
            parser: LinearReader::new_with_options(options),
            is_whole: false,
        };
        let foreign = || {
            FileError::whole(
                path,
                "this is not a recording of hover_nav, or it breaks off before the flight begins",
            )
        };
        let header = records.header().ok_or_else(foreign)?;
        if header["format"] != FORMAT {
            let cause = format!(
                "unknown recording format {}; this program reads format {FORMAT}",
                header["format"]
            );
            return Err(FileError::whole(path, cause));
        }
        Ok(RecordingReader {
            header: serde_json::from_value(header).map_err(|_| foreign())?,
            path: path.to_owned(),
            records,
            topics: FxHashMap::default(),
        })
    }

    /// Those of topics that this release does not know are passed over.
    pub fn next_message(&mut self) -> Option<(Topic, Vec<u8>)> {
        while !self.records.is_whole {
            match self.records.next()? {
                Record::Channel(channel) => self
                    .topics
                    .extend(channel.topic.parse().ok().map(|topic| (channel.id, topic))),
                Record::Message { header, data } => {
                    if let Some(&topic) = self.topics.get(&header.channel_id) {
                        return Some((topic, data.into_owned()));
                    }
                }
                _ => {}
            }
        }
        None
    }

    /// Whether the file ended as it should. This is known once all its messages have been read.
    pub fn is_whole(&self) -> bool {
        self.records.is_whole
    }

    pub fn refusal(&self, cause: impl Into<String>) -> FileError {
        FileError::whole(&self.path, cause)
    }

    pub fn unreadable(&self, topic: Topic, cause: impl Display) -> FileError {
        self.refusal(format!(
            "a message on `{}` cannot be read: {cause}",
            <&str>::from(topic)
        ))
    }
}
