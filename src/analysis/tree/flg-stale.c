#include "config.h"

#include "flg-stale.h"

#include <glib/gi18n.h>

#include "flg-label.h"

#define MAX_STALE_NAMES 8

GArray *
flg_stale_list (const FlgProfile *profile, const FlgId *frames, guint n_frames)
{
  g_autofree guint8 *seen = g_new0 (guint8, profile->n_specializations);
  GArray *stale = g_array_new (FALSE, FALSE, sizeof (FlgId));

  for (guint i = 0; profile->flags & FLG_FLAG_STALE && i < n_frames; i++)
    {
      const FlgFrame *frame = &profile->frames[frames[i]];

      if (frame->flags & FLG_FLAG_STALE && !seen[frame->specialization])
        {
          seen[frame->specialization] = TRUE;
          g_array_append_val (stale, frames[i]);
        }
    }
  return stale;
}

void
flg_stale_warn (const FlgProfile *profile, const FlgId *frames, guint n_frames, GPtrArray *warnings)
{
  g_autoptr (GArray) stale = flg_stale_list (profile, frames, n_frames);
  g_autoptr (GString) names = g_string_new (NULL);

  if (stale->len == 0)
    return;

  for (guint i = 0; i < MIN (stale->len, MAX_STALE_NAMES); i++)
    {
      FlgId frame = g_array_index (stale, FlgId, i);
      g_autofree char *place = flg_label_dup_place (profile, frame, FLG_LEVEL_METHOD);

      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                              flg_label_get_short (profile, frame, FLG_LEVEL_METHOD));
      if (place != NULL)
        g_string_append_printf (names, " (%s)", place);
    }
  if (stale->len > MAX_STALE_NAMES)
    g_string_append (names, ", …");

  g_ptr_array_add (warnings,
                   g_strdup_printf (ngettext ("%u specialization was invalidated after its "
                                              "inference: %s. The pattern @flag=stale finds it.",
                                              "%u specializations were invalidated after their "
                                              "inference: %s. The pattern @flag=stale finds them.",
                                              stale->len),
                                    stale->len, names->str));
}
