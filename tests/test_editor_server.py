"""Drives `diorama edit` over its WebSocket, as the page does.

Usage: test_editor_server.py DIORAMA
"""
import contextlib
import random
import re
import subprocess
import sys
import time
import unittest

import websocket

from support.editor import Editor, Refused

PROGRAM = sys.argv.pop(1)
GAME = {
    "game.yml": "game:\n  name: Cavern  # working title\n  start: cave\n  scenes: [cave]\n",
    "ecs/all.yml": """component:
  name: health
  members:
    - hp: {type: int, defaultValue: 10, range: [0, 999], description: What is left.}
    - max: {type: int, defaultValue: 10}
---
component: {name: bag, members: [items: list<string>, owner: entity, note: string]}
---
component: {name: lock, attach-to: [Prop], members: [key: string]}
""",
    "blueprints/knight.yml": """health: {hp: 5, max: 50}  # tough
bag: {items: [bread]}
children:
  horse:
    health: hp=20 max=20
""",
    "blueprints/bat.json": '{\n\t// flies\n\t"position": ["$(x)", "$(y: 3)"],\n\t"health": {"hp": "$(hp: 4)"}\n}\n',
    "cave.yml": """# The first level.
scene:
  boss:
    import: knight  # for now
    position: [4, 0]

  vermin:
    type: group
    defaults: {health: {hp: 2}}
    children:
      rat:
        # lazy
        sprite: {color: "#ff0000", size: [2, 2]}
        rotation: [0, 0, 90deg]
  bats:
    type: template
    source: bat
    instances:
      scout: {x: 1}
  thief: {bag: {owner: entity(cave/rat)}}
""",
}


class Case(unittest.TestCase):
    files = GAME
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.editor = Editor(PROGRAM, cls.files)
        cls.addClassCleanup(cls.editor.close)

    def refused(self, words, *call):
        before = self.editor.files()
        with self.assertRaisesRegex(Refused, words):
            self.editor(*call)
        self.assertEqual(self.editor.files(), before)


