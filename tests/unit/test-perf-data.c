/* The rest of what perf.data needs is tested through the command line. */

#include <glib/gstdio.h>
#include <signal.h>

#include "flg-load.h"

/* Only perf's output has no known size. */
static void
cancel_on_output (guint64 done, guint64 size, gpointer cancellable)
{
  if (size == 0)
    g_cancellable_cancel (cancellable);
}

static void
test_cancel (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *perf = g_build_filename (folder, "perf", NULL);
  g_autofree char *path = g_strconcat (folder, ":", g_getenv ("PATH"), NULL);
  g_autofree char *pid = NULL;
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data ("PERFILE2", 8, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  /* It leaves its process id in place of itself, and then never ends. */
  g_assert_true (g_file_set_contents_full (perf,
                                           "#!/bin/sh\necho $$ > \"$0\"; echo; exec sleep 900\n",
                                           -1, G_FILE_SET_CONTENTS_NONE, 0700, NULL));
  g_setenv ("PATH", path, TRUE);

  g_assert_null (
      flg_load_stream (stream, "input", 8, cancel_on_output, cancellable, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_true (g_file_get_contents (perf, &pid, NULL, NULL));
  g_assert_cmpint (g_ascii_strtoll (pid, NULL, 10), >, 0);
  g_assert_cmpint (kill ((pid_t) g_ascii_strtoll (pid, NULL, 10), 0), ==, -1);

  g_unlink (perf);
  g_rmdir (folder);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/perf-data/cancel", test_cancel);
  return g_test_run ();
}
