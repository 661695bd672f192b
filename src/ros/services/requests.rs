//! Places, goals and options, as messages give them.

use crate::{
    base::{
        failure::{Failure, invalid},
        geometry::yaw_of,
    },
    behavior::{Goal, Mode},
    navigator::Navigator,
    planner::{Options, Place},
    ros::convert,
};
use r2r::{
    geometry_msgs::msg::PoseStamped,
    hover_nav::{action::Navigate, msg},
};

/// The fields that `PlanRoute` and `Navigate` share.
pub struct OptionFields<'a> {
    pub method: &'a str,
    pub environments: &'a [String],
    pub prefer: &'a [msg::Preference],
    pub closed: &'a [String],
    pub closed_links: &'a [msg::Link],
    pub radius: f64,
}

impl OptionFields<'_> {
    /// With `defaults` for those left unset.
    pub fn over(&self, defaults: &Options) -> Result<Options, Failure> {
        let mut options = defaults.clone();
        if !self.method.is_empty() {
            options.method = self.method.parse()?;
        }
        if !self.environments.is_empty() {
            options.environments = self.environments.to_vec();
        }
        if self.radius != 0.0 {
            options.radius = self.radius;
        }
        options.prefer = self
            .prefer
            .iter()
            .map(|preference| (preference.item.clone(), preference.bonus))
            .collect();
        options.closed = convert::closures(self.closed, self.closed_links);
        Ok(options)
    }
}

/// None for a place that is unset.
pub fn place(message: &msg::Place, navigator: &Navigator) -> Result<Option<Place>, Failure> {
    if *message == msg::Place::default() {
        Ok(None)
    } else if message.name.is_empty() {
        let position =
            navigator.frame_on_map(&message.frame_id)? * convert::point(&message.position);
        Ok(Some(Place::Position(position.into())))
    } else if message.position == Default::default() {
        Ok(Some(Place::Name(message.name.clone())))
    } else {
        Err(invalid("a place is a name or a position, and this is both"))
    }
}

/// One that is unset is where the robot is.
pub fn start_place(message: &msg::Place, navigator: &Navigator) -> Result<Place, Failure> {
    match place(message, navigator)? {
        Some(start) => Ok(start),
        None => Ok(Place::Position(navigator.position()?.into())),
    }
}

pub fn goal_place(message: &msg::Place, navigator: &Navigator) -> Result<Place, Failure> {
    let unset = "the goal is unset; to mean the origin, give its frame_id";
    place(message, navigator)?.ok_or_else(|| invalid(unset))
}

pub fn action_goal(message: &Navigate::Goal, navigator: &Navigator) -> Result<Goal, Failure> {
    let mut goal = navigator.goal(goal_place(&message.goal, navigator)?);
    let fields = OptionFields {
        method: &message.method,
        environments: &message.environments,
        prefer: &message.prefer,
        closed: &message.closed,
        closed_links: &message.closed_links,
        radius: message.radius,
    };
    goal.options = fields.over(&goal.options)?;
    if message.use_final_yaw {
        let frame = navigator.frame_on_map(&message.goal.frame_id)?;
        goal.final_yaw = Some(message.final_yaw + yaw_of(&frame));
    }
    if message.tolerance != 0.0 {
        goal.tolerance = message.tolerance;
    }
    goal.timeout = Some(message.timeout).filter(|&timeout| timeout != 0.0);
    Ok(goal)
}

/// RViz's goal. A stray click must not start a robot that is idle.
pub fn pose_goal(message: &PoseStamped, navigator: &Navigator) -> Result<Goal, Failure> {
    if navigator.mode() == Mode::IDLE {
        return Err(invalid("the mode is idle"));
    }
    let frame = navigator.frame_on_map(&message.header.frame_id)?;
    let mut position = frame * convert::point(&message.pose.position);
    if navigator.config().params.goal_pose_keeps_height {
        position.z = navigator.position()?.z;
    }
    let yaw = convert::yaw(&message.pose.orientation).ok();
    Ok(Goal {
        final_yaw: yaw.map(|yaw| yaw + yaw_of(&frame)),
        ..navigator.goal(Place::Position(position.into()))
    })
}
