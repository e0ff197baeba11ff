/* Prints the processor time to the first frame of an empty libadwaita window, which is the least
 * that any start can take. */

#include <adwaita.h>
#include <stdlib.h>
#include <time.h>

/* As in the schema. */
#define WIDTH 1360
#define HEIGHT 820

static void
on_after_paint (GdkFrameClock *clock)
{
  struct timespec time;

  gdk_display_sync (gdk_display_get_default ());
  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &time);
  g_print ("{\"start_cpu_s\": %.3f}\n", (double) time.tv_sec + (double) time.tv_nsec / 1e9);
  exit (EXIT_SUCCESS);
}

static void
on_activate (GtkApplication *application)
{
  GtkWidget *window = adw_application_window_new (application);
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_box_append (GTK_BOX (content), adw_header_bar_new ());
  adw_application_window_set_content (ADW_APPLICATION_WINDOW (window), content);
  gtk_window_set_title (GTK_WINDOW (window), "Empty");
  gtk_window_set_default_size (GTK_WINDOW (window), WIDTH, HEIGHT);
  gtk_window_present (GTK_WINDOW (window));
  g_signal_connect_after (gtk_widget_get_frame_clock (window), "after-paint",
                          G_CALLBACK (on_after_paint), NULL);
}

int
main (void)
{
  AdwApplication *application;

  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  g_setenv ("GSK_RENDERER", "cairo", FALSE);
  g_setenv ("GTK_A11Y", "none", FALSE);
  gtk_disable_setlocale (); /* JSON has no decimal comma */

  application = adw_application_new (NULL, G_APPLICATION_NON_UNIQUE);
  g_signal_connect (application, "activate", G_CALLBACK (on_activate), NULL);
  return g_application_run (G_APPLICATION (application), 0, NULL);
}
