#include "config.h"

#include "flg-web-data.h"

#include <glib/gi18n.h>

#include "flg-box-name.h"
#include "flg-facts.h"
#include "flg-json-text.h"
#include "flg-label.h"
#include "flg-lane-text.h"
#include "flg-legend.h"
#include "flg-ranking.h"
#include "flg-weight.h"

#define MAX_SIGNATURES_OF_METHOD 10

/* Each is a JSON array. Like values lie together, which compresses best. */
typedef enum
{
  DEPTHS,
  GAPS,
  WIDTHS,
  EXCESSES,
  INKS,
  BOX_NAMES,
  BOX_FACTS,
  NAMES,
  FACTS,
  RANKINGS,
  SIGNATURES,
  TERMS,
  LEGEND,
  PALETTES,
  N_LISTS
} List;

static const char *const list_names[N_LISTS] = {
  "depths", "gaps",  "widths",   "excesses",   "inks",  "boxNames", "boxFacts",
  "names",  "facts", "rankings", "signatures", "terms", "legend",   "palettes",
};

typedef struct
{
  FlgTree *tree;
  const FlgProfile *profile;
  const FlgColors *colors;
  const FlgKeys *methods; /* at the level of the table's rows */
  GString *lists[N_LISTS];
  GHashTable *fact_ids, *name_ids; /* from the JSON of an item to its index */
  FlgId *name_of_key;
  guint8 *is_term_used, *is_method_listed;
  FlgTally tally;
} Emitter;

/* Returns @json, ready for the next item of the array that is open at its end. */
static GString *
next (GString *json)
{
  if (json->len > 0 && json->str[json->len - 1] != '[')
    g_string_append_c (json, ',');
  return json;
}

static void
add_number (GString *json, gint64 number)
{
  g_string_append_printf (next (json), "%" G_GINT64_FORMAT, number);
}

static void
add_text (GString *json, const char *text)
{
  flg_json_append_text (next (json), text != NULL ? text : "");
}

static GString *
open_array (GString *json)
{
  return g_string_append_c (next (json), '[');
}

static void
close_array (GString *json)
{
  g_string_append_c (json, ']');
}

/* Takes the values of an array, and returns its index in @list. */
static FlgId
intern (GHashTable *ids, GString *list, GString *values)
{
  char *key = g_string_free (values, FALSE);
  gpointer id = GUINT_TO_POINTER (g_hash_table_size (ids));

  if (!g_hash_table_lookup_extended (ids, key, NULL, &id))
    {
      id = GUINT_TO_POINTER (g_hash_table_size (ids));
      g_string_append_printf (next (list), "[%s]", key);
    }
  g_hash_table_insert (ids, key, id);
  return GPOINTER_TO_UINT (id);
}

/* A signature that is a term stays one, for the script to format. */
static void
add_label (Emitter *self, GString *json, FlgId frame, FlgLevel level)
{
  FlgId term = self->profile->specializations[self->profile->frames[frame].specialization].term;
  g_autofree char *label = NULL;

  if (level <= FLG_LEVEL_SPECIALIZATION && term != FLG_NONE)
    {
      self->is_term_used[term] = TRUE;
      add_number (json, term);
      return;
    }
  label = flg_label_dup (self->profile, frame, level);
  add_text (json, label);
}

static FlgId
intern_name (Emitter *self, FlgId node)
{
  FlgId frame = self->tree->frame[node], key = flg_tree_get_key (self->tree, node);
  FlgLevel level = self->tree->level;

  if (self->name_of_key[key] == FLG_NONE)
    {
      g_auto (FlgBoxName) name = flg_box_name_make (self->profile, frame, level);
      FlgPlace place = flg_profile_get_place (self->profile, frame, MAX (level, FLG_LEVEL_METHOD));
      g_autofree char *file = place.file != NULL ? g_path_get_basename (place.file) : NULL;
      GString *json = g_string_new (NULL);

      add_text (json, name.brief);
      add_label (self, json, frame, level);
      add_number (json, self->methods->of_frame[frame]);
      add_text (json, place.module);
      add_text (json, file);
      self->name_of_key[key] = intern (self->name_ids, self->lists[NAMES], json);
    }
  return self->name_of_key[key];
}

