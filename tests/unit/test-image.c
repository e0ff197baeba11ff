#include <glib/gstdio.h>

#include "flg-facts.h"
#include "flg-image.h"
#include "flg-label.h"
#include "flg-page.h"
#include "flg-ranking.h"
#include "sketch.h"

#define OPAQUE 0xff000000

typedef struct
{
  FlgTree *tree;
  char *folder, *path;
} Fixture;

static void
set_up (Fixture *self, gconstpointer unused)
{
  self->tree = sketch_roots ((SketchNode[]){ { "f(::Vector{Int64})", "A", "a.jl", .self = 6000000 },
                                             { "needle", "A", .self = 1 },
                                             { "z <b>&\n</i>", "B", .self = 4000000 },
                                             { 0 } });
  self->folder = g_dir_make_tmp ("flameglass-XXXXXX", NULL);
  self->path = g_build_filename (self->folder, "graph.png", NULL);
}

static void
tear_down (Fixture *self, gconstpointer unused)
{
  g_remove (self->path);
  g_assert_no_errno (g_rmdir (self->folder));
  g_free (self->path);
  g_free (self->folder);
  g_object_unref (self->tree);
}

static FlgImageOptions *
parse (const char *arguments, GError **error)
{
  g_autoptr (FlgImageOptions) options = flg_image_options_new ();
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autofree char *line = g_strconcat ("test ", arguments, NULL);
  g_auto (GStrv) words = g_strsplit (line, " ", -1);

  g_option_context_add_group (context, flg_image_options_new_group (options));
  return g_option_context_parse_strv (context, &words, error) ? g_steal_pointer (&options) : NULL;
}

static gboolean
save (Fixture *self, const char *arguments, GError **error)
{
  g_autoptr (FlgImageOptions) options = parse (arguments, NULL);
  g_autoptr (FlgImage) image = NULL;

  g_assert_nonnull (options);
  image = flg_image_new (self->tree, options, "name \xff", FLG_IMAGE_PNG, NULL, error);
  return image != NULL
         && g_file_set_contents (self->path, g_bytes_get_data (image->bytes, NULL),
                                 (gssize) g_bytes_get_size (image->bytes), error);
}

static GBytes *
read_file (Fixture *self)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->path);

  return g_file_load_bytes (file, NULL, NULL, NULL);
}

typedef struct
{
  int width, height;
  guint32 corner;
  int n_found, first_y; /* of the pixels with the colour that was asked for */
} Picture;

static Picture
draw (Fixture *self, const char *arguments, FlgRgb color)
{
  cairo_surface_t *surface;
  const guint32 *pixels;
  Picture picture = { 0 };

  g_assert_true (save (self, arguments, NULL));
  surface = cairo_image_surface_create_from_png (self->path);
  g_assert_cmpint (cairo_surface_status (surface), ==, CAIRO_STATUS_SUCCESS);
  pixels = (const guint32 *) cairo_image_surface_get_data (surface);
  picture.width = cairo_image_surface_get_width (surface);
  picture.height = cairo_image_surface_get_height (surface);
  picture.corner = pixels[0];
  for (int i = 0; i < picture.width * picture.height; i++)
    if ((pixels[i] & 0xffffff) == color && picture.n_found++ == 0)
      picture.first_y = i / picture.width;
  cairo_surface_destroy (surface);
  return picture;
}

static void
test_size_and_theme (Fixture *self, gconstpointer unused)
{
  Picture plain = draw (self, "--width 600", 0);
  Picture large = draw (self, "--width 600 --scale 2 --theme dark", 0);
  Picture clear = draw (self, "--height 333 --transparent", 0);

  g_assert_cmpint (plain.width, ==, 600);
  g_assert_cmpint (large.width, ==, 1200);
  g_assert_cmpint (large.height - plain.height, ==, plain.height);
  g_assert_cmpint (clear.height, ==, 333);
  g_assert_cmphex (plain.corner, ==, OPAQUE | flg_palette_get (FLG_LOOK_LIGHT)->background);
  g_assert_cmphex (large.corner, ==, OPAQUE | flg_palette_get (FLG_LOOK_DARK)->background);
  g_assert_cmphex (large.corner, !=, plain.corner);
  g_assert_cmphex (clear.corner, ==, 0);
  g_assert_cmpint (draw (self, "--width 600 --title=", 0).height, <, plain.height);
}

