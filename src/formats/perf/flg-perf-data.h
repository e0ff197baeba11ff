/* The folder that `perf record` writes with --threads or --kcore. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Returns the file that holds the header if @file is such a folder, and else @file itself. */
GFile *flg_perf_data_dup_main_file (GFile *file);

G_END_DECLS
