#include "config.h"

#include "flg-web-page.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-caption.h"
#include "flg-view-text.h"
#include "flg-web-data.h"
#include "flg-web-resources.h"
#include "flg-weight.h"

#define RESOURCE_FOLDER "/org/flameglass/Flameglass/web/"

#define MAX_PAGE_BYTES 2000000
#define MAX_BOXES 100000 /* as the script visits each for every frame that it draws */
#define MAX_ROWS 50

/* Each further try aims a little below the limit, as the size is not linear in the boxes. */
#define SHRINK_MARGIN 0.95

/* The fixed texts of page.html. */
static const struct
{
  const char *name, *text;
} words[] = {
  { "back", N_ ("Back") },
  { "search", N_ ("Search") },
  { "theme", N_ ("Light or dark colors") },
  { "graph", N_ ("Flame graph") },
  { "table", N_ ("Top Methods") },
  { "signatures", N_ ("Its heaviest signatures, by self weight") },
  { "empty", N_ ("Nothing in this view has any weight") },
  { "no-script", N_ ("This page needs JavaScript, and a browser from 2023 or later.") },
  { "keys", N_ ("In the graph, the arrow keys select and Enter zooms in. Backspace goes back, "
                "Escape shows all, and / searches.") },
};

/* A caller comes before the callees that are as wide. */
static GArray *
list_widest_first (FlgTree *tree)
{
  GArray *nodes = g_array_sized_new (FALSE, FALSE, sizeof (FlgId), tree->n_nodes);

  for (FlgId node = 0; node < tree->n_nodes; node++)
    g_array_append_val (nodes, node);
  flg_layout_sort_widest_first (tree, nodes);
  return nodes;
}

/* As Base64 holds no markup, no name can end the element that it lies in. */
static char *
pack (const GString *json, GCancellable *cancellable, GError **error)
{
  g_autoptr (GZlibCompressor) zlib = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1);
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, G_CONVERTER (zlib));
  GMemoryOutputStream *packed = G_MEMORY_OUTPUT_STREAM (memory);

  if (!g_output_stream_write_all (stream, json->str, json->len, NULL, cancellable, error)
      || !g_output_stream_close (stream, cancellable, error))
    return NULL;
  return g_base64_encode (g_memory_output_stream_get_data (packed),
                          g_memory_output_stream_get_data_size (packed));
}

static char *
dup_resource (const char *name)
{
  g_autofree char *path = g_strconcat (RESOURCE_FOLDER, name, NULL);
  g_autoptr (GBytes) bytes = g_resource_lookup_data (flg_web_get_resource (), path, 0, NULL);

  return g_strdup (g_bytes_get_data (bytes, NULL));
}

static void
set_markup (GHashTable *fields, const char *name, char *markup)
{
  g_hash_table_insert (fields, (gpointer) name, markup);
}

static char *
escape (const char *text)
{
  g_autofree char *plain = flg_caption_make_plain (text != NULL ? text : "");

  return g_markup_escape_text (plain, -1);
}

static void
set_text (GHashTable *fields, const char *name, const char *text)
{
  set_markup (fields, name, escape (text));
}

static void
append_notes (GString *html, const GPtrArray *texts)
{
  for (guint i = 0; i < texts->len; i++)
    {
      g_autofree char *text = escape (texts->pdata[i]);

      g_string_append_printf (html, "<p class=\"note\">%s</p>", text);
    }
}

static void
set_hints (GHashTable *fields, const FlgTree *tree)
{
  gboolean hides_signatures =
      tree->level > FLG_LEVEL_SPECIALIZATION && tree->profile->has_signatures;

  set_text (fields, "hint",
            tree->n_lanes > 1 ? _ (
                "Each lane shows only its first levels. Click or tap its name to see all of them, "
                "or a box to zoom in.")
                              : _ ("Click or tap a box to zoom in and see its full name."));
  set_text (fields, "no-matches",
            hides_signatures
                ? _ ("No matches. The boxes merge signatures, so types are not searched.")
                : _ ("No matches"));
}

