#include "flg-flow-layout.h"

#define SPACING 3

/* No window is narrower, and its least height counts the rows that the least width would need. */
#define NARROWEST 560

/* More would crowd out what lies under them. */
#define MAX_JUSTIFIED_ROWS 2

typedef struct
{
  GtkWidget *widget;
  int width;
} Child;

typedef struct
{
  GArray *children;
  int least_width, natural_width, row_height;
  gboolean is_justified;
} Flow;

static void
flow_clear (Flow *flow)
{
  g_array_unref (flow->children);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Flow, flow_clear)

static const Child *
get_child (const Flow *flow, guint index)
{
  return &g_array_index (flow->children, Child, index);
}

/* Returns the end of the row that starts with child @first, and in @used its width. */
static guint
fill_row (const Flow *flow, guint first, int width, int *used)
{
  guint end = first + 1;

  *used = get_child (flow, first)->width;
  for (; end < flow->children->len && *used + SPACING + get_child (flow, end)->width <= width;
       end++)
    *used += SPACING + get_child (flow, end)->width;
  return end;
}

static int
count_rows (const Flow *flow, int width)
{
  int n_rows = 0, used;

  for (guint i = 0; i < flow->children->len; i = fill_row (flow, i, width, &used))
    n_rows++;
  return n_rows;
}

/* The narrowest that @n_rows can be, which also makes them about equally long. */
static int
find_even_width (const Flow *flow, int n_rows)
{
  int width = flow->natural_width;

  while (width > flow->least_width && count_rows (flow, width - 1) <= n_rows)
    width--;
  return width;
}

static Flow
measure_children (GtkWidget *parent)
{
  Flow flow = { g_array_new (FALSE, FALSE, sizeof (Child)), .is_justified = TRUE };

  for (GtkWidget *child = gtk_widget_get_first_child (parent); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_should_layout (child))
      {
        GtkRequisition least, natural;

        gtk_widget_get_preferred_size (child, &least, &natural);
        flow.least_width = MAX (flow.least_width, least.width);
        flow.natural_width += natural.width + (flow.children->len > 0 ? SPACING : 0);
        flow.row_height = MAX (flow.row_height, natural.height);
        flow.is_justified &= gtk_widget_compute_expand (child, GTK_ORIENTATION_HORIZONTAL);
        g_array_append_vals (flow.children, &(Child){ child, natural.width }, 1);
      }
  flow.least_width = flow.is_justified && flow.children->len > 1
                         ? find_even_width (&flow, MAX_JUSTIFIED_ROWS)
                         : MAX (flow.least_width, MIN (flow.natural_width, NARROWEST));
  return flow;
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
  g_auto (Flow) flow = measure_children (widget);
  /* Without a width it gives its least height, since GTK refuses to be asked for less later. */
  int n_rows =
      count_rows (&flow, for_size < 0 ? flow.natural_width : MAX (for_size, flow.least_width));

  if (orientation == GTK_ORIENTATION_VERTICAL)
    *minimum = *natural = MAX (n_rows * (flow.row_height + SPACING) - SPACING, 0);
  else
    {
      *minimum = flow.least_width;
      *natural = flow.natural_width;
    }
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  g_auto (Flow) flow = measure_children (widget);
  gboolean is_mirrored = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  int row_width = flow.is_justified ? find_even_width (&flow, count_rows (&flow, width)) : width;
  int y = 0;

  for (guint i = 0; i < flow.children->len; y += flow.row_height + SPACING)
    {
      int used, x = 0;

      for (guint end = fill_row (&flow, i, row_width, &used); i < end; i++)
        {
          const Child *child = get_child (&flow, i);
          gboolean takes_rest =
              flow.is_justified || used > width
              || (child->widget == gtk_widget_get_last_child (widget)
                  && gtk_widget_compute_expand (child->widget, GTK_ORIENTATION_HORIZONTAL));
          int extra = takes_rest ? (width - used) / (int) (end - i) : 0;
          int own = child->width + extra;

          gtk_widget_size_allocate (
              child->widget,
              &(GtkAllocation){ is_mirrored ? width - x - own : x, y, own, flow.row_height }, -1);
          used += extra;
          x += own + SPACING;
        }
    }
}

GtkLayoutManager *
flg_flow_layout_new (void)
{
  return gtk_custom_layout_new (get_request_mode, measure, allocate);
}
