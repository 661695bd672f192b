"""The page of `hover-nav report`, as a real browser lays it out and prints it."""

import html
import itertools
import json
import re
import subprocess

import pytest
from rig import ROOT

SITE = "<img src=x> & Søn"
MEASURE = """<script>
const boxes = (drawing) => [...drawing.querySelectorAll(".label")].map((label) => label.getBoundingClientRect());
const drawings = [...document.querySelectorAll("figure")].map((figure) => ({
  title: figure.querySelector("figcaption").textContent,
  box: figure.querySelector("svg").getBoundingClientRect(),
  labels: boxes(figure),
}));
const heading = document.querySelector("h1").textContent;
document.body.dataset.measured = JSON.stringify({ heading, drawings, page: document.body.getBoundingClientRect() });
</script>"""


def hover_nav(*arguments):
    return subprocess.run(["hover-nav", *arguments], check=False).returncode


def is_inside(inner, outer):
    return all(inner[side] >= outer[side] - 1 for side in ["left", "top"]) and all(
        inner[side] <= outer[side] + 1 for side in ["right", "bottom"]
    )


def overlap(a, b):
    return a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]


@pytest.mark.parametrize(
    ("world", "start", "titles"),
    [
        ("config/worlds/ballast_tank.sdf", (1.6, 1.5, 1.3), {"North wall", "East wall", "Floor", "Roof"}),
        ("config/worlds/round_tank.sdf", (3, 0, 1), {"Shell", "Columns", "Floor", "Roof"}),
    ],
)
def test_walls_are_laid_flat_no_label_hides_another_and_it_prints(world, start, titles, browser, tmp_path):
    site, mission, report, page = (tmp_path / name for name in ["map.yaml", "mission.yaml", "report.json", "page.html"])
    mission.write_text("steps: [{inspect: room_1, spacing: 1}]")
    assert hover_nav("import", ROOT / world, "--radius=0.22", "-o", site) == 0
    flight = [f"--start={','.join(map(str, start))}", "--set=robot_radius=0.2", "--seconds=9000"]
    assert hover_nav("simulate", ROOT / world, "--map", site, "--mission", mission, "--report", report, *flight) == 0
    crowded = json.loads(report.read_text())
    crowded["steps"][0]["inspection"]["differences"] = [{"kind": "new_obstacle", "position": [*start[:2], 0.2]}] * 30
    report.write_text(json.dumps(crowded))
    assert hover_nav("report", site, report, "-o", page, "--site", SITE) == 0

    browser(page, f"--print-to-pdf={tmp_path / 'page.pdf'}")
    assert 2 <= len(re.findall(rb"/Type /Page\b", (tmp_path / "page.pdf").read_bytes())) <= 4
    with page.open("a") as file:
        file.write(MEASURE)
    measured = json.loads(html.unescape(re.search('data-measured="(.*?)"', browser(page, "--dump-dom"))[1]))
    assert measured["heading"] == f"Survey of {SITE}"
    assert titles <= {drawing["title"] for drawing in measured["drawings"]}
    # Each finding is on the plan and on the floor.
    assert sum(len(drawing["labels"]) for drawing in measured["drawings"]) > 60
    for drawing in measured["drawings"]:
        assert is_inside(drawing["box"], measured["page"])
        assert all(is_inside(label, drawing["box"]) for label in drawing["labels"])
        assert not any(itertools.starmap(overlap, itertools.combinations(drawing["labels"], 2)))
