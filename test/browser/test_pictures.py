"""The pages of `view` and `--plot`, in a real browser with no network."""

import json
import re
import subprocess

import pytest
import yaml
from rig import HOUSE_MAP, HOUSE_MAP_WITH_SURFACES, grid_map


@pytest.fixture
def draw(browser, tmp_path):
    """Runs hover-nav with a page to write, and gives the page's body once it is drawn, less its scripts.

    `then` is a script for the drawn page, which does what a user might.
    """

    def run(*arguments, then=""):
        subprocess.run(["hover-nav", *arguments, tmp_path / "page.html"], check=True)
        with (tmp_path / "page.html").open("a") as page:
            page.write(f"<script>Promise.all(drawn).then(() => {{ {then} }})</script>")
        page = re.sub(r"<script.*?</script>", "", browser(tmp_path / "page.html", "--dump-dom"), flags=re.DOTALL)
        assert "data-drawn" in page
        assert "<canvas" in page
        assert 'no-webgl"' not in page
        return page

    return run


def key(page):
    return re.findall(r'class="legendtext"[^>]*>(.*?)</text>', page)


def test_names_stay_text(draw, tmp_path):
    name = "</script><img src=x onerror=alert(1)><b>&amp; $x$ кухня"
    text = HOUSE_MAP.read_text().replace("name: kitchen\n", f"name: {json.dumps(name)}\n")
    (tmp_path / "map.yaml").write_text(text.replace("name: hall_door,", "name: hall_door, one_way: true,"))
    page = draw("view", tmp_path / "map.yaml", "-o")
    assert name.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") in key(page)
    assert {"one-way", "hall", "attic", "items"} <= set(key(page))
    assert not re.search(r'<img src="?x', page)


def test_surfaces_and_water_are_drawn_beside_a_labelled_plan_of_each_storey(draw, tmp_path):
    house = yaml.safe_load(HOUSE_MAP_WITH_SURFACES.read_text())
    house["regions"][0]["environment"] = "water"
    (tmp_path / "map.yaml").write_text(yaml.safe_dump(house))
    page = draw("view", tmp_path / "map.yaml", "-o")
    assert {"surfaces", "floors", "water"} <= set(key(page))
    plans = page.partition('id="plans"')[2]
    assert plans.count('data-unformatted="Plan at z') == 2
    assert all(f">{label}<" in plans for label in ("kitchen", "attic", "hall_door", "charger"))


def test_a_plan_shows_its_routes(draw):
    page = draw("plan", HOUSE_MAP, "--from", "hall", "--to", "charger", "--alternatives", "2", "--plot")
    assert {"route", "other routes"} <= set(key(page))


def test_a_flight_shows_walls_track_bumps_coverage_and_probabilities(draw):
    page = draw("simulate", "--plot")
    assert {"walls", "track", "route", "bumps", "forward", "backward", "left", "right", "up", "down"} <= set(key(page))
    assert "true track" in key(page)
    assert "Coverage" in page
    assert '<div id="replay">' in page


def test_several_robots_are_named_and_replayed_together(draw):
    robots = ["--robot", "<b>a:2.5,2.5,1.2:kitchen_e", "--robot", "b:9.4,1.5,1.2:hall_mid"]
    rewind = """const slider = part("replay").children[1]; slider.value = 0; slider.oninput();
        document.body.dataset.xs = part("view").data.filter((trace) => trace.meta === "robot").map((trace) => trace.x)"""
    page = draw("simulate", *robots, "--plot", then=rewind)
    assert {"&lt;b&gt;a", "b", "walls"} <= set(key(page))
    assert 'data-xs="2.5,9.4"' in page


def test_a_recording_says_how_it_ended_and_a_click_on_an_event_shows_the_place(draw, tmp_path):
    name = "<img src=x onerror=alert(1)><b>"
    still = {"orientation": [0, 0, 0, 1], "velocity": [0, 0, 0], "battery": 0.9}
    lines = [{"t": tick / 20, "position": [2 + tick / 100, 2, 1], **still} for tick in range(100)]
    lines[0]["set_pose"] = [2, 2, 1, 0]
    lines[50]["mark"] = name
    lines[60]["close"] = ["west_hatch", "east_hatch"]
    lines[90]["goal"] = "charger"
    command = ["hover-nav", "drive", "--map", HOUSE_MAP, "--record", tmp_path / "flight.mcap"]
    subprocess.run(command, input="\n".join(map(json.dumps, lines)), text=True, capture_output=True, check=True)
    click = '[...part("events").children].find((event) => event.textContent.includes("mark this")).click()'
    page = draw("view", tmp_path / "flight.mcap", "-o", then=click)
    assert re.search(r"<h1>After \d s, the goal failed: no route.*hatch", page)
    assert re.search(r"<output>2\.5 s, at 2\.5\d, 2\.00, 1\.00</output>", page)
    assert all(
        f">{row}<" in page for row in ("mode", "uncertainty, m", "battery, %", "speed, m/s", "faults", "closures")
    )
    assert "mark this place as &lt;img src=x" in page
    assert not re.search(r'<img src="?x', page)


def test_a_hundred_thousand_nodes_are_all_drawn(draw, tmp_path):
    page = draw("view", grid_map(tmp_path / "grid.yaml", 317), "-o")
    assert re.search(r'data-drawn="\d+ 100489"', page)
    assert "links is drawn" in page