static void
add_fact (Emitter *self, const char *title, const char *value)
{
  GString *json = g_string_new (NULL);

  add_text (json, title);
  add_text (json, value);
  add_number (self->lists[BOX_FACTS], intern (self->fact_ids, self->lists[FACTS], json));
}

static guint
get_ink (FlgSwatch swatch, gboolean is_quiet)
{
  return swatch + (is_quiet ? FLG_N_SWATCHES : 0);
}

static void
add_shape (Emitter *self, guint depth, gint64 gap, gint64 width, gint64 total)
{
  add_number (self->lists[DEPTHS], depth);
  add_number (self->lists[GAPS], gap);
  add_number (self->lists[WIDTHS], width);
  add_number (self->lists[EXCESSES], total - width);
}

/* A made-up box across the whole axis, on which the roots of a lane or of the tree stand. */
static void
add_ground (Emitter *self, const char *name, gint64 total)
{
  g_autofree char *weight = flg_weight_format (self->tree->metric, total);
  GString *json = g_string_new (NULL);

  add_shape (self, 0, 0, MAX (self->tree->extent, 1), total);
  add_number (self->lists[INKS], get_ink (flg_swatch_for_hue (FLG_HUE_NEUTRAL, 0), TRUE));
  add_text (json, name);
  add_text (json, name);
  g_string_append (json, ",-1,\"\",\"\"");
  add_number (self->lists[BOX_NAMES], intern (self->name_ids, self->lists[NAMES], json));
  open_array (self->lists[BOX_FACTS]);
  add_fact (self, _ ("Total"), weight);
  close_array (self->lists[BOX_FACTS]);
}

static void
add_box (Emitter *self, FlgId node, gint64 gap)
{
  const FlgTree *tree = self->tree;
  g_autoptr (GArray) facts = flg_facts_list (tree, node);
  FlgSwatch swatch = flg_colors_get_swatch (self->colors, node);
  gboolean is_quiet = flg_colors_is_quiet (self->colors, node);

  add_shape (self, tree->depth[node] + 1, gap, tree->width[node], tree->total[node]);
  add_number (self->lists[INKS], get_ink (swatch, is_quiet));
  add_number (self->lists[BOX_NAMES], intern_name (self, node));
  open_array (self->lists[BOX_FACTS]);
  for (guint i = 0; i < facts->len; i++)
    add_fact (self, g_array_index (facts, FlgFact, i).title,
              g_array_index (facts, FlgFact, i).value);
  close_array (self->lists[BOX_FACTS]);

  (is_quiet ? self->tally.quiet : self->tally.strong)[swatch] += (double) tree->width[node];
  self->tally.flags |= tree->flags[node];
}

static void
add_lane (Emitter *self, const FlgTreeLane *lane, const char *name, const guint8 *is_kept)
{
  const FlgTree *tree = self->tree;
  g_autofree gint64 *free_from = g_new0 (gint64, lane->n_depths + 1); /* at each depth */
  gboolean has_ground = FALSE;

  for (FlgId node = lane->first; node < lane->end; node++)
    {
      guint depth = tree->depth[node];

      if (!is_kept[node])
        continue;
      if (!has_ground)
        add_ground (self, name, lane->total);
      has_ground = TRUE;
      add_box (self, node, tree->start[node] - free_from[depth]);
      free_from[depth] = tree->start[node] + tree->width[node];
      free_from[depth + 1] = tree->start[node];
    }
}

static void
add_boxes (Emitter *self, const guint8 *is_kept)
{
  const FlgTree *tree = self->tree;
  FlgTreeLane whole = { .end = tree->n_nodes,
                        .total = tree->forest->weight,
                        .n_depths = tree->n_depths };

  if (!flg_tree_has_lanes (tree))
    {
      add_lane (self, &whole, C_ ("whole graph", "All"), is_kept);
      return;
    }
  for (guint i = 0; i < tree->n_lanes; i++)
    {
      g_autofree char *name = flg_lane_text_describe (tree, &tree->lanes[i]);

      add_lane (self, &tree->lanes[i], name, is_kept);
    }
}

static void
add_cells (GString *json, const FlgRanking *ranking, guint line)
{
  open_array (json);
  for (guint i = 0; i < ranking->columns->len; i++)
    add_text (json, flg_ranking_get_column (ranking, i)->cells->pdata[line]);
  close_array (json);
}

