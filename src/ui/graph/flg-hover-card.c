#include "flg-hover-card.h"

#include <math.h>

#include "flg-facts.h"
#include "flg-label.h"
#include "flg-signature.h"
#include "flg-snapshot.h"

#define FONT_SIZE 0.9
#define MAX_WIDTH_CHARS 70
#define MAX_NAME_LINES 6
#define MAX_VALUE_CHARS 300

#define PADDING 10
#define SPACING 6
#define COLUMN_SPACING 12
#define RADIUS 8
#define POINTER_DISTANCE 16
#define EDGE_DISTANCE 4

#define ZERO_WIDTH_SPACE "\u200b"
#define WORD_JOINER "\u2060"

typedef struct
{
  GtkWidget *widget;
  const FlgPalette *palette;
  int max_width, max_height; /* of the text */
  int line_height, char_width;
} Card;

static PangoLayout *
create_layout (const Card *self, const char *text, int max_width, PangoWeight weight)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (self->widget, text);
  PangoAttrList *attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_scale_new (FONT_SIZE));
  pango_attr_list_insert (attributes, pango_attr_weight_new (weight));
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  pango_layout_set_attributes (layout, attributes);
  pango_attr_list_unref (attributes);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_width (layout, MAX (max_width, 1) * PANGO_SCALE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);

  /* The end of a path says most. */
  pango_layout_set_ellipsize (layout, g_path_is_absolute (text) ? PANGO_ELLIPSIZE_START
                                                                : PANGO_ELLIPSIZE_END);
  return layout;
}

static int
get_width (PangoLayout *layout)
{
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

/* Returns the right edge of the text. */
static int
add_layout (GtkSnapshot *snapshot, PangoLayout *layout, int x, int y, FlgRgb color)
{
  GdkRGBA rgba = flg_rgba (color, 1);
  PangoRectangle extents;

  pango_layout_get_pixel_extents (layout, NULL, &extents);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (PADDING + x - extents.x, PADDING + y));
  gtk_snapshot_append_layout (snapshot, layout, &rgba);
  gtk_snapshot_restore (snapshot);
  return x + extents.width;
}

/* Unicode's rules would wrap `f!(::A, ::B)` after the `!` and never after the comma. */
static GString *
guide_wrapping (const char *name)
{
  GString *text = g_string_new (name);

  g_string_replace (text, " :", " " ZERO_WIDTH_SPACE ":", 0);
  g_string_replace (text, "!(", "!" WORD_JOINER "(", 0);
  return text;
}

/* Wrapping wastes an unknown part of each line, so the name folds further until it fits. */
static PangoLayout *
create_name_layout (const Card *self, const char *label, int n_lines)
{
  PangoLayout *layout = create_layout (self, "", self->max_width, PANGO_WEIGHT_BOLD);
  int line_chars = MAX (1, self->max_width / self->char_width);

  pango_layout_set_height (layout, -n_lines);
  for (int max_chars = line_chars * n_lines;; max_chars = max_chars * 4 / 5)
    {
      g_autofree char *folded = flg_signature_fold (label, max_chars);
      g_autoptr (GString) text = guide_wrapping (folded);

      pango_layout_set_text (layout, text->str, -1);
      if (!pango_layout_is_ellipsized (layout) || max_chars < line_chars)
        return layout;
    }
}

/* Returns the right edge of the table. */
static int
add_facts (const Card *self, GtkSnapshot *snapshot, const GArray *facts, int top)
{
  int value_x = 0, right = 0;

  for (int i = 0; i < (int) facts->len; i++)
    {
      PangoLayout *title = create_layout (self, g_array_index (facts, FlgFact, i).title,
                                          self->max_width / 2, PANGO_WEIGHT_NORMAL);

      add_layout (snapshot, title, 0, top + i * self->line_height, self->palette->dim_text);
      value_x = MAX (value_x, get_width (title) + COLUMN_SPACING);
      g_object_unref (title);
    }
  for (int i = 0; i < (int) facts->len; i++)
    {
      g_autofree char *text =
          flg_signature_fold (g_array_index (facts, FlgFact, i).value, MAX_VALUE_CHARS);
      PangoLayout *value =
          create_layout (self, text, self->max_width - value_x, PANGO_WEIGHT_NORMAL);
      int edge =
          add_layout (snapshot, value, value_x, top + i * self->line_height, self->palette->text);

      right = MAX (right, edge);
      g_object_unref (value);
    }
  return right;
}

