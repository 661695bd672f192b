//! What a mission asks for.

use crate::{base::geometry::Seconds, planner::Place};

/// The word for every region, on a map that has no region of that name.
pub const ALL_REGIONS: &str = "all";

/// A list of steps for [`Navigator::start_mission`](crate::Navigator::start_mission). `docs/missions.md` describes the file.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Mission {
    /// As it was written.
    pub(crate) text: String,
    /// Its path, for messages. Empty if it came from no file.
    pub(crate) file: String,
    pub(crate) rounds: Rounds,
    pub(crate) home: Option<Destination>,
    /// Never empty.
    pub(crate) steps: Vec<Step>,
}

impl Mission {
    pub(crate) fn home(&self) -> Option<&Place> {
        self.home.as_ref().map(|home| &home.place)
    }

    /// Whether it explores before it needs a map.
    pub(crate) fn begins_by_exploring(&self) -> bool {
        let mut tasks = self.steps.iter().map(|step| &step.task);
        matches!(
            tasks.find(|task| !matches!(task, Task::Wait)),
            Some(Task::Explore)
        )
    }

    pub(crate) fn inspects(&self) -> bool {
        self.steps
            .iter()
            .any(|step| matches!(step.task, Task::Inspect { .. }))
    }
}

impl From<Mission> for String {
    fn from(mission: Mission) -> String {
        mission.text
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rounds {
    Count(u64),
    Forever,
}

/// A place, and the line that names it.
#[derive(Clone, Debug)]
pub struct Destination {
    pub place: Place,
    pub line: usize,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub task: Task,
    /// How long to stay at each of its places.
    pub wait: Seconds,
    pub yaw: Option<f64>,
    pub tolerance: Option<f64>,
    /// The mission goes on if this fails.
    pub may_fail: bool,
}

#[derive(Clone, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Task {
    Go(Destination),
    /// In the cheapest order.
    Visit(Vec<Destination>),
    Wait,
    Explore,
    Inspect {
        /// Never empty. [`ALL_REGIONS`] alone stands for every one.
        regions: Vec<String>,
        spacing: f64,
        line: usize,
    },
}

impl Task {
    /// Its key in the file.
    pub fn name(&self) -> &'static str {
        self.into()
    }

    pub fn destinations(&self) -> &[Destination] {
        match self {
            Task::Go(destination) => std::slice::from_ref(destination),
            Task::Visit(destinations) => destinations,
            Task::Wait | Task::Explore | Task::Inspect { .. } => &[],
        }
    }
}
