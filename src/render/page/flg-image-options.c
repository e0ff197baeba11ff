#include "config.h"

#include "flg-image-options.h"

#include <glib/gi18n.h>

#include "flg-callout.h"
#include "flg-lane-layout.h"
#include "flg-pattern.h"
#include "flg-view-options.h"
#include "flg-zoom.h"

#define MIN_SCALE 0.25
#define MAX_SCALE 8.0
#define MAX_ROWS 1000

#define GRAPH (1 << FLG_IMAGE_GRAPH)
#define TABLE (1 << FLG_IMAGE_TABLE)
#define HISTOGRAM (1 << FLG_IMAGE_HISTOGRAM)
#define FINDINGS (1 << FLG_IMAGE_FINDINGS)
#define PAIR (1 << FLG_IMAGE_BEFORE_AFTER)
#define ALL ((1 << FLG_N_IMAGE_PICTURES) - 1)
#define FIELD(name) G_STRUCT_OFFSET (FlgImageOptions, name)

typedef enum
{
  FLAG,
  INTEGER,
  WORD,
  SCALE,
  TEXT,
  CALLOUTS,
} Type;

typedef struct
{
  const char *name;
  guint pictures; /* that it applies to */
  Type type;
  glong offset;
  const char *help, *placeholder;
  int min, max;
  const char *const *words;
  gboolean (*check) (const char *text, GError **error);
} Option;

const char *const flg_image_picture_names[] = { "graph",  "table",    "histogram",    "scatter",
                                                "phases", "findings", "before-after", NULL };
static const char *const theme_names[] = { "light", "dark", NULL };

static const FlgImageOptions defaults = {
  .width = 1200,
  .scale = 1,
  .labels = FLG_LABELS_NAME,
  .rows = 15,
};

static const Option options[] = {
  { "--picture", ALL, WORD, FIELD (picture),
    N_ ("Draw the graph, table, histogram, scatter, phases, findings or before-after"), N_ ("KIND"),
    .words = flg_image_picture_names },
  { "--width", ALL, INTEGER, FIELD (width), N_ ("Width before scaling (default 1200)"),
    N_ ("PIXELS"), FLG_IMAGE_MIN_WIDTH, FLG_IMAGE_MAX_SIDE },
  { "--height", ALL, INTEGER, FIELD (height), N_ ("Height before scaling (default: fit the graph)"),
    N_ ("PIXELS"), 1, FLG_IMAGE_MAX_SIDE },
  { "--scale", ALL, SCALE, FIELD (scale), N_ ("Magnify everything; 2 suits dense screens"),
    N_ ("FACTOR") },
  { "--theme", ALL, WORD, FIELD (dark), N_ ("Light or dark colors"), "light|dark",
    .words = theme_names },
  { "--transparent", ALL, FLAG, FIELD (transparent), N_ ("Leave out the background") },
  { "--title", ALL, TEXT, FIELD (title),
    N_ ("The heading (default: the input’s name); empty for none"), N_ ("TEXT") },
  { "--subtitle", ALL, TEXT, FIELD (subtitle), N_ ("A line under the heading"), N_ ("TEXT") },
  { "--color", GRAPH | PAIR, WORD, FIELD (color),
    N_ ("Color by auto, module, file, function, flags, self or difference"), N_ ("MODE"),
    .words = flg_color_names },
  { "--icicle", GRAPH | PAIR, FLAG, FIELD (icicle), N_ ("Put the roots at the top") },
  { "--no-legend", GRAPH | PAIR, FLAG, FIELD (no_legend), N_ ("Leave out the graph’s legend") },
  { "--no-axis", GRAPH | PAIR, FLAG, FIELD (no_axis), N_ ("Leave out the graph’s axis") },
  { "--labels", GRAPH | PAIR, WORD, FIELD (labels), N_ ("The text in the boxes"),
    "none|name|signature", .words = flg_labels_names },
  { "--highlight", GRAPH | PAIR, TEXT, FIELD (highlight),
    N_ ("Mark the frames that match, and fade the rest"), N_ ("REGEX"),
    .check = flg_pattern_check },
  { "--callout", GRAPH, CALLOUTS, FIELD (callouts),
    N_ ("Point a note at the widest match; may repeat"), N_ ("PATTERN[=TEXT]") },
  { "--zoom", GRAPH, TEXT, FIELD (zoom), N_ ("Draw a part of the axis, such as 1.5s:2s"),
    N_ ("FROM:TO"), .check = flg_zoom_check },
  { "--lane-levels", GRAPH, TEXT, FIELD (lane_levels),
    N_ ("Draw these lanes, each with so many levels, such as 1=12,2=0"), N_ ("LIST"),
    .check = flg_lane_levels_check },
  { "--skip-levels", GRAPH | PAIR, INTEGER, FIELD (skip_levels),
    N_ ("Leave out the levels nearest the roots"), "N", 0, FLG_MAX_DEPTH },
  { "--min-levels", GRAPH | PAIR, INTEGER, FIELD (min_levels),
    N_ ("Cut no stack shorter than this to fit the height"), "N", 1, FLG_MAX_DEPTH },
  { "--rows", TABLE | FINDINGS | PAIR, INTEGER, FIELD (rows),
    N_ ("The length of the table (default 15)"), "N", 1, MAX_ROWS },
  { "--sort", TABLE | PAIR, WORD, FIELD (sort),
    N_ ("Rank by self (the default), total, count or specializations"), N_ ("COLUMN"),
    .words = flg_column_names },
  { "--match", HISTOGRAM, TEXT, FIELD (match), N_ ("The methods in the histogram (default: all)"),
    N_ ("REGEX"), .check = flg_pattern_check },
};

