"""What a terminal gets, and what it must never get."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import unicodedata

from program import CLI, STACKS, ProgramTest

LONG_NAME = "copyto!(::Vector{Float32}, ::Broadcasted{" + "Tuple{Int64, Int64}, " * 9 + "Nothing})"
CONTROLS = "\x1b\x07\x1f\x7f\x9b\u202e"


def read_some(terminal):
    if not select.select([terminal], [], [], 60)[0]:
        raise AssertionError("the terminal stayed silent")
    try:
        return os.read(terminal, 65536)
    except OSError:  # Linux's way to say that the other end has closed
        return b""


def read_rest(terminal):
    return b"".join(iter(lambda: read_some(terminal), b"")).decode()


def cells(line):
    return sum(2 if unicodedata.east_asian_width(c) == "W" else 1 for c in line)


class Terminal(ProgramTest):
    def start(self, columns, *arguments, stream="stdout", **options):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        process = subprocess.Popen([CLI, *arguments], env=os.environ | {"TERM": "xterm"},
                                   **{stream: theirs}, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        os.close(theirs)
        return process, ours

    def test_names_fold_to_fit(self):
        path = self.folded(f"{LONG_NAME} 2\n{'計' * 90} 1\n")
        for columns in 50, 80, 120:
            _, terminal = self.start(columns, "top", path)
            lines = read_rest(terminal).splitlines()
            self.assertIn(max(map(cells, lines)), (columns - 1, columns))
        self.assertTrue(lines[3].endswith("copyto!(::Vector{Float32}, ::Broadcasted{…})"), lines)

    def test_names_are_whole_in_a_pipe(self):
        self.assertIn(LONG_NAME, self.cli("top", self.folded(f"{LONG_NAME} 1\n")).stdout)

    def test_control_characters_are_spelled_out(self):
        name = f"a{CONTROLS}b"
        path = self.folded(STACKS * 100 + f"{name} 9999\n", name=name)
        for form in [], ["--json"], ["--csv"]:
            done = self.cli("top", path, "--hide", "\x1bz", *form)
            self.assertIn(r"a\x1b\x07", done.stderr)
            self.assertEqual(set(done.stdout + done.stderr) & set(CONTROLS), set())
        self.assertEqual(self.report("top", path)["rows"][0]["name"], name)

    def test_progress_shows_while_waiting_and_is_erased(self):
        process, terminal = self.start(80, "top", "-", stream="stderr", stdin=subprocess.PIPE,
                                       stdout=subprocess.PIPE)
        self.assertIn(b"Reading [", read_some(terminal))
        self.assertIn(b"solve", process.communicate(STACKS.encode())[0])
        self.assertTrue(read_rest(terminal).endswith("\r\x1b[K"))
