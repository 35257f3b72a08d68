"""Generated headers and plugins, compiled with the system's C compiler, and the examples that have C code.

Usage: test_plugins.py DIORAMA
"""
import json
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

DIORAMA = Path(sys.argv.pop(1)).resolve()
ROOT = Path(__file__).resolve().parent.parent

DECLARATIONS = """
- type: {name: Element, values: [fire, ice]}
- type: {name: Curve, include: curve.h}
- component: {name: health, members: [hp: {type: int, defaultValue: 10}, weak-to: Element, curve: Curve]}
- component: {name: weapon, members: [target: entity, damage: int, label: string]}
- component: {name: shielded}
- component: {name: score, type: int}
- message: {name: Hit, members: [amount: int, element: Element]}
- systemMessage: {name: Died}
- step: {name: linger, members: [ticks: int]}
- service: {name: Rules}
- system:
    name: Attack
    strategy: parallel
    families: [main: [weapon: read]]
    services: [Rules]
    messages: [Hit: send]
- system:
    name: Suffer
    access: [structure]
    families: [main: [health: write, shielded: optional]]
    messages: [Hit: receive]
    systemMessages: [Died: send]
- system:
    name: Tally
    strategy: global
    families: [boards: [score: write]]
    systemMessages: [Died: receive]
"""

SCENE = """
scene:
  hero: {weapon: {target: entity(main/orc), damage: 2}, threads: [{linger: 3}, {set: {weapon.label: late}}]}
  rival: {weapon: {target: entity(main/troll), damage: 2}}
  orc: {health: {weak-to: ice}}
  troll: {health: {}, shielded: {}}
  board: {score: 0}
"""

CODE = """
#include "systems.h"
#include <stdlib.h>

struct rules_service { int bonus, lingered; dio_game *game; };

void attack_update(const dio_run *run, attack_main_view self) {
    attack_send_hit(run, self.weapon->target, &(hit_message){self.weapon->damage + attack_use_rules(run)->bonus,
                                                             ELEMENT_ICE});
    /*MORE*/
}
void suffer_on_hit(const dio_run *run, suffer_main_view self, const hit_message *message) {
    self.health->hp -= self.shielded ? 1 : message->amount * (message->element == self.health->weak_to ? 2 : 1);
    self.health->curve = run->event->source ? SMOOTH : LINEAR;
}
void suffer_update(const dio_run *run, suffer_main_view self) {
    if (self.health->hp <= 0) {
        defer_remove_health(run, self.entity);
        defer_set_shielded(run, self.entity);
        suffer_send_system_died(run);
    }
}
void tally_update(const dio_run *run) { (void)run; }
void tally_on_system_died(const dio_run *run) {
    for (tally_boards_view each = {0}; tally_next_boards(run, &each);)
        *each.score += 100;
}
bool linger_step_run(void *state, dio_entity entity, const linger_step *arguments, dio_map *memory, float dt) {
    (void)entity, (void)memory, (void)dt;
    return ++((rules_service *)state)->lingered >= arguments->ticks;
}
static void mourn(void *state, dio_entity entity, const void *value) {
    (void)entity;
    dio_log(((rules_service *)state)->game, DIO_LOG_INFO, "lost at %d", ((const health_component *)value)->hp);
}
static void *join(dio_game *game, dio_diagnostics *diagnostics) {
    rules_service *rules = malloc(sizeof *rules);
    *rules = (rules_service){1, 0, game};
    provide_rules(game, rules);
    attack_implement(game, NULL, diagnostics);
    suffer_implement(game, NULL, diagnostics);
    tally_implement(game, NULL, diagnostics);
    linger_step_implement(game, rules, diagnostics);
    dio_hook_component(game, find_health_component(game, diagnostics), NULL, mourn, rules);
    return rules;
}
DIO_PLUGIN(.join = join, .leave = free);
"""

