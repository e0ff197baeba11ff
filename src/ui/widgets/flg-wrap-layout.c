#include "flg-wrap-layout.h"

typedef struct
{
  GtkWidget *widget;
  int width;
} Child;

static GArray *
measure_children (GtkWidget *parent, int *row_height)
{
  GArray *children = g_array_new (FALSE, FALSE, sizeof (Child));

  *row_height = 0;
  for (Child child = { gtk_widget_get_first_child (parent) }; child.widget != NULL;
       child.widget = gtk_widget_get_next_sibling (child.widget))
    if (gtk_widget_should_layout (child.widget))
      {
        int height;

        gtk_widget_measure (child.widget, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &child.width, NULL,
                            NULL);
        gtk_widget_measure (child.widget, GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL, NULL);
        *row_height = MAX (*row_height, height);
        g_array_append_val (children, child);
      }
  return children;
}

static guint
find_row_start (const GArray *children, guint n_rows, guint row)
{
  return (row * children->len + n_rows - 1) / n_rows;
}

static int
measure_row (const GArray *children, guint n_rows, guint row)
{
  int width = 0;

  for (guint i = find_row_start (children, n_rows, row);
       i < find_row_start (children, n_rows, row + 1); i++)
    width += g_array_index (children, Child, i).width;
  return width;
}

static int
measure_widest_row (const GArray *children, guint n_rows)
{
  int widest = 0;

  for (guint row = 0; row < n_rows; row++)
    widest = MAX (widest, measure_row (children, n_rows, row));
  return widest;
}

static guint
count_rows (const GArray *children, int width)
{
  guint n_rows = MIN (children->len, 1);

  while (n_rows < children->len && measure_widest_row (children, n_rows) > width)
    n_rows++;
  return n_rows;
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* The least width is that of two rows, since more would crowd out what lies under them. */
static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  int row_height;
  g_autoptr (GArray) children = measure_children (widget, &row_height);
  int least = measure_widest_row (children, 2);

  /* Without a width it gives its least height, since GTK refuses to be asked for less later. */
  if (orientation == GTK_ORIENTATION_VERTICAL)
    *minimum = *natural =
        row_height * (int) count_rows (children, for_size < 0 ? G_MAXINT : MAX (for_size, least));
  else
    {
      *minimum = least;
      *natural = measure_widest_row (children, 1);
    }
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  int row_height;
  g_autoptr (GArray) children = measure_children (widget, &row_height);
  gboolean is_mirrored = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  guint n_rows = count_rows (children, width);

  for (guint row = 0; row < n_rows; row++)
    {
      guint end = find_row_start (children, n_rows, row + 1);
      int spare = MAX (width - measure_row (children, n_rows, row), 0), x = 0;

      for (guint i = find_row_start (children, n_rows, row); i < end; i++)
        {
          const Child *child = &g_array_index (children, Child, i);
          int extra = spare / (int) (end - i), own = child->width + extra;

          gtk_widget_size_allocate (child->widget,
                                    &(GtkAllocation){ is_mirrored ? width - x - own : x,
                                                      (int) row * row_height, own, row_height },
                                    -1);
          spare -= extra;
          x += own;
        }
    }
}

GtkLayoutManager *
flg_wrap_layout_new (void)
{
  return gtk_custom_layout_new (get_request_mode, measure, allocate);
}
