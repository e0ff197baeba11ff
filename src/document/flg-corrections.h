/* What the user said is my code, kept in the settings for each project. */

#pragma once

#include "flg-analysis.h"

G_BEGIN_DECLS

/* Returns those of all projects, which any thread may then read. */
GVariant *flg_corrections_read (GSettings *settings);

/* Gives the view of @subject those of its project, unless it has rules of its own. */
void flg_corrections_apply (GVariant *corrections, const FlgSubject *subject);

/* Keeps the rules of the subject's view in place of those of its project. */
void flg_corrections_write (GSettings *settings, const FlgSubject *subject);

gboolean flg_corrections_equal (const FlgView *view, const FlgView *other);

G_END_DECLS
