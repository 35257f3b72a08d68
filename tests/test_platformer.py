"""Plays the start of examples/platformer in a real window, with key presses from an X server of the test's own.

Usage: test_platformer.py DIORAMA
"""
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GAME = Path(__file__).resolve().parent.parent / "examples/platformer"
PATIENCE = 60


def run(*words):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True, timeout=PATIENCE).stdout


def play_until_saved(game, folder):
    """The first lantern saves the game. It is past the title and a step that has to be jumped."""
    run("xdotool", "search", "--sync", "--onlyvisible", "--name", "^Ember Trail$", "windowfocus", "--sync")
    run("xdotool", "key", "Return")
    deadline = time.monotonic() + PATIENCE
    while not (saves := list(folder.rglob("journey.save"))):
        assert game.poll() is None and time.monotonic() < deadline, "the fox did not reach the first lantern"
        # Each is pressed anew, since a key that the title's menu has taken stays taken until it is let go.
        run("xdotool", "keydown", "Right", "keydown", "space", "sleep", "0.5", "keyup", "space", "keyup", "Right")
    return saves[0]


def main(command):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # A small window spares the software renderer.
        (folder / "config.yml").write_text(json.dumps({"game": {"sources": [str(GAME)]},
                                                       "graphics": {"resolution": [320, 180]}}))
        settings = {"XDG_CONFIG_HOME": scratch, "SDL_VIDEODRIVER": "x11", "ALSOFT_DRIVERS": "null",
                    "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
        with subprocess.Popen([command, "run", folder], env={**os.environ, **settings}, stderr=subprocess.PIPE,
                              text=True) as game:
            try:
                save = play_until_saved(game, folder)
            finally:
                game.terminate()
                log = game.communicate(timeout=PATIENCE)[1]
                print(log, end="")
        assert game.returncode == 0 and "error" not in log
        run(command, "convert", save, folder / "save.json")
        records = {record["id"]: record for record in json.loads((folder / "save.json").read_text())["entities"]}
        assert records["meadow/map/fox"]["components"]["+hero"]["checkpoint"] == [18.5, -11.5], records


if __name__ == "__main__":
    if sys.argv[2:] != ["inside"]:
        os.execvp("xvfb-run", ["xvfb-run", "-a", "-s", "-screen 0 640x480x24 -noreset", sys.executable, "-B",
                               *sys.argv, "inside"])
    main(sys.argv[1])
