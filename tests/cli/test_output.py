"""Output destroys nothing. Descriptors are reached through links in the test's own folder."""

import gzip
import json
import os
import pty
import signal
import subprocess
import unittest

from program import CLI, ProgramTest

STACK = "main;work 3\n"


class OutputTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.input = self.folded(STACK)

    def export(self, output, to="folded", **options):
        return self.cli("export", self.input, "--to", to, "-o", output, **options)

    def link(self, name, target):
        path = self.folder / name
        path.symlink_to(target)
        return path


class Streams(OutputTest):
    def test_standard_output(self):
        self.assertEqual(self.export("-").stdout, STACK)
        self.assertEqual(list(self.folder.iterdir()), [self.input])
        self.assertIn("--to", self.cli("export", self.input, "-o", "-", status=2).stderr)

    def test_every_format_streams_the_bytes_of_its_file(self):
        commands = [["export", "--to", to]
                    for to in ("png", "svg", "pdf", "flameglass", "folded", "pprof", "speedscope")]
        for command in commands + [["thumbnail"]]:
            with self.subTest(command):
                self.cli(*command, self.input, "-o", "out")
                piped = subprocess.check_output([CLI, *command, self.input, "-o", "-"], timeout=120)
                self.assertEqual(piped, (self.folder / "out").read_bytes())

    def test_binary_data_stays_off_a_terminal(self):
        ends = pty.openpty()
        for end in ends:
            self.addCleanup(os.close, end)
        self.assertIn("not text", self.export("-", "png", stdout=ends[1], status=2).stderr)
        self.export("-", stdout=ends[1])
        self.assertEqual(os.read(ends[0], 100).split(), STACK.encode().split())

    def test_link_to_a_pipe(self):
        self.assertEqual(self.export(self.link("out", "/proc/self/fd/1")).stdout, STACK)

    def test_fifo(self):
        path = self.folder / "fifo.gz"
        os.mkfifo(path)
        with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
            self.export(path)
            self.assertEqual(gzip.decompress(reader.read()).decode(), STACK)
        self.assertTrue(path.is_fifo())

    def test_log_keeps_its_earlier_lines(self):
        log = self.folded("earlier 1\n", "log")
        link = self.link("out", "/proc/self/fd/1")
        with log.open("a") as appending:
            for output in link, "-", log:
                self.export(output, stdout=appending)
        self.assertEqual(log.read_text(), "earlier 1\n" + 3 * STACK)
        self.assertTrue(link.is_symlink())

    def test_descriptor_keeps_its_position(self):
        log = self.folder / "log"
        self.link("fd", "/proc/self/fd")
        with log.open("wb", buffering=0) as shared:
            shared.write(b"first\n")
            self.export(f"fd/{shared.fileno()}", pass_fds=[shared.fileno()])
            shared.write(b"last\n")
        self.assertEqual(log.read_text(), f"first\n{STACK}last\n")

    def test_descriptor_of_another_process_is_appended_to(self):
        log = self.folded("earlier 1\n", "log")
        with log.open("a") as ours:
            self.export(self.link("out", f"/proc/{os.getpid()}/fd/{ours.fileno()}"))
        self.assertEqual(log.read_text(), "earlier 1\n" + STACK)

    def test_failed_stream_is_an_error(self):
        with self.folded("old", "read-only").open() as unwritable:
            self.assertIn("standard output", self.export("-", stdout=unwritable, status=1).stderr)


