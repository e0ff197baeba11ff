#include "flg-grid.h"

#include <string.h>
#include <unistd.h>

#include "flg-signature.h"
#include "flg-terminal.h"

#define GAP 2
#define MIN_NAME_WIDTH 8
#define GOOD_NAME_WIDTH 28

/* In a pipe, one long name would otherwise pad every other row to its length. */
#define MAX_PADDED_WIDTH 60

typedef struct
{
  FlgCellKind kind;
  gsize width; /* 0 leaves the column out */
} Column;

struct _FlgGrid
{
  GArray *columns;
  GPtrArray *cells;
  gsize terminal_width;
};

FlgGrid *
flg_grid_new (void)
{
  FlgGrid *self = g_new0 (FlgGrid, 1);

  self->columns = g_array_new (FALSE, FALSE, sizeof (Column));
  self->cells = g_ptr_array_new_with_free_func (g_free);
  self->terminal_width = flg_terminal_get_width (STDOUT_FILENO);
  return self;
}

void
flg_grid_free (FlgGrid *self)
{
  g_array_unref (self->columns);
  g_ptr_array_unref (self->cells);
  g_free (self);
}

static Column *
get_column (FlgGrid *self, guint cell)
{
  return &g_array_index (self->columns, Column, cell % self->columns->len);
}

void
flg_grid_add_column (FlgGrid *self, FlgCellKind kind, const char *heading)
{
  Column column = { kind };

  g_array_append_val (self->columns, column);
  if (heading != NULL)
    flg_grid_add (self, heading);
}

void
flg_grid_add (FlgGrid *self, const char *text)
{
  Column *column = get_column (self, self->cells->len);
  char *cell;

  if (text == NULL)
    text = "";
  if (column->kind == FLG_CELL_PATH && self->terminal_width > 0 && strchr (text, '/') != NULL)
    text = strrchr (text, '/') + 1;

  cell = flg_terminal_escape (text);
  column->width = MAX (column->width, flg_terminal_measure (cell));
  g_ptr_array_add (self->cells, cell);
}

void
flg_grid_take (FlgGrid *self, char *text)
{
  flg_grid_add (self, text);
  g_free (text);
}

static void
fit_columns (FlgGrid *self)
{
  Column *name = NULL, *path = NULL;
  gssize room = self->terminal_width;

  for (guint i = 0; i < self->columns->len; i++)
    {
      Column *column = get_column (self, i);

      if (column->kind == FLG_CELL_NAME)
        name = column;
      else
        room -= column->width + GAP;
      if (column->kind == FLG_CELL_PATH)
        path = column;
    }
  if (name == NULL)
    return;

  if (path != NULL && room < (gssize) MIN (name->width, GOOD_NAME_WIDTH))
    {
      room += path->width + GAP;
      path->width = 0;
    }
  name->width = MIN (name->width, (gsize) MAX (room, MIN_NAME_WIDTH));
}

static char *
fold_to_width (const char *text, gsize width)
{
  /* Folding counts characters, and some of those take two cells. */
  for (gsize n_chars = width;; n_chars--)
    {
      g_autofree char *folded = flg_signature_fold (text, n_chars);

      if (flg_terminal_measure (folded) <= width)
        return g_steal_pointer (&folded);
    }
}

static void
append_cell (FlgGrid *self, GString *line, const Column *column, const char *text)
{
  g_autofree char *folded = NULL;
  gsize width = column->width;
  int padding;

  if (self->terminal_width == 0)
    width = MIN (width, MAX_PADDED_WIDTH);
  else if (flg_terminal_measure (text) > width)
    {
      folded = fold_to_width (text, width);
      text = folded;
    }

  padding = (int) (width - MIN (width, flg_terminal_measure (text)));
  if (column->kind == FLG_CELL_NUMBER)
    g_string_append_printf (line, "%*s%s%*s", padding, "", text, GAP, "");
  else
    g_string_append_printf (line, "%s%*s", text, padding + GAP, "");
}

void
flg_grid_print (FlgGrid *self)
{
  g_autoptr (GString) line = g_string_new (NULL);

  if (self->terminal_width > 0)
    fit_columns (self);

  for (guint i = 0; i < self->cells->len; i++)
    {
      if (get_column (self, i)->width > 0)
        append_cell (self, line, get_column (self, i), self->cells->pdata[i]);

      if ((i + 1) % self->columns->len == 0)
        {
          flg_terminal_print (g_strchomp (line->str));
          flg_terminal_print ("\n");
          g_string_truncate (line, 0);
        }
    }
}
