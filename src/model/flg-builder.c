#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "flg-builder-private.h"
#include "flg-demangle.h"
#include "flg-limits.h"
#include "flg-profile-private.h"

/* About what a stack or a sample takes. */
#define ROW_BYTES 48
#define ROWS_PER_CHECK 65536

FlgBuilder *
flg_builder_new (void)
{
  FlgBuilder *self = g_new0 (FlgBuilder, 1);

  self->profile = g_object_new (FLG_TYPE_PROFILE, NULL);
  self->max_rows = flg_limits_get_max_rows ();
  flg_name_init (&self->name);
  flg_index_init (&self->term_index);
  flg_interner_init (&self->functions, sizeof (FlgId));
  flg_interner_init (&self->methods, sizeof (FlgMethod));
  flg_interner_init (&self->specializations, sizeof (FlgSpecialization));
  flg_interner_init (&self->frames, sizeof (FlgFrame));
  flg_interner_init (&self->stacks, sizeof (FlgStack));
  flg_interner_init (&self->threads, sizeof (FlgId));
  flg_interner_init (&self->tasks, sizeof (guint64));
  flg_interner_init (&self->labels, sizeof (FlgSampleLabel));
  flg_interner_init (&self->namesakes, 2 * sizeof (FlgId));
  self->row_of_namesake = g_array_new (FALSE, FALSE, sizeof (FlgId));
  self->last_serials = g_array_new (FALSE, FALSE, sizeof (FlgId));
  self->frame_of_string = g_array_new (FALSE, FALSE, sizeof (FlgId));
  self->terms = g_array_new (FALSE, FALSE, sizeof (FlgTerm));
  self->term_children = g_array_new (FALSE, FALSE, sizeof (FlgId));
  self->short_names = g_array_new (FALSE, FALSE, sizeof (FlgId));
  self->thread_rows = g_array_new (FALSE, TRUE, sizeof (FlgThread));
  self->depths = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->calls = g_array_new (FALSE, TRUE, sizeof (guint32));
  self->triggers = g_array_new (FALSE, FALSE, sizeof (FlgTrigger));
  self->invalidations = g_array_new (FALSE, FALSE, sizeof (FlgInvalidation));
  self->recompilations = g_array_new (FALSE, FALSE, sizeof (FlgRecompilation));
  self->samples.stack = g_array_new (FALSE, FALSE, sizeof (FlgId));
  self->samples.row_of_stack = g_array_new (FALSE, FALSE, sizeof (FlgId));
  return self;
}

