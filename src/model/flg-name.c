#include "flg-name.h"

#include <string.h>

void
flg_name_init (FlgName *self)
{
  *self = (FlgName){ g_string_new (NULL), g_string_new (NULL), g_string_new (NULL),
                     g_string_new (NULL) };
}

void
flg_name_clear (FlgName *self)
{
  g_string_free (self->function, TRUE);
  g_string_free (self->short_name, TRUE);
  g_string_free (self->module, TRUE);
  g_string_free (self->file, TRUE);
}

void
flg_name_parse (FlgName *self, const char *text)
{
  const char *arguments = strstr (text, "(::");

  self->has_signature = arguments != NULL && arguments != text;
  g_string_assign (self->function, text);
  if (self->has_signature)
    g_string_truncate (self->function, arguments - text);
  g_string_assign (self->short_name, self->function->str);
}