static void
test_same_bytes (Fixture *self, gconstpointer unused)
{
  const char *const arguments[] = { "--labels name", "--labels signature", "--labels name" };
  GBytes *files[3];

  for (int i = 0; i < 3; i++)
    {
      g_assert_true (save (self, arguments[i], NULL));
      files[i] = read_file (self);
    }
  g_assert_true (g_bytes_equal (files[0], files[2]));
  g_assert_false (g_bytes_equal (files[0], files[1]));
  for (int i = 0; i < 3; i++)
    g_bytes_unref (files[i]);
}

static void
test_names_format_nothing (Fixture *self, gconstpointer unused)
{
  guint before = flg_label_count_formatted (self->tree->profile);

  g_assert_true (save (self, "--labels name", NULL));
  g_assert_cmpuint (flg_label_count_formatted (self->tree->profile), ==, before);
  g_assert_true (save (self, "--labels signature", NULL));
  g_assert_cmpuint (flg_label_count_formatted (self->tree->profile), >, before);
}

static void
test_tiny_match_shows (Fixture *self, gconstpointer unused)
{
  FlgRgb match = flg_palette_get (FLG_LOOK_LIGHT)->inks[FLG_SWATCH_MATCH].fill;
  Picture legend_only = draw (self, "--highlight haystack", match);
  Picture flames = draw (self, "--highlight needle --height 400", match);
  Picture icicles = draw (self, "--highlight needle --height 400 --icicle", match);
  Picture zoomed = draw (self, "--highlight needle --zoom 6000000:6000001", match);

  g_assert_cmpint (flames.n_found, >, legend_only.n_found);
  g_assert_cmpint (flames.first_y, >, flames.height / 2);
  g_assert_cmpint (icicles.first_y, <, icicles.height / 2);
  g_assert_cmpint (zoomed.n_found, >, flames.n_found + zoomed.width);
}

static void
test_refusals_keep_the_file (Fixture *self, gconstpointer unused)
{
  static const char *const impossible[] = { "--width 30000 --scale 2",
                                            "--width 30000 --height 30000", "--height 40",
                                            "--zoom 1s:2s", "--skip-levels 1" };

  g_assert_true (g_file_set_contents (self->path, "old", -1, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (impossible); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) bytes = NULL;

      g_assert_false (save (self, impossible[i], &error));
      g_assert_error (error, FLG_ERROR, FLG_ERROR_USAGE);
      bytes = read_file (self);
      g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), "old", 3);
    }
}

static void
test_empty_tree (Fixture *self, gconstpointer unused)
{
  g_object_unref (self->tree);
  self->tree = sketch_roots ((SketchNode[]){ { "nothing" }, { 0 } });
  g_assert_cmpint (draw (self, "--width 400", 0).width, ==, 400);
  g_assert_cmpint (draw (self, "--height 300 --color self", 0).height, ==, 300);
}

static void
test_facts (Fixture *self, gconstpointer unused)
{
  g_autoptr (GArray) facts = flg_facts_list (self->tree, 0);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < facts->len; i++)
    g_string_append_printf (text, "%s=%s;", g_array_index (facts, FlgFact, i).title,
                            g_array_index (facts, FlgFact, i).value);
  g_assert_cmpstr (text->str, ==,
                   "Self=6.00 ms (60.0%);Total=6.00 ms (60.0%);Module=A;Source=a.jl:1;");
}

static void
test_wrong_options (void)
{
  static const char *const wrong[] = { "--width 0",     "--width 12x", "--height -1",
                                       "--scale nan",   "--scale 0",   "--scale 1,5",
                                       "--theme blue",  "--color red", "--labels all",
                                       "--highlight (", "--zoom 5" };

  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (parse (wrong[i], &error));
      g_assert_nonnull (error);
    }
}

