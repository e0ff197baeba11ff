#include "config.h"

#include "flg-filter.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "flg-amount.h"

/* One entry of a list of threads or tasks. */
typedef struct
{
  char *text;
  gboolean is_range;
  guint64 first, last;
  gboolean has_matched;
} Item;

typedef struct
{
  GHashTable *by_text; /* owns the items; a list may be as long as the table it chooses from */
  GPtrArray *in_order, *ranges;
} List;

static gboolean
parse_id (const char *text, guint64 *id)
{
  gboolean is_hex = g_str_has_prefix (text, "0x");

  return g_ascii_string_to_unsigned (text + (is_hex ? 2 : 0), is_hex ? 16 : 10, 0, G_MAXUINT64, id,
                                     NULL);
}

static void
item_free (gpointer item)
{
  g_free (((Item *) item)->text);
  g_free (item);
}

static void
list_add (List *self, const char *text, gboolean is_plain)
{
  g_auto (GStrv) ends = g_strsplit (text, "-", 3);
  Item *item;

  if (*text == '\0' || g_hash_table_contains (self->by_text, text))
    return;

  item = g_new0 (Item, 1);
  item->text = g_strdup (text);
  /* Julia prints a task's id in hexadecimal, which is a range of one here. */
  item->is_range = !is_plain && (g_strv_length (ends) == 2 || g_str_has_prefix (text, "0x"))
                   && parse_id (ends[0], &item->first)
                   && parse_id (ends[g_strv_length (ends) - 1], &item->last);
  g_hash_table_insert (self->by_text, item->text, item);
  g_ptr_array_add (self->in_order, item);
  if (item->is_range)
    g_ptr_array_add (self->ranges, item);
}

static void
list_init (List *self, const char *text)
{
  g_autoptr (GString) item = g_string_new (NULL);
  gboolean has_escape = FALSE;

  *self = (List){ g_hash_table_new_full (g_str_hash, g_str_equal, NULL, item_free),
                  g_ptr_array_new (), g_ptr_array_new () };
  for (const char *p = text; *p != '\0'; p++)
    if (*p == ',')
      {
        list_add (self, g_strstrip (item->str), has_escape);
        g_string_truncate (item, 0);
        has_escape = FALSE;
      }
    else
      {
        has_escape |= *p == '\\';
        p += *p == '\\' && p[1] != '\0';
        g_string_append_c (item, *p);
      }
  list_add (self, g_strstrip (item->str), has_escape);
}

void
flg_filter_append_id (GString *list, const char *id)
{
  for (const char *c = id; *c != '\0'; c++)
    {
      if (strchr (",-\\ ", *c) != NULL)
        g_string_append_c (list, '\\');
      g_string_append_c (list, *c);
    }
}

static gboolean
list_match_text (List *self, const char *text)
{
  Item *item = g_hash_table_lookup (self->by_text, text);

  if (item != NULL)
    item->has_matched = TRUE;
  return item != NULL;
}

static gboolean
list_match_id (List *self, const char *text)
{
  gboolean matches = list_match_text (self, text);
  guint64 id;

  if (!parse_id (text, &id))
    return matches;

  for (guint i = 0; i < self->ranges->len; i++)
    {
      Item *item = g_ptr_array_index (self->ranges, i);

      if (item->first <= id && id <= item->last)
        matches = item->has_matched = TRUE;
    }
  return matches;
}

static void
list_finish (List *self, gboolean holds_tasks, GPtrArray *warnings)
{
  for (guint i = 0; i < self->in_order->len; i++)
    {
      const Item *item = g_ptr_array_index (self->in_order, i);

      if (!item->has_matched)
        g_ptr_array_add (warnings, g_strdup_printf (holds_tasks ? _ ("No task matches “%s”.")
                                                                : _ ("No thread matches “%s”."),
                                                    item->text));
    }
  g_ptr_array_unref (self->ranges);
  g_ptr_array_unref (self->in_order);
  g_hash_table_unref (self->by_text);
}

static guint8 *
choose_threads (const char *text, const FlgProfile *profile, GPtrArray *warnings)
{
  guint8 *chosen = g_new0 (guint8, profile->n_threads + 1);
  List list;

  list_init (&list, text);
  for (guint i = 0; i < profile->n_threads; i++)
    {
      chosen[i] = list_match_id (&list, flg_profile_get_string (profile, profile->threads[i].id));
      chosen[i] |=
          list_match_text (&list, flg_profile_get_string (profile, profile->threads[i].name));
    }
  list_finish (&list, FALSE, warnings);
  return chosen;
}

static guint8 *
choose_tasks (const char *text, const FlgProfile *profile, GPtrArray *warnings)
{
  guint8 *chosen = g_new0 (guint8, profile->n_tasks + 1);
  List list;

  list_init (&list, text);
  for (guint i = 0; i < profile->n_tasks; i++)
    {
      g_autofree char *id = g_strdup_printf ("%" G_GUINT64_FORMAT, profile->tasks[i]);

      chosen[i] = list_match_id (&list, id);
    }
  list_finish (&list, TRUE, warnings);
  return chosen;
}

