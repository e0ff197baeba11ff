/* Finding and reading source files, and the command that edits one. */

#include <glib/gstdio.h>
#include <sys/stat.h>

#include "flg-editor.h"
#include "flg-finder.h"
#include "flg-source-text.h"
#include "sketch.h"

#define STDLIB_FILE "/share/julia/stdlib/v1.10/Dates/src/io.jl"

static void
test_editor_lines (void)
{
  static const struct
  {
    const char *command, *expected;
    gboolean needs_terminal;
  } cases[] = {
    { "vim", "vim|+7|/a b.jl", TRUE },
    { "/usr/bin/vim.basic -p", "/usr/bin/vim.basic|-p|+7|/a b.jl", TRUE },
    { "emacs", "emacs|+7|/a b.jl", FALSE },
    { "emacs -nw", "emacs|-nw|+7|/a b.jl", TRUE },
    { "hx", "hx|/a b.jl:7", TRUE },
    { "code -r", "code|-r|--goto|/a b.jl:7", FALSE },
    { "kate", "kate|--line|7|/a b.jl", FALSE },
    { "'my editor' $HOME", "my editor|$HOME|/a b.jl", FALSE },
    { "gedit --at={line}", "gedit|--at=7|/a b.jl", FALSE },
    { "edit --file={file} {line}", "edit|--file=/a b.jl|7", FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      gboolean terminal;
      g_auto (GStrv) argv = flg_editor_build_argv (cases[i].command, "/a b.jl", 7, &terminal, NULL);
      g_autofree char *joined = g_strjoinv ("|", argv);

      g_assert_cmpstr (joined, ==, cases[i].expected);
      g_assert_cmpint (terminal, ==, cases[i].needs_terminal);
    }
}

static void
assert_refused (const char *command, const char *path)
{
  g_autoptr (GError) error = NULL;
  gboolean terminal;

  g_assert_null (flg_editor_build_argv (command, path, 1, &terminal, &error));
  g_assert_nonnull (error);
}

static void
test_editor_hostile (void)
{
  static const char *const never[] = { "-cq", "+q", "a.jl", "", "/a\n+q", "/a\033[2J" };
  static const char *const odd[] = { "/a -cq", "/a +q", "/%f%u",    "/a'b\"c",
                                     "/$(b)",  "/`b`",  "/a;b|c\\", "/{line}{file}" };

  for (guint i = 0; i < G_N_ELEMENTS (never); i++)
    assert_refused ("gedit", never[i]);
  for (guint i = 0; i < G_N_ELEMENTS (odd); i++)
    {
      gboolean terminal;
      g_auto (GStrv) argv = flg_editor_build_argv ("gedit", odd[i], 0, &terminal, NULL);

      g_assert_cmpstrv (argv, ((const char *[]){ "gedit", "+1", odd[i], NULL }));
      assert_refused ("vim", odd[i]);
      assert_refused ("sh -c 'gedit {file}'", odd[i]);
    }
  assert_refused ("sh -c 'gedit {file}'", "/a b");
  assert_refused ("{file}", "/a");
  assert_refused ("'gedit", "/a");
  assert_refused (" ", "/a");
}

static void
test_editor_quoting (void)
{
  g_autofree char *quoted = flg_editor_quote_argv ((GStrv) (const char *[]){ "a b", "%f'", NULL });

  g_assert_cmpstr (quoted, ==, "'a b' '%%f'\\'''");
}

static void
test_editor_choice (void)
{
  static const char *const variables[] = { "JULIA_EDITOR", "VISUAL", "EDITOR" };

  for (guint i = 0; i < G_N_ELEMENTS (variables); i++)
    g_setenv (variables[i], variables[i], TRUE);
  g_assert_cmpstr (flg_editor_choose ("own"), ==, "own");
  for (guint i = 0; i < G_N_ELEMENTS (variables); i++)
    {
      g_assert_cmpstr (flg_editor_choose (""), ==, variables[i]);
      g_setenv (variables[i], "", TRUE);
    }
  g_assert_null (flg_editor_choose (""));
}

static char *
write_file (const char *name, const char *bytes, gssize size)
{
  char *path = g_build_filename (g_get_home_dir (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (path, bytes, size, NULL));
  return path;
}

static void
assert_found (const char *recorded, GVariant *mappings, const char *folder, const char *expected)
{
  g_autoptr (FlgTree) tree =
      sketch_roots ((SketchNode[]){ { "f", NULL, "/builder/usr" STDLIB_FILE, 0, 1 }, { NULL } });
  g_autofree char *found = flg_finder_find (tree->profile, recorded, mappings, folder, NULL);

  g_assert_cmpstr (found, ==, expected);
}

static GVariant *
parse_mappings (const char *text)
{
  return g_variant_parse (G_VARIANT_TYPE ("a(ss)"), text, NULL, NULL, NULL);
}

static void
test_stored_mappings (void)
{
  static const char *const cases[][3] = {
    { "/ci/app/src/a.c", "/me/app/src/a.c", "[('/ci', '/me')]" },
    { "/src/a.c", "/me/src/a.c", "[('/', '/me')]" },
    { "/ci/data.c", "/me/a.c", "[('/ci/data.c', '/me/a.c')]" },
    { "./task.jl", "/j/base/task.jl", "[('.', '/j/base')]" },
    { "strings/io.jl", "/j/base/strings/io.jl", "[('.', '/j/base')]" },
    { "C:\\ci\\a.jl", "/me/a.jl", "[('/C:/ci', '/me')]" },
  };
  g_autoptr (GVariant) none = parse_mappings ("[]");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GVariant) once = flg_finder_add_mapping (none, cases[i][0], cases[i][1]);
      g_autoptr (GVariant) twice = flg_finder_add_mapping (once, cases[i][0], cases[i][1]);
      g_autoptr (GVariant) expected = parse_mappings (cases[i][2]);

      g_assert_cmpvariant (twice, expected);
    }
}

