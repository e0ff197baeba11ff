"""A private desktop: an X server and a session bus that only the tests use."""

import os
import struct
import subprocess
import time

from picture import Picture
from support import require, run, scratch_dir

TIMEOUT = 60
POLL_INTERVAL = 0.01

# With no service folders, nothing of the host's desktop is started behind the tests' back.
BUS_CONFIG = """<busconfig>
  <type>session</type>
  <listen>unix:dir={folder}</listen>
  <policy context="default">
    <allow own="*"/>
    <allow send_destination="*"/>
    <allow receive_sender="*"/>
  </policy>
</busconfig>
"""

# GTK times two clicks as it handles them, which on a slow machine would part a double click.
GTK_SETTINGS = f"""[Settings]
gtk-double-click-time={1000 * TIMEOUT}
"""


def poll(read, accept=bool, what="it"):
    """Return the first value of read() that is accepted."""
    deadline = time.monotonic() + TIMEOUT
    while not accept(value := read()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {TIMEOUT} s for {what}, and last saw {value!r}")
        time.sleep(POLL_INTERVAL)
    return value


def stop(process):
    process.terminate()
    try:
        process.wait(TIMEOUT)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class Desktop:
    def __init__(self, add_cleanup, size="1400x900"):
        require("Xvfb", "dbus-daemon", "gdbus", "xdotool")
        self._add_cleanup = add_cleanup
        self._folder = scratch_dir(add_cleanup)

        config = self._folder / "bus.conf"
        config.write_text(BUS_CONFIG.format(folder=self._folder))
        bus = self._serve("dbus-daemon", f"--config-file={config}", "--nofork", "--print-address")
        display = self._serve("Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-noreset",
                              "-nolisten", "tcp", "-extension", "GLX", "-fbdir", self._folder)

        (self._folder / "gtk-4.0").mkdir()
        (self._folder / "gtk-4.0/settings.ini").write_text(GTK_SETTINGS)

        inherited = {name: value for name, value in os.environ.items()
                     if not name.startswith(("XDG_", "GTK_", "GDK_", "WAYLAND_", "LANGUAGE"))}
        self.env = inherited | {
            "DBUS_SESSION_BUS_ADDRESS": bus,
            "DISPLAY": f":{display}",
            "FLAMEGLASS_PUBLISH_STATE": "1",
            "GDK_BACKEND": "x11",
            "GIO_USE_VFS": "local",
            "GIO_USE_VOLUME_MONITOR": "unix",
            "GSETTINGS_BACKEND": "memory",
            "GSK_RENDERER": "cairo",
            "GTK_A11Y": "none",
            "G_DEBUG": "fatal-warnings",
            "XDG_CONFIG_DIRS": str(self._folder),
            "XDG_RUNTIME_DIR": str(self._folder),
        }

    def _serve(self, *command):
        """Start a server, and return the line that it prints once it is ready."""
        log = self._folder / f"{command[0]}.log"
        with log.open("w") as errors:
            server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True)
        self._add_cleanup(server.stdout.close)
        self._add_cleanup(stop, server)
        line = server.stdout.readline().strip()
        if not line:
            raise AssertionError(f"{command[0]} did not start:\n{log.read_text()}")
        return line

    def xdotool(self, *words):
        return run("xdotool", *map(str, words), env=self.env, timeout=TIMEOUT)

    def paste(self, text):
        """Press Ctrl+V with text on the clipboard, and return once it has been taken."""
        require("xclip")
        source = self._folder / "clipboard"
        source.write_text(text, encoding="utf-8")
        with subprocess.Popen(["xclip", "-selection", "clipboard", "-quiet", "-loops", "1", source],
                              env=self.env, stderr=subprocess.PIPE) as owner:
            try:
                owner.stderr.readline()
                self.xdotool("key", "ctrl+v")
                owner.wait(TIMEOUT)
            finally:
                stop(owner)

    def read_selection(self, selection, target="UTF8_STRING"):
        return subprocess.run(["xclip", "-o", "-selection", selection, "-t", target], env=self.env,
                              capture_output=True, timeout=TIMEOUT).stdout

    def visible_windows(self, *criteria):
        # A window that is destroyed during the search ends it with an error, and with no result.
        found = poll(lambda: subprocess.run(["xdotool", "search", "--onlyvisible", *criteria],
                                            env=self.env, capture_output=True, text=True,
                                            timeout=TIMEOUT),
                     lambda found: "X Error" not in found.stderr, "a search of the windows")
        return found.stdout.split()

    def screenshot(self):
        """Return the screen, from the XWD file that is Xvfb's frame buffer."""
        dump = (self._folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack_from(">20I", dump)
        header_size, width, height, n_colors = header[0], header[4], header[5], header[19]
        bgrx = dump[header_size + 12 * n_colors:][:4 * width * height]
        rgb = bytearray(3 * width * height)
        rgb[0::3], rgb[1::3], rgb[2::3] = bgrx[2::4], bgrx[1::4], bgrx[0::4]
        return Picture(width, height, bytes(rgb))
