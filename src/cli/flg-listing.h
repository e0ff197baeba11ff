/* The options of a command that prints rows: -n, --json and --csv. */

#pragma once

#include "flg-command.h"
#include "flg-report.h"

G_BEGIN_DECLS

typedef struct
{
  guint n_rows;       /* at most */
  gboolean is_report; /* in @format, and not a table for people */
  FlgReportFormat format;
} FlgListing;

/* As flg_command_parse(). */
gboolean flg_listing_parse (FlgListing *self, FlgCommand *command, const GOptionEntry *entries,
                            GError **error);

G_END_DECLS
