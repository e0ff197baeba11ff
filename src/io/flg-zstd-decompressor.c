#include "flg-zstd-decompressor.h"

#include <zstd.h>

struct _FlgZstdDecompressor
{
  GObject parent_instance;

  ZSTD_DCtx *context;
};

static GConverterResult
flg_zstd_decompressor_convert (GConverter *converter, const void *inbuf, gsize inbuf_size,
                               void *outbuf, gsize outbuf_size, GConverterFlags flags,
                               gsize *bytes_read, gsize *bytes_written, GError **error)
{
  FlgZstdDecompressor *self = FLG_ZSTD_DECOMPRESSOR (converter);
  ZSTD_inBuffer input = { inbuf, inbuf_size };
  ZSTD_outBuffer output = { outbuf, outbuf_size };
  size_t status = ZSTD_decompressStream (self->context, &output, &input);

  if (ZSTD_isError (status))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, ZSTD_getErrorName (status));
      return G_CONVERTER_ERROR;
    }
  if (status != 0 && input.pos == 0 && output.pos == 0)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT, "Need more input");
      return G_CONVERTER_ERROR;
    }

  *bytes_read = input.pos;
  *bytes_written = output.pos;
  return status == 0 ? G_CONVERTER_FINISHED : G_CONVERTER_CONVERTED;
}

static void
flg_zstd_decompressor_reset (GConverter *converter)
{
  ZSTD_DCtx_reset (FLG_ZSTD_DECOMPRESSOR (converter)->context, ZSTD_reset_session_only);
}

static void
flg_zstd_decompressor_converter_init (GConverterIface *iface)
{
  iface->convert = flg_zstd_decompressor_convert;
  iface->reset = flg_zstd_decompressor_reset;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (FlgZstdDecompressor, flg_zstd_decompressor, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_CONVERTER,
                                                      flg_zstd_decompressor_converter_init))

static void
flg_zstd_decompressor_finalize (GObject *object)
{
  ZSTD_freeDCtx (FLG_ZSTD_DECOMPRESSOR (object)->context);

  G_OBJECT_CLASS (flg_zstd_decompressor_parent_class)->finalize (object);
}

static void
flg_zstd_decompressor_class_init (FlgZstdDecompressorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = flg_zstd_decompressor_finalize;
}

static void
flg_zstd_decompressor_init (FlgZstdDecompressor *self)
{
  self->context = ZSTD_createDCtx ();

  /* For what `zstd --long=31` writes. */
  ZSTD_DCtx_setParameter (self->context, ZSTD_d_windowLogMax,
                          ZSTD_dParam_getBounds (ZSTD_d_windowLogMax).upperBound);
}

GConverter *
flg_zstd_decompressor_new (void)
{
  return g_object_new (FLG_TYPE_ZSTD_DECOMPRESSOR, NULL);
}
