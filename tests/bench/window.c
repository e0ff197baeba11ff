/* Measures the real window, and prints one JSON object. It needs a display of 1920 by 1080:
 *
 *   bench-window start|open|frames|changes|reopen FILE [--cpu-time]
 *
 * With --cpu-time the clocks stand still while other programs run, which helps on a busy machine.
 * They then miss the X server's share, so such figures are for tuning only. */

#include "config.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "flg-application.h"
#include "flg-flame-graph-private.h"
#include "flg-label.h"
#include "flg-pattern.h"
#include "flg-settings.h"
#include "flg-table-view.h"
#include "flg-view-options.h"
#include "flg-window-private.h"

#define WIDTH 1920
#define HEIGHT 1080

/* Steps of the wheel, and then of a drag, at each of several places. */
#define N_PLACES 3
#define N_ZOOM_STEPS 25
#define N_PAN_STEPS 25
#define ZOOM_STEP 1.3
#define PAN_PIXELS 60
#define N_HOVER_STEPS 150

#define MAX_TYPED_CHARS 8
#define FEW_OPENINGS 5
#define MANY_OPENINGS 50

static struct
{
  FlgApplication *application;
  GFile *file;
  FlgWindow *window;
  GString *figures;
  clockid_t process_clock, thread_clock;
  double start, frame_start, frame_time, poll_end, longest_stall;
  guint n_frames;
} bench = { .process_clock = CLOCK_MONOTONIC, .thread_clock = CLOCK_MONOTONIC };

static double
read_clock (clockid_t clock)
{
  struct timespec time;

  clock_gettime (clock, &time);
  return (double) time.tv_sec + (double) time.tv_nsec / 1e9;
}

static void
report (const char *subject, const char *measure, double value)
{
  g_string_append_printf (bench.figures, "%s\"%s%s\": %.3f", bench.figures->len > 0 ? ", " : "",
                          subject, measure, value);
}

/* Whatever lies between two polls keeps input waiting. */
static int
poll_and_note_stall (GPollFD *fds, guint n_fds, int timeout)
{
  int result;

  bench.longest_stall = MAX (bench.longest_stall, read_clock (bench.thread_clock) - bench.poll_end);
  result = g_poll (fds, n_fds, timeout);
  bench.poll_end = read_clock (bench.thread_clock);
  return result;
}

static void
on_before_paint (GdkFrameClock *clock)
{
  bench.frame_start = read_clock (bench.thread_clock);
}

static void
on_after_paint (GdkFrameClock *clock)
{
  /* Part of software rendering happens in the X server. */
  gdk_display_sync (gdk_display_get_default ());
  bench.frame_time = read_clock (bench.thread_clock) - bench.frame_start;
  bench.n_frames++;
}

