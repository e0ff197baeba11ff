#include "config.h"

#include "flg-colors.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-axis.h"
#include "flg-color-stats.h"
#include "flg-comparison.h"

/* Hues tell frames apart if none covers more of the picture than this... */
#define MAX_HUE_SHARE 0.7
/* ...and together they cover at least this. */
#define MIN_COLORED_SHARE 0.5

const char *const flg_color_names[] = { "auto",  "module", "file",       "function",
                                        "flags", "self",   "difference", NULL };

/* A step begins where the smaller total is this many percent below the larger. */
static const int change_floors[FLG_N_CHANGE_STEPS] = { 5, 20, 50 };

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

/* As little of the name as tells it from the legend's others. */
static const char *
shorten_name (const FlgColors *self, const FlgTopNames *ranking, guint hue)
{
  const FlgProfile *profile = self->tree->profile;
  const char *name = flg_profile_get_string (profile, ranking->names[hue]);

  for (guint n_parts = 1; n_parts <= 3; n_parts++)
    {
      const char *tail = get_path_tail (name, n_parts);
      guint n_alike = 0;

      for (guint i = 0; i < ranking->n_names; i++)
        n_alike += g_str_equal (
            tail, get_path_tail (flg_profile_get_string (profile, ranking->names[i]), n_parts));
      if (n_alike == 1 && self->mode == FLG_COLOR_FILE)
        return tail;
    }
  return name;
}

/* Gives the hues to the names that cover most. Returns whether that tells frames apart. */
static gboolean
color_by_name (FlgColors *self, const FlgColorStats *stats)
{
  const FlgTopNames *ranking = self->mode == FLG_COLOR_MODULE ? &stats->modules : &stats->files;

  self->title = self->mode == FLG_COLOR_MODULE ? _ ("Module") : _ ("File");
  for (FlgHue hue = 0; hue < ranking->n_names; hue++)
    add_entry (self, shorten_name (self, ranking, hue), flg_swatch_for_hue (hue, 0), 0);
  if (ranking->has_others || ranking->has_unknown)
    add_entry (self, ranking->has_others ? _ ("Other") : _ ("Unknown"),
               flg_swatch_for_hue (FLG_HUE_NEUTRAL, 0), 0);

  return ranking->n_names > 1 && ranking->largest_area <= MAX_HUE_SHARE * stats->area
         && ranking->area >= MIN_COLORED_SHARE * stats->area;
}

static void
color_by_function (FlgColors *self)
{
  FlgLegendEntry entry = { g_strdup (_ ("The same name has the same color")), .every_hue = TRUE };

  self->title = self->tree->level == FLG_LEVEL_MODULE ? _ ("Module") : _ ("Function");
  g_array_append_val (self->legend, entry);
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

static void
color_by_difference (FlgColors *self)
{
  /* These bounds follow from change_floors. */
  const char *texts[] = {
    /* Translators: in a legend, how much a weight has changed. */
    _ ("Half or less"),
    _ (/* xgettext:no-c-format */ "20% less"),
    _ (/* xgettext:no-c-format */ "5% less"),
    _ ("Same"),
    _ (/* xgettext:no-c-format */ "5% more"),
    _ (/* xgettext:no-c-format */ "25% more"),
    _ ("Twice or new"),
  };

  self->title = _ ("Change in total");
  for (guint step = 0; step < G_N_ELEMENTS (texts); step++)
    add_entry (self, texts[step], FLG_SWATCH_CHANGE + step, 0);
}

static FlgSwatch
choose_change_swatch (const FlgChange *change)
{
  double difference = (double) (change->total - change->base_total);
  double larger = (double) MAX (ABS (change->total), ABS (change->base_total));
  int step = 0;

  while (difference != 0 && step < FLG_N_CHANGE_STEPS
         && 100 * ABS (difference) >= change_floors[step] * larger)
    step++;
  return FLG_SWATCH_UNCHANGED + (difference < 0 ? -step : step);
}

static void
color_automatically (FlgColors *self, const FlgColorStats *stats)
{
  for (self->mode = FLG_COLOR_MODULE; self->mode < FLG_COLOR_FUNCTION; self->mode++)
    {
      if (color_by_name (self, stats))
        return;
      g_array_set_size (self->legend, 0);
    }

  /* One module may fill most of the picture, but that still says more than a hash of names. */
  self->mode = FLG_COLOR_MODULE;
  color_by_name (self, stats);
  if (stats->modules.n_names > 2)
    return;

  g_array_set_size (self->legend, 0);
  self->mode = FLG_COLOR_FUNCTION;
  color_by_function (self);
}

static void
clear_entry (gpointer entry)
{
  g_free (((FlgLegendEntry *) entry)->text);
}

FlgColors *
flg_colors_new (FlgTree *tree, FlgColorMode mode)
{
  FlgColors *self = g_new0 (FlgColors, 1);
  const FlgColorStats *stats = flg_color_stats_get (tree);

  if (mode == FLG_COLOR_AUTO || mode == FLG_COLOR_DIFFERENCE)
    mode = tree->comparison != NULL ? FLG_COLOR_DIFFERENCE : FLG_COLOR_AUTO;

  self->tree = g_object_ref (tree);
  self->mode = mode;
  self->has_red = (stats->flags & FLG_RED_FLAGS) != 0;
  self->stats = stats;
  self->legend = g_array_new (FALSE, FALSE, sizeof (FlgLegendEntry));
  g_array_set_clear_func (self->legend, clear_entry);

  switch (mode)
    {
    case FLG_COLOR_AUTO:
      color_automatically (self, stats);
      break;
    case FLG_COLOR_MODULE:
    case FLG_COLOR_FILE:
      color_by_name (self, stats);
      break;
    case FLG_COLOR_FUNCTION:
      color_by_function (self);
      break;
    case FLG_COLOR_FLAGS:
      color_by_flags (self, stats);
      break;
    case FLG_COLOR_SELF:
      color_by_self (self, stats);
      break;
    case FLG_COLOR_DIFFERENCE:
      color_by_difference (self);
      break;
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

void
flg_colors_free (FlgColors *self)
{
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
    return choose_change_swatch (flg_comparison_get_change (tree->comparison, node));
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
  switch (self->mode)
    {
    case FLG_COLOR_MODULE:
      return flg_swatch_for_hue (shades.module_hue, shades.tint);
    case FLG_COLOR_FILE:
      return flg_swatch_for_hue (shades.file_hue, shades.tint);
    case FLG_COLOR_FLAGS:
      return flg_swatch_for_hue (get_flag_hue (tree->flags[node]), shades.tint);
    default:
      return flg_swatch_for_hue (shades.function_hue, shades.tint);
    }
}
