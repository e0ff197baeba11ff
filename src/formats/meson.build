formats_deps = [model_dep, gio_dep]

formats_lib = static_library('flg-formats',
  'flg-advice.c',
  'flg-buffer.c',
  'flg-decimal.c',
  'flg-folded.c',
  'flg-format.c',
  'flg-id-map.c',
  'flg-input.c',
  'flg-jlprof-samples.c',
  'flg-jlprof-tree.c',
  'flg-jlprof.c',
  'flg-julia-samples.c',
  'flg-julia.c',
  'flg-load.c',
  'flg-pprof-file.c',
  'flg-pprof-inference.c',
  'flg-pprof-julia.c',
  'flg-pprof.c',
  'flg-protobuf.c',
  c_args: version_floor_args,
  dependencies: formats_deps,
)

formats_dep = declare_dependency(
  link_with: formats_lib,
  dependencies: formats_deps,
  include_directories: include_directories('.'),
)
