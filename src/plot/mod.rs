//! Pictures.

/// Told apart by most colour-blind eyes too. Regions take them in turn.
const PALETTE: [[u8; 3]; 8] = [
    [0, 114, 178],
    [230, 159, 0],
    [0, 158, 115],
    [204, 121, 167],
    [86, 180, 233],
    [213, 94, 0],
    [120, 94, 240],
    [140, 140, 40],
];

pub fn region_colour(region: usize) -> [u8; 3] {
    PALETTE[region % PALETTE.len()]
}
