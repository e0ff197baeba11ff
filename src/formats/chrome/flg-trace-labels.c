#include "flg-trace-labels.h"

#include "flg-text-batch.h"

/* The place of a label. A pointer would not survive the growth of its array. */
typedef struct
{
  GArray *rows;
  gsize offset;
} Blank;

struct _FlgTraceLabeller
{
  FlgTrace *trace;
  FlgTextBatch names;
  Blank blanks[FLG_TEXT_BATCH_SIZE];
};

FlgTraceLabeller *
flg_trace_labeller_new (FlgTrace *trace)
{
  FlgTraceLabeller *self = g_new0 (FlgTraceLabeller, 1);

  self->trace = trace;
  return self;
}

void
flg_trace_labeller_free (FlgTraceLabeller *self)
{
  flg_text_batch_clear (&self->names);
  g_free (self);
}

static FlgId
add_text (FlgTraceLabeller *self, const GString *text)
{
  return flg_builder_add_string (self->trace->builder, text->str, (gssize) text->len);
}

/* A name may come with many details, which tell its labels apart better. */
static FlgId
add_label (FlgTraceLabeller *self, const FlgTraceLabel *label)
{
  return flg_interner_add_child (&self->trace->labels,
                                 label->detail != 0 ? label->detail : label->name, label);
}

static gboolean
has_place (const FlgTraceEvent *event)
{
  return event->is_from_py_spy && event->file->len > 0;
}

FlgId
flg_trace_labeller_add (FlgTraceLabeller *self, const FlgTraceEvent *event)
{
  FlgTraceLabel label = { add_text (self, event->name) };

  label.detail = add_text (self, event->detail);
  if (has_place (event))
    {
      label.file = add_text (self, event->file);
      label.line = event->line;
    }
  return add_label (self, &label);
}

static void
fill_blank (Blank blank, FlgId label)
{
  G_STRUCT_MEMBER (FlgId, blank.rows->data, blank.offset) = label;
}

void
flg_trace_labeller_flush (FlgTraceLabeller *self)
{
  FlgTextBatch *names = &self->names;
  guint n_names = flg_text_batch_close (names);

  flg_builder_add_strings (self->trace->builder, names->texts, n_names, names->ids);
  flg_interner_prefetch_children (&self->trace->labels, names->ids, n_names);
  for (guint i = 0; i < n_names; i++)
    fill_blank (self->blanks[i], add_label (self, &(FlgTraceLabel){ names->ids[i] }));
}

void
flg_trace_labeller_fill (FlgTraceLabeller *self, const FlgTraceEvent *event, GArray *rows,
                         gsize offset)
{
  Blank blank = { rows, (gsize) (rows->len - 1) * g_array_get_element_size (rows) + offset };
  FlgSlice name = { event->name->str, event->name->len };

  if (event->detail->len > 0 || has_place (event))
    fill_blank (blank, flg_trace_labeller_add (self, event));
  else
    self->blanks[flg_text_batch_add (&self->names, name)] = blank;

  if (flg_text_batch_is_full (&self->names))
    flg_trace_labeller_flush (self);
}
