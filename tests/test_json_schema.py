"""Holds the schemas of `diorama schema` to what the engine accepts, with a real validator."""
import functools
import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import jsonschema
import yaml

COMMAND = sys.argv.pop(1)
ROOT = Path(__file__).resolve().parent.parent
KINDS = ["game", "scene", "blueprint", "catalogue", "declarations"]
# The validator searches with every pattern in turn, and there are more of them than `re` keeps compiled.
re._MAXCACHE = 100_000

DECLARATIONS = """
component:
  name: health
  was: [life]
  description: How much it can take.
  members:
    - hp: {type: int, defaultValue: 10, range: [0, 999], was: [points], description: What is left.}
    - regen-rate: float
---
type: {name: Element, values: [fire: {description: Burns.}, ice, "2"]}
---
component:
  name: Spell
  members:
    {element: Element, cast: duration, arc: angle, tint: color, target: entity, area: shape, loud: bool, cost: uint8,
     tags: list<string>, odds: {type: map<float>, range: [0, 1]}, next: optional<vec2>, extra: any, then: event}
---
component: {name: Type, members: [{level: int}]}
---
component: {name: speed, type: float, range: [0, 9]}
---
component: {name: marker}
---
step: {name: say, members: [{text: string}], source: talk.lua#say}
"""

GOOD_NODES = """
{HealthComponent: {HP: 3, regen_rate: 1.5f}, std.transform: , comment: anything, $schema: x}
{life: {points: 3}, speed: {}, marker: true}
{health: [3, 0.5], position: "x=1, y=2", rotation: [0, 0, 90deg], scale: 2, independent: }
{health: hp=3 regen-rate=2}
{health: "0x10", display_name: 12}
{import: base, +health: {-hp: }, -speed: , +spell: {+tags: [a], -odds: [low]}}
{extends: [base], aspects: [marker, -speed, {+health: {hp: 1}}], children: {+arm: {speed: 1}, -leg: }}
{components: [{health: , hp: 1, regen-rate: 2}, {position: , x: 1}]}
{component: marker, type: Fixt, TypeComponent: {level: 1}, was: [old]}
{spell: {element: Element::ice, cast: 20ms, arc: 1 rad, tint: "#ff0000", target: self, loud: "Yes", next: }}
{spell: {element: 2, tint: {hsla: [0, 1, 0.5, 1]}, "area:circle": {r: 1}, "cost:uint8": 255, extra: {a: [1]}}}
{spell: {element: FIRE, tint: {gs: 0.5}, area: {box2d: [1, 2]}, odds: {a: 1}, then: {type: boom, size: 3}}}
{rigid-body: {shape: {shape: {polygon: {vertices: [[0, 0], [1, 0], [0, 1]]}}}}, model: ship.glb}
{health: {hp: "$(hp: 1)"}, spell: "$(spell: {})", children: "$(parts: [])", "$(key: marker)": }
{static-body: {shape: {polygon: [[0, 0], [1, 0], [0, 1]]}}, model: {mesh: ship.glb, material: {color: "#ffffff"}}}
{children: [base, {second: base}]}
{children: {all: {type: group, defaults: [marker], children: {one: }}}}
{children: {many: {type: template, source: base, instances: [{id: a, components: {speed: 2}}, {}]}}}
{states: {hot: {add: {speed: 1}, remove: [health], persist: marker, exit: [wait: 1]}}, state: hot}
{states: [{name: cold, speed: 1}], triggers: {thaw: cold}, default_state: cold}
{health: , do: [wait: 1, {if: "true", do: [set: {health.hp: 1}], else: [send: hit]}, {repeat: forever, do: [wait: 1]}]}
{threads: {main: [std.wait: 1, tween: {property: position.x, from: 0, to: 1, time: 1, ease: out-quad}]},\
 triggers: [{"on": hit, do: {destroy: self}}]}
"""

BAD_NODES = """
{helth: {}}
{health: {hq: 1}}
{health: {hp: lots}}
{health: {hp: 1.5}}
{health: {hp: 1000}}
{health: {hp: -1}}
{health: {hp: [1]}}
{health: 1000}
{health: [1, 2, 3]}
{health: hq=1}
{Health_Component: {Points: 1000}}
{+health: {+hp: 1}}
{health: {-hp: 1}}
{speed: 10}
{marker: false}
{position: [1, up]}
{components: [helth]}
{components: {import: base}}
{components: [{health: , hq: 1}]}
{spell: {element: water}}
{spell: {element: Colour::fire}}
{spell: {cast: 2 days}}
{spell: {tint: red}}
{spell: {tint: 0}}
{do: [tween: {property: position.x, to: 1, time: 1, ease: fast}]}
{do: [wiat: 1]}
{spell: {tint: [2, 0, 0]}}
{spell: {tint: {rgb: [1, 1]}}}
{spell: {target: someone}}
{spell: {area: {blob: 1}}}
{spell: {area: {circle: {r: -1}}}}
{spell: {loud: 2}}
{spell: {cost: 256}}
{spell: {tags: one}}
{spell: {odds: {a: 2}}}
{TypeComponent: {levle: 1}}
{import: {a: 1}}
{children: {a: {children: {b: {speed: 10}}}}}
{children: {a: {type: template, source: base, instances: {b: {components: {speed: 10}}}}}}
{states: {hot: {add: {helth: }}}}
{triggers: [{"on": hit, stat: a}]}
{add: [marker]}
"""


