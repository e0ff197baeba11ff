/* The editor inside a sandbox, against a stand-in for the OpenURI portal on a private bus. */

#include "config.h"

#include <gio/gunixfdlist.h>
#include <glib/gstdio.h>

#include "flg-editor.h"

#define TEXT "f(x) = 2x\n"

static const char interface_xml[] =
    "<node><interface name='org.freedesktop.portal.OpenURI'><method name='OpenFile'>"
    "<arg type='s'/><arg type='h'/><arg type='a{sv}'/><arg type='o' direction='out'/>"
    "</method></interface></node>";

static char *path;
static GAsyncQueue *calls;
static int refuses;

static void
on_call (GDBusConnection *bus, const char *sender, const char *object, const char *interface,
         const char *method, GVariant *parameters, GDBusMethodInvocation *call, gpointer data)
{
  if (g_atomic_int_get (&refuses))
    {
      g_dbus_method_invocation_return_dbus_error (call, "org.freedesktop.portal.Error.NotAllowed",
                                                  "Locked down");
      return;
    }
  g_async_queue_push (calls, g_object_ref (g_dbus_method_invocation_get_message (call)));
  g_dbus_method_invocation_return_value (call, g_variant_new ("(o)", "/request"));
}

static void
test_gets_the_file (gconstpointer command)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GDBusMessage) call = NULL;
  g_autoptr (GVariant) options = NULL;
  char text[64] = "";
  gboolean asks = FALSE;
  const int *fds;
  int handle;

  flg_editor_launch (command, path, 1, NULL, &error);
  g_assert_no_error (error);
  call = g_async_queue_try_pop (calls);
  g_assert_nonnull (call);

  g_variant_get (g_dbus_message_get_body (call), "(sh@a{sv})", NULL, &handle, &options);
  g_variant_lookup (options, "ask", "b", &asks);
  g_assert_true (asks);
  fds = g_unix_fd_list_peek_fds (g_dbus_message_get_unix_fd_list (call), NULL);
  g_assert_cmpint (read (fds[handle], text, sizeof text - 1), ==, strlen (TEXT));
  g_assert_cmpstr (text, ==, TEXT);
}

static void
test_program_in_the_sandbox (void)
{
  g_assert_true (flg_editor_launch ("true", path, 1, NULL, NULL));
  g_assert_cmpint (g_async_queue_length (calls), ==, 0);
}

static void
test_refusal (void)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *message = g_strdup_printf ("The desktop could not open “%s”: Locked down", path);

  g_atomic_int_set (&refuses, TRUE);
  g_assert_false (flg_editor_launch (NULL, path, 1, NULL, &error));
  g_atomic_int_set (&refuses, FALSE);
  g_assert_cmpstr (error->message, ==, message);
}

static void
test_missing_file (void)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *missing = g_strconcat (path, ".missing", NULL);

  g_assert_false (flg_editor_launch (NULL, missing, 1, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
}

static GDBusConnection *
start_portal (void)
{
  static const GDBusInterfaceVTable vtable = { on_call };
  g_autoptr (GDBusNodeInfo) node = g_dbus_node_info_new_for_xml (interface_xml, NULL);
  GDBusConnection *bus = g_bus_get_sync (G_BUS_TYPE_SESSION, NULL, NULL);

  g_dbus_connection_register_object (bus, "/org/freedesktop/portal/desktop", node->interfaces[0],
                                     &vtable, NULL, NULL, NULL);
  g_variant_unref (g_dbus_connection_call_sync (
      bus, "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus", "RequestName",
      g_variant_new ("(su)", "org.freedesktop.portal.Desktop", 0), NULL, G_DBUS_CALL_FLAGS_NONE, -1,
      NULL, NULL));
  return bus;
}

/* The calls under test block, so the main thread is left to answer them. */
static gpointer
run_tests (gpointer done)
{
  int status = g_test_run ();

  g_atomic_int_set ((int *) done, TRUE);
  g_main_context_wakeup (NULL);
  return GINT_TO_POINTER (status);
}

static int
serve_tests (void)
{
  g_autoptr (GDBusConnection) portal = start_portal ();
  int done = FALSE;
  GThread *tests = g_thread_new ("tests", run_tests, &done);

  while (!g_atomic_int_get (&done) || g_main_context_pending (NULL))
    g_main_context_iteration (NULL, TRUE);
  g_dbus_connection_set_exit_on_close (portal, FALSE);
  return GPOINTER_TO_INT (g_thread_join (tests));
}

int
main (int argc, char **argv)
{
  g_autoptr (GTestDBus) bus = NULL;
  int status;

  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/portal/no-editor", NULL, test_gets_the_file);
  g_test_add_data_func ("/portal/hidden-editor", "no-such-editor --wait", test_gets_the_file);
  g_test_add_data_func ("/portal/terminal-editor", "vi", test_gets_the_file);
  g_test_add_func ("/portal/program-in-the-sandbox", test_program_in_the_sandbox);
  g_test_add_func ("/portal/refusal", test_refusal);
  g_test_add_func ("/portal/missing-file", test_missing_file);

  g_setenv ("FLATPAK_ID", APP_ID, TRUE);
  g_close (g_file_open_tmp ("flameglass-XXXXXX.jl", &path, NULL), NULL);
  g_assert_true (g_file_set_contents (path, TEXT, -1, NULL));
  calls = g_async_queue_new ();
  bus = g_test_dbus_new (G_TEST_DBUS_NONE);
  g_test_dbus_up (bus);

  status = serve_tests ();
  g_test_dbus_stop (bus);
  g_unlink (path);
  return status;
}
