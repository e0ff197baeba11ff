#include "flg-perf-stack.h"

#include "flg-interner.h"
#include "flg-perf-line.h"

/* Addresses make lines differ, and those of generated code have no end. */
#define MAX_CACHED_LINES (1 << 20)

/* What is known of a frame. Later lines add to it, so the builder hears of it only at the end. */
typedef struct
{
  FlgId name, module, file;
  guint32 line, flags;
} Site;

typedef struct
{
  guint64 address;
  FlgId site; /* FLG_NONE for a line that is no frame */
} Call;

typedef struct
{
  Call call;
  FlgId next;        /* the line that last came after this one */
  guint32 next_size; /* tells most other lines from it, with no wait for its text */
} Line;

typedef struct
{
  FlgId site, stack;
} Step;

struct _FlgPerfStack
{
  FlgBuilder *builder;
  FlgInterner sites;
  GArray *frame_of_site;

  /* Nearly every line has been seen before, and is then not parsed again. */
  FlgStrings *lines;
  GArray *parsed_lines;
  FlgId last_line;

  Call *calls; /* leaf first; a GArray would cost a call for each line */
  guint n_calls, capacity;
  GArray *steps; /* of the previous stack, root first: neighbours share most of them */
};

static void
reset_cache (FlgPerfStack *self)
{
  g_clear_pointer (&self->lines, flg_strings_free);
  self->lines = flg_strings_new ();
  self->last_line = 0;
  g_array_set_size (self->parsed_lines, 0);
  for (guint i = 0; i < flg_strings_count (self->lines); i++)
    g_array_append_vals (self->parsed_lines, &(Line){ .call.site = FLG_NONE }, 1);
}

FlgPerfStack *
flg_perf_stack_new (FlgBuilder *builder)
{
  FlgPerfStack *self = g_new0 (FlgPerfStack, 1);

  self->builder = builder;
  flg_interner_init (&self->sites, sizeof (Site));
  self->frame_of_site = g_array_new (FALSE, FALSE, sizeof (FlgId));
  self->parsed_lines = g_array_new (FALSE, FALSE, sizeof (Line));
  self->steps = g_array_new (FALSE, FALSE, sizeof (Step));
  reset_cache (self);
  return self;
}

void
flg_perf_stack_free (FlgPerfStack *self)
{
  flg_interner_clear (&self->sites);
  flg_strings_free (self->lines);
  g_array_unref (self->frame_of_site);
  g_array_unref (self->parsed_lines);
  g_array_unref (self->steps);
  g_free (self->calls);
  g_free (self);
}

static Site
get_site (const FlgPerfStack *self, FlgId site)
{
  return g_array_index (self->sites.records, Site, site);
}

static FlgId
add_site (FlgPerfStack *self, const Site *site)
{
  FlgId id = flg_interner_add_child (&self->sites, site->name, site);

  if (id == self->frame_of_site->len)
    g_array_append_vals (self->frame_of_site, &(FlgId){ FLG_NONE }, 1);
  return id;
}

static Call
parse_call (FlgPerfStack *self, FlgSlice line)
{
  FlgPerfFrame frame;
  Site site = { 0 };

  if (!flg_perf_parse_frame (line, &frame))
    return (Call){ .site = FLG_NONE };

  site.name = frame.symbol.size > 0 ? flg_builder_add_slice (self->builder, frame.symbol)
                                    : flg_builder_add_string (self->builder, FLG_NAME_UNKNOWN, -1);
  site.module = flg_builder_add_slice (self->builder, frame.module);
  site.flags = (frame.is_inlined ? FLG_FLAG_INLINED : 0) | (frame.is_kernel ? FLG_FLAG_KERNEL : 0);
  return (Call){ frame.address, add_site (self, &site) };
}

