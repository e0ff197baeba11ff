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

G_END_DECLS