static void
await_frame (void)
{
  guint n_frames = bench.n_frames;

  gdk_frame_clock_request_phase (gtk_widget_get_frame_clock (GTK_WIDGET (bench.window)),
                                 GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  while (bench.n_frames == n_frames)
    g_main_context_iteration (NULL, TRUE);
}

static void
await_jobs (void)
{
  while (flg_job_any_running ())
    g_main_context_iteration (NULL, TRUE);
}

static gboolean
has_busy_table (void)
{
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();

  g_ptr_array_add (widgets, bench.window);
  for (guint i = 0; i < widgets->len; i++)
    for (GtkWidget *child = gtk_widget_get_first_child (widgets->pdata[i]); child != NULL;
         child = gtk_widget_get_next_sibling (child))
      if (!FLG_IS_TABLE_VIEW (child))
        g_ptr_array_add (widgets, child);
      else if (!flg_table_view_is_settled (FLG_TABLE_VIEW (child)))
        return TRUE;
  return FALSE;
}

static void
settle (void)
{
  do
    {
      await_jobs ();
      await_frame ();
    }
  while (flg_job_any_running () || has_busy_table ());
}

static FlgTree *
get_tree (void)
{
  return flg_document_get_tree (bench.window->document);
}

static void
on_failed (FlgDocument *document, const char *message)
{
  g_printerr ("bench-window: %s\n", message);
  exit (EXIT_FAILURE);
}

static void
watch_window (void)
{
  GdkFrameClock *clock;

  bench.window = gtk_application_get_windows (GTK_APPLICATION (bench.application))->data;
  clock = gtk_widget_get_frame_clock (GTK_WIDGET (bench.window));
  g_signal_connect (clock, "before-paint", G_CALLBACK (on_before_paint), NULL);
  g_signal_connect_after (clock, "after-paint", G_CALLBACK (on_after_paint), NULL);
  g_signal_connect (bench.window->document, "failed", G_CALLBACK (on_failed), NULL);
}

static void
await_graph (void)
{
  while (get_tree () == NULL)
    g_main_context_iteration (NULL, TRUE);
  do
    await_frame ();
  while (bench.window->graph->picture == NULL);
}

static void
load (void)
{
  flg_window_open (bench.window, bench.file, NULL, NULL);
  await_graph ();
}

static void
measure_open (void)
{
  struct rusage usage;

  await_graph ();
  report ("open", "_s", read_clock (bench.process_clock) - bench.start);
  getrusage (RUSAGE_SELF, &usage);
  report ("peak_rss", "_mb", (double) usage.ru_maxrss * 1024 / 1e6);
}

static void
measure_start (void)
{
  await_graph ();
  report ("start", "_cpu_s", read_clock (CLOCK_PROCESS_CPUTIME_ID));
  settle ();
  report ("settled", "_cpu_s", read_clock (CLOCK_PROCESS_CPUTIME_ID));
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  double first = *(const double *) a, second = *(const double *) b;

  return (first > second) - (first < second);
}

/* A frame counts together with the handling of the input that caused it. */
static void
measure_steps (const char *subject, void (*step) (FlgFlameGraph *graph, guint index), guint n_steps)
{
  g_autofree double *times = g_new (double, n_steps);

  for (guint i = 0; i < n_steps; i++)
    {
      double start = read_clock (bench.thread_clock);

      step (bench.window->graph, i);
      times[i] = read_clock (bench.thread_clock) - start;
      await_frame ();
      times[i] += bench.frame_time;
    }
  qsort (times, n_steps, sizeof (double), compare_times);
  report (subject, "median_ms", 1000 * times[n_steps / 2]);
  report (subject, "p95_ms", 1000 * times[n_steps * 95 / 100]);
  report (subject, "longest_ms", 1000 * times[n_steps - 1]);
}

static void
zoom_or_pan (FlgFlameGraph *graph, guint index)
{
  guint place = index / (2 * N_ZOOM_STEPS + N_PAN_STEPS);
  guint step = index % (2 * N_ZOOM_STEPS + N_PAN_STEPS);
  double x = graph->viewport.width * (place + 0.5) / N_PLACES;

  if (step < N_ZOOM_STEPS)
    flg_flame_graph_zoom_at (graph, ZOOM_STEP, x);
  else if (step < N_ZOOM_STEPS + N_PAN_STEPS)
    flg_flame_graph_move_from (graph, &graph->viewport, PAN_PIXELS, -graph->viewport.row_height);
  else
    flg_flame_graph_zoom_at (graph, 1 / ZOOM_STEP, x);

  /* A step that runs into a limit must not count as a quick frame. */
  flg_flame_graph_invalidate (graph);
}

/* Along the lowest rows, where every profile has boxes. */
static void
hover (FlgFlameGraph *graph, guint index)
{
  const FlgViewport *viewport = &graph->viewport;
  guint depth = index % MIN (graph->tree->n_depths, 10);

  graph->has_pointer = TRUE;
  graph->pointer =
      GRAPHENE_POINT_INIT (graph->origin.x + viewport->width * index / N_HOVER_STEPS,
                           graph->origin.y + flg_viewport_get_row_y (viewport, depth) + 1);
  flg_flame_graph_update_hovered (graph);
  gtk_widget_queue_draw (GTK_WIDGET (graph));
}

static void
measure_frames (void)
{
  load ();
  settle ();
  measure_steps ("", zoom_or_pan, N_PLACES * (2 * N_ZOOM_STEPS + N_PAN_STEPS));
  flg_flame_graph_reset_zoom (bench.window->graph);
  settle ();
  measure_steps ("hover_", hover, N_HOVER_STEPS);
}

static void
forget_stalls (void)
{
  bench.longest_stall = 0;
  bench.poll_end = read_clock (bench.thread_clock);
}

static void
report_stall (const char *subject)
{
  settle ();
  g_main_context_iteration (NULL, FALSE);
  report (subject, "_stall_ms", 1000 * bench.longest_stall);
  forget_stalls ();
}

/* First until the graph and the tables are drawn, and then until the findings are too. */
static void
measure_change (const char *subject, const FlgView *first, const char *option, const char *value)
{
  g_autoptr (FlgView) view = flg_view_copy (first);
  g_autoptr (GError) error = NULL;
  double start = read_clock (bench.process_clock);

  if (!flg_view_options_apply (view, (const char *[]){ option, value, NULL }, &error))
    on_failed (NULL, error->message);
  flg_document_set_view (bench.window->document, view);
  do
    {
      while (flg_job_any_urgent ())
        g_main_context_iteration (NULL, TRUE);
      await_frame ();
    }
  while (flg_job_any_urgent ());
  report (subject, "_s", read_clock (bench.process_clock) - start);
  settle ();
  report (subject, "_findings_s", read_clock (bench.process_clock) - start);

  flg_document_set_view (bench.window->document, first);
  settle ();
}

static void
change_views (FlgId frame)
{
  g_autoptr (FlgView) view = flg_document_copy_view (bench.window->document);
  const FlgProfile *profile = get_tree ()->profile;
  g_autofree char *pattern = flg_pattern_for_frame (profile, frame, FLG_LEVEL_FUNCTION);
  FlgLevel level = view->level == FLG_LEVEL_FUNCTION ? FLG_LEVEL_METHOD : FLG_LEVEL_FUNCTION;

  measure_change ("group", view, "--group", flg_level_names[level]);
  measure_change ("transform", view, "--hide", pattern);
  if (profile->n_threads > 0)
    measure_change ("threads", view, "--thread",
                    flg_profile_get_string (profile, profile->threads[0].id));
  if (profile->clock >= FLG_CLOCK_TICKS)
    measure_change ("range", view, "--range", "10%:90%");
}

static void
type_search (const char *text)
{
  GtkEditable *entry = GTK_EDITABLE (gtk_widget_get_template_child (
      GTK_WIDGET (bench.window->search_bar), FLG_TYPE_SEARCH_BAR, "entry"));

  flg_search_bar_start (bench.window->search_bar);
  for (glong length = 1; length <= MIN (g_utf8_strlen (text, -1), MAX_TYPED_CHARS); length++)
    {
      g_autofree char *typed = g_utf8_substring (text, 0, length);

      gtk_editable_set_text (entry, typed);
      settle ();
    }
  g_object_set (bench.window->search_bar, "active", FALSE, NULL);
}

static void
sort_panel (FlgColumn column)
{
  GtkWidget *view = gtk_stack_get_child_by_name (bench.window->panels, "methods");

  while (!FLG_IS_TABLE_VIEW (view))
    view = gtk_widget_get_first_child (view);

  flg_table_view_set_sort (FLG_TABLE_VIEW (view), column);
  g_signal_emit_by_name (view, "sort-changed");
  settle ();
}

static void
measure_changes (void)
{
  FlgId frame;

  settle ();
  forget_stalls ();
  load ();
  report_stall ("load");

  frame = get_tree ()->frame[get_tree ()->n_nodes / 2];
  type_search (flg_label_get_short (get_tree ()->profile, frame, get_tree ()->level));
  report_stall ("search");

  sort_panel (FLG_COLUMN_NAME);
  sort_panel (FLG_COLUMN_TOTAL);
  report_stall ("sort");

  flg_document_select_row (bench.window->document, frame, get_tree ()->level);
  settle ();
  flg_document_select_node (bench.window->document, get_tree ()->n_nodes / 3);
  report_stall ("select");

  change_views (frame);
  report_stall ("change");
}

static double
read_rss (void)
{
  g_autofree char *text = NULL;
  g_autoptr (GError) error = NULL;

  if (!g_file_get_contents ("/proc/self/statm", &text, NULL, &error))
    on_failed (NULL, error->message);
  return g_ascii_strtod (strchr (text, ' '), NULL) * (double) sysconf (_SC_PAGESIZE);
}

static void
measure_reopen (void)
{
  for (guint count = 1; count <= MANY_OPENINGS; count++)
    {
      if (count > 1)
        {
          g_application_activate (G_APPLICATION (bench.application));
          watch_window ();
        }
      load ();
      settle ();
      gtk_window_destroy (GTK_WINDOW (bench.window));
      await_jobs ();
      while (g_main_context_iteration (NULL, FALSE))
        continue;

      if (count == FEW_OPENINGS || count == MANY_OPENINGS)
        {
          g_autofree char *subject = g_strdup_printf ("rss_after_%u", count);

          report (subject, "_mb", read_rss () / 1e6);
        }
    }
}

typedef struct
{
  const char *name;
  void (*measure) (void);
  gboolean is_timed_from_start; /* with the file on the command line, as a user has it */
} Mode;

static const Mode modes[] = {
  { "start", measure_start, .is_timed_from_start = TRUE },
  { "open", measure_open, .is_timed_from_start = TRUE },
  { "frames", measure_frames },
  { "changes", measure_changes },
  { "reopen", measure_reopen },
};

/* Never returns, and so takes the place of the application's main loop. */
static int
on_command_line (GApplication *application, GApplicationCommandLine *command_line, const Mode *mode)
{
  g_autoptr (GSettings) settings = flg_settings_open ();

  if (mode->measure != measure_start)
    {
      g_settings_set_int (settings, "window-width", WIDTH);
      g_settings_set_int (settings, "window-height", HEIGHT);
    }
  G_APPLICATION_GET_CLASS (application)->command_line (application, command_line);
  watch_window ();
  mode->measure ();

  g_print ("{%s}\n", bench.figures->str);
  exit (EXIT_SUCCESS);
}

static const Mode *
find_mode (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (modes); i++)
    if (g_str_equal (modes[i].name, name))
      return &modes[i];
  return NULL;
}

