#include "flg-row-list.h"

struct _FlgRowList
{
  GObject parent_instance;

  GArray *rows;
  gboolean reversed;
  guint limit;
};

struct _FlgRowItem
{
  GObject parent_instance;

  FlgRowList *list;
  guint position;
};

static guint rearranged_signal;

G_DEFINE_FINAL_TYPE (FlgRowItem, flg_row_item, G_TYPE_OBJECT)

static void
flg_row_item_finalize (GObject *object)
{
  g_object_unref (FLG_ROW_ITEM (object)->list);

  G_OBJECT_CLASS (flg_row_item_parent_class)->finalize (object);
}

static void
flg_row_item_class_init (FlgRowItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = flg_row_item_finalize;
}

static void
flg_row_item_init (FlgRowItem *self)
{
}

static GType
get_item_type (GListModel *model)
{
  return FLG_TYPE_ROW_ITEM;
}

guint
flg_row_list_count_rows (FlgRowList *self)
{
  return self->rows != NULL ? self->rows->len : 0;
}

static guint
get_n_items (GListModel *model)
{
  FlgRowList *self = FLG_ROW_LIST (model);

  return MIN (flg_row_list_count_rows (self), self->limit);
}

static guint
mirror (FlgRowList *self, guint position)
{
  return self->reversed ? self->rows->len - 1 - position : position;
}

FlgId
flg_row_list_get_row (FlgRowList *self, guint position)
{
  if (position >= flg_row_list_count_rows (self))
    return FLG_NONE;
  return g_array_index (self->rows, FlgId, mirror (self, position));
}

FlgId
flg_row_item_get_row (FlgRowItem *self)
{
  return self != NULL ? flg_row_list_get_row (self->list, self->position) : FLG_NONE;
}

static gpointer
get_item (GListModel *model, guint position)
{
  FlgRowItem *item;

  if (position >= get_n_items (model))
    return NULL;

  item = g_object_new (FLG_TYPE_ROW_ITEM, NULL);
  item->list = g_object_ref (FLG_ROW_LIST (model));
  item->position = position;
  return item;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (FlgRowList, flg_row_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
announce_length (FlgRowList *self, guint n_old)
{
  guint n_new = get_n_items (G_LIST_MODEL (self)), n_kept = MIN (n_old, n_new);

  if (n_new != n_old)
    g_list_model_items_changed (G_LIST_MODEL (self), n_kept, n_old - n_kept, n_new - n_kept);
}

void
flg_row_list_set_limit (FlgRowList *self, guint limit)
{
  guint n_old = get_n_items (G_LIST_MODEL (self));

  self->limit = limit;
  announce_length (self, n_old);
}

void
flg_row_list_set_rows (FlgRowList *self, GArray *rows, gboolean reversed)
{
  guint n_old = get_n_items (G_LIST_MODEL (self));
  g_autoptr (GArray) old = self->rows;

  self->rows = rows != NULL ? g_array_ref (rows) : NULL;
  self->reversed = reversed;
  announce_length (self, n_old);
  g_signal_emit (self, rearranged_signal, 0);
}

guint
flg_row_list_find (FlgRowList *self, FlgId row)
{
  guint n_rows = flg_row_list_count_rows (self);

  for (guint i = 0; row != FLG_NONE && i < n_rows; i++)
    if (g_array_index (self->rows, FlgId, i) == row)
      return mirror (self, i);
  return G_MAXUINT;
}

static void
flg_row_list_finalize (GObject *object)
{
  g_clear_pointer (&FLG_ROW_LIST (object)->rows, g_array_unref);

  G_OBJECT_CLASS (flg_row_list_parent_class)->finalize (object);
}

static void
flg_row_list_class_init (FlgRowListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = flg_row_list_finalize;
  rearranged_signal = g_signal_new ("rearranged", FLG_TYPE_ROW_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 0);
}

static void
flg_row_list_init (FlgRowList *self)
{
  self->limit = G_MAXUINT;
}
