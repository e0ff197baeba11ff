/* The libFuzzer target of the reader that FUZZ_READER names. */

#include <stdint.h>

#include "exercise.h"
#include "flg-format.h"
#include "flg-interner.h"
#include "flg-load.h"

#ifndef FUZZ_READER
#define FUZZ_READER flg_format_folded
#endif

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  FlgHead head = { { (const char *) data, MIN (size, FLG_HEAD_SIZE) }, size <= FLG_HEAD_SIZE };
  g_autoptr (GInputStream) stream = NULL;
  g_autoptr (FlgProfile) profile = NULL;
  g_autoptr (GError) error = NULL;

  /* Otherwise every target would drift towards the most tolerant reader. */
  if (!FUZZ_READER.sniff (&head))
    return 0;

  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  stream = g_memory_input_stream_new_from_data (data, (gssize) size, NULL);
  profile = flg_load_stream (stream, "input", size, NULL, NULL, NULL, &error);
  g_assert ((profile == NULL) != (error == NULL));
  if (profile != NULL)
    exercise_profile (profile, flg_hash_bytes (data, size));
  return 0;
}
