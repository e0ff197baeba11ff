/* One profile, and the panes that show it. */

#pragma once

#include <adwaita.h>

#include "flg-view.h"

G_BEGIN_DECLS

#define FLG_TYPE_WINDOW (flg_window_get_type ())
G_DECLARE_FINAL_TYPE (FlgWindow, flg_window, FLG, WINDOW, AdwApplicationWindow)

FlgWindow *flg_window_new (GtkApplication *application, GSettings *settings);

/* @base and @view may be NULL. */
void flg_window_open (FlgWindow *self, GFile *file, GFile *base, const FlgView *view);

/* Closes it at once, or when its writes have ended. If one of them fails, it stays open. */
void flg_window_close_when_written (FlgWindow *self);

/* Whether it shows @file, or is about to. Never for a URL, which gives a new profile each time. */
gboolean flg_window_has_file (FlgWindow *self, GFile *file);

/* Whether it neither shows a profile nor is loading one. */
gboolean flg_window_is_empty (FlgWindow *self);

G_END_DECLS
