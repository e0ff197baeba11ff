#include "config.h"

#include "flg-wait-output.h"

#include <glib/gi18n.h>

#include "flg-grid.h"
#include "flg-packages.h"
#include "flg-terminal.h"
#include "flg-wait-text.h"
#include "flg-weight.h"

/* In the plain report. */
#define MAX_PACKAGES 20

static const FlgWait *
get_base_wait (const FlgProfile *profile)
{
  return profile->base != NULL ? profile->base->wait : NULL;
}

static gboolean
compares_phases (const FlgProfile *profile)
{
  return profile->base != NULL && flg_profile_has_phases (profile->base);
}

/* Adds @key and, while comparing, its base_ and delta_, which are null without @base. */
static void
report_time (FlgReport *report, const FlgProfile *profile, const char *key, gint64 time,
             const gint64 *base)
{
  g_autofree char *base_key = g_strconcat ("base_", key, NULL);
  g_autofree char *delta_key = g_strconcat ("delta_", key, NULL);

  flg_report_add_count (report, key, time, TRUE);
  if (profile->base == NULL)
    return;
  flg_report_add_count (report, base_key, base != NULL ? *base : 0, base != NULL);
  flg_report_add_count (report, delta_key, base != NULL ? time - *base : 0, base != NULL);
}

static void
report_packages (FlgReport *report, FlgProfile *profile)
{
  g_autoptr (GArray) packages = flg_packages_list (profile);

  flg_report_begin_array (report, "packages", NULL);
  for (guint i = 0; profile->wait->has_phases && i < packages->len; i++)
    {
      const FlgPackage *package = &g_array_index (packages, FlgPackage, i);

      flg_report_begin_row (report);
      flg_report_add_text (report, "name", package->name);
      for (FlgPhase phase = 0; phase < FLG_N_PACKAGE_PHASES; phase++)
        report_time (report, profile, flg_phase_names[phase], package->times[phase],
                     compares_phases (profile) ? &package->base_times[phase] : NULL);
      flg_report_end (report);
    }
  flg_report_end (report);
}

void
flg_wait_output_report (FlgProfile *profile, FlgReport *report)
{
  const FlgWait *wait = profile->wait, *base = get_base_wait (profile);

  if (wait == NULL)
    {
      flg_report_add_text (report, "wait", NULL);
      return;
    }

  flg_report_begin_object (report, "wait");
  for (FlgCounter counter = 0; counter < FLG_N_COUNTERS; counter++)
    report_time (report, profile, flg_counter_names[counter], wait->counters[counter],
                 base != NULL ? &base->counters[counter] : NULL);
  flg_report_begin_array (report, "phases", NULL);
  for (FlgPhase phase = 0; wait->has_phases && phase < FLG_N_PHASES; phase++)
    {
      flg_report_begin_row (report);
      flg_report_add_text (report, "name", flg_phase_names[phase]);
      report_time (report, profile, "time", wait->phases[phase],
                   base != NULL && base->has_phases ? &base->phases[phase] : NULL);
      flg_report_end (report);
    }
  flg_report_end (report);
  report_packages (report, profile);
  flg_report_end_object (report);
}

static FlgGrid *
new_time_grid (const char *title, gboolean is_comparing)
{
  FlgGrid *grid = flg_grid_new ();

  flg_grid_add_column (grid, FLG_CELL_TEXT, title);
  if (is_comparing)
    flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Before"));
  flg_grid_add_column (grid, FLG_CELL_NUMBER, is_comparing ? _ ("After") : _ ("Time"));
  flg_grid_add_column (grid, FLG_CELL_NUMBER, is_comparing ? _ ("Change") : "%");
  flg_terminal_print ("\n");
  return grid;
}

static void
add_time (FlgGrid *grid, const char *title, const FlgWait *wait, gint64 time, const gint64 *base)
{
  flg_grid_add (grid, title);
  if (base != NULL)
    flg_grid_take (grid, flg_weight_format (&flg_wait_metric, *base));
  flg_grid_take (grid, flg_weight_format (&flg_wait_metric, time));
  flg_grid_take (grid, base != NULL
                           ? flg_weight_format_change (&flg_wait_metric, time - *base)
                           : flg_weight_format_share (time, wait->counters[FLG_COUNTER_WALL]));
}

static void
add_counter (FlgGrid *grid, FlgCounter counter, const FlgWait *wait, const FlgWait *base)
{
  add_time (grid, flg_counter_get_title (counter), wait, wait->counters[counter],
            base != NULL ? &base->counters[counter] : NULL);
}

static void
print_phases (const FlgWait *wait, const FlgWait *base)
{
  g_autoptr (FlgGrid) grid = new_time_grid (_ ("Wait"), base != NULL);

  add_counter (grid, FLG_COUNTER_WALL, wait, base);
  for (FlgPhase phase = 0; phase < FLG_N_PHASES; phase++)
    {
      g_autofree char *title = g_strconcat ("  ", flg_phase_get_title (phase), NULL);

      add_time (grid, title, wait, wait->phases[phase], base != NULL ? &base->phases[phase] : NULL);
    }
  flg_grid_print (grid);
}

static void
print_counters (const FlgWait *wait, const FlgWait *base, FlgCounter first)
{
  g_autoptr (FlgGrid) grid = new_time_grid (_ ("Julia’s counters"), base != NULL);

  for (FlgCounter counter = first; counter < FLG_N_COUNTERS; counter++)
    add_counter (grid, counter, wait, base);
  flg_grid_print (grid);
}

static void
print_packages (FlgProfile *profile)
{
  g_autoptr (GArray) packages = flg_packages_list (profile);
  g_autoptr (FlgGrid) grid = flg_grid_new ();
  guint n_shown = MIN (packages->len, MAX_PACKAGES), n_left_out = packages->len - n_shown;

  if (packages->len == 0)
    return;

  flg_grid_add_column (grid, FLG_CELL_NAME, _ ("Package"));
  for (FlgPhase phase = 0; phase < FLG_N_PACKAGE_PHASES; phase++)
    {
      flg_grid_add_column (grid, FLG_CELL_NUMBER, flg_phase_get_title (phase));
      if (compares_phases (profile))
        flg_grid_add_column (grid, FLG_CELL_NUMBER, _ ("Change"));
    }
  for (guint i = 0; i < n_shown; i++)
    {
      const FlgPackage *package = &g_array_index (packages, FlgPackage, i);

      flg_grid_add (grid, package->name);
      for (FlgPhase phase = 0; phase < FLG_N_PACKAGE_PHASES; phase++)
        {
          gint64 time = package->times[phase];

          flg_grid_take (grid, flg_weight_format (&flg_wait_metric, time));
          if (compares_phases (profile))
            flg_grid_take (grid, flg_weight_format_change (&flg_wait_metric,
                                                           time - package->base_times[phase]));
        }
    }
  flg_terminal_print ("\n");
  flg_grid_print (grid);
  if (n_left_out > 0)
    flg_terminal_print_line (ngettext ("%u more package is in the report of --json.",
                                       "%u more packages are in the report of --json.", n_left_out),
                             n_left_out);
}

void
flg_wait_output_print (FlgProfile *profile)
{
  const FlgWait *wait = profile->wait, *base = get_base_wait (profile);

  if (wait == NULL)
    return;
  if (!wait->has_phases)
    {
      print_counters (wait, base, FLG_COUNTER_WALL);
      return;
    }

  print_phases (wait, compares_phases (profile) ? base : NULL);
  print_counters (wait, base, FLG_COUNTER_CPU);
  print_packages (profile);
}
