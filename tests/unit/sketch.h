/* Builds a tree node by node, for the tests of drawing. */

#pragma once

#include "flg-builder.h"
#include "flg-tree.h"

typedef struct
{
  const char *name, *module, *file;
  FlgFlags flags;
  gint64 self;
} SketchNode;

static inline FlgBuilder *
sketch_new (void)
{
  FlgBuilder *builder = flg_builder_new ();
  FlgMetric metric = { flg_builder_add_string (builder, "time", -1), FLG_UNIT_NANOSECONDS };

  flg_builder_set_format (builder, "sketch");
  flg_builder_add_metric (builder, &metric);
  return builder;
}

static inline FlgId
sketch_add_string (FlgBuilder *builder, const char *text)
{
  return text ? flg_builder_add_string (builder, text, -1) : 0;
}

/* Returns the stack, to be the parent of others. */
static inline FlgId
sketch_add (FlgBuilder *builder, FlgId parent, SketchNode node)
{
  FlgId name = sketch_add_string (builder, node.name);
  FlgId module = sketch_add_string (builder, node.module);
  FlgId file = sketch_add_string (builder, node.file);
  FlgFrame frame = { flg_builder_add_symbol (builder, name, module, file, 1), .flags = node.flags };
  FlgSample sample = FLG_SAMPLE_INIT;

  sample.stack = flg_builder_add_stack (builder, parent, flg_builder_add_frame (builder, &frame));
  g_assert_true (flg_builder_add_sample (builder, &sample, &node.self, NULL));
  return sample.stack;
}

/* Frees @builder. Siblings are in order of name. */
static inline FlgTree *
sketch_finish (FlgBuilder *builder)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FlgProfile) profile = flg_builder_finish (builder, &error);
  g_autoptr (FlgView) view = flg_view_new ();
  FlgTree *tree;

  g_assert_no_error (error);
  flg_builder_free (builder);
  view->raw = TRUE;
  view->order = FLG_ORDER_NAME;
  tree = flg_tree_new (profile, view, NULL, &error);
  g_assert_no_error (error);
  return tree;
}

/* @nodes are all roots, and end with one that has no name. */
static inline FlgTree *
sketch_roots (const SketchNode *nodes)
{
  FlgBuilder *builder = sketch_new ();

  for (; nodes->name; nodes++)
    sketch_add (builder, FLG_NONE, *nodes);
  return sketch_finish (builder);
}
