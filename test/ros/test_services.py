"""The services, over DDS."""

import math
import shutil

import yaml
from client import place
from hover_nav.msg import Link, Place, Preference
from hover_nav.srv import LoadMap, PlanRoute, SaveMap, SetClosed, SetMode
from nav_msgs.msg import Path
from rig import HOUSE_MAP, HOUSE_MAP_WITH_SURFACES, LATCHED, ROOT
from visualization_msgs.msg import MarkerArray

CODES = PlanRoute.Response


def test_every_option_reaches_the_planner(start_node, client):
    start_node(ROOT / "config/maps/mine.yaml")

    def pipes(**fields):
        answer = client.call("plan_route", **{"start": place("portal"), "goal": place("ore"), **fields})
        return [route.pipes[0] for route in answer.routes] or answer.error_msg

    wet = ["air", "WATER"]
    assert pipes() == ["gate"], "allowed_environments applies where the request gives none"
    assert pipes(environments=wet) == ["headframe"]
    assert pipes(environments=wet, alternatives=2) == ["headframe", "gate"]
    assert pipes(environments=wet, closed=["sump"]) == ["gate"]
    assert pipes(environments=wet, closed_links=[Link(a="fork", b="collar")]) == ["gate"]
    assert pipes(environments=wet, prefer=[Preference(item="pump", bonus=-500.0)]) == ["gate"]
    assert pipes(environments=wet, method="recursive") == ["headframe", "gate"]
    assert "fits a radius of 0.5 m, not 0.6 m; region sump is water" in pipes(radius=0.6)
    assert client.call("plan_route", start=place("fork"), goal=place((0, 0, 0), "map")).routes[0].nodes[-1] == "portal"


def test_a_bad_request_gets_a_code_and_the_next_is_served(start_node, client):
    start_node()
    requests = [
        ({"start": Place()}, CODES.NO_ODOMETRY),
        ({"goal": Place()}, CODES.INVALID_REQUEST),
        ({"goal": place("x" * 1_000_000)}, CODES.UNKNOWN_PLACE),
        ({"goal": place("\x01\n\u202e{}%s")}, CODES.UNKNOWN_PLACE),
        ({"goal": place((math.nan, 0, 0))}, CODES.INVALID_REQUEST),
        ({"goal": place((1e300, 0, 0))}, CODES.INVALID_REQUEST),
        ({"goal": place((1, 1, 1), "mars")}, CODES.NO_TRANSFORM),
        ({"alternatives": 1_000_000_000}, CODES.INVALID_REQUEST),
        ({"radius": math.nan}, CODES.INVALID_REQUEST),
        ({"radius": -1.0}, CODES.INVALID_REQUEST),
        ({"method": "quick"}, CODES.INVALID_REQUEST),
        ({"prefer": [Preference(item="charger", bonus=math.inf)]}, CODES.INVALID_REQUEST),
        ({"closed": ["hall_door"] * 20_000}, CODES.INVALID_REQUEST),
        ({"closed": ["west_hatch", "east_hatch"]}, CODES.NO_ROUTE),
        ({}, CODES.NONE),
    ]
    for fields, code in requests:
        answer = client.call("plan_route", **{"start": place("hall"), "goal": place("attic"), **fields})
        assert answer.error_code == code
        assert bool(answer.error_msg) == bool(code)
        assert len(answer.error_msg) < 1000
    for mode in ("navigate", "", "wnader"):
        assert client.call("set_mode", mode=mode).error_code == SetMode.Response.INVALID_REQUEST


def test_the_route_and_the_map_are_latched_for_rviz(start_node, client, tmp_path):
    (tmp_path / "m.yaml").write_text(HOUSE_MAP.read_text().replace("[6.0, 2.5, 1.2]", "[4.2, 2.5, 1.2]"))
    start_node(tmp_path / "m.yaml")
    route = client.call("plan_route", start=place("hall_mid"), goal=place("kitchen_e")).routes[0]
    previews = client.record(Path, "hover_nav/preview", LATCHED)
    markers = client.record(MarkerArray, "hover_nav/markers", LATCHED)
    client.wait(lambda: previews and markers, "the latched messages")
    assert len(route.nodes) == 5
    assert [pose.pose.position.x for pose in previews[0].poses] == [2.5, 4.2, 9.4]
    sizes = [(marker.ns, len(marker.points)) for marker in markers[0].markers if marker.points]
    assert sizes == [("nodes", 21), ("links", 44), ("pipes", 24)]


def test_rviz_gets_two_triangles_for_each_surface(start_node, client):
    start_node(HOUSE_MAP_WITH_SURFACES)
    markers = client.record(MarkerArray, "hover_nav/markers", LATCHED)
    client.wait(lambda: markers, "the markers")
    sizes = {marker.ns: len(marker.points) for marker in markers[0].markers}
    assert sizes["surfaces"] == 6 * len(yaml.safe_load(HOUSE_MAP_WITH_SURFACES.read_text())["surfaces"])


def test_closures_last_across_loads_and_a_failed_load_changes_nothing(start_node, client, tmp_path):
    folder = tmp_path / "maps"
    folder.mkdir()
    shutil.copy(HOUSE_MAP, tmp_path)
    (folder / "renamed.yaml").write_text(HOUSE_MAP.read_text().replace("east_hatch", "lift"))
    (folder / "bad.yaml").write_text(HOUSE_MAP.read_text().replace("to: kitchen_w", "to: kichen_w"))
    (folder / "link.yaml").symlink_to(tmp_path / "house.yaml")
    start_node(map_folder=str(folder))

    def pipes():
        return client.call("plan_route", start=place("hall"), goal=place("charger")).routes[0].pipes

    assert client.call("set_closed", names=["west_hatch"]).closed == ["pipe:west_hatch"]
    assert client.call("set_closed", names=["hall_door", "?"]).error_code == SetClosed.Response.UNKNOWN_PLACE
    codes = LoadMap.Response
    failures = {"bad.yaml": codes.BAD_MAP, "absent.yaml": codes.FILE_ERROR, "": codes.INVALID_REQUEST}
    failures |= dict.fromkeys(["../house.yaml", "link.yaml", str(tmp_path / "house.yaml")], codes.FORBIDDEN_PATH)
    for path, code in failures.items():
        answer = client.call("load_map", path=path)
        assert (answer.error_code, answer.map_revision, pipes()[-1]) == (code, 1, "east_hatch")
    assert "did you mean 'kitchen_w'" in client.call("load_map", path="bad.yaml").error_msg
    assert (client.call("load_map", path="renamed.yaml").map_revision, pipes()[-1]) == (2, "lift")
    assert client.call("set_closed", names=["west_hatch"], closed=False).closed == []
    assert pipes()[0] == "west_hatch"

    assert client.call("save_map", path="../stolen.yaml").error_code == SaveMap.Response.FORBIDDEN_PATH
    assert "no file was made" in client.call("save_map", path="absent/copy.yaml").error_msg
    assert client.call("save_map", path="copy.yaml").path == str(folder / "copy.yaml")
    assert (client.call("load_map", path="copy.yaml").error_code, len(pipes())) == (0, 3)
    assert not (tmp_path / "stolen.yaml").exists()
