#include "flg-color-scheme.h"

#include <math.h>
#include <string.h>

#include "flg-box-name.h"
#include "flg-mine.h"

#define SCHEME_KEY "flg-color-scheme"

/* These are hidden at first. */
#define UNSEEN_FLAGS (FLG_FLAG_ROOT | FLG_FLAG_NATIVE)

/* A file opens on its default metric, so that counts for more than each of the others. */
#define OTHER_METRIC_SHARE 0.1

#define MAX_HUES_OF_MINE 3
#define MIN_COLORED_SHARE 0.5

/* My code starts from the warm hues, and libraries from the cool ones. */
static const FlgHue hues_of_mine[MAX_HUES_OF_MINE] = { FLG_HUE_ORANGE, FLG_HUE_YELLOW,
                                                       FLG_HUE_TEAL };
static const FlgHue hues_of_libraries[FLG_N_HUES] = { FLG_HUE_BLUE,   FLG_HUE_TEAL,  FLG_HUE_VIOLET,
                                                      FLG_HUE_YELLOW, FLG_HUE_OLIVE, FLG_HUE_ORANGE,
                                                      FLG_HUE_SKY,    FLG_HUE_PINK };

typedef struct
{
  const char *name;
  double area, area_of_mine;
} Candidate;

static void
add_metric (const FlgProfile *profile, guint metric, double *weight_of_stack)
{
  const FlgSamples *samples = &profile->samples;
  double factor = (metric == profile->default_metric ? 1 : OTHER_METRIC_SHARE)
                  / MAX (1, fabs ((double) profile->metrics[metric].total));

  for (guint sample = 0; sample < samples->n_rows; sample++)
    if (samples->weights[metric][sample] != 0 && (samples->idle == NULL || !samples->idle[sample]))
      weight_of_stack[samples->stack[sample]] +=
          factor * fabs ((double) samples->weights[metric][sample]);
}

/* How much of the picture the boxes of each frame cover. */
static double *
measure_frames (const FlgProfile *profile)
{
  g_autofree double *weights = g_new0 (double, profile->n_stacks);
  double *areas = g_new0 (double, profile->n_frames);

  for (guint metric = 0; metric < profile->n_metrics; metric++)
    add_metric (profile, metric, weights);
  for (FlgId stack = profile->n_stacks; stack-- > 0;)
    {
      const FlgStack *row = &profile->stacks[stack];

      areas[row->frame] += weights[stack];
      if (row->parent != FLG_NONE)
        weights[row->parent] += weights[stack];
    }
  return areas;
}

static FlgId
get_name (const FlgProfile *profile, FlgId frame, FlgNameKind kind)
{
  const FlgMethod *method = flg_profile_get_method (profile, frame);

  if (kind == FLG_NAME_FUNCTION)
    return flg_box_name_get_detail (profile, frame) != NULL
               ? profile->functions[method->function].short_name
               : 0;
  return kind == FLG_NAME_MODULE ? method->module : method->file;
}

/* Returns the names that cover anything, and in @whole the area of all boxes. */
static GArray *
list_candidates (const FlgProfile *profile, FlgNameKind kind, const double *areas,
                 const guint8 *mine, double *whole)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  g_autofree guint *count_at_name = g_new0 (guint, flg_strings_count (profile->strings));

  for (FlgId frame = 0; frame < profile->n_frames; frame++)
    {
      FlgId name = get_name (profile, frame, kind);
      Candidate *candidate;

      if (areas[frame] == 0 || profile->frames[frame].flags & UNSEEN_FLAGS)
        continue;
      *whole += areas[frame];
      if (name == 0 && !mine[frame])
        continue;
      if (count_at_name[name] == 0)
        {
          g_array_append_vals (candidates, &(Candidate){ flg_profile_get_string (profile, name) },
                               1);
          count_at_name[name] = candidates->len;
        }
      candidate = &g_array_index (candidates, Candidate, count_at_name[name] - 1);
      candidate->area += areas[frame];
      candidate->area_of_mine += mine[frame] ? areas[frame] : 0;
    }
  return candidates;
}

