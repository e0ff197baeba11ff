#include "config.h"

#include "flg-colors.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-axis.h"
#include "flg-color-stats.h"
#include "flg-comparison.h"

const char *const flg_color_names[] = { "auto",  "module", "file",       "function",
                                        "flags", "self",   "difference", NULL };

/* Each step of a change begins near this share of the whole profile. */
static const double change_shares[FLG_N_CHANGE_STEPS] = { 0.004, 0.016, 0.064 };

/* The first that a node has decides. */
static const struct
{
  FlgFlags flag;
  FlgHue hue;
} flag_hues[] = {
  { FLG_FLAG_GC, FLG_HUE_ORANGE },         { FLG_FLAG_STALE, FLG_HUE_VIOLET },
  { FLG_FLAG_CONST_PROP, FLG_HUE_YELLOW }, { FLG_FLAG_KERNEL, FLG_HUE_TEAL },
  { FLG_FLAG_NATIVE, FLG_HUE_BLUE },       { FLG_FLAG_INLINED, FLG_HUE_SKY },
  { FLG_FLAG_GENERATOR, FLG_HUE_OLIVE },   { FLG_FLAG_RECOMPILED, FLG_HUE_PINK },
};

static void
add_entry (FlgColors *self, const char *text, FlgSwatch swatch, FlgFlags mark)
{
  FlgLegendEntry entry = { g_strdup (text), swatch, mark };

  g_array_append_val (self->legend, entry);
  self->marked |= mark;
}

/* The last @n_parts of a path. */
static const char *
get_path_tail (const char *path, guint n_parts)
{
  const char *tail = path + strlen (path);

  for (; tail > path; tail--)
    if ((tail[-1] == '/' || tail[-1] == '\\') && *tail && --n_parts == 0)
      break;
  return tail;
}

/* As little of a path as tells it from the legend's others. */
static const char *
shorten_path (const FlgTopNames *top, const char *path)
{
  for (guint n_parts = 1; n_parts <= 3; n_parts++)
    {
      const char *tail = get_path_tail (path, n_parts);
      guint n_alike = 0;

      for (guint i = 0; i < top->n_names; i++)
        n_alike += g_str_equal (tail, get_path_tail (top->names[i], n_parts));
      if (n_alike == 1)
        return tail;
    }
  return path;
}

static FlgNameKind
get_name_kind (FlgColorMode mode)
{
  if (mode == FLG_COLOR_MODULE || mode == FLG_COLOR_FILE)
    return mode == FLG_COLOR_MODULE ? FLG_NAME_MODULE : FLG_NAME_FILE;
  return FLG_NAME_FUNCTION;
}

static void
color_by_name (FlgColors *self)
{
  FlgNameKind kind = get_name_kind (self->mode);
  const FlgTopNames *top = &self->stats->scheme->top[kind];
  const char *titles[] = { _ ("Module"), _ ("File"), _ ("Function") };

  self->title = titles[kind];
  self->has_quiet = self->stats->has_mine;
  if (kind == FLG_NAME_FUNCTION && top->n_names == 0)
    {
      FlgLegendEntry entry = { g_strdup (_ ("The same name has the same color")),
                               .every_hue = TRUE };

      if (self->tree->level == FLG_LEVEL_MODULE)
        self->title = titles[FLG_NAME_MODULE];
      g_array_append_val (self->legend, entry);
      return;
    }

  for (guint i = 0; i < top->n_names; i++)
    {
      /* A module may be a library's file. */
      gboolean is_path = kind == FLG_NAME_FILE || top->names[i][0] == '/';
      const char *name = is_path ? shorten_path (top, top->names[i]) : top->names[i];

      add_entry (self, name[0] != '\0' ? name : _ ("My code"), flg_swatch_for_hue (top->hues[i], 0),
                 0);
    }
  add_entry (self, top->n_names > 0 ? _ ("Other") : _ ("Unknown"),
             flg_swatch_for_hue (FLG_HUE_NEUTRAL, 0), 0);
}

