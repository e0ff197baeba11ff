/* .cpuprofile, as Node.js and Chromium's developer tools write it. */

#include "flg-json-signs.h"
#include "flg-v8.h"

static gboolean
read_cpuprofile (FlgInput *input, FlgBuilder *builder, GError **error)
{
  FlgMetric time = { flg_builder_add_string (builder, "time", -1), FLG_UNIT_NANOSECONDS,
                     .kind = FLG_METRIC_CPU, .spans_time = TRUE };
  g_autoptr (FlgV8Profile) profile = flg_v8_profile_new ();
  g_auto (FlgV8Frames) frames = { 0 };
  g_auto (FlgJson) json = { 0 };

  flg_v8_frames_init (&frames, builder);
  flg_json_skip_title (input, builder);
  flg_json_init (&json, input);
  flg_v8_profile_read (profile, &json, &frames);

  flg_builder_set_clock (builder, FLG_CLOCK_NANOSECONDS);
  return flg_json_finish (&json, error)
         && flg_v8_profile_build (profile, builder, FLG_NONE,
                                  flg_builder_add_metric (builder, &time), error);
}

static gboolean
sniff_cpuprofile (const FlgHead *head)
{
  static const FlgJsonSign signs[] = {
    { "nodes", { "callFrame" } },
    { "head", { "functionName", "callFrame", "callUID", "hitCount" } },
    { "timeDeltas" },
    { NULL },
  };

  return flg_json_has_sign (head, signs);
}

const FlgFormat flg_format_cpuprofile = { "cpuprofile", sniff_cpuprofile, read_cpuprofile };
