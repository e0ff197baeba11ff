"""The template is current, and the German translation is whole and sound."""

import gettext
import re
import unittest
from xml.etree import ElementTree

from support import APP_ID, BUILD_DIR, SOURCE_DIR, run

TEMPLATE = SOURCE_DIR / "po/flameglass.pot"
GERMAN = SOURCE_DIR / "po/de.po"

# What a user must type as it stands: options, Julia's macros and the editor's fields.
LITERAL = re.compile(r"(?<![\w-])--[a-z][a-z-]*|@\w+|\{\w+\}")


def mnemonic(label):
    found = re.search("_(.)", label)
    return found and found[1].lower()


def labels_of(menu):
    """Yield the labels that show together: those of sections, but not of what submenus hold."""
    for child in menu:
        if child.tag == "section":
            yield from labels_of(child)
        elif label := child.findtext("attribute[@name='label']"):
            yield label


class Template(unittest.TestCase):
    def test_potfiles_lists_every_translatable_file(self):
        self.assertEqual(run(SOURCE_DIR / "build-aux/potfiles"), "")

    def test_template_is_current(self):
        self.assertEqual(run(SOURCE_DIR / "build-aux/translations"), "")

    def test_every_listed_data_file_gives_text(self):
        places = re.findall("^#: (.*)", TEMPLATE.read_text(encoding="utf-8"), re.M)
        listed = set((SOURCE_DIR / "po/POTFILES").read_text().split())
        # A C file may only look up what other files mark.
        silent = {name for name in listed - set(" ".join(places).split())
                  if not name.endswith(".c")}
        self.assertEqual(silent, set())

    def test_every_kind_of_mark_is_seen(self):
        template = TEMPLATE.read_text(encoding="utf-8")
        for line in ['msgid "Give a command"', 'msgid "INPUT"', 'msgctxt "percentage"',
                     'msgid_plural "%s types for %s"']:
            self.assertIn(f"\n{line}\n", template)


class German(unittest.TestCase):
    def setUp(self):
        self.catalog = gettext.translation("flameglass", BUILD_DIR / "po", ["de"])

    def test_is_valid(self):
        run("msgfmt", "--check", "--output-file=/dev/null", GERMAN)

    def test_is_complete(self):
        run("msgcmp", GERMAN, TEMPLATE)

    def test_keeps_what_must_be_typed(self):
        english = re.findall('^msgid "(.+)"$', TEMPLATE.read_text(encoding="utf-8"), re.M)
        self.assertIn("Give --json or --csv, not both", english)
        for text in english:
            self.assertCountEqual(LITERAL.findall(self.catalog.gettext(text)),
                                  LITERAL.findall(text), text)

    def test_mnemonics_differ_within_each_menu(self):
        menus = [menu for path in SOURCE_DIR.glob("src/ui/**/*.ui")
                 for menu in ElementTree.parse(path).iter() if menu.tag in ("menu", "submenu")]
        self.assertTrue(menus)
        for menu in menus:
            labels = [self.catalog.gettext(label) for label in labels_of(menu) if mnemonic(label)]
            keys = [mnemonic(label) for label in labels]
            self.assertNotIn(None, keys, labels)
            self.assertCountEqual(keys, set(keys), labels)

    def test_reaches_the_desktop_files(self):
        for suffix, text in [("desktop", "GenericName[de]=Profilbetrachter"),
                             ("metainfo.xml", 'xml:lang="de">Sehen Sie in einem Profil'),
                             ("xml", 'xml:lang="de">Julia-Profil<')]:
            self.assertIn(text, (BUILD_DIR / f"data/{APP_ID}.{suffix}").read_text("utf-8"))
