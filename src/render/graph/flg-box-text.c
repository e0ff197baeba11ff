#include "config.h"

#include "flg-box-text.h"

#include <glib/gi18n.h>

#include "flg-box-name.h"
#include "flg-comparison.h"
#include "flg-label.h"
#include "flg-signature.h"
#include "flg-weight.h"

/* A name that is cut keeps at least this many letters or digits. */
#define MIN_KEPT_LETTERS 4

/* The rest are in characters of the usual width. */
#define MIN_ROOM 1.5
#define VALUE_SPACING 1.2
#define MIN_VALUE_ROOM 6

/* In less room, the bare name says more than the start of a signature. */
#define MIN_SIGNATURE_ROOM 16

/* With this much left for its name, a box can spare the room for its marks. */
#define AMPLE_ROOM 14

/* Letters differ in width, so it folds further until Pango has nothing left to cut. */
static double
set_signature (FlgPen *pen, const FlgTree *tree, FlgId node, double room)
{
  g_autofree char *label = flg_label_dup (tree->profile, tree->frame[node], tree->level);
  double width = 0;

  for (gsize n_chars = (gsize) (room / pen->char_width); n_chars > MIN_KEPT_LETTERS;
       n_chars -= 1 + n_chars / 8)
    {
      g_autofree char *folded = flg_signature_fold (label, n_chars);

      width = flg_pen_set_text (pen, folded, room);
      if (!flg_pen_is_cut (pen))
        break;
    }
  return width;
}

/* How many bytes hold the letters that a cut must keep. */
static gsize
measure_start (const char *name)
{
  const char *end = name;

  for (guint n_letters = 0; *end != '\0' && n_letters < MIN_KEPT_LETTERS;
       end = g_utf8_next_char (end))
    n_letters += g_unichar_isalnum (g_utf8_get_char (end));
  return end - name;
}

/* Returns the width of what it has set, or 0 if only a stub would fit. */
static double
set_name (FlgPen *pen, const FlgBoxName *name, double room)
{
  gsize n_kept = measure_start (name->brief);
  double width = name->full != NULL ? flg_pen_set_whole_text (pen, name->full, room) : 0;

  if (width > 0)
    return width;

  /* Most boxes are narrow, and Pango is slow to find that out. */
  if (room < MIN_KEPT_LETTERS * pen->char_width && name->brief[n_kept] != '\0'
      && name->brief[n_kept + 1] != '\0')
    return 0;
  width = flg_pen_set_whole_text (pen, name->brief, room);
  if (width > 0)
    return width;
  width = flg_pen_set_text (pen, name->brief, room);
  return flg_pen_count_shown (pen) >= n_kept ? width : 0;
}

char *
flg_box_text_format_value (const FlgTree *tree, FlgId node)
{
  g_autofree char *total = flg_weight_format (tree->metric, tree->total[node]);
  g_autofree char *difference = NULL;
  const FlgChange *change;

  if (tree->comparison == NULL)
    return g_steal_pointer (&total);

  /* The change of a path with many boxes is not that of any one of them. */
  change = flg_comparison_get_change (tree->comparison, node);
  if (change->n_nodes > 1 || change->total == change->base_total)
    return g_steal_pointer (&total);
  difference = flg_weight_format_change (tree->metric, change->total - change->base_total);
  return g_strdup_printf ("%s (%s)", total, difference);
}

static char *
format_value (const FlgScene *scene, FlgId node)
{
  const FlgTree *tree = scene->tree;
  gint64 total = tree->total[node];

  if (scene->pair == NULL)
    return flg_box_text_format_value (tree, node);
  return flg_weight_format (tree->metric, tree->profile == scene->pair->profile
                                              ? total
                                              : flg_forest_scale_base (scene->pair, total));
}

static void
paint_value (cairo_t *cr, FlgPen *pen, const FlgScene *scene, FlgId node, FlgRect room,
             const FlgInk *ink)
{
  g_autofree char *value = NULL;

  if (room.width < MIN_VALUE_ROOM * pen->char_width)
    return;
  value = format_value (scene, node);
  if (flg_pen_set_whole_text (pen, value, room.width) > 0)
    flg_pen_show_text (pen, cr, room.x, room.y, ink->dim_text);
}

gboolean
flg_box_text_paint (cairo_t *cr, FlgPen *pen, const FlgScene *scene, FlgId node, FlgRect room,
                    double wanted, const FlgInk *ink)
{
  const FlgTree *tree = scene->tree;
  gboolean is_ample = room.width - wanted >= AMPLE_ROOM * pen->char_width;
  double name_room = is_ample ? room.width - wanted : room.width, width, indent;
  g_auto (FlgBoxName) name = { 0 };

  if (scene->labels == FLG_LABELS_NONE)
    return wanted <= room.width;
  if (room.width < MIN_ROOM * pen->char_width)
    return FALSE;

  if (scene->labels == FLG_LABELS_SIGNATURE && name_room >= MIN_SIGNATURE_ROOM * pen->char_width)
    width = set_signature (pen, tree, node, name_room);
  else
    {
      name = flg_box_name_make (tree->profile, tree->frame[node], tree->level);
      width = set_name (pen, &name, name_room);
    }
  if (width == 0)
    return FALSE;

  flg_pen_show_text (pen, cr, room.x, room.y, ink->text);
  indent = width + (int) (VALUE_SPACING * pen->char_width);
  if (!flg_pen_is_cut (pen))
    paint_value (cr, pen, scene, node,
                 (FlgRect){ room.x + indent, room.y, room.width - wanted - indent }, ink);
  return width + wanted <= room.width;
}

void
flg_box_text_paint_crowd (cairo_t *cr, FlgPen *pen, const FlgTree *tree, FlgId node, FlgLevel level,
                          FlgRect room, const FlgInk *ink)
{
  g_auto (FlgBoxName) name = flg_box_name_make (tree->profile, tree->frame[node], level);
  /* Translators: follows a name, on frames that are too thin to be seen apart. */
  const char *note = _ ("many frames");
  double spacing = (int) (VALUE_SPACING * pen->char_width);
  double note_width = flg_pen_set_whole_text (pen, note, room.width), width;

  /* Without the note, they would pass for one frame. */
  if (note_width == 0 || (width = set_name (pen, &name, room.width - note_width - spacing)) == 0)
    return;
  flg_pen_show_text (pen, cr, room.x, room.y, ink->text);
  flg_pen_set_whole_text (pen, note, room.width);
  flg_pen_show_text (pen, cr, room.x + width + spacing, room.y, ink->dim_text);
}