static int
compare_candidates (gconstpointer first, gconstpointer second)
{
  const Candidate *a = first, *b = second;

  return a->area != b->area ? (a->area < b->area) - (a->area > b->area) : strcmp (a->name, b->name);
}

static gboolean
is_mine (const Candidate *candidate)
{
  return candidate->area_of_mine > candidate->area / 2;
}

static FlgHue
find_free_hue (const FlgTopNames *top)
{
  guint taken = 0, i = 0;

  for (guint name = 0; name < top->n_names; name++)
    taken |= 1u << top->hues[name];
  while (taken & (1u << hues_of_libraries[i]))
    i++;
  return hues_of_libraries[i];
}

static void
add_name (FlgTopNames *top, const Candidate *candidate, FlgHue hue)
{
  top->names[top->n_names] = candidate->name;
  top->hues[top->n_names++] = hue;
}

static FlgTopNames
rank_names (const FlgProfile *profile, FlgNameKind kind, const double *areas, const guint8 *mine)
{
  double whole = 0, colored = 0;
  g_autoptr (GArray) list = list_candidates (profile, kind, areas, mine, &whole);
  const Candidate *candidates = (const Candidate *) list->data;
  FlgTopNames top = { 0 };

  g_array_sort (list, compare_candidates);
  for (guint i = 0; i < list->len && top.n_names < MAX_HUES_OF_MINE; i++)
    if (is_mine (&candidates[i]))
      add_name (&top, &candidates[i], hues_of_mine[top.n_names]);
  for (guint i = 0; i < list->len && top.n_names < FLG_N_HUES; i++)
    if (flg_top_names_find_hue (&top, candidates[i].name) == FLG_HUE_NEUTRAL)
      add_name (&top, &candidates[i], find_free_hue (&top));

  for (guint i = 0; i < list->len; i++)
    if (candidates[i].name[0] != '\0'
        && flg_top_names_find_hue (&top, candidates[i].name) != FLG_HUE_NEUTRAL)
      colored += candidates[i].area;
  top.tells_apart = top.n_names > 1 && colored >= MIN_COLORED_SHARE * whole;
  return top;
}

static gboolean
has_details (const FlgProfile *profile)
{
  for (FlgId frame = 0; profile->has_signatures && frame < profile->n_frames; frame++)
    if (flg_box_name_get_detail (profile, frame) != NULL)
      return TRUE;
  return FALSE;
}

static FlgColorScheme *
scheme_new (const FlgProfile *profile)
{
  FlgColorScheme *self = g_new0 (FlgColorScheme, 1);
  g_autofree double *areas = measure_frames (profile);

  self->mine = flg_mine_guess (profile);
  for (FlgNameKind kind = 0; kind < FLG_N_NAME_KINDS; kind++)
    if (kind != FLG_NAME_FUNCTION || has_details (profile))
      self->top[kind] = rank_names (profile, kind, areas, self->mine);
  return self;
}

static void
scheme_free (gpointer data)
{
  FlgColorScheme *self = data;

  g_free (self->mine);
  g_free (self);
}

const FlgColorScheme *
flg_color_scheme_get (FlgProfile *profile)
{
  GObject *file = G_OBJECT (flg_profile_get_uncompared (profile));

  /* Of two threads that work it out at once, the first wins. */
  if (g_object_get_data (file, SCHEME_KEY) == NULL)
    {
      FlgColorScheme *self = scheme_new (FLG_PROFILE (file));

      if (!g_object_replace_data (file, SCHEME_KEY, NULL, self, scheme_free, NULL))
        scheme_free (self);
    }
  return g_object_get_data (file, SCHEME_KEY);
}

FlgHue
flg_top_names_find_hue (const FlgTopNames *self, const char *name)
{
  for (guint i = 0; name != NULL && i < self->n_names; i++)
    if (g_str_equal (self->names[i], name))
      return self->hues[i];
  return FLG_HUE_NEUTRAL;
}
