#include "config.h"

#include "flg-callout-layout.h"

#include <glib/gi18n.h>
#include <math.h>

#include "flg-box-text.h"
#include "flg-callout.h"
#include "flg-caption.h"
#include "flg-label.h"
#include "flg-note-placement.h"
#include "flg-signature.h"
#include "flg-weight.h"

#define MAX_TEXT_WIDTH 280
#define PADDING_X 8
#define PADDING_Y 5
#define RADIUS 5
#define ROW_SPACING 24
#define LINE_WIDTH 1.5
#define HALO_WIDTH 3.5
#define DOT_RADIUS 3

/* A note that has no place is worse than any number that cover boxes. */
#define UNPLACED_BADNESS 1000

typedef struct
{
  FlgCallout callout;
  GArray *matches; /* FlgId, the widest first */

  FlgId node; /* FLG_NONE if no match is drawn */
  GStrv lines;
  FlgNotePlace place;
} Note;

struct _FlgCalloutLayout
{
  const FlgTree *tree;
  FlgPen *pen;
  guint n_notes;
  Note *notes;
};

FlgCalloutLayout *
flg_callout_layout_new (FlgTree *tree, const char *const *callouts, FlgPen *pen,
                        GCancellable *cancellable, GError **error)
{
  guint n_notes = g_strv_length ((char **) callouts);
  g_autoptr (FlgCalloutLayout) self = g_new (FlgCalloutLayout, 1);

  *self = (FlgCalloutLayout){ tree, pen, n_notes, g_new0 (Note, n_notes) };
  for (guint i = 0; i < n_notes; i++)
    {
      Note *note = &self->notes[i];

      if (!flg_callout_parse (&note->callout, callouts[i], error))
        return NULL;
      note->matches = flg_callout_list_nodes (&note->callout, tree, cancellable, error);
      if (note->matches == NULL)
        return NULL;
    }
  return g_steal_pointer (&self);
}

void
flg_callout_layout_free (FlgCalloutLayout *self)
{
  for (guint i = 0; i < self->n_notes; i++)
    {
      flg_callout_clear (&self->notes[i].callout);
      g_clear_pointer (&self->notes[i].matches, g_array_unref);
      g_strfreev (self->notes[i].lines);
    }
  g_free (self->notes);
  g_free (self);
}

GArray *
flg_callout_layout_list_targets (const FlgCalloutLayout *self, const FlgViewport *viewport,
                                 guint first_depth)
{
  const FlgTree *tree = self->tree;
  GArray *targets = g_array_new (FALSE, FALSE, sizeof (FlgId));

  for (const Note *note = self->notes; note < self->notes + self->n_notes; note++)
    for (guint i = 0; i < note->matches->len; i++)
      {
        FlgId node = g_array_index (note->matches, FlgId, i);

        if (tree->depth[node] >= first_depth && tree->width[node] > 0
            && (double) tree->start[node] < viewport->end
            && (double) (tree->start[node] + tree->width[node]) > viewport->start)
          {
            g_array_append_val (targets, node);
            break;
          }
      }
  return targets;
}

static char *
dup_name (const FlgCalloutLayout *self, FlgId node, double width)
{
  const FlgTree *tree = self->tree;
  g_autofree char *label = flg_label_dup (tree->profile, tree->frame[node], tree->level);
  g_autofree char *folded = flg_signature_fold (label, (gsize) (width / self->pen->char_width));

  return flg_caption_make_plain (folded);
}

static char *
dup_value (const FlgTree *tree, FlgId node)
{
  g_autofree char *value = flg_box_text_format_value (tree, node);
  g_autofree char *share = flg_weight_format_share (tree->total[node], tree->forest->weight);

  return g_strconcat (value, FLG_CAPTION_SEPARATOR, share, NULL);
}

static GStrv
make_lines (const FlgCalloutLayout *self, const Note *note, double width)
{
  g_autofree char *text = NULL;
  GStrv lines;

  if (note->callout.text != NULL)
    {
      text = flg_caption_make_plain (note->callout.text);
      return flg_pen_wrap (self->pen, text, " ", width);
    }
  lines = g_new0 (char *, 3);
  lines[0] = dup_name (self, note->node, width);
  lines[1] = dup_value (self->tree, note->node);
  return lines;
}

/* Finds its frame, and sets its text and its size. */
static void
aim_note (const FlgCalloutLayout *self, Note *note, const FlgDrawnGraph *graph)
{
  double width = MIN (MAX_TEXT_WIDTH, graph->viewport->width - 3 * PADDING_X);
  FlgRect *rect = &note->place.rect;

  note->node = FLG_NONE;
  note->place = (FlgNotePlace){ 0 };
  g_clear_pointer (&note->lines, g_strfreev);
  for (guint i = 0; i < note->matches->len && note->node == FLG_NONE; i++)
    if (flg_drawn_graph_get_node_rect (graph, g_array_index (note->matches, FlgId, i),
                                       &note->place.target))
      note->node = g_array_index (note->matches, FlgId, i);
  if (note->node == FLG_NONE)
    return;

  note->lines = make_lines (self, note, width);
  for (char **line = note->lines; *line != NULL; line++)
    {
      double used = flg_pen_set_text (self->pen, *line, width);

      rect->width = MAX (rect->width, used + 2 * PADDING_X);
    }
  rect->height = (int) g_strv_length (note->lines) * self->pen->line_height + 2 * PADDING_Y;
}

