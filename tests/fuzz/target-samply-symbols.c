/* The libFuzzer target of samply's .syms.json, which no stream can have beside it. */

#include <stdint.h>

#include "firefox/flg-samply-symbols.h"

#define N_ADDRESSES 64

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (data, (gssize) size, NULL);
  FlgInputSource source = { stream, size };
  g_autoptr (FlgInput) input = flg_input_new (&source);
  g_autoptr (FlgBuilder) builder = flg_builder_new ();
  g_autoptr (FlgSamplySymbols) symbols = NULL;
  g_autoptr (GError) error = NULL;

  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  symbols = flg_samply_symbols_read (input, &error);
  g_assert ((symbols == NULL) != (error == NULL));
  for (guint32 address = 0; symbols != NULL && address < N_ADDRESSES; address++)
    {
      FlgId symbol = flg_samply_symbols_find (symbols, 0, address);

      if (symbol != FLG_NONE)
        flg_samply_symbols_add_stack (symbols, builder, FLG_NONE, symbol);
    }
  return 0;
}
