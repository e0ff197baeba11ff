/* The progress callback changes the file, which puts the change in the middle of the reading. */

#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "fixture.h"
#include "flg-load.h"

#define LINE_LENGTH 12
#define N_LINES 200000

typedef struct
{
  const char *name;
  void (*change) (const char *path, int fd);
  guint n_changes;
  gint64 total;        /* 0 for a failure */
  const char *message; /* NULL for none */
} Case;

typedef struct
{
  const Case *test;
  char *path;
  int fd;
  guint n_changes;
  guint64 position;
} Run;

static GString *
repeat (const char *line)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < N_LINES; i++)
    g_string_append (text, line);
  return text;
}

static void
fill (int fd, const char *line)
{
  g_autoptr (GString) text = repeat (line);

  g_assert_cmpint (pwrite (fd, text->str, text->len, 0), ==, text->len);
}

static void
rewrite (const char *path, int fd)
{
  fill (fd, "main;work 2\n");
}

static void
grow (const char *path, int fd)
{
  g_assert_cmpint (pwrite (fd, "main;more 5\n", LINE_LENGTH, lseek (fd, 0, SEEK_END)), ==,
                   LINE_LENGTH);
}

static void
shorten (const char *path, int fd)
{
  g_assert_no_errno (ftruncate (fd, (off_t) 10 * LINE_LENGTH));
}

static void
empty (const char *path, int fd)
{
  g_assert_no_errno (ftruncate (fd, 0));
}

static void
replace (const char *path, int fd)
{
  g_assert_true (g_file_set_contents (path, "main 7\n", -1, NULL));
}

static const Case cases[] = {
  { "rewritten", rewrite, 1, (gint64) 2 * N_LINES, "The file changed * read again" },
  { "grown", grow, 1, N_LINES + 5, "The file changed * read again" },
  { "shortened", shorten, 1, 10, "The file changed * read again" },
  { "still-growing", grow, 2, N_LINES + 10, "The file kept changing *" },
  { "emptied", empty, 1, 0, "*: the file is empty; the file changed while it was read" },
  { "replaced", replace, 1, N_LINES, NULL },
};

/* Changes the file after the first block of each reading. */
static void
on_progress (guint64 position, guint64 size, gpointer data)
{
  Run *run = data;

  if (position < run->position && run->n_changes < run->test->n_changes)
    {
      run->n_changes++;
      run->test->change (run->path, run->fd);
    }
  run->position = position;
}

static FlgProfile *
load (Run *run, gboolean is_stream, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (run->path);
  g_autoptr (GInputStream) stream = g_unix_input_stream_new (g_open (run->path, O_RDONLY, 0), TRUE);

  return is_stream ? flg_load_stream (stream, "input", 0, on_progress, run, NULL, error)
                   : flg_load_file (file, on_progress, run, NULL, error);
}

static void
test_change (gconstpointer data)
{
  const Case *test = data;

  for (gboolean is_stream = FALSE; is_stream <= TRUE; is_stream++)
    {
      static const struct timespec long_ago[2] = { { .tv_sec = 1 }, { .tv_sec = 1 } };
      Run run = { .test = test, .position = G_MAXUINT64 };
      g_autoptr (GError) error = NULL;
      g_autoptr (FlgProfile) profile = NULL;

      run.fd = g_file_open_tmp (NULL, &run.path, NULL);
      fill (run.fd, "main;work 1\n");
      g_assert_no_errno (futimens (run.fd, long_ago));
      profile = load (&run, is_stream, &error);
      g_unlink (run.path);
      g_close (run.fd, NULL);
      g_free (run.path);

      g_assert_cmpint (profile != NULL ? profile->metrics[0].total : 0, ==, test->total);
      if (profile == NULL)
        g_assert_true (g_pattern_match_simple (test->message, error->message));
      else if (test->message != NULL)
        fixture_assert_warns (profile, test->message);
      else
        g_assert_cmpuint (profile->warnings->len, ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/changing-file/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_change);
    }
  return g_test_run ();
}
