/* The lines that Julia's Profile.print writes. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct
{
  gint64 depth, overhead, count;
  const char *place; /* `FILE:LINE; FUNCTION`, or what stands for an unknown frame */
} FlgPrintedNode;

/* The heading of a thread or a task, a total, or both. What it lacks is -1, 0 or NULL. */
typedef struct
{
  gint64 thread, total;
  const char *pool; /* ends at `)` */
  guint64 task;
  gboolean has_task;
  gint64 utilization; /* in percent, rounded */
} FlgPrintedHeading;

gboolean flg_printed_is_tree_header (const char *line);
gboolean flg_printed_is_flat_header (const char *line);
gboolean flg_printed_parse_node (const char *line, FlgPrintedNode *node);
gboolean flg_printed_parse_heading (const char *line, FlgPrintedHeading *heading);

/* The last line of Profile.Allocs.print. */
gboolean flg_printed_parse_total_bytes (const char *line, gint64 *total);

/* Returns the line number, or 0. A signature that was cut short leaves only its function in @name,
 * and an unknown frame leaves nothing. */
guint flg_printed_split_place (const char *place, GString *path, GString *name);

G_END_DECLS