static void
color_by_flags (FlgColors *self, const FlgColorStats *stats)
{
  self->title = _ ("Flags");
  add_entry (self, _ ("None"), flg_swatch_for_hue (FLG_HUE_NEUTRAL, 0), 0);
  for (guint i = 0; i < G_N_ELEMENTS (flag_hues); i++)
    if (stats->flags & flag_hues[i].flag)
      add_entry (self, flg_flag_describe (flag_hues[i].flag),
                 flg_swatch_for_hue (flag_hues[i].hue, 0), flag_hues[i].flag);
}

/* Each step begins at a power of ten, and the last holds the heaviest node. */
static void
color_by_self (FlgColors *self, const FlgColorStats *stats)
{
  gint64 floor = 1;

  while (floor <= stats->max_self / 10)
    floor *= 10;
  for (guint step = FLG_N_RAMP_STEPS - 1; step > 0; step--, floor /= 10)
    self->ramp_floors[step] = floor > 0 ? floor : G_MAXINT64;

  self->title = _ ("Self");
  for (guint step = FLG_N_RAMP_STEPS - 1; step > 0; step--)
    if (self->ramp_floors[step] <= stats->max_self)
      {
        gint64 least = self->ramp_floors[step];
        g_autofree char *weight =
            flg_axis_format_tick (self->tree->metric, least, least, (double) least);
        /* Translators: in a legend; %s is a weight such as “10 ms” */
        g_autofree char *text = g_strdup_printf (_ ("%s or more"), weight);

        add_entry (self, text, FLG_SWATCH_RAMP + step, 0);
      }
  add_entry (self, self->legend->len > 0 ? _ ("Less") : _ ("None"), FLG_SWATCH_RAMP, 0);
}

/* By the size of a change and not its ratio, or a box of one sample would be the loudest. */
static void
color_by_difference (FlgColors *self)
{
  const FlgForest *forest = self->tree->forest;
  double whole = (double) MAX (ABS (forest->weight),
                               ABS (flg_forest_scale_base (forest, forest->base->weight)));
  gint64 floor = 0;

  for (guint step = 0; step < FLG_N_CHANGE_STEPS; step++)
    self->change_floors[step] = floor =
        flg_axis_round_step (MAX ((double) floor + 1, whole * change_shares[step]));

  self->title = _ ("Change in total, at least");
  for (int step = -FLG_N_CHANGE_STEPS; step <= FLG_N_CHANGE_STEPS; step++)
    {
      gint64 least = step != 0 ? self->change_floors[ABS (step) - 1] : 1;
      g_autofree char *weight = flg_axis_format_tick (forest->metric, least, least, (double) least);
      g_autofree char *text = g_strconcat (step < 0 ? "−" : "+", weight, NULL);

      add_entry (self, step != 0 ? text : _ ("About the same"), FLG_SWATCH_UNCHANGED + step, 0);
    }
}

static FlgSwatch
choose_change_swatch (const FlgColors *self, FlgId node)
{
  const FlgChange *change = flg_comparison_get_change (self->tree->comparison, node);
  gint64 difference = change->total - change->base_total;
  int step = 0;

  while (step < FLG_N_CHANGE_STEPS && ABS (difference) >= self->change_floors[step])
    step++;
  return FLG_SWATCH_UNCHANGED + (difference < 0 ? -step : step);
}

static FlgColorMode
choose_mode (FlgColorMode mode, const FlgColorScheme *scheme, gboolean has_difference)
{
  if (mode != FLG_COLOR_AUTO && mode != FLG_COLOR_DIFFERENCE)
    return mode;
  if (has_difference)
    return FLG_COLOR_DIFFERENCE;
  if (scheme->top[FLG_NAME_MODULE].tells_apart)
    return FLG_COLOR_MODULE;
  return scheme->top[FLG_NAME_FILE].tells_apart ? FLG_COLOR_FILE : FLG_COLOR_FUNCTION;
}

static void
clear_entry (gpointer entry)
{
  g_free (((FlgLegendEntry *) entry)->text);
}

