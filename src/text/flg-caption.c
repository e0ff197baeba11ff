#include "config.h"

#include "flg-caption.h"

#include <glib/gi18n.h>

#include "flg-change-text.h"
#include "flg-comparison.h"
#include "flg-lane-text.h"
#include "flg-wait-text.h"
#include "flg-weight.h"

/* With ROOT in view, the total is more than inference. */
static gboolean
shows_inference (const FlgTree *tree)
{
  for (FlgId root = 0; root < tree->n_nodes; root = tree->end[root])
    if (tree->flags[root] & FLG_FLAG_ROOT)
      return FALSE;
  return flg_forest_is_inference (tree->forest);
}

double
flg_caption_measure_gaps (const FlgTree *tree)
{
  gint64 covered = 0;

  /* The gaps of lanes are what lines them up. */
  if (flg_tree_has_lanes (tree))
    return 0;
  for (FlgId root = 0; root < tree->n_nodes; root = tree->end[root])
    covered += tree->width[root];
  return (double) (tree->extent - covered) / (double) MAX (tree->extent, 1);
}

char *
flg_caption_describe_total (const FlgTree *tree)
{
  g_autofree char *weight = flg_weight_format (tree->metric, tree->forest->weight);
  FlgPhase phase = flg_wait_find_phase (tree->profile->wait, tree->forest->metric_index);

  if (phase == FLG_PHASE_LOAD)
    /* Translators: %s is a time */
    return g_strdup_printf (_ ("%s of loading"), weight);
  if (phase == FLG_PHASE_INIT)
    /* Translators: %s is a time */
    return g_strdup_printf (_ ("%s of initialization"), weight);
  if (phase == FLG_PHASE_CODEGEN)
    /* Translators: %s is a time */
    return g_strdup_printf (_ ("%s of code generation"), weight);
  if (shows_inference (tree) && flg_metric_is_timer (tree->profile, tree->forest->metric_index))
    /* Translators: %s is a time */
    return g_strdup_printf (_ ("%s on the inference timer"), weight);
  if (shows_inference (tree))
    /* Translators: %s is a time */
    return g_strdup_printf (_ ("%s of inference"), weight);
  /* Translators: a metric's name and its total, such as “Total cpu: 3.2 s” */
  return g_strdup_printf (_ ("Total %s: %s"), flg_metric_get_noun (tree->profile, tree->metric),
                          weight);
}

char *
flg_caption_describe_change (const FlgForest *forest)
{
  g_autofree char *change = flg_weight_format_change (
      forest->metric, forest->weight - flg_forest_scale_base (forest, forest->base->weight));

  /* Translators: a change such as “+1.2 s”, and a file */
  return g_strdup_printf (forest->view->normalize ? _ ("%s against %s, normalized")
                                                  : _ ("%s against %s"),
                          change, forest->profile->base_name);
}

char *
flg_caption_describe_outside_mine (const FlgForest *forest)
{
  g_autofree char *weight = flg_weight_format (forest->metric, forest->weight_outside_mine);

  if (forest->weight_outside_mine == 0)
    return NULL;
  /* Translators: %s is a weight such as “12 ms” */
  return g_strdup_printf (_ ("%s outside my code left out"), weight);
}

static void
add_comparison (GPtrArray *parts, const FlgTree *tree)
{
  g_autofree char *vanished = flg_weight_format (tree->metric, tree->comparison->vanished);

  g_ptr_array_add (parts, flg_caption_describe_change (tree->forest));
  if (tree->comparison->vanished != 0)
    /* Translators: %s is a weight such as “12 ms” */
    g_ptr_array_add (parts, g_strdup_printf (_ ("%s in stacks that are gone"), vanished));
}

static const char *
describe_order (const FlgTree *tree)
{
  if (tree->break_width > 0)
    return shows_inference (tree) ? _ ("in time order, with a break where no inference ran")
                                  : _ ("in time order, with a break for what is not shown");
  if (tree->view->order == FLG_ORDER_TIME && flg_caption_measure_gaps (tree) > 0)
    return shows_inference (tree) ? _ ("in time order, with gaps where no inference ran")
                                  : _ ("in time order, with gaps for what is not shown");
  if (tree->view->order == FLG_ORDER_TIME && tree->view->gaps == FLG_HIDE && shows_inference (tree))
    return _ ("in time order, with the gaps closed");
  if (tree->view->order == FLG_ORDER_TIME)
    return _ ("in time order");
  return tree->view->order == FLG_ORDER_WEIGHT ? _ ("heaviest first") : _ ("in order of name");
}

static char *
describe_lanes (const FlgTree *tree)
{
  g_autofree char *count = flg_lane_text_count (tree, tree->n_lanes);

  if (tree->n_lanes == 1)
    return g_strdup (describe_order (tree));
  /* Translators: %s is such as “4 threads” */
  return g_strdup_printf (tree->clock != FLG_CLOCK_NONE
                              ? _ ("%s on one clock")
                              : _ ("%s in time order, on no common clock"),
                          count);
}

