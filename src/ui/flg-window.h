/* One profile, and the panes that show it. */

#pragma once

#include <adwaita.h>

#include "flg-view.h"

G_BEGIN_DECLS

#define FLG_TYPE_WINDOW (flg_window_get_type ())
G_DECLARE_FINAL_TYPE (FlgWindow, flg_window, FLG, WINDOW, AdwApplicationWindow)

FlgWindow *flg_window_new (GtkApplication *application, GSettings *settings);

/* @view may be NULL. */
void flg_window_open (FlgWindow *self, GFile *file, const FlgView *view);

/* Follows flg_window_open(). @base may be NULL. */
void flg_window_compare_once_open (FlgWindow *self, GFile *base);

/* Whether it shows @file, or is about to. Never for a URL, which gives a new profile each time. */
gboolean flg_window_has_file (FlgWindow *self, GFile *file);

/* Whether it neither shows a profile nor is loading one. */
gboolean flg_window_is_empty (FlgWindow *self);

G_END_DECLS
