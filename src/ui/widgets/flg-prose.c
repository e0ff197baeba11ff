#include "flg-prose.h"

#include "flg-signature.h"

#define MAX_WORD_CHARS 200
#define MAX_LINE_CHARS 1500
#define MAX_TEXT_BYTES 4000
#define MAX_UNWRAPPED_CHARS 300
#define MIN_WIDTH_CHARS 12

/* With line breaks and not invisible spaces, which would go unnoticed in a copy. */
static void
append_broken (GString *out, const char *line)
{
  guint n_word_chars = 0;

  for (const char *next; *line != '\0'; line = next)
    {
      next = g_utf8_next_char (line);
      n_word_chars = *line == ' ' ? 0 : n_word_chars + 1;
      if (n_word_chars > MAX_WORD_CHARS)
        {
          g_string_append_c (out, '\n');
          n_word_chars = 1;
        }
      g_string_append_len (out, line, next - line);
    }
}

char *
flg_prose_fit (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_auto (GStrv) lines = g_strsplit (valid, "\n", -1);
  GString *out = g_string_new (NULL);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_autofree char *folded = NULL;

      if (out->len > MAX_TEXT_BYTES)
        return g_string_free (g_string_append (out, "\n…"), FALSE);
      if (i > 0)
        g_string_append_c (out, '\n');
      folded = flg_signature_fold (lines[i], MAX_LINE_CHARS);
      append_broken (out, folded);
    }
  return g_string_free (out, FALSE);
}

/* GTK finds a label's least width by wrapping it as narrowly as it may. With a letter on each line,
 * that takes ten times as long. */
static void
keep_from_narrowing (GtkLabel *label)
{
  if (gtk_label_get_width_chars (label) < 0)
    gtk_label_set_width_chars (label, MIN_WIDTH_CHARS);
}

/* Not with a space that does not break, which would go unnoticed in a copy. */
static void
keep_units_with_numbers (GtkLabel *label)
{
  static GRegex *weight;
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  g_autoptr (GMatchInfo) match = NULL;

  if (weight == NULL)
    weight = g_regex_new ("\\d ([nµm]?s|min|h|[kMGTPE]?B)\\b", 0, 0, NULL);
  for (g_regex_match (weight, gtk_label_get_text (label), 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      PangoAttribute *unbroken = pango_attr_allow_breaks_new (FALSE);
      int start, end;

      g_match_info_fetch_pos (match, 0, &start, &end);
      unbroken->start_index = start;
      unbroken->end_index = end;
      pango_attr_list_insert (attributes, unbroken);
    }
  gtk_label_set_attributes (label, attributes);
}

void
flg_prose_set_text (GtkLabel *label, const char *text)
{
  g_autofree char *fitted = gtk_label_get_wrap (label)
                                ? flg_prose_fit (text)
                                : flg_signature_fold (text, MAX_UNWRAPPED_CHARS);

  gtk_label_set_text (label, fitted);
  if (gtk_label_get_wrap (label))
    {
      keep_from_narrowing (label);
      keep_units_with_numbers (label);
    }
}

void
flg_prose_set_markup (GtkLabel *label, const char *markup)
{
  keep_from_narrowing (label);
  gtk_label_set_markup (label, markup);
  keep_units_with_numbers (label);
}

void
flg_prose_set_tooltip (GtkWidget *widget, const char *text)
{
  g_autofree char *fitted = text != NULL ? flg_prose_fit (text) : NULL;

  gtk_widget_set_tooltip_text (widget, fitted);
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *bin)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
measure (GtkWidget *bin, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (gtk_widget_get_first_child (bin), orientation,
                      orientation == GTK_ORIENTATION_VERTICAL ? for_size : -1, minimum, natural,
                      NULL, NULL);
}

static void
allocate (GtkWidget *bin, int width, int height, int baseline)
{
  gtk_widget_allocate (gtk_widget_get_first_child (bin), width, height, baseline, NULL);
}

GtkLayoutManager *
flg_prose_layout_new (void)
{
  return gtk_custom_layout_new (get_request_mode, measure, allocate);
}