static FlgColors *
colors_new (FlgTree *tree, const FlgColorStats *stats, FlgColorMode mode)
{
  FlgColors *self = g_new0 (FlgColors, 1);

  self->tree = g_object_ref (tree);
  self->mode = mode;
  self->has_red = (stats->flags & FLG_RED_FLAGS) != 0;
  self->stats = stats;
  self->legend = g_array_new (FALSE, FALSE, sizeof (FlgLegendEntry));
  g_array_set_clear_func (self->legend, clear_entry);

  switch (mode)
    {
    case FLG_COLOR_FLAGS:
      color_by_flags (self, stats);
      break;
    case FLG_COLOR_SELF:
      color_by_self (self, stats);
      break;
    case FLG_COLOR_DIFFERENCE:
      color_by_difference (self);
      break;
    default:
      color_by_name (self);
    }

  for (guint bit = 0; bit < FLG_N_FLAGS; bit++)
    if (stats->flags & FLG_RED_FLAGS & (1u << bit))
      add_entry (self, flg_flag_describe (1u << bit),
                 mode == FLG_COLOR_DIFFERENCE ? FLG_SWATCH_UNCHANGED : FLG_SWATCH_RED, 1u << bit);

  /* In any colouring, since their time would otherwise pass for ordinary inference. */
  for (guint bit = 0; bit < FLG_N_FLAGS; bit++)
    if (stats->flags & (FLG_FLAG_GENERATOR | FLG_FLAG_RECOMPILED) & ~self->marked & (1u << bit))
      add_entry (self, flg_flag_describe (1u << bit), flg_swatch_for_hue (FLG_HUE_NEUTRAL, 0),
                 1u << bit);

  return self;
}

FlgColors *
flg_colors_new (FlgTree *tree, FlgColorMode mode)
{
  const FlgColorStats *stats = flg_color_stats_get (tree);

  return colors_new (tree, stats, choose_mode (mode, stats->scheme, tree->comparison != NULL));
}

FlgColors *
flg_colors_new_for_pair (FlgTree *tree, const FlgTree *other, FlgColorMode mode)
{
  FlgColorStats *stats = flg_color_stats_new_for_pair (tree, other);
  FlgColors *self = colors_new (tree, stats, choose_mode (mode, stats->scheme, FALSE));

  self->own_stats = stats;
  return self;
}

void
flg_colors_free (FlgColors *self)
{
  g_free (self->own_stats);
  g_array_unref (self->legend);
  g_object_unref (self->tree);
  g_free (self);
}

static FlgHue
get_flag_hue (FlgFlags flags)
{
  for (guint i = 0; i < G_N_ELEMENTS (flag_hues); i++)
    if (flags & flag_hues[i].flag)
      return flag_hues[i].hue;
  return FLG_HUE_NEUTRAL;
}

FlgSwatch
flg_colors_get_swatch (const FlgColors *self, FlgId node)
{
  const FlgTree *tree = self->tree;
  FlgShades shades;

  if (self->mode == FLG_COLOR_DIFFERENCE)
    return choose_change_swatch (self, node);
  if (self->has_red && tree->flags[node] & FLG_RED_FLAGS)
    return FLG_SWATCH_RED;

  if (self->mode == FLG_COLOR_SELF)
    {
      guint step = FLG_N_RAMP_STEPS - 1;

      while (ABS (tree->self[node]) < self->ramp_floors[step])
        step--;
      return FLG_SWATCH_RAMP + step;
    }

  shades = self->stats->shades[tree->frame[node]];
  if (self->mode == FLG_COLOR_FLAGS)
    return flg_swatch_for_hue (get_flag_hue (tree->flags[node]), shades.tint);
  return flg_swatch_for_hue (shades.hues[get_name_kind (self->mode)], shades.tint);
}

gboolean
flg_colors_is_quiet (const FlgColors *self, FlgId node)
{
  return self->has_quiet && !self->stats->shades[self->tree->frame[node]].is_mine;
}
