#include "config.h"

#include "flg-image-options.h"

#include <glib/gi18n.h>

#include "flg-pattern.h"
#include "flg-view-options.h"
#include "flg-zoom.h"

#define DEFAULT_WIDTH 1200
#define DEFAULT_MIN_LEVELS 10
#define MIN_SCALE 0.25
#define MAX_SCALE 8.0

FlgImageOptions *
flg_image_options_new (void)
{
  FlgImageOptions *self = g_new0 (FlgImageOptions, 1);

  self->width = DEFAULT_WIDTH;
  self->scale = 1;
  self->min_levels = DEFAULT_MIN_LEVELS;
  self->labels = FLG_LABELS_NAME;
  return self;
}

void
flg_image_options_free (FlgImageOptions *self)
{
  g_clear_pointer (&self->matches, flg_matches_unref);
  g_free (self->title);
  g_free (self->highlight);
  g_free (self->zoom);
  g_free (self);
}

static gboolean
parse_integer (const char *option, const char *value, int min, int max, int *out, GError **error)
{
  gint64 number;

  if (!g_ascii_string_to_signed (value, 10, min, max, &number, NULL))
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("%s takes a whole number from %d to %d, not “%s”"), option, min, max, value);
      return FALSE;
    }
  *out = (int) number;
  return TRUE;
}

static gboolean
parse_width (const char *option, const char *value, FlgImageOptions *self, GError **error)
{
  return parse_integer (option, value, FLG_IMAGE_MIN_WIDTH, FLG_IMAGE_MAX_SIDE, &self->width,
                        error);
}

static gboolean
parse_height (const char *option, const char *value, FlgImageOptions *self, GError **error)
{
  return parse_integer (option, value, 1, FLG_IMAGE_MAX_SIDE, &self->height, error);
}

static gboolean
parse_skip_levels (const char *option, const char *value, FlgImageOptions *self, GError **error)
{
  return parse_integer (option, value, 0, FLG_MAX_DEPTH, &self->skip_levels, error);
}

static gboolean
parse_min_levels (const char *option, const char *value, FlgImageOptions *self, GError **error)
{
  return parse_integer (option, value, 1, FLG_MAX_DEPTH, &self->min_levels, error);
}

static gboolean
parse_scale (const char *option, const char *value, FlgImageOptions *self, GError **error)
{
  char min[G_ASCII_DTOSTR_BUF_SIZE], max[G_ASCII_DTOSTR_BUF_SIZE];
  char *end;

  self->scale = g_ascii_strtod (value, &end);
  if (!*end && self->scale >= MIN_SCALE && self->scale <= MAX_SCALE)
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("%s takes a number from %s to %s, not “%s”"), option,
               g_ascii_dtostr (min, sizeof min, MIN_SCALE),
               g_ascii_dtostr (max, sizeof max, MAX_SCALE), value);
  return FALSE;
}

static gboolean
parse_theme (const char *option, const char *value, FlgImageOptions *self, GError **error)
{
  static const char *const names[] = { "light", "dark", NULL };
  int index = flg_options_parse_word (option, value, names, error);

  self->dark = index == 1;
  return index >= 0;
}

static gboolean
parse_color (const char *option, const char *value, FlgImageOptions *self, GError **error)
{
  int index = flg_options_parse_word (option, value, flg_color_names, error);

  self->color = MAX (index, 0);
  return index >= 0;
}

static gboolean
parse_labels (const char *option, const char *value, FlgImageOptions *self, GError **error)
{
  int index = flg_options_parse_word (option, value, flg_labels_names, error);

  self->labels = MAX (index, 0);
  return index >= 0;
}

static gboolean
parse_highlight (const char *option, const char *value, FlgImageOptions *self, GError **error)
{
  g_free (self->highlight);
  self->highlight = g_strdup (value);
  return flg_pattern_check (value, error);
}

static gboolean
parse_zoom (const char *option, const char *value, FlgImageOptions *self, GError **error)
{
  g_free (self->zoom);
  self->zoom = g_strdup (value);
  return flg_zoom_check (value, error);
}

GOptionGroup *
flg_image_options_new_group (FlgImageOptions *self)
{
  const GOptionEntry entries[] = {
    { "width", 0, 0, G_OPTION_ARG_CALLBACK, parse_width, N_ ("Width before scaling (default 1200)"),
      N_ ("PIXELS") },
    { "height", 0, 0, G_OPTION_ARG_CALLBACK, parse_height,
      N_ ("Height before scaling (default: fit the graph)"), N_ ("PIXELS") },
    { "scale", 0, 0, G_OPTION_ARG_CALLBACK, parse_scale,
      N_ ("Magnify everything; 2 suits dense screens"), N_ ("FACTOR") },
    { "theme", 0, 0, G_OPTION_ARG_CALLBACK, parse_theme, N_ ("Light or dark colors"),
      "light|dark" },
    { "transparent", 0, 0, G_OPTION_ARG_NONE, &self->transparent, N_ ("Leave out the background") },
    { "title", 0, 0, G_OPTION_ARG_STRING, &self->title,
      N_ ("The heading (default: the input’s name); empty for none"), N_ ("TEXT") },
    { "color", 0, 0, G_OPTION_ARG_CALLBACK, parse_color,
      N_ ("Color by auto, module, file, function, flags, self or difference"), N_ ("MODE") },
    { "icicle", 0, 0, G_OPTION_ARG_NONE, &self->icicle, N_ ("Put the roots at the top") },
    { "labels", 0, 0, G_OPTION_ARG_CALLBACK, parse_labels, N_ ("The text in the boxes"),
      "none|name|signature" },
    { "highlight", 0, 0, G_OPTION_ARG_CALLBACK, parse_highlight,
      N_ ("Mark the frames that match, and fade the rest"), N_ ("REGEX") },
    { "zoom", 0, 0, G_OPTION_ARG_CALLBACK, parse_zoom,
      N_ ("Draw a part of the axis, such as 1.5s:2s"), N_ ("FROM:TO") },
    { "skip-levels", 0, 0, G_OPTION_ARG_CALLBACK, parse_skip_levels,
      N_ ("Leave out the levels nearest the roots"), "N" },
    { "min-levels", 0, 0, G_OPTION_ARG_CALLBACK, parse_min_levels,
      N_ ("Cut no stack shorter than this to fit the height (default 10)"), "N" },
    G_OPTION_ENTRY_NULL,
  };
  GOptionGroup *group = g_option_group_new ("image", N_ ("Image Options:"),
                                            N_ ("Show the options for images"), self, NULL);

  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_group_add_entries (group, entries);
  return group;
}
