#include "flg-lines.h"

#include <inttypes.h>

static FlgPlace
get_line_place (const FlgProfile *profile, FlgId frame)
{
  FlgPlace place = flg_profile_get_place (profile, frame, FLG_LEVEL_LINE);
  FlgPlace method = flg_profile_get_place (profile, frame, FLG_LEVEL_METHOD);

  return place.line == 0 && place.file == method.file ? method : place;
}

/* Julia has both `./array.jl` and `array.jl`. */
static const char *
skip_dot (const char *file)
{
  return file[0] == '.' && file[1] == '/' ? file + 2 : file;
}

/* Returns each frame's line in @file, or 0. */
static guint *
map_frames (const FlgProfile *profile, const char *file)
{
  guint *line_of_frame = g_new0 (guint, profile->n_frames);

  for (FlgId frame = 0; frame < profile->n_frames; frame++)
    {
      FlgPlace place = get_line_place (profile, frame);

      if (place.file != NULL && g_str_equal (skip_dot (place.file), skip_dot (file)))
        line_of_frame[frame] = place.line;
    }
  return line_of_frame;
}

/* Sets @overruns if the forest has a line after the last. */
static FlgLine *
weigh_lines (const FlgForest *forest, const guint *line_of_frame, guint n_lines, gboolean *overruns)
{
  FlgLine *lines = g_new0 (FlgLine, n_lines);
  g_autofree FlgId *outer_end = g_new0 (FlgId, n_lines);

  for (FlgId node = 0; node < forest->n_nodes; node++)
    {
      guint line = line_of_frame[forest->frame[node]];

      *overruns |= line > n_lines;
      if (line == 0 || line > n_lines)
        continue;

      lines[line - 1].self += forest->self[node];
      if (node >= outer_end[line - 1])
        {
          lines[line - 1].total += forest->total[node];
          outer_end[line - 1] = forest->end[node];
        }
    }
  return lines;
}

FlgLines *
flg_lines_new (FlgForest *forest, const char *file, guint n_lines)
{
  FlgLines *self = g_atomic_rc_box_new (FlgLines);
  g_autofree guint *line_of_frame = map_frames (forest->profile, file);
  gboolean base_overruns = FALSE; /* no fault, as the base may have seen a longer text */

  *self = (FlgLines){ flg_forest_ref (forest), n_lines };
  self->lines = weigh_lines (forest, line_of_frame, n_lines, &self->overruns);
  if (forest->base != NULL)
    self->base_lines = weigh_lines (forest->base, line_of_frame, n_lines, &base_overruns);

  for (guint i = 0; i < n_lines; i++)
    {
      if (forest->base != NULL)
        self->base_lines[i] =
            (FlgLine){ flg_forest_scale_base (forest, self->base_lines[i].self),
                       flg_forest_scale_base (forest, self->base_lines[i].total) };
      for (FlgColumn column = 0; column < FLG_N_COLUMNS; column++)
        self->largest[column] =
            MAX (self->largest[column], imaxabs (flg_lines_get (self, i, column)));
    }
  return self;
}

gint64
flg_lines_get (const FlgLines *self, guint index, FlgColumn column)
{
  FlgColumn figure = flg_column_get_figure (column);
  FlgLine base = self->base_lines != NULL ? self->base_lines[index] : (FlgLine){ 0 };
  gint64 before = figure == FLG_COLUMN_SELF ? base.self : base.total;
  gint64 after = figure == FLG_COLUMN_SELF ? self->lines[index].self : self->lines[index].total;

  if (column == figure)
    return after;
  return flg_column_is_change (column) ? after - before : before;
}

FlgLines *
flg_lines_ref (FlgLines *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
lines_clear (gpointer data)
{
  FlgLines *self = data;

  flg_forest_unref (self->forest);
  g_free (self->lines);
  g_free (self->base_lines);
}

void
flg_lines_unref (FlgLines *self)
{
  g_atomic_rc_box_release_full (self, lines_clear);
}

FlgPlace
flg_lines_find_place (FlgForest *forest, FlgId frame, FlgLevel level)
{
  const FlgId *keys = forest->profile->keys[level].of_frame;
  FlgPlace best = flg_profile_get_place (forest->profile, frame, level);
  g_autoptr (FlgTable) table = NULL;
  gint64 heaviest = -1;

  if (best.file != NULL && best.line != 0)
    return best;

  table = flg_table_new (forest, FLG_LEVEL_LINE);
  for (const FlgRow *row = table->rows; row < table->rows + table->n_rows; row++)
    {
      FlgPlace place = get_line_place (forest->profile, row->frame);

      if (keys[row->frame] == keys[frame] && place.file != NULL && place.line != 0
          && ABS (row->total) > heaviest)
        {
          heaviest = ABS (row->total);
          best = place;
        }
    }
  return best;
}