class EditorLoader(yaml.CSafeLoader):
    """Reads as editors do, in YAML 1.2, where `on` and `no` are text."""


EditorLoader.yaml_implicit_resolvers = {
    letter: [(tag, re.compile("true$|false$", re.I) if tag.endswith(":bool") else pattern)
             for tag, pattern in resolvers]
    for letter, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()}


def diorama(*words):
    return subprocess.run([COMMAND, *map(str, words)], capture_output=True, text=True)


@functools.cache
def patterns_for(patterns, key):
    return [pattern for pattern in patterns if re.search(pattern, key)]


def with_fewer_patterns(keyword):
    """The validator's own check, spared the hundreds of patterns that match no key of the map."""
    def check(validator, value, instance, schema):
        patterns = schema.get("patternProperties", {})
        keys = instance if isinstance(instance, dict) else []
        fewer = {pattern: patterns[pattern] for key in keys for pattern in patterns_for(tuple(patterns), key)}
        schema = {**schema, "patternProperties": fewer}
        return jsonschema.Draft7Validator.VALIDATORS[keyword](validator, schema[keyword], instance, schema)
    return check


Validator = jsonschema.validators.extend(jsonschema.Draft7Validator, {
    keyword: with_fewer_patterns(keyword) for keyword in ["patternProperties", "additionalProperties"]})


def read_schemas(game):
    """A validator for each kind of file. Each is kept, since it searches its whole schema when first used."""
    with tempfile.TemporaryDirectory() as folder:
        done = diorama("schema", game, "--out", folder)
        assert done.returncode == 0, done.stderr
        return {kind: Validator(json.loads(Path(folder, f"{kind}.schema.json").read_text())) for kind in KINDS}


def documents(path):
    """A file as the engine reads it, since a parameter with a default need not be YAML."""
    text = path.read_text()
    if path.suffix != ".json" and not re.search(r"\$\([^)]*:", text):
        return list(yaml.load_all(text, EditorLoader))
    with tempfile.TemporaryDirectory() as folder:
        diorama("convert", path, Path(folder, "plain.json"))
        return [json.loads(Path(folder, "plain.json").read_text())]


def kind_of(path, document):
    if {"ecs", "gen_src"} & set(path.parts):
        return "declarations"
    if path.stem == "game":
        return "game"
    if ".exem." in path.name:
        return "catalogue"
    return "scene" if isinstance(document, dict) and "scene" in document else "blueprint"


