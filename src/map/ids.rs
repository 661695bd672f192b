//! The numbers by which the parts of a map are known.

/// A path node or a pipe of one [`Map`](crate::Map). It means nothing to another map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

/// A region of one [`Map`](crate::Map). It means nothing to another map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegionId(pub(crate) u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(pub u32);

impl NodeId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl RegionId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}
