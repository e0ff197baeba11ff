#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-format.h"
#include "flg-julia.h"

static gboolean
is_package_name (const char *name)
{
  if (!g_ascii_isupper (name[0]))
    return FALSE;
  for (const char *c = name; *c != '\0'; c++)
    if (!g_ascii_isalnum (*c) && *c != '_')
      return g_str_equal (c, ".jl");
  return TRUE;
}

/* Returns the name of the folder that stands for the package, or NULL. */
static const char *
find_package_folder (char **folders, guint n_folders)
{
  for (guint i = n_folders; i-- > 0;)
    {
      if (g_str_equal (folders[i], "base") && i > 0 && g_str_has_prefix (folders[i - 1], "julia"))
        return "Base";
      if (g_str_equal (folders[i], "stdlib") && i + 2 < n_folders && folders[i + 1][0] == 'v')
        return folders[i + 2];
      if (g_str_equal (folders[i], "packages") && i + 3 < n_folders
          && is_package_name (folders[i + 1]))
        return folders[i + 1];
    }

  for (guint i = n_folders; i-- > 1;)
    if (g_str_equal (folders[i], "src") && is_package_name (folders[i - 1]))
      return folders[i - 1];
  return NULL;
}

char *
flg_julia_find_module (const char *path)
{
  g_auto (GStrv) parts = NULL;
  const char *folder;

  if (!g_str_has_suffix (path, ".jl"))
    return NULL;

  /* Profile.print writes `@Package/src/file.jl`, and `…` for a start that did not fit. */
  if (path[0] == '@' && g_ascii_isupper (path[1]))
    return g_strndup (path + 1, strcspn (path + 1, "/\\"));
  parts = g_strsplit_set (path, "/\\", -1);
  folder = find_package_folder (parts, g_strv_length (parts) - 1);

  /* Julia makes every path absolute but those of Base. */
  if (folder == NULL && path[0] != '/' && path[0] != '\\' && strchr (path, ':') == NULL
      && !g_str_has_prefix (path, "…"))
    folder = "Base";
  return folder != NULL ? g_strndup (folder, strcspn (folder, ".")) : NULL;
}

static FlgId
add_text (FlgBuilder *builder, const char *text)
{
  return text != NULL ? flg_builder_add_string (builder, text, -1) : 0;
}

/* Julia quotes a generated name in a signature, but not in an inlined frame. */
static void
unquote (GString *name)
{
  gsize prefix = strlen ("var\"");

  if (g_str_has_prefix (name->str, "var\"") && name->len > prefix + 1
      && strchr (name->str + prefix, '"') == name->str + name->len - 1)
    g_string_erase (g_string_truncate (name, name->len - 1), 0, (gssize) prefix);
}

FlgMethod
flg_julia_describe_method (FlgBuilder *builder, FlgName *parts, const char *name, const char *path,
                           guint line)
{
  FlgMethod method = { .file = add_text (builder, path), .line = line };
  g_autofree char *package = NULL;
  FlgId function_name;

  /* The builder's copy is valid UTF-8, and within the limit on length. */
  flg_name_parse (parts, flg_builder_get_string (builder, add_text (builder, name)));
  unquote (parts->function);
  unquote (parts->short_name);

  /* By itself, `run()` could be a name in any language. */
  parts->has_signature |= g_str_has_suffix (name, "()") && !g_str_has_suffix (name, "operator()");

  function_name = add_text (builder, parts->function->str);
  method.function =
      flg_builder_add_function (builder, function_name, add_text (builder, parts->short_name->str));

  /* The module in a name is that of the function, which any package can add a method to. */
  package = flg_julia_find_module (flg_builder_get_string (builder, method.file));
  method.module = add_text (builder, package != NULL ? package : parts->module->str);
  return method;
}

FlgId
flg_julia_add_symbol (FlgBuilder *builder, const char *name, const char *path, guint line)
{
  FlgSpecialization specialization = { .term = FLG_NONE };
  g_auto (FlgName) parts;
  FlgMethod method;

  if (name[0] == '\0')
    name = FLG_NAME_UNKNOWN;
  flg_name_init (&parts);
  method = flg_julia_describe_method (builder, &parts, name, path, line);
  specialization.method = flg_builder_add_method (builder, &method);
  specialization.name = add_text (builder, name);
  specialization.has_signature = parts.has_signature;
  return flg_builder_add_specialization (builder, &specialization);
}

gboolean
flg_julia_is_root (const char *name)
{
  return g_str_equal (name, "ROOT()") || g_str_equal (name, "ROOT")
         || g_str_has_suffix (name, "Timings.ROOT()") || g_str_has_suffix (name, "Timings.ROOT");
}

void
flg_julia_begin_inference (FlgBuilder *builder)
{
  FlgMetric metric = {
    .name = add_text (builder, "time"),
    .unit = FLG_UNIT_NANOSECONDS,
    .kind = FLG_METRIC_INFERENCE,
    .spans_time = TRUE,
    .counts_calls = TRUE,
  };

  flg_builder_add_metric (builder, &metric);
  flg_builder_set_clock (builder, FLG_CLOCK_NANOSECONDS);
}

gboolean
flg_julia_is_allocation_root (const char *name, const char *path)
{
  return g_str_equal (name, "root") && path[0] == '\0';
}

void
flg_julia_begin_allocation_graph (FlgBuilder *builder)
{
  flg_format_add_metric (builder, "allocated", FLG_UNIT_COUNT, FLG_METRIC_ALLOCATION);
  flg_builder_warn (builder,
                    _ ("This is a graph of allocations. Its weights are bytes, or numbers of "
                       "allocations if it was made with mode=:count; the file does not say "
                       "which"));
}

void
flg_julia_distrust_times (FlgBuilder *builder)
{
  flg_builder_add_traits (builder, FLG_TRAIT_ESTIMATED_TREE | FLG_TRAIT_WRONG_TIMES);
  flg_builder_warn (builder, _ ("The times are wrong: on Julia 1.12, SnoopCompile misplaces frames "
                                "and counts their time repeatedly. Trust only the names and the "
                                "rough shape"));
}