int
main (int argc, char **argv)
{
  gboolean by_cpu = argc == 4 && g_str_equal (argv[3], "--cpu-time");
  const Mode *mode = argc == 3 || by_cpu ? find_mode (argv[1]) : NULL;

  if (mode == NULL)
    {
      g_printerr ("usage: bench-window start|open|frames|changes|reopen FILE [--cpu-time]\n");
      return 2;
    }
  if (by_cpu)
    {
      bench.process_clock = CLOCK_PROCESS_CPUTIME_ID;
      bench.thread_clock = CLOCK_THREAD_CPUTIME_ID;
    }

  /* Until now, the process has done nothing but load its libraries. */
  bench.start = read_clock (bench.process_clock) - read_clock (CLOCK_PROCESS_CPUTIME_ID);

  g_setenv ("FLAMEGLASS_DATA_DIR", DATA_DIR, TRUE);
  g_setenv ("GSETTINGS_SCHEMA_DIR", SCHEMA_DIR, TRUE);
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  g_setenv ("XDG_DATA_HOME", SCHEMA_DIR, TRUE); /* spares the user's recent files */
  g_setenv ("GSK_RENDERER", "cairo", FALSE);
  g_setenv ("GTK_A11Y", "none", FALSE);

  gtk_disable_setlocale (); /* JSON has no decimal comma */
  bench.file = g_file_new_for_commandline_arg (argv[2]);
  bench.figures = g_string_new (NULL);
  bench.application = flg_application_new ();
  g_application_set_flags (G_APPLICATION (bench.application),
                           G_APPLICATION_HANDLES_COMMAND_LINE | G_APPLICATION_NON_UNIQUE);
  g_signal_connect (bench.application, "command-line", G_CALLBACK (on_command_line),
                    (gpointer) mode);
  g_main_context_set_poll_func (NULL, poll_and_note_stall);

  return g_application_run (G_APPLICATION (bench.application), mode->is_timed_from_start ? 2 : 1,
                            (char *[]){ argv[0], argv[2], NULL });
}
