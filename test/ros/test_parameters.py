"""Parameters: given at start-up, and read through ROS's own services."""

import subprocess

import pytest
from launching import launch_commands
from rclpy.parameter import Parameter, parameter_value_to_python
from rclpy.parameter_client import AsyncParameterClient
from rig import node_command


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
    assert run.returncode == 2 and cause in run.stderr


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


def test_parameters_are_listed_and_described_and_cannot_change(start_node, ask):
    start_node()
    listed = ask("list_parameters").result
    assert {"use_sim_time", "wander.floor"} <= set(listed.names)
    assert listed.prefixes == ["explore", "limits", "navigate", "wander"]
    assert ask("list_parameters", ["limits", "max"]).result.names == ["limits.map_mib", "limits.map_nodes"]
    assert ask("list_parameters", [], 1).result.names == [name for name in listed.names if "." not in name]
    (described,) = ask("describe_parameters", ["max_speed"]).descriptors
    assert (described.name, described.read_only, described.additional_constraints) == ("max_speed", True, "0.05 to 20")

    same, faster, unknown = Parameter("seed", value=0), Parameter("max_speed", value=9.0), Parameter("x", value=1)
    results = ask("set_parameters", [same, faster, unknown]).results
    assert [result.successful for result in results] == [True, False, False] and "restart" in results[1].reason
    empty, emptied = (Parameter(name, Parameter.Type.BOOL_ARRAY, []) for name in ("keep_in", "allowed_environments"))
    assert [result.successful for result in ask("set_parameters", [empty, emptied]).results] == [True, False]
    assert ask("set_parameters_atomically", [same]).result.successful
    assert not ask("set_parameters_atomically", [same, faster]).result.successful
    assert ask("get_parameters", ["max_speed"]).values[0].double_value == 0.5
