"""Tests `diorama pack`. Standalone folders are in shipping/installed.py.

Usage: test_pack.py DIORAMA
"""
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

DIORAMA = Path(sys.argv.pop(1)).resolve()
ROOT = Path(__file__).resolve().parent.parent

GAME = {
    "game.yml": "game: {name: Odd, scenes: [main.yml]}",
    "ecs/sign.ecs": "component: {name: sign, members: [lines: list<string>, extra: any, size: int]}\n---\n"
                    "component: {name: other}\n---\n",
    "blueprints/post.yml": "sign: {lines: [$(word: no), 'a $(word: no)', $$(kept)], size: $(size: 012)}",
    "blueprints/pole.json": '{"sign": {"lines": ["null", 1.10], "extra": [null, "no", 1e3]}} // JSON',
    "main.yml": """
scene:
  a:
    sign:
      lines: [012, no, 1.10, null, ~, Null, "", 1e3, -0, 18446744073709551616, é]
      extra: {on: yes, quoted: "yes", word: word, none: , 012: 012, list: &shared [1, 2.50], again: *shared}
  b: {import: post.yml}
  c: {type: template, source: post, instances: {d: {word: off, size: 7}}}
  e: {import: pole.json, threads: [{wait: 0.1}, {set: {sign.size: 5}}, {wait: 9}]}
""",
}