/* Clears, in @chosen, the chains that lack all the values which @wanted gives the key of @first. */
static void
require_key (guint8 *chosen, const char *first, const GPtrArray *wanted, const FlgProfile *profile,
             GPtrArray *warnings)
{
  gsize length = strcspn (first, "=");
  g_autoptr (GHashTable) unmatched = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) values = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree guint8 *holds = g_new0 (guint8, profile->n_labels + 1);

  for (guint i = 0; i < wanted->len; i++)
    if (strncmp (wanted->pdata[i], first, length + 1) == 0)
      {
        g_hash_table_insert (values, (char *) wanted->pdata[i] + length + 1, wanted->pdata[i]);
        g_hash_table_add (unmatched, wanted->pdata[i]);
      }

  for (FlgId id = 0; id < profile->n_labels; id++)
    {
      const FlgSampleLabel *label = &profile->labels[id];
      const char *key = flg_profile_get_string (profile, label->key);
      const char *match =
          g_hash_table_lookup (values, flg_profile_get_string (profile, label->value));

      holds[id] = match != NULL && strlen (key) == length && strncmp (key, first, length) == 0;
      if (holds[id])
        g_hash_table_remove (unmatched, match);
      holds[id] |= label->previous != FLG_NONE && holds[label->previous];
      chosen[id] &= holds[id];
    }

  for (guint i = 0; i < wanted->len; i++)
    if (g_hash_table_remove (unmatched, wanted->pdata[i]))
      g_ptr_array_add (warnings, g_strdup_printf (_ ("No sample has the label “%s”."),
                                                  (char *) wanted->pdata[i]));
}

static guint8 *
choose_labels (const GPtrArray *wanted, const FlgProfile *profile, GPtrArray *warnings)
{
  guint8 *chosen = g_new0 (guint8, profile->n_labels + 1);
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  memset (chosen, TRUE, profile->n_labels);
  for (guint i = 0; i < wanted->len; i++)
    if (g_hash_table_add (keys, g_strndup (wanted->pdata[i], strcspn (wanted->pdata[i], "="))))
      require_key (chosen, wanted->pdata[i], wanted, profile, warnings);
  return chosen;
}

static gboolean
parse_range (const char *range, FlgAmount ends[2], GError **error)
{
  gboolean is_valid = flg_amount_parse_pair (ends, range);

  /* A bare number could mean any unit, and guessing would be a silent misread. */
  for (guint i = 0; is_valid && i < 2; i++)
    is_valid = ends[i].is_share || ends[i].unit == FLG_UNIT_NANOSECONDS
               || (ends[i].number == 0 && ends[i].unit < 0);
  if (is_valid && ends[1].is_given && ends[0].is_share == ends[1].is_share)
    is_valid = ends[0].number < ends[1].number;

  if (!is_valid)
    g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE,
                 _ ("“%s” is no range; write FROM:TO with units, such as %s or %s"), range,
                 "1.5s:2s", "10%:25%");
  return is_valid;
}

gboolean
flg_filter_check_range (const char *range, GError **error)
{
  FlgAmount ends[2];

  return parse_range (range, ends, error);
}

static gint64
find_time (const FlgAmount *amount, const FlgProfile *profile)
{
  double length = (double) (profile->end_time - profile->start_time);

  return profile->start_time + llround (MIN (flg_amount_resolve (amount, 0, length), length));
}

static gboolean
choose_range (FlgFilter *self, const char *range, const FlgProfile *profile, GPtrArray *warnings,
              GError **error)
{
  FlgAmount ends[2];

  if (!parse_range (range, ends, error))
    return FALSE;
  if (profile->samples.time == NULL)
    {
      g_set_error_literal (error, FLG_ERROR, FLG_ERROR_USAGE,
                           _ ("the file has no timestamps, so it has no range"));
      return FALSE;
    }
  if (profile->clock == FLG_CLOCK_TICKS && (ends[0].unit >= 0 || ends[1].unit >= 0))
    {
      g_set_error (
          error, FLG_ERROR, FLG_ERROR_USAGE,
          _ ("the file does not say how fast its clock ran; give the range in shares, such as %s"),
          "10%:25%");
      return FALSE;
    }

  self->has_range = TRUE;
  self->from = find_time (&ends[0], profile);
  self->to = ends[1].is_given ? find_time (&ends[1], profile) : profile->end_time;
  if (self->from >= self->to)
    g_ptr_array_add (warnings,
                     g_strdup_printf (_ ("No part of the profile lies in the range “%s”."), range));
  return TRUE;
}

static gboolean
is_set (const char *text)
{
  return text != NULL && *text != '\0';
}

gboolean
flg_filter_init (FlgFilter *self, const FlgView *view, const FlgProfile *profile,
                 GPtrArray *warnings, GError **error)
{
  if (is_set (view->threads))
    self->threads = choose_threads (view->threads, profile, warnings);
  if (is_set (view->tasks))
    self->tasks = choose_tasks (view->tasks, profile, warnings);
  if (view->labels->len > 0)
    self->labels = choose_labels (view->labels, profile, warnings);
  return !is_set (view->range) || choose_range (self, view->range, profile, warnings, error);
}

void
flg_filter_clear (FlgFilter *self)
{
  g_clear_pointer (&self->threads, g_free);
  g_clear_pointer (&self->tasks, g_free);
  g_clear_pointer (&self->labels, g_free);
}

static inline gboolean
is_chosen (const guint8 *chosen, const FlgId *column, guint sample)
{
  return chosen == NULL || (column != NULL && column[sample] != FLG_NONE && chosen[column[sample]]);
}

gboolean
flg_filter_admits (const FlgFilter *self, const FlgProfile *profile, const FlgMetric *metric,
                   guint sample, gint64 *weight)
{
  const FlgSamples *samples = &profile->samples;
  gint64 time;

  if (!is_chosen (self->threads, samples->thread, sample)
      || !is_chosen (self->tasks, samples->task, sample)
      || !is_chosen (self->labels, samples->labels, sample))
    return FALSE;
  if (!self->has_range)
    return TRUE;

  time = samples->time[sample];
  if (!metric->spans_time || *weight <= 0)
    return self->from <= time && time < self->to;

  *weight = MIN (time + *weight, self->to) - MAX (time, self->from);
  return *weight > 0;
}
