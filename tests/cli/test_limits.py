"""Past a limit the refusal is quick and clear, within a cap on memory and processor time."""

import gzip
import json
import os
import resource
import unittest

from program import CLI, ProgramTest

MEMORY_CAP = 1 << 30
PROCESSOR_SECONDS = 60
MIB = 1 << 20
LONG_RECORD = "a line or record is longer than the limit of 128 MiB"

# AddressSanitizer reserves terabytes of addresses, so under it only the time is capped.
IS_SANITIZED = b"__asan_init" in CLI.read_bytes()


def cap(memory=MEMORY_CAP):
    resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS, PROCESSOR_SECONDS))
    if not IS_SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))


def tight_cap():
    cap(400 * MIB)


def nested_calls(names):
    """Return a trace in which each call has time of its own, and makes the next."""
    return json.dumps([{"ph": "X", "name": name, "ts": i, "dur": 2 * (len(names) - i), "pid": 1,
                        "tid": 1} for i, name in enumerate(names)]).encode()


class Limits(ProgramTest):
    def write(self, data):
        path = self.folder / "input"
        path.write_bytes(data)
        return path

    def assert_refused(self, data, cause, **env):
        error = self.cli("info", self.write(data), status=1, preexec_fn=cap,
                         env=os.environ | env).stderr
        self.assertRegex(error, rf"input: (line|byte) \d+.*: {cause}")

    def test_an_endless_line(self):
        block = gzip.compress(b"x" * MIB)
        self.assert_refused(gzip.compress(b"a;b 1\n" * 50_000) + block * 4096, LONG_RECORD)

    def test_a_file_that_unpacks_without_end(self):
        block = gzip.compress(b"a;" + b"b" * (MIB - 9) + b" 1\n")
        self.assert_refused(gzip.compress(b"a;b 1\n" * 50_000) + block * 20_000,
                            "the file unpacks to more than the limit of 500 times its size")

    def test_too_many_nodes(self):
        lines = (gzip.compress(b"r%d;" % i + b"a;" * 100_000 + b"b 1\n") for i in range(400))
        self.assert_refused(gzip.compress(b"a;b 1\n") + b"".join(lines),
                            "the tree is larger than the limit of 2000000 nodes",
                            FLAMEGLASS_MAX_NODES="2000000")

    def test_a_large_file_is_read_to_its_last_byte_or_refused(self):
        text = b"".join(b"a;%x 1\n" % (i * 2654435761 % 2**32) for i in range(300_000))
        packed = gzip.compress(text, 1)
        self.assertGreater(len(packed), MIB)
        for data in text, packed:
            self.assertEqual(self.report("top", self.write(data))["total"], 300_000)
        self.assert_refused(packed[:-100], "the compressed data is cut off")

    def test_a_long_name(self):
        self.assert_refused(b"a;b 1\na;" + b"x" * (MIB + 1) + b" 1\n",
                            "a name is longer than the limit of 1048576 bytes")

    def test_a_deep_stack(self):
        self.assert_refused(b"a;b 1\n" + b"a;" * 1_000_000 + b"b 1\n",
                            "a stack is deeper than the limit of 1000000 frames")

    def test_deep_json(self):
        self.assert_refused(b'{"flameglass": 1, "other": ' + b"[" * 10_000_000,
                            "the JSON nests deeper than the limit of 1000 levels")

    def test_a_sum_that_would_wrap(self):
        self.assert_refused(b"a;b 2000000000000000000\n" * 5,
                            r"the weights add up to more than the limit of 2\^61")

    def test_counts_are_not_trusted(self):
        header = b"JLPROF\1\0\4\3\2\1\1"
        self.assert_refused(header + (1 << 60).to_bytes(8, "little") + bytes(64),
                            "the samples are longer than the limit of 200000000 words")
        sample_type = b"\x0a\x04\x08\x01\x10\x02"
        self.assert_refused(sample_type + b"\x12\xff\xff\xff\xff\xff\xff\xff\x3f" + bytes(64),
                            LONG_RECORD)

    def test_inverting_takes_the_memory_of_the_result(self):
        path = self.write(nested_calls([f"f{i % 7}" for i in range(5000)]))
        self.cli("export", path, "--invert", "-o", "inverted.png", preexec_fn=tight_cap)

    @unittest.skipIf(IS_SANITIZED, "memory cannot be capped under AddressSanitizer")
    def test_a_view_beyond_the_memory_is_refused(self):
        path = self.write(nested_calls([f"f{i}" for i in range(3900)]))
        self.cli("export", path, "-o", "upright.png", preexec_fn=tight_cap)
        error = self.cli("export", path, "--invert", "-o", "inverted.png", status=1,
                         preexec_fn=tight_cap).stderr
        self.assertIn("this view needs more memory than is free", error)

    @unittest.skipIf(IS_SANITIZED, "memory cannot be capped under AddressSanitizer")
    def test_a_profile_beyond_the_memory_is_refused(self):
        lines = (gzip.compress(b"r%d;" % i + b"a;" * 100_000 + b"b 1\n") for i in range(400))
        path = self.write(gzip.compress(b"a;b 1\n") + b"".join(lines))
        error = self.cli("info", path, status=1, preexec_fn=tight_cap).stderr
        self.assertRegex(error, r"input: line \d+.*: the profile needs more memory than is free")

    def test_a_hundred_thousand_frames_work_in_every_view(self):
        frames = list(range(100_000))
        path = self.write(json.dumps({
            "shared": {"frames": [{"name": f"m::f{i % 7}<T{i}>"} for i in frames]},
            "profiles": [{"type": "sampled", "unit": "none", "name": name, "weights": [1, 2],
                          "samples": [frames, frames[:-1]]} for name in "ab"]}).encode())
        for view in [["--order", "time"], ["--order", "name", "--split"], ["--invert", "--split"],
                     ["--group", "function", "--collapse", "cycles"], ["--hide", "f3"],
                     ["--preset", "cpp"], ["--base", path]]:
            self.cli("export", path, *view, "-o", "deep.png", preexec_fn=cap)
        for suffix in ".folded", ".pb.gz", ".speedscope.json", ".flameglass":
            self.cli("export", path, "-o", "deep" + suffix, preexec_fn=cap)
            self.assertEqual(self.report("info", "deep" + suffix)["depth"], 100_000)
        rows = self.report("specializations", path, preexec_fn=cap)["rows"]
        self.assertEqual(sum(row["specializations"] for row in rows), 100_000)
