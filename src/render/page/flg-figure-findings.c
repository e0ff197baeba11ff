#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-caption.h"
#include "flg-figure.h"
#include "flg-finding-text.h"
#include "flg-label.h"
#include "flg-weight.h"

#define PADDING 10
#define WEIGHT_CHARS 11
#define BAR_HEIGHT 5
#define STRONG_SIZE 1.1
#define N_DESCRIBED 3

typedef struct
{
  GStrv title, advice;
  int height;
} Entry;

typedef struct
{
  FlgFigure figure;
  FlgFindings *findings;
  FlgPen *strong_pen;
  GArray *entries;
  GStrv excuse; /* why there are none */
  guint n_shown;
  double text_x;
} Findings;

static void
entry_clear (gpointer data)
{
  Entry *entry = data;

  g_strfreev (entry->title);
  g_strfreev (entry->advice);
}

static void
add_entry (Findings *self, const FlgFinding *finding)
{
  FlgPen *pen = self->figure.pen;
  g_autofree char *title = flg_finding_dup_title (finding, self->findings);
  g_autofree char *advice = flg_finding_dup_advice (finding, self->findings);
  double width = self->figure.width - self->text_x;
  Entry entry = { flg_pen_wrap (pen, title, " ", width), flg_pen_wrap (pen, advice, " ", width) };

  entry.height =
      2 * PADDING + self->strong_pen->line_height
      + (int) (g_strv_length (entry.title) + g_strv_length (entry.advice)) * pen->line_height;
  g_array_append_val (self->entries, entry);
}

static char *
describe_first (const Findings *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (self->n_shown, N_DESCRIBED); i++)
    {
      g_autofree char *title =
          flg_finding_dup_title (flg_findings_get (self->findings, i), self->findings);

      g_string_append_printf (text, "%s%s", i > 0 ? " " : "", title);
    }
  if (self->n_shown == 0)
    g_string_append (text, flg_findings_explain_none (self->findings));
  return g_string_free (text, FALSE);
}

static gboolean
prepare (FlgFigure *figure, GCancellable *cancellable, GError **error)
{
  Findings *self = (Findings *) figure;
  guint n_findings;

  self->findings = flg_findings_new (figure->tree->forest, cancellable, error);
  if (self->findings == NULL)
    return FALSE;

  n_findings = self->findings->list->len;
  self->strong_pen = flg_pen_new_from (figure->pen, STRONG_SIZE, PANGO_WEIGHT_BOLD);
  self->text_x = ceil (WEIGHT_CHARS * self->strong_pen->char_width);
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_array_set_clear_func (self->entries, entry_clear);
  for (guint i = 0; i < MIN (n_findings, (guint) figure->options->rows); i++)
    add_entry (self, flg_findings_get (self->findings, i));

  if (n_findings == 0)
    self->excuse =
        flg_pen_wrap (figure->pen, flg_findings_explain_none (self->findings), " ", figure->width);
  figure->caption =
      n_findings == 0
          ? g_strdup (_ ("Nothing stands out"))
          : g_strdup_printf (
              ngettext ("%u finding", "%u findings, heaviest first; they may overlap", n_findings),
              n_findings);
  return TRUE;
}

static int
measure_rest (const Findings *self, guint n_shown)
{
  return n_shown < self->findings->list->len ? PADDING + self->figure.pen->line_height : 0;
}

static int
fit (FlgFigure *figure, int room)
{
  Findings *self = (Findings *) figure;
  int height =
      self->excuse != NULL ? (int) g_strv_length (self->excuse) * figure->pen->line_height : 0;

  for (self->n_shown = 0; self->n_shown < self->entries->len; self->n_shown++)
    {
      int more = g_array_index (self->entries, Entry, self->n_shown).height;

      if (self->n_shown > 0 && height + more + measure_rest (self, self->n_shown + 1) > room)
        break;
      height += more;
    }
  g_free (figure->finding);
  figure->finding = describe_first (self);
  return height + measure_rest (self, self->n_shown);
}

static void
paint_weight (Findings *self, cairo_t *cr, const FlgFinding *finding)
{
  FlgPen *pen = self->strong_pen;
  g_autofree char *weight = flg_weight_format (self->findings->metric, finding->weight);
  double share =
      (double) finding->weight / (double) MAX (flg_findings_get (self->findings, 0)->weight, 1);
  double room = self->text_x - PADDING;

  flg_pen_set_text (pen, weight, room);
  flg_pen_show_text (pen, cr, 0, PADDING, pen->palette->text);
  flg_fill_rect (cr,
                 (FlgRect){ 0, PADDING + pen->line_height + BAR_HEIGHT,
                            ceil (share * (room - PADDING)), BAR_HEIGHT },
                 pen->palette->inks[flg_swatch_for_hue (FLG_HUE_BLUE, 0)].fill);
}

static void
paint_entry (Findings *self, cairo_t *cr, guint index)
{
  const FlgFinding *finding = flg_findings_get (self->findings, index);
  const Entry *entry = &g_array_index (self->entries, Entry, index);
  FlgPen *pen = self->figure.pen;
  const FlgPalette *palette = pen->palette;
  g_autofree char *place =
      flg_label_dup_place (self->findings->profile, finding->line, finding->line_level);
  double x = self->text_x, y = PADDING + self->strong_pen->line_height;
  double place_x = x + PADDING
                   + flg_pen_set_text (self->strong_pen, flg_finding_kind_get_title (finding->kind),
                                       self->figure.width - x);

  flg_fill_rect (cr, (FlgRect){ 0, 0, self->figure.width, 1 }, palette->grid);
  flg_pen_show_text (self->strong_pen, cr, x, PADDING, palette->text);
  if (place != NULL && flg_pen_set_whole_text (pen, place, self->figure.width - place_x) > 0)
    flg_pen_show_text (pen, cr, place_x, PADDING + self->strong_pen->baseline - pen->baseline,
                       palette->dim_text);
  paint_weight (self, cr, finding);
  y = flg_pen_show_lines (pen, cr, entry->title, (FlgRect){ x, y, self->figure.width - x },
                          palette->text);
  flg_pen_show_lines (pen, cr, entry->advice, (FlgRect){ x, y, self->figure.width - x },
                      palette->dim_text);
}

static void
paint (FlgFigure *figure, cairo_t *cr)
{
  Findings *self = (Findings *) figure;
  g_autofree char *rest = flg_findings_describe_rest (self->findings, self->n_shown);

  flg_pen_show_lines (figure->pen, cr, self->excuse, (FlgRect){ 0, 0, figure->width },
                      figure->pen->palette->text);
  for (guint i = 0; i < self->n_shown; i++)
    {
      paint_entry (self, cr, i);
      cairo_translate (cr, 0, g_array_index (self->entries, Entry, i).height);
    }
  if (rest != NULL)
    flg_pen_show_lines (figure->pen, cr, (char *[]){ rest, NULL },
                        (FlgRect){ 0, PADDING, figure->width }, figure->pen->palette->dim_text);
}

static void
clear (FlgFigure *figure)
{
  Findings *self = (Findings *) figure;

  g_clear_pointer (&self->findings, flg_findings_unref);
  g_clear_pointer (&self->strong_pen, flg_pen_free);
  g_clear_pointer (&self->entries, g_array_unref);
  g_strfreev (self->excuse);
}

const FlgFigureKind flg_figure_findings = {
  sizeof (Findings), N_ ("List of findings"), prepare, fit, paint, clear,
};
