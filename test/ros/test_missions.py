"""Missions and tours, over DDS."""

import json
import math

from action_msgs.msg import GoalStatus
from client import place
from hover_nav.action import Navigate, RunMission
from hover_nav.msg import Exploration, StepOutcome
from rig import LATCHED, PLACED, speed, wait_until_moving

CODES = RunMission.Result


def test_a_mission_is_paused_and_resumed_and_reports_each_step(start_node, client, robot, missions):
    start_node(**PLACED)
    client.wait_until_ready()
    steps = client.record(StepOutcome, "hover_nav/mission_steps")
    assert client.call("pause_mission", paused=True).error_code == CODES.INVALID_REQUEST
    client.call("set_closed", names=["attic"], closed=True)
    goal = missions.start("steps: [{go: hall_e}, {go: charger, on_failure: skip}, {go: hall_mid, wait: 0.5}]")
    wait_until_moving(client, robot)
    assert client.call("pause_mission", paused=True).error_code == 0
    missions.wait_for("paused")
    client.pass_time(3)
    assert speed(robot.commands[-1]) < 0.05
    assert not steps
    assert client.statuses[-1].mode == "mission"
    client.call("pause_mission", paused=False)
    result = client.outcome(goal).result
    assert result.error_code == 0
    assert [step.error_code for step in result.steps] == [0, CODES.NO_ROUTE, 0]
    assert json.loads(result.report)["failed_steps"] == 1
    client.wait(lambda: steps == result.steps, "each step on its topic")


def test_a_bad_mission_moves_nothing_and_a_running_one_can_be_ended(start_node, client, robot, missions):
    start_node(**PLACED)
    client.wait_until_ready()
    misspelt = missions.run("steps:\n- go: hall_e\n- go: kitchn")
    assert misspelt.error_code == CODES.UNKNOWN_PLACE
    assert "line 3" in misspelt.error_msg
    assert missions.run("patrol.yaml").error_code == CODES.INVALID_REQUEST
    assert robot.position == [2.5, 2.5, 1.2]

    patrol = "{repeat: forever, steps: [{go: charger}, {go: hall}]}"
    goal = missions.start(patrol)
    wait_until_moving(client, robot)
    goal.cancel_goal_async()
    assert client.outcome(goal).status == GoalStatus.STATUS_CANCELED
    flight = client.send_goal(place("charger"))
    goal = missions.start(patrol)
    assert client.outcome(flight).result.error_code == Navigate.Result.PREEMPTED
    client.call("set_mode", mode="hover")
    assert client.outcome(goal).result.error_code == CODES.PREEMPTED


def test_a_tour_takes_the_cheapest_order(start_node, client):
    start_node()
    via = [place(name) for name in ("study_s", "kitchen_n", "landing_s", "toolbox")]
    given = client.call("plan_tour", start=place("hall_s"), via=via)
    cheapest = client.call("plan_tour", start=place("hall_s"), via=via, any_order=True)
    assert list(given.order) == [0, 1, 2, 3]
    assert list(cheapest.order) in ([1, 3, 0, 2], [2, 0, 3, 1])
    assert cheapest.route.cost < given.route.cost
    assert cheapest.route.nodes[-1] == "hall_s"
    assert client.call("plan_tour", start=place("hall_s"), via=[place("cellar")]).error_code == CODES.UNKNOWN_PLACE


def test_calibrating_ends_in_a_hover_near_where_it_began(start_node, client, robot):
    start_node(**PLACED)
    client.wait_until_ready()
    assert client.call("set_mode", mode="calibrate").error_code == 0
    client.wait(lambda: client.statuses[-1].mode == "hover", "the end")
    assert math.dist(robot.position, (2.5, 2.5, 1.2)) < 0.5


def test_exploring_says_how_it_is_getting_on(start_node, client, robot):
    start_node("", mode="explore", keep_in=[1.0, 1.0, 0.5, 3.5, 3.5, 2.0])
    reports = client.record(Exploration, "hover_nav/exploration", LATCHED)
    client.wait(lambda: reports and reports[-1].stage == "covering" and reports[-1].share_done > 0, "progress")
