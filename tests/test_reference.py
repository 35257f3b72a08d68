"""Holds the manual to the product: generated pages are fresh, nothing is left out, every link leads somewhere,
and the code keeps to its architecture.

Usage: test_reference.py DIORAMA
"""
import functools
import graphlib
import re
import subprocess
import sys
import unittest
from pathlib import Path

import yaml

DIORAMA = sys.argv.pop(1)
ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def usage(*words):
    return subprocess.run([DIORAMA, *words, "--help"], capture_output=True, text=True, check=True).stdout


def listed(page):
    """The names that start a piece of code in the first column of any table."""
    cells = re.findall(r"^\|([^|]*)\|", read(page), re.M)
    return {code.partition("(")[0].split()[0] for cell in cells for code in re.findall(r"`([^`]+)`", cell)}


def shown(page):
    return re.sub(r"^```.*?^```$|<!--.*?-->", "", read(page), flags=re.M | re.S)


def links(page):
    return re.findall(r"\]\((?!https://)([^)#\s]*)#?([^)\s]*)\)", re.sub(r"`[^`]*`", "code", shown(page)))


@functools.cache
def anchors(page):
    """As GitHub makes them from the headings."""
    titles = [re.sub(r"\]\([^)]*\)", "", title) for title in re.findall(r"^#+ (.*)", shown(page), re.M)]
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


class Reference(unittest.TestCase):
    def assert_all_in(self, names, found, what):
        self.assertTrue(names, "none was found, so this test no longer reads them rightly")
        self.assertEqual([name for name in names if name not in found], [], f"these are missing from {what}")

    def test_generated_pages_are_fresh(self):
        self.assertEqual(subprocess.call([sys.executable, ROOT / "scripts/reference.py", "--check"]), 0)

    def test_every_public_function_is_listed(self):
        headers = "".join(map(read, ROOT.glob("include/diorama/*.h")))
        functions = re.findall(r"^(?!typedef)\w.*?\b(dio_\w+\()", headers, re.M)
        self.assert_all_in(functions, read("docs/reference/c.md"), "the C reference")

    def test_all_that_is_built_in_is_described(self):
        documents = list(yaml.load_all(read("src/schema/std.yml"), yaml.CBaseLoader))
        components = [f"[`{each['component']['name']}`]" for each in documents if "component" in each]
        self.assert_all_in(components, read("docs/components.md"), "the table of docs/components.md")
        for body in (body for each in documents for body in each.values()):
            self.assertIn("description", body)
            for member in body.get("members", body.get("oneOf", [])):
                self.assertIn("description", *member.values(), f"{body['name']}: {member}")

    def test_every_command_and_option_is_listed(self):
        commands, page = re.findall(r"^  (\S+)", usage(), re.M), read("docs/commands.md")
        self.assert_all_in(commands, listed("docs/commands.md"), "the table of docs/commands.md")
        shared = page.partition("| Shared option |")[2].partition("\n\n")[0]
        for command in commands:
            row = "".join(line for line in page.splitlines() if line.startswith(f"| `{command}"))
            for option in re.findall(r"^  (--\S+)", usage(command), re.M):
                self.assertIn(option, row + shared, f"the row of '{command}' in docs/commands.md lacks it")

    def test_every_method_is_listed(self):
        methods = re.findall(r'^    \{"([^"]+)",', read("app/methods.c").partition("methods[] = {")[2], re.M)
        self.assert_all_in(methods, listed("docs/protocol.md"), "the table of docs/protocol.md")

    def test_includes_point_down(self):
        rows = re.findall(r"^\| (`src/.*?) \|", read("docs/architecture.md").partition("## Folders")[2], re.M)
        levels = {ROOT / name: level for level, row in enumerate(rows) for name in re.findall(r"`(src/\w+)`", row)}
        folders = [each for each in ROOT.glob("src/*") if each.is_dir()]
        self.assert_all_in(folders, levels, "the folders of docs/architecture.md")
        wrong = []
        for file in (each for top in ("include", "src", "modules", "app") for each in ROOT.glob(f"{top}/**/*.[ch]")):
            for name in re.findall(r'^#include "(\.\./.*)"', read(file), re.M):
                other = (file.parent / name).resolve()
                if (other.relative_to(ROOT).parts[0] != file.relative_to(ROOT).parts[0]
                        or levels.get(other.parent, 0) > levels.get(file.parent, 0)):
                    wrong.append(f"{file.relative_to(ROOT)}: {name}")
        self.assertEqual(wrong, [])

    def test_no_modules_include_each_other(self):
        uses = {}
        for file in ROOT.glob("modules/*/*.[ch]"):
            uses.setdefault(file.parent.name, set()).update(re.findall(r'^#include "\.\./(\w+)/', read(file), re.M))
        self.assertLess({"convex", "physics"}, set(graphlib.TopologicalSorter(uses).static_order()))

    def test_every_link_leads_somewhere(self):
        broken = []
        for page in PAGES:
            for name, anchor in links(page):
                target = (page.parent / name).resolve() if name else page
                if not target.exists() or (anchor and anchor not in anchors(target)):
                    broken.append(f"{page.relative_to(ROOT)}: {name}#{anchor}")
        self.assertEqual(broken, [])

    def test_the_readme_leads_to_every_page(self):
        pages = [str(page.relative_to(ROOT)) for page in PAGES[1:]]
        self.assert_all_in(pages, {name for name, _ in links(PAGES[0])}, "README.md")


if __name__ == "__main__":
    unittest.main()
