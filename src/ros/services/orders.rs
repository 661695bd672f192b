//! The services that give the navigator an order.

use crate::{navigator::Navigator, ros::convert};
use r2r::hover_nav::srv::{MarkPlace, PauseMission, SetClosed, SetMode, SetPose};

pub fn set_mode(request: &SetMode::Request, navigator: &mut Navigator) -> SetMode::Response {
    let outcome = request
        .mode
        .parse()
        .and_then(|mode| navigator.set_mode(mode));
    let (error_code, error_msg) = convert::verdict(&outcome);
    SetMode::Response {
        error_code,
        error_msg,
    }
}

pub fn set_closed(request: &SetClosed::Request, navigator: &mut Navigator) -> SetClosed::Response {
    let closures = convert::closures(&request.names, &request.links);
    let outcome = if request.closed {
        navigator.close(&closures)
    } else {
        navigator.reopen(&closures)
    };
    let (error_code, error_msg) = convert::verdict(&outcome);
    SetClosed::Response {
        error_code,
        error_msg,
        closed: navigator.map().closed(),
    }
}

pub fn set_pose(request: &SetPose::Request, navigator: &mut Navigator) -> SetPose::Response {
    let position = convert::point(&request.pose.position).into();
    let yaw = convert::yaw(&request.pose.orientation);
    let outcome = yaw.and_then(|yaw| navigator.set_pose(position, yaw));
    let (error_code, error_msg) = convert::verdict(&outcome);
    SetPose::Response {
        error_code,
        error_msg,
    }
}

pub fn pause_mission(
    request: &PauseMission::Request,
    navigator: &mut Navigator,
) -> PauseMission::Response {
    let (error_code, error_msg) = convert::verdict(&navigator.pause_mission(request.paused));
    PauseMission::Response {
        error_code,
        error_msg,
    }
}

pub fn mark_place(request: &MarkPlace::Request, navigator: &mut Navigator) -> MarkPlace::Response {
    let (error_code, error_msg) = convert::verdict(&navigator.mark(&request.name));
    MarkPlace::Response {
        error_code,
        error_msg,
    }
}
