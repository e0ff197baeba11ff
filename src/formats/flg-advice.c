/* Files that people try to open and no reader takes, with what to do about each. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-format.h"
#include "flg-json.h"
#include "flg-protobuf.h"
#include "folded/flg-folded.h"

#define MAGIC(text)                                                                                \
  {                                                                                                \
    (text), sizeof (text) - 1                                                                      \
  }
#define TAR_MAGIC_OFFSET 257
#define MAX_HEADING_LINE 200
#define PERFETTO_PACKET_TAG 0x0a

static const char legacy_pprof[] =
    N_ ("this is one of pprof’s legacy formats; convert it with “pprof -proto PROGRAM FILE”");
static const char drawing[] =
    N_ ("this is a picture, which does not hold the samples; open the file that it was made from");
static const char web_page[] =
    N_ ("this is a web page; if a profiler wrote it, ask that for folded stacks or speedscope");
static const char jslb[] =
    N_ ("this is the Firefox Profiler’s binary format; save the profile as JSON instead");
static const char perfetto[] =
    N_ ("this is a Perfetto trace; convert it with “traceconv json FILE trace.json”");
static const char gprof[] = N_ ("gprof’s profiles cannot be read; record the program with “perf "
                                "record -g” or “valgrind --tool=callgrind”");
static const char heap_snapshot[] =
    N_ ("this is a heap snapshot, which holds objects and no "
        "stacks; open it in the Memory panel of Chromium’s DevTools");
static const char perf_report[] = N_ ("this is the summary that “perf report” prints; open "
                                      "perf.data itself, or the output of “perf script”");
static const char simpleperf_report[] =
    N_ ("this is the summary that simpleperf prints; convert the recording with its "
        "“gecko_profile_generator.py -i perf.data”");
static const char instruments[] =
    N_ ("this is a call tree from Instruments; open it in speedscope, and export it from there");
static const char art_trace[] = N_ ("this is an ART method trace from Android; load it in the "
                                    "Firefox Profiler, and download it from there");
static const char stackprof[] =
    N_ ("this is a stackprof profile; convert it with “stackprof --stackcollapse FILE”, or with "
        "“--callgrind” if it was not recorded with “raw: true”");
static const char vtune[] = N_ ("this is a VTune report; save the top-down report as CSV, and "
                                "convert it with “inferno-collapse-vtune FILE”");
static const char massif[] =
    N_ ("this is from Valgrind’s Massif; run that with “--xtree-memory=full”, and open the "
        "xtmemory.kcg file that it then writes");

typedef struct
{
  FlgSlice magic;
  const char *advice;
} Sign;

static const Sign magic_numbers[] = {
  /* A CPU profile starts with the words 0, 3 and 0, in either size and byte order. */
  { MAGIC ("\0\0\0\0\3\0\0\0\0\0\0\0"), legacy_pprof },
  { MAGIC ("\0\0\0\0\0\0\0\3\0\0\0\0"), legacy_pprof },
  { MAGIC ("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0"), legacy_pprof },
  { MAGIC ("\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\3"), legacy_pprof },
  { MAGIC ("heap profile: "), legacy_pprof },
  { MAGIC ("goroutine profile: "), legacy_pprof },
  { MAGIC ("threadcreate profile: "), legacy_pprof },
  { MAGIC ("--- contention"), legacy_pprof },
  { MAGIC ("--- heapz"), legacy_pprof },
  { MAGIC ("--- mutex:"), legacy_pprof },
  { MAGIC ("--- threadz"), legacy_pprof },
  { MAGIC ("7JL"), N_ ("only Julia can read its own serialization; save the profile with PProf.jl "
                       "or as .jlprof") },
  { MAGIC ("HDF5-based Julia Data Format"),
    N_ ("only Julia can read JLD2 files; save the profile with PProf.jl or as .jlprof") },
  { MAGIC ("\xdc\xdfJSLB"), jslb },
  { MAGIC ("FLR\0"), N_ ("this is a Java Flight Recorder file; convert it with async-profiler’s "
                         "“jfrconv -o collapsed FILE stacks.folded”") },
  { MAGIC ("JAVA PROFILE 1."),
    N_ ("this is a Java heap dump, which holds objects and no samples; open it in VisualVM") },
  { MAGIC ("*version\n"), art_trace },
  { MAGIC ("SLOW\361\0"), art_trace },
  { MAGIC ("SLOW\362\0"), art_trace },
  { MAGIC ("SLOW\363\0"), art_trace },
  { MAGIC ("SIMPLEPERF\1\0"), N_ ("this is a simpleperf trace; load it in the Firefox Profiler, "
                                  "and download it from there") },
  { MAGIC ("Nettrace"), N_ ("this is a .NET trace; convert it with “dotnet-trace convert --format "
                            "Speedscope FILE”") },
  { MAGIC ("gmon\1\0\0\0"), gprof },
  { MAGIC ("gmon\0\0\0\1"), gprof },
  { MAGIC ("Flat profile:"), gprof },
  { MAGIC ("v8-version,"), N_ ("this is a V8 log; record with “node --cpu-prof” instead") },
  { MAGIC ("\177ELF"), N_ ("this is a program or a core dump; to profile a program, run it under "
                           "“perf record -g”") },
  { MAGIC ("\x89PNG"), drawing },
  { MAGIC ("%PDF-"), drawing },
  { MAGIC ("PK\3\4"), N_ ("this is a zip archive; unpack it with “unzip FILE”") },
  { MAGIC ("7z\xbc\xaf"), N_ ("this is a 7-Zip archive; unpack it with “7z x FILE”") },
  { MAGIC ("\3757zXZ"), N_ ("xz compression cannot be read; unpack the file with “unxz FILE”") },
  { MAGIC ("\4\x22\x4d\x18"),
    N_ ("LZ4 compression cannot be read; unpack the file with “unlz4 FILE”") },
