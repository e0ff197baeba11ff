#include "flg-label.h"

#include "flg-profile-private.h"

#define CACHE_SIZE 4096

typedef struct
{
  FlgId specialization;
  char *text;
} Entry;

/* Direct-mapped: a label evicts whichever one held its place. */
struct _FlgLabelCache
{
  GMutex mutex;
  Entry entries[CACHE_SIZE];
  int n_formatted;
};

FlgLabelCache *
flg_label_cache_new (void)
{
  FlgLabelCache *self = g_new0 (FlgLabelCache, 1);

  g_mutex_init (&self->mutex);
  return self;
}

void
flg_label_cache_free (FlgLabelCache *self)
{
  for (guint i = 0; i < CACHE_SIZE; i++)
    g_free (self->entries[i].text);
  g_mutex_clear (&self->mutex);
  g_free (self);
}

static const char *
get_group_name (const FlgProfile *profile, FlgId frame, FlgLevel level)
{
  const FlgMethod *method = flg_profile_get_method (profile, frame);

  if (level != FLG_LEVEL_MODULE || profile->frames[frame].flags & FLG_FLAG_THREAD)
    return flg_profile_get_string (profile, profile->functions[method->function].name);

  /* Not translated: it is a name in reports, like perf's [unknown]. */
  return method->module == 0 ? "[no module]" : flg_profile_get_string (profile, method->module);
}

const char *
flg_label_get_short (const FlgProfile *profile, FlgId frame, FlgLevel level)
{
  FlgId function = flg_profile_get_method (profile, frame)->function;

  if (level == FLG_LEVEL_MODULE)
    return get_group_name (profile, frame, level);
  return flg_profile_get_string (profile, profile->functions[function].short_name);
}

void
flg_label_format_signature (const FlgProfile *profile, FlgId specialization, GString *out)
{
  const FlgSpecialization *row = &profile->specializations[specialization];

  g_atomic_int_inc (&profile->label_cache->n_formatted);
  g_string_truncate (out, 0);
  if (row->term != FLG_NONE)
    flg_terms_print (&profile->terms, profile->strings, row->term, out);
  else
    g_string_append (out, flg_profile_get_string (profile, row->name));
}

void
flg_label_format (const FlgProfile *profile, FlgId frame, FlgLevel level, GString *out)
{
  if (level <= FLG_LEVEL_SPECIALIZATION)
    flg_label_format_signature (profile, profile->frames[frame].specialization, out);
  else
    g_string_assign (out, get_group_name (profile, frame, level));
}

char *
flg_label_dup_signature (const FlgProfile *profile, FlgId specialization)
{
  FlgLabelCache *cache = profile->label_cache;
  Entry *entry = &cache->entries[specialization % CACHE_SIZE];
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->mutex);

  if (entry->text == NULL || entry->specialization != specialization)
    {
      GString *text = g_string_new (NULL);

      flg_label_format_signature (profile, specialization, text);
      g_free (entry->text);
      *entry = (Entry){ specialization, g_string_free (text, FALSE) };
    }
  return g_strdup (entry->text);
}

const char *
flg_label_get_telling_arguments (const FlgProfile *profile, FlgId frame, FlgLevel level)
{
  FlgId method = profile->specializations[profile->frames[frame].specialization].method;

  if (level > FLG_LEVEL_METHOD || profile->shares_line == NULL || !profile->shares_line[method])
    return NULL;
  return flg_profile_get_string (profile, profile->methods[method].arguments);
}

char *
flg_label_dup (const FlgProfile *profile, FlgId frame, FlgLevel level)
{
  const char *arguments = flg_label_get_telling_arguments (profile, frame, level);
  g_autoptr (GString) list = NULL;

  if (level <= FLG_LEVEL_SPECIALIZATION)
    return flg_label_dup_signature (profile, profile->frames[frame].specialization);
  if (arguments == NULL)
    return g_strdup (get_group_name (profile, frame, level));

  list = g_string_new (arguments);
  g_string_replace (list, ",", ", ", 0);
  return g_strdup_printf ("%s(%s)", get_group_name (profile, frame, level), list->str);
}

char *
flg_label_dup_place (const FlgProfile *profile, FlgId frame, FlgLevel level)
{
  FlgPlace place = flg_profile_get_place (profile, frame, level);
  g_autofree char *name = NULL;

  if (place.file == NULL)
    return NULL;
  name = g_path_get_basename (place.file);
  return place.line > 0 ? g_strdup_printf ("%s:%u", name, place.line) : g_steal_pointer (&name);
}

gboolean
flg_label_equal (const FlgProfile *profile, FlgId frame, const FlgProfile *other, FlgId other_frame,
                 FlgLevel level)
{
  FlgPlace place = flg_profile_get_place (profile, frame, level),
           other_place = flg_profile_get_place (other, other_frame, level);
  g_autofree char *label = NULL;
  g_autofree char *other_label = NULL;

  if (!g_str_equal (get_group_name (profile, frame, level),
                    get_group_name (other, other_frame, level))
      || g_strcmp0 (place.file, other_place.file) != 0
      || (level == FLG_LEVEL_LINE && place.line != other_place.line))
    return FALSE;

  label = flg_label_dup (profile, frame, level);
  other_label = flg_label_dup (other, other_frame, level);
  return g_str_equal (label, other_label);
}

static const char *
get_stored_name (const FlgProfile *profile, FlgId frame, FlgLevel level)
{
  FlgId name = profile->specializations[profile->frames[frame].specialization].name;

  if (level > FLG_LEVEL_SPECIALIZATION || name == 0)
    return get_group_name (profile, frame, level);
  return flg_profile_get_string (profile, name);
}

int
flg_label_compare (const FlgProfile *profile, FlgId frame, FlgId other, FlgLevel level)
{
  return g_ascii_strcasecmp (get_stored_name (profile, frame, level),
                             get_stored_name (profile, other, level));
}

guint
flg_label_count_formatted (const FlgProfile *profile)
{
  return g_atomic_int_get (&profile->label_cache->n_formatted);
}
