"""Installs the engine, moves the prefix, and uses it from there as a user would. scripts/test-shipping does the rest.

Usage: installed.py CMAKE BUILD_FOLDER
"""
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

CMAKE, BUILD = sys.argv.pop(1), Path(sys.argv.pop(1)).resolve()
HERE = Path(__file__).resolve().parent


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name).resolve()
        cls.call(CMAKE, "--install", BUILD, "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved")
        cls.libraries = next(cls.prefix.glob("lib*/**/libdiorama.a")).parent
        cls.diorama = cls.prefix / "bin/diorama"
        cls.call(cls.diorama, "new", "game")
        cls.call(cls.diorama, "new", "with kit", "--from", "adventure")
        (cls.folder / "bare").mkdir()
        (cls.folder / "bare/game.yml").write_text("game: {children: {stone: {transform: {}}}}")

    @classmethod
    def call(cls, *words, status=0, cwd=None, **variables):
        done = subprocess.run(words, cwd=cwd or cls.folder, env={**os.environ, **variables}, text=True,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        assert done.returncode == status, f"{words} gave {done.returncode}:\n{done.stdout}"
        return done.stdout

    def test_nothing_points_back(self):
        for file in self.prefix.rglob("*"):
            self.assertTrue(file.exists() and file.resolve().is_relative_to(self.prefix), file)
            if file.suffix in (".pc", ".cmake"):
                self.assertNotRegex(file.read_text(), f"{re.escape(str(self.folder))}|{re.escape(str(BUILD))}", file)
        self.assertEqual({file.name for file in self.libraries.glob("diorama/diorama-*.so")},
                         {file.name for file in BUILD.glob("diorama-*.so")})

    def test_the_libraries_show_only_the_api(self):
        for name in ("libdiorama", "libdiorama-engine"):
            shared, static = (
                set(re.findall(r"^[0-9a-f]+ \w (\S+)$", self.call("nm", flag, "--defined-only", file), re.M))
                for flag, file in (("-D", self.libraries / f"{name}.so"), ("-g", self.libraries / f"{name}.a")))
            self.assertIn("dio_game_load", shared)
            self.assertEqual(shared, static)
            self.assertEqual([symbol for symbol in shared if not symbol.startswith("dio_")], [])

    def test_find_package(self):
        self.call(CMAKE, "-S", HERE, "-B", "outsider", "-GNinja", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.call(CMAKE, "--build", "outsider")
        for library, game in (("core", "bare"), ("engine", "with kit")):
            for kind in ("", "_shared"):
                self.assertIn("tick 60", self.call(self.folder / f"outsider/with_{library}{kind}", game))

    def test_a_plugin_is_built_with_the_installed_engine(self):
        shutil.copytree(self.prefix / "share/diorama/examples/swarm", self.folder / "swarm")
        self.call(CMAKE, "-S", "swarm", "-B", "swarm/build", "-GNinja", f"-DCMAKE_PREFIX_PATH={self.prefix}",
                  "-DCMAKE_BUILD_TYPE=None")
        self.call(CMAKE, "--build", "swarm/build")
        self.call(self.diorama, "check", "--strict", "swarm")

    def test_the_example_of_embedding_is_built_with_the_installed_engine(self):
        example = self.prefix / "share/diorama/examples/embed"
        self.call(CMAKE, "-S", example, "-B", "embed", "-GNinja", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.call(CMAKE, "--build", "embed")
        self.assertIn("stone@2", self.call(self.folder / "embed/embed", example))

    def test_pkg_config(self):
        def ask(*words):
            return shlex.split(self.call("pkg-config", *words, PKG_CONFIG_PATH=str(self.libraries / "pkgconfig")))
        compiler = ["cc", HERE / "main.c", f'-DKITS="{ask("--variable=kitsdir", "diorama")[0]}"', "-o", "program"]
        self.call(*compiler, *ask("--cflags", "--libs", "diorama"))
        self.assertIn("tick 60", self.call("./program", "bare", LD_LIBRARY_PATH=str(self.libraries)))
        static = [flag.replace("-ldiorama-engine", "-l:libdiorama-engine.a")
                  for flag in ask("--static", "--cflags", "--libs", "diorama-engine")]
        self.call(*compiler, "-DWITH_MODULES", *static)
        self.assertIn("tick 60", self.call("./program", "with kit"))

    def test_the_man_page_and_completions_have_every_option(self):
        share = self.prefix / "share"
        page = (share / "man/man1/diorama.1").read_text().replace("\\-", "-")
        zsh = (share / "zsh/vendor-completions/_diorama").read_text()
        fish = (share / "fish/vendor_completions.d/diorama.fish").read_text()

        def complete(*words):
            return self.call("bash", "-c", 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _diorama; '
                             'echo "${COMPREPLY[@]}"', share / "bash-completion/completions/diorama.bash", "diorama",
                             *words).split()
        self.assertEqual(complete("pa"), ["pack"])
        self.assertEqual(complete("check", "--format", ""), ["text", "json"])
        self.assertEqual(complete("check", "game", ""), [])
        for command in re.findall(r"^  (\S+)", self.call(self.diorama, "--help"), re.M):
            options = re.findall(r"^  (--\S+)", self.call(self.diorama, command, "--help"), re.M)
            self.assertEqual(complete(command, "--"), ["--help", *options])
            section = page.split(f".SS diorama {command} ")[1].split("\n.S")[0]
            for option in options:
                self.assertIn(option, section)
                self.assertIn(option, zsh.split(f"\n{command}) ")[1].split(";;")[0])
                self.assertIn(f"from {command}' -l {option[2:]} ", fish)

    def test_a_standalone_folder(self):
        self.call(self.diorama, "pack", "with kit", "--standalone", "--out", "out/")
        (self.folder / "out/mods/renamed").mkdir(parents=True)
        (self.folder / "out/mods/renamed/hello.lua").write_text("print('the mod is here')")
        (self.folder / "out/mods/renamed/game.yml").write_text("{import: game, behaviors: {hello: hello.lua}}")
        with zipfile.ZipFile(self.folder / "out/mods/LOUD.ZIP", "w") as mod:
            mod.writestr("game.yml", "{import: game, behaviors: {loud: loud.lua}}")
            mod.writestr("loud.lua", "print('so is the other')")
        self.assertNotIn("warning", self.call(self.diorama, "pack", "game", "--standalone", "--out", "out"))
        out = (self.folder / "out").rename(self.folder / "é: a $game")
        said = self.call(out / "play", "--ticks", "2", "--headless", "--screenshot", self.folder / "seen.png", cwd="/",
                         LD_DEBUG="libs")
        self.assertIn("the mod is here", said)
        self.assertIn("so is the other", said)
        self.assertGreater((self.folder / "seen.png").stat().st_size, 1000)
        for library in ("libyaml", "liblua", "libSDL2_image"):
            self.assertIn(f"calling init: {out}/lib/{library}", said)
        self.assertNotRegex(said, "calling init: .*/spare/lib(stdc|z|X|drm)")
        names = " ".join(file.name for file in out.rglob("*"))
        for wanted in ("libassimp.so", "libode.so", "libopenal.so", "libstdc++.so", "DroidSansFallback", "diorama.txt",
                       "libyaml-0-2.txt", "fonts-open-sans.txt", "LGPL-2.1.txt"):
            self.assertIn(wanted, names)
        for unwanted in ("libc.so", "ld-linux", "libGL", "libEGL", "libzip.so", "civetweb", "diorama-server"):
            self.assertNotIn(unwanted, names)
        self.assertIn("not empty", self.call(self.diorama, "pack", "game", "--standalone", "--out", "bare", status=1))
        self.assertEqual(os.listdir(self.folder / "bare"), ["game.yml"])


if __name__ == "__main__":
    unittest.main()
