"""A screen reader's view of the private desktop, through AT-SPI."""

import json
import subprocess
from pathlib import Path
from types import SimpleNamespace

from desktop import poll, stop
from support import require, run

# The distribution's own, for which python3-pyatspi is installed.
PYTHON = "/usr/bin/python3"
REGISTRY = "/usr/libexec/at-spi2-registryd"
SCRIPT = Path(__file__).with_name("read_accessibles.py")


class Reader:
    """Uses the desktop's one bus for AT-SPI too. A window must be started with `env`."""

    def __init__(self, desktop, add_cleanup):
        require(PYTHON, REGISTRY)
        if subprocess.run([PYTHON, "-c", "import pyatspi"], env=desktop.env | self._find(desktop),
                          capture_output=True).returncode != 0:
            require("python3-pyatspi")

        self.env = self._find(desktop) | {"GTK_A11Y": "atspi"}
        self._env = desktop.env | self.env | {"G_DEBUG": ""}
        add_cleanup(stop, subprocess.Popen([REGISTRY], env=self._env, stdout=subprocess.DEVNULL,
                                           stderr=subprocess.DEVNULL))
        run("gdbus", "wait", "--session", "--timeout=60", "org.a11y.atspi.Registry", env=self._env)

    @staticmethod
    def _find(desktop):
        return {"AT_SPI_BUS_ADDRESS": desktop.env["DBUS_SESSION_BUS_ADDRESS"]}

    def read(self):
        return [SimpleNamespace(**node) for node in json.loads(run(PYTHON, SCRIPT, env=self._env))]

    def wait_for_focus(self, accept):
        """Return the node that has the focus, once it is accepted."""
        return poll(lambda: [node for node in self.read() if node.focused],
                    lambda nodes: nodes and accept(nodes[-1]), "the focus")[-1]
