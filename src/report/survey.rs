//! A mission's inspections, laid on the walls of their map.

use crate::{
    base::{geometry::Point, point_index::PointIndex, spelling::quoted},
    map::{Map, RegionId, WallSample},
    mission::{InspectionReport, SavedReport},
};

/// Walls are sampled this finely, m, or more coarsely where that would give more than so many samples.
const FINEST_STEP: f64 = 0.1;
const MOST_SAMPLES: f64 = 30_000.0;
/// A first, coarse sampling finds the area, m.
const COARSE_STEP: f64 = 1.0;
/// A report is of this map if this share of its touches is this near to its walls, m.
const FITTING_SHARE: f64 = 0.8;
const FITTING: f64 = 0.3;
/// It must also agree with the map on each region's area, within this share. A learned region is cut afresh when it is saved.
const AREA_TOLERANCE: f64 = 0.1;

#[derive(Debug)]
pub struct Survey<'a> {
    pub report: &'a SavedReport,
    /// The newest inspection of each region, in the order in which they were first inspected.
    pub regions: Vec<SurveyedRegion>,
}

#[derive(Debug)]
pub struct SurveyedRegion {
    pub id: RegionId,
    pub inspection: InspectionReport,
    /// Whether its step did all that it had to, so that the doors were tried too.
    pub is_finished: bool,
    pub walls: Vec<WallSample>,
    /// How far apart those are at most, m.
    pub step: f64,
    wall_index: PointIndex<usize>,
    touches: PointIndex<()>,
}

impl<'a> Survey<'a> {
    /// The error says why `report` cannot be of `map`.
    pub fn new(map: &Map, report: &'a SavedReport) -> Result<Survey<'a>, String> {
        let mut newest: Vec<(&InspectionReport, bool)> = Vec::new();
        for step in &report.steps {
            let Some(inspection) = &step.inspection else {
                continue;
            };
            let entry = (inspection, step.message.is_none());
            match newest
                .iter_mut()
                .find(|(other, _)| other.region == inspection.region)
            {
                Some(older) => *older = entry,
                None => newest.push(entry),
            }
        }
        let regions = newest
            .into_iter()
            .map(|(inspection, is_finished)| SurveyedRegion::new(map, inspection, is_finished));
        Ok(Survey {
            report,
            regions: regions.collect::<Result<_, _>>()?,
        })
    }

    pub fn region(&self, id: RegionId) -> Option<&SurveyedRegion> {
        self.regions.iter().find(|region| region.id == id)
    }
}

impl SurveyedRegion {
    fn new(
        map: &Map,
        inspection: &InspectionReport,
        is_finished: bool,
    ) -> Result<SurveyedRegion, String> {
        let name = quoted(&inspection.region);
        let id = map
            .regions()
            .find(|&region| map.region_name(region) == inspection.region)
            .ok_or_else(|| format!("the map has no region {name}"))?;
        let rough_area = area_of(&map.wall_samples(id, COARSE_STEP));
        let step = (rough_area / MOST_SAMPLES).sqrt().max(FINEST_STEP);
        let walls = map.wall_samples(id, step);
        if walls.is_empty() {
            return Err(format!("the map has no walls for {name}"));
        }
        let touches = inspection.touched.iter().map(|&point| (point.into(), ()));
        let mut region = SurveyedRegion {
            id,
            inspection: inspection.clone(),
            is_finished,
            wall_index: walls.iter().map(|wall| wall.point).zip(0..).collect(),
            walls,
            step,
            touches: touches.collect(),
        };
        region.check_fit(map)?;
        if inspection.area == 0.0 {
            region.measure();
        }
        Ok(region)
    }

    fn check_fit(&self, map: &Map) -> Result<(), String> {
        let inspection = &self.inspection;
        let name = quoted(&inspection.region);
        let area = area_of(&self.walls);
        let is_comparable = inspection.area > 0.0 && !map.region(self.id).is_learned;
        if is_comparable && (area / inspection.area - 1.0).abs() > AREA_TOLERANCE {
            return Err(format!(
                "{name} has {area:.0} m² of wall on the map, and {:.0} m² in the report",
                inspection.area
            ));
        }
        let is_on_wall = |&point: &Point| map.surfaces().within(point, FITTING).next().is_some();
        let share = self.touches.points().filter(is_on_wall).count() as f64
            / inspection.touched.len() as f64;
        if share < FITTING_SHARE && !inspection.pose_too_unsure {
            return Err(format!(
                "only {:.0}% of the touches in {name} lie on the map's walls",
                100.0 * share
            ));
        }
        Ok(())
    }

    /// For a report that gives no area, whose coverage may leave walls out.
    fn measure(&mut self) {
        let covered = self.walls.iter().filter(|wall| self.is_covered(wall.point));
        let covered_area: f64 = covered.map(|wall| wall.area).sum();
        self.inspection.area = area_of(&self.walls);
        self.inspection.coverage = covered_area / self.inspection.area;
    }

    /// Whether a point of the wall is within the spacing of a touch.
    pub fn is_covered(&self, point: Point) -> bool {
        self.touches.has_any(point, self.inspection.spacing)
    }

    pub fn walls_nearest_first(&self, point: Point) -> impl Iterator<Item = &WallSample> {
        let nearest = self.wall_index.nearest_first(point);
        nearest.map(|(_, index)| &self.walls[index])
    }
}

fn area_of(walls: &[WallSample]) -> f64 {
    walls.iter().map(|wall| wall.area).sum()
}
