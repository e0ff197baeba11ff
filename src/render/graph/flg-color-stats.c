#include "flg-color-stats.h"

#include "flg-label.h"

#define STATS_KEY "flg-color-stats"
#define MAX_HASHED_BYTES 64

/* Of the text and not its id, so that a function looks the same in every profile. */
static guint
hash_function_name (const FlgTree *tree, FlgId frame)
{
  const FlgProfile *profile = tree->profile;
  const FlgMethod *method = flg_profile_get_method (profile, frame);
  FlgId name = tree->level == FLG_LEVEL_MODULE ? method->module
                                               : profile->functions[method->function].short_name;
  const char *text = flg_profile_get_string (profile, name);
  guint32 hash = 2166136261u;

  /* FNV-1a */
  for (guint i = 0; i < MAX_HASHED_BYTES && text[i]; i++)
    hash = (hash ^ (guchar) text[i]) * 16777619u;
  return hash >> 8;
}

static FlgHue
choose_function_hue (const FlgColorStats *self, const FlgTree *tree, FlgId frame, guint hash)
{
  const FlgTopNames *top = &self->scheme->top[FLG_NAME_FUNCTION];

  if (top->n_names > 0)
    return flg_top_names_find_hue (top, flg_label_get_short (tree->profile, frame, tree->level));

  /* A deep hue would make some function stand out for no reason. */
  return hash / FLG_N_TINTS % FLG_N_LIGHT_HUES;
}

static FlgHue
find_hue (const FlgTopNames *top, const char *name, gboolean is_mine)
{
  FlgHue hue = flg_top_names_find_hue (top, name);

  return hue == FLG_HUE_NEUTRAL && is_mine ? flg_top_names_find_hue (top, "") : hue;
}

static FlgShades
choose_shades (const FlgColorStats *self, const FlgTree *tree, FlgId frame, gboolean is_mine)
{
  const FlgTopNames *top = self->scheme->top;
  FlgPlace place = flg_profile_get_place (tree->profile, frame, tree->level);
  guint hash = hash_function_name (tree, frame);

  return (FlgShades){
    .hues[FLG_NAME_MODULE] = find_hue (&top[FLG_NAME_MODULE], place.module, is_mine),
    .hues[FLG_NAME_FILE] = find_hue (&top[FLG_NAME_FILE], place.file, is_mine),
    .hues[FLG_NAME_FUNCTION] = choose_function_hue (self, tree, frame, hash),
    .tint = hash % FLG_N_TINTS,
  };
}

/* Each forest would work the default out anew. */
static const guint8 *
get_mine (const FlgColorStats *self, const FlgTree *tree)
{
  gboolean is_default = tree->view->mine->len == 0 && tree->profile->uncompared == NULL;

  return is_default ? self->scheme->mine : flg_forest_get_mine (tree->forest);
}

/* All frames of a method have the same hues, unless each shows the file of its own line. */
static void
add_shades (FlgColorStats *self, const FlgTree *tree)
{
  const FlgKeys *keys =
      &tree->profile->keys[tree->level == FLG_LEVEL_LINE ? FLG_LEVEL_LINE : FLG_LEVEL_METHOD];
  const guint8 *mine = get_mine (self, tree);

  for (FlgId frame = 0; frame < tree->profile->n_frames; frame++)
    {
      FlgId first = keys->first_frame[keys->of_frame[frame]];

      self->shades[frame] =
          first < frame ? self->shades[first] : choose_shades (self, tree, frame, mine[frame]);
      self->shades[frame].is_mine = mine[frame] != 0;
      self->has_mine |= mine[frame];
    }
}

static void
add_nodes (FlgColorStats *self, const FlgTree *tree)
{
  for (FlgId node = 0; node < tree->n_nodes; node++)
    {
      self->flags |= tree->flags[node];
      self->max_self = MAX (self->max_self, ABS (tree->self[node]));
    }
}

static FlgColorStats *
color_stats_new (const FlgTree *tree)
{
  FlgColorStats *self =
      g_malloc0 (sizeof (FlgColorStats) + tree->profile->n_frames * sizeof (FlgShades));

  add_nodes (self, tree);
  self->scheme = flg_color_scheme_get (tree->profile);
  add_shades (self, tree);
  return self;
}

const FlgColorStats *
flg_color_stats_get (FlgTree *tree)
{
  FlgColorStats *self = g_object_get_data (G_OBJECT (tree), STATS_KEY);

  /* Of two threads that gather them at once, the first wins. */
  if (self == NULL)
    {
      self = color_stats_new (tree);
      if (!g_object_replace_data (G_OBJECT (tree), STATS_KEY, NULL, self, g_free, NULL))
        g_free (self);
    }
  return g_object_get_data (G_OBJECT (tree), STATS_KEY);
}

FlgColorStats *
flg_color_stats_new_for_pair (const FlgTree *tree, const FlgTree *other)
{
  gboolean leads = tree->forest->weight != other->forest->weight
                       ? tree->forest->weight > other->forest->weight
                       : tree->profile->base != NULL;
  FlgColorStats *self = color_stats_new (leads ? tree : other);

  add_nodes (self, leads ? other : tree);
  return self;
}
