//! `~/plan_route`.

use super::{
    clock::Clock,
    convert,
    pool::Pool,
    process::{Fallible, latched, sent},
    replies::Call,
    requests::{OptionFields, goal_place, place},
};
use crate::{
    base::failure::{ErrorCode, Failure},
    navigator::Navigator,
    planner::{Options, Place, Planner},
};
use r2r::{Publisher, hover_nav::srv::PlanRoute, nav_msgs::msg::Path, std_msgs::msg::Header};
use std::time::Instant;

/// With this many calls unanswered, the next is told that the node is busy.
const MOST_WAITING: usize = 128;
/// One slow request must not hold up all the others.
const THREADS: usize = 2;

pub struct PlanService {
    pool: Pool,
    preview: Publisher<Path>,
}

impl PlanService {
    pub fn new(ros: &mut r2r::Node) -> Fallible<PlanService> {
        Ok(PlanService {
            pool: Pool::start("planning", THREADS)?,
            preview: ros.create_publisher("~/preview", latched())?,
        })
    }

    pub fn plan(&self, call: Call<PlanRoute::Service>, navigator: &Navigator, clock: &Clock) {
        if self.pool.load() >= MOST_WAITING {
            let busy = format!("{MOST_WAITING} planning calls are waiting; try again");
            return call.reply(refusal(ErrorCode::Busy.because(busy)));
        }
        let question = match Question::new(call.request(), navigator) {
            Ok(question) => question,
            Err(failure) => return call.reply(refusal(failure)),
        };
        let header = clock.header(navigator.localizer().frames().map());
        let preview = self.preview.clone();
        self.pool.run(move || {
            let response = question.answer(&header);
            if let Some(best) = response.routes.first() {
                sent(preview.publish(&best.path));
            }
            call.reply(response);
        });
    }
}

/// All that planning needs, as it stood when the call came.
struct Question {
    planner: Planner,
    start: Place,
    goal: Place,
    options: Options,
}

impl Question {
    fn new(request: &PlanRoute::Request, navigator: &Navigator) -> Result<Question, Failure> {
        let planner = navigator.planner()?.clone();
        let goal = goal_place(&request.goal, navigator)?;
        let fields = OptionFields {
            method: &request.method,
            environments: &request.environments,
            prefer: &request.prefer,
            closed: &request.closed,
            closed_links: &request.closed_links,
            radius: request.radius,
        };
        let mut options = fields.over(&navigator.config().options)?;
        options.alternatives = request.alternatives.max(1) as usize;
        let start = match place(&request.start, navigator)? {
            Some(start) => start,
            None => Place::Position(navigator.full_pose()?.translation.vector.into()),
        };
        Ok(Question {
            planner,
            start,
            goal,
            options,
        })
    }

    fn answer(self, header: &Header) -> PlanRoute::Response {
        let began = Instant::now();
        let plan = self.planner.plan(&self.start, &self.goal, &self.options);
        let planning_time = began.elapsed().as_secs_f64();
        let message = |route| convert::route(self.planner.map(), header, route);
        let response = match &plan {
            Ok(plan) => PlanRoute::Response {
                routes: plan.routes.iter().map(message).collect(),
                truncated: plan.truncated,
                ..Default::default()
            },
            Err(error) => refusal(error.clone().into()),
        };
        PlanRoute::Response {
            planning_time,
            ..response
        }
    }
}

fn refusal(failure: Failure) -> PlanRoute::Response {
    let (error_code, error_msg) = convert::refusal(&failure);
    PlanRoute::Response {
        error_code,
        error_msg,
        ..Default::default()
    }
}