static Card
measure_card (GtkWidget *widget, const FlgPalette *palette)
{
  static const char sample[] = "getindex(::Vector{Float64}, ::Int64)";
  const int inset = 2 * (PADDING + EDGE_DISTANCE);
  Card self = { widget, palette };
  PangoLayout *layout = create_layout (&self, sample, G_MAXINT16, PANGO_WEIGHT_NORMAL);

  pango_layout_get_pixel_size (layout, &self.char_width, &self.line_height);
  self.char_width = MAX (1, self.char_width / (int) (sizeof sample - 1));
  self.max_width = MIN (MAX_WIDTH_CHARS * self.char_width, gtk_widget_get_width (widget) - inset);
  self.max_height = gtk_widget_get_height (widget) - inset;
  g_object_unref (layout);
  return self;
}

/* Takes @text. */
static GskRenderNode *
frame_text (const Card *self, GskRenderNode *text, int width, int height)
{
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, width + 2 * PADDING, height + 2 * PADDING);
  GdkRGBA background = flg_rgba (self->palette->card, 1);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  GskRoundedRect outline;

  gtk_snapshot_push_rounded_clip (snapshot,
                                  gsk_rounded_rect_init_from_rect (&outline, &bounds, RADIUS));
  gtk_snapshot_append_color (snapshot, &background, &bounds);
  gtk_snapshot_append_node (snapshot, text);
  gsk_render_node_unref (text);
  gtk_snapshot_pop (snapshot);
  flg_snapshot_border (snapshot, &bounds, RADIUS, 1, flg_rgba (self->palette->rule, 1));
  return gtk_snapshot_free_to_node (snapshot);
}

GskRenderNode *
flg_hover_card_render_facts (GtkWidget *widget, const FlgPalette *palette, const char *label,
                             GArray *facts)
{
  Card self = measure_card (widget, palette);
  int n_lines = MAX (2, (self.max_height - SPACING) / MAX (1, self.line_height));
  PangoLayout *name;
  GskRenderNode *text;
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  int name_width, name_height, facts_width;

  /* In a low widget the last facts give way. */
  g_array_set_size (facts, MIN (facts->len, (guint) n_lines - 1));
  name = create_name_layout (&self, label, MIN (n_lines - (int) facts->len, MAX_NAME_LINES));
  pango_layout_get_pixel_size (name, &name_width, &name_height);

  add_layout (snapshot, name, 0, 0, palette->text);
  g_object_unref (name);
  facts_width = add_facts (&self, snapshot, facts, name_height + SPACING);
  text = gtk_snapshot_free_to_node (snapshot);
  return frame_text (&self, text, MAX (name_width, facts_width),
                     name_height + SPACING + (int) facts->len * self.line_height);
}

GskRenderNode *
flg_hover_card_render (GtkWidget *widget, const FlgPalette *palette, const FlgTree *tree,
                       FlgId node)
{
  g_autofree char *label = flg_label_dup (tree->profile, tree->frame[node], tree->level);
  g_autoptr (GArray) facts = flg_facts_list (tree, node);

  return flg_hover_card_render_facts (widget, palette, label, facts);
}

static float
keep_inside (float start, float size, int room)
{
  return roundf (MAX (EDGE_DISTANCE, MIN (start, (float) room - EDGE_DISTANCE - size)));
}

void
flg_hover_card_snapshot (GskRenderNode *card, GtkWidget *widget, GtkSnapshot *snapshot,
                         const graphene_point_t *pointer)
{
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  graphene_point_t place = { pointer->x + POINTER_DISTANCE, pointer->y + POINTER_DISTANCE };
  graphene_rect_t bounds;

  gsk_render_node_get_bounds (card, &bounds);
  if (place.y + bounds.size.height > (float) height - EDGE_DISTANCE)
    place.y = pointer->y - POINTER_DISTANCE - bounds.size.height;

  /* With no room above or below, it must at least keep to one side of the pointer. */
  if (place.y < 0 && place.x + bounds.size.width > (float) width)
    place.x = pointer->x - POINTER_DISTANCE - bounds.size.width;
  place.x = keep_inside (place.x, bounds.size.width, width);
  place.y = keep_inside (place.y, bounds.size.height, height);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &place);
  gtk_snapshot_append_node (snapshot, card);
  gtk_snapshot_restore (snapshot);
}
