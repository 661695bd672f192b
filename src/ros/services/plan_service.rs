//! `~/plan_route` and `~/plan_tour`.

use super::requests::{OptionFields, goal_place, place, start_place};
use crate::{
    base::failure::{ErrorCode, Failure},
    navigator::Navigator,
    planner::{Options, Place, Planner, VisitOrder},
    ros::{
        convert,
        process::{Fallible, latched, sent},
        replies::Call,
    },
    runtime::{Clock, Pool},
};
use r2r::{
    Publisher,
    hover_nav::srv::{PlanRoute, PlanTour},
    nav_msgs::msg::Path,
    std_msgs::msg::Header,
};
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
        let question = match self
            .check_room()
            .and_then(|()| Question::new(call.request(), navigator))
        {
            Ok(question) => question,
            Err(failure) => return call.reply(refusal(failure)),
        };
        let header = convert::header(clock, navigator.localizer().frames().map());
        let preview = self.preview.clone();
        self.pool.run(move || {
            let response = question.answer(&header);
            let best = response.routes.first().map(|route| route.path.clone());
            call.reply_then(response, show(preview, best));
        });
    }

    pub fn plan_tour(&self, call: Call<PlanTour::Service>, navigator: &Navigator, clock: &Clock) {
        let (question, via) = match self
            .check_room()
            .and_then(|()| Question::of_tour(call.request(), navigator))
        {
            Ok(parts) => parts,
            Err(failure) => return call.reply(tour_refusal(failure)),
        };
        let order = if call.request().any_order {
            VisitOrder::Any
        } else {
            VisitOrder::Given
        };
        let header = convert::header(clock, navigator.localizer().frames().map());
        let preview = self.preview.clone();
        self.pool.run(move || {
            let response = question.answer_tour(&via, order, &header);
            let path = (response.error_code == 0).then(|| response.route.path.clone());
            call.reply_then(response, show(preview, path));
        });
    }

    fn check_room(&self) -> Result<(), Failure> {
        if self.pool.load() >= MOST_WAITING {
            return Err(ErrorCode::Busy.because(format!(
                "{MOST_WAITING} planning calls are waiting; try again"
            )));
        }
        Ok(())
    }
}

/// The caller is waiting and RViz is not, so a route is shown only once its reply has left.
fn show(preview: Publisher<Path>, path: Option<Path>) -> impl Fn() + Send {
    move || path.iter().for_each(|path| sent(preview.publish(path)))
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
        let mut options = fields.over(&navigator.config().behavior.options)?;
        options.alternatives = request.alternatives.max(1) as usize;
        let start = start_place(&request.start, navigator)?;
        Ok(Question {
            planner,
            start,
            goal,
            options,
        })
    }

    /// Also gives the places between its ends.
    fn of_tour(
        request: &PlanTour::Request,
        navigator: &Navigator,
    ) -> Result<(Question, Vec<Place>), Failure> {
        let planner = navigator.planner()?.clone();
        let fields = OptionFields {
            method: "",
            environments: &request.environments,
            prefer: &[],
            closed: &request.closed,
            closed_links: &request.closed_links,
            radius: request.radius,
        };
        let start = start_place(&request.start, navigator)?;
        let via = request.via.iter().map(|place| goal_place(place, navigator));
        let question = Question {
            planner,
            goal: place(&request.goal, navigator)?.unwrap_or(start.clone()),
            start,
            options: fields.over(&navigator.config().behavior.options)?,
        };
        Ok((question, via.collect::<Result<_, _>>()?))
    }

    fn answer_tour(self, via: &[Place], order: VisitOrder, header: &Header) -> PlanTour::Response {
        let began = Instant::now();
        match self
            .planner
            .tour(&self.start, via, &self.goal, order, &self.options)
        {
            Ok(tour) => PlanTour::Response {
                planning_time: began.elapsed().as_secs_f64(),
                route: convert::route(self.planner.map(), header, &tour.route),
                order: tour.order.iter().map(|&index| index as u32).collect(),
                ..Default::default()
            },
            Err(error) => tour_refusal(error),
        }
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
            Err(error) => refusal(error.clone()),
        };
        PlanRoute::Response {
            planning_time,
            ..response
        }
    }
}

fn tour_refusal(failure: Failure) -> PlanTour::Response {
    let (error_code, error_msg) = convert::refusal(&failure);
    PlanTour::Response {
        error_code,
        error_msg,
        ..Default::default()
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