# Loading it at all leaves a file.
TRIPWIRE = '#include <stdio.h>\n__attribute__((constructor)) static void trip(void) { fclose(fopen("ran", "w")); }\n'


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.put("game.yml", "game: {plugins: [war], scenes: [source: main.yml]}")
        self.put("main.yml", SCENE)
        self.put("ecs/war.yml", DECLARATIONS)
        self.put("curve.h", "typedef enum Curve { LINEAR, SMOOTH } Curve;\n")

    def put(self, path, text):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text, encoding="utf-8")

    def run_program(self, *words, status=0, stdin=""):
        done = subprocess.run(words, cwd=self.folder, input=stdin, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr + done.stdout)
        return done

    def diorama(self, *words, **options):
        return self.run_program(DIORAMA, *words, **options)

    def compile(self, code, output="plugins/war.so", status=0):
        self.put("code.c", code)
        (self.folder / output).parent.mkdir(parents=True, exist_ok=True)
        return self.run_program("cc", "-std=c17", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror", "-fPIC",
                                "-shared", f"-I{ROOT}/include", "-Igen", "-I.", "code.c", "-o", output,
                                status=status)

    def build(self, code=CODE, **options):
        self.diorama("gen", "--out", "gen")
        return self.compile(code, **options)

    def calls(self, *calls, options=()):
        lines = [json.dumps({"jsonrpc": "2.0", "id": 1, "method": call[0], "params": call[1:]}) for call in calls]
        done = self.diorama("rpc", *options, stdin="\n".join(lines) + "\n")
        return [json.loads(line)["result"] for line in done.stdout.splitlines()], done.stderr


class Generating(Case):
    def test_the_public_headers_compile_together_in_c_and_in_c_plus_plus(self):
        self.put("all.c", "".join(f"#include <diorama/{each.name}>\n" for each in ROOT.glob("include/diorama/*.h")))
        for language in (["-std=c17", "-Wpedantic"], ["-xc++", "-std=c++20"]):
            self.run_program("cc", *language, "-Wall", "-Werror", "-fsyntax-only", f"-I{ROOT}/include", "all.c")

    def test_writing_what_is_read_does_not_compile(self):
        for write in ("self.weapon->damage = 1;", "attack_use_rules(run)->bonus = 1;"):
            self.assertRegex(self.build(CODE.replace("/*MORE*/", write), status=1).stderr, "read-only|const")
        self.assertIn("attack_send_system_died", self.compile(
            CODE.replace("/*MORE*/", "attack_send_system_died(run);"), status=1).stderr)

    def test_only_what_changed_is_written_again(self):
        def written():
            self.diorama("gen", "--out", "gen")
            return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns) for path in self.folder.glob("gen/*")}
        before = written()
        self.put("ecs/more.yml", "message: {name: Heal}")
        self.assertEqual([name for name, stamp in written().items() if stamp != before[name]], ["messages.h"])

    def test_a_file_of_the_users_is_not_replaced(self):
        self.put("gen/systems.h", "mine")
        self.assertIn("was not written by", self.diorama("gen", "--out", "gen", status=1).stderr)
        self.assertEqual([path.read_text() for path in self.folder.glob("gen/*")], ["mine"])
        self.diorama("gen", status=2)

    def test_every_type_and_awkward_text_compiles_with_the_engines_layout(self):
        self.put("ecs/odd.yml", r"""
- type: {name: tree, members: [kids: list<tree>, leaf: optional<vec2<int16>>, nothing: empty]}
- type: {name: empty, members: []}
- type: {name: pick, oneOf: [none: bool, which: tree]}
- type: {name: Absent, include: nowhere/absent.h, size: 12}
- type: {name: FILE, include: <stdio.h>}
- component: {name: wrapped, type: Absent}
- type: {name: dish, keysOf: dishes}
- type: {name: course, keysOf: dishes}
- component: {name: dishes, type: map<steps>}
- component: {name: dinner, members: [dish: dish, courses: list<course>, ready: condition, hall: scene-name]}
- component: {name: maybe, type: optional<double>}
- component: {name: sprite, members: [art: 'Halley::Sprite']}
- component: {name: dt, type: vec3<angle>}
- component:
    name: 3d::Größe
    description: "ends a comment */\n#error no\\"
    members:
    - default: {type: uint8, description: "??/"}
    - {class: pick, errno: shape, linux: event, a: color, b: map<any>, c: Absent, d: duration, e: int64, f: blueprint}
- systemMessage: {name: Hit, members: [who: tree]}
- system:
    name: Odd
    families: [main: [3d::Größe: write, dt, std.sprite, sprite: write optional], none: []]
    services: [FILE, tree: read]
    messages: [Hit: send receive, collided: receive none]
    systemMessages: [Hit: send receive]
""")
        self.build('#include "systems.h"\nstatic_assert(offsetof(tree_type, leaf.value.y) == 12, "");\n')

    def test_what_cannot_be_c_is_refused(self):
        self.put("ecs/odd.yml", 'service: {name: Bad, include: "a.h\\"\\n#error"}')
        self.assertRegex(self.diorama("gen", "--out", "gen", status=1).stderr, "odd.yml:1:.*path of a C header")
        self.put("ecs/odd.yml", "[system: {name: a, families: [b-c: []]}, system: {name: a-b, families: [c: []]}]")
        self.assertIn("a_b_c_view", self.diorama("gen", "--out", "gen", status=1).stderr)

    def test_a_foreign_type_that_is_too_large_does_not_compile(self):
        self.put("curve.h", "typedef struct Curve { double points[4]; } Curve;\n")
        self.assertIn("give the declaration of Curve its", self.build('#include "systems.h"', status=1).stderr)


