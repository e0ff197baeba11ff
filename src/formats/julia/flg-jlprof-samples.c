/* The form of .jlprof that holds the profiler's buffer, and then the frames of each address. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-id-map.h"
#include "flg-jlprof.h"
#include "flg-julia-samples.h"

/* Twice the largest buffer that Julia's tools ask for. */
#define MAX_WORDS 200000000

/* From Julia 1.8, these words end a sample. Before, a single zero does. */
enum
{
  META_THREAD,
  META_TASK,
  META_CLOCK,
  META_STATE,
  META_ZERO,
  META_LAST_ZERO,
  META_SIZE
};

enum
{
  STATE_AWAKE = 1,
  STATE_ASLEEP,
  STATE_WALL_TIME,
};

typedef struct
{
  guint first, n_frames;
} Range;

typedef struct
{
  FlgJlprof *file;
  GArray *words;
  FlgIdMap addresses;
  GArray *ranges; /* of @table, for each address */
  GArray *table;  /* FlgJuliaFrame */
  GArray *frames; /* FlgJuliaFrame, of the current sample */
  guint n_unlisted;
} Reader;

static gboolean
read_words (Reader *self, GError **error)
{
  guint64 n_words = flg_jlprof_read_word (self->file);

  if (n_words > MAX_WORDS)
    return flg_fail (error, FLG_ERROR_LIMIT,
                     _ ("the samples are longer than the limit of %d words"), MAX_WORDS);
  for (guint64 i = 0; i < n_words && !self->file->cut_off; i++)
    {
      guint64 word = flg_jlprof_read_word (self->file);

      g_array_append_val (self->words, word);
    }
  return flg_jlprof_check (self->file, error);
}

static gboolean
read_address (Reader *self, GError **error)
{
  FlgJlprof *file = self->file;
  guint64 address = flg_jlprof_read_word (file);
  Range range = { self->table->len, flg_jlprof_read_size (file) };

  file->damaged |= range.n_frames > FLG_MAX_DEPTH || range.first > FLG_MAX_ROWS;
  for (guint i = 0; i < range.n_frames; i++)
    {
      FlgJuliaFrame frame;

      flg_jlprof_read_frame (file);
      if (!flg_jlprof_check (file, error))
        return FALSE;
      frame = flg_julia_frame_make (file->builder, file->function->str, file->path->str, file->line,
                                    file->flags);
      g_array_append_val (self->table, frame);
    }

  if (range.n_frames > 0)
    {
      *flg_id_map_reach (&self->addresses, address) = self->ranges->len;
      g_array_append_val (self->ranges, range);
    }
  return flg_jlprof_check (file, error);
}

static gboolean
read_addresses (Reader *self, GError **error)
{
  for (guint64 n_left = flg_jlprof_read_word (self->file); n_left > 0; n_left--)
    if (!read_address (self, error))
      return FALSE;
  return flg_jlprof_check (self->file, error);
}

/* Zeros alone prove nothing, as a thread or an address can be 0. */
static gboolean
is_metadata (const guint64 *words)
{
  return words[META_ZERO] == 0 && words[META_LAST_ZERO] == 0 && words[META_STATE] >= STATE_AWAKE
         && words[META_STATE] <= STATE_WALL_TIME && words[META_CLOCK] != 0;
}

/* Returns how many addresses the first sample of @words has, or @n_words if it has no end. */
static guint
measure_sample (const guint64 *words, guint n_words, gboolean has_metadata)
{
  guint end_size = has_metadata ? META_SIZE : 1;

  for (guint i = 0; i + end_size <= n_words; i++)
    if (has_metadata ? is_metadata (words + i) : words[i] == 0)
      return i;
  return n_words;
}

static void
look_up_frames (Reader *self, const guint64 *addresses, guint n_addresses)
{
  g_array_set_size (self->frames, 0);
  for (guint i = 0; i < n_addresses && self->frames->len <= FLG_MAX_DEPTH; i++)
    {
      FlgId row = *flg_id_map_reach (&self->addresses, addresses[i]);

      if (row != FLG_NONE)
        {
          Range range = g_array_index (self->ranges, Range, row);

          g_array_append_vals (self->frames,
                               &g_array_index (self->table, FlgJuliaFrame, range.first),
                               range.n_frames);
        }
      else
        {
          FlgJuliaFrame unknown = flg_julia_frame_make (self->file->builder, "", "", 0, 0);

          g_array_append_val (self->frames, unknown);
          self->n_unlisted++;
        }
    }
}

/* @metadata may be NULL. */
static gboolean
add_sample (Reader *self, const guint64 *metadata, GError **error)
{
  FlgBuilder *builder = self->file->builder;
  FlgSample sample = FLG_SAMPLE_INIT;
  gint64 weight = 1;

  flg_julia_sample_set_stack (&sample, builder, self->frames);
  if (metadata != NULL)
    {
      sample.thread = flg_julia_add_thread (builder, metadata[META_THREAD], self->frames);
      sample.task = flg_builder_add_task (builder, metadata[META_TASK]);
      sample.time = (gint64) metadata[META_CLOCK];
      sample.idle |= metadata[META_STATE] == STATE_ASLEEP;
    }
  return flg_builder_add_sample (builder, &sample, &weight, error)
         && flg_input_check (self->file->input, error);
}

static gboolean
add_samples (Reader *self, GError **error)
{
  FlgBuilder *builder = self->file->builder;
  const guint64 *words = (const guint64 *) (gconstpointer) self->words->data;
  guint n_left = self->words->len, size;
  gboolean has_metadata = measure_sample (words, n_left, TRUE) < n_left;

  flg_format_add_metric (builder, "samples", FLG_UNIT_COUNT, FLG_METRIC_CPU);
  if (has_metadata)
    flg_builder_set_clock (builder, FLG_CLOCK_TICKS);

  while ((size = measure_sample (words, n_left, has_metadata)) < n_left)
    {
      look_up_frames (self, words, size);
      if ((has_metadata || size > 0)
          && !add_sample (self, has_metadata ? words + size : NULL, error))
        return FALSE;
      size += has_metadata ? META_SIZE : 1;
      words += size;
      n_left -= size;
    }

  if (n_left > 0)
    flg_builder_warn (builder, _ ("Skipped the last sample, which has no end; the profiler’s "
                                  "buffer may have been full"));
  if (self->n_unlisted > 0)
    flg_builder_warn (builder,
                      ngettext ("%u frame has an address that the file does not name",
                                "%u frames have addresses that the file does not name",
                                self->n_unlisted),
                      self->n_unlisted);
  return TRUE;
}

gboolean
flg_jlprof_read_samples (FlgJlprof *self, GError **error)
{
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_autoptr (GArray) ranges = g_array_new (FALSE, FALSE, sizeof (Range));
  g_autoptr (GArray) table = g_array_new (FALSE, FALSE, sizeof (FlgJuliaFrame));
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (FlgJuliaFrame));
  Reader reader = { self, words, .ranges = ranges, .table = table, .frames = frames };
  gboolean valid;

  flg_id_map_init (&reader.addresses);
  valid = read_words (&reader, error) && read_addresses (&reader, error)
          && add_samples (&reader, error);
  flg_id_map_clear (&reader.addresses);
  return valid;
}
