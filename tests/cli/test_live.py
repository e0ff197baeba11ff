"""URLs as INPUT."""

import base64
import os
import pty
import socket
import subprocess
from urllib.parse import quote

from program import CLI, ProgramTest
from servers import ALLOCATED_BYTES, CPU_SAMPLES, StandIn, start_go_server
from test_terminal import read_rest


class Fetching(ProgramTest):
    def setUp(self):
        super().setUp()
        self.server = StandIn(self.addCleanup)
        self.url = self.server.url

    def totals(self, url, **options):
        return [metric["total"] for metric in self.report("info", url, **options)["metrics"]]

    def failure(self, url):
        done = self.cli("info", url, status=1)
        self.assertEqual(done.stdout, "")
        return done.stderr

    def test_the_numbers_are_julias(self):
        self.assertIn(CPU_SAMPLES, self.totals(self.url + "/profile?duration=0.1&n=1e6"))
        self.assertIn(ALLOCATED_BYTES, self.totals(self.url + "/allocs_profile?duration=0.1"))
        self.assertEqual(self.server.requests,
                         ["/profile?duration=0.1&n=1e6", "/allocs_profile?duration=0.1"])

    def test_the_query_arrives_as_typed(self):
        self.totals(self.url + "/a%2Fb/stacks?q=x%26y&r={é f}#place")
        self.assertEqual(self.server.requests, ["/a%2Fb/stacks?q=x%26y&r=%7B%C3%A9%20f%7D"])

    def test_a_reply_long_after_the_duration(self):
        self.assertEqual(self.totals(self.url + "/late?duration=0.05"), [100])

    def test_a_reply_that_ends_with_its_connection(self):
        self.assertEqual(self.totals(self.url + "/unframed"), [100])

    def test_the_servers_errors_are_shown(self):
        for route, text in {
            "/profile": "400 Bad Request: Need to provide query params: - duration=10.0\n",
            "/profile?duration=abc": '500 Internal Server Error: ArgumentError: cannot parse "abc"',
            "/profile_wall?duration=1": "501 Not Implemented: You must use a build of Julia (1.12",
            "/typeinf_profile_start": "404 Not Found\n",
        }.items():
            self.assertIn(f"{self.url}{route.partition('?')[0]}: the server answered {text}",
                          self.failure(self.url + route))

    def test_an_endless_error_is_one_short_line(self):
        message = self.failure(self.url + "/endless?status=503")
        self.assertIn("<b> [31m\ufffd no <b>", message)
        self.assertLess(len(message), 700)
        self.assertTrue(message.rstrip("\n").isprintable())

    def test_what_is_no_profile(self):
        self.assertIn("Julia", self.failure(self.url + "/profile_stop?pprof=false"))
        self.assertIn("not a profile", self.failure(self.url + "/profile_start"))
        self.assertIn("not a profile", self.failure(self.url + "/endless?status=200"))

    def test_a_reply_that_is_cut_off(self):
        for route in "/short", "/cut?end=9", "/cut?end=9%0D%0Amain+1":
            with self.subTest(route):
                self.assertIn("terminated unexpectedly", self.failure(self.url + route))

    def test_nobody_listens(self):
        with socket.socket() as reserved:
            reserved.bind(("127.0.0.1", 0))
            self.assertIn("is the server running?",
                          self.failure(f"http://127.0.0.1:{reserved.getsockname()[1]}/"))

    def test_redirects(self):
        self.assertEqual(self.totals(self.url + "/redirect?to=stacks"), [100])
        self.assertIn("more than 10 times", self.failure(self.url + "/loop"))
        self.assertIn("not an http or https address",
                      self.failure(f"{self.url}/redirect?to={quote(self.folded().as_uri())}"))

    def test_a_self_signed_certificate_is_refused(self):
        secure = StandIn(self.addCleanup, self.folder)
        for url in secure.url + "/stacks", f"{self.url}/redirect?to={secure.url}/stacks":
            self.assertIn("certificate is not trusted", self.failure(url))
        self.assertEqual(secure.requests, [])

    def test_https_with_a_trusted_certificate(self):
        secure = StandIn(self.addCleanup, self.folder)
        # GCC 12's leak check crashes on the thread-local data of a loaded module, such as GnuTLS.
        env = os.environ | {"SSL_CERT_FILE": "cert", "ASAN_OPTIONS": "intercept_tls_get_addr=0"}
        self.assertEqual(self.totals(f"https://me:secret@{secure.address}/private", env=env), [100])
        self.assertIn("from https to http", self.cli(
            "info", f"{secure.url}/redirect?to={self.url}/stacks", env=env, status=1).stderr)

    def test_a_login_is_decoded_and_sent_unasked(self):
        for typed, meant in [("m%40e:p%3A%2F%25%20%C3%A9", "m@e:p:/% é"), ("token", "token:")]:
            self.totals(f"http://{typed}@{self.server.address}/stacks")
            self.assertEqual(self.server.authorizations.pop(),
                             "Basic " + base64.b64encode(meant.encode()).decode())

    def test_credentials_go_to_their_server_alone(self):
        url = f"http://me:secret@{self.server.address}"
        other = StandIn(self.addCleanup)
        self.assertEqual(self.totals(url + "/redirect?to=private"), [100])
        self.assertEqual(self.totals(f"{url}/redirect?to={self.url}/private"), [100])
        self.assertIn("401", self.failure(f"{url}/redirect?to={other.url}/private"))
        back = quote(f"{other.url}/redirect?to={self.url}/private")
        self.assertIn("401", self.failure(f"{url}/redirect?to={back}"))
        self.assertEqual(other.authorizations, [None, None])

    def test_credentials_are_never_printed(self):
        url = f"http://me:secret@{self.server.address}"
        stacks, cpu = url + "/stacks?token=secret", url + "/profile_stop"
        for status, *arguments in [
            (1, "info", url + "/absent?token=secret"),
            (1, "info", f"http://me:secret2@{self.server.address}/private"),
            (1, "info", url + "x/"),
            (1, "info", stacks, url + "/allocs_profile?duration=0", url + "/absent"),
            (0, "info", cpu, cpu),
            (0, "top", stacks, "--base", stacks),
            (0, "export", stacks, stacks, "-o", "saved.flameglass"),
        ]:
            done = self.cli(*arguments, status=status)
            self.assertNotIn("secret", done.stdout + done.stderr)
        self.assertNotIn(b"secret", (self.folder / "saved.flameglass").read_bytes())

    def test_no_proxy_is_asked(self):
        proxy = StandIn(self.addCleanup)
        env = os.environ | {"http_proxy": proxy.url, "no_proxy": ""}
        self.assertEqual(self.totals(self.url + "/stacks", env=env), [100])
        self.assertEqual(proxy.requests, [])

    def test_a_url_as_the_base(self):
        report = self.report("top", self.folded("main;parse 50\nmain;solve 60\n"),
                             "--base", self.url + "/stacks")
        self.assertEqual(report, self.report("top", self.folder / "stacks.folded", "--base",
                                             self.folded("main;parse 40\nmain;solve 60\n", "b")))

    def test_progress_follows_the_clock(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with subprocess.Popen([CLI, "info", self.url + "/profile?duration=3"], stderr=theirs,
                              stdout=subprocess.DEVNULL, env=os.environ | {"TERM": "xterm"}):
            os.close(theirs)
            self.assertRegex(read_rest(ours), r"\] [1-9]\d\.\d%")


class Go(ProgramTest):
    def test_every_kind_of_profile(self):
        url = start_go_server(self.folder, self.addCleanup) + "/debug/pprof/"

        def total(route, name, *options):
            rows = self.report("top", url + route, "--raw", "-n", "0", *options)["rows"]
            return sum(row["total"] for row in rows if row["name"] == name)

        self.assertGreater(total("profile?seconds=1", "main.spin"), 0)
        self.assertEqual(total("heap", "main.keep"), 3 << 20)
        self.assertEqual(total("allocs", "main.keep"), 3 << 20)
        self.assertEqual(total("goroutine", "main.park"), 7)
        self.assertEqual(total("block", "main.contend", "--metric", "contentions"), 1)
        self.assertEqual(total("mutex", "main.release", "--metric", "contentions"), 1)
        self.assertIn("404 Not Found: Unknown profile",
                      self.cli("info", url + "absent", status=1).stderr)
