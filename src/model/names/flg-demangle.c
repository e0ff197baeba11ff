#include "config.h"

#include "flg-demangle.h"

#if HAVE_LIBIBERTY

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

/* Or libiberty declares a basename() of its own. */
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>

/* A symbol may refer to its own earlier parts, so a short one can stand for gigabytes. */
#define MAX_SYMBOL_LENGTH 8192
#define MAX_RESULT_LENGTH 65536

#define OPTIONS (DMGL_PARAMS | DMGL_ANSI)
#define ALPHANUMERIC G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS

typedef int (*Demangler) (const char *symbol, int options, demangle_callbackref callback,
                          void *data);

typedef struct
{
  GString *text;
  jmp_buf escape;
} Output;

static void
append (const char *text, size_t length, void *data)
{
  Output *output = data;

  /* The demanglers cannot be told to stop, but keep their state on the stack. */
  if (output->text->len + length > MAX_RESULT_LENGTH)
    longjmp (output->escape, 1);
  g_string_append_len (output->text, text, (gssize) length);
}

static gboolean
run (Demangler demangler, const char *symbol, GString *result)
{
  Output output = { g_string_truncate (result, 0) };

  if (setjmp (output.escape) != 0)
    return FALSE;
  return demangler (symbol, OPTIONS, append, &output) != 0 && output.text->len > 0;
}

/* The Rust demangler counts through a `for<…>` even where it prints nothing. */
static gboolean
binds_many_lifetimes (const char *symbol)
{
  for (const char *binder = symbol; (binder = strchr (binder + 1, 'G')) != NULL;)
    {
      gsize n_digits = strspn (binder + 1, ALPHANUMERIC);

      if (strchr ("FD", binder[-1]) != NULL && n_digits > 2 && binder[n_digits + 1] == '_')
        return TRUE;
    }
  return FALSE;
}

/* The kinds of component that can repeat a part, and those that can lie between them. */
static gboolean
has_children (const struct demangle_component *component)
{
  switch (component->type)
    {
    case DEMANGLE_COMPONENT_QUAL_NAME:
    case DEMANGLE_COMPONENT_LOCAL_NAME:
    case DEMANGLE_COMPONENT_TYPED_NAME:
    case DEMANGLE_COMPONENT_TEMPLATE:
    case DEMANGLE_COMPONENT_VTABLE ... DEMANGLE_COMPONENT_HIDDEN_ALIAS:
    case DEMANGLE_COMPONENT_RESTRICT ... DEMANGLE_COMPONENT_IMAGINARY:
    case DEMANGLE_COMPONENT_FUNCTION_TYPE ... DEMANGLE_COMPONENT_PTRMEM_TYPE:
    case DEMANGLE_COMPONENT_VECTOR_TYPE ... DEMANGLE_COMPONENT_INITIALIZER_LIST:
    case DEMANGLE_COMPONENT_CAST ... DEMANGLE_COMPONENT_LITERAL_NEG:
    case DEMANGLE_COMPONENT_DECLTYPE:
    case DEMANGLE_COMPONENT_PACK_EXPANSION:
    case DEMANGLE_COMPONENT_TAGGED_NAME ... DEMANGLE_COMPONENT_THROW_SPEC:
      return TRUE;
    default:
      return FALSE;
    }
}

/* The C++ demangler searches a pack expansion, with all its repeats, before it prints any of it. */
static gboolean
has_many_parts (const char *symbol)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  void *memory = NULL;
  guint count = 0;

  g_ptr_array_add (pending, cplus_demangle_v3_components (symbol, OPTIONS, &memory));
  for (; pending->len > 0 && count <= MAX_RESULT_LENGTH; count++)
    {
      const struct demangle_component *part = g_ptr_array_steal_index (pending, pending->len - 1);

      if (part != NULL && has_children (part))
        {
          g_ptr_array_add (pending, part->u.s_binary.left);
          g_ptr_array_add (pending, part->u.s_binary.right);
        }
    }
  free (memory);
  return count > MAX_RESULT_LENGTH;
}

static gboolean
demangle_symbol (const char *symbol, GString *result)
{
  if (symbol[1] == 'R')
    return !binds_many_lifetimes (symbol) && run (rust_demangle_callback, symbol, result);

  /* Rust's older symbols are valid C++ ones too. */
  return run (rust_demangle_callback, symbol, result)
         || (!has_many_parts (symbol) && run (cplus_demangle_v3_callback, symbol, result));
}

char *
flg_demangle (const char *name)
{
  /* macOS puts another underscore before each symbol. */
  const char *start = name + g_str_has_prefix (name, "__");
  g_autoptr (GString) result = NULL;
  g_autofree char *symbol = NULL;
  gsize length;

  if (!g_str_has_prefix (start, "_Z") && !g_str_has_prefix (start, "_R"))
    return NULL;
  length = strspn (start, ALPHANUMERIC "_$.");
  if (g_str_has_prefix (start + length - 1, "_["))
    length--;
  if (length > MAX_SYMBOL_LENGTH)
    return NULL;

  symbol = g_strndup (start, length);
  result = g_string_new (NULL);
  if (!demangle_symbol (symbol, result))
    return NULL;
  g_string_append (result, start + length);
  return g_string_free (g_steal_pointer (&result), FALSE);
}

#else

char *
flg_demangle (const char *name)
{
  return NULL;
}

#endif
