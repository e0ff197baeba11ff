io_deps = [base_dep, gio_unix_dep]
io_inc = include_directories('.', 'http')

io_lib = static_library('flg-io',
  'flg-buffer.c',
  'flg-decimal.c',
  'flg-destination.c',
  'flg-head.c',
  'flg-input.c',
  'flg-json-text.c',
  'flg-json-values.c',
  'flg-json.c',
  'flg-output.c',
  'flg-protobuf.c',
  'flg-read-ahead.c',
  'http/flg-capture.c',
  'http/flg-url.c',
  soup_dep.found() ? ['http/flg-fetch.c', 'http/flg-reply.c'] : 'http/flg-fetch-absent.c',
  zstd_dep.found() ? ['flg-zstd-decompressor.c'] : [],
  c_args: version_floor_args,
  dependencies: [io_deps, soup_dep, zstd_dep],
  include_directories: io_inc,
)

io_dep = declare_dependency(
  link_with: io_lib,
  dependencies: io_deps,
  include_directories: io_inc,
)
