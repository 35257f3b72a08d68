"""Tests `diorama new`.

Usage: test_new.py DIORAMA
"""
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import jsonschema
import yaml

COMMAND = os.path.abspath(sys.argv.pop(1))


class New(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def diorama(self, *words, status=0):
        done = subprocess.run([COMMAND, *words], cwd=self.folder, capture_output=True, text=True, errors="replace")
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def assert_fits_the_editors_schemas(self, game):
        for schema, pattern in json.loads((game / ".vscode/settings.json").read_text())["yaml.schemas"].items():
            validator = jsonschema.Draft7Validator(json.loads((game / schema).read_text()))
            files = list(game.glob(pattern))
            self.assertTrue(files, pattern)
            for file in files:
                # To the editor, as to the engine, `on` is text.
                text = file.read_text().replace(" on:", ' "on":').replace("{on:", '{"on":')
                for document in yaml.safe_load_all(text):
                    self.assertEqual([fault.message for fault in validator.iter_errors(document)], [], file)

    def test_the_game_is_clean_and_set_up_for_an_editor(self):
        game = self.folder / "games/first"
        self.diorama("new", "games/first/")
        self.diorama("check", "--strict", game)
        self.assertIn("2 passed", self.diorama("test", game))
        self.assertEqual(yaml.safe_load((game / "game.yml").read_text())["game"]["name"], "first")
        self.assert_fits_the_editors_schemas(game)
        library, = json.loads((game / ".luarc.json").read_text())["workspace.library"]
        self.assertIn("Component.purse", (game / library / "diorama-game.d.lua").read_text())

    def test_an_example_is_copied_whole(self):
        self.diorama("new", "copy", "--from", "platformer")
        self.diorama("check", "--strict", "copy")

    def test_the_folders_name_stays_text(self):
        odd = "a: \"b\" #c\n{d}, 'é' \\ \x85\u2028\uffff"
        cases = ((odd.encode() + b"$(x) $( \xff", odd + "$$(x) $$( ?"), ("a\u2028b", "a\u2028b"))
        for folder, written in cases:
            self.diorama("new", folder)
            self.diorama("check", "--strict", folder)
            settings = yaml.safe_load((self.folder / os.fsdecode(folder) / "game.yml").read_text(encoding="utf-8"))
            self.assertEqual(settings["game"]["name"], written)

    def test_nothing_is_overwritten(self):
        (self.folder / ".notes").write_text("mine")
        self.assertIn("the folder is not empty", self.diorama("new", ".", status=1))
        self.assertIn("it is not a folder", self.diorama("new", ".notes", status=1))
        self.assertEqual([(file.name, file.read_text()) for file in self.folder.iterdir()], [(".notes", "mine")])

    def test_wrong_usage_makes_nothing(self):
        for example in ("platformr", "swarm", "../kits", ""):
            self.assertIn("platformer, starter", self.diorama("new", "game", "--from", example, status=2))
        self.diorama("new", "", status=2)
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
