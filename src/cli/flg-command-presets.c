#include "config.h"

#include <glib/gi18n.h>

#include "flg-command.h"
#include "flg-grid.h"
#include "flg-preset.h"
#include "flg-terminal.h"

void
flg_command_presets (FlgCommand *self, GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) presets = NULL;
  g_autoptr (FlgGrid) grid = flg_grid_new ();

  if (!flg_command_parse_nothing (self, error))
    return;

  presets = flg_preset_load_all (warnings);
  for (guint i = 0; i < warnings->len; i++)
    flg_terminal_report (_ ("warning: %s"), (const char *) g_ptr_array_index (warnings, i));

  flg_grid_add_column (grid, FLG_CELL_TEXT, _ ("Name"));
  flg_grid_add_column (grid, FLG_CELL_TEXT, _ ("Title"));
  flg_grid_add_column (grid, FLG_CELL_TEXT, _ ("File"));
  for (guint i = 0; i < presets->len; i++)
    {
      const FlgPreset *preset = g_ptr_array_index (presets, i);

      flg_grid_add (grid, preset->name);
      flg_grid_add (grid, preset->title);
      flg_grid_add (grid, preset->path != NULL ? preset->path : _ ("built in"));
    }
  flg_grid_print (grid);
}