static char *
describe_zoom (const FlgTree *tree, gint64 span)
{
  g_autofree char *weight = flg_lane_text_span (tree, span);
  g_autofree char *share = flg_weight_format_share (
      span, (gint64) flg_tree_position_to_weight (tree, (double) tree->extent));

  /* Translators: a weight such as “12 ms”, and a percentage */
  return g_strdup_printf (_ ("zoomed to %s, %s of the graph"), weight, share);
}

/* Returns NULL if the boxes are those that the profile has anyway. */
static const char *
describe_grouping (const FlgTree *tree)
{
  const FlgKeys *keys = tree->profile->keys;

  if (keys[tree->level].n_keys == keys[FLG_LEVEL_SPECIALIZATION].n_keys)
    return NULL;
  if (tree->level == FLG_LEVEL_LINE)
    return _ ("split by line");
  if (tree->level == FLG_LEVEL_METHOD)
    return _ ("merged by method");
  return tree->level == FLG_LEVEL_FUNCTION ? _ ("merged by function") : _ ("merged by module");
}

static void
add_shape (GPtrArray *parts, const FlgTree *tree, guint n_skipped)
{
  const FlgProfile *base = tree->profile->base;
  guint traits = tree->profile->traits | (base != NULL ? base->traits : 0);

  g_ptr_array_add (parts, flg_tree_has_lanes (tree) ? describe_lanes (tree)
                                                    : g_strdup (describe_order (tree)));
  if (describe_grouping (tree) != NULL)
    g_ptr_array_add (parts, g_strdup (describe_grouping (tree)));
  if (tree->view->invert)
    g_ptr_array_add (parts, g_strdup (_ ("inverted, with callees as roots")));
  if (traits & FLG_TRAIT_ESTIMATED_TREE && tree->metric->kind != FLG_METRIC_LOAD)
    g_ptr_array_add (parts, g_strdup (_ ("the tree is an estimate")));
  if (n_skipped > 0)
    g_ptr_array_add (parts, g_strdup_printf (ngettext ("without the first %u level",
                                                       "without the first %u levels", n_skipped),
                                             n_skipped));
}

char *
flg_caption_describe_pair (const FlgTree *tree, const FlgMatches *before, const FlgMatches *after,
                           guint n_skipped)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  g_ptr_array_add (parts, g_strdup (_ ("Both flame graphs are on one scale")));
  if (tree->forest->is_only_mine)
    g_ptr_array_add (parts, g_strdup (_ ("libraries charged to my code")));
  add_shape (parts, tree, n_skipped);
  if (after != NULL)
    {
      g_autofree char *change = flg_change_describe (
          tree->metric, flg_forest_scale_base (tree->forest, before->weight), after->weight);

      /* Translators: %s is such as “3.48 s → 240 ms (−93%)” */
      g_ptr_array_add (parts, g_strdup_printf (_ ("matches: %s"), change));
    }
  return g_strjoinv (FLG_CAPTION_SEPARATOR, (char **) parts->pdata);
}

char *
flg_caption_describe (const FlgTree *tree, const FlgMatches *matches, gint64 span, guint n_skipped)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  g_ptr_array_add (parts, flg_caption_describe_total (tree));
  if (tree->comparison)
    add_comparison (parts, tree);
  if (tree->forest->is_only_mine)
    g_ptr_array_add (parts, g_strdup (_ ("libraries charged to my code")));
  if (tree->forest->weight_outside_mine != 0)
    g_ptr_array_add (parts, flg_caption_describe_outside_mine (tree->forest));
  add_shape (parts, tree, n_skipped);
  if (matches)
    {
      g_autofree char *share = flg_weight_format_share (matches->weight, tree->forest->weight);

      /* Translators: %s is a percentage */
      g_ptr_array_add (parts, g_strdup_printf (_ ("matches hold %s"), share));
    }
  if (span < tree->extent)
    g_ptr_array_add (parts, describe_zoom (tree, span));
  return g_strjoinv (FLG_CAPTION_SEPARATOR, (char **) parts->pdata);
}

gboolean
flg_caption_is_plain (gunichar c)
{
  return !g_unichar_iscntrl (c) && !(c >= 0x2028 && c <= 0x202e) && !(c >= 0x2066 && c <= 0x2069)
         && (c & 0xfffe) != 0xfffe && !(c >= 0xfdd0 && c <= 0xfdef);
}

char *
flg_caption_make_plain (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *plain = g_string_new (NULL);

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    g_string_append_unichar (plain, flg_caption_is_plain (g_utf8_get_char (p)) ? g_utf8_get_char (p)
                                                                               : ' ');
  return g_string_free (plain, FALSE);
}

char *
flg_caption_shorten (const char *name, guint max_chars)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);

  if (g_utf8_strlen (valid, -1) <= max_chars)
    return g_steal_pointer (&valid);
  *g_utf8_offset_to_pointer (valid, max_chars) = '\0';
  return g_strconcat (valid, "…", NULL);
}

void
flg_caption_append_item (GString *list, const char *name, guint max_chars, const char *figure)
{
  g_autofree char *shortened = flg_caption_shorten (name, max_chars);

  g_string_append_printf (list, "%s%s (%s)", list->len > 0 ? ", " : "", shortened, figure);
}
