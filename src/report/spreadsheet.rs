//! The findings as CSV.

use super::findings::Finding;

const COLUMNS: [&str; 14] = [
    "number",
    "region",
    "kind",
    "opening",
    "change",
    "x",
    "y",
    "z",
    "size_x",
    "size_y",
    "size_z",
    "uncertainty",
    "touches",
    "present",
];
/// Excel reads a file as UTF-8 only if it begins with this.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn spreadsheet(findings: &[Finding]) -> Result<Vec<u8>, csv::Error> {
    let mut bytes = Vec::from(BYTE_ORDER_MARK);
    let mut writer = csv::WriterBuilder::new()
        .has_headers(false)
        // A spreadsheet that splits at semicolons or tabs must not find a formula inside a name either.
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(&mut bytes);
    writer.write_record(COLUMNS)?;
    for finding in findings {
        let difference = finding.difference;
        writer.serialize((
            finding.number,
            as_text(finding.region_name),
            difference.kind,
            difference.name.as_deref().map(as_text),
            finding.change.map(|change| change.to_string()),
            difference.position,
            [0, 1, 2].map(|axis| difference.size.map(|size| size[axis])),
            difference.uncertainty,
            difference.touches,
            finding.is_present(),
        ))?;
    }
    writer.flush()?;
    drop(writer);
    Ok(bytes)
}

/// A name that does not begin with a letter could be taken for a formula, a number or a date. An apostrophe keeps it text.
fn as_text(name: &str) -> String {
    if name.starts_with(char::is_alphabetic) {
        name.to_owned()
    } else {
        format!("'{name}")
    }
}
