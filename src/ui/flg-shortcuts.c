#include "config.h"

#include "flg-shortcuts.h"

#include <glib/gi18n.h>

#include "flg-compat.h"
#include "flg-panels.h"

/* An entry names an action, whose keys the application knows, or else the keys that a widget binds.
 * With neither, it is the heading of those that follow. */
static const struct
{
  const char *title, *action, *keys;
} entries[] = {
  { N_ ("Files") },
  { N_ ("Open a profile"), "win.open" },
  { N_ ("Open a URL"), "win.open-url" },
  { N_ ("Reload"), "win.reload" },
  { N_ ("Save the profile"), "win.save" },
  { N_ ("Save the view"), "win.save-view" },
  { N_ ("Export"), "win.export" },
  { N_ ("Copy the image"), "win.copy-image" },
  { N_ ("Copy the top methods as Markdown"), "win.copy-table" },
  { N_ ("Open the selection in an editor"), "win.open-in-editor" },

  { N_ ("View") },
  { N_ ("Undo"), NULL, "<Control>z" },
  { N_ ("Redo"), NULL, "<Control><Shift>z <Control>y" },
  { N_ ("Zoom in"), "win.zoom-in" },
  { N_ ("Zoom out"), "win.zoom-out" },
  { N_ ("Reset the zoom"), "win.zoom-reset" },
  { N_ ("Back to the previous zoom"), NULL, "<Alt>Left" },
  { N_ ("Forward to the next zoom"), NULL, "<Alt>Right" },
  { N_ ("Show only my code, or all code"), "win.only-mine" },
  { N_ ("Show or hide the side panels"), "win.sidebar" },
  { N_ ("Show or hide the details"), "win.details" },
  { N_ ("Show or hide the overview"), "win.overview" },

  { N_ ("Moving Around") },
  { N_ ("Next part of the window"), "win.focus-next(1)" },
  { N_ ("Previous part of the window"), "win.focus-next(-1)" },
  { N_ ("Graph"), "win.focus-graph" },
  { N_ ("Move a divider with the arrow keys"), NULL, "F8" },

  { N_ ("Search") },
  { N_ ("Search for frames"), "win.find" },
  { N_ ("Next match"), "win.find-next" },
  { N_ ("Previous match"), "win.find-previous" },

  { N_ ("In the Graph") },
  { N_ ("Select a callee or the caller"), NULL, "Up Down" },
  { N_ ("Select a neighbor"), NULL, "Left Right" },
  { N_ ("Zoom to the selection"), NULL, "Return" },
  { N_ ("Zoom in or out"), NULL, "plus minus" },
  { N_ ("Pan"), NULL, "<Shift>Left <Shift>Right" },
  { N_ ("Scroll"), NULL, "Page_Up Page_Down" },
  { N_ ("Reset the zoom, then the selection"), NULL, "Escape" },
  { N_ ("Open the context menu"), NULL, "Menu <Shift>F10" },

  { N_ ("In the Lanes of a Timeline") },
  { N_ ("Go to the previous or the next lane"), NULL, "<Control>Up <Control>Down" },
  { N_ ("Fold or unfold the lane"), NULL, "space" },
  { N_ ("Look at the lane alone, or at all again"), NULL, "<Shift>Return" },

  { N_ ("In the Call Tree") },
  { N_ ("Open or close the row"), NULL, "Right Left" },
  { N_ ("Open the heaviest path"), NULL, "h asterisk" },

  { N_ ("In the Overview") },
  { N_ ("Move the time range"), NULL, "Left Right" },
  { N_ ("Move its start"), NULL, "<Control>Left <Control>Right" },
  { N_ ("Move its end"), NULL, "<Shift>Left <Shift>Right" },
  { N_ ("Clear the time range"), NULL, "Escape" },

  { N_ ("In the Panels") },
  { N_ ("Zoom to the selected row or dot"), NULL, "Return" },
  { N_ ("Sort by the next column"), NULL, "s" },
  { N_ ("Reverse the order"), NULL, "<Shift>s" },
  { N_ ("Step through the dots by run time"), NULL, "Left Right" },
  { N_ ("Step through the dots by inference time"), NULL, "Up Down" },
  { N_ ("Go back in the callers and callees"), NULL, "<Alt>Left" },
  { N_ ("Add or remove a thread"), NULL, "space" },

  { N_ ("In the Export Dialog") },
  { N_ ("Copy the image"), NULL, "<Control><Shift>c" },
  { N_ ("Copy its alt text"), NULL, "<Control><Shift>t" },
  { N_ ("Copy as Markdown"), NULL, "<Control><Shift>m" },
  { N_ ("Copy as a command"), NULL, "<Control><Shift>l" },

  { N_ ("General") },
  { N_ ("New window"), "app.new-window" },
  { N_ ("Main menu"), NULL, "F10" },
  { N_ ("Preferences"), "win.preferences" },
  { N_ ("Help"), "win.help" },
  { N_ ("Keyboard shortcuts"), "win.shortcuts" },
  { N_ ("Close the window"), "window.close" },
  { N_ ("Quit"), "app.quit" },
};

static char *
dup_keys (GtkApplication *application, const char *action)
{
  g_auto (GStrv) keys = gtk_application_get_accels_for_action (application, action);

  return g_strjoinv (" ", keys);
}

static void
append_panels (GArray *shortcuts)
{
  for (const FlgPanelEntry *entry = flg_panels; entry->panel != NULL; entry++)
    if (entry->key != NULL)
      g_array_append_vals (shortcuts, &(FlgShortcut){ _ (entry->panel->title), entry->key }, 1);
}

void
flg_shortcuts_show (GtkWindow *parent)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) shortcuts = g_array_new (FALSE, FALSE, sizeof (FlgShortcut));

  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    {
      char *keys = entries[i].action != NULL
                       ? dup_keys (gtk_window_get_application (parent), entries[i].action)
                       : g_strdup (entries[i].keys);

      g_ptr_array_add (texts, keys);
      g_array_append_vals (shortcuts, &(FlgShortcut){ _ (entries[i].title), keys }, 1);
      if (g_strcmp0 (entries[i].action, "win.focus-graph") == 0)
        append_panels (shortcuts);
    }
  flg_compat_show_shortcuts (parent, &g_array_index (shortcuts, FlgShortcut, 0), shortcuts->len);
}
