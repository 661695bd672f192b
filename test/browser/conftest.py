import os
import shutil
import subprocess

import pytest


@pytest.fixture
def browser(tmp_path):
    """Opens a page in a real browser with no network, and gives what that prints. More flags follow the page."""
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not program:
        (pytest.fail if "CI" in os.environ else pytest.skip)("the pages are untested: Chromium is not on PATH")

    def run(page, *more):
        flags = "headless disable-quic no-first-run disable-background-networking disable-component-update disable-sync"
        flags += " use-angle=swiftshader enable-unsafe-swiftshader virtual-time-budget=60000 window-size=1400,900"
        flags += " no-sandbox" if os.geteuid() == 0 else ""
        command = [program, *(f"--{flag}" for flag in flags.split()), f"--user-data-dir={tmp_path / 'profile'}", *more]
        environment = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
        shown = subprocess.run(
            [*command, page.as_uri()], env=environment, capture_output=True, text=True, timeout=300, check=True
        )
        return shown.stdout

    return run
