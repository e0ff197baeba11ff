/* Named lists of transforms: those that come with the program, and the user's own, which win over
 * them. Everything here may be called from any thread. docs/presets.md describes the files. */

#pragma once

#include "flg-view.h"

G_BEGIN_DECLS

typedef struct
{
  char *name; /* what --preset takes: the file's name without `.json` */
  char *title;
  char *path;         /* NULL if it comes with the program */
  char *offer_if;     /* a pattern that some frame must match for it to be offered; or NULL */
  GArray *transforms; /* FlgTransforms, none of which is a preset */
} FlgPreset;

/* An unknown name is FLG_ERROR_USAGE, and the message lists the known ones. */
gboolean flg_preset_check (const char *name, GError **error);

/* Returns the transforms (a GArray) of each preset among @transforms, in their order. */
GPtrArray *flg_preset_expand (const GArray *transforms, GError **error);

/* Returns the FlgPresets in order of name. Each broken file adds a line to @warnings instead. */
GPtrArray *flg_preset_load_all (GPtrArray *warnings);

/* Saves @transforms as one of the user's presets, under a name made from @title and in place of any
 * of that name. Presets among them are spelled out. */
gboolean flg_preset_save (const char *title, const GArray *transforms, GError **error);

void flg_preset_free (FlgPreset *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FlgPreset, flg_preset_free)

G_END_DECLS