#if !HAVE_ZSTD
  { MAGIC ("\x28\xb5\x2f\xfd"),
    N_ ("this build of Flameglass cannot read zstd; unpack the file with “unzstd FILE”") },
#endif
};

/* How a line near the top of a report starts. Some reports could pass for folded stacks, but no
 * heading has a semicolon. */
static const Sign headings[] = {
  { MAGIC ("# ........  "), perf_report },
  { MAGIC ("Overhead  Command"), perf_report },
  { MAGIC ("Cmdline: /system/bin/simpleperf "), simpleperf_report },
  { MAGIC ("Cmdline: /data/local/tmp/simpleperf "), simpleperf_report },
  { MAGIC ("Analysis of sampling "),
    N_ ("this is a report of macOS’s sample; convert it with “inferno-collapse-sample FILE”") },
  { MAGIC ("<trace-query-result"),
    N_ ("this is an export of xctrace; convert it with “inferno-collapse-xctrace FILE”") },
  { MAGIC ("Weight\tSelf Weight\t"), instruments },
  { MAGIC ("Running Time\tSelf"), instruments },
  { MAGIC ("Bytes Used\tCount\t"), instruments },
  { MAGIC ("Function Stack,"), vtune },
  { MAGIC ("Function Stack\t"), vtune },
  { MAGIC ("Function Stack  "), vtune },
  { MAGIC ("Function,CPU Time"), vtune },
  { MAGIC ("time_unit: "), massif },
  { MAGIC ("Massif arguments: "), massif },
  { MAGIC ("COST CENTRE "),
    N_ ("this is a GHC profile; convert it with “inferno-collapse-ghcprof FILE”") },
  { MAGIC ("Level,Function Name,"),
    N_ ("this is a call tree from Visual Studio; convert it with “inferno-collapse-vsprof FILE”") },
};

/* The keys by which a JSON object is known. */
static const Sign json_keys[] = {
  { MAGIC ("snapshot"), heap_snapshot },
  { MAGIC ("trace_function_infos"), heap_snapshot },
  { MAGIC ("missed_samples"), stackprof },
  { MAGIC ("dhatFileVersion"),
    N_ ("this is a DHAT profile; load it in the Firefox Profiler, and download it from there") },
  { MAGIC ("rts_arguments"),
    N_ ("this is a GHC profile; open it in speedscope, and export it from there") },
  { MAGIC ("recording"),
    N_ ("this is a Safari recording; open it in speedscope, and export it from there") },
  { MAGIC ("string_table"),
    N_ ("these are the names for a samply profile; open the profile that lies beside this file") },
  { MAGIC ("flamebearer"), N_ ("this is Pyroscope’s own JSON; export the profile as pprof") },
  { MAGIC ("root_frame"),
    N_ ("this is pyinstrument’s own JSON; run it with “--renderer speedscope”") },
};

static gboolean
has_at (const FlgHead *head, gsize offset, FlgSlice magic)
{
  return head->bytes.size >= offset + magic.size
         && memcmp (head->bytes.data + offset, magic.data, magic.size) == 0;
}

