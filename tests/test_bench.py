"""The benchmark at a tiny size: every contestant must get every checksum right. No timing is asserted."""
import json
import os
import subprocess
import sys
import tempfile
import unittest

BENCH = sys.argv.pop(1) + "-bench"


def bench(*words, **environment):
    return subprocess.run([BENCH, *words], capture_output=True, text=True, env={**os.environ, **environment})


class Bench(unittest.TestCase):
    def test_every_row_passes_its_checksums_and_leaves_no_files(self):
        with tempfile.TemporaryDirectory() as folder:
            played = bench("--json", "--scale", "0.002", TMPDIR=folder)
            self.assertEqual(played.returncode, 0, played.stderr)
            self.assertEqual(os.listdir(folder), [])
        figures = json.loads(played.stdout)
        self.assertEqual(list(figures), bench("--help").stdout.split("The rows are:")[1].split())
        for row, contestants in figures.items():
            self.assertIn("diorama", contestants, row)

    def test_markdown_has_the_chosen_row_with_its_goal(self):
        lines = bench("--markdown", "--scale", "0.001", "iterate").stdout.splitlines()
        self.assertEqual([line.count("|") for line in lines], [8, 8, 8])
        self.assertRegex(lines[2], r"^\| iterate \|.*the time of floor \(goal 1\.1: (met|missed)\)")

    def test_scaling_plays_rows_at_two_sizes(self):
        played = bench("--json", "--scale", "0.002", "scaling", "iterate", "idle")
        self.assertEqual(played.returncode, 0, played.stderr)
        figures = json.loads(played.stdout)
        self.assertEqual(list(figures), ["scaling iterate", "scaling idle"])
        self.assertGreater(figures["scaling iterate"]["cost"], 0)
        self.assertGreater(figures["scaling idle"]["memory"], 1)
        self.assertRegex(bench("--scale", "0.001", "scaling", "spawn").stdout,
                         r"scaling spawn .*x the time and .*x the peak memory \(goal 12: (met|missed)\)")

    def test_bad_arguments_are_refused(self):
        for words, message in ((["spwan"], "did you mean 'spawn'"), (["--scale"], "above 0"),
                               (["--scale", "-1"], "above 0"), (["--fast"], "no option '--fast'")):
            refused = bench(*words)
            self.assertEqual(refused.returncode, 2)
            self.assertIn(message, refused.stderr)

    def test_a_contestant_that_cannot_start_fails_the_run(self):
        with tempfile.TemporaryDirectory() as folder:
            failed = bench("--scale", "0.001", "spawn", TMPDIR=os.path.join(folder, "absent"))
        self.assertEqual(failed.returncode, 1)
        self.assertIn("in 'spawn', diorama could not start", failed.stderr)


unittest.main()
