//! The services that plan, and those that give orders.

use super::{Fallible, convert, node::Node, replies::Call, sent, wiring::Wiring};
use crate::{
    failure::{Code, Failure},
    navigator::explain,
    params::Params,
    planner::{Options, Place, Planner},
};
use r2r::{
    hover_nav::srv::{PlanRoute, SetClosed, SetMode, SetPose},
    std_msgs::msg::Header,
};
use std::time::Instant;

/// With this many planning calls unanswered, the next is told that the node is busy.
const MOST_WAITING: usize = 128;

/// All that planning needs, as it stood when the call came.
type Question = (Planner, Place, Place, Options);

pub fn wire(wiring: &mut Wiring) -> Fallible<()> {
    wiring.serve("~/plan_route", Node::plan_route)?;
    wiring.serve("~/set_mode", Node::set_mode)?;
    wiring.serve("~/set_closed", Node::set_closed)?;
    wiring.serve("~/set_pose", Node::set_pose)
}

impl Node {
    fn set_mode(&mut self, call: Call<SetMode::Service>) {
        let outcome = call.request().mode.parse().and_then(|mode| self.navigator.set_mode(mode));
        let (error_code, error_msg) = convert::verdict(&outcome);
        call.reply(SetMode::Response { error_code, error_msg });
    }

    fn set_closed(&mut self, call: Call<SetClosed::Service>) {
        let SetClosed::Request { names, links, closed } = call.request();
        let outcome = self.navigator.set_closed(&convert::closures(names, links), *closed);
        let (error_code, error_msg) = convert::verdict(&outcome);
        call.reply(SetClosed::Response { error_code, error_msg, closed: self.navigator.closed() });
    }

    fn set_pose(&mut self, call: Call<SetPose::Service>) {
        let pose = &call.request().pose;
        let outcome = match convert::yaw(&pose.orientation) {
            Some(yaw) => self.navigator.set_pose(self.clock.now, convert::point(&pose.position), yaw),
            None => Err(Code::InvalidRequest.because("the orientation is zero or not finite")),
        };
        let (error_code, error_msg) = convert::verdict(&outcome);
        call.reply(SetPose::Response { error_code, error_msg });
    }

    fn question(&self, request: &PlanRoute::Request) -> Result<Question, Failure> {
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
        Ok((planner, start, goal, Options { alternatives: request.alternatives.max(1) as usize, ..options }))
    }

    fn plan_route(&mut self, call: Call<PlanRoute::Service>) {
        if self.workers.planning.load() >= MOST_WAITING {
            return call
                .reply(refusal(Code::Busy.because(format!("{MOST_WAITING} planning calls are waiting; try again"))));
        }
        let question = match self.question(call.request()) {
            Ok(question) => question,
            Err(failure) => return call.reply(refusal(failure)),
        };
        let (header, preview, params) = (self.map_header(), self.outputs.preview.clone(), self.params.clone());
        self.workers.planning.run(move || {
            let response = answer(question, &header, &params);
            response.routes.iter().take(1).for_each(|best| sent(preview.publish(&best.path)));
            call.reply(response);
        });
    }
}

fn answer((planner, start, goal, options): Question, header: &Header, params: &Params) -> PlanRoute::Response {
    let began = Instant::now();
    let (plan, planning_time) = (planner.plan(&start, &goal, &options), began.elapsed().as_secs_f64());
    let response = match plan {
        Ok(plan) => {
            let routes = plan.routes.iter().map(|route| convert::route(planner.map(), header, route)).collect();
            PlanRoute::Response { routes, truncated: plan.truncated, ..Default::default() }
        }
        Err(error) => refusal(explain(error, params)),
    };
    PlanRoute::Response { planning_time, ..response }
}

fn refusal(failure: Failure) -> PlanRoute::Response {
    let (error_code, error_msg) = convert::refusal(&failure);
    PlanRoute::Response { error_code, error_msg, ..Default::default() }
}