static void
set_heading (GHashTable *fields, FlgTree *tree, const FlgImageOptions *options,
             const char *source_name)
{
  const char *title = options->title != NULL ? options->title : source_name;
  g_autofree char *caption = flg_caption_describe (tree, NULL, tree->extent, 0);
  g_autofree char *scope = flg_view_text_describe (tree->forest);
  GString *warnings = g_string_new (NULL);

  set_text (fields, "title", *title != '\0' ? title : _ ("Flame graph"));
  set_text (fields, "heading", title);
  set_text (fields, "subtitle", options->subtitle);
  set_text (fields, "caption", caption);
  set_text (fields, "scope", scope);

  /* Whoever gets the page never saw them on a terminal. */
  append_notes (warnings, tree->profile->warnings);
  append_notes (warnings, tree->warnings);
  set_markup (fields, "warnings", g_string_free (warnings, FALSE));
}

static void
set_pruning (GHashTable *fields, const FlgTree *tree, guint n_kept)
{
  g_autofree char *limit =
      flg_weight_format (&(FlgMetric){ .unit = FLG_UNIT_BYTES }, MAX_PAGE_BYTES);
  g_autofree char *kept = flg_weight_format_count (n_kept);
  g_autofree char *all = flg_weight_format_count (tree->n_nodes);
  /* Translators: a size such as “2.00 MB”, and two large numbers */
  g_autofree char *note = g_strdup_printf (_ ("To stay quick and under %s, this page has only the "
                                              "widest %s of %s boxes. Their figures and the table "
                                              "count all of them."),
                                           limit, kept, all);
  gboolean is_pruned = n_kept < tree->n_nodes;

  set_text (fields, "pruning", is_pruned ? note : NULL);
  set_text (fields, "matches",
            /* Translators: keep {count} and {share}, which become a number and a percentage */
            is_pruned ? _ ("Matches on this page: {count}, holding {share}")
                      /* Translators: keep {count} and {share} as they are */
                      : _ ("Matches: {count}, holding {share}"));
}

static gboolean
append_field (const GMatchInfo *match, GString *out, gpointer fields)
{
  g_autofree char *name = g_match_info_fetch (match, 1);

  g_string_append (out, g_hash_table_lookup (fields, name));
  return FALSE;
}

/* In one pass, so that a title may itself hold `{{data}}`. */
static char *
fill_in (GHashTable *fields, GError **error)
{
  g_autoptr (GRegex) field = g_regex_new ("{{([a-z-]+)}}", 0, 0, NULL);
  g_autofree char *html = dup_resource ("page.html");

  return g_regex_replace_eval (field, html, -1, 0, 0, append_field, fields, error);
}

static char *
format_data (const FlgColors *colors, const GArray *widest, guint n_kept, gboolean icicle,
             GCancellable *cancellable, GError **error)
{
  g_autofree guint8 *is_kept = g_new0 (guint8, widest->len);
  guint max_rows = n_kept < widest->len ? MIN (n_kept, MAX_ROWS) : MAX_ROWS;
  g_autoptr (GString) json = NULL;

  for (guint i = 0; i < n_kept; i++)
    is_kept[g_array_index (widest, FlgId, i)] = TRUE;
  json = flg_web_data_format (colors, is_kept, max_rows, icicle);
  return pack (json, cancellable, error);
}

char *
flg_web_page_format (FlgTree *tree, const FlgImageOptions *options, const char *source_name,
                     GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) fields = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_autoptr (FlgColors) colors = flg_colors_new (tree, options->color);
  g_autoptr (GArray) widest = list_widest_first (tree);
  guint n_kept = MIN (tree->n_nodes, MAX_BOXES);

  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    set_text (fields, words[i].name, _ (words[i].text));
  /* Translators: the tag of your language in HTML, such as “de” or “pt-BR” */
  set_text (fields, "language", C_ ("language tag", "en"));
  set_text (fields, "legend", colors->title);
  set_markup (fields, "style", dup_resource ("page.css"));
  set_markup (fields, "script", dup_resource ("page.js"));
  set_heading (fields, tree, options, source_name);
  set_hints (fields, tree);

  for (;;)
    {
      char *data = format_data (colors, widest, n_kept, options->icicle, cancellable, error);
      g_autofree char *html = NULL;

      if (data == NULL)
        return NULL;
      set_markup (fields, "data", data);
      set_pruning (fields, tree, n_kept);
      html = fill_in (fields, error);
      if (html == NULL || strlen (html) < MAX_PAGE_BYTES)
        return g_steal_pointer (&html);

      n_kept = (guint) (SHRINK_MARGIN * n_kept * MAX_PAGE_BYTES / (double) strlen (html));
      if (n_kept == 0)
        {
          flg_fail (error, FLG_ERROR_INVALID,
                    _ ("%s: its names are too long for a web page; try --group function"),
                    source_name);
          return NULL;
        }
    }
}
