//! The services that plan, and those that give orders.

use super::{Calls, Fallible, convert, latched, node::Node, sent, serve, waiting};
use crate::{
    failure::{Code, Failure},
    planner::{Options, Place, Planner},
};
use r2r::{
    Publisher, ServiceRequest,
    hover_nav::srv::{PlanRoute, SetClosed, SetMode, SetPose},
    nav_msgs::msg::Path,
};
use std::time::Instant;

/// With this many planning calls unanswered, the next is told that the node is busy.
const MOST_WAITING: usize = 128;

pub struct Services {
    plan_route: Calls<PlanRoute::Service>,
    set_mode: Calls<SetMode::Service>,
    set_closed: Calls<SetClosed::Service>,
    set_pose: Calls<SetPose::Service>,
    preview: Publisher<Path>,
}

impl Services {
    pub fn new(ros: &mut r2r::Node) -> Fallible<Services> {
        Ok(Services {
            plan_route: serve(ros, "~/plan_route")?,
            set_mode: serve(ros, "~/set_mode")?,
            set_closed: serve(ros, "~/set_closed")?,
            set_pose: serve(ros, "~/set_pose")?,
            preview: ros.create_publisher("~/preview", latched())?,
        })
    }
}

impl Node {
    pub fn answer_services(&mut self) {
        while let Some(call) = waiting(&mut self.services.plan_route) {
            self.plan_route(call);
        }
        while let Some(call) = waiting(&mut self.services.set_mode) {
            let (error_code, error_msg) =
                convert::verdict(&call.message.mode.parse().and_then(|mode| self.navigator.set_mode(mode)));
            sent(call.respond(SetMode::Response { error_code, error_msg }));
        }
        while let Some(call) = waiting(&mut self.services.set_closed) {
            let closures = convert::closures(&call.message.names, &call.message.links);
            let (error_code, error_msg) = convert::verdict(&self.navigator.set_closed(&closures, call.message.closed));
            sent(call.respond(SetClosed::Response { error_code, error_msg, closed: self.navigator.closed() }));
        }
        while let Some(call) = waiting(&mut self.services.set_pose) {
            let pose = &call.message.pose;
            let yaw = convert::yaw(&pose.orientation)
                .ok_or_else(|| Code::InvalidRequest.because("the orientation is zero or not finite"));
            let (error_code, error_msg) = convert::verdict(
                &yaw.and_then(|yaw| self.navigator.set_pose(self.clock.now, convert::point(&pose.position), yaw)),
            );
            sent(call.respond(SetPose::Response { error_code, error_msg }));
        }
    }

    /// All that planning needs, as it stands now.
    fn question(&self, request: &PlanRoute::Request) -> Result<(Planner, Place, Place, Options), Failure> {
        let planner = self.navigator.planner()?.clone();
        let goal = self.goal_place(&request.goal)?;
        let closed = convert::closures(&request.closed, &request.closed_links);
        let options = convert::options(
            &self.params,
            &request.method,
            &request.environments,
            &request.prefer,
            closed,
            request.radius,
        )?;
        let start = match self.place(&request.start)? {
            Some(start) => start,
            None => Place::Position(self.navigator.pose(self.clock.now)?.translation.vector.into()),
        };
        if self.planning.load() >= MOST_WAITING {
            return Err(Code::Busy.because(format!("{MOST_WAITING} planning calls are waiting; try again")));
        }
        Ok((planner, start, goal, Options { alternatives: request.alternatives.max(1) as usize, ..options }))
    }

    fn plan_route(&self, call: ServiceRequest<PlanRoute::Service>) {
        let refusal = |failure| {
            let (error_code, error_msg) = convert::verdict::<()>(&Err(failure));
            PlanRoute::Response { error_code, error_msg, ..Default::default() }
        };
        let (planner, start, goal, options) = match self.question(&call.message) {
            Ok(question) => question,
            Err(failure) => return sent(call.respond(refusal(failure))),
        };
        let (header, preview) = (self.map_header(), self.services.preview.clone());
        self.planning.run(move || {
            let began = Instant::now();
            let (plan, planning_time) = (planner.plan(&start, &goal, &options), began.elapsed().as_secs_f64());
            let response = plan.map_or_else(
                |error| refusal(error.into()),
                |plan| {
                    let routes =
                        plan.routes.iter().map(|route| convert::route(planner.map(), &header, route)).collect();
                    PlanRoute::Response { routes, truncated: plan.truncated, ..Default::default() }
                },
            );
            response.routes.iter().take(1).for_each(|best| sent(preview.publish(&best.path)));
            sent(call.respond(PlanRoute::Response { planning_time, ..response }));
        });
    }
}
