#include "flg-color-stats.h"

#define STATS_KEY "flg-color-stats"
#define MAX_HASHED_BYTES 64

/* This and the next return a string, or 0 if the frame's group has no single one. */
static FlgId
get_module (const FlgTree *tree, FlgId frame)
{
  FlgId module = flg_profile_get_method (tree->profile, frame)->module;

  return module != 0 && flg_profile_get_place (tree->profile, frame, tree->level).module != NULL
             ? module
             : 0;
}

static FlgId
get_file (const FlgTree *tree, FlgId frame)
{
  const FlgProfile *profile = tree->profile;
  FlgId file = flg_profile_get_method (profile, frame)->file;

  if (tree->level == FLG_LEVEL_LINE && profile->frames[frame].file != 0)
    return profile->frames[frame].file;
  return file != 0 && flg_profile_get_place (profile, frame, tree->level).file != NULL ? file : 0;
}

static FlgTopNames
rank_names (const FlgTree *tree, const double *area_of_key,
            FlgId (*get_name) (const FlgTree *tree, FlgId frame))
{
  const FlgKeys *keys = &tree->profile->keys[tree->level];
  guint n_strings = flg_strings_count (tree->profile->strings), n_names = 0;
  g_autofree double *areas = g_new0 (double, n_strings);
  g_autofree FlgId *names = g_new (FlgId, n_strings);
  FlgTopNames ranking = { 0 };

  for (FlgId key = 0; key < keys->n_keys; key++)
    if (area_of_key[key] > 0)
      {
        FlgId name = get_name (tree, keys->first_frame[key]);

        if (name != 0 && areas[name] == 0)
          names[n_names++] = name;
        areas[name] += area_of_key[key];
      }
  ranking.has_unknown = areas[0] > 0;
  ranking.has_others = n_names > FLG_N_HUES;

  while (ranking.n_names < MIN (n_names, FLG_N_HUES))
    {
      FlgId best = names[0];

      for (guint i = 1; i < n_names; i++)
        if (areas[names[i]] > areas[best] || (areas[names[i]] == areas[best] && names[i] < best))
          best = names[i];
      ranking.names[ranking.n_names++] = best;
      ranking.largest_area = MAX (ranking.largest_area, areas[best]);
      ranking.area += areas[best];
      areas[best] = 0;
    }
  return ranking;
}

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
find_hue (const FlgTopNames *top, FlgId name)
{
  for (FlgHue hue = 0; hue < top->n_names; hue++)
    if (top->names[hue] == name)
      return hue;
  return FLG_HUE_NEUTRAL;
}

static FlgShades
choose_shades (const FlgColorStats *self, const FlgTree *tree, FlgId frame)
{
  guint hash = hash_function_name (tree, frame);

  return (FlgShades){
    .module_hue = find_hue (&self->modules, get_module (tree, frame)),
    .file_hue = find_hue (&self->files, get_file (tree, frame)),
    /* A deep hue would make some function stand out for no reason. */
    .function_hue = hash / FLG_N_TINTS % FLG_N_LIGHT_HUES,
    .tint = hash % FLG_N_TINTS,
  };
}

/* All frames of a method look alike, unless each shows the file of its own line. */
static void
add_shades (FlgColorStats *self, const FlgTree *tree)
{
  const FlgKeys *keys =
      &tree->profile->keys[tree->level == FLG_LEVEL_LINE ? FLG_LEVEL_LINE : FLG_LEVEL_METHOD];

  for (FlgId frame = 0; frame < tree->profile->n_frames; frame++)
    {
      FlgId first = keys->first_frame[keys->of_frame[frame]];

      self->shades[frame] = first < frame ? self->shades[first] : choose_shades (self, tree, frame);
    }
}

static FlgColorStats *
color_stats_new (const FlgTree *tree)
{
  FlgColorStats *self =
      g_malloc0 (sizeof (FlgColorStats) + tree->profile->n_frames * sizeof (FlgShades));
  g_autofree double *area_of_key = g_new0 (double, tree->profile->keys[tree->level].n_keys);

  for (FlgId node = 0; node < tree->n_nodes; node++)
    {
      self->flags |= tree->flags[node];
      self->max_self = MAX (self->max_self, ABS (tree->self[node]));
      if (tree->flags[node] & FLG_RED_FLAGS)
        continue;
      area_of_key[flg_tree_get_key (tree, node)] += (double) tree->width[node];
      self->area += (double) tree->width[node];
    }
  self->modules = rank_names (tree, area_of_key, get_module);
  self->files = rank_names (tree, area_of_key, get_file);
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
