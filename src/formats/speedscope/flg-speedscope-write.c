/* Writes speedscope's JSON: a sampled profile for each thread. */

#include "config.h"

#include "flg-collapsed-stacks.h"
#include "flg-weight.h"
#include "flg-writers.h"

static void
put (FlgOutput *output, const char *text)
{
  flg_output_write (output, text, -1);
}

static void
put_weight (FlgOutput *output, const FlgCollapsedStacks *collapsed, gint64 weight)
{
  g_autofree char *text = flg_weight_format_exact (collapsed->metric, weight);

  put (output, text);
}

static void
put_frames (FlgOutput *output, const FlgCollapsedStacks *collapsed)
{
  for (guint i = 0; i < collapsed->names->len; i++)
    {
      FlgPlace place = flg_profile_get_place (
          collapsed->profile, g_array_index (collapsed->frames, FlgId, i), FLG_LEVEL_METHOD);

      put (output, i > 0 ? ",\n{\"name\":" : "\n{\"name\":");
      flg_output_write_json_text (output, collapsed->names->pdata[i]);
      if (place.file != NULL)
        {
          put (output, ",\"file\":");
          flg_output_write_json_text (output, place.file);
        }
      if (place.line != 0)
        {
          put (output, ",\"line\":");
          flg_output_write_integer (output, place.line);
        }
      put (output, "}");
    }
}

typedef struct
{
  FlgOutput *output;
  FlgCollapsedStacks collapsed;
  guint n_written;
} Writer;

static void
put_stack (Writer *self, guint sample)
{
  const GArray *names = flg_collapsed_stacks_walk (
      &self->collapsed,
      self->collapsed.path_of_stack[self->collapsed.profile->samples.stack[sample]]);

  put (self->output, "[");
  for (guint i = names->len; i-- > 0;)
    {
      flg_output_write_integer (self->output, g_array_index (names, FlgId, i));
      put (self->output, i > 0 ? "," : "]");
    }
}

static void
put_thread (FlgId thread, const FlgId *samples, guint n_samples, gpointer data)
{
  static const char *const units[] = {
    [FLG_UNIT_COUNT] = "none", [FLG_UNIT_NANOSECONDS] = "nanoseconds", [FLG_UNIT_BYTES] = "bytes"
  };
  Writer *self = data;
  FlgOutput *output = self->output;
  const FlgProfile *profile = self->collapsed.profile;
  FlgId name = self->collapsed.metric->name;
  gint64 total = 0;

  if (n_samples == 0)
    return;
  if (thread != FLG_NONE)
    name = profile->specializations[profile->frames[profile->threads[thread].frame].specialization]
               .name;

  put (output, self->n_written++ > 0 ? ",\n{\"type\":\"sampled\",\"name\":"
                                     : "\n{\"type\":\"sampled\",\"name\":");
  flg_output_write_json_text (output, flg_profile_get_string (profile, name));
  put (output, ",\"unit\":");
  flg_output_write_json_text (output, units[self->collapsed.metric->unit]);

  put (output, ",\"samples\":[");
  for (guint i = 0; i < n_samples; i++)
    {
      put (output, i > 0 ? "," : "");
      put_stack (self, samples != NULL ? samples[i] : i);
    }

  put (output, "],\"weights\":[");
  for (guint i = 0; i < n_samples; i++)
    {
      gint64 weight = self->collapsed.weights[samples != NULL ? samples[i] : i];

      put (output, i > 0 ? "," : "");
      put_weight (output, &self->collapsed, weight);
      total += weight;
    }

  put (output, "],\"startValue\":0,\"endValue\":");
  put_weight (output, &self->collapsed, total);
  put (output, "}");
}

void
flg_write_speedscope (const FlgProfile *profile, FlgOutput *output)
{
  Writer writer = { output };

  flg_collapsed_stacks_init (&writer.collapsed, profile, FLG_LEVEL_SPECIALIZATION);
  put (output, "{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\",\n"
               "\"exporter\":\"flameglass@" PACKAGE_VERSION "\",\n\"shared\":{\"frames\":[");
  put_frames (output, &writer.collapsed);
  put (output, "]},\n\"profiles\":[");
  flg_profile_foreach_thread (profile, put_thread, &writer);
  put (output, "]}\n");
  flg_collapsed_stacks_clear (&writer.collapsed);
}
