#include "config.h"

#include "flg-listing.h"

#include <glib/gi18n.h>

#define DEFAULT_N_ROWS 20

gboolean
flg_listing_parse (FlgListing *self, FlgCommand *command, const GOptionEntry *entries,
                   GError **error)
{
  g_autofree char *rows = NULL;
  gboolean json = FALSE, csv = FALSE;
  guint64 n_rows = DEFAULT_N_ROWS;
  const GOptionEntry shared[] = {
    { "rows", 'n', 0, G_OPTION_ARG_STRING, &rows, N_ ("Print N rows (20), or all for 0"), "N" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON") },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &csv, N_ ("Print comma-separated values") },
    { NULL },
  };

  g_option_context_add_main_entries (command->options, shared, GETTEXT_PACKAGE);
  if (!flg_command_parse (command, entries, NULL, error))
    return FALSE;

  if (json && csv)
    {
      g_set_error_literal (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("Give --json or --csv, not both"));
      return FALSE;
    }
  if (rows != NULL && !g_ascii_string_to_unsigned (rows, 10, 0, G_MAXUINT64, &n_rows, NULL))
    {
      g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
                   _ ("-n takes a number of rows, or 0 for all, not “%s”"), rows);
      return FALSE;
    }

  self->n_rows = n_rows == 0 ? G_MAXUINT : MIN (n_rows, G_MAXUINT);
  self->is_report = json || csv;
  self->format = csv ? FLG_REPORT_CSV : FLG_REPORT_JSON;
  return TRUE;
}
