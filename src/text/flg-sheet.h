/* A small table of plain text, for a picture or for Markdown. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct
{
  guint n_columns;

  /*< private >*/
  GPtrArray *cells; /* line by line, the titles first */
  guint numbers;    /* a bit for each column */
} FlgSheet;

FlgSheet *flg_sheet_new (void);
void flg_sheet_free (FlgSheet *self);

/* All columns come before the first cell. */
void flg_sheet_add_column (FlgSheet *self, const char *title, gboolean is_number);

/* Each fills the next cell, which NULL leaves empty. */
void flg_sheet_add (FlgSheet *self, const char *text);
void flg_sheet_take (FlgSheet *self, char *text);

/* Line 0 has the titles. */
guint flg_sheet_count_lines (const FlgSheet *self);
const char *flg_sheet_get (const FlgSheet *self, guint line, guint column);
gboolean flg_sheet_is_number (const FlgSheet *self, guint column);

char *flg_sheet_format_markdown (const FlgSheet *self);

/* Returns @text on one line, with nothing in it that Markdown would act on. */
char *flg_markdown_escape (const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgSheet, flg_sheet_free)

G_END_DECLS