FlgImageOptions *
flg_image_options_new (void)
{
  return flg_image_options_copy (&defaults);
}

FlgImageOptions *
flg_image_options_copy (const FlgImageOptions *self)
{
  FlgImageOptions *copy = g_memdup2 (self, sizeof *self);

  copy->title = g_strdup (self->title);
  copy->subtitle = g_strdup (self->subtitle);
  copy->callouts = g_strdupv (self->callouts);
  copy->highlight = g_strdup (self->highlight);
  copy->zoom = g_strdup (self->zoom);
  copy->lane_levels = g_strdup (self->lane_levels);
  copy->match = g_strdup (self->match);
  return copy;
}

void
flg_image_options_free (FlgImageOptions *self)
{
  g_free (self->title);
  g_free (self->subtitle);
  g_strfreev (self->callouts);
  g_free (self->highlight);
  g_free (self->zoom);
  g_free (self->lane_levels);
  g_free (self->match);
  g_free (self);
}

void
flg_image_options_add_callout (FlgImageOptions *self, const char *callout)
{
  guint length = self->callouts != NULL ? g_strv_length (self->callouts) : 0;

  self->callouts = g_renew (char *, self->callouts, length + 2);
  self->callouts[length] = g_strdup (callout);
  self->callouts[length + 1] = NULL;
}

static gboolean
parse_integer (const Option *option, const char *value, int *field, GError **error)
{
  gint64 number;

  if (!g_ascii_string_to_signed (value, 10, option->min, option->max, &number, NULL))
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("%s takes a whole number from %d to %d, not “%s”"), option->name, option->min,
                   option->max, value);
      return FALSE;
    }
  *field = (int) number;
  return TRUE;
}

static gboolean
parse_word (const Option *option, const char *value, int *field, GError **error)
{
  int index = flg_options_parse_word (option->name, value, option->words, error);

  *field = MAX (index, 0);
  return index >= 0;
}

static gboolean
parse_scale (const Option *option, const char *value, double *field, GError **error)
{
  char min[G_ASCII_DTOSTR_BUF_SIZE], max[G_ASCII_DTOSTR_BUF_SIZE];
  char *end;

  *field = g_ascii_strtod (value, &end);
  if (!*end && *field >= MIN_SCALE && *field <= MAX_SCALE)
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("%s takes a number from %s to %s, not “%s”"), option->name,
               g_ascii_dtostr (min, sizeof min, MIN_SCALE),
               g_ascii_dtostr (max, sizeof max, MAX_SCALE), value);
  return FALSE;
}

static gboolean
parse_text (const Option *option, const char *value, char **field, GError **error)
{
  g_free (*field);
  *field = g_strdup (value);
  return option->check == NULL || option->check (value, error);
}

static gboolean
parse_option (const char *name, const char *bytes, FlgImageOptions *self, GError **error)
{
  g_autofree char *value = bytes != NULL ? g_utf8_make_valid (bytes, -1) : NULL;
  const Option *option = options;
  gpointer field;

  while (!g_str_equal (option->name, name))
    option++;
  self->given |= 1U << (option - options);
  field = G_STRUCT_MEMBER_P (self, option->offset);

  switch (option->type)
    {
    case INTEGER:
      return parse_integer (option, value, field, error);
    case WORD:
      return parse_word (option, value, field, error);
    case SCALE:
      return parse_scale (option, value, field, error);
    case TEXT:
      return parse_text (option, value, field, error);
    case CALLOUTS:
      flg_image_options_add_callout (self, value);
      return flg_callout_check (value, error);
    case FLAG:
    default:
      *(gboolean *) field = TRUE;
      return TRUE;
    }
}