static void
add_ranking (Emitter *self, const FlgRanking *ranking)
{
  GString *json = open_array (self->lists[RANKINGS]);
  g_autofree char *count = flg_ranking_describe_count (ranking, ranking->n_rows);
  g_autofree char *caption = g_strjoin (", ", count, flg_ranking_describe_order (ranking), NULL);
  guint n_texts = 0, n_after = 0;

  for (guint i = 0; i < ranking->columns->len; i++)
    {
      n_texts += !flg_ranking_get_column (ranking, i)->is_number;
      if (flg_ranking_get_column (ranking, i)->is_ranked)
        n_after = ranking->columns->len - i;
    }
  add_text (json, caption);
  add_number (json, n_texts);
  add_number (json, n_after);
  add_cells (json, ranking, 0);

  open_array (json);
  for (guint row = 0; row < ranking->n_rows; row++)
    {
      FlgId method = self->methods->of_frame[flg_ranking_get_frame (ranking, row)];

      self->is_method_listed[method] = TRUE;
      add_number (open_array (json), method);
      add_number (json, (gint64) (100 * flg_ranking_get_share (ranking, row)));
      add_cells (json, ranking, row + 1);
      close_array (json);
    }
  close_array (json);
  close_array (json);
}

static void
add_rankings (Emitter *self, guint max_rows)
{
  for (FlgColumn sort = FLG_COLUMN_SELF; sort <= FLG_COLUMN_SPECIALIZATIONS; sort++)
    {
      /* It fails only for a column that the view lacks. */
      g_autoptr (FlgRanking) ranking = flg_ranking_new (self->tree, sort, max_rows, NULL);

      if (ranking != NULL)
        add_ranking (self, ranking);
    }
}

/* The heaviest ones of each method in the table, which a grouped graph does not show. */
static void
add_signatures (Emitter *self)
{
  const FlgProfile *profile = self->profile;
  g_autoptr (FlgTable) table = flg_table_new (self->tree->forest, FLG_LEVEL_SPECIALIZATION);
  g_autoptr (GArray) order = flg_table_sort (table, FLG_COLUMN_SELF);
  g_autofree guint8 *n_listed = g_new0 (guint8, self->methods->n_keys);

  for (guint i = 0; i < order->len; i++)
    {
      FlgId index = g_array_index (order, FlgId, i);
      const FlgRow *row = &table->rows[index];
      FlgId method = self->methods->of_frame[row->frame];
      g_autofree char *weight = NULL;

      if (index >= table->n_rows || !self->is_method_listed[method]
          || n_listed[method] == MAX_SIGNATURES_OF_METHOD
          || !profile->specializations[profile->frames[row->frame].specialization].has_signature)
        continue;

      n_listed[method]++;
      weight = flg_weight_format (self->tree->metric, row->self);
      add_number (open_array (self->lists[SIGNATURES]), method);
      add_label (self, self->lists[SIGNATURES], row->frame, FLG_LEVEL_SPECIALIZATION);
      add_text (self->lists[SIGNATURES], weight);
      close_array (self->lists[SIGNATURES]);
    }
}

/* Backwards, as children come before their parents. */
static void
add_terms (Emitter *self)
{
  const FlgTerms *terms = &self->profile->terms;
  GString *json = self->lists[TERMS];

  for (FlgId id = terms->n_rows; id-- > 0;)
    {
      const FlgTerm *term = &terms->rows[id];

      if (!self->is_term_used[id])
        continue;
      add_number (open_array (json), id);
      add_number (json, term->kind);
      add_text (json, flg_profile_get_string (self->profile, term->head));
      open_array (json);
      for (guint i = term->first_child; i < term->first_child + term->n_children; i++)
        {
          self->is_term_used[terms->children[i]] = TRUE;
          add_number (json, terms->children[i]);
        }
      close_array (json);
      close_array (json);
    }
}

static gboolean
is_mostly_quiet (const FlgTally *tally, FlgSwatch swatch)
{
  double lead = 0;

  for (guint tint = 0; swatch < FLG_SWATCH_RAMP && tint < FLG_N_TINTS; tint++)
    lead += tally->quiet[swatch + tint] - tally->strong[swatch + tint];
  return lead > 0;
}

