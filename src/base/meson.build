base_deps = [gio_dep, math_dep]
base_inc = [config_inc, include_directories('.')]

base_lib = static_library('flg-base',
  'flg-interner.c',
  'flg-limits.c',
  'flg-pages.c',
  'flg-parallel.c',
  'flg-paths.c',
  'flg-sort.c',
  'flg-strings.c',
  'flg-types.c',
  c_args: version_floor_args,
  dependencies: base_deps,
  include_directories: base_inc,
)

base_dep = declare_dependency(
  link_with: base_lib,
  dependencies: base_deps,
  include_directories: base_inc,
)
