"""What `meson install` leaves works away from the checkout."""

import json
import os
import unittest

from support import APP_ID, BUILD_DIR, SOURCE_DIR, require, run, scratch_dir
from window import WindowTest


def setUpModule():
    global installed
    require("meson")
    root = scratch_dir(unittest.addModuleCleanup)
    run("meson", "install", "-C", BUILD_DIR, "--no-rebuild", "--destdir", root)
    installed = {path.name: path for path in root.rglob("*") if path.is_file()}
    del os.environ["FLAMEGLASS_DATA_DIR"], os.environ["GSETTINGS_SCHEMA_DIR"]


class Files(unittest.TestCase):
    def test_desktop_files_are_where_a_desktop_looks(self):
        for name, folder in {
            f"{APP_ID}.desktop": "applications",
            f"{APP_ID}.metainfo.xml": "metainfo",
            f"{APP_ID}.xml": "mime/packages",
            f"{APP_ID}.gschema.xml": "glib-2.0/schemas",
            f"{APP_ID}.svg": "icons/hicolor/scalable/apps",
            f"{APP_ID}-symbolic.svg": "icons/hicolor/symbolic/apps",
        }.items():
            self.assertTrue(installed[name].parent.match(folder), installed[name])

    def test_programs_load_no_library_from_the_checkout(self):
        require("ldd")
        for name in ("flameglass", "flameglass-cli"):
            self.assertNotIn(f"{SOURCE_DIR}/", run("ldd", installed[name]))

    def test_command_line_links_no_gtk(self):
        require("ldd")
        self.assertNotIn("libgtk", run("ldd", installed["flameglass-cli"]))

    def test_julia_package_is_found_and_can_find_the_window(self):
        folder = run(installed["flameglass-cli"], "julia-path", cwd="/").rstrip("\n")
        self.assertEqual(f"{folder}/Flameglass/src/Flameglass.jl", str(installed["Flameglass.jl"]))
        self.assertTrue(installed["flameglass"].samefile(f"{folder}/../../../bin/flameglass"))

    def test_command_line_reads_the_example(self):
        info = run(installed["flameglass-cli"], "info", "--json", installed["weather.flameglass"],
                   cwd="/")
        self.assertGreater(json.loads(info)["nodes"], 1000)


class InstalledWindow(WindowTest):
    def test_window_opens_the_example(self):
        window = self.launch(installed["weather.flameglass"], program=installed["flameglass"])
        self.assertGreater(window.wait(page="profile", error=None).nodes, 1000)
