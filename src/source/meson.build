source_deps = [model_dep, gio_unix_dep]

source_lib = static_library('flg-source',
  'flg-editor.c',
  'flg-finder.c',
  'flg-portal.c',
  'flg-source-text.c',
  c_args: version_floor_args,
  dependencies: source_deps,
)

source_dep = declare_dependency(
  link_with: source_lib,
  dependencies: source_deps,
  include_directories: include_directories('.'),
)
