"""Each limit is met within 2 s of processor time and 1 GiB of address space, with a message that names it."""
import resource
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

COMMAND = str(Path(sys.argv.pop(1)).resolve())
MIB = 1 << 20
SKIPPED = 77

SCRIPTED = "scene: {a: {behavior: {source: a.lua, on: {start: act}}}}"


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (1024 * MIB, 1024 * MIB))
    resource.setrlimit(resource.RLIMIT_CPU, (2, 2))


def chain(length, link, end="{}", first="{import: chain.exem#e0}"):
    """A catalogue in whose entries N stands for the next, and a scene that uses the first."""
    entries = [f"e{i}: " + link.replace("N", f"'#e{i + 1}'") for i in range(length)] + [f"e{length}: {end}"]
    return {"chain.exem.yml": "\n".join(entries), "main.yml": f"scene: {{a: {first}}}"}


def sparse(path):
    with path.open("wb") as file:
        file.truncate(256 * MIB + 1)


def archive(path):
    """Its headers say that the file is too large, which is all that may be read of it."""
    size = 54321
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("big.yml", " " * size)
    path.write_bytes(path.read_bytes().replace(size.to_bytes(4, "little"), (256 * MIB + 1).to_bytes(4, "little")))


TEMPLATE = "{type: template, source: chain.exem#e0, instances: [p: x]}"
SCENES = f"scenes: [{', '.join(f'{{name: s{i}, source: main}}' for i in range(60))}]"
LIMITS = {
    "a file": ("limit of 256 MiB", {"main.yml": sparse}),
    "a script": ("limit of 256 MiB", {"main.yml": SCRIPTED, "a.lua": sparse}),
    "an image in an archive": ("limit of 256 MiB", {
        "config.yml": "game: {sources: [., big.zip]}", "big.zip": archive,
        "main.yml": "scene: {a: {sprite: {image: big.yml}}}"}),
    "a file in an archive": ("limit of 256 MiB", {
        "config.yml": "game: {sources: [., big.zip]}", "big.zip": archive, "main.yml": "scene: {a: {import: big}}"}),
    "nesting in YAML": ("128 levels", {"main.yml": "[" * MIB}),
    "nesting in JSON": ("128 levels", {"main.json": '{"a":' * MIB}),
    "nesting in MessagePack": ("128 levels", {"main.msgpack": lambda path: path.write_bytes(b"\x91" * MIB)}),
    "nesting in XML": ("levels", {"main.yml": "scene: {a: {import: a.tmx}}", "a.tmx": "<map>" + "<group>" * MIB}),
    "imports": ("1,000 levels", chain(5000, "{import: N}")),
    "templates": ("1,000 levels", chain(5000, "{type: template, source: N, instances: [{}]}")),
    "children": ("1,000 levels", chain(5000, "{children: {c: N}}")),
    "entities": ("16 million", chain(64, "{children: [N, N]}")),
    "entities of many scenes": ("16 million", {**chain(19, "{children: [N, N]}"), "game.yml": f"game: {{{SCENES}}}"}),
    "entities of scenes that load later": ("16 million", {
        **chain(22, "{children: [N, N]}"), "game.yml": f"game: {{start: 1, {SCENES}}}"}),
    "entities that all differ": ("16 million", chain(
        64, "{note: $(p), children: {t: {type: template, source: N, instances: [p: $(p)a, p: $(p)b]}}}",
        "{note: $(p)}", TEMPLATE)),
    "entities that default states bring": ("16 million", chain(
        64, "{default-state: s, states: {s: {children: {a: N, b: N}}}}")),
    "defaults in defaults": ("128 levels", {
        "main.yml": "scene: {a: {note: '" + "$(p: " * 100_000 + ")" * 100_000 + "'}}"}),
    "aliases": ("limit of 256 MiB", {
        "main.yml": "a0: &a0 x\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(60))}),
    "parameters as text": ("limit of 256 MiB", chain(
        64, "{type: template, source: N, instances: [p: $(p)$(p)]}", "{note: $(p)}", TEMPLATE)),
    "parameters as lists": ("limit of 256 MiB", chain(
        64, "{type: template, source: N, instances: [p: [$(p), $(p)]]}", "{vars: {v: $(p)}}", TEMPLATE)),
    # Its default of 2 s is all the time that there is here.
    "a script's time": ("limit of 0.1 s (limits.script-time)", {
        "game.yml": "game: {scenes: [main], limits: {script-time: 0.1}}", "main.yml": SCRIPTED,
        "a.lua": "function act() while true do end end"}),
    "scripts' memory": ("limit of 512 MiB (limits.script-memory)", {
        "main.yml": SCRIPTED, "a.lua": "function act() local text = 'x' while true do text = text .. text end end"}),
    "deliveries": ("limit of deliveries", {
        "main.yml": SCRIPTED, "a.lua": "function act(event) while true do event:emit('ping') end end"}),
    "steps": ("100000 steps without waiting", {
        "main.yml": "scene: {a: {threads: [{repeat: forever, do: [increase: {vars.n: 1}]}], vars: {n: 0}}}"}),
}


class Limits(unittest.TestCase):
    def assert_met(self, words, files, *command):
        with tempfile.TemporaryDirectory() as folder:
            usual = {"game.yml": "game: {scenes: [main]}", "ecs/note.yml": "component: {name: note, type: string}"}
            for path, content in {**usual, **files}.items():
                file = Path(folder, path)
                file.parent.mkdir(exist_ok=True)
                content(file) if callable(content) else file.write_text(content)
            ran = subprocess.run([COMMAND, *command, folder], preexec_fn=cap, capture_output=True, text=True,
                                 timeout=60)
        self.assertIn(ran.returncode, (0, 1), ran.stderr)
        self.assertIn(words, ran.stderr)

    def test_each_is_met_soon_and_named(self):
        for name, (words, files) in LIMITS.items():
            with self.subTest(name):
                self.assert_met(words, files, "dump", "--ticks", "1", "--threads", "1")

    def test_check_does_not_meet_one_again_from_each_link_of_a_chain(self):
        files = {"blueprints/chain.exem.yml": chain(5000, "{import: N}")["chain.exem.yml"]}
        for scene in ("{}", "{a: {import: chain.exem#e0}}"):
            self.assert_met("1,000 levels", {**files, "main.yml": f"scene: {scene}"}, "check")


if b"__asan_init" in Path(COMMAND).read_bytes():
    print("AddressSanitizer reserves terabytes, so this runs in the release build only.")
    sys.exit(SKIPPED)
unittest.main()