class Plugins(Case):
    def test_a_system_message_is_answered(self):
        self.put("ecs/war.yml", "[systemMessage: {name: Ask, returnType: string}, "
                                "system: {name: Oracle, systemMessages: [Ask: receive]}]")
        self.put("main.yml", "scene: {a: {threads: [send: ask, wait: {event: ask-reply}, set: {name: = event.value}]}}")
        self.build("""#include "systems.h"
void oracle_update(const dio_run *run) { (void)run; }
void oracle_on_system_ask(const dio_run *run, ask_reply_message *reply) {
    (void)run;
    dio_string_set(&reply->value, "perhaps");
}
static void *join(dio_game *game, dio_diagnostics *faults) { return oracle_implement(game, NULL, faults), NULL; }
DIO_PLUGIN(.join = join);
""")
        self.assertEqual(self.calls(("step", 2), ("get", "main/a", "name")), ([2, "perhaps"], ""))

    def test_a_plugin_brings_systems_services_steps_and_hooks(self):
        self.build()
        self.diorama("check", "--strict")
        results, log = self.calls(("step",), ("get", "main/orc", "health.hp"), ("get", "main/hero", "weapon.label"),
                                  ("step", 3), ("get", "main/troll", "health.hp"), ("has", "main/orc", "shielded"),
                                  ("get", "main/board", "score"), ("get", "main/hero", "weapon.label"), ("timings",))
        self.assertEqual(results[:-1], [1, 4, "", 4, 6, True, 100, "late"])
        self.assertEqual([(row["system"], row["wave"], row["turns"]) for row in results[-1]],
                         [("Attack", 0, 4), ("Suffer", 1, 4), ("Tally", 2, 4)])
        self.assertEqual(log, "lost at -2\n")

        with zipfile.ZipFile(self.folder / "war.zip", "w") as archive:
            for name in ("game.yml", "main.yml", "ecs/war.yml"):
                archive.write(self.folder / name, name)
        self.diorama("dump", "war.zip", "--ticks", "1")

        self.put("mod/ecs/mod.yml", "system: {name: Attack, source: peace.lua}")
        self.put("mod/peace.lua", "function update() end")
        self.put("mod/game.yml", "game: {import: game, name: Peace}")
        self.assertEqual(self.calls(("step",), ("get", "main/orc", "health.hp"), options=("--mod", "mod"))[0], [1, 10])

    def test_a_stale_layout_is_refused_by_name(self):
        self.build()
        self.put("ecs/war.yml", DECLARATIONS.replace("Value: 10", "Value: 7") + "- component: {name: new}")
        self.diorama("dump")
        for old, new, named in (("target: entity, damage: int", "damage: int, target: entity", "component 'weapon'"),
                                ("[fire, ice]", "[ice, fire]", "message 'Hit'"),
                                ("weapon: read", "weapon: write", "system 'Attack'"),
                                ("ticks: int", "ticks: float", "step 'linger'")):
            self.put("ecs/war.yml", DECLARATIONS.replace(old, new))
            self.assertRegex(self.diorama("dump", status=1).stderr, f"(?s)stale layout of {named}.*plugin 'war'")

    def test_a_reload_keeps_the_plugin_unless_it_has_gone_stale(self):
        self.build()
        with subprocess.Popen([DIORAMA, "rpc"], cwd=self.folder, text=True, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as game:
            def call(method, *parameters):
                print(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}),
                      file=game.stdin, flush=True)
                return json.loads(game.stdout.readline())
            self.assertIn("result", call("reload"))
            call("step", 3)
            self.assertEqual(call("get", "main/hero", "weapon.label")["result"], "late")
            self.put("ecs/more.yml", "component: {name: more}")
            self.assertIn("result", call("reload"))
            self.put("ecs/war.yml", DECLARATIONS.replace("damage: int", "damage: float"))
            self.assertIn("component 'weapon'", call("reload")["error"]["message"])
            call("step")
            self.assertEqual(call("get", "main/troll", "health.hp")["result"], 6)
        self.assertEqual(game.returncode, 0)

    def test_what_is_no_plugin_of_this_engine_is_refused(self):
        self.assertRegex(self.diorama("check").stderr, "warning: cannot find the plugin")
        self.assertRegex(self.diorama("dump", status=1).stderr, "game.yml:1:.*cannot find the plugin 'war'")
        self.put("plugins/war.so", "text")
        self.assertIn("cannot load the plugin 'war'", self.diorama("dump", status=1).stderr)
        self.compile("int nothing;")
        self.assertIn("is not a plugin", self.diorama("dump", status=1).stderr)
        self.compile("const unsigned diorama_plugin = 999;")
        self.assertIn("'war' was built for ABI version 999", self.diorama("dump", status=1).stderr)

    def test_a_mod_cannot_load_native_code(self):
        self.compile(TRIPWIRE, "mod/plugins/war.so")
        self.compile(TRIPWIRE, "plugins/spare.so")
        self.assertIn("cannot find the plugin", self.diorama("dump", "--mod", "mod", status=1).stderr)
        self.put("game.yml", "game: {import: more}")
        self.put("more.yml", "game: {}")
        for path, text in (("game.yml", "game: {import: game, +plugins: [spare]}"),
                           ("game.yml", "game: {plugins: [spare]}"), ("more.yml", "game: {plugins: [spare]}")):
            self.put("mod/game.yml", "game: {import: game}")
            self.put(f"mod/{path}", text)
            self.put("config.yml", "")
            self.assertIn("a mod cannot load", self.diorama("dump", "--mod", "mod", status=1).stderr)
            self.put("config.yml", "game: {sources: [mod, .]}")
            self.assertIn("a mod cannot load", self.diorama("dump", status=1).stderr)
        self.put("config.yml", "")
        self.put("game.yml", "game: {plugins: [../mod/plugins/war]}")
        self.assertIn("no folder", self.diorama("dump", status=1).stderr)
        self.assertFalse((self.folder / "ran").exists())
        self.put("game.yml", "game: {plugins: [spare]}")
        self.diorama("dump", status=1)
        self.assertTrue((self.folder / "ran").exists())


