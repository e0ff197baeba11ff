#include "config.h"

#include "flg-content.h"

#include <glib/gi18n.h>

#include "flg-label.h"
#include "flg-weight.h"

char *
flg_content_format_figure (const FlgMetric *metric, FlgColumn column, gint64 value)
{
  gboolean is_weight = flg_column_get_figure (column) <= FLG_COLUMN_TOTAL;

  if (flg_column_is_change (column))
    return flg_weight_format_change (is_weight ? metric : NULL, value);
  return is_weight ? flg_weight_format (metric, value) : flg_weight_format_count (value);
}

void
flg_content_set_figure (const FlgMetric *metric, FlgColumn column, gint64 value, gint64 largest,
                        FlgCellContent *content)
{
  content->text = flg_content_format_figure (metric, column, value);
  content->is_change = flg_column_is_change (column);
  content->bar = largest != 0 ? (double) value / (double) ABS (largest) : 0;
}

void
flg_content_set_frame (const FlgProfile *profile, FlgId frame, FlgLevel level,
                       FlgCellContent *content)
{
  content->text = flg_label_dup (profile, frame, level);
  content->note = flg_label_dup_place (profile, frame, level);
}

void
flg_content_note_presence (gboolean is_in_base, gboolean is_in_profile, FlgCellContent *content)
{
  g_autofree char *place = NULL;

  if (is_in_base && is_in_profile)
    return;
  place = content->note;
  /* Translators: after the name of a method that only one of two profiles has */
  content->note = g_strjoin ("  ", is_in_base ? _ ("gone") : _ ("new"), place, NULL);
}