class Files(OutputTest):
    def test_write_protected_file_stays(self):
        path = self.folded("old", "kept")
        path.chmod(0o444)
        for output in path, self.link("link", "kept"):
            self.assertIn("write-protected", self.export(output, status=1).stderr)
        self.assertEqual(path.read_text(), "old")

    def test_dangling_links_lead_to_the_new_file(self):
        (self.folder / "runs").mkdir()
        links = self.link("out", "runs/latest"), self.link("runs/latest", "first")
        for _ in range(2):
            self.export("out")
            self.assertEqual((self.folder / "runs/first").read_text(), STACK)
            self.assertTrue(all(link.is_symlink() for link in links))

    def test_links_that_lead_nowhere_stay(self):
        for name, target in ("loop", "loop"), ("lost", "no/file"), ("closed", "/proc/self/fd/99"):
            with self.subTest(name):
                link = self.link(name, target)
                self.assertIn(name, self.export(link, status=1).stderr)
                self.assertEqual(os.readlink(link), target)

    def test_refused_picture_leaves_the_old_file_alone(self):
        path = self.folded("old", "a.svg")
        done = self.cli("export", self.input, "--width", "14000", "--scale", "8", "-o", path,
                        status=2)
        self.assertIn("too large", done.stderr)
        self.assertEqual(path.read_text(), "old")
        self.assertEqual(set(self.folder.iterdir()), {self.input, path})

    def test_folder_stays(self):
        (self.folder / "out").mkdir()
        self.assertIn("directory", self.export("out", status=1).stderr)

    @unittest.skipUnless(os.geteuid() == 0, "only root can write a file as another user")
    def test_owner_stays(self):
        path = self.folded("old", "theirs")
        os.chown(path, 1234, 1234)
        self.export(path)
        self.assertEqual((path.read_text(), path.stat().st_uid), (STACK, 1234))

    def assert_refused(self, *arguments, **options):
        done = self.cli("export", "--to", "svg", *arguments, status=2, **options)
        self.assertIn("would replace the input", done.stderr)
        self.assertEqual(self.input.read_text(), STACK)

    def test_input_stays_by_any_name(self):
        os.link(self.input, self.folder / "hard")
        other = self.folded(name="other")
        for output in self.input, "hard", self.link("soft", self.input), "no/../hard":
            with self.subTest(output), self.input.open() as stdin:
                self.assert_refused(self.input, "-o", output)
                self.assert_refused(other, self.input, "-o", output)
                self.assert_refused(other, "--base", self.input, "-o", output)
                self.assert_refused("-", "-o", output, stdin=stdin)
                self.assert_refused(other, "--base", "-", "-o", output, stdin=stdin)

    def test_input_stays_behind_standard_output(self):
        with self.input.open("a") as appending:
            self.assert_refused(self.input, "-o", "-", stdout=appending)


class Interrupts(OutputTest):
    def interrupt(self, number, action):
        """Sends the signal while the draft is there, and returns the exit status."""
        stacks = "".join(f"main;f{i}(::T{i}) {i + 1}\n" for i in range(60000))
        command = [CLI, "export", self.folded(stacks, "large"), "-o", "out.pb.gz"]
        for _ in range(20):
            self.output = self.folded("old", "out.pb.gz")
            with subprocess.Popen(command, cwd=self.folder,
                                  preexec_fn=lambda: signal.signal(number, action)) as process:
                while not self.drafts() and process.poll() is None:
                    pass
                process.send_signal(signal.SIGSTOP)
                if process.returncode is None:
                    os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
                is_in_time = bool(self.drafts())
                process.send_signal(number)
                process.send_signal(signal.SIGCONT)
            if is_in_time:
                return process.returncode
        self.fail("no draft was seen")

    def drafts(self):
        return list(self.folder.glob(".*"))

    def test_no_draft_is_left(self):
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            with self.subTest(number):
                self.assertEqual(self.interrupt(number, signal.SIG_DFL), -number)
                self.assertEqual(self.drafts(), [])
                self.assertEqual(self.output.read_text(), "old")

    def test_ignored_signal_stays_ignored(self):
        self.assertEqual(self.interrupt(signal.SIGHUP, signal.SIG_IGN), 0)
        self.assertEqual(self.report("top", self.output)["total"], 60000 * 60001 // 2)


class Escapes(OutputTest):
    def test_files_and_reports_spell_a_name_alike(self):
        name, spelled = 'a"\\\t\x1b\x7f\x9b\u202eé', r'"a\"\\\t\u001b\u007f\u009b\u202eé"'
        self.input = self.folded(f"main;{name} 1\n")
        self.assertEqual(json.loads(spelled), name)
        self.assertIn(spelled, self.cli("top", self.input, "--json").stdout)
        for to in "flameglass", "speedscope":
            self.assertIn(spelled, self.export("-", to).stdout)
