#include "config.h"

#include "flg-help.h"

#include <glib/gi18n.h>

/* One without a text is the heading of those that follow. */
static const struct
{
  const char *title, *text;
} topics[] = {
  { N_ ("Reading the Graph") },
  { N_ ("Boxes"),
    N_ ("Each box is a frame: one function in a call stack. Its width is its own weight plus that "
        "of everything that it called, so look at the widest boxes first. Point at a box for its "
        "figures, click it for its details, and double-click it to zoom.") },
  { N_ ("Timeline"), N_ ("Shows the frames in the order in which they ran. It is there if the "
                         "profile has that order.") },
  { N_ ("Flame Graph"),
    N_ ("Merges equal frames that have the same caller, and puts the heaviest first.") },
  { N_ ("Inverted"), N_ ("Starts from the frames that did the work, and leads to their callers.") },
  { N_ ("Call Tree"), N_ ("Lists the same stacks as a table whose rows open.") },
  { N_ ("Self and Total"),
    N_ ("Self is the weight of a frame alone. Total includes what it called.") },

  { N_ ("Choosing What to See") },
  { N_ ("Metric and Group"),
    N_ ("The metric is what the widths measure, such as inference time or allocated bytes. The "
        "group is what counts as one frame, from a single line to a whole module.") },
  { N_ ("Tidy"), N_ ("Hides libraries and folds recursion. Only My Code charges the time of "
                     "libraries to the lines that you can edit. The menu of a box, on a secondary "
                     "click, hides it or keeps only its stacks.") },
  { N_ ("Filters"), N_ ("Whatever is hidden has a small button in the toolbar. Click that to bring "
                        "it back, or press Ctrl+Z to undo the last change.") },

  { N_ ("Making It Faster") },
  { N_ ("Record"),
    N_ ("For a Julia script, run “flameglass-cli record script.jl -o wait.flameglass” and open "
        "that file. The bar of phases then divides the wait into loading, inference, code "
        "generation and running. Files of pprof, perf, Node.js and browsers open as they are.") },
  { N_ ("Change"),
    N_ ("The line above the graph names the heaviest finding in your own code, and the Findings "
        "panel gives advice on each. Ctrl+Enter opens the selected line in your editor.") },
  { N_ ("Compare"), N_ ("Record again, open the new file, and choose Compare With… for the old "
                        "one. The colors then show what grew and what shrank.") },
  { N_ ("Share"), N_ ("Ctrl+E exports a picture, and Shift+Ctrl+C copies one.") },

  { N_ ("More") },
  { N_ ("Keys"), N_ ("Ctrl+? lists every keyboard shortcut.") },
  { N_ ("Command Line"),
    N_ ("“man flameglass” and “man flameglass-cli” describe the options and the commands.") },
};

AdwPreferencesPage *
flg_help_new (void)
{
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "title", _ ("Help"), NULL);
  AdwPreferencesGroup *group = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (topics); i++)
    if (topics[i].text == NULL)
      {
        group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (topics[i].title), NULL);
        adw_preferences_page_add (page, group);
      }
    else
      adw_preferences_group_add (group,
                                 g_object_new (ADW_TYPE_ACTION_ROW, "title", _ (topics[i].title),
                                               "subtitle", _ (topics[i].text), "css-classes",
                                               (const char *[]){ "topic", NULL }, NULL));
  return page;
}