/* One stack of @depth frames that weighs @weight, beside a root that weighs 1000. */
static guint
count_cut_levels (int depth, gint64 weight, const char *arguments)
{
  g_autoptr (FlgImageOptions) options = parse (arguments, NULL);
  FlgBuilder *builder = sketch_new ();
  FlgId parent = FLG_NONE;
  g_autoptr (FlgTree) tree = NULL;
  g_autoptr (FlgPage) page = NULL;

  sketch_add (builder, FLG_NONE, (SketchNode){ "wide", .self = 1000 });
  for (int i = 1; i <= depth; i++)
    parent = sketch_add (builder, parent, (SketchNode){ "deep", .self = i == depth ? weight : 0 });
  tree = sketch_finish (builder);
  page = flg_page_new (tree, options, "", NULL, NULL);
  return flg_page_count_cut_levels (page);
}

static void
test_height_fits (void)
{
  g_assert_cmpuint (count_cut_levels (60, 1000, ""), ==, 0);
  g_assert_cmpuint (count_cut_levels (60, 1, ""), ==, 57);
  g_assert_cmpuint (count_cut_levels (7, 1, ""), ==, 0);
  g_assert_cmpuint (count_cut_levels (60, 1, "--min-levels 60"), ==, 0);
  g_assert_cmpuint (count_cut_levels (60, 1, "--height 3000"), ==, 0);
  g_assert_cmpuint (count_cut_levels (5000, 1000, ""), ==, 4900);
  g_assert_cmpuint (count_cut_levels (5000, 1000, "--skip-levels 4950"), ==, 0);
}

static GBytes *
encode (Fixture *self, const char *arguments, FlgImageFormat format)
{
  g_autoptr (FlgImageOptions) options = parse (arguments, NULL);
  g_autoptr (FlgImage) image = flg_image_new (self->tree, options, "name", format, NULL, NULL);

  return g_bytes_ref (image->bytes);
}

/* Cairo numbers its surfaces through the life of the process. */
static void
test_formats_repeat (Fixture *self, gconstpointer unused)
{
  for (FlgImageFormat format = FLG_IMAGE_PNG; format <= FLG_IMAGE_PDF; format++)
    {
      g_autoptr (GBytes) first = encode (self, "--highlight needle", format);
      g_autoptr (GBytes) other = encode (self, "--picture table", format);
      g_autoptr (GBytes) again = encode (self, "--highlight needle", format);

      g_assert_true (g_bytes_equal (first, again));
      g_assert_false (g_bytes_equal (first, other));
    }
}

static void
test_markdown (Fixture *self, gconstpointer unused)
{
  g_autoptr (FlgRanking) ranking = flg_ranking_new (self->tree, FLG_COLUMN_SELF, 2, NULL);
  g_autofree char *text = flg_ranking_format_markdown (ranking);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  g_assert_cmpuint (g_strv_length (lines), ==, 5);
  g_assert_true (g_str_has_prefix (lines[1], "|---|---|--:|"));
  g_assert_nonnull (strstr (lines[2], "| 6.00 ms | 60.0% |"));
  g_assert_true (g_str_has_prefix (lines[3], "| z \\<b\\>\\& \\</i\\> |"));
}

static void
test_options_print (void)
{
  static const char *const lines[] = {
    "",
    "--width 640 --scale 1.25 --theme dark --title é --icicle --no-axis --zoom 1:2",
    "--picture table --transparent --rows 3 --sort total",
    "--picture histogram --match -x",
  };

  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      g_autoptr (FlgImageOptions) options = parse (lines[i], NULL);
      g_auto (GStrv) words = flg_image_options_print (options, NULL);
      g_autofree char *line = g_strjoinv (" ", words);

      g_assert_cmpstr (line, ==, lines[i]);
    }
}

static void
add_test (const char *name, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (name, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/image/size-and-theme", test_size_and_theme);
  add_test ("/image/same-bytes", test_same_bytes);
  add_test ("/image/names-format-nothing", test_names_format_nothing);
  add_test ("/image/tiny-match-shows", test_tiny_match_shows);
  add_test ("/image/refusals-keep-the-file", test_refusals_keep_the_file);
  add_test ("/image/empty-tree", test_empty_tree);
  add_test ("/image/facts", test_facts);
  add_test ("/image/formats-repeat", test_formats_repeat);
  add_test ("/image/markdown", test_markdown);
  g_test_add_func ("/image/options-print", test_options_print);
  g_test_add_func ("/image/wrong-options", test_wrong_options);
  g_test_add_func ("/image/height-fits", test_height_fits);
  return g_test_run ();
}