guint
flg_callout_layout_place (FlgCalloutLayout *self, const FlgDrawnGraph *graph, FlgRect area,
                          FlgRect text)
{
  g_autoptr (GArray) boxes = flg_drawn_graph_list_rects (graph);
  g_autofree FlgNotePlace *places = g_new (FlgNotePlace, self->n_notes);
  guint n_places = 0, badness = 0;

  for (Note *note = self->notes; note < self->notes + self->n_notes; note++)
    {
      aim_note (self, note, graph);
      if (note->node != FLG_NONE)
        places[n_places++] = note->place;
    }
  flg_note_places_find (places, n_places, area, boxes, text);

  n_places = 0;
  for (Note *note = self->notes; note < self->notes + self->n_notes; note++)
    {
      if (note->node != FLG_NONE)
        note->place = places[n_places++];
      if (note->matches->len > 0)
        badness += note->place.is_placed ? !note->place.is_clear : UNPLACED_BADNESS;
    }
  return badness;
}

int
flg_callout_layout_measure_row (const FlgCalloutLayout *self)
{
  double height = 0;

  for (guint i = 0; i < self->n_notes; i++)
    height = MAX (height, self->notes[i].place.rect.height);
  return (int) height + ROW_SPACING;
}

int
flg_callout_layout_measure_overhang (const FlgCalloutLayout *self, const FlgViewport *viewport)
{
  double overhang = 0;

  for (guint i = 0; i < self->n_notes; i++)
    if (self->notes[i].place.is_placed)
      {
        FlgRect rect = self->notes[i].place.rect;

        overhang =
            MAX (overhang, viewport->icicle ? rect.y + rect.height - viewport->height : -rect.y);
      }
  return (int) ceil (overhang);
}

GStrv
flg_callout_layout_list_warnings (const FlgCalloutLayout *self)
{
  g_autoptr (GStrvBuilder) warnings = g_strv_builder_new ();

  for (const Note *note = self->notes; note < self->notes + self->n_notes; note++)
    {
      g_autofree char *argument = flg_callout_print (&note->callout);
      g_autofree char *warning = g_strdup_printf (
          note->matches->len == 0 ? _ ("The callout “%s” matches no frame in this view")
          : note->node == FLG_NONE ? _ ("The callout “%s” matches only frames outside the picture")
                                   : _ ("The picture has no room for the callout “%s”"),
          argument);

      if (!note->place.is_placed)
        g_strv_builder_add (warnings, warning);
    }
  return g_strv_builder_end (warnings);
}

static char *
describe_note (const FlgCalloutLayout *self, const Note *note)
{
  g_autofree char *name = dup_name (self, note->node, MAX_TEXT_WIDTH);
  g_autofree char *value = flg_box_text_format_value (self->tree, note->node);

  if (note->callout.text == NULL)
    /* Translators: a function and its weight */
    return g_strdup_printf (_ ("A note points at %s (%s)."), name, value);
  /* Translators: a function, its weight, and the text of the note */
  return g_strdup_printf (_ ("A note on %s (%s) says “%s”."), name, value, note->callout.text);
}

void
flg_callout_layout_describe (const FlgCalloutLayout *self, GString *alt_text)
{
  for (const Note *note = self->notes; note < self->notes + self->n_notes; note++)
    if (note->place.is_placed)
      {
        g_autofree char *sentence = describe_note (self, note);

        g_string_append_printf (alt_text, "%s%s", alt_text->len > 0 ? " " : "", sentence);
      }
}

/* A halo sets it off from boxes of any colour. */
static void
paint_leader (const FlgNotePlace *place, cairo_t *cr, const FlgPalette *palette)
{
  cairo_move_to (cr, place->from.x, place->from.y);
  cairo_line_to (cr, place->to.x, place->to.y);
  cairo_set_line_width (cr, HALO_WIDTH);
  flg_set_source (cr, palette->background);
  cairo_stroke_preserve (cr);
  cairo_set_line_width (cr, LINE_WIDTH);
  flg_set_source (cr, palette->text);
  cairo_stroke (cr);

  cairo_rectangle (cr, place->target.x - LINE_WIDTH / 4, place->target.y - LINE_WIDTH / 4,
                   place->target.width + LINE_WIDTH / 2, place->target.height + LINE_WIDTH / 2);
  cairo_stroke (cr);
  cairo_arc (cr, place->to.x, place->to.y, DOT_RADIUS, 0, 2 * G_PI);
  cairo_fill (cr);
}

static void
paint_note (const Note *note, cairo_t *cr, FlgPen *pen)
{
  FlgRect rect = note->place.rect;
  double left = rect.x + RADIUS, right = rect.x + rect.width - RADIUS;
  double top = rect.y + RADIUS, bottom = rect.y + rect.height - RADIUS;

  cairo_arc (cr, right, bottom, RADIUS, 0, G_PI_2);
  cairo_arc (cr, left, bottom, RADIUS, G_PI_2, G_PI);
  cairo_arc (cr, left, top, RADIUS, G_PI, 3 * G_PI_2);
  cairo_arc (cr, right, top, RADIUS, 3 * G_PI_2, 2 * G_PI);
  flg_set_source (cr, pen->palette->text);
  cairo_fill (cr);

  for (int i = 0; note->lines[i] != NULL; i++)
    {
      flg_pen_set_text (pen, note->lines[i], rect.width - 2 * PADDING_X + 1);
      flg_pen_show_text (pen, cr, rect.x + PADDING_X, rect.y + PADDING_Y + i * pen->line_height,
                         pen->palette->background);
    }
}

void
flg_callout_layout_paint (const FlgCalloutLayout *self, cairo_t *cr)
{
  for (guint i = 0; i < self->n_notes; i++)
    if (self->notes[i].place.is_placed)
      paint_leader (&self->notes[i].place, cr, self->pen->palette);
  for (guint i = 0; i < self->n_notes; i++)
    if (self->notes[i].place.is_placed)
      paint_note (&self->notes[i], cr, self->pen);
}
