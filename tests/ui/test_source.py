"""The pages under the graph, and the editor."""

import json
import os
import sys
import unittest

from desktop import poll
from support import BUILD_DIR
from window import WindowTest

HAS_SOURCE_PAGE = "HAVE_GTKSOURCEVIEW 1" in (BUILD_DIR / "config.h").read_text()
NO_EDITORS = {"JULIA_EDITOR": "", "VISUAL": "", "EDITOR": ""}

# Stands in for an editor or a terminal, and leaves its arguments beside itself.
RECORDER = f"""#!{sys.executable}
import json, os, sys
with open(sys.argv[0] + ".part", "w") as file:
    json.dump(sys.argv[1:], file)
os.rename(sys.argv[0] + ".part", os.path.dirname(sys.argv[0]) + "/arguments.json")
"""


class Calls(WindowTest):
    def test_walking_to_a_callee_and_back(self):
        window = self.open_stacks("main;walk;walk;walk;leaf 5\nmain;walk;leaf 3\nmain;leaf 1\n")
        window.select("walk", 0.5)
        self.assertNotIn("callers", vars(window.wait(detail="frame")))
        window.activate("detail", "calls")
        window.wait(callers={"main": 8, "walk": 5}, callees={"leaf": 8, "walk": 5})

        first_row = window.row_point("callees")
        window.click(first_row)
        window.wait(selected="leaf", callers={"walk": 8, "main": 1}, callees={})
        window.click(window.point("calls_back_button"))
        window.wait(selected="walk", callees={"leaf": 8, "walk": 5})

        window.click(first_row)
        window.wait(selected="leaf")
        window.press("alt+Left")
        window.wait(selected="walk")


class SourceTest(WindowTest):
    def select_frame_in(self, file, line=2, **env):
        window = self.launch(self.write("stacks.folded", f"work ({file}:{line}) 1\n"),
                             env=NO_EDITORS | env)
        window.wait(page="profile")
        window.select("work", 0.5)
        return window


@unittest.skipUnless(HAS_SOURCE_PAGE, "built without GtkSourceView")
class Page(SourceTest):
    def test_a_file_beside_the_profile_opens_at_the_line(self):
        source = self.write("work.py", "work()\n" * 2000)
        window = self.select_frame_in("/elsewhere/work.py", 1500)
        window.activate("detail", "source")
        window.wait(source=str(source), source_line=1500, source_line_shows=True)

    def test_perf_is_asked_for_lines_only_once_they_are_wanted(self):
        source = self.write("work.c", "work ();\n" * 3)
        self.write("perf", f"""#!/bin/sh
echo "$*" >> "$0.calls"
printf 'app 7 1.000000: 250 cpu-clock:\\n\\t10 work+0x1 (/bin/app)\\n'
case "$*" in *srcline*) echo '  {source}:2' ;; esac
""").chmod(0o700)
        window = self.launch(self.write("perf.data", "PERFILE2"),
                             env={"PATH": f"{self.home}:{os.environ['PATH']}"})
        window.wait(page="profile")
        window.select("work", 0.5)
        self.assertNotIn("srcline", (self.home / "perf.calls").read_text())
        window.activate("detail", "source")
        window.wait(selected="work", source=str(source), source_line=2)
        self.assertEqual((self.home / "perf.calls").read_text().count("srcline"), 1)

    def test_a_file_that_is_newer_than_the_profile_has_a_warning(self):
        source = self.write("work.py", "work()\n" * 3)
        window = self.select_frame_in("work.py")
        window.activate("detail", "source")
        self.assertNotIn("mismatch", window.wait(source=str(source)).widgets)
        os.utime(source, (0, source.stat().st_mtime + 60))
        window.activate("detail", "frame")
        window.activate("detail", "source")
        window.bounds("mismatch")

    def test_a_missing_file_can_be_located(self):
        (self.home / "moved").mkdir()
        source = self.write("moved/work.py", "def work():\n    pass\n")
        window = self.select_frame_in("/elsewhere/work.py")
        window.activate("open-in-editor")
        window.wait(detail="source", source=None)
        window.click(window.point("locate_button"))
        window.choose_file("Locate", source)
        window.wait(source=str(source), source_line=2)


class Editor(SourceTest):
    def stand_in(self, name):
        path = self.write(name, RECORDER)
        path.chmod(0o700)
        return str(path)

    def edit(self, name, **env):
        source = self.write(name, "#!/bin/sh\ntrue\n")
        source.chmod(0o700)
        self.select_frame_in(name, **env).press("ctrl+Return")
        record = self.home / "arguments.json"
        poll(record.exists, what="the editor")
        return str(source), json.loads(record.read_text())

    def test_an_odd_name_stays_one_argument(self):
        path, arguments = self.edit("-c'%f'$HOME.py", VISUAL=self.stand_in("code") + " -r")
        self.assertEqual(arguments, ["-r", "--goto", path + ":2"])

    def test_a_terminal_editor_gets_a_terminal(self):
        self.stand_in("xdg-terminal-exec")
        self.stand_in("gnome-terminal")
        editor = self.stand_in("vim")
        path, arguments = self.edit("+q.py", EDITOR=editor + " %f",
                                    PATH=f"{self.home}:{os.environ['PATH']}")
        self.assertEqual(arguments[-4:], [editor, "%f", "+2", path])

    def test_the_default_editor_gets_a_script_as_text(self):
        for folder in (".local/share/applications", ".config"):
            (self.home / folder).mkdir(parents=True)
        self.write(".local/share/applications/text.desktop",
                   "[Desktop Entry]\nType=Application\nName=Text\nMimeType=text/plain;\n"
                   f"Exec={self.stand_in('text')} %f\n")
        self.write(".config/mimeapps.list", "[Default Applications]\ntext/plain=text.desktop\n")
        path, arguments = self.edit("script.py")
        self.assertEqual(arguments, [path])

    def test_a_missing_editor_is_reported(self):
        self.write("work.py", "")
        window = self.select_frame_in("work.py", JULIA_EDITOR=str(self.home / "gone"))
        window.activate("open-in-editor")
        window.wait(error=f"The editor “{self.home}/gone” was not found. "
                          "Name another in Preferences.")