static FlgId
find_line (FlgPerfStack *self, FlgSlice line)
{
  Line *last = &g_array_index (self->parsed_lines, Line, self->last_line);
  FlgId id, site;

  /* A frame mostly has the caller that it had last time, and that is found without hashing. */
  if (last->next_size == line.size && flg_strings_equals (self->lines, last->next, line))
    return last->next;

  id = last->next = flg_strings_add (self->lines, line.data, line.size);
  last->next_size = line.size;
  if (id == self->parsed_lines->len)
    g_array_append_vals (self->parsed_lines, &(Line){ parse_call (self, line) }, 1);

  site = g_array_index (self->parsed_lines, Line, id).call.site;
  if (site != FLG_NONE)
    __builtin_prefetch (&g_array_index (self->frame_of_site, FlgId, site));
  return id;
}

gboolean
flg_perf_stack_add_frame (FlgPerfStack *self, FlgSlice line)
{
  Call call;

  if (self->parsed_lines->len >= MAX_CACHED_LINES)
    reset_cache (self);
  self->last_line = find_line (self, line);
  call = g_array_index (self->parsed_lines, Line, self->last_line).call;
  if (call.site == FLG_NONE)
    return FALSE;

  if (self->n_calls == self->capacity)
    {
      self->capacity = MAX (256, 2 * self->capacity);
      self->calls = g_renew (Call, self->calls, self->capacity);
    }
  self->calls[self->n_calls++] = call;
  return TRUE;
}

gboolean
flg_perf_stack_add_place (FlgPerfStack *self, FlgSlice line)
{
  FlgPerfPlace place;
  Call *call;
  Site site;

  if (self->n_calls == 0 || !flg_perf_parse_place (line, &place))
    return FALSE;

  call = &self->calls[self->n_calls - 1];
  site = get_site (self, call->site);
  site.file = flg_builder_add_slice (self->builder, place.file);
  site.line = place.line;
  site.flags |= place.is_inlined ? FLG_FLAG_INLINED : 0;
  call->site = add_site (self, &site);
  return TRUE;
}

guint
flg_perf_stack_get_depth (const FlgPerfStack *self)
{
  return self->n_calls;
}

/* perf names no module for inlined code, but it lies in that of the frame at the same address.
 * Without this, a function would split into its inlined and its called uses. */
static void
inherit_module (FlgPerfStack *self, Call *call, const Call *caller)
{
  Site site = get_site (self, call->site), host = get_site (self, caller->site);

  if (!(site.flags & FLG_FLAG_INLINED) || site.module != 0)
    return;
  site.module = host.module;
  site.flags |= host.flags & FLG_FLAG_KERNEL;
  call->site = add_site (self, &site);
}

static FlgId
get_frame (FlgPerfStack *self, FlgId id)
{
  FlgId *known = &g_array_index (self->frame_of_site, FlgId, id);

  if (*known == FLG_NONE)
    {
      Site site = get_site (self, id);
      FlgFrame frame = { .file = site.file, .line = site.line, .flags = site.flags };

      frame.specialization = flg_builder_add_symbol (self->builder, site.name, site.module, 0, 0);
      *known = flg_builder_add_frame (self->builder, &frame);
    }
  return *known;
}

FlgId
flg_perf_stack_finish (FlgPerfStack *self)
{
  guint depth = self->n_calls, n_shared = MIN (depth, self->steps->len);
  FlgId stack = FLG_NONE;

  if (depth == 0)
    return flg_format_add_stand_in (self->builder, FLG_NAME_NO_FRAMES);

  g_array_set_size (self->steps, depth);
  for (guint i = 0; i < depth; i++)
    {
      Call *call = &self->calls[depth - 1 - i];
      Step *step = &g_array_index (self->steps, Step, i);

      if (i > 0 && call->address == call[1].address)
        inherit_module (self, call, &call[1]);
      if (i >= n_shared || step->site != call->site)
        {
          n_shared = 0;
          step->site = call->site;
          step->stack = flg_builder_add_stack (self->builder, stack, get_frame (self, call->site));
        }
      stack = step->stack;
    }
  self->n_calls = 0;
  return stack;
}
