"""The ways in which a profile arrives: packed, through a pipe, through perf, or in another form."""

import bz2
import gzip
import json
import lzma
import os
import sys
import tarfile
import threading

from program import STACKS, ProgramTest
from support import BUILD_DIR

HAVE_ZSTD = "HAVE_ZSTD 1" in (BUILD_DIR / "config.h").read_text()
PERF_DATA = b"PERFILE2" + bytes(range(256))
PERF_TEXT = "app 7 1.000000: 250 cpu-clock:\n\t10 work+0x1 (/bin/app)\n\t20 main+0x2 (/bin/app)\n\n"


def zstd_frame(data):
    """One block, stored as it is."""
    return b"\x28\xb5\x2f\xfd\x00\x38" + (len(data) << 3 | 1).to_bytes(3, "little") + data


class InputTest(ProgramTest):
    def write(self, data, name="input"):
        (self.folder / name).write_bytes(data)
        return f"./{name}"

    def fifo(self, data):
        path = self.folder / "fifo"
        os.mkfifo(path)
        threading.Thread(target=path.write_bytes, args=[data], daemon=True).start()
        return path


class Streams(InputTest):
    def test_fifo(self):
        path = self.fifo(gzip.compress(STACKS.encode()))
        self.assertEqual(self.report("top", path)["total"], 100)

    def test_pipe_by_name(self):
        self.assertEqual(self.report("top", "/dev/stdin", input=STACKS)["total"], 100)

    def test_zstd(self):
        path = self.write(zstd_frame(STACKS.encode()) * 2)
        if HAVE_ZSTD:
            self.assertEqual(self.report("top", path)["total"], 200)
        else:
            self.assertIn("unzstd", self.cli("top", path, status=1).stderr)

    def test_zstd_cut_off(self):
        path = self.write(zstd_frame(STACKS.encode())[:-9])
        self.assertIn("cut off" if HAVE_ZSTD else "unzstd", self.cli("top", path, status=1).stderr)


class PerfData(InputTest):
    def stand_in(self, output="", complaint="", status=0):
        """Return an environment whose perf notes its arguments and what it was given to read."""
        perf = self.folder / "perf"
        perf.write_text(f"""#!{sys.executable}
import json, sys
json.dump([sys.argv[1:], open(sys.argv[-1], "rb").read().hex()], open("call.json", "w"))
sys.stderr.write({complaint!r})
sys.stdout.write({output!r})
sys.exit({status})
""")
        perf.chmod(0o755)
        return self.without_perf()

    def without_perf(self):
        return {**os.environ, "PATH": str(self.folder), "TMPDIR": str(self.folder)}

    def call(self):
        arguments, content = json.loads((self.folder / "call.json").read_text())
        self.assertEqual(bytes.fromhex(content), PERF_DATA)
        self.assertEqual(list(self.folder.glob("flameglass-*")), [])
        return arguments

    def test_name_is_no_option(self):
        name = "--script=a b;$(c)"
        top = self.report("top", self.write(PERF_DATA, name), env=self.stand_in(PERF_TEXT * 2))
        self.assertEqual((top["total"], top["rows"][0]["name"]), (500, "work"))
        self.assertEqual(self.call()[-2:], ["-i", str(self.folder.resolve() / name)])

    def test_packed_and_piped(self):
        for path in self.write(gzip.compress(PERF_DATA)), self.fifo(PERF_DATA):
            self.assertEqual(self.report("top", path, env=self.stand_in(PERF_TEXT))["total"], 250)
            self.call()

    def test_long_complaint_is_a_warning(self):
        environment = self.stand_in(PERF_TEXT, "lost 3 chunks\n" * 20000)
        info = self.report("info", self.write(PERF_DATA), env=environment)
        self.assertIn("lost 3 chunks", info["warnings"][0])

    def assert_refused(self, environment, message):
        self.assertIn(message, self.cli("top", self.write(PERF_DATA), env=environment,
                                        status=1).stderr)

    def test_missing(self):
        self.assert_refused(self.without_perf(), "needs the program perf")

    def test_failure(self):
        self.assert_refused(self.stand_in(PERF_TEXT, "bad header\n", 1), "failed: bad header")

    def test_no_samples(self):
        self.assert_refused(self.stand_in(), "found no samples")


class Advice(InputTest):
    def test_instruments_folder(self):
        (self.folder / "run.trace").mkdir()
        done = self.cli("info", self.folder / "run.trace", status=1)
        self.assertIn("xctrace export", done.stderr)

    def test_a_stack_is_no_heading(self):
        self.assertIn("folded", self.cli("info", self.write(b"COST CENTRE main;f 3\n")).stdout)

    def test_kinds(self):
        stacks = STACKS.encode()
        for data, advice in [
            (lzma.compress(stacks), "unxz"),
            (bz2.compress(stacks, 1), "bunzip2"),
            (gzip.compress(tarfile.TarInfo("stacks").tobuf() + stacks), "tar xf"),
            (b"PK\3\4\24\0", "unzip"),
            (b"\xdc\xdfJSLB\1\0", "as JSON"),
            (b"FLR\0\0\2", "jfrconv"),
            (b"# Samples: 9\n# ........  ....\n 9.00%  a  [.] f\nmain;f 9\n", "perf script"),
            (b"Cmdline: /system/bin/simpleperf record\nSamples: 9\n", "gecko_profile_generator"),
            (b"SIMPLEPERF\1\0\4\0\0\0", "simpleperf trace"),
            (b"*version\n3\nclock=dual\n", "ART method trace"),
            (b"SLOW\xf3\0\x20\0", "ART method trace"),
            (b"Analysis of sampling a (pid 1) every 1 millisecond\n", "inferno-collapse-sample"),
            (b'<?xml version="1.0"?>\n<trace-query-result>\n', "inferno-collapse-xctrace"),
            (b"Weight\tSelf Weight\t\tSymbol Name\n", "Instruments"),
            (b"Function Stack,CPU Time:Self,Module\nTotal,0.0,a\n", "inferno-collapse-vtune"),
            (b"\4\b{\x0e:\x0cversionf\x081.2", "stackprof --stackcollapse"),
            (b'{"version":1.2,"samples":3,"missed_samples":0}', "stackprof --stackcollapse"),
            (b"desc: (none)\ncmd: ./a\ntime_unit: i\n", "--xtree-memory"),
            (b'{"dhatFileVersion":2\n,"mode":"heap"}', "DHAT"),
            (b'{"data":[],"string_table":[]}', "samply"),
            (b"gmon\1\0\0\0", "gprof"),
            (b"\n\4\x40\1\x50\1" * 3, "traceconv"),
            (b'<?xml version="1.0"?>\n<svg width="1200">\nvar a; b = 1\n', "picture"),
            (b"<!DOCTYPE html>\n<html>", "web page"),
            (b'{"snapshot":{"meta":{}},"nodes":[1,2]}', "heap snapshot"),
            (json.dumps({"meta": {"a": 1}, "size": 5}, indent=2).encode(), "this is JSON"),
            (json.dumps({"size": 5}, indent=2).encode(), "this is JSON"),
            (json.dumps([1, 2], indent=2).encode(), "this is JSON"),
        ]:
            with self.subTest(data=data[:30]):
                self.assertIn(advice, self.cli("info", self.write(data), status=1).stderr)