void
flg_builder_free (FlgBuilder *self)
{
  FlgInterner *interners[] = {
    &self->functions, &self->methods, &self->specializations, &self->frames,    &self->stacks,
    &self->threads,   &self->tasks,   &self->labels,          &self->namesakes,
  };
  GArray *arrays[] = {
    self->frame_of_string, self->terms,          self->term_children,   self->short_names,
    self->thread_rows,     self->depths,         self->calls,           self->triggers,
    self->invalidations,   self->recompilations, self->row_of_namesake, self->last_serials,
  };

  for (guint i = 0; i < G_N_ELEMENTS (interners); i++)
    flg_interner_clear (interners[i]);
  for (guint i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_array_unref (arrays[i]);
  flg_builder_clear_samples (self);
  flg_index_clear (&self->term_index);
  flg_name_clear (&self->name);
  g_clear_error (&self->error);
  g_clear_object (&self->profile);
  g_free (self);
}

void
flg_builder_exceed (FlgBuilder *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (self->error == NULL)
    self->error = g_error_new_valist (FLG_ERROR, FLG_ERROR_LIMIT, format, arguments);
  va_end (arguments);
}

/* A table doubles as it grows, so there must be room for as much again. */
void
flg_builder_check_memory (FlgBuilder *self, guint n_rows)
{
  if (n_rows % ROWS_PER_CHECK == 0 && !flg_limits_has_memory ((guint64) n_rows * ROW_BYTES))
    flg_builder_exceed (self, _ ("the profile needs more memory than is free"));
}

gboolean
flg_builder_check (FlgBuilder *self, GError **error)
{
  if (self->error == NULL)
    return TRUE;
  g_propagate_error (error, g_error_copy (self->error));
  return FALSE;
}

void
flg_builder_set_format (FlgBuilder *self, const char *format)
{
  g_free (self->profile->format);
  self->profile->format = g_strdup (format);
}

void
flg_builder_set_project (FlgBuilder *self, const char *folder)
{
  g_free (self->profile->project);
  self->profile->project = folder != NULL && folder[0] != '\0' ? g_strdup (folder) : NULL;
}

void
flg_builder_defer_lines (FlgBuilder *self)
{
  self->profile->defers_lines = TRUE;
}

void
flg_builder_add_traits (FlgBuilder *self, FlgTraits traits)
{
  self->profile->traits |= traits;
}

void
flg_builder_mark_partial (FlgBuilder *self)
{
  self->profile->is_partial = TRUE;
}

void
flg_builder_warn (FlgBuilder *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_ptr_array_add (self->profile->warnings, g_utf8_make_valid (text, -1));
}

FlgId
flg_builder_add_string (FlgBuilder *self, const char *text, gssize length)
{
  gsize size = length < 0 ? strlen (text) : (gsize) length;

  if (size > FLG_MAX_NAME_LENGTH)
    {
      flg_builder_exceed (self, _ ("a name is longer than the limit of %d bytes"),
                          FLG_MAX_NAME_LENGTH);
      return 0;
    }
  return size == 0 ? 0 : flg_strings_add (self->profile->strings, text, size);
}

FlgId
flg_builder_add_slice (FlgBuilder *self, FlgSlice text)
{
  return flg_builder_add_string (self, text.data, (gssize) text.size);
}

void
flg_builder_add_strings (FlgBuilder *self, const FlgSlice *texts, guint n_texts, FlgId *ids)
{
  flg_strings_find_all (self->profile->strings, texts, n_texts, ids);
  for (guint i = 0; i < n_texts; i++)
    if (ids[i] == FLG_NONE)
      ids[i] = flg_builder_add_slice (self, texts[i]);
}

const char *
flg_builder_get_string (FlgBuilder *self, FlgId string)
{
  return flg_profile_get_string (self->profile, string);
}

FlgId
flg_builder_add_term (FlgBuilder *self, FlgTermKind kind, FlgId head, const FlgId *children,
                      guint n_children)
{
  gsize size = n_children * sizeof (FlgId);
  guint32 summary[] = { kind, head, flg_hash_bytes (children, size) };
  guint32 hash = flg_hash_bytes (summary, sizeof summary);
  FlgSlot *slot = flg_index_first (&self->term_index, hash);
  FlgTerm term = { kind, head, self->term_children->len, n_children };

  for (; slot->id != FLG_NONE; slot = flg_index_next (&self->term_index, slot))
    {
      const FlgTerm *other = &g_array_index (self->terms, FlgTerm, slot->id);

      if (other->kind == kind && other->head == head && other->n_children == n_children
          && (size == 0
              || memcmp (&g_array_index (self->term_children, FlgId, other->first_child), children,
                         size)
                     == 0))
        return slot->id;
    }

  g_array_append_vals (self->term_children, children, n_children);
  g_array_append_val (self->terms, term);
  flg_index_fill (&self->term_index, slot, hash, self->terms->len - 1);
  return self->terms->len - 1;
}

FlgId
flg_builder_add_function (FlgBuilder *self, FlgId name, FlgId short_name)
{
  FlgId function = flg_interner_add_child (&self->functions, name, &name);

  if (function == self->short_names->len)
    g_array_append_val (self->short_names, short_name);
  return function;
}

FlgId
flg_builder_add_method (FlgBuilder *self, const FlgMethod *method)
{
  return flg_interner_add_child (&self->methods, method->function, method);
}

FlgId
flg_builder_add_specialization (FlgBuilder *self, const FlgSpecialization *specialization)
{
  FlgId text = specialization->term != FLG_NONE ? specialization->term : specialization->name;

  return flg_interner_add_child (&self->specializations, text, specialization);
}

static FlgId
add_buffer (FlgBuilder *self, const GString *text)
{
  return flg_builder_add_string (self, text->str, (gssize) text->len);
}

FlgId
flg_builder_add_symbol (FlgBuilder *self, FlgId name, FlgId module, FlgId file, guint line)
{
  FlgName *parts = &self->name;
  FlgMethod method = { .module = module, .file = file, .line = line };
  FlgSpecialization specialization = { .name = name, .term = FLG_NONE };
  g_autofree char *demangled = flg_demangle (flg_builder_get_string (self, name));
  FlgId *short_name;

  if (demangled != NULL)
    specialization.name = flg_builder_add_string (self, demangled, -1);
  flg_name_parse (parts, flg_builder_get_string (self, specialization.name));
  method.function = flg_builder_add_function (self, add_buffer (self, parts->function), FLG_NONE);
  short_name = &g_array_index (self->short_names, FlgId, method.function);
  if (*short_name == FLG_NONE)
    *short_name = add_buffer (self, parts->short_name);
  if (parts->module->len > 0)
    method.module = add_buffer (self, parts->module);
  if (file == 0)
    method.file = add_buffer (self, parts->file);

  specialization.method = flg_builder_add_method (self, &method);
  specialization.has_signature = parts->has_signature;
  return flg_builder_add_specialization (self, &specialization);
}

FlgId
flg_builder_add_frame (FlgBuilder *self, const FlgFrame *frame)
{
  return flg_interner_add_child (&self->frames, frame->specialization, frame);
}

FlgId
flg_builder_add_named_frame (FlgBuilder *self, const char *name, gssize length)
{
  FlgId string = flg_builder_add_string (self, name, length);
  FlgId *known = flg_id_array_reach (self->frame_of_string, string);

  if (*known == FLG_NONE)
    {
      FlgFrame frame = { .specialization = flg_builder_add_symbol (self, string, 0, 0, 0) };

      frame.line = self->name.line;
      frame.flags = self->name.flags;
      *known = flg_builder_add_frame (self, &frame);
    }
  return *known;
}

void
flg_builder_find_named_frames (FlgBuilder *self, const FlgSlice *names, guint n_names,
                               FlgId *frames)
{
  const GArray *known = self->frame_of_string;

  flg_strings_find_all (self->profile->strings, names, n_names, frames);
  for (guint i = 0; i < n_names; i++)
    frames[i] = frames[i] < known->len ? g_array_index (known, FlgId, frames[i]) : FLG_NONE;
}

static void
measure_new_stack (FlgBuilder *self, FlgId parent)
{
  guint32 depth = parent == FLG_NONE ? 1 : g_array_index (self->depths, guint32, parent) + 1;

  g_array_append_val (self->depths, depth);
  if (depth > FLG_MAX_DEPTH)
    flg_builder_exceed (self, _ ("a stack is deeper than the limit of %d frames"), FLG_MAX_DEPTH);
  if (self->depths->len > self->max_rows)
    flg_builder_exceed (self, _ ("the tree is larger than the limit of %u nodes"), self->max_rows);
  flg_builder_check_memory (self, self->depths->len);
}

FlgId
flg_builder_add_stack (FlgBuilder *self, FlgId parent, FlgId frame)
{
  FlgId stack = flg_interner_add_child (&self->stacks, parent, &(FlgStack){ parent, frame });

  if (stack == self->depths->len)
    measure_new_stack (self, parent);
  return stack;
}

FlgId
flg_builder_add_call (FlgBuilder *self, FlgId parent, FlgId frame, guint32 n_calls)
{
  FlgId stack = flg_interner_add_unique (&self->stacks, &(FlgStack){ parent, frame });

  measure_new_stack (self, parent);
  if (self->calls->len < stack)
    g_array_set_size (self->calls, stack);
  g_array_append_val (self->calls, n_calls);
  return stack;
}

FlgId
flg_builder_add_thread (FlgBuilder *self, FlgId id, FlgId name)
{
  FlgId thread = flg_interner_add (&self->threads, &id);

  if (thread == self->thread_rows->len)
    g_array_append_vals (self->thread_rows, &(FlgThread){ id, name }, 1);
  else if (name != 0)
    g_array_index (self->thread_rows, FlgThread, thread).name = name;
  return thread;
}

FlgId
flg_builder_set_process (FlgBuilder *self, FlgId thread, FlgId id, FlgId name)
{
  FlgThread *row = &g_array_index (self->thread_rows, FlgThread, thread);

  row->process = id;
  row->process_name = name;
  return thread;
}

FlgId
flg_builder_add_task (FlgBuilder *self, guint64 id)
{
  return flg_interner_add (&self->tasks, &id);
}

FlgId
flg_builder_add_label (FlgBuilder *self, FlgId previous, FlgId key, FlgId value)
{
  return flg_interner_add (&self->labels, &(FlgSampleLabel){ previous, key, value });
}

void
flg_builder_add_trigger (FlgBuilder *self, FlgId call, FlgId caller)
{
  FlgTrigger trigger = { call, caller };

  g_array_append_val (self->triggers, trigger);
}

void
flg_builder_add_invalidation (FlgBuilder *self, FlgId cause, FlgReason reason)
{
  g_array_append_vals (self->invalidations, &(FlgInvalidation){ cause, reason }, 1);
}

void
flg_builder_add_recompilation (FlgBuilder *self, FlgId call, FlgId victim)
{
  g_array_append_vals (self->recompilations, &(FlgRecompilation){ call, victim }, 1);
}

static gpointer
steal_rows (GArray *array, guint *n_rows)
{
  if (n_rows != NULL)
    *n_rows = array->len;
  return g_array_steal (array, NULL);
}

static FlgId
add_thread_frame (FlgBuilder *self, const FlgThread *thread)
{
  const char *id = flg_builder_get_string (self, thread->id);
  /* Not translated: it is a name in reports and files. */
  g_autofree char *text =
      thread->name == 0
          ? g_strdup_printf ("Thread %s", id)
          : g_strdup_printf ("%s (thread %s)", flg_builder_get_string (self, thread->name), id);
  FlgId name = flg_builder_add_string (self, text, -1);
  FlgMethod method = { flg_builder_add_function (self, name, name) };
  FlgSpecialization specialization = { flg_builder_add_method (self, &method), name, FLG_NONE };

  return flg_builder_add_frame (self,
                                &(FlgFrame){ flg_builder_add_specialization (self, &specialization),
                                             .flags = FLG_FLAG_THREAD });
}

static void
finish_threads (FlgBuilder *self)
{
  FlgProfile *profile = self->profile;

  profile->n_threads = self->thread_rows->len;
  profile->threads = g_array_steal (self->thread_rows, NULL);
  for (guint i = 0; i < profile->n_threads; i++)
    profile->threads[i].frame = add_thread_frame (self, &profile->threads[i]);
}

static void
finish_functions (FlgBuilder *self)
{
  FlgProfile *profile = self->profile;
  g_autofree FlgId *names = flg_interner_steal (&self->functions, &profile->n_functions);

  profile->functions = g_new (FlgFunction, profile->n_functions);
  for (guint i = 0; i < profile->n_functions; i++)
    profile->functions[i] = (FlgFunction){ names[i], g_array_index (self->short_names, FlgId, i) };
}

FlgProfile *
flg_builder_finish (FlgBuilder *self, GError **error)
{
  FlgProfile *profile = self->profile;

  if (!flg_builder_check (self, error))
    return NULL;
  if (self->samples.n_rows == 0 || profile->n_metrics == 0)
    {
      g_set_error_literal (error, FLG_ERROR, FLG_ERROR_INVALID, _ ("the profile holds no samples"));
      return NULL;
    }

  finish_threads (self);
  finish_functions (self);
  profile->terms.rows = steal_rows (self->terms, &profile->terms.n_rows);
  profile->terms.children = steal_rows (self->term_children, NULL);
  profile->triggers = steal_rows (self->triggers, &profile->n_triggers);
  profile->invalidations = steal_rows (self->invalidations, &profile->n_invalidations);
  profile->recompilations = steal_rows (self->recompilations, &profile->n_recompilations);
  profile->methods = flg_interner_steal (&self->methods, &profile->n_methods);
  profile->specializations =
      flg_interner_steal (&self->specializations, &profile->n_specializations);
  profile->frames = flg_interner_steal (&self->frames, &profile->n_frames);
  profile->stacks = flg_interner_steal (&self->stacks, &profile->n_stacks);
  profile->tasks = flg_interner_steal (&self->tasks, &profile->n_tasks);
  profile->labels = flg_interner_steal (&self->labels, &profile->n_labels);
  if (self->calls->len > 0)
    profile->calls = steal_rows (g_array_set_size (self->calls, profile->n_stacks), NULL);
  flg_builder_finish_samples (self);
  flg_builder_finish_wait (self);
  flg_profile_index (profile);

  return g_steal_pointer (&self->profile);
}
