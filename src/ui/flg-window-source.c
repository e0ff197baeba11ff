/* The ways from the selection to its source: the editor, and the page under the graph. */

#include "config.h"

#include <glib/gi18n.h>

#include "flg-editor.h"
#include "flg-source-page.h"
#include "flg-source-request.h"
#include "flg-window-private.h"

static void
on_found (gpointer owner, gpointer input, gpointer path, const GError *search_error)
{
  FlgWindow *self = owner;
  const FlgPlace *place = &((FlgSourceRequest *) input)->place;
  g_autofree char *setting = g_settings_get_string (self->settings, "editor");
  g_autoptr (GdkAppLaunchContext) context =
      gdk_display_get_app_launch_context (gtk_widget_get_display (GTK_WIDGET (self)));
  g_autoptr (GError) error = NULL;

  if (path != NULL)
    {
      flg_editor_launch (flg_editor_choose (setting), path, place->line,
                         G_APP_LAUNCH_CONTEXT (context), &error);
      flg_window_show_error (self, error != NULL ? error->message : NULL);
    }
  else if (place->file != NULL && self->source_page != NULL)
    {
      /* The page says what is missing, and offers to locate it. */
      gtk_widget_set_visible (self->details, TRUE);
      gtk_stack_set_visible_child (self->detail_pages, self->source_page);
    }
  else
    flg_window_show_error (self, search_error->message);
}

static void
on_open_in_editor (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  static const FlgJobKind kind = { flg_source_request_run, on_found, flg_source_request_free,
                                   g_free };
  FlgWindow *self = data;

  flg_job_start (&self->editor_job, &kind, self,
                 flg_source_request_new (self->document, self->settings));
}

static void
update_action (GSimpleAction *action, FlgDocument *document)
{
  g_simple_action_set_enabled (action, flg_document_get_selection (document)->frame != FLG_NONE);
}

void
flg_window_init_source (FlgWindow *self)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new ("open-in-editor", NULL);

  g_signal_connect (action, "activate", G_CALLBACK (on_open_in_editor), self);
  g_signal_connect_object (self->document, "selection-changed", G_CALLBACK (update_action), action,
                           G_CONNECT_SWAPPED);
  update_action (action, self->document);
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));

#if HAVE_GTKSOURCEVIEW
  self->source_page = flg_source_page_new (self->document, self->settings);
  gtk_stack_add_titled (self->detail_pages, self->source_page, "source", _ ("Source"));
#endif
}
