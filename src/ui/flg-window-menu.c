/* The context menu of the selected frame or row. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-label.h"
#include "flg-menu.h"
#include "flg-pattern.h"
#include "flg-signature.h"
#include "flg-window-private.h"

#define MAX_NAME_CHARS 28

static GMenuModel *
new_transform_items (const FlgProfile *profile, FlgId frame, FlgLevel level)
{
  g_autofree char *pattern = flg_pattern_for_frame (profile, frame, level);

  return flg_menu_new_transforms (pattern, FALSE);
}

static void
append_level (GMenu *menu, const FlgProfile *profile, FlgId frame, FlgLevel level)
{
  g_autofree char *name =
      flg_signature_fold (flg_label_get_short (profile, frame, level), MAX_NAME_CHARS);
  g_autofree char *title =
      g_strdup_printf (level == FLG_LEVEL_MODULE ? _ ("Module “%s”") : _ ("Function “%s”"), name);
  g_autofree char *label = flg_menu_escape (title);
  g_autoptr (GMenuModel) items = new_transform_items (profile, frame, level);

  g_menu_append_submenu (menu, label, items);
}

static void
append_correction (GMenu *menu, const char *name, const char *pattern, gboolean is_mine)
{
  g_autofree char *folded = flg_signature_fold (name, MAX_NAME_CHARS);
  /* Translators: %s is a package, a module or a file. */
  g_autofree char *title =
      g_strdup_printf (is_mine ? _ ("“%s” Is Mine") : _ ("“%s” Is Not Mine"), folded);
  g_autofree char *label = flg_menu_escape (title);
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, "win.correct-mine", "(sb)", pattern, is_mine);
  g_menu_append_item (menu, item);
}

static void
append_corrections (GMenu *menu, const FlgForest *forest, FlgId frame)
{
  const FlgProfile *profile = forest->profile;
  const char *module = flg_profile_get_place (profile, frame, FLG_LEVEL_MODULE).module;
  gboolean is_mine = flg_forest_get_mine (forest)[frame];
  g_autoptr (GMenu) section = g_menu_new ();
  g_autofree char *home = NULL;
  g_autofree char *home_pattern = flg_pattern_for_home (profile, frame, &home);

  append_correction (section, home, home_pattern, !is_mine);
  if (module != NULL && !g_str_equal (module, home))
    {
      g_autofree char *pattern = flg_pattern_for_frame (profile, frame, FLG_LEVEL_MODULE);

      append_correction (section, module, pattern, !is_mine);
    }
  if (forest->view->mine->len > 0)
    g_menu_append (section, _ ("Reset _What Is Mine"), "win.reset-mine");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
}

static GMenuModel *
new_menu (const FlgTree *tree, const FlgSelection *selection)
{
  const FlgProfile *profile = tree->profile;
  GMenu *menu = g_menu_new ();
  g_autoptr (GMenu) general = g_menu_new ();
  g_autoptr (GMenu) coarser = g_menu_new ();
  g_autoptr (GMenuModel) own = NULL;

  g_menu_append (general, _ ("_Zoom to Frame"), "win.reveal");
  g_menu_append (general, _ ("_Copy Name"), "win.copy-name");
  if (flg_profile_get_place (profile, selection->frame, selection->level).file != NULL)
    g_menu_append (general, _ ("Open in _Editor"), "win.open-in-editor");
  if (selection->node != FLG_NONE && flg_tree_find_victim (tree, selection->node) != FLG_NONE)
    g_menu_append (general, _ ("Show Cause of In_validation"), "win.focus-page::invalidations");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (general));
  if (profile->frames[selection->frame].flags & FLG_FLAG_THREAD)
    return G_MENU_MODEL (menu);

  own = new_transform_items (profile, selection->frame, selection->level);
  g_menu_append_section (menu, NULL, own);
  if (selection->level < FLG_LEVEL_FUNCTION)
    append_level (coarser, profile, selection->frame, FLG_LEVEL_FUNCTION);
  if (selection->level < FLG_LEVEL_MODULE
      && flg_profile_get_method (profile, selection->frame)->module != 0)
    append_level (coarser, profile, selection->frame, FLG_LEVEL_MODULE);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (coarser));
  append_corrections (menu, tree->forest, selection->frame);
  return G_MENU_MODEL (menu);
}

static GtkWidget *
get_focus_or_graph (FlgWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  return focus != NULL ? focus : GTK_WIDGET (self->graph);
}

/* GTK would give the focus to the popover's parent, and so to the start of the window. */
static void
on_menu_closed (GObject *menu)
{
  g_autoptr (GtkWidget) opener = g_object_steal_data (menu, "opener");

  if (opener != NULL && gtk_widget_get_mapped (opener))
    gtk_widget_grab_focus (opener);
}

/* The point is in the window. */
void
flg_window_on_frame_menu (GSimpleAction *action, GVariant *point, gpointer data)
{
  FlgWindow *self = data;
  const FlgSelection *selection = flg_document_get_selection (self->document);
  g_autoptr (GMenuModel) menu = NULL;
  GdkRectangle target = { .width = 1, .height = 1 };

  if (selection->frame == FLG_NONE)
    return;

  menu = new_menu (flg_document_get_tree (self->document), selection);
  g_variant_get (point, "(ii)", &target.x, &target.y);
  gtk_popover_menu_set_menu_model (self->frame_menu, menu);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->frame_menu), &target);
  g_object_set_data_full (G_OBJECT (self->frame_menu), "opener",
                          g_object_ref (get_focus_or_graph (self)), g_object_unref);
  gtk_popover_popup (GTK_POPOVER (self->frame_menu));
}

void
flg_window_on_copy_name (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FlgWindow *self = data;
  const FlgSelection *selection = flg_document_get_selection (self->document);
  g_autofree char *name = NULL;

  if (selection->frame == FLG_NONE)
    return;
  name = flg_label_dup (flg_document_get_tree (self->document)->profile, selection->frame,
                        selection->level);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), name);
}

static gboolean
select_at (GtkWidget *graph, double x, double y)
{
  FlgId node = flg_flame_graph_pick (FLG_FLAME_GRAPH (graph), x, y);

  gtk_widget_grab_focus (graph);
  if (node != FLG_NONE)
    flg_flame_graph_set_selected (FLG_FLAME_GRAPH (graph), node);
  return node != FLG_NONE;
}

void
flg_window_init_menu (FlgWindow *self)
{
  flg_menu_attach (GTK_WIDGET (self->graph), select_at);

  self->frame_menu = GTK_POPOVER_MENU (gtk_popover_menu_new_from_model (NULL));
  g_signal_connect (self->frame_menu, "closed", G_CALLBACK (on_menu_closed), NULL);
  gtk_popover_set_has_arrow (GTK_POPOVER (self->frame_menu), FALSE);
  gtk_widget_set_halign (GTK_WIDGET (self->frame_menu), GTK_ALIGN_START);
  /* The content has a layout manager, which a popover needs of its parent. */
  gtk_widget_set_parent (GTK_WIDGET (self->frame_menu),
                         adw_application_window_get_content (ADW_APPLICATION_WINDOW (self)));
}
