#include "flg-specialization-report.h"

#include <string.h>

#include "flg-arguments.h"
#include "flg-interner.h"
#include "flg-label.h"

/* One argument of a signature, or its callee. */
typedef struct
{
  FlgId type;  /* in the report's strings */
  FlgId after; /* equal for equal lists of the types that follow */
} Slot;

typedef struct
{
  const FlgSignature *signature;
  Slot *slots;
  guint n_slots;
  FlgId before; /* equal for one method with equal types before the position at hand */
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

static FlgId
add_string (FlgSpecializationReport *self, const char *text)
{
  return flg_strings_add (self->strings, text, strlen (text));
}

static void
shape_clear (gpointer shape)
{
  g_free (((Shape *) shape)->slots);
}

static int
compare_lengths (gconstpointer a, gconstpointer b)
{
  guint first = ((const Shape *) a)->n_slots, second = ((const Shape *) b)->n_slots;

  return (first < second) - (first > second);
}

/* A name is FLG_NONE where the methods disagree. */
static void
agree_on_name (GArray *names, guint position, FlgId name)
{
  if (position == names->len)
    g_array_append_val (names, name);
  else if (g_array_index (names, FlgId, position) != name)
    g_array_index (names, FlgId, position) = FLG_NONE;
}

/* Returns the shapes, the longest first, and gives @names an entry for each position. */
static GArray *
take_apart (FlgSpecializationReport *self, FlgInterner *lists, GArray *names)
{
  const FlgProfile *profile = self->table->forest->profile;
  g_autoptr (GString) label = g_string_new (NULL);
  GArray *shapes = g_array_new (FALSE, FALSE, sizeof (Shape));

  g_array_set_clear_func (shapes, shape_clear);
  for (guint i = 0; i < self->signatures.list->len; i++)
    {
      Shape shape = { get_signature (self, i) };
      FlgId method = profile->specializations[shape.signature->specialization].method;
      g_auto (GStrv) own_names =
          g_strsplit (flg_profile_get_string (profile, profile->methods[method].arguments), ",", 0);
      guint n_names = g_strv_length (own_names);
      g_autoptr (GPtrArray) types = NULL;
      FlgId after = FLG_NONE;

      /* What goes beyond the names belongs to the last, which then takes any number. */
      flg_label_format_signature (profile, shape.signature->specialization, label);
      types = flg_arguments_split (label->str, n_names > 0 ? n_names : G_MAXUINT);

      shape.before = flg_interner_add (lists, (FlgId[]){ method, FLG_NONE });
      shape.n_slots = types->len;
      shape.slots = g_new (Slot, types->len);
      for (guint position = 0; position < types->len; position++)
        {
          agree_on_name (names, position,
                         position > 0 && position <= n_names
                             ? add_string (self, g_strstrip (own_names[position - 1]))
                             : 0);
          shape.slots[position].type = add_string (self, g_ptr_array_index (types, position));
        }
      for (guint position = types->len; position-- > 0;)
        {
          shape.slots[position].after = after;
          after = flg_interner_add (lists, (FlgId[]){ after, shape.slots[position].type });
        }
      g_array_append_val (shapes, shape);
    }
  g_array_sort (shapes, compare_lengths);
  return shapes;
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

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  FlgId first = *(const FlgId *) a, second = *(const FlgId *) b;

  return (first > second) - (first < second);
}

/* The first @n_having of the @shapes have the argument. */
static void
count_types (FlgSpecializationReport *self, const Shape *shapes, guint n_having,
             FlgArgument *argument)
{
  g_autoptr (GArray) types = g_array_sized_new (FALSE, FALSE, sizeof (FlgId), n_having);
  guint n_lacking = self->signatures.list->len - n_having;

  argument->n_types = n_lacking > 0;
  rank_type (argument, (FlgTypeCount){ "", n_lacking });

  for (guint i = 0; i < n_having; i++)
    g_array_append_val (types, shapes[i].slots[argument->position].type);
  g_array_sort (types, compare_ids);
  for (guint first = 0, end = 0; first < n_having; first = end)
    {
      FlgId type = g_array_index (types, FlgId, first);

      while (end < n_having && g_array_index (types, FlgId, end) == type)
        end++;
      argument->n_types++;
      rank_type (argument, (FlgTypeCount){ flg_strings_get (self->strings, type), end - first });
    }
}

gboolean
flg_specialization_report_can_estimate (const FlgForest *forest)
{
  return flg_forest_has_entrances (forest)
         && !(forest->profile->traits & FLG_TRAIT_UNTIMED_SIGNATURES);
}

/* Signatures that differ in this argument alone become one, which is taken to cost their mean. */
static void
add_saving (const Shape *shapes, guint n_shapes, FlgArgument *argument)
{
  g_autofree Merger *mergers = g_new0 (Merger, n_shapes);
  g_auto (FlgInterner) left = { 0 };

  flg_interner_init (&left, 2 * sizeof (FlgId));
  for (const Shape *shape = shapes; shape < shapes + n_shapes; shape++)
    {
      FlgId after =
          argument->position < shape->n_slots ? shape->slots[argument->position].after : FLG_NONE;
      Merger *merger = &mergers[flg_interner_add (&left, (FlgId[]){ shape->before, after })];

      merger->size++;
      merger->self += argument->has_saving ? shape->signature->row->self : 0;
      merger->outer += argument->has_saving ? shape->signature->outer : 0;
    }

  argument->n_left += left.records->len;
  for (guint i = 0; i < n_shapes && mergers[i].size > 0; i++)
    {
      const Merger *merger = &mergers[i];

      argument->saving += merger->self - merger->self / merger->size;
      argument->saving_with_callees += merger->outer - merger->outer / merger->size;
    }
}

/* A signature is visited only as far as its arguments go, so that a very long one among many short
 * ones costs no more than its text. */
static void
add_arguments (FlgSpecializationReport *self)
{
  g_autoptr (GArray) names = g_array_new (FALSE, FALSE, sizeof (FlgId));
  g_autoptr (GArray) rows = NULL;
  g_auto (FlgInterner) lists = { 0 };
  gboolean can_estimate = flg_specialization_report_can_estimate (self->table->forest);
  FlgArgument ended = { .has_saving = can_estimate }; /* sums up the shapes that are left behind */
  guint n_open = self->signatures.list->len;
  Shape *shapes;

  flg_interner_init (&lists, 2 * sizeof (FlgId));
  rows = take_apart (self, &lists, names);
  shapes = (Shape *) (gpointer) rows->data;
  for (guint position = 0; position < names->len; position++)
    {
      FlgId name = g_array_index (names, FlgId, position);
      FlgArgument argument;
      guint n_having = n_open;

      while (n_having > 0 && shapes[n_having - 1].n_slots <= position)
        n_having--;

      ended.position = position;
      argument = ended;
      argument.has_saving = can_estimate && position > 0;
      if (name != 0 && name != FLG_NONE)
        argument.name = flg_strings_get (self->strings, name);
      count_types (self, shapes, n_having, &argument);
      add_saving (shapes, n_open, &argument);
      argument.saving_with_callees = MAX (argument.saving_with_callees, argument.saving);

      /* Different methods have different callees, which explains nothing. */
      if (position > 0 || argument.n_left < self->signatures.list->len)
        g_array_append_val (self->arguments, argument);

      add_saving (shapes + n_having, n_open - n_having, &ended);
      n_open = n_having;
      for (Shape *shape = shapes; shape < shapes + n_open; shape++)
        shape->before =
            flg_interner_add (&lists, (FlgId[]){ shape->before, shape->slots[position].type });
    }
}

FlgSpecializationReport *
flg_specialization_report_new (FlgTable *table, const FlgSignatures *signatures)
{
  FlgSpecializationReport *self = g_atomic_rc_box_new0 (FlgSpecializationReport);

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

  add_arguments (self);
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