/* A folded stack may start with `<` too, but not with one of these. */
static const char *
find_markup_advice (const FlgHead *head)
{
  g_autofree char *start = g_ascii_strdown (head->bytes.data, MIN (head->bytes.size, 1024));

  g_strchug (start);
  if (g_str_has_prefix (start, "<!doctype html") || g_str_has_prefix (start, "<html"))
    return flg_format_profilecanvas.sniff (head) ? NULL : web_page;
  if (g_str_has_prefix (start, "<svg ") || g_str_has_prefix (start, "<!doctype svg")
      || (g_str_has_prefix (start, "<?xml") && strstr (start, "<svg") != NULL))
    return drawing;
  return NULL;
}

static const char *
find_heading_advice (FlgHead head)
{
  FlgSlice line;

  for (guint n_lines = 0; n_lines < MAX_HEADING_LINE && flg_head_take_line (&head, &line);
       n_lines++)
    for (guint i = 0; i < G_N_ELEMENTS (headings); i++)
      if (flg_slice_has_prefix (line, headings[i].magic.data)
          && memchr (line.data, ';', line.size) == NULL)
        return headings[i].advice;
  return NULL;
}

static const char *
find_advice (const FlgHead *head)
{
  const char *advice;

  for (guint i = 0; i < G_N_ELEMENTS (magic_numbers); i++)
    if (has_at (head, 0, magic_numbers[i].magic))
      return magic_numbers[i].advice;

  if (has_at (head, 0, (FlgSlice) MAGIC ("BZh")) && has_at (head, 4, (FlgSlice) MAGIC ("1AY&SY")))
    return N_ ("bzip2 compression cannot be read; unpack the file with “bunzip2 FILE”");
  if (has_at (head, TAR_MAGIC_OFFSET, (FlgSlice) MAGIC ("ustar\0"))
      || has_at (head, TAR_MAGIC_OFFSET, (FlgSlice) MAGIC ("ustar  \0")))
    return N_ ("this is a tar archive; unpack it with “tar xf FILE”");

  /* Ruby's Marshal, of a hash whose first key is :version */
  if (has_at (head, 0, (FlgSlice) MAGIC ("\4\b{"))
      && has_at (head, 4, (FlgSlice) MAGIC (":\fversion")))
    return stackprof;

  advice = find_markup_advice (head);
  return advice != NULL || flg_folded_is_marked (head) ? advice : find_heading_advice (*head);
}

const char *
flg_format_find_advice (const FlgHead *head)
{
  const char *advice = find_advice (head);

  return advice != NULL ? _ (advice) : NULL;
}

/* A protobuf that is nothing but field 1, again and again. */
static gboolean
is_perfetto (const FlgHead *head)
{
  FlgProtobuf trace = { head->bytes };
  FlgProtobufField packet;
  guint n_packets = 0;

  for (; trace.rest.size > 0 && !trace.broken; n_packets++)
    {
      if (trace.rest.data[0] != PERFETTO_PACKET_TAG)
        return FALSE;
      flg_protobuf_read_field (&trace, &packet);
    }
  return n_packets > 1 && !(trace.broken && head->is_whole);
}

static const char *
find_json_advice (const FlgHead *head)
{
  g_autoptr (GError) fault = NULL;
  g_auto (FlgJson) json;
  FlgSlice key;

  flg_json_init_head (&json, head);
  if (flg_json_get_offset (&json) > 0)
    return NULL;

  if (flg_json_peek (&json) == FLG_JSON_ARRAY)
    flg_json_skip (&json);
  else
    for (flg_json_enter_object (&json); flg_json_next_member (&json, &key);)
      for (guint i = 0; i < G_N_ELEMENTS (json_keys); i++)
        if (flg_json_equals (key, json_keys[i].magic.data))
          return json_keys[i].advice;

  if (!flg_json_finish (&json, &fault) && (head->is_whole || fault->code != FLG_ERROR_TRUNCATED))
    return NULL;
  return N_ ("this is JSON, but not a profile in a known format (speedscope, trace events, "
             ".cpuprofile, Gecko, Firefox, .flameglass)");
}

const char *
flg_format_guess_advice (const FlgHead *head)
{
  const char *advice = is_perfetto (head) ? perfetto : find_json_advice (head);

  return advice != NULL ? _ (advice) : NULL;
}