class Editing(Case):
    def setUp(self):
        # A step takes in what the last test did to the files, which the watcher would report at some later time.
        self.editor("history.group", [])
        self.before = self.editor.files()

    def tearDown(self):
        while self.editor("status")["undo"]:
            self.editor("history.undo")
        self.assertEqual(self.editor.files(), self.before)

    def changes(self, call, old, new, name="cave.yml"):
        before = self.editor.text(name)
        result = self.editor(*call)
        self.assertIn(old, before)
        self.assertEqual(self.editor.text(name), before.replace(old, new, 1))
        return result

    def test_the_tree_is_as_the_files_have_it(self):
        rows = self.editor("tree", "cave")["rows"]
        self.assertEqual([(row["node"], row["kind"], row["children"]) for row in rows],
                         [("cave/boss", "entity", 1), ("cave/#vermin", "group", 1), ("cave/#bats", "template", 1),
                          ("cave/thief", "entity", 0)])
        self.assertEqual(self.editor("tree", "cave", 1, 2), {"total": 4, "rows": rows[1:3]})
        self.assertTrue(self.editor("tree", "cave/boss")["rows"][0]["inherited"])
        self.assertEqual([row["node"] for row in self.editor("tree.search", "AT")["rows"]], ["cave/#bats", "cave/rat"])
        self.assertEqual([(stop["node"], stop["index"]) for stop in self.editor("tree.locate", "cave/scout")],
                         [("cave", 1), ("cave/#bats", 2), ("cave/scout", 0)])
        self.assertEqual(self.editor("tree.locate", "cave/scout", True)[-1], {"node": "cave/scout", "index": 2})
        self.assertEqual(self.editor("inspect", "cave/scout")["parameters"],
                         [{"name": "x"}, {"name": "y", "default": 3}, {"name": "hp", "default": 4}])

    def test_declarations_and_files_are_listed(self):
        declared = self.editor("declarations")
        components = {component["name"]: component for component in declared["components"]}
        self.assertEqual(components["lock"]["attach_to"], ["Prop"])
        self.assertEqual(declared["types"][components["health"]["type"]]["fields"][0],
                         {"name": "hp", "type": "int", "display_name": None, "description": "What is left.",
                          "default": 10, "range": [0, 999], "can_edit": True})
        self.assertIn({"file": "blueprints/bat.json", "name": "bat", "kind": "blueprint"}, self.editor("file.list"))
        self.assertEqual(self.editor("file.read", "game.yml")["tree"]["entries"][0]["entries"][0],
                         {"key": "name", "line": 2, "column": 3, "value": "Cavern"})
        self.changes(("file.edit", "game.yml", [{"op": "set", "path": ["game", "name"], "value": "Deep: down"}]),
                     "Cavern", '"Deep: down"', "game.yml")
        self.assertEqual(self.editor("status")["name"], "Deep: down")

    def test_a_nested_override_is_one_line_and_stays_until_it_is_reverted(self):
        line = "    children: {+horse: {+health: {hp: 25}}}\n"
        self.changes(("value.override", "cave/boss/horse", "health.hp", 25), "[4, 0]\n", "[4, 0]\n" + line)
        self.assertEqual(self.editor("get", "cave/boss/horse", "health"), {"hp": 25, "max": 20})
        self.changes(("value.override", "cave/boss/horse", "health.hp", 20), "hp: 25", "hp: 20")
        layers = self.editor("inspect", "cave/boss/horse")["layers"]["health.hp"]
        self.assertEqual([(layer["file"], layer["line"], layer["here"]) for layer in layers],
                         [("blueprints/knight.yml", 5, False), ("cave.yml", 6, True)])
        self.changes(("value.edit", "cave/boss/horse", "health.hp", 7, 0), "hp=20", "hp=7", "blueprints/knight.yml")
        self.editor("value.revert", "cave/boss/horse", "health.hp")
        self.assertEqual(self.editor.text(), GAME["cave.yml"])
        self.assertEqual(self.editor("get", "cave/boss/horse", "health.hp"), 7)

    def test_values_keep_their_form(self):
        self.changes(("value.override", "cave/boss", "transform.position", [4, 0.30000000001, 0]), "4, 0]", "4, 0.3]")
        self.changes(("value.override", "cave/boss", "position.z", 2), "0.3]", "0.3, 2]")
        self.changes(("value.override", "cave/rat", "sprite.color", [0, 1, 0, 1]), "#ff0000", "#00ff00")
        self.changes(("value.override", "cave/rat", "rotation", [0, 0, 0.125]), "90deg", "45deg")
        self.changes(("value.override", "cave/thief", "bag.owner", "cave/boss"), "(cave/rat)", "(cave/boss)")
        self.editor("value.override", "cave/thief", "bag.note", "$(cost): 'a' #1")
        self.assertEqual(self.editor("get", "cave/thief", "bag.note"), "$(cost): 'a' #1")
        self.changes(("value.override", "cave/boss", "bag.items[0]", "pie"), "2]\n", "2]\n    +bag: {items: [pie]}\n")

    def test_an_instance_is_changed_by_its_parameters_or_its_own_keys(self):
        self.changes(("value.override", "cave/scout", "position", [2, 5, 0]), "{x: 1}", "{x: 2, y: 5}")
        self.changes(("value.edit", "cave/scout", "health.hp", 6), "hp: 4", "hp: 6", "blueprints/bat.json")
        self.changes(("value.override", "cave/scout", "health.max", 9), "5}", "5, components: {+health: {max: 9}}}")
        self.changes(("node.add", "cave/#bats", "scout", {"x": 0}), "9}}}\n", "9}}}\n      scout-2: {x: 0}\n")
        self.changes(("value.edit", "cave/rat", "health.hp", 3), "{hp: 2}", "{hp: 3}")

    def test_states_are_written_as_blocks(self):
        edit = {"op": "set", "path": ["states", "angry"], "value": {"threads": [{"wait": 1}]}}
        self.changes(("node.edit", "cave/boss", [edit]), "[4, 0]\n",
                     "[4, 0]\n    states:\n      angry:\n        threads:\n          - {wait: 1}\n")
        self.assertEqual(self.editor("inspect", "cave/boss")["states"], ["angry"])

    def test_keys_from_an_alias_are_the_nodes_own(self):
        version = self.editor("file.read", "cave.yml")["version"]
        self.editor("file.write", "cave.yml", "scene:\n  a: &both {health: 1, bag: {}}\n  b: *both\n", version)
        self.changes(("component.remove", "cave/b", "health"), "*both", "{bag: {}}")

    def test_components_come_and_go(self):
        self.changes(("component.remove", "cave/boss", "bag"), "[4, 0]\n", "[4, 0]\n    -bag:\n")
        self.changes(("component.add", "cave/boss", "bag"), "    -bag:\n", "")
        self.changes(("component.add", "cave/thief", "health"), "rat)}}", "rat)}, health: {}}")
        self.changes(("component.remove", "cave/thief", "health"), ", health: {}}", "}")
        self.refused("already", "component.add", "cave/boss", "health")
        self.refused("kind Prop", "component.add", "cave/boss", "lock")

    def test_nodes_are_copied_moved_and_renamed_with_their_comments_and_references(self):
        boss = "    import: knight  # for now\n    position: [4, 0]\n"
        self.assertEqual(self.changes(("node.duplicate", "cave/boss"), boss, f"{boss}  boss-2:\n{boss}"), "cave/boss-2")
        self.changes(("node.rename", "cave/boss-2", "twin"), "boss-2", "twin")
        self.changes(("node.delete", "cave/twin"), f"  twin:\n{boss}", "")
        self.assertEqual(self.editor("node.move", "cave/rat", "cave/boss"), "cave/boss/rat")
        self.assertIn("    children:\n      rat:\n        # lazy\n", self.editor.text().partition("vermin")[0])
        self.assertEqual(self.editor("get", "cave/boss/rat", "world-position"), [0, 0, 0])
        self.assertEqual(self.editor("node.rename", "cave/boss", "king"), "cave/king")
        self.assertEqual(self.editor("get", "cave/thief", "bag.owner"), "cave/king/rat")
        self.assertEqual(self.editor("inspect", "cave/king")["keys"]["was"], ["boss"])
        self.editor("node.delete", "cave/king/horse")
        self.assertEqual(self.editor("get", "cave/king", "children"), ["cave/king/rat"])
        self.editor("node.move", "cave/thief", "cave", "cave/king")
        self.assertEqual(self.editor("tree", "cave")["rows"][0]["name"], "thief")
        self.assertEqual(self.editor("node.duplicate", "cave/#bats"), "cave/#bats-2")
        self.assertTrue(self.editor("has", "cave/scout-2"))
        self.refused("into itself", "node.move", "cave/king", "cave/king/rat")
        self.refused("no entity 'cave/king/rat'", "node.delete", "cave/king")

    def write(self, text, name="cave.yml"):
        self.editor("file.write", name, text, self.editor("file.read", name)["version"])

    def test_a_moved_node_takes_its_comments_along_and_references_follow_in_every_file(self):
        self.editor("file.write", "blueprints/spy.yml", "bag: owner=entity(cave/king/hat)\n")
        self.write("""scene:
  # rules
  king:
    bag: {owner: child(hat)}
    children:
      # golden
      hat:
        bag: {owner: entity(../cape)}  # pinned
      cape: {bag: {owner: entity(../hat)}}
  peg: {position: [1, 0], bag: {note: 'oak'}}  # by the door
""")
        self.editor("node.rename", "cave/king/cape", "robe")
        self.editor("node.move", "cave/king/hat", "cave/peg")
        self.editor("node.move", "cave/peg", "cave", "cave/king")
        self.assertEqual(self.editor.text(), """scene:
  peg:  # by the door
    position: [1, 0]
    bag: {note: 'oak'}
    children:
      # golden
      hat:
        bag: {owner: entity(../../king/robe)}  # pinned
        was: cave/king/hat
        position: [-1, 0]
  # rules
  king:
    bag: {owner: entity(../peg/hat)}
    children:
      robe: {bag: {owner: entity(../../peg/hat)}, was: [cape]}
""")
        self.assertEqual(self.editor.text("blueprints/spy.yml"), "bag: owner=entity(cave/peg/hat)\n")

    def test_a_node_goes_ahead_of_its_sibling_in_a_list_too_and_stays_if_that_is_itself(self):
        self.write("scene:\n  a:\n    children:\n      - x: {}\n      - y: {}  # why\n      - z: {}\n  b: {}\n")
        self.changes(("node.move", "cave/a", "cave", "cave/a"), "", "")
        self.editor("node.move", "cave/a/y", "cave/a", "cave/a/x")
        self.editor("node.move", "cave/b", "cave/a", "cave/a/z")
        self.assertEqual([row["name"] for row in self.editor("tree", "cave/a")["rows"]], ["y", "x", "b", "z"])
        self.assertIn("y: {}  # why", self.editor.text())
        self.refused("cannot be a name", "node.add", "cave", ".")

    def test_the_members_of_what_is_moved_keep_their_places_as_the_files_have_them(self):
        self.editor("set", "cave/boss", "position", [50, 50])
        self.editor("node.move", "cave/#vermin", "cave/boss")
        self.editor("node.move", "cave/#bats", "cave/boss")
        self.editor("stop")
        self.assertEqual([self.editor("get", f"cave/boss/{name}", "world-position") for name in ("rat", "scout")],
                         [[0, 0, 0], [1, 3, 0]])
        self.assertEqual(self.editor("get", "cave/thief", "bag.owner"), "cave/boss/rat")
        self.assertEqual(self.editor("inspect", "cave/boss/scout")["keys"]["was"], "cave/scout")

    def test_a_moved_angle_stays_round_and_brackets_open_for_a_comment(self):
        bats = "  bats:\n    type: template\n    source: bat\n    instances:\n"
        self.write("scene:\n  a: {rotation: [0, 0, 30deg]}  # tilted\n"
                   f"{bats}      - {{x: 0, y: 0, components: {{rotation: [0, 0, 90deg]}}}}\n")
        self.editor("node.move", "cave/a", "cave/bats")
        self.assertIn("\n          a: {rotation: [0, 0, -60deg], was: cave/a}  # tilted\n", self.editor.text())
        self.write(f"scene:\n  a: {{}}\n{bats}" + "      - {x: 0}\n" * 251)
        self.refused("over 250 members", "node.move", "cave/#bats", "cave/a")

    def test_comments_that_cannot_keep_their_places_go_above_their_node(self):
        brackets = "  b:\n    children: {\n      x: {}%s\n    }\n"
        self.write("scene:\n  # above\n  a:\n    # first\n    bag: {note: 'x # y'}  # tail\n  c: {}  # sea\n"
                   + brackets % "")
        self.editor("node.move", "cave/a", "cave/b")
        self.editor("node.move", "cave/c", "cave/b")
        self.assertEqual(self.editor.text(), "scene:\n" + brackets % """,
      # above
      # first
      # tail
      a: {bag: {note: "x # y"}, was: cave/a},
      # sea
      c: {was: cave/c}""")
        self.editor("file.write", "lake.json", """{"scene": {"a": {
  "bag": { /* one*/
    // two
    "note": "a // b"
  } // three
}}}""")
        self.write("game: {scenes: [source: lake.json]}", "game.yml")
        self.editor("node.extract", ["lake/a"], "boat")
        self.assertEqual(self.editor.text("blueprints/boat.yml"), "# one\n# two\n# three\nbag: {note: a // b}\n")

    def test_items_anchors_and_bare_text_stay_as_they_are_written(self):
        first, second = "      - x: 1  # one\n", "      # two\n      - id: two\n        x: 2  # far\n"
        self.write("scene:\n  a: &both\n    bag: {note: a#1}\n  b: *both\n"
                   f"  bats:\n    type: template\n    source: bat\n    instances:\n{first}{second}")
        self.changes(("node.move", "cave/two", "cave/#bats", "cave/bats"), first + second, second + first)
        self.editor("node.duplicate", "cave/a")
        self.changes(("value.override", "cave/a", "bag.note", "a#2"), "a#1", "a#2")
        self.assertEqual([self.editor("get", f"cave/{name}", "bag.note") for name in ("a-2", "b")], ["a#1", "a#2"])

    def test_the_first_listed_instance_is_changed_apart_from_the_others(self):
        self.write("scene:\n  den:\n    children:\n"
                   "      bats: {type: template, source: bat, instances: [x: 1, x: 2]}\n")
        self.editor("node.extract", ["cave/den"], "den")
        self.editor("value.override", "cave/den/bats", "health.hp", 7)
        self.assertEqual([self.editor("get", f"cave/den/{name}", "health.hp") for name in ("bats", "bats#2")], [7, 4])
        self.editor("node.delete", "cave/den/bats")
        self.assertEqual(self.editor("get", "cave/den", "children"), ["cave/den/bats"])
        self.assertEqual(self.editor("get", "cave/den/bats", "position"), [2, 3, 0])
        self.editor("node.delete", "cave/den/#bats")
        self.assertEqual(self.editor("get", "cave/den", "children"), [])

    def test_a_selection_becomes_a_blueprint_that_can_be_opened(self):
        self.assertEqual(self.editor("node.extract", ["cave/boss"], "lord"),
                         {"node": "cave/boss", "file": "blueprints/lord.yml"})
        self.assertEqual(self.editor.text("blueprints/lord.yml"), "import: knight  # for now\n")
        self.refused("would hide", "node.extract", ["cave/thief"], "bat")
        self.editor("set", "cave/boss", "health.hp", 3)
        self.assertEqual(self.editor("node.extract", ["cave/boss", "cave/thief"], "gang")["node"], "cave/gang")
        self.assertEqual(self.editor("get", "cave/gang/boss", "health.hp"), 3)
        self.assertEqual(self.editor("get", "cave/gang/boss/horse", "world-position"), [4, 0, 0])
        self.editor("open", None, "gang")
        root = self.editor("status")["root"]
        self.changes(("value.override", f"{root}/thief", "bag.owner", f"{root}/boss"), "cave/rat", "../boss",
                     "blueprints/gang.yml")
        self.editor("node.rename", f"{root}/boss", "chief")
        self.editor("open", "cave")
        self.assertEqual(self.editor("get", "cave/gang/thief", "bag.owner"), "cave/gang/chief")
        rats = ["cave/rat", self.editor("node.duplicate", "cave/rat")]
        self.refused("defaults of 'vermin'", "node.extract", rats, "rats")

    def test_children_in_a_list_become_a_blueprint_in_their_order_and_leave_no_items_behind(self):
        x, y, z = "      # first\n      - x: {}\n", "      - y: {}\n", "      # last\n      - z: {}  # far\n"
        self.write(f"scene:\n  a:\n    children:\n{x}{y}{z}      - w: {{}}\n")
        gang = ("      - gang:\n          import: foes/big/gang\n"
                "          children:\n            +x: {was: cave/a/x}\n            +z: {was: cave/a/z}\n")
        self.changes(("node.extract", ["cave/a/z", "cave/a/x"], "foes/big/gang"), x + y + z, gang + y)
        self.assertEqual(self.editor.text("blueprints/foes/big/gang.yml"),
                         "children:\n  # first\n  x: {}\n  # last\n  z: {}  # far\n")

    def test_a_blueprint_takes_its_comments_along_and_its_paths_still_lead_to_their_files(self):
        keys = '# acts\nbehavior: {source: %sa.lua, on: {e: f}}\n# is\nimport: %s/part\nbag: {note: b.lua}\n'
        indented = "".join("    " + line for line in (keys % ("", ".")).splitlines(True))
        for name, text in [("a.lua", "function f() end"), ("part.yml", ""), ("den.yml", f"scene:\n  a:\n{indented}")]:
            self.editor("file.write", f"deep/{name}", text)
        self.write("game: {scenes: [cave, deep/den]}", "game.yml")
        self.changes(("node.extract", ["den/a"], "one"), indented, "    import: one\n", "deep/den.yml")
        self.assertEqual(self.editor.text("blueprints/one.yml"), keys % ("/deep/", "/deep"))
        self.editor("history.undo")
        self.editor("node.move", "den/a", "cave")
        self.assertIn("import: /deep/part\n", self.editor.text())

    def test_a_node_in_json_keeps_the_comment_after_it(self):
        self.editor("file.write", "den.json", '{"scene": {\n  "a": {},\n  // one\n  "b": {} // two\n}}')
        self.write("game: {scenes: [cave, den]}", "game.yml")
        self.changes(("node.move", "den/b", "den", "den/a"), '"a": {},\n  // one\n  "b": {} // two',
                     '// one\n  // two\n  "b": {},\n  "a": {}', "den.json")

    def test_block_comments_leave_json_with_their_node(self):
        self.editor("file.write", "den.json", """{"scene": {
  /* all */

  /**
   * one /* and
   * two
   */
  "a": {}, /* three
  four */
  /* five */ "b": {} /* six */, // seven
  "c": {}, /* eight */ "d": {} /* nine */, "e": {},
  "f": {
    /* ten */
    "health": {} /* eleven */
    /* twelve */
  }
}}""")
        self.write("game: {scenes: [cave, den]}", "game.yml")
        self.write("scene:\n  z: {}\n")
        for name in "abd":
            self.editor("node.move", f"den/{name}", "cave")
        self.editor("node.extract", ["den/f"], "one")
        self.assertEqual(re.sub(r"\s+|: \{.*", " ", self.editor.text()).split(" # "), [
            "scene: z ", "one /* and", "two", "three", "four a ", "five", "six", "seven b ", "eight", "nine d  "])
        self.assertEqual(self.editor.text("blueprints/one.yml"), "# ten\n# eleven\nhealth: {}\n# twelve\n")
        self.assertEqual(re.findall(r"/[*/].*", self.editor.text("den.json")), ["/* all */"])

    def test_the_comments_that_close_a_node_go_with_it(self):
        keys = "# first\nhealth:\n  hp: 1\n  # max: 2\n# second\nbag: {}\n# end\n"
        node = "  a:\n" + "".join("    " + line for line in keys.splitlines(True))
        self.write(f"scene:\n{node}  # B\n  b: {{}}\n".replace("# first\n", "# first\n\n").replace("d\n", "d\n\n", 1))
        self.editor("node.extract", ["cave/a"], "one")
        self.assertEqual(self.editor.text(), "scene:\n  a:\n    import: one\n  # B\n  b: {}\n")
        self.assertEqual(self.editor.text("blueprints/one.yml"), keys)
        self.write(f"scene:\n{node}  # B\n  b: {{}}\n")
        self.editor("node.move", "cave/a", "cave")
        self.assertEqual(self.editor.text(), f"scene:\n  # B\n  b: {{}}\n{node}")
        self.editor("node.extract", ["cave/a", "cave/b"], "two")
        self.assertEqual(self.editor.text("blueprints/two.yml"), f"children:\n  # B\n  b: {{}}\n{node}")
        self.editor("history.undo")
        self.editor("node.add", "cave", "c")
        self.assertIn(f"{node}  c:", self.editor.text())

    def test_children_in_brackets_make_room_and_prose_stays(self):
        self.write("scene:\n  # why\n  a: {bag: {note: entity(cave/a) hums}}  # how\n  b: {children: [p: {}]}\n")
        self.changes(("node.duplicate", "cave/b/p"), "[p: {}]", "[{p: {}, p-2: {}}]")
        self.editor("node.move", "cave/a", "cave/b")
        self.assertEqual(self.editor.text(), "scene:\n  b:\n    children:\n      - {p: {}, p-2: {}}\n      # why\n"
                         "      - a: {bag: {note: entity(cave/a) hums}, was: cave/a}  # how\n")

    def test_a_drag_writes_nothing_until_it_ends_and_is_one_step(self):
        self.editor("value.preview", [{"node": "cave/thief", "property": "position", "value": [9, 9]}])
        self.assertEqual(self.editor("view.shapes", ["cave/thief"])[0]["matrix"][12], 9)
        self.editor("value.preview", [])
        self.assertFalse(self.editor("has", "cave/thief", "transform"))
        *calls, wrong = [{"method": "value.override", "params": change} for change in (
            ["cave/boss", "position", [1, 2]], ["cave/rat", "position", [1, 2]], ["cave/rat", "health.hp", -1])]
        self.refused("999", "history.group", calls + [wrong])
        self.assertEqual(self.editor("get", "cave/boss", "position"), [4, 0, 0])
        self.editor("history.group", calls, "Move")
        self.assertEqual(self.editor("status")["undo"], "Move")
        self.editor("history.undo")
        self.assertEqual(self.editor.files(), self.before)

    def test_what_someone_else_has_written_is_never_overwritten(self):
        version = self.editor("file.read", "cave.yml")["version"]
        theirs = "# theirs\n" + GAME["cave.yml"]
        revision = self.editor("status")["revision"]
        self.editor.put("cave.yml", theirs)
        drag = {"method": "value.override", "params": ["cave/boss", "position", [9, 0]]}
        self.refused("someone else", "history.group", [drag], None, revision)
        self.changes(("value.override", "cave/boss", "position.x", 6), "[4, 0]", "[6, 0]")
        self.refused("someone else", "file.write", "cave.yml", "scene:", version)
        ours = self.editor.text()
        self.editor.put("cave.yml", ours + "# more\n")
        self.refused("someone else", "history.undo")
        self.editor.put("cave.yml", ours)
        self.editor("history.undo")
        self.assertEqual(self.editor.text(), theirs)
        self.editor.put("cave.yml", GAME["cave.yml"])

    def test_random_edits_show_in_the_world_and_undo_and_redo_restore_the_bytes(self):
        chance, states = random.Random(10), [self.editor.files()]
        for turn in range(30):
            node = chance.choice(self.editor("tree.search", "", 1, 99, True)["rows"])["node"]
            name = chance.choice(["health.hp", "health.max", "position.y", "scale.x", "vars.count"])
            call = chance.choice([("value.override", node, name, 100 + turn)] * 4 + [
                ("value.revert", node, name), ("node.add", node, "part"),
                ("node.add", node, "page", {"import": "knight"})])
            self.editor(*call)
            if call[0] == "value.override":
                self.assertEqual(self.editor("get", node, name), 100 + turn, self.editor.text())
            if self.editor.files() != states[-1]:
                states.append(self.editor.files())
        for state in reversed(states[:-1]):
            self.editor("history.undo")
            self.assertEqual(self.editor.files(), state)
        for state in states[1:6]:
            self.editor("history.redo")
            self.assertEqual(self.editor.files(), state)

    def test_play_takes_input_and_edits_and_stop_goes_back(self):
        at_rest = self.editor("hash")
        self.editor("set", "cave/boss", "health.max", 1)
        self.editor("send", "roar")
        self.editor("play")
        self.assertIn("roar", [event["type"] for event in self.editor.wait("telemetry")["events"]])
        self.editor("pause")
        tick = self.editor("status")["tick"]
        self.assertEqual(self.editor("step"), tick + 1)
        self.editor("value.override", "cave/boss", "health.hp", 8)
        self.assertEqual(self.editor("get", "cave/boss", "health"), {"hp": 8, "max": 1})
        self.editor("history.undo")
        self.editor("stop")
        self.assertEqual((self.editor("status")["mode"], self.editor("hash")), ("editing", at_rest))

    def test_the_viewport_draws_and_picks_through_its_own_camera(self):
        view = {"width": 40, "height": 20, "camera": {"eye": [2, 0, 10], "target": [2, 0, 0], "height": 4}}
        frame = self.editor("view.draw", view, ["cave/rat"], "rgba")
        self.assertEqual(self.editor.pictures[-1][(10 * 40 + 10) * 4:][:4], b"\xff\0\0\xff")
        self.assertAlmostEqual(frame["shapes"][0]["bounds"]["max"][0], 1, 3)
        sent, unseen = len(self.editor.pictures), self.editor("view.draw", view, ["cave/rat"], "none")
        self.assertEqual((len(self.editor.pictures), unseen), (sent, {**frame, "sprites": 0, "draw_calls": 0}))
        self.assertEqual([self.editor("view.pick", view, x, 10) for x in (10, 30)], [["cave/rat"], []])
        self.editor("node.extract", ["cave/rat"], "rat")
        self.assertEqual(self.editor("view.thumbnails", ["rat", "bat", "nothing"], 16), [True, False, False])
        self.assertEqual(self.editor.pictures[-1][:2], b"\xff\xd8")

    def test_only_its_user_gets_in(self):
        editor = self.editor
        self.assertRegex(editor.address, r"^http://127\.0\.0\.1:\d+/\?token=[0-9a-f]{32}$")
        for path, headers in (("/", {}), ("/?token=" + "0" * 32, {}), (f"/?{editor.query}", {"Host": "other.example"}),
                              (f"/?{editor.query}", {"Origin": "http://other.example"}), ("/asset/a.png", {})):
            self.assertEqual(editor.fetch(path, **headers)[0], 403)
        for query, options in (("", {}), (editor.query[:-1], {}), (editor.query, {"origin": "http://127.0.0.1:1"}),
                               (editor.query, {"origin": "null"}),
                               (editor.query, {"host": f"other.example:{editor.port}"})):
            with self.assertRaisesRegex(websocket.WebSocketBadStatusException, "403"):
                editor.connect(query, **options)
        status, headers, _ = editor.fetch(f"/?{editor.query}")
        self.assertEqual(status, 200)
        self.assertIn("default-src 'none'; script-src 'self'", headers["Content-Security-Policy"])
        other = editor.connect(editor.query)
        other.send_frame(websocket.ABNF(1, opcode=1, mask=0, data=b" " * ((16 << 20) + 1)))
        while (frame := other.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
            pass
        self.assertEqual(int.from_bytes(frame.data[:2], "big"), 1009)
        other.shutdown()

    def test_nothing_is_read_or_written_outside_the_game(self):
        outside = self.editor.top / "outside"
        outside.mkdir()
        (outside / "a.png").write_text("private")
        links = {"out": outside, "b.png": outside / "a.png", "dangling.yml": outside / "new.yml"}
        for name, target in links.items():
            (self.editor.folder / name).symlink_to(target)
        for name in ("../outside/new.yml", str(outside / "new.yml"), "out/new.yml", "b.png", "dangling.yml", ".git/x"):
            for call in (("file.write", name, ""), ("file.read", name), ("save", name), ("load", name),
                         ("extract", "cave/boss", name), ("task.start", "pack", name)):
                self.refused("inside the game", *call)
        self.refused("inside the game", "node.extract", ["cave/boss"], "../../outside/new")
        for path in ("b.png", "out/a.png", "..%2foutside/a.png", "cave.yml"):
            self.assertEqual(self.editor.fetch(f"/asset/{path}?{self.editor.query}")[0], 404)
        self.assertEqual([path.name for path in outside.iterdir()], ["a.png"])
        for name in links:
            (self.editor.folder / name).unlink()


class Paths(Case):
    files = {"game.yml": "game: {scenes: [main, deep/den]}", "main.yml": "scene:\n  m: {}\n",
             "ecs/all.yml": "component: {name: note, members: [says: string, art: asset, more: list<asset>]}",
             "part.yml": "name: outer", "deep/part.yml": "name: inner", "deep/den.yml": "scene:\n",
             "deep/a.lua": "function f() end", "foes/imp.yml": "sprite:",
             "foes/framed.yml": "note: {art: $(art), says: $(says: no)}",
             "foes/twice.yml": "note: {art: $(art), says: $(art)}",
             "blueprints/fighter.yml": "import: arms", "blueprints/arms.yml": "name: club",
             "foes/archer.yml": "import: fighter", "foes/arms.yml": "name: bow",
             **dict.fromkeys(["deep/only.yml", "deep/p.png", "deep/q.png", "deep/s.wav", "all.png", "foes/p.png",
                              "blueprints/broken.yml"], "")}

    def write(self, text, name="deep/den.yml"):
        self.editor("file.write", name, text, self.editor("file.read", name)["version"])

    def tearDown(self):
        while self.editor("status")["undo"]:
            self.editor("history.undo")

    def check_both_ways(self, lines):
        """Each line is a child's keys, with <OLD|NEW> where they are to change."""
        before, after = ([re.sub(r"<(.*?)\|(.*?)>", side, line) for line in lines] for side in (r"\1", r"\2"))
        self.write("scene:\n  a:\n    children:\n" + "".join(f"      c{i}: {line}\n" for i, line in enumerate(before)))
        for call, name in [(("node.move", "den/a", "main"), "main.yml"),
                           (("node.extract", ["den/a"], "one"), "blueprints/one.yml")]:
            self.editor(*call)
            self.assertEqual(re.findall(r" c\d+: (.*)", self.editor.text(name)), after)
            self.editor("history.undo")

    def test_each_path_keeps_its_file_and_text_stays(self):
        self.check_both_ways([
            "{text: p.png, note: {says: ./p.png, art: all.png}}", "{import: <|/deep/>part}", "<|/deep/>only",
            "{import: foes/imp, sprite: {image: p.png}}", "{note: says=p.png art=<|/deep/>p.png}",
            """{note: "art='<./|/deep/>p.png' says=./p.png"}""", '{sprite: {image: "$(i: <./|/deep/>p.png)"}}',
            '{sprite: {image: "<./|/deep/>$(i: p).png"}}',
            '{note: {more: "$(m: [<|/deep/>p.png, all.png, <|/deep/>q.png])"}}',
            "{type: template, source: foes/framed, instances: [{art: <|/deep/>q.png, says: q.png}]}",
            "{type: template, source: <|/deep/>part}", "{spawner: {event: e, template: c10}}",
            "{do: [call: <|/deep/>a.lua#f, spawn: <|/deep/>part]}",
            "{do: [set: {sprite.image: <|/deep/>p.png}, sound: <|/deep/>s.wav]}"])

    def test_a_fault_in_a_blueprint_that_nothing_uses_hides_no_path(self):
        self.write("nonsense: 1", "blueprints/broken.yml")
        self.check_both_ways(["{import: <|/deep/>part}", "{do: [call: <a|/deep/a.lua>#f]}"])

    def test_a_step_is_not_taken_to_find_what_some_other_user_could_supply(self):
        self.check_both_ways(["{do: [spawn: <|/deep/>only]}", '{do: [spawn: "<./|/deep/>$(n: only)"]}'])

    def test_the_folder_of_an_import_is_searched_no_longer(self):
        self.write("scene:\n  a:\n    import: foes/imp\n    sprite: {image: p.png}\n    do: [spawn: arms]\n"
                   "    children:\n      b: {sprite: p.png}\n")
        self.editor("node.move", "den/a/b", "den")
        self.assertIn("b: {sprite: /foes/p.png", self.editor.text("deep/den.yml"))
        self.editor("node.extract", ["den/a"], "one")
        self.assertEqual(self.editor.text("blueprints/one.yml"),
                         "import: foes/imp\nsprite: {image: /foes/p.png}\ndo: [spawn: /foes/arms]\n")

    def test_several_nodes_and_a_template_that_stays(self):
        self.write("scene:\n  t: {type: template, source: part}\n  a: part\n"
                   "  b: {spawner: {event: e, template: t}}\n")
        self.refused("the template 't' is named elsewhere in deep/den.yml", "node.move", "den/#t", "main")
        self.editor("node.extract", ["den/a", "den/b"], "two")
        self.assertRegex(self.editor.text("blueprints/two.yml"),
                         r'a: /deep/part\n  b: {spawner: {event: e, template: "?/deep/den#t"?}}')
        self.editor("history.undo")
        self.editor("node.move", "den/a", "main")
        self.assertIn("import: /deep/part", self.editor.text("main.yml"))

    def test_an_open_blueprint_that_the_game_does_not_use(self):
        self.write('children:\n  a: {import: part, sprite: "$(i: p.png)"}\n', "deep/only.yml")
        self.addCleanup(self.editor, "open", "main")
        self.editor("open", None, "deep/only")
        self.editor("node.extract", [self.editor("tree", self.editor("status")["root"])["rows"][0]["node"]], "one")
        self.assertEqual(self.editor.text("blueprints/one.yml"), 'import: /deep/part\nsprite: "$(i: /deep/p.png)"\n')

    def test_what_only_looks_like_a_path_is_pointed_out(self):
        self.editor.news.clear()
        self.check_both_ways(["{vars: {art: ./p.png}}"])
        self.editor("status")
        logs = [message["params"] for message in self.editor.news if message.get("method") == "log"]
        self.assertIn("'./p.png' has gone to main.yml as it was written", str(logs))

    def test_a_path_that_cannot_be_kept_is_refused(self):
        self.write("scene:\n  a: {import: foes/archer}\n"
                   "  t: {type: template, source: foes/twice, instances: [art: q.png]}\n")
        self.refused("'arms' in blueprints/fighter.yml would lead to 'blueprints/arms.yml' rather than 'foes/arms.yml'",
                     "node.extract", ["den/a"], "one")
        self.refused("'q.png' in deep/den.yml would lead to nothing .* also serves as text",
                     "node.move", "den/#t", "main")
        self.editor("node.move", "den/a", "main")


class FewFiles(Case):
    """So few that all of them stay parsed from one call to the next."""

    files = {"game.yml": "game: {scenes: [cave]}", "cave.yml": "scene:\n"}

    def test_a_refused_extraction_costs_the_next_edit_no_comment(self):
        self.editor("node.add", "cave", "fresh")
        self.editor("file.write", "cave.yml", "scene:\n  # mine\n  fresh: {}\n",
                    self.editor("file.read", "cave.yml")["version"])
        self.refused("already", "node.extract", ["cave/fresh", "cave/fresh"], "twins")
        self.editor("component.add", "cave/fresh", "sprite")
        self.assertEqual(self.editor.text(), "scene:\n  # mine\n  fresh: {sprite: {}}\n")


class BesideTheGame(Case):
    files = {"config.yml": "game: {sources: [../game-art, .]}\n", "game.yml": "game: {scenes: [cave]}\n",
             "../game-art/cave.yml": "scene: {bat: {}}\n"}

    def test_a_source_is_watched_though_its_name_starts_as_the_games_does(self):
        self.editor.put("../game-art/cave.yml", "scene: {rat: {}}\n")
        self.editor("history.group", [])
        self.assertEqual(self.editor("get", "cave", "children"), ["cave/rat"])


class FromNothing(Case):
    files = {}

    def test_a_game_is_made_broken_mended_tested_and_joined(self):
        editor = self.editor
        self.assertEqual([editor("status")[key] for key in ("loaded", "broken")], [False, False])
        editor("scene.add", "yard")
        editor("node.add", "yard", "crate")
        editor("value.override", "yard/crate", "position", [1, 2, 0])
        self.assertEqual(editor.text("game.yml"), "game:\n  name: game\n  scenes:\n    - source: yard.yml\n")
        good = "scene:\n  crate:\n    position: [1, 2]\n"
        self.assertEqual(editor.text("yard.yml"), good)

        editor.put("yard.yml", good.replace("position", "postion"))
        editor.wait("status", lambda status: status["broken"])
        problem = editor("problems")[0]
        self.assertEqual((problem["file"], problem["line"], problem["text"]), ("yard.yml", 3, "    postion: [1, 2]"))
        self.refused("has errors", "node.add", "yard", "barrel")
        editor("file.write", "yard.yml", good, editor("file.read", "yard.yml")["version"])
        self.assertEqual(editor("problems"), [])

        editor("task.start", "test")
        self.assertIn("no tests", editor.wait("task")["line"])
        self.assertEqual(editor.wait("task"), {"name": "test", "status": 0})

        editor("file.write", "config.yml", "telemetry: {dev_mode: yes}\n")
        game = subprocess.Popen([PROGRAM, "run", editor.folder, "--headless"], env=editor.environment)
        self.addCleanup(game.wait)
        self.addCleanup(game.terminate)
        while not editor("status")["connected"]:
            self.assertIsNone(game.poll())
            time.sleep(0.05)
            with contextlib.suppress(Refused):
                editor("run.connect", game.pid)
        self.assertEqual([run["process"] for run in editor("run.list")], [game.pid])
        editor("pause")
        tick = editor("step", 5)
        self.assertEqual(editor("step"), tick + 1)
        editor("set", "yard/crate", "position.x", 7)
        self.assertEqual(editor("inspect", "yard/crate")["components"][0]["value"]["position"], [7, 2, 0])
        self.refused("did you mean 'yard/crate'", "get", "yard/crat", "id")
        editor("stop")
        self.assertEqual(editor("get", "yard/crate", "position.x"), 1)
        self.assertIsNone(game.poll())


if __name__ == "__main__":
    unittest.main()
