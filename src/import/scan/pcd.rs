//! The Point Cloud Library's PCD files.

use super::cloud::read_cloud;
use crate::{
    base::{file_error::Problem, geometry::Point},
    import::{building::Contents, options::ReadOptions},
};
use pcd_rs::{DataKind, DynReader, Field, PcdMeta};

/// The most that compressed data may unpack to, in bytes.
const LARGEST_UNPACKED: u64 = 1 << 30;

pub fn read_pcd(bytes: &[u8], options: &ReadOptions) -> Result<Contents, Problem> {
    let invalid = |error: pcd_rs::Error| Problem::whole(format!("not a valid PCD: {error}"));
    let mut data = bytes;
    let meta = PcdMeta::from_reader(&mut data).map_err(invalid)?;
    check_sizes(&meta, data)?;
    let column = |name: &str| {
        // The reader leaves padding out of its records.
        let mut fields = meta.field_defs.iter().filter(|field| !field.is_padding());
        let found = fields.position(|field| field.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Problem::whole(format!("the cloud has no field {name}")))
    };
    let columns = [column("x")?, column("y")?, column("z")?];
    let mut points = Vec::new();
    for record in DynReader::from_bytes(bytes).map_err(invalid)? {
        let fields = record.map_err(invalid)?.0;
        points.push(Point::from(columns.map(|column| {
            fields.get(column).and_then(value).unwrap_or(f64::NAN)
        })));
    }
    let viewpoint = Point::new(meta.viewpoint.tx, meta.viewpoint.ty, meta.viewpoint.tz);
    read_cloud(points, viewpoint, options)
}

fn value(field: &Field) -> Option<f64> {
    match field {
        Field::F32(values) => values.first().copied().map(f64::from),
        Field::F64(values) => values.first().copied(),
        Field::I16(values) => values.first().copied().map(f64::from),
        Field::I32(values) => values.first().copied().map(f64::from),
        _ => None,
    }
}

/// The reader trusts the sizes that the file states. `data` is all that follows the header.
fn check_sizes(meta: &PcdMeta, data: &[u8]) -> Result<(), Problem> {
    let field_sizes = meta
        .field_defs
        .iter()
        .map(|field| field.count.saturating_mul(field.kind.byte_size() as u64));
    let record = field_sizes.fold(0, u64::saturating_add);
    let unpacked = record.saturating_mul(meta.num_points);
    let word = |index: usize| {
        data.as_chunks()
            .0
            .get(index)
            .map(|&word| u64::from(u32::from_le_bytes(word)))
    };
    let is_whole = match meta.data {
        _ if meta.num_points == 0 => return Err(Problem::whole("the scan is empty")),
        _ if unpacked > LARGEST_UNPACKED => {
            return Err(Problem::whole(format!(
                "its points are over the limit of {} MiB",
                LARGEST_UNPACKED >> 20
            )));
        }
        DataKind::Ascii => true,
        DataKind::Binary => unpacked <= data.len() as u64,
        DataKind::BinaryCompressed => {
            word(0).is_some_and(|packed| packed < data.len() as u64) && word(1) == Some(unpacked)
        }
    };
    is_whole
        .then_some(())
        .ok_or_else(|| Problem::whole("the data is cut short, or does not match the header"))
}
