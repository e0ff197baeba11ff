"""Servers on loopback that the tests fetch profiles from."""

import base64
import ssl
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from support import SOURCE_DIR, require, run

CPU = SOURCE_DIR / "tests/data/endpoint-cpu-1.10.pb.gz"
ALLOCATIONS = SOURCE_DIR / "tests/data/endpoint-allocs-1.10.pb.gz"

# As Julia counted them in the server that made those files.
CPU_SAMPLES, ALLOCATED_BYTES = 252, 268509

STACKS = b"main;parse 40\nmain;solve 60\n"


class Handler(BaseHTTPRequestHandler):
    """Answers as ProfileEndpoints 2.6 does on Julia 1.10, and has some routes for mishaps."""

    protocol_version = "HTTP/1.1"

    def log_message(self, *arguments):
        pass

    def begin(self, status, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()

    def reply(self, status, body=b"", end=b"0\r\n\r\n", **headers):
        self.begin(status, Transfer_Encoding="chunked", **headers)
        chunks = (body[start:start + 1000] for start in range(0, len(body), 1000))
        self.wfile.write(b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in chunks) + end)

    def do_GET(self):
        self.close_connection = True
        url = urlsplit(self.path)
        self.server.requests.append(self.path)
        self.server.authorizations.append(self.headers["Authorization"])
        route = getattr(self, "get_" + url.path.rpartition("/")[2], None)
        try:
            route(**dict(parse_qsl(url.query))) if route else self.reply(404)
        except ConnectionError:
            pass

    def record(self, profile, duration=None, **options):
        if duration is None and not options:
            return self.reply(400, b"Need to provide query params:\n    - duration=10.0\n")
        try:
            self.server.released.wait(float(duration or 10))
        except ValueError:
            return self.reply(500, b'ArgumentError: cannot parse "%s" as Float64'
                              % duration.encode())
        self.reply(200, profile.read_bytes(), Content_Type="application/octet-stream")

    def get_profile(self, **options):
        self.record(CPU, **options)

    def get_profile_start(self, **options):
        self.reply(200, b"CPU_PROFILE profiling started.")

    def get_profile_stop(self, pprof="true"):
        self.reply(200, CPU.read_bytes() if pprof == "true" else b"7JL\x18\x04\0\0\0" + bytes(99))

    def get_profile_wall(self, **options):
        self.reply(501, b"You must use a build of Julia (1.12+) that supports walltime profiles.")

    get_profile_wall_start = get_profile_wall

    def get_allocs_profile(self, **options):
        self.record(ALLOCATIONS, **options)

    def get_stacks(self, **options):
        self.reply(200, STACKS)

    def get_late(self, duration):
        time.sleep(20 * float(duration))
        self.reply(200, STACKS)

    def get_redirect(self, to):
        self.reply(302, Location=to)

    def get_loop(self):
        self.reply(307, Location="loop")

    def get_private(self, **options):
        if self.headers["Authorization"] == "Basic " + base64.b64encode(b"me:secret").decode():
            return self.reply(200, STACKS)
        self.reply(401, b"Who are you?", WWW_Authenticate='Basic realm="profiles"')

    def get_endless(self, status):
        self.reply(int(status), b"<b>\x1b[31m\xff\r\nno\xe2\x80\xae" * 30_000, end=b"")
        self.server.released.wait()

    def get_cut(self, end=""):
        self.reply(200, STACKS, end=end.encode())

    def get_short(self):
        self.begin(200, Content_Length=len(STACKS) + 1)
        self.wfile.write(STACKS)

    def get_unframed(self):
        self.begin(200, Connection="close")
        self.wfile.write(STACKS)

    def get_stall(self):
        self.reply(200, STACKS, end=b"")
        self.server.released.wait()


class StandIn(ThreadingHTTPServer):
    """With a folder for its key, it speaks TLS under a certificate that it signed itself."""

    def __init__(self, add_cleanup, key_folder=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.authorizations = [], []
        self.released = threading.Event()
        self.address = f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if key_folder else 'http'}://{self.address}"
        add_cleanup(self.server_close)
        if key_folder:
            self.socket = self._sign(key_folder).wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        add_cleanup(self.shutdown)
        add_cleanup(self.released.set)

    @staticmethod
    def _sign(folder):
        require("openssl")
        run("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1",
            "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "key", "-out", "cert", cwd=folder)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(folder / "cert", folder / "key")
        return context


def start_go_server(folder, add_cleanup):
    """Return the URL of a Go program that serves net/http/pprof."""
    require("go")
    run("go", "build", "-o", folder / "server", SOURCE_DIR / "tests/cli/server.go")
    process = subprocess.Popen([folder / "server"], stdout=subprocess.PIPE, text=True)
    add_cleanup(process.communicate)
    add_cleanup(process.kill)
    return "http://" + process.stdout.readline().strip()
