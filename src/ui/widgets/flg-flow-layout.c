#include "flg-flow-layout.h"

#define SPACING 3

/* No window is narrower, and its least height counts the rows that the least width would need. */
#define NARROWEST 560

typedef struct
{
  int least_width, natural_width, row_height;
} Extent;

static Extent
measure_children (GtkWidget *parent)
{
  Extent extent = { .natural_width = -SPACING };

  for (GtkWidget *child = gtk_widget_get_first_child (parent); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_should_layout (child))
      {
        GtkRequisition least, natural;

        gtk_widget_get_preferred_size (child, &least, &natural);
        extent.least_width = MAX (extent.least_width, least.width);
        extent.natural_width += SPACING + natural.width;
        extent.row_height = MAX (extent.row_height, natural.height);
      }
  extent.natural_width = MAX (extent.natural_width, 0);
  extent.least_width = MAX (extent.least_width, MIN (extent.natural_width, NARROWEST));
  return extent;
}

/* Returns the height. */
static int
flow (GtkWidget *parent, int width, gboolean allocates)
{
  gboolean is_mirrored = gtk_widget_get_direction (parent) == GTK_TEXT_DIR_RTL;
  int row_height = measure_children (parent).row_height, x = 0, y = 0;

  for (GtkWidget *child = gtk_widget_get_first_child (parent); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_should_layout (child))
      {
        int own;

        gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &own, NULL, NULL);
        if (x > 0 && x + own > width)
          {
            x = 0;
            y += row_height + SPACING;
          }
        if (own > width
            || (child == gtk_widget_get_last_child (parent)
                && gtk_widget_compute_expand (child, GTK_ORIENTATION_HORIZONTAL)))
          own = width - x;
        if (allocates)
          gtk_widget_size_allocate (
              child, &(GtkAllocation){ is_mirrored ? width - x - own : x, y, own, row_height }, -1);
        x += own + SPACING;
      }
  return y + row_height;
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  Extent extent = measure_children (widget);

  /* Without a width it gives its least height, since GTK refuses to be asked for less later. */
  if (orientation == GTK_ORIENTATION_VERTICAL)
    *minimum = *natural = flow (
        widget, for_size < 0 ? extent.natural_width : MAX (for_size, extent.least_width), FALSE);
  else
    {
      *minimum = extent.least_width;
      *natural = extent.natural_width;
    }
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  flow (widget, width, TRUE);
}

GtkLayoutManager *
flg_flow_layout_new (void)
{
  return gtk_custom_layout_new (get_request_mode, measure, allocate);
}