static void
test_find (void)
{
  g_autofree char *chosen = write_file ("app/src/a.c", "", 0);
  g_autofree char *neighbour = write_file ("app/lib/b.c", "", 0);
  g_autoptr (GVariant) none = parse_mappings ("[]");
  g_autoptr (GVariant) mappings = flg_finder_add_mapping (none, "/ci/app/src/a.c", chosen);

  assert_found (chosen, none, NULL, chosen);
  assert_found (g_get_home_dir (), none, NULL, NULL);
  assert_found ("/ci/app/lib/b.c", none, NULL, NULL);
  assert_found ("/ci/app/lib/b.c", mappings, NULL, neighbour);
  assert_found ("/ciapp/lib/b.c", mappings, NULL, NULL);
  assert_found ("/ci/app/lib/b.c", none, g_get_home_dir (), neighbour);
  assert_found ("app/lib/b.c", none, g_get_home_dir (), neighbour);
}

static void
test_find_julia (void)
{
  g_autofree char *program = write_file ("j/bin/julia", "", 0);
  g_autofree char *base = write_file ("j/share/julia/base/task.jl", "", 0);
  g_autofree char *bin = g_path_get_dirname (program);
  g_autofree char *stdlib = NULL;
  g_autoptr (GVariant) none = parse_mappings ("[]");
  g_autoptr (GVariant) mappings = flg_finder_add_mapping (none, "./task.jl", base);

  g_chmod (program, 0700);
  g_setenv ("PATH", bin, TRUE);
  /* So far, it is not the profile's release. */
  assert_found ("./task.jl", none, NULL, NULL);

  stdlib = write_file ("j" STDLIB_FILE, "", 0);
  assert_found ("./task.jl", none, NULL, base);
  assert_found ("task.jl", none, NULL, base);
  assert_found ("/builder/usr" STDLIB_FILE, none, NULL, stdlib);

  g_remove (program);
  assert_found ("/builder/usr" STDLIB_FILE, none, NULL, NULL);
  assert_found ("/builder/usr" STDLIB_FILE, mappings, NULL, stdlib);
}

static void
assert_text (const char *bytes, gssize size, const char *expected, guint expected_lines)
{
  g_autofree char *path = write_file ("text", bytes, size);
  guint n_lines = 0;
  g_autofree char *text = flg_source_text_read (path, &n_lines, NULL, NULL);

  g_assert_cmpstr (text, ==, expected);
  g_assert_cmpuint (n_lines, ==, expected_lines);
}

static void
test_text (void)
{
  g_autofree char *huge = g_strnfill (FLG_MAX_SOURCE_SIZE + 1, 'a');
  g_autofree char *cut = g_strdup_printf ("%.1000s…", huge);
  g_autofree char *fifo = g_build_filename (g_get_home_dir (), "fifo", NULL);
  guint n_lines;

  assert_text ("", 0, "", 1);
  assert_text ("\xef\xbb\xbfπ\r\nx\ry\u2029z", -1, "π\nxyz", 2);
  assert_text ("x\ry", -1, "x\ny", 2);
  assert_text ("caf\xe9", -1, "café", 1);
  assert_text ("\xff\xfex\0\n\0y\0", 8, "x\ny", 2);
  assert_text ("x\0y", 3, NULL, 0);
  assert_text (huge, 5000, cut, 1);
  assert_text (huge, -1, NULL, 0);

  g_assert_no_errno (mkfifo (fifo, 0600));
  g_assert_null (flg_source_text_read (fifo, &n_lines, NULL, NULL));
}

int
main (int argc, char **argv)
{
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/editor/lines", test_editor_lines);
  g_test_add_func ("/editor/hostile", test_editor_hostile);
  g_test_add_func ("/editor/quoting", test_editor_quoting);
  g_test_add_func ("/editor/choice", test_editor_choice);
  g_test_add_func ("/finder/stored-mappings", test_stored_mappings);
  g_test_add_func ("/finder/find", test_find);
  g_test_add_func ("/finder/julia", test_find_julia);
  g_test_add_func ("/text/read", test_text);
  return g_test_run ();
}