class Schemas(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.game = Path(folder.name)
        (cls.game / "ecs").mkdir()
        (cls.game / "ecs/all.yml").write_text(DECLARATIONS)
        (cls.game / "talk.lua").write_text("function say() end")
        (cls.game / "game.yml").write_text("game: {kits: [rpg], scenes: [{source: main.yml}]}")
        (cls.game / "base.yml").write_text("{health: , speed: 1, spell: {odds: {low: 0}}, children: {arm: , leg: }}")
        cls.schemas = read_schemas(cls.game)

    def faults(self, kind, document, schemas=None):
        if isinstance(document, str):
            document = yaml.load(document, EditorLoader)
        errors = (schemas or self.schemas)[kind].iter_errors(document)
        return [f"{list(error.absolute_path)}: {error.message[:200]}" for error in errors]

    def check_nodes(self, nodes):
        lines = [f"  n{number}: {node}\n" for number, node in enumerate(nodes)]
        (self.game / "main.yml").write_text("scene:\n" + "".join(lines))
        faults = json.loads(diorama("check", self.game, "--format", "json").stdout)
        return [fault for fault in faults if fault["severity"] == "error"]

    def test_they_are_schemas(self):
        for kind in ["game", "declarations"]:
            jsonschema.Draft7Validator.check_schema(self.schemas[kind].schema)

    def test_what_the_engine_accepts_passes(self):
        nodes = GOOD_NODES.strip().splitlines()
        self.assertEqual(self.check_nodes(nodes), [])
        for node in nodes:
            with self.subTest(node):
                self.assertEqual(self.faults("blueprint", node), [])
                self.assertEqual(self.faults("scene", f"scene: {{a: {node}}}"), [])
                self.assertEqual(self.faults("catalogue", f"{{comment: Things, A: {node}}}"), [])

    def test_what_the_engine_refuses_fails(self):
        nodes = BAD_NODES.strip().splitlines()
        blamed = {fault["line"] for fault in self.check_nodes(nodes)}
        for line, node in enumerate(nodes, 2):
            with self.subTest(node):
                self.assertIn(line, blamed)
                self.assertTrue(self.faults("scene", f"scene: {{a: {node}}}"))

    def test_each_kind_of_file_has_its_own_keys(self):
        for kind, good, bad in [
            ("game", "{game: {name: A, start: 1, scenes: [{source: a.yml, always: yes}], save: persisted}}",
             "{game: {scenes: [{source: a.yml, allways: yes}]}}"),
            ("game", "{input: {jump: {type: button, default: [key.space]}}}", "{input: {jump: {type: lever}}}"),
            ("blueprint", "{template: {speed: 1}}", "{template: {speed: 10}}"),
            ("blueprint", "[wait: 1, say: hello]", "[wiat: 1]"),
            ("blueprint", "{A: {aspects: {speed: 1}}}", "{A: {aspects: {speed: 10}}}"),
            ("catalogue", "{A: {alias: [B], aspects: {Skin: a}}}", "{A: {aspects: {WallSize: {x: 0}}}}"),
            ("declarations", "{component: {name: a, Storage: sparse}}", "{component: {name: a, storage: heap}}"),
            ("declarations", "[{type: {name: a, members: {b: int}}}]", "{type: {name: a, members: [b: {typ: int}]}}"),
            ("declarations", "{message: {name: a}}", "{mesage: {name: a}}"),
            ("declarations", "{service: {name: a, include: a.h}}", "{service: {include: a.h}}"),
            ("declarations", "{system: {name: a, families: [main: [speed: write]], strategy: Global}}",
             "{system: {name: a, strategy: fastest}}"),
            ("declarations", "{timelines: {fixed: [a], variableUpdate: b}}", "{timelines: {slow: [a]}}"),
        ]:
            with self.subTest(good):
                self.assertEqual(self.faults(kind, good), [])
                self.assertTrue(self.faults(kind, bad))

    def test_editors_get_descriptions_defaults_and_values(self):
        definitions = self.schemas["blueprint"].schema["definitions"]
        wanted = {"description": "What is left.", "default": 10, "minimum": 0, "maximum": 999}
        self.assertEqual({key: definitions["health.hp"][key] for key in wanted}, wanted)
        self.assertEqual(definitions["component.health"]["description"], "How much it can take.")
        self.assertEqual(definitions["type.Element"]["anyOf"][0],
                         {"enum": ["fire", "ice", 2], "enumDescriptions": ["Burns.", "", ""]})
        self.assertLessEqual({"health", "+health", "import", "TypeComponent"}, set(definitions["node"]["properties"]))

    def test_the_engines_own_files_pass(self):
        groups = [(self.schemas, [ROOT / "src/schema/std.yml", self.game / "ecs/all.yml"])]
        for kit in ROOT.glob("kits/*/"):
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "game.yml").write_text(f"game: {{kits: [{kit.name}]}}")
                groups.append((read_schemas(folder), sorted(kit.rglob("*"))))
        groups += [(read_schemas(game), sorted(game.rglob("*"))) for game in ROOT.glob("examples/*/")]
        for schemas, paths in groups:
            for path in paths:
                is_data = path.suffix in (".yml", ".yaml", ".json", ".ecs") and path.stem not in ("config", "resources")
                if not is_data or ".mesh." in path.name or "tests" in path.parts[len(ROOT.parts):]:
                    continue
                for document in documents(path):
                    kind = "declarations" if path.stem == "std" else kind_of(path, document)
                    with self.subTest(path=path):
                        self.assertEqual(self.faults(kind, document, schemas), [])

    def test_broken_blueprints_do_not_stop_it_but_broken_declarations_do(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "game.yml").write_text("game: {scenes: [{source: absent.yml}]}")
            self.assertEqual(diorama("schema", folder).returncode, 2)
            self.assertEqual(diorama("schema", folder, "--out", Path(folder, "a/b")).returncode, 0)
            self.assertEqual(diorama("schema", folder, "--out", Path(folder, "game.yml")).returncode, 1)
            Path(folder, "ecs").mkdir()
            Path(folder, "ecs/a.yml").write_text("component: {name: a, members: [b: nothing]}")
            done = diorama("schema", folder, "--out", Path(folder, "c"))
            self.assertEqual(done.returncode, 1)
            self.assertIn("ecs/a.yml:1:", done.stderr)
            self.assertFalse(Path(folder, "c").exists())


if __name__ == "__main__":
    unittest.main()