class Pack(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.put(GAME)

    def put(self, files, folder="game"):
        for name, text in files.items():
            (self.folder / folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / folder / name).write_text(text, encoding="utf-8")

    def diorama(self, *words, status=0, **options):
        done = subprocess.run([DIORAMA, *words], cwd=self.folder, capture_output=True, text=True, errors="replace",
                              **options)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def pack(self, game="game", out="game.zip", **options):
        return self.diorama("pack", game, "--out", out, **options).stderr

    def contents(self, name="game.zip"):
        with zipfile.ZipFile(self.folder / name) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def rpc(self, game, *calls, words=()):
        lines = [json.dumps({"jsonrpc": "2.0", "id": 1, "method": call[0], "params": call[1:]}) for call in calls]
        answers = map(json.loads, self.diorama("rpc", game, *words, input="\n".join(lines)).stdout.splitlines())
        return [answer.get("result", answer.get("error")) for answer in answers]

    def assert_plays_alike(self, words=()):
        calls = [("dump",), ("step", 10), ("dump",), ("hash",)]
        self.assertEqual(self.rpc("game.zip", *calls, words=words), self.rpc("game", *calls, words=words))

    def test_each_example_plays_alike_and_takes_its_saves(self):
        # Sanitizers make the large ones slow, and would see no other code in them.
        wanted = "adventure" if b"__asan_init" in DIORAMA.read_bytes() else "*"
        for example in sorted(path.parent for path in ROOT.glob(f"examples/{wanted}/game.yml")):
            if example.name == "embed":  # its systems are in its own program
                continue
            with self.subTest(example.name):
                self.pack(example)
                ticks = 1 if example.name == "swarm" else 5
                calls = [("step", ticks), ("hash",)]
                _, first, _, _, second = self.rpc(example, *calls, ("save", "folder.save"), *calls)
                self.assertIsInstance(first, str)
                self.assertEqual(self.rpc("game.zip", *calls, ("step", 1), ("load", "folder.save"), *calls)[1::2],
                                 [first, {"warnings": []}, second])
                files = self.contents()
                self.assertIn("game.yml", files)
                self.assertEqual([name for name in files if name.endswith(".yml") and files[name][1:2] != b"\0"], [])
                self.assertEqual(".plugins/swarm.so" in files, example.name == "swarm")

    def test_documents_are_binary_and_mean_the_same(self):
        self.put({"notes.yml": "kept: as text # nothing reads it as a document", "blueprints/both.yml": "sign: {}",
                  "read.lua": "game.read('blueprints/both.yml')"})
        said = self.pack()
        self.assertRegex(said, r"^Checking the game\n(Writing \d+ files: \d+%\n)+Checking the package\n$")
        files = self.contents()
        self.assertEqual({name for name in files if files[name][:2] == b"\xdf\0"}, set(GAME))
        self.assert_plays_alike()
        lines, = self.rpc("game.zip", ("get", "main/a", "sign.lines"))
        self.assertEqual(lines[:5], ["012", "no", "1.10", "null", "~"])
        self.pack("game.zip", "again.zip")
        self.assertEqual(self.contents("again.zip"), files)

    def test_the_bytes_depend_only_on_the_game(self):
        self.put({"é.txt": "e", "Z.txt": "z"})
        self.pack(env={**os.environ, "TZ": "UTC0", "LC_ALL": "C"})
        self.put({"Z.txt": "z", "é.txt": "e", **dict(reversed(GAME.items()))}, "elsewhere/copy")
        for file in (self.folder / "elsewhere/copy").rglob("*.*"):
            os.utime(file, (1e9, 1e9))
            file.chmod(0o700)
        for zone in ("AAA-14", "BBB+11:30CCC,M10.1.0,M4.1.0"):
            self.pack("elsewhere/copy", "elsewhere/copy/out.zip", umask=0o077,
                      env={**os.environ, "TZ": zone, "LC_ALL": "C.UTF-8"})
            self.assertEqual((self.folder / "elsewhere/copy/out.zip").read_bytes(),
                             (self.folder / "game.zip").read_bytes())

    def test_what_players_do_not_need_is_left_out(self):
        self.pack(out="game/dist/old.pak")
        self.put({name: "" for name in ("tests/a.lua", "tests/b.txt", ".git/HEAD", "main.yml~", "art/hero.xcf",
                                        "code.c", "build/CMakeCache.txt", "build/x.txt", "out/.diorama-player",
                                        "out/play", "credits.txt")})
        self.put({".hidden/a.yml": "{}", "tests/b.yml": "{}", "main.yml": "scene: {a: {import: [.hidden/a, tests/b]}}"})
        self.pack()
        self.assertEqual(set(self.contents()),
                         {*GAME, ".diorama-package", "credits.txt", ".hidden/a.yml", "tests/b.yml"})

    def test_sources_keep_their_order_and_mods_go_on_top(self):
        self.put({"config.yml": f"game: {{sources: [patch, empty, extra.zip, ../common, '{self.folder}/far', .]}}",
                  "patch/main.yml": "{import: main, scene: {f: {import: [zipped, near, distant]}}}"})
        (self.folder / "game/empty").mkdir()
        with zipfile.ZipFile(self.folder / "game/extra.zip", "w") as archive:
            archive.writestr("zipped.yml", "sign: {size: 1}")
        self.put({"near.yml": "+sign: {lines: [no]}"}, "common")
        self.put({"distant.yml": "+sign: {extra: 012}"}, "far")
        self.put({"blueprints/post.yml": "{import: post, other: {}}"}, "mod")
        self.pack()
        self.assertNotIn("extra.zip", self.contents())
        self.assert_plays_alike(["--mod", "mod"])
        shutil.rmtree(self.folder / "common")
        shutil.rmtree(self.folder / "far")
        calls = [("get", "main/f", "sign"), ("has", "main/b", "other")]
        self.assertEqual(self.rpc("game.zip", *calls, words=["--mod", "mod"]),
                         [{"lines": ["no"], "extra": "012", "size": 1}, True])

    def test_a_mod_may_be_one_of_the_older_kinds_of_archive(self):
        self.pack()
        text = b"scene: {old: {}}"
        size, one, after = (number.to_bytes(4, "little") for number in (len(text), 1, 12 + len(text)))
        start = (12).to_bytes(4, "little")
        kinds = {
            "grp": b"KenSilverman" + one + b"main.yml".ljust(12) + size + text,
            "hog": b"DHF" + b"main.yml".ljust(13, b"\0") + size + text,
            "pak": b"PACK" + after + b"\x40\0\0\0" + text + b"main.yml".ljust(56, b"\0") + start + size,
            "wad": b"PWAD" + one + after + text + start + size + b"main.yml",
        }
        for kind, archive in kinds.items():
            (self.folder / kind).write_bytes(archive)
            self.assertEqual(self.rpc("game.zip", ("get", "main", "children"), words=["--mod", kind]), [["main/old"]])

    def test_a_recording_plays_with_either(self):
        self.pack()
        for made, played in (("game", "game.zip"), ("game.zip", "game")):
            self.diorama("run", made, "--headless", "--ticks", "20", "--record", "a.replay")
            self.assertIn("to its end", self.diorama("run", played, "--headless", "--replay", "a.replay").stderr)

    def test_a_package_is_a_release_build(self):
        self.put({"config.yml": "{graphics: {debug: yes}, telemetry: {logging: trace, profiling: yes, dev_mode: yes}}",
                  "ecs/hiding.yml": "component: {name: sprite}"})
        self.pack()
        said = self.diorama("run", "game", "--headless", "--ticks", "2").stderr
        self.assertIn("note:", said)
        self.assertEqual(self.diorama("run", "game.zip", "--headless", "--ticks", "2").stderr, "")
        self.assertIn("not reloaded", self.rpc("game.zip", ("reload",))[0]["message"])

    def test_formats(self):
        self.assertEqual(self.rpc(ROOT / "tests/fixtures/packages/format-1.zip", ("get", "main/f", "sign")),
                         [{"lines": ["no", "null"], "extra": "012", "size": 1}])
        for mark, said in (('{"format": 2, "engine": "9.0"}', "needs a newer engine"), ("", "damaged")):
            with zipfile.ZipFile(self.folder / "new.zip", "w") as archive:
                archive.writestr(".diorama-package", mark)
            self.assertIn(said, self.diorama("check", "new.zip", status=1).stderr)

    def assert_refused(self, said, **options):
        (self.folder / "game.zip").write_text("the old one")
        self.assertIn(said, self.pack(status=1, **options))
        self.assertEqual((self.folder / "game.zip").read_text(), "the old one")
        self.assertEqual(sorted(os.listdir(self.folder)), ["game", "game.zip"])

    def test_faults_leave_the_old_package(self):
        self.assert_refused("cannot write", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300)))
        self.assert_refused("which the game needs", out="game/main.yml")
        self.assert_refused("not a file", out="game")
        self.put({"a:b.txt": ""})
        self.assert_refused("cannot hold 'a:b.txt'")
        self.put({"images/hero.png": "", "a.lua": "-- it's 'Hero.png'\nlocal a = [['Hero.png']] .. 'Images/hero.png'"})
        self.assert_refused("a.lua:2:30: error: the letter case of the path 'Images/hero.png' is wrong")
        self.put({"a.lua": r"local a = 'images\\hero.png'"})
        self.assert_refused(r"a.lua:1:12: error: the path 'images\\hero.png' has a backslash")
        self.put({"a.lua": "", "main.yml": "scene: {a: {sign: {lines: [Hero.png, images/Hero.png]}}}"})
        self.assert_refused("main.yml:1:38: error: the letter case of the path 'images/Hero.png' is wrong")
        self.put({"main.yml": "scene: {a: {sprite: {image: images/Hero.png}}}"})
        self.assert_refused("did you mean 'images/hero.png'")

    def test_a_bare_word_is_checked_where_it_must_be_a_name(self):
        names = ['game.spawn("Spark")', "e : attach 'Spark'", 'e:start({{ spawn = "Spark"}})', 'e:spawn("foes/Imp")',
                 'require("lib.Dice")', 'game.read("Notes")', 'print("./Post")',
                 'e:start({{on = e, attach = "Spark"}})', 'e:start{{wait = 1}, {--[[ ) ]] ["detach"] = "Spark"}}',
                 'e:start("a", {{["repeat"] = f(2), ["do"] = {{spawn = {parameters = {}, blueprint = "Spark"}}}}})']
        prose = ['print("Spark")', 'game.spawn("spark")', 'game.spawn("Spark" .. e)', 'e.vars.spawn = "Spark"',
                 'minigame.spawn("Spark")', 'print("...Post")', 'require("lib.dice")', 'require("Spark")']
        self.put({"spark.yml": "", "Spark.lua": "", "foes/imp/imp.yml": "", "lib/dice/init.lua": "", "notes": "",
                  "a.lua": "\n".join(names + prose).join(["function f(e)\n", "\nend"])})
        faults = [line.split(":")[1] for line in self.pack(status=1).splitlines() if ": error: " in line]
        self.assertEqual(faults, [str(line + 2) for line in range(len(names))])

    def test_a_guess_is_only_a_warning(self):
        guesses = ['local level = {spawn = "Spark", music = "x"}', 'print("Foes/Imp")', 'print("Spark.yml")',
                   'e:start({{send = {type = "e", spawn = "Spark"}}})', 'e:start({f{spawn = "Spark"}})',
                   'e:start({{spawn = {blueprint = "spark", parameters = {blueprint = "Spark"}}}})']
        self.put({"spark.yml": "", "foes/imp.yml": "", "a.lua": "\n".join(["function f(e)", *guesses, "end"])})
        faults = [line.split(":")[1] for line in self.pack().splitlines() if ": warning: if " in line]
        self.assertEqual(faults, [str(line + 2) for line in range(len(guesses))])

    def test_an_interrupted_pack_leaves_nothing(self):
        (self.folder / "game/noise.bin").write_bytes(os.urandom(1 << 20) * 64)
        with subprocess.Popen([DIORAMA, "pack", "game", "--out", "game.zip"], cwd=self.folder, text=True,
                              stderr=subprocess.PIPE) as packing:
            next(line for line in packing.stderr if line.startswith("Writing"))
            packing.terminate()
        self.assertEqual(packing.returncode, -signal.SIGTERM)
        self.assertEqual(os.listdir(self.folder), ["game"])


if __name__ == "__main__":
    unittest.main()
