#include "flg-specialization-report.h"

#include <string.h>

#include "flg-arguments.h"
#include "flg-interner.h"
#include "flg-label.h"

#define MAX_ARGUMENTS 31

/* A signature as ids in the report's strings, where 0 is an argument that it lacks. */
typedef struct
{
  FlgId method;
  FlgId types[MAX_ARGUMENTS + 1];
} Shape;

/* The signatures that would become one. */
typedef struct
{
  guint size;
  gint64 self, outer;
} Merger;

static const FlgSignature *
get_signature (const FlgSpecializationReport *self, guint index)
{
  return &g_array_index (self->signatures.list, FlgSignature, index);
}

static GStrv
dup_names (const FlgProfile *profile, FlgId method)
{
  return g_strsplit (flg_profile_get_string (profile, profile->methods[method].arguments), ",",
                     MAX_ARGUMENTS);
}

static FlgId
add_string (FlgSpecializationReport *self, const char *text)
{
  return flg_strings_add (self->strings, text, strlen (text));
}

/* Returns the number of positions. A name is FLG_NONE where the methods disagree. */
static guint
take_apart (FlgSpecializationReport *self, Shape *shapes, FlgId *names)
{
  const FlgProfile *profile = self->table->forest->profile;
  g_autoptr (GString) label = g_string_new (NULL);
  guint n_positions = 0;

  for (guint i = 0; i < self->signatures.list->len; i++)
    {
      FlgId specialization = get_signature (self, i)->specialization;
      FlgId method = profile->specializations[specialization].method;
      g_auto (GStrv) own_names = dup_names (profile, method);
      guint n_names = g_strv_length (own_names);
      g_autoptr (GPtrArray) types = NULL;

      /* What goes beyond the names belongs to the last, which then takes any number. */
      flg_label_format_signature (profile, specialization, label);
      types = flg_arguments_split (label->str, n_names > 0 ? n_names : MAX_ARGUMENTS);

      shapes[i].method = method;
      for (guint position = 0; position < types->len; position++)
        {
          FlgId name = position > 0 && n_names > 0
                           ? add_string (self, g_strstrip (own_names[position - 1]))
                           : 0;

          shapes[i].types[position] = add_string (self, g_ptr_array_index (types, position));
          names[position] = position >= n_positions || names[position] == name ? name : FLG_NONE;
        }
      n_positions = MAX (n_positions, types->len);
    }
  return n_positions;
}

static void
rank_type (FlgArgument *argument, FlgTypeCount entry)
{
  for (guint rank = 0; rank < FLG_N_COMMONEST; rank++)
    if (entry.count > argument->commonest[rank].count)
      {
        memmove (&argument->commonest[rank + 1], &argument->commonest[rank],
                 (FLG_N_COMMONEST - 1 - rank) * sizeof entry);
        argument->commonest[rank] = entry;
        return;
      }
}

static void
count_types (FlgSpecializationReport *self, const Shape *shapes, FlgArgument *argument)
{
  guint n_strings = flg_strings_count (self->strings);
  g_autofree guint *counts = g_new0 (guint, n_strings);

  for (guint i = 0; i < self->signatures.list->len; i++)
    argument->n_types += counts[shapes[i].types[argument->position]]++ == 0;
  for (FlgId type = 0; type < n_strings; type++)
    rank_type (argument, (FlgTypeCount){ flg_strings_get (self->strings, type), counts[type] });
}

gboolean
flg_specialization_report_can_estimate (const FlgForest *forest)
{
  return flg_forest_has_entrances (forest)
         && !(forest->profile->traits & FLG_TRAIT_UNTIMED_SIGNATURES);
}

/* Signatures that differ in this argument alone become one, which is taken to cost their mean. */
static void
estimate_saving (FlgSpecializationReport *self, const Shape *shapes, FlgArgument *argument)
{
  guint n_signatures = self->signatures.list->len;
  g_autofree Merger *mergers = g_new0 (Merger, n_signatures);
  g_auto (FlgInterner) left = { 0 };

  argument->has_saving =
      argument->position > 0 && flg_specialization_report_can_estimate (self->table->forest);

  flg_interner_init (&left, sizeof (Shape));
  for (guint i = 0; i < n_signatures; i++)
    {
      Shape shape = shapes[i];
      Merger *merger;

      shape.types[argument->position] = 0;
      merger = &mergers[flg_interner_add (&left, &shape)];
      merger->size++;
      merger->self += argument->has_saving ? get_signature (self, i)->row->self : 0;
      merger->outer += argument->has_saving ? get_signature (self, i)->outer : 0;
    }

  argument->n_left = left.records->len;
  for (guint i = 0; i < n_signatures && mergers[i].size > 0; i++)
    {
      const Merger *merger = &mergers[i];

      argument->saving += merger->self - merger->self / merger->size;
      argument->saving_with_callees += merger->outer - merger->outer / merger->size;
    }
  argument->saving_with_callees = MAX (argument->saving_with_callees, argument->saving);
}

FlgSpecializationReport *
flg_specialization_report_new (FlgTable *table, const FlgSignatures *signatures)
{
  FlgSpecializationReport *self = g_atomic_rc_box_new0 (FlgSpecializationReport);
  g_autofree Shape *shapes = g_new0 (Shape, signatures->list->len);
  FlgId names[MAX_ARGUMENTS + 1] = { 0 };
  guint n_positions;

  self->table = flg_table_ref (table);
  self->signatures = *signatures;
  g_array_ref (signatures->list);
  if (signatures->gone != NULL)
    g_array_ref (signatures->gone);
  self->is_timed = !(table->forest->profile->traits & FLG_TRAIT_UNTIMED_SIGNATURES);
  self->arguments = g_array_new (FALSE, FALSE, sizeof (FlgArgument));
  self->strings = flg_strings_new ();

  for (guint i = 0; self->is_timed && i < signatures->list->len; i++)
    flg_histogram_add (&self->histogram, get_signature (self, i)->row->self);

  n_positions = take_apart (self, shapes, names);
  for (guint position = 0; position < n_positions; position++)
    {
      FlgArgument argument = { position };

      if (names[position] != 0 && names[position] != FLG_NONE)
        argument.name = flg_strings_get (self->strings, names[position]);
      count_types (self, shapes, &argument);
      estimate_saving (self, shapes, &argument);

      /* Different methods have different callees, which explains nothing. */
      if (position > 0 || argument.n_left < signatures->list->len)
        g_array_append_val (self->arguments, argument);
    }
  return self;
}

FlgSpecializationReport *
flg_specialization_report_ref (FlgSpecializationReport *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
report_clear (gpointer data)
{
  FlgSpecializationReport *self = data;

  g_array_unref (self->signatures.list);
  g_clear_pointer (&self->signatures.gone, g_array_unref);
  g_array_unref (self->arguments);
  flg_strings_free (self->strings);
  flg_table_unref (self->table);
}

void
flg_specialization_report_unref (FlgSpecializationReport *self)
{
  g_atomic_rc_box_release_full (self, report_clear);
}

const FlgArgument *
flg_specialization_report_get_most_varied (const FlgSpecializationReport *self)
{
  const FlgArgument *most = NULL;

  for (guint i = 0; i < self->arguments->len; i++)
    {
      const FlgArgument *argument = &g_array_index (self->arguments, FlgArgument, i);

      if (argument->n_types > (most != NULL ? most->n_types : 1))
        most = argument;
    }
  return most;
}
