"""Parameters: given at start-up, and read and changed through ROS's own services."""

import subprocess

import pytest
from client import place
from hover_nav.action import Navigate
from launching import launch_commands
from rclpy.parameter import Parameter, parameter_value_to_python
from rclpy.parameter_client import AsyncParameterClient
from rig import PLACED, node_command, speed, wait_until_moving


@pytest.fixture
def ask(client, namespace):
    """Calls a method of the client that `ros2 param` uses."""
    parameters = AsyncParameterClient(client.node, f"/{namespace}/hover_nav")

    def call(method, *arguments):
        client.wait(parameters.services_are_ready, "the parameter services")
        return client.result(getattr(parameters, method)(*arguments), method)

    return call


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-p", "max_sped:=1"], "unknown parameter 'max_sped'; did you mean 'max_speed'?"),
        (["-p", "wander.floor:=0.5"], "parameter 'wander.floor': 0.5 is outside"),
        (["-p", "map:=absent.yaml"], "absent.yaml: cannot be read"),
        (["--param-file", "p.yaml"], "unknown argument '--param-file'"),
        (["-r", "no rule"], "cannot start"),
    ],
)
def test_a_bad_start_is_refused_by_name(namespace, arguments, cause):
    run = subprocess.run(node_command(namespace) + arguments, capture_output=True, text=True, timeout=60, check=False)
    assert run.returncode == 2
    assert cause in run.stderr


def test_parameters_come_from_any_section_that_names_the_node(namespace, processes, ask, tmp_path):
    sections = {"/**/hover_nav": "max_speed: 1", f"/{namespace}/*": "seed: 7", "/elsewhere/hover_nav": "seed: 8"}
    (tmp_path / "p.yaml").write_text(
        "".join(f"{key}:\n  ros__parameters:\n    {line}\n" for key, line in sections.items())
    )
    processes.start({"hover_nav": [*node_command(namespace), "--params-file", str(tmp_path / "p.yaml")]})
    names = ["max_speed", "seed", "mode", "learn_map", "keep_in", "allowed_environments", "absent"]
    values = ask("get_parameters", names).values
    assert list(map(parameter_value_to_python, values)) == [1.0, 7, "idle", False, [], ["air"], None]
    assert list(ask("get_parameter_types", names).types) == [3, 2, 4, 1, 8, 9, 0]


@pytest.mark.parametrize(
    ("given", "wanted"), [({}, [True, "hover"]), ({"use_sim_time": False, "mode": "idle"}, [False, "idle"])]
)
def test_a_launch_argument_overrides_the_file_only_when_given(namespace, processes, ask, tmp_path, given, wanted):
    (tmp_path / "p.yaml").write_text("/**:\n  ros__parameters: {use_sim_time: true, mode: hover}\n")
    processes.start(
        launch_commands("navigator.launch.xml", namespace=namespace, params_file=tmp_path / "p.yaml", **given)
    )
    assert list(map(parameter_value_to_python, ask("get_parameters", ["use_sim_time", "mode"]).values)) == wanted


def test_parameters_are_listed_and_described_and_most_cannot_change(start_node, ask):
    start_node()
    listed = ask("list_parameters").result
    assert {"use_sim_time", "wander.floor"} <= set(listed.names)
    assert listed.prefixes == ["battery", "body", "explore", "limits", "navigate", "wander"]
    assert ask("list_parameters", ["limits", "max"]).result.names == ["limits.map_mib", "limits.map_nodes"]
    assert ask("list_parameters", [], 1).result.names == [name for name in listed.names if "." not in name]
    (described,) = ask("describe_parameters", ["max_speed"]).descriptors
    assert (described.name, described.read_only, described.additional_constraints) == ("max_speed", False, "0.05 to 20")

    same, faster, unknown = Parameter("seed", value=0), Parameter("rate", value=50.0), Parameter("x", value=1)
    results = ask("set_parameters", [same, faster, unknown]).results
    assert [result.successful for result in results] == [True, False, False]
    assert "restart" in results[1].reason
    empty, emptied = (Parameter(name, Parameter.Type.BOOL_ARRAY, []) for name in ("keep_in", "allowed_environments"))
    assert [result.successful for result in ask("set_parameters", [empty, emptied]).results] == [True, False]
    assert ask("set_parameters_atomically", [same]).result.successful
    assert not ask("set_parameters_atomically", [same, faster]).result.successful
    assert ask("get_parameters", ["rate"]).values[0].double_value == 20


def test_limits_and_fences_change_in_flight_and_a_bad_value_changes_nothing(start_node, ask, client, robot):
    start_node(**PLACED)
    client.wait_until_ready()
    goal = client.send_goal(place("kitchen_e"))
    wait_until_moving(client, robot)
    slow, inside_out = Parameter("max_speed", value=0.1), Parameter("keep_out", value=[9.0, 0.0, 0.0, 7.0, 5.0, 3.0])
    assert not ask("set_parameters_atomically", [slow, inside_out]).result.successful
    assert "outside" in ask("set_parameters", [Parameter("max_speed", value=-1.0)]).results[0].reason
    assert ask("get_parameters", ["max_speed"]).values[0].double_value == 0.5

    assert ask("set_parameters", [slow]).results[0].successful
    client.pass_time(1.5)
    assert speed(robot.commands[-1]) == pytest.approx(0.1, abs=0.02)
    assert ask("set_parameters", [Parameter("keep_out", value=[7, 0, 0, 11, 5, 3])]).results[0].successful
    assert client.outcome(goal).result.error_code == Navigate.Result.NO_ROUTE
    cleared = [Parameter("keep_out", Parameter.Type.BOOL_ARRAY, []), Parameter("max_speed", value=1)]
    assert ask("set_parameters_atomically", cleared).result.successful
    assert client.navigate(place("kitchen_e")).error_code == 0


def test_a_parameter_for_other_nodes_is_only_warned_of(start_node, client):
    start_node(robot_description="<robot/>")
    assert client.statuses[-1].mode == "idle"


def test_it_does_not_start_without_its_parameter_file(namespace):
    command = launch_commands("navigator.launch.xml", namespace=namespace, params_file="my_robto.yaml")["hover_nav"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert run.returncode == 2
    assert "my_robto.yaml" in run.stderr
