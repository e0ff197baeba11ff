#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define FLG_TYPE_ZSTD_DECOMPRESSOR (flg_zstd_decompressor_get_type ())
G_DECLARE_FINAL_TYPE (FlgZstdDecompressor, flg_zstd_decompressor, FLG, ZSTD_DECOMPRESSOR, GObject)

/* It finishes at the end of each frame. Only a build with HAVE_ZSTD has it. */
GConverter *flg_zstd_decompressor_new (void);

G_END_DECLS
