/* A file may ask for frames to be dropped, as heap profiles do for those of the allocator. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-demangle.h"
#include "flg-pprof-file.h"

/* Go's patterns never backtrack, so a file may hold one that would take PCRE years. */
#define WHOLE_NAME "(*LIMIT_MATCH=100000)^(?:%s)$"

typedef enum
{
  CUT_NOTHING,
  CUT_CALLEES, /* an inlined frame matched, and the outer lines of the location stay */
  CUT_LOCATION,
} Cut;

typedef struct
{
  FlgId end; /* the node that takes this one's samples */
  gboolean is_cut, has_kept_frame;
} Fate;

static char *
dup_without_arguments (const char *name)
{
  static const char *const whole[] = { "(anonymous namespace)", "operator()" };
  const char *start = name + (name[0] == '.'), *end = start;

  while (*end != '\0')
    if (g_str_has_prefix (end, whole[0]))
      end += strlen (whole[0]);
    else if (g_str_has_prefix (end, whole[1]))
      end += strlen (whole[1]);
    else if (*end != '(')
      end++;
    else
      break;
  return g_strndup (start, end - start);
}

/* Gives each function that the pattern matches @value in @marks. */
static gboolean
mark_functions (const FlgPprofFile *file, guint64 pattern, guint8 *marks, guint8 value)
{
  const char *text = flg_pprof_file_get_string (file, pattern);
  g_autofree char *anchored = g_strdup_printf (WHOLE_NAME, text);
  g_autoptr (GError) error = NULL;
  g_autoptr (GRegex) regex = *text != '\0' ? g_regex_new (anchored, 0, 0, &error) : NULL;

  for (guint i = 0; regex != NULL && error == NULL && i < file->functions->len; i++)
    {
      const char *name =
          flg_pprof_file_get_string (file, FLG_PPROF_ROW (file->functions, Function, i)->name);
      g_autofree char *demangled = flg_demangle (name);
      g_autofree char *bare = dup_without_arguments (demangled != NULL ? demangled : name);

      if (*name != '\0' && g_regex_match_full (regex, bare, -1, 0, 0, NULL, &error))
        marks[i] = value;
    }
  return error == NULL;
}

static Cut
cut_location (const FlgPprofFile *file, FlgPprofLocation *location, const guint8 *is_dropped)
{
  for (guint i = location->n_lines; i-- > 0;)
    if (is_dropped[FLG_PPROF_ROW (file->lines, Line, location->first_line + i)->function])
      {
        if (i + 1 == location->n_lines)
          return CUT_LOCATION;
        location->first_line += i + 1;
        location->n_lines -= i + 1;
        return CUT_CALLEES;
      }
  return CUT_NOTHING;
}

/* As in pprof, frames that match stay until one has come that does not, so no stack is emptied. */
static Fate *
find_fates (FlgPprofFile *file, const guint8 *is_dropped)
{
  g_autofree Cut *cuts = g_new (Cut, file->locations->len);
  Fate *fates = g_new (Fate, file->nodes->len);

  for (guint i = 0; i < file->locations->len; i++)
    cuts[i] = cut_location (file, FLG_PPROF_ROW (file->locations, Location, i), is_dropped);
  for (guint i = 0; i < file->nodes->len; i++)
    {
      const FlgPprofNode *node = FLG_PPROF_ROW (file->nodes, Node, i);
      Fate above = node->parent != FLG_NONE ? fates[node->parent] : (Fate){ FLG_NONE };
      Cut cut = cuts[node->location];

      if (above.is_cut)
        fates[i] = above;
      else if (cut == CUT_NOTHING || !above.has_kept_frame)
        fates[i] = (Fate){ i, FALSE, cut == CUT_NOTHING };
      else
        fates[i] = (Fate){ cut == CUT_LOCATION ? node->parent : i, TRUE, TRUE };
    }
  return fates;
}

void
flg_pprof_drop_frames (FlgPprofFile *self, FlgBuilder *builder)
{
  g_autofree guint8 *is_dropped = NULL;
  g_autofree Fate *fates = NULL;
  guint n_cut = 0;

  if (flg_pprof_file_get_string (self, self->drop_frames)[0] == '\0')
    return;

  is_dropped = g_new0 (guint8, self->functions->len + 1);
  if (!mark_functions (self, self->drop_frames, is_dropped, TRUE)
      || !mark_functions (self, self->keep_frames, is_dropped, FALSE))
    {
      flg_builder_warn (builder, _ ("The file’s drop_frames or keep_frames pattern is invalid or "
                                    "too slow, so all frames are shown"));
      return;
    }

  fates = find_fates (self, is_dropped);
  for (guint i = 0; i < self->samples->len; i++)
    {
      FlgId *node = &FLG_PPROF_ROW (self->samples, Sample, i)->node;

      if (*node != FLG_NONE && fates[*node].is_cut)
        {
          *node = fates[*node].end;
          n_cut++;
        }
    }
  if (n_cut > 0)
    flg_builder_warn (
        builder,
        ngettext ("Shortened the stack of %u sample, as the file’s drop_frames asks",
                  "Shortened the stacks of %u samples, as the file’s drop_frames asks", n_cut),
        n_cut);
}
