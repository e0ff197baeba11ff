"""The files that describe the application to a desktop, to translators and to Flatpak."""

import configparser
import gzip
import json
import os
import re
import shutil
import subprocess
import unittest
from xml.etree import ElementTree

from support import APP_ID, BUILD_DIR, EXAMPLE, SOURCE_DIR, require, run, scratch_dir

DESKTOP_FILE = BUILD_DIR / f"data/{APP_ID}.desktop"
METAINFO_FILE = BUILD_DIR / f"data/{APP_ID}.metainfo.xml"
MIME_FILE = BUILD_DIR / f"data/{APP_ID}.xml"


def desktop_entry():
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(DESKTOP_FILE, encoding="utf-8")
    return parser["Desktop Entry"]


class DesktopFiles(unittest.TestCase):
    def test_desktop_file_is_valid(self):
        require("desktop-file-validate")
        self.assertEqual(run("desktop-file-validate", DESKTOP_FILE), "")

    def validate(self, metainfo):
        require("appstreamcli")
        done = subprocess.run(["appstreamcli", "validate", "--no-net", "--no-color", metainfo],
                              capture_output=True, text=True)
        faults = re.findall(r"^[EW]: \S+ (\S+)", done.stdout, re.MULTILINE)
        # The project has no home page, which later versions of AppStream warn about.
        if faults != ["url-homepage-missing"]:
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_metainfo_is_valid_and_has_this_release(self):
        self.validate(METAINFO_FILE)
        version = run(BUILD_DIR / "src/cli/flameglass-cli", "--version").split()[1]
        self.assertEqual(ElementTree.parse(METAINFO_FILE).find("*/release").get("version"), version)

    def test_metainfo_is_valid_with_screenshots_that_exist(self):
        template = (SOURCE_DIR / f"data/{METAINFO_FILE.name}.in").read_text(encoding="utf-8")
        reserved = "https://example.org"  # set aside for examples; nothing is fetched
        filled = scratch_dir(self.addCleanup) / METAINFO_FILE.name
        filled.write_text(re.sub(r"@\w+@", "", template.replace("@screenshot_url@", reserved)))
        self.validate(filled)
        images = [image.text for image in ElementTree.parse(filled).iter("image")]
        self.assertTrue(images)
        for image in images:
            self.assertTrue((SOURCE_DIR / image.replace(reserved, "docs/images")).is_file(), image)

    def test_icons_are_svg_of_the_usual_sizes(self):
        name = desktop_entry()["Icon"]
        sizes = {f"scalable/apps/{name}.svg": "128", f"symbolic/apps/{name}-symbolic.svg": "16"}
        for path, size in sizes.items():
            icon = ElementTree.parse(SOURCE_DIR / "data/icons/hicolor" / path).getroot()
            self.assertEqual((icon.tag, icon.get("width"), icon.get("height")),
                             ("{http://www.w3.org/2000/svg}svg", size, size))

    def test_all_files_name_the_same_mime_types(self):
        defined = [element.get("type") for element in ElementTree.parse(MIME_FILE).getroot()]
        provided = [element.text for element in ElementTree.parse(METAINFO_FILE).iter("mediatype")]
        self.assertCountEqual(desktop_entry()["MimeType"].rstrip(";").split(";"), defined)
        self.assertCountEqual(provided, defined)
        thumbnailer = (BUILD_DIR / f"data/{APP_ID}.thumbnailer").read_text()
        self.assertCountEqual(re.search("MimeType=(.*);", thumbnailer)[1].split(";"), defined)

    def test_mime_types_claim_profiles_and_nothing_else(self):
        require("update-mime-database", "gio")
        folder = scratch_dir(self.addCleanup)
        (folder / "mime/packages").mkdir(parents=True)
        shutil.copy(MIME_FILE, folder / "mime/packages")
        env = os.environ | {"XDG_DATA_HOME": str(folder), "XDG_DATA_DIRS": "/usr/share"}
        run("update-mime-database", folder / "mime", env=env)

        jlprof = b"JLPROF\x01\x00\x04\x03\x02\x01\x02"
        pprof = (SOURCE_DIR / "tests/data/go-cpu.pb.gz").read_bytes()
        for name, contents, expected in [
            ("recording", b'{"flameglass":1}', "application/x-flameglass"),
            ("a.flameglass", b"{}", "application/x-flameglass"),
            ("gzipped.flameglass", EXAMPLE.read_bytes(), "application/x-flameglass"),
            ("a.jlprof", jlprof, "application/x-jlprof"),
            ("no-suffix", jlprof, "application/x-jlprof"),
            ("a.pb.gz", pprof, "application/x-pprof"),
            ("a.pprof", pprof, "application/x-pprof"),
            ("a.folded", b"main;work 1\n", "text/x-folded-stacks"),
            ("a.cpuprofile", b'{"nodes":[]}', "application/x-cpuprofile+json"),
            ("a.heapprofile", b'{"head":{}}', "application/x-heapprofile+json"),
            ("a.pstats", b"\xfb\xa9\3", "application/x-pstats"),
            ("a.speedscope.json", b'{"profiles":[]}', "application/x-speedscope+json"),
            ("a.json", b'{"nodes":[]}', "application/json"),
            ("a.gz", gzip.compress(b"text\n"), "application/gzip"),
            ("a.txt", b"main;work 1\n", "text/plain"),
        ]:
            with self.subTest(name):
                (folder / name).write_bytes(contents)
                info = run("gio", "info", "-a", "standard::content-type", folder / name, env=env)
                self.assertIn(f"standard::content-type: {expected}\n", info)

    def test_flatpak_manifest_names_this_application(self):
        manifest = json.loads((SOURCE_DIR / f"flatpak/{APP_ID}.json").read_bytes())
        self.assertEqual(manifest["id"], ElementTree.parse(METAINFO_FILE).findtext("id"))
        self.assertEqual(manifest["command"], desktop_entry()["Exec"].split()[0])

    def test_flatpak_may_write_nowhere_and_asks_only_for_what_the_manual_explains(self):
        manifest = json.loads((SOURCE_DIR / f"flatpak/{APP_ID}.json").read_bytes())
        manual = (SOURCE_DIR / "docs/packaging.md").read_text()
        permissions = manifest["finish-args"]
        self.assertEqual([name for name in permissions if name.startswith("--filesystem")],
                         ["--filesystem=home:ro"])
        self.assertEqual([name for name in permissions if f"`{name}`" not in manual], [])
