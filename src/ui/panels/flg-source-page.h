/* The source file of the selection, with the weight of each line. */

#pragma once

#include "flg-lines.h"
#include "flg-pane.h"

G_BEGIN_DECLS

typedef struct
{
  char *path, *text;
  guint line; /* 0 if unknown */
  FlgLines *lines;
} FlgSourceFile;

#define FLG_TYPE_SOURCE_PAGE (flg_source_page_get_type ())
G_DECLARE_FINAL_TYPE (FlgSourcePage, flg_source_page, FLG, SOURCE_PAGE, FlgPane)

GtkWidget *flg_source_page_new (FlgDocument *document, GSettings *settings);

/* Returns what is on screen, or NULL. */
const FlgSourceFile *flg_source_page_get_source (FlgSourcePage *self);

/* Whether the selected line has been scrolled into view. */
gboolean flg_source_page_shows_line (FlgSourcePage *self);

G_END_DECLS
