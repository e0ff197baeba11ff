#include "flg-cut-paths.h"

#include <string.h>

typedef struct
{
  char *path, *fullest;
  const char *cut; /* its ellipsis, or NULL */
  char *ending;    /* what follows that, reversed */
} Spelling;

static void
clear_spelling (gpointer spelling)
{
  g_free (((Spelling *) spelling)->ending);
}

static int
compare_endings (gconstpointer a, gconstpointer b)
{
  const Spelling *left = a, *right = b;
  int order = strcmp (left->ending, right->ending);

  return order != 0 ? order : strcmp (right->path, left->path);
}

/* The spellings that end as @self does come straight after it. */
static char *
find_fullest (const Spelling *self, const Spelling *end)
{
  char *fullest = NULL;

  for (const Spelling *other = self + 1;
       other < end && g_str_has_prefix (other->ending, self->ending); other++)
    {
      if (strncmp (other->fullest, self->path, self->cut - self->path) != 0)
        continue;
      if (fullest != NULL && fullest != other->fullest)
        return self->path;
      fullest = other->fullest;
    }
  return fullest != NULL ? fullest : self->path;
}

void
flg_cut_paths_restore (GHashTable *paths)
{
  g_autoptr (GArray) spellings = g_array_new (FALSE, FALSE, sizeof (Spelling));
  GHashTableIter iter;
  gpointer path;

  g_array_set_clear_func (spellings, clear_spelling);
  g_hash_table_iter_init (&iter, paths);
  while (g_hash_table_iter_next (&iter, &path, NULL))
    {
      const char *cut = strstr (path, "…");
      char *ending = g_strdup (cut != NULL ? cut + strlen ("…") : path);
      Spelling spelling = { path, path, cut, g_strreverse (ending) };

      g_array_append_val (spellings, spelling);
    }

  g_array_sort (spellings, compare_endings);
  for (guint i = spellings->len; i-- > 0;)
    {
      Spelling *spelling = &g_array_index (spellings, Spelling, i);

      if (spelling->cut != NULL)
        spelling->fullest = find_fullest (spelling, spelling + (spellings->len - i));
      g_hash_table_insert (paths, spelling->path, spelling->fullest);
    }
}
