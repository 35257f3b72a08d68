"""`diorama rename`, byte for byte. In each file <<old|new>> marks all that may change."""
import json
import re
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

COMMAND = sys.argv.pop(1)
CHANGE = re.compile(r"<<(?!:)(.*?)\|(.*?)>>(?!>)", re.S)
BASE = {
    "game.yml": "game: {scenes: [{source: main.yml}]}\n",
    "ecs/base.yml": "component: {name: chase, members: [target: entity]}\n---\ncomponent: {name: note, type: string}\n"
                    "---\ncomponent: {name: way, type: scene-name}\n",
}
HEALTH = "component: {name: health, members: [hp: int, max: int]}\n"


def side(text, index):
    return CHANGE.sub(lambda found: found[index], text)


class Renaming(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.game = Path(folder.name)

    def diorama(self, *words, **options):
        return subprocess.run([COMMAND, *words], cwd=self.game, capture_output=True, text=True, **options)

    def write(self, files, encoding="utf-8"):
        for name, text in {**BASE, **files}.items():
            path = self.game / side(name, 1)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(side(text, 1).encode(encoding))

    def read(self):
        return {str(path.relative_to(self.game)): path.read_bytes() for path in self.game.rglob("*") if path.is_file()}

    def renames(self, words, files, encoding="utf-8"):
        self.setUp()
        files = files if "<<main|cave>>.yml" in files else {"main.yml": "scene:\n", **files}
        self.write(files, encoding)
        done = self.diorama("rename", ".", *(words.split() if isinstance(words, str) else words))
        self.assertEqual(done.returncode, 0, done.stderr)
        after = self.read()
        self.assertEqual(set(after), {side(name, 2) for name in {**BASE, **files}})
        for name, text in {**BASE, **files}.items():
            self.assertEqual(after[side(name, 2)].decode(encoding), side(text, 2))
            self.assertEqual(after[side(name, 2)], side(text, 2).encode(encoding))
        return done

    def refuses(self, words, reason):
        before = self.read()
        done = self.diorama("rename", ".", *words.split())
        self.assertEqual(done.returncode, 1, words)
        self.assertIn(reason, done.stderr)
        self.assertEqual(self.read(), before)

    def test_a_component_in_every_form(self):
        done = self.renames("health life-force", {
            "ecs/a.yml": "component:\n  name: <<health|life-force>>  # health<<|\n  was: [health]>>\n"
                         "  members: [hp: int]\n---\n"
                         "component: {name: armour, componentDependencies: [<<Health|life-force>>],"
                         " members: [health: int]}\n---\n"
                         "system: {name: a, source: heal.lua, families: [health: [<<health|life-force>>: write],"
                         " b: [note: read, without: [<<health|life-force>>]]]}\n",
            "base.json": '{\n\t// health\n\t"<<HealthComponent|LifeForceComponent>>": {"hp": 1,},\n}',
            "unused.yml": "components: [<<health|life-force>>, note: health]\n",
            "main.yml": """scene:
  health: {import: base, '+<<health|life-force>>': {hp: 2}, armour: {health: 1}, persisted: [<<health|life-force>>]}
  b: {import: base, -<<HEALTH|life-force>>: , derived: [<<health|life-force>>]}
  c:
    $(which: <<health|life-force>>):
    states: {dead: {remove: <<health|life-force>>}}
    triggers: [{on: hit, if: entity.health.hp < 1, do: {increase: {<<health|life-force>>.hp: 1}}}]
    do:
      - {repeat: 2, do: [tween: {property: "<<health|life-force>>.hp", to: 1, time: 1}]}
      - send: {type: set, property: <<health|life-force>>.hp, value: 1}
""",
            "heal.lua": "function update(entity)\n  local healthy\n  entity.Health.hp = 1\nend\n",
            "notes.yml": "health: Gesundheit\n",
        })
        self.assertEqual(self.warned(done), ["heal.lua:3", "main.yml:7", "notes.yml:1"])
        self.assertIn("renamed the component 'health' to 'life-force' in 4 files", done.stdout)

    def test_a_field_of_one_component_alone(self):
        self.renames("health.hp health.points", {
            "ecs/a.yml": "component:\n  name: health\n  members:\n"
                         "    - <<hp: int|points: {type: int, was: [hp]}>> # hp\n    - label: string\n---\n"
                         "component: {name: engine, members: [hp: int]}\n",
            "wound.yml": "health: $(health: {<<hp|points>>: 1})\n",
            "main.yml": """scene:
  a: {health: {<<HP|points>>: 1, label: hp}, engine: {hp: 2}, +health: {-<<hp|points>>: }}
  b: {health: <<hp|points>>=1 label=hp, engine: hp=1}
  c: {health: "label=hp\\t<<hp|points>>=1", do: [set: {health: {"<<hp|points>>:int": 1}, engine.hp: 1}]}
  d: {type: template, source: wound, instances: [health: {<<hp|points>>: 5}]}
  e: {trigger-region: {enter-event: {type: set, property: health.<<hp|points>>, value: 1}}}
""",
        })

    def test_a_field_of_a_type_wherever_it_is_used(self):
        self.renames("bag.slots.count amount", {
            "ecs/a.json": '[{"type": {"name": "slot", "members": {"<<count|amount>>": {\n'
                          '  "type": "int",\n  "was": ["n"<<|, "count">>]}}}}]',
            "ecs/b.yml": "component: {name: bag, members: {count: int, slots: {type: list<slot>,"
                         " defaultValue: [<<count|amount>>: 1]}}}\n",
            "main.yml": "scene: {a: {bag: {count: 1, slots: [n: 1, <<count|amount>>: 2]},"
                        " do: [set: {'bag.slots[0].<<count|amount>>': 1, bag.count: 2}]}}\n",
        })

    def test_a_was_fits_the_layout(self):
        for name, text in [
            ("a.yml", "component: {name: <<a|b, was: [a]>>, type: int}"),
            ("a.yml", "component:\n  name: <<a|b>>\n  was:\n  - z # first<<|\n  - a>>\n"),
            ("a.yml", "component: {name: <<a|b>>, was: <<z|[z, a]>>}"),
            ("a.yml", "component: {name: <<a|b>>, was: [<<b|a>>]}"),
            ("a.yml", "component: {name: <<a|b>>, was:<<| [a]>> }"),
            ("a.yml", "- component:\n    name: '<<a|b>>'<<|\n    was: [a]>>"),
            ("a.json", '{"component": {\n\t"name": "<<a|b>>", // c<<|\n\t"was": ["a"],>>\n\t"type": "int"\n}}'),
            ("a.json", '{"component": {\n  "name": <<"\\u0061"|"b",\n  "was": ["a"]>>\n}}'),
        ]:
            with self.subTest(text):
                self.renames("a b", {f"ecs/{name}": text})

    def test_line_ends_and_encodings_stay(self):
        files = {"ecs/a.yml": "# é😀\r\ncomponent:\r\n  name: <<a|b\r\n  was: [a]>>\r\n",
                 "main.yml": "scene: # é\r\n  ü: {<<a|b>>: }\r\n"}
        for encoding in ["utf-8-sig", "utf-16"]:
            self.renames("a b", files, encoding)

    def test_messagepack(self):
        crowd = {f"n{i}": {} for i in range(14)}
        self.write({"ecs/a.yml": HEALTH, "main.yml": "scene: {o: {import: orc}}",
                    "orc.json": json.dumps({"health": {"hp": 1}, "children": {"arm": {"note": "x"}, **crowd}})})
        self.diorama("convert", "orc.json", "orc.msgpack")
        (self.game / "orc.json").unlink()
        long = "a-name-of-more-than-thirty-one-letters"
        for old, new in [("health.hp", long), ("main/o/arm", "leg"), ("main/o/leg", "paw"), ("orc", "troll")]:
            self.assertEqual(self.diorama("rename", ".", old, new).returncode, 0)
        self.diorama("convert", "troll.msgpack", "troll.json")
        self.assertEqual(json.loads((self.game / "troll.json").read_text()), {
            "health": {long: 1}, "children": {"paw": {"note": "x", "was": ["arm", "leg"]}, **crowd}, "was": ["orc"]})

    def test_a_node_with_its_patches_and_references(self):
        self.renames("main/boss/horse main/boss/steed", {
            "knight.yml": "chase: child(<<horse|steed>>)\nchildren:\n  <<horse|steed>>: # his\n"
                          "    <<|was: [horse]\n    >>children:\n      saddle:\n",
            "farmer.yml": "{chase: child(horse), children: {horse: }}",
            "rider.yml": "import: knight\nchildren:\n  dog: {chase: entity(../<<horse|steed>>)}\n",
            "main.yml": """scene:
  boss: {import: knight, children: {+<<horse|steed>>: {note: horse}}}
  walker: {import: knight, chase: , children: [-<<horse|steed>>]}
  farmer: {import: farmer, children: {+horse: {chase: entity(main/boss/<<horse|steed>>/saddle)}}}
  horse:
    note: entity(main/boss/horse)
    chase: entity(main/farmer/horse)
    do: [{on: "entity( main/boss/<<horse|steed>> )", set: {chase.target: entity(main/boss/<<horse|steed>>)}}]
  other: {import: knight, states: {fleeing: {do: [destroy: child(<<horse|steed>>/saddle)]}}}
""",
        })

    def warned(self, done):
        return sorted(re.findall(r"(?m)^(\S+:\d+):\d+: warning", done.stderr))

    def test_properties_in_the_gui_and_its_languages(self):
        main = """scene:
  a: {text: "hp {health.hp|00} {{health.hp}} {engine.hp}", shader: {properties: {hp: health.hp}}}
  b: {bar: {property: health.hp, max-property: engine.hp}, slider: health.hp}
  c: {text: {value: "hp {health.hp} $(unit: hp)"}, bar: property=health.hp}
  d: {button: {do: [set: {health.hp: 1, text.value: "{health.hp}"}], send: {type: set, property: health.hp, value: 1}}}
"""
        listed = "  e: {note: 'I have {health.hp}'}\n  f: {vars: {shown: health.hp}}\n  g: {note: hp or health}\n"
        for words, path, declared in [
            ("health life", "<<health|life>>.hp", "<<health|life, was: [health]>>, members: [hp: int]"),
            ("health.hp points", "health.<<hp|points>>",
             "health, members: {<<hp: int|points: {type: int, was: [hp]}>>}"),
        ]:
            done = self.renames(words, {
                "ecs/a.yml": "component: {name: %s}\n---\ncomponent: {name: engine, members: [hp: int]}" % declared,
                "languages/en.yml": "health: {hp: 'health {%s}'}" % path,
                "main.yml": re.sub(r"(?<!{{)health\.hp", path, main) + listed})
            self.assertEqual(self.warned(done), ["main.yml:6", "main.yml:7"])

    def test_an_item_of_a_field_and_a_path_that_a_parameter_completes(self):
        done = self.renames("health.hp points", {
            "ecs/a.yml": "component: {name: health, members: {<<hp: int|points: {type: int, was: [hp]}>>}}\n---\n"
                         "component: {name: engine, members: [hp: int]}",
            "gauge.yml": 'text: "{health.<<hp|points>>} {engine.hp} {health.$(f)}"',
            "main.yml": """scene:
  a: {do: [set: {shader.properties.u: health.<<hp|points>>}]}
  b: {do: [send: {type: set, property: shader.properties.u, value: health.<<hp|points>>}]}
  c: {text: "{health.$(f: hp)}"}
  d: {type: template, source: gauge, instances: [f: hp]}
"""})
        self.assertEqual(self.warned(done), ["gauge.yml:1", "main.yml:4"])

    def test_a_node_in_steps_that_components_hold(self):
        done = self.renames("main/a/horse steed", {
            "ecs/a.yml": "component: {name: story, members: [then: map<steps>, if: condition]}",
            "main.yml": """scene:
  a:
    children:
      <<horse|steed>>: {<<|was: [horse]>>}
      b: {button: {do: [destroy: entity(../<<horse|steed>>)], send: {type: e, to: entity(main/a/<<horse|steed>>)}}}
      c: {story: {then: {end: [destroy: entity(../<<horse|steed>>), destroy: entity(main/horse)]}}}
      d: {story: {if: 'game.find("main/a/horse")'}}
      e: {do: [send: {type: e, who: entity(../horse)}]}
      f: {do: [set: {vars.mount: horse}]}
  horse: {note: a horse, text: horse}
"""})
        self.assertEqual(self.warned(done), ["main.yml:7", "main.yml:8", "main.yml:9"])

    def test_a_reference_that_means_two_nodes_is_not_changed_for_one(self):
        self.write({"dog.yml": "do: [destroy: entity(../cat)]",
                    "main.yml": "scene: {a: {children: [dog, cat: ]}, b: {children: [dog, cat: ]}}"})
        for parent in "ab":
            self.refuses(f"main/{parent}/cat puss", "dog.yml:1:15: error: this also means another node")

    def test_each_way_to_name_a_node(self):
        template = "scene: {t: {type: template, source: part, instances: %s}}"
        for words, scene in [
            ("main/a b", "scene:\n  <<a:|b: {was: [a]}>> # c\n"),
            ("main/a b", "scene: {<<a|b: {was: [a]}>>, z: }"),
            ("main/a b", "scene: {<<a|b>>: {<<|was: [a]>>}}"),
            ("main/a b", "scene:\n  <<a|b>>:\n    note: x # c<<|\n    was: [a]>>\n"),
            ("main/a b", "scene:\n  <<a|b>>: &same\n    <<|was: [a]\n    >>note: |\n      x\n"),
            ("main/a b", "scene: {<<a: part|b: {import: part, was: [a]}>>}"),
            ("main/part b", "scene: [<<part|{b: {import: part, was: [part]}}>>]"),
            ("main/part#2 b", "scene: [part, <<part|{b: {import: part, was: [\"part#2\"]}}>>,"
                              " z: {chase: 'entity(main/<<part#2|b>>)'}]"),
            ("main/a b", template % "{<<a|b>>: {<<|was: [a]>>}, z: }"),
            ("main/a b", template % "[{id: <<a|b, was: [a]>>}, {}]"),
            ("main/t b", "scene: {<<t|b>>: {type: template, source: part, instances: [{}, {}]<<|, was: [t]>>},"
                         " z: {chase: 'entity(main/<<t|b>>#2)', spawner: {event: e, template: <<t|b>>}}}"),
            (["main/a", 'it\'s: "b"'], r'''scene: {<<a|"it's: \"b\"">>: {<<|was: [a]>>}}'''),
            ("main/a null", 'scene: {<<a|"null">>: {<<|was: [a]>>}}'),
        ]:
            with self.subTest(scene):
                self.renames(words, {"main.yml": scene, "part.yml": "note: x"})

    def test_a_scene(self):
        main = ("scene: {a: {chase: entity(<<main|cave>>/a), do: [scene: <<main|cave>>], way: <<main|cave>>,"
                " button: {do: [scene: <<main|cave>>]}}}<<|\nwas: [main]>>\n")
        game = "game: {start: <<main|cave>>, scenes: [%s]}"
        self.renames("main cave", {"game.yml": game % "{source: <<main|cave>>.yml}", "<<main|cave>>.yml": main})
        self.renames("main cave --kind node",
                     {"game.yml": game % "{source: main.yml<<|, name: cave>>}", "main.yml": main})
        self.renames("main cave --kind node",
                     {"game.yml": game % "{source: main.yml, name: <<main|cave>>}", "main.yml": main})

    def test_a_blueprint_moves_and_its_names_follow(self):
        self.renames("foes/goblin foes/orc", {
            "config.yml": "game: {sources: [mod, .]}",
            "ecs/a.yml": "component: {name: nest, members: [young: {type: blueprint,"
                         " defaultValue: foes/<<goblin|orc>>}]}",
            "blueprints/foes/<<goblin|orc>>.yml": "# Small.\ntemplate:\n  note: goblin<<|\n  was: [goblin]>>\n",
            "mod/blueprints/foes/<<goblin|orc>>.yml": "import: <<goblin|orc>><<|\nwas: [goblin]>>\n",
            "blueprints/foes/chief.yml": "import: [./<<goblin|orc>>.yml]",
            "blueprints/pets/goblin.yml": "",
            "blueprints/pets/cage.yml": "children: [goblin]",
            "camp.yml": "{children: [foes/<<goblin|orc>>, '$(guard: foes/<<goblin|orc>>)'],"
                        " chase: child(<<goblin|orc>>)}",
            "main.yml": """scene:
  goblin: {import: camp, children: {+<<goblin|orc>>#2: {note: x}}}
  b: {spawner: {event: e, template: /blueprints/foes/<<goblin|orc>>}, do: [spawn: foes/<<goblin|orc>>]}
  c: {import: pets/cage, chase: child(goblin)}
""",
        })

    def test_a_blueprint_in_its_own_folder_and_an_empty_one(self):
        self.renames("hero heroine", {"blueprints/hero/<<hero|heroine>>.yml": "# nothing<<|\nwas: [hero]\n>>",
                                      "main.yml": "scene: {a: {import: hero<<|/heroine>>}}"})

    def test_a_state_and_a_thread_keep_the_names_that_they_had_from_a_file(self):
        self.renames("idle rest", {"<<idle|rest>>.yml": "add: [note]<<|\nwas: [idle]>>\n",
                                   "main.yml": "scene: {a: {states: [<<idle|{idle: rest}>>], state: idle},"
                                               " b: {states: {off: <<idle|rest>>}}}"})
        self.renames("pace walk", {"<<pace|walk>>.yml": "- wait: 1", "main.yml": "do: <<pace|{pace: walk}>>"})

    def test_a_catalogue_and_its_entries(self):
        self.renames("Crate Box", {
            "exemplars/a.exem.json": '{"<<Crate|Box>>": {"alias": "Old", "aspects": {}<<|, "was": ["Crate"]>>},\n'
                                     ' "Big": {"extends": "#<<Crate|Box>>"}}',
            "main.yml": "scene: {a: {import: ['a.exem#<<Crate|Box>>', 'a.exem#Old']}}"})
        self.renames("a.exem.json b.exem.json", {"exemplars/<<a|b>>.exem.json": '{"A": {}, "B": {"extends": "#A"}}',
                                                 "main.yml": "scene: {a: {import: '<<a|b>>.exem#A'}}"})

    def test_a_template_node(self):
        self.renames("main#shot bolt", {
            "part.yml": "", "main.yml": "scene: {<<shot|bolt>>: {type: template, source: part<<|, was: [shot]>>},"
                                        " gun: {spawner: {event: shot, template: <<shot|bolt>>}}}"})

    def test_a_script_still_reaches_the_old_names(self):
        self.write({"ecs/a.yml": HEALTH, "heal.lua": "function heal(event, entity) entity.health.hp = 7 end",
                    "main.yml": "scene: {a: {health: , behavior: {source: heal.lua, on: {start: heal}}}}"})
        self.diorama("rename", ".", "health.hp", "points")
        self.diorama("rename", ".", "health", "life")
        world = json.loads(self.diorama("dump", "--ticks", "1").stdout)
        self.assertEqual(world["entities"][-1]["components"]["life"], {"points": 7, "max": 0})

    def test_what_is_refused_changes_nothing(self):
        self.write({"ecs/a.yml": HEALTH + "---\ncomponent: {name: engine, members: [hp: int]}",
                    "note.yml": "", "a/twin.yml": "", "b/twin.yml": "", "orc.yml": "note: far", "idle.yml": "[wait: 1]",
                    "near/imp.yml": "", "near/user.yml": "import: orc", "pair.yml": "{import: $(kind), note: $(kind)}",
                    "wheel.yml": "", "cart.yml": "children: {axle: }",
                    "main.yml": "scene:\n  a: {health: &both {hp: 1}, engine: *both, do: [idle]}\n"
                                "  b: {children: [wheel, wheel]}\n  c: {import: cart}\n"
                                "  d: {import: cart, children: {pole: }}\n"
                                "  e: {type: template, source: pair, instances: [kind: wheel]}\n"})
        for words, reason in [
            ("helth a", "did you mean 'health'"), ("health.hq a", "no field 'hq'"), ("main/z y", "no entity 'main/z'"),
            ("health Chase", "taken"), ("health sprite", "taken"), ("health position", "taken"),
            ("health children", "taken"), ("health.hp MAX", "taken"), ("main/a b", "taken"), ("orc note", "taken"),
            ("main game --kind node", "taken"), ("health health", "already"),
            ("health a.b", "cannot name"), ("main/a b@1", "cannot name"), ("orc ../orc", "only the last part"),
            ("sprite picture", "built in"), ("transform.position at", "built in"), ("game world", "not a blueprint"),
            ("note memo", "ambiguous"), ("twin x", "ambiguous"), ("main/b/wheel x", "ambiguous"),
            ("health.hp points", "engine has no field 'points'"), ("main/c/axle pole", "no file is changed"),
            ("near/imp orc", "would mean something else"), ("idle rest", "would mean something else"),
            ("wheel tyre", "would mean something else"),
        ]:
            with self.subTest(words):
                self.refuses(words, reason)
        (self.game / "main.yml").chmod(0o444)
        self.refuses("health life", "main.yml would have to change, but it is read-only")
        (self.game / "cart.yml").write_text("helth:")
        self.refuses("chase hunt", "cart.yml:1:1: error")

    def test_an_archive_is_read_only(self):
        self.write({"config.yml": "game: {sources: [pack.zip, .]}", "main.yml": ""})
        with zipfile.ZipFile(self.game / "pack.zip", "w") as archive:
            archive.writestr("blueprints/a.yml", "note: x")
        self.refuses("note memo", "pack.zip/blueprints/a.yml would have to change")
        self.assertEqual(self.diorama("rename", ".", "chase", "hunt").returncode, 0)

    def test_a_write_that_fails_puts_the_others_back(self):
        self.write({"main.yml": "scene: {a: {note: x}}", "z.yml": "note: " + "x" * 5000})
        before = self.read()
        limit = "trap '' XFSZ; ulimit -f 2; exec \"$0\" rename . note memo"
        done = subprocess.run(["sh", "-c", limit, COMMAND], cwd=self.game, capture_output=True, text=True)
        self.assertEqual((done.returncode, self.read()), (1, before))
        self.assertIn("cannot write", done.stderr)

    def test_a_dry_run_lists_the_files(self):
        self.write({"orc.yml": "", "main.yml": "scene: [orc]"})
        before = self.read()
        done = self.diorama("rename", ".", "orc", "troll", "--dry-run")
        self.assertEqual(done.stdout, "main.yml\norc.yml -> troll.yml\n"
                                      "would rename the blueprint 'orc' to 'troll' in 2 files\n")
        self.assertEqual(self.read(), before)


if __name__ == "__main__":
    COMMAND = str(Path(COMMAND).resolve())
    unittest.main()