static void
add_legend (Emitter *self)
{
  g_autoptr (GPtrArray) entries = flg_legend_list (self->colors, &self->tally);
  GString *json = self->lists[LEGEND];

  for (guint i = 0; i < entries->len; i++)
    {
      const FlgLegendEntry *entry = entries->pdata[i];

      /* The page names flags on hover, and draws no marks. */
      if (entry->mark != 0
          && (entry->swatch == FLG_SWATCH_UNCHANGED
              || entry->swatch == flg_swatch_for_hue (FLG_HUE_NEUTRAL, 0)))
        continue;

      add_text (open_array (json), entry->text);
      open_array (json);
      for (FlgHue hue = 0; entry->every_hue && hue < FLG_N_LIGHT_HUES; hue++)
        add_number (json, flg_swatch_for_hue (hue, 0));
      if (!entry->every_hue)
        add_number (json, get_ink (entry->swatch, is_mostly_quiet (&self->tally, entry->swatch)));
      close_array (json);
      close_array (json);
    }
}

static void
add_inks (GString *json, const FlgInk *inks)
{
  for (FlgSwatch swatch = 0; swatch < FLG_N_SWATCHES; swatch++)
    g_string_append_printf (next (json), "[\"#%06x\",\"#%06x\",\"#%06x\"]", inks[swatch].fill,
                            inks[swatch].text, inks[swatch].dim_text);
}

static void
add_palette (Emitter *self, const FlgPalette *palette)
{
  GString *json = next (self->lists[PALETTES]);

  g_string_append_printf (json,
                          "{\"page\":{\"background\":\"#%06x\",\"text\":\"#%06x\","
                          "\"dim\":\"#%06x\",\"card\":\"#%06x\",\"accent\":\"#%06x\"},\"inks\":[",
                          palette->background, palette->text, palette->dim_text, palette->card,
                          palette->accent);
  add_inks (json, palette->inks);
  add_inks (json, palette->quiet_inks);
  g_string_append (json, "],\"faded\":[");
  add_inks (json, palette->faded_inks);
  g_string_append (json, "]}");
}

GString *
flg_web_data_format (const FlgColors *colors, const guint8 *is_kept, guint max_rows,
                     gboolean icicle)
{
  FlgTree *tree = colors->tree;
  const FlgProfile *profile = tree->profile;
  const FlgKeys *methods = &profile->keys[MAX (tree->level, FLG_LEVEL_METHOD)];
  g_autoptr (GHashTable) fact_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) name_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree FlgId *name_of_key = flg_ids_new (profile->keys[tree->level].n_keys);
  g_autofree guint8 *is_term_used = g_new0 (guint8, profile->terms.n_rows);
  g_autofree guint8 *is_method_listed = g_new0 (guint8, methods->n_keys);
  Emitter self = {
    .tree = tree,
    .profile = profile,
    .colors = colors,
    .methods = methods,
    .fact_ids = fact_ids,
    .name_ids = name_ids,
    .name_of_key = name_of_key,
    .is_term_used = is_term_used,
    .is_method_listed = is_method_listed,
  };
  GString *json = g_string_new (NULL);

  for (List list = 0; list < N_LISTS; list++)
    self.lists[list] = g_string_new (NULL);

  add_boxes (&self, is_kept);
  add_rankings (&self, max_rows);
  if (profile->has_signatures && !(profile->traits & FLG_TRAIT_UNTIMED_SIGNATURES))
    add_signatures (&self);
  add_terms (&self);
  add_legend (&self);
  add_palette (&self, flg_palette_get (FLG_LOOK_LIGHT));
  add_palette (&self, flg_palette_get (FLG_LOOK_DARK));

  g_string_printf (
      json, "{\"icicle\":%s,\"weight\":%" G_GINT64_FORMAT ",\"matchInk\":%d,\"maxTermLength\":%d",
      icicle || flg_tree_has_lanes (tree) ? "true" : "false", tree->forest->weight,
      FLG_SWATCH_MATCH, FLG_MAX_TERM_LENGTH);
  for (List list = 0; list < N_LISTS; list++)
    {
      g_string_append_printf (json, ",\"%s\":[%s]", list_names[list], self.lists[list]->str);
      g_string_free (self.lists[list], TRUE);
    }
  return g_string_append_c (json, '}');
}