class Examples(Case):
    def test_the_swarm_flies_alike_on_any_number_of_threads(self):
        calls = [("set", f"meadow/{hive}", "hive.agents", 200) for hive in ("west", "east", "north")]
        calls += [("step", 10), ("count", "agent"), ("get", "agent@1", "agent.velocity"), ("hash",)]
        alone, shared = (self.calls(*calls, options=(ROOT / "examples/swarm", "--threads", count)) for count in "13")
        self.assertEqual(alone, shared)
        self.assertEqual((alone[0][4], alone[1]), (600, ""))
        self.assertNotEqual(alone[0][5], [0, 0])

    def test_the_swarm_builds_on_its_own(self):
        shutil.copytree(ROOT / "examples/swarm", self.folder / "swarm")
        self.run_program("cmake", "-GNinja", "-Sswarm", "-Bout", f"-DDIORAMA={ROOT}", f"-DDIORAMA_PROGRAM={DIORAMA}",
                         "-DCMAKE_BUILD_TYPE=Debug")
        self.run_program("cmake", "--build", "out")
        declarations = self.folder / "swarm/ecs/swarm.yml"
        declarations.write_text(declarations.read_text().replace("- pull:", "- extra: int\n    - pull:"))
        self.assertIn("component 'lure'", self.diorama("dump", "swarm", status=1).stderr)
        self.run_program("cmake", "--build", "out")
        self.diorama("dump", "swarm")

    def test_the_manuals_c_compiles(self):
        for page in ("systems", "embedding"):
            shutil.rmtree(self.folder / "ecs")
            last_game = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8").split("<!-- new game -->")[-1]
            files = dict(re.findall(r"^```\w+\n(?:#|//) (\S+\.\w+)\n(.*?)^```$", last_game, re.M | re.S))
            for path, text in files.items():
                self.put(path, text)
            self.build("".join(text for path, text in files.items() if path.endswith(".c")))
            if page == "systems":
                self.assertEqual(self.calls(("step", 5), ("count", "health"))[0], [5, 0])

    def test_a_program_that_embeds_the_engine_sees_only_its_api(self):
        listed = self.run_program("nm", "--defined-only", "--extern-only", "-j", DIORAMA.parent / "diorama_core.o")
        self.assertIn("dio_game_load", listed.stdout.split())
        self.assertEqual([name for name in listed.stdout.split() if not name.startswith(("dio_", "__odr_asan"))], [])

    def test_embed_drops_its_stones(self):
        done = self.run_program(DIORAMA.parent / "embed", ROOT / "examples/embed")
        self.assertEqual(done.stdout, "stone@1 is 15.0 high\nstone@2 is 10.0 high\n")


unittest.main()
