//! A floor plan as map_server reads it: a YAML file, and the image that it names.

use super::{
    building::Contents,
    options::{ReadOptions, Unknown},
    source::{Source, read_image},
    voxels::{Occupancy, Voxels},
};
use crate::{
    base::{
        document::{Document, Value},
        file_error::{FileError, Problem},
        geometry::{Bounds, Point, Pose, Vector, level_pose, yaw_of},
        reader::Reader,
        scalar::{flag, number, positive},
        spelling::quoted,
    },
    world::Solid,
};
use image::Rgba;
use std::path::PathBuf;

const LARGEST_IMAGE: usize = 512 << 20;
/// Of the floor, the ceiling and the wall round the image, m.
const SHELL: f64 = 0.2;
/// map_saver's own, for a file that gives none.
const DEFAULT_FREE: f64 = 0.196;
const DEFAULT_OCCUPIED: f64 = 0.65;
/// In `raw` mode a pixel is a percentage, and anything higher is unknown.
const RAW_FULL: f64 = 100.0;
const WHITE: f64 = 255.0;
/// map_saver writes this for what was not seen, beside a `free_thresh` that may make it free.
const UNSEEN_GREY: u8 = 205;

#[derive(Clone, Copy, PartialEq)]
enum PixelMode {
    Trinary,
    Scale,
    Raw,
}

struct Description {
    image: PathBuf,
    resolution: f64,
    /// Of the image's lower left corner.
    origin: Pose,
    mode: PixelMode,
    is_negated: bool,
    free: f64,
    occupied: f64,
}

pub fn read(source: &Source, options: &ReadOptions) -> Result<Contents, FileError> {
    let plan = describe(source).map_err(|problems| FileError::new(&source.path, problems))?;
    let image = read_image(&plan.image, LARGEST_IMAGE)?.into_rgba8();
    let unknown_is_free = options.unknown == Some(Unknown::Free);
    let height = options.ceiling();
    let step = Vector::new(plan.resolution, plan.resolution, height);
    let size = [image.width() as usize, image.height() as usize, 1];
    let mut voxels = Voxels::new(Point::origin(), step, size, false);
    let mut has_free = false;
    let seen = image.enumerate_pixels().filter_map(|(column, row, pixel)| {
        // The image's first row is the top.
        let place = [column as usize, size[1] - 1 - row as usize, 0];
        let occupancy = plan.occupancy(pixel, unknown_is_free);
        let is_blocked = occupancy.is_blocked(unknown_is_free);
        voxels.set(place, is_blocked);
        has_free |= !is_blocked;
        let corner = Point::new(place[0] as f64, place[1] as f64, 0.0) * plan.resolution;
        (occupancy != Occupancy::Unknown).then_some([corner, corner + step])
    });
    let known = Bounds::around(seen.flatten())
        .filter(|_| has_free)
        .ok_or_else(|| {
            source.error(Problem::whole(
                "no pixel of its image is free; check negate and free_thresh, or give --unknown free",
            ))
        })?;
    let mut solids = voxels.into_solids();
    let far = Point::from(Vector::from(size.map(|count| count as f64)).component_mul(&step));
    let middle = plan.origin * (far / 2.0);
    solids.extend(shell(far));
    Ok(Contents {
        solids: solids
            .into_iter()
            .map(|solid| solid.moved(&plan.origin))
            .collect(),
        known: Bounds::around(known.corners().map(|corner| plan.origin * corner)),
        plan_box: Some(Bounds {
            min: middle - far.coords / 2.0,
            max: middle + far.coords / 2.0,
            yaw: yaw_of(&plan.origin),
        }),
        files: vec![plan.image],
        ..Contents::default()
    })
}

/// Six slabs round the box from the origin to `far`.
fn shell(far: Point) -> impl Iterator<Item = Solid> {
    let outer = Bounds::new(Point::origin(), far).grown(SHELL);
    (0..3).flat_map(move |axis| {
        let mut low = outer;
        let mut high = outer;
        low.max[axis] = 0.0;
        high.min[axis] = far[axis];
        [low, high].map(|slab| Solid::block(slab.min, slab.max))
    })
}

impl Description {
    fn occupancy(
        &self,
        &Rgba([red, green, blue, alpha]): &Rgba<u8>,
        unknown_is_free: bool,
    ) -> Occupancy {
        let shade = (f64::from(red) + f64::from(green) + f64::from(blue)) / 3.0;
        let is_unseen = [red, green, blue] == [UNSEEN_GREY; 3] && !self.is_negated;
        let share = match self.mode {
            PixelMode::Raw if shade.round() > RAW_FULL => return Occupancy::Unknown,
            PixelMode::Raw => shade / RAW_FULL,
            PixelMode::Trinary if is_unseen && !unknown_is_free => return Occupancy::Unknown,
            _ if alpha < u8::MAX => return Occupancy::Unknown,
            _ if self.is_negated => shade / WHITE,
            _ => 1.0 - shade / WHITE,
        };
        if share > self.occupied {
            Occupancy::Occupied
        } else if share < self.free {
            Occupancy::Free
        } else {
            Occupancy::Unknown
        }
    }
}

fn describe(source: &Source) -> Result<Description, Vec<Problem>> {
    let text = source.text().map_err(|problem| vec![problem])?;
    let document = Document::parse(&text, 0).map_err(|problem| vec![problem])?;
    let mut reader = Reader::default();
    let description = read_fields(source, document.root(), &mut reader);
    reader.finish()?;
    description.ok_or_else(|| {
        vec![Problem::whole(
            "a floor plan needs image, resolution and origin",
        )]
    })
}

fn read_fields(source: &Source, root: Value, reader: &mut Reader) -> Option<Description> {
    let keys = [
        "image",
        "resolution",
        "origin",
        "mode",
        "negate",
        "free_thresh",
        "occupied_thresh",
    ];
    let [image, resolution, origin, mode, negate, free, occupied] =
        reader.fields_among_others(root, "the floor plan", keys, 3);
    let image = reader.scalar(image, "image", |name| Ok(source.folder().join(name)));
    let resolution = reader.scalar(resolution, "resolution", positive);
    let origin = origin.and_then(|origin| reader.position(origin, "origin"));
    let mode = reader.scalar(mode, "mode", parse_mode);
    let is_negated = reader.scalar(negate, "negate", flag);
    let free = reader.scalar(free, "free_thresh", share);
    let occupied = reader.scalar(occupied, "occupied_thresh", share);
    // Its third number is a yaw.
    let [x, y, yaw] = origin?.into();
    Some(Description {
        image: image?,
        resolution: resolution?,
        origin: level_pose(Point::new(x, y, 0.0), yaw),
        mode: mode.unwrap_or(PixelMode::Trinary),
        is_negated: is_negated.unwrap_or(false),
        free: free.unwrap_or(DEFAULT_FREE),
        occupied: occupied.unwrap_or(DEFAULT_OCCUPIED),
    })
}

fn share(text: &str) -> Result<f64, String> {
    Some(number(text)?)
        .filter(|value| (0.0..=1.0).contains(value))
        .ok_or_else(|| "must be 0 to 1".to_owned())
}

fn parse_mode(text: &str) -> Result<PixelMode, String> {
    match text.trim().to_lowercase().as_str() {
        "trinary" => Ok(PixelMode::Trinary),
        "scale" => Ok(PixelMode::Scale),
        "raw" => Ok(PixelMode::Raw),
        _ => Err(format!("is trinary, scale or raw, not {}", quoted(text))),
    }
}
