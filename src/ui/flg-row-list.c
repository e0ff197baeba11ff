#include "flg-row-list.h"

struct _FlgRowItem
{
  GObject parent_instance;

  FlgId row;
};

G_DEFINE_FINAL_TYPE (FlgRowItem, flg_row_item, G_TYPE_OBJECT)

static void
flg_row_item_class_init (FlgRowItemClass *klass)
{
}

static void
flg_row_item_init (FlgRowItem *self)
{
}

FlgId
flg_row_item_get_row (FlgRowItem *self)
{
  return self->row;
}

struct _FlgRowList
{
  GObject parent_instance;

  GArray *rows;
  gboolean reversed;
};

static GType
get_item_type (GListModel *model)
{
  return FLG_TYPE_ROW_ITEM;
}

static guint
get_n_items (GListModel *model)
{
  FlgRowList *self = FLG_ROW_LIST (model);

  return self->rows != NULL ? self->rows->len : 0;
}

static guint
mirror (FlgRowList *self, guint position)
{
  return self->reversed ? self->rows->len - 1 - position : position;
}

static gpointer
get_item (GListModel *model, guint position)
{
  FlgRowList *self = FLG_ROW_LIST (model);
  FlgRowItem *item;

  if (position >= get_n_items (model))
    return NULL;

  item = g_object_new (FLG_TYPE_ROW_ITEM, NULL);
  item->row = g_array_index (self->rows, FlgId, mirror (self, position));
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

void
flg_row_list_set_rows (FlgRowList *self, GArray *rows, gboolean reversed)
{
  GListModel *model = G_LIST_MODEL (self);
  guint n_old = get_n_items (model);
  g_autoptr (GArray) old = g_steal_pointer (&self->rows);

  /* Two changes: given one, GTK would fetch every item to look for those that it had. */
  g_list_model_items_changed (model, 0, n_old, 0);
  self->rows = rows != NULL ? g_array_ref (rows) : NULL;
  self->reversed = reversed;
  g_list_model_items_changed (model, 0, 0, get_n_items (model));
}

guint
flg_row_list_find (FlgRowList *self, FlgId row)
{
  guint n_rows = get_n_items (G_LIST_MODEL (self));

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
}

static void
flg_row_list_init (FlgRowList *self)
{
}
