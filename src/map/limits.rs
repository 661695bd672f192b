//! The bounds on the size of a map.

/// How large a map may be. Anything larger is refused before the costly work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The size of the file: 128 MiB by default.
    pub bytes: usize,
    /// The number of path nodes: 2 million by default.
    pub nodes: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            bytes: 128 << 20,
            nodes: 2_000_000,
        }
    }
}