GOptionGroup *
flg_image_options_new_group (FlgImageOptions *self)
{
  GOptionEntry entries[G_N_ELEMENTS (options) + 1] = { G_OPTION_ENTRY_NULL };
  GOptionGroup *group = g_option_group_new ("image", N_ ("Image Options:"),
                                            N_ ("Show the options for images"), self, NULL);

  /* Values are taken as bytes, so that UTF-8 gets through in the C locale too. */
  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    entries[i] = (GOptionEntry){
      .long_name = options[i].name + strlen ("--"),
      .flags = options[i].type == FLAG ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_FILENAME,
      .arg = G_OPTION_ARG_CALLBACK,
      .arg_data = parse_option,
      .description = options[i].help,
      .arg_description = options[i].placeholder,
    };
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_group_add_entries (group, entries);
  return group;
}

static gboolean
applies (const Option *option, const FlgImageOptions *self)
{
  return (option->pictures & 1U << self->picture) != 0;
}

gboolean
flg_image_options_takes (const FlgImageOptions *self, const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    if (g_str_equal (options[i].name, name))
      return applies (&options[i], self);
  g_return_val_if_reached (FALSE);
}

gboolean
flg_image_options_check (const FlgImageOptions *self, gboolean is_image, GError **error)
{
  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    {
      if (!(self->given & 1U << i) || (is_image && applies (&options[i], self)))
        continue;

      if (is_image)
        g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("%s does not apply to --picture %s"),
                     options[i].name, flg_image_picture_names[self->picture]);
      else
        g_set_error (error, FLG_ERROR, FLG_ERROR_USAGE, _ ("%s applies only to PNG, SVG and PDF"),
                     options[i].name);
      return FALSE;
    }
  return TRUE;
}

gboolean
flg_markdown_takes (const char *name)
{
  return g_strv_contains ((const char *[]){ "--picture", "--rows", "--sort", NULL }, name);
}

gboolean
flg_image_options_check_for_markdown (FlgImageOptions *self, GError **error)
{
  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    {
      gboolean is_given = (self->given & 1U << i) != 0;

      if (options[i].offset == FIELD (picture) && !is_given)
        self->picture = FLG_IMAGE_TABLE;
      if (is_given && !flg_markdown_takes (options[i].name))
        return flg_fail (error, FLG_ERROR_USAGE, _ ("%s does not apply to Markdown"),
                         options[i].name);
    }
  return flg_image_options_check (self, TRUE, error);
}

gboolean
flg_web_page_takes (const char *name)
{
  return g_strv_contains ((const char *[]){ "--title", "--subtitle", "--color", "--icicle", NULL },
                          name);
}

gboolean
flg_image_options_check_for_web_page (const FlgImageOptions *self, GError **error)
{
  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    if (self->given & 1U << i && !flg_web_page_takes (options[i].name))
      return flg_fail (error, FLG_ERROR_USAGE, _ ("%s does not apply to a web page"),
                       options[i].name);
  return TRUE;
}

static char *
format_value (const Option *option, const FlgImageOptions *self)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (option->type == TEXT)
    return g_strdup (G_STRUCT_MEMBER (const char *, self, option->offset));
  if (option->type == SCALE)
    return g_strdup (g_ascii_dtostr (buffer, sizeof buffer, self->scale));
  if (option->type == WORD)
    return g_strdup (option->words[G_STRUCT_MEMBER (int, self, option->offset)]);
  return g_strdup_printf ("%d", G_STRUCT_MEMBER (int, self, option->offset));
}

static void
print_value (const Option *option, const FlgImageOptions *self, GStrvBuilder *arguments)
{
  g_autofree char *value = format_value (option, self);
  g_autofree char *usual = format_value (option, &defaults);

  if (g_strcmp0 (value, usual) != 0)
    g_strv_builder_add_many (arguments, option->name, option->type != FLAG ? value : NULL, NULL);
}

GStrv
flg_image_options_print (const FlgImageOptions *self, FlgOptionFilter takes)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    {
      const Option *option = &options[i];

      if (!applies (option, self) || (takes != NULL && !takes (option->name)))
        continue;
      if (option->type == CALLOUTS)
        for (char **callout = self->callouts; callout != NULL && *callout != NULL; callout++)
          g_strv_builder_add_many (arguments, option->name, *callout, NULL);
      else
        print_value (option, self, arguments);
    }
  return g_strv_builder_end (arguments);
}
