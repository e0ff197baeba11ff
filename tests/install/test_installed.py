"""What `meson install` leaves works away from the checkout."""

import json
import os
import re
import shlex
import shutil
import subprocess
import unittest

from german import german_env
from picture import png_size
from support import APP_ID, BUILD_DIR, EXAMPLE, SOURCE_DIR, require, run, scratch_dir
from window import WindowTest


def setUpModule():
    global installed
    require("meson")
    root = scratch_dir(unittest.addModuleCleanup)
    run("meson", "install", "-C", BUILD_DIR, "--no-rebuild", "--destdir", root)
    # The completions have the names of the programs.
    installed = {path.name: path for path in root.rglob("*")
                 if path.is_file() and path.parent.name != "completions"}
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
            f"{APP_ID}.thumbnailer": "thumbnailers",
            "flameglass.1": "man/man1",
            "flameglass-cli.1": "man/man1",
        }.items():
            self.assertTrue(installed[name].parent.match(folder), installed[name])

    def test_bash_finds_a_completion_under_each_name(self):
        folder = installed["flameglass"].parent.parent / "share/bash-completion/completions"
        self.assertTrue((folder / "flameglass").samefile(folder / "flameglass-cli"))

    def test_the_thumbnailer_command_draws_the_example(self):
        output = scratch_dir(self.addCleanup) / "thumbnail"
        line = re.search("^Exec=(.*)", installed[f"{APP_ID}.thumbnailer"].read_text(), re.M)[1]
        program, *words = shlex.split(line)
        self.assertTrue(str(installed["flameglass-cli"]).endswith(program))
        fields = {"%s": "128", "%i": EXAMPLE, "%o": output}
        run(installed["flameglass-cli"], *(fields.get(word, word) for word in words), cwd="/")
        self.assertEqual(png_size(output), (128, 128))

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

    def test_translations_are_found_in_a_moved_prefix(self):
        env = os.environ | german_env(self.addCleanup)
        self.assertIn("Befehle:", run(installed["flameglass-cli"], "--help", cwd="/", env=env))

    def test_command_line_reads_the_example(self):
        info = run(installed["flameglass-cli"], "info", "--json", installed["weather.flameglass"],
                   cwd="/")
        self.assertGreater(json.loads(info)["nodes"], 1000)


class InstalledWindow(WindowTest):
    def test_window_opens_the_example(self):
        window = self.launch(installed["weather.flameglass"], program=installed["flameglass"])
        self.assertGreater(window.wait(page="profile", error=None).nodes, 1000)

    def test_gio_open_brings_a_profile_to_the_window(self):
        require("gio", "update-mime-database", "update-desktop-database")
        programs = installed["flameglass"].parent
        share = programs.parent / "share"
        env = {"PATH": f"{programs}:{os.environ['PATH']}", "XDG_DATA_DIRS": f"{share}:/usr/share"}
        whole_env = self.desktop.env | env | {"HOME": str(self.home)}
        run("update-mime-database", share / "mime", env=whole_env)
        run("update-desktop-database", share / "applications")

        # The first run is ours, so that its warnings fail the test and it is sure to end.
        window = self.launch(program=installed["flameglass"], env=env)
        path = shutil.copy(SOURCE_DIR / "tests/data/go-cpu.pb.gz", self.home / "a b.pb.gz")
        subprocess.run(["gio", "open", path], env=whole_env, check=True, stdout=subprocess.DEVNULL)
        window.wait(page="profile", file=str(path), error=None)
