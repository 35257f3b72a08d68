"""Runs the examples in the manual, so that no page can drift from the product.

Each page of docs/ builds up a game in an empty folder, from top to bottom. Three kinds of fenced block take part:

- One whose first line is a comment that holds only a path (`# main.yml`, `// orc.json`, `-- door.lua`) is that file,
  comment and all. A later block with the same path replaces it, or adds to it if `, continued` follows the path.
- In a `console` block, each `$ diorama ...` is run in the folder, and must print the lines under it, standard error
  first. A line `...` stands for any lines. The command must succeed, unless those lines have an error in them.
- In an `rpc` block, each `> method(JSON, ...)` is a call of the protocol, and the lines under it are its result as
  JSON, or `error: WORDS`. Without them the call only has to succeed. A map may have more keys than are shown, and
  numbers match within 0.001. Each block starts the game afresh, unless its fence says `rpc continued`.

`<!-- new game -->` empties the folder. A block inside an HTML comment counts too, which suits dull set-up.

Usage: test_manual.py DIORAMA [PAGE...]
"""
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

BLOCK = re.compile(r"^<!-- new game -->$|^```(?P<kind>[^\n]*)\n(?P<body>.*?)^```$", re.M | re.S)
FILE_NAME = re.compile(r"(?:#|//|--) ((?:[\w-]+/)*[\w.-]+\.\w+)(, continued)?\n")
TIME_LIMIT = 60


class Mismatch(Exception):
    pass


def exchanges(body, prompt):
    """Yields each line that starts with the prompt, and the text under it."""
    parts = re.split(rf"^{re.escape(prompt)} (.*)\n", body, flags=re.M)
    if parts[0].strip() or len(parts) == 1:
        raise Mismatch(f"the block must start with '{prompt} '")
    yield from zip(parts[1::2], (part.strip("\n") for part in parts[2::2]))


def same_lines(shown, printed):
    pattern = "".join(r"(?:.*\n)*" if line.strip() == "..." else re.escape(line) + r" *\n"
                      for line in shown.splitlines())
    return re.fullmatch(pattern, printed)


def same_value(shown, result):
    if isinstance(shown, dict) and isinstance(result, dict) and shown:
        return all(key in result and same_value(value, result[key]) for key, value in shown.items())
    if isinstance(shown, list) and isinstance(result, list):
        return len(shown) == len(result) and all(map(same_value, shown, result))
    if {type(shown), type(result)} <= {int, float}:
        return abs(shown - result) <= 1e-3
    return type(shown) is type(result) and shown == result


class Game:
    def __init__(self, command, scratch):
        self.command = command
        self.folder = Path(tempfile.mkdtemp(dir=scratch))
        self.environment = {**os.environ, "XDG_CONFIG_HOME": f"{self.folder}-user",
                            "XDG_DATA_HOME": f"{self.folder}-user"}
        self.server = None

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def run(self, line, shown):
        program, *words = shlex.split(line, comments=True)
        if program != "diorama":
            raise Mismatch(f"{line}: only diorama is run; fence other commands as `sh`")
        done = subprocess.run([self.command, *words], cwd=self.folder, env=self.environment, stdin=subprocess.DEVNULL,
                              capture_output=True, encoding="utf-8", timeout=TIME_LIMIT)
        printed = done.stderr + done.stdout
        if (done.returncode and not (done.returncode == 1 and "error" in shown)) or not same_lines(shown, printed):
            raise Mismatch(f"{line} exits with {done.returncode} and prints:\n{printed}")

    def call(self, line, shown):
        written = re.fullmatch(r"([\w.-]+)\((.*)\)", line)
        if not written:
            raise Mismatch(f"{line}: a call is written method(JSON, ...)")
        if not self.server:
            self.server = subprocess.Popen([self.command, "rpc", "."], cwd=self.folder, env=self.environment,
                                           stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        request = {"jsonrpc": "2.0", "id": 1, "method": written[1], "params": json.loads(f"[{written[2]}]")}
        print(json.dumps(request), file=self.server.stdin, flush=True)
        reply = json.loads(self.server.stdout.readline() or "{}")
        if shown.startswith("error: "):
            good = shown.removeprefix("error: ") in reply.get("error", {}).get("message", "")
        else:
            good = "result" in reply and (not shown or same_value(json.loads(shown), reply["result"]))
        if not good:
            raise Mismatch(f"{line} gives {json.dumps(reply)}")

    def stop(self):
        server, self.server = self.server, None
        if server:
            server.communicate(timeout=TIME_LIMIT)
            if server.returncode:
                raise Mismatch(f"diorama rpc exits with {server.returncode}")

    def play(self, kind, body):
        """Returns how many commands and calls the block had."""
        if name := FILE_NAME.match(body):
            self.write(name[1], (self.folder / name[1]).read_text(encoding="utf-8") + body if name[2] else body)
        if kind == "rpc":
            self.stop()
        if kind == "console":
            return len([self.run(*exchange) for exchange in exchanges(body, "$")])
        if kind in ("rpc", "rpc continued"):
            return len([self.call(*exchange) for exchange in exchanges(body, ">")])
        return 0


def run_page(command, page, scratch):
    """Returns how many examples passed, and how many blocks failed."""
    text = page.read_text(encoding="utf-8") + "\n<!-- new game -->"
    game, passed, failed = Game(command, scratch), 0, 0
    for block in BLOCK.finditer(text):
        try:
            if block["kind"] is None:
                finished, game = game, Game(command, scratch)
                finished.stop()
            else:
                passed += game.play(block["kind"].strip(), block["body"])
        except (Mismatch, ValueError, OSError, subprocess.TimeoutExpired) as fault:
            line = text.count("\n", 0, block.start()) + 1
            print(f"{page}:{line}: {fault}")
            failed += 1
    return passed, failed


def main():
    command, *names = sys.argv[1:]
    pages = map(Path, names) if names else sorted((Path(__file__).parent.parent / "docs").glob("**/*.md"))
    with tempfile.TemporaryDirectory(prefix="diorama-manual-") as scratch:
        results = [run_page(os.path.abspath(command), page, scratch) for page in pages]
    passed, failed = sum(result[0] for result in results), sum(result[1] for result in results)
    print(f"{passed} examples passed, {failed} blocks failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
