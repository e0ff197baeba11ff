executable('bench-window', 'window.c',
  c_args: [
    version_floor_args,
    '-DDATA_DIR="@0@"'.format(uninstalled_env['FLAMEGLASS_DATA_DIR']),
    '-DSCHEMA_DIR="@0@"'.format(uninstalled_env['GSETTINGS_SCHEMA_DIR']),
  ],
  dependencies: ui_dep,
  build_by_default: false,
)

executable('empty-window', 'empty-window.c',
  c_args: version_floor_args,
  dependencies: adwaita_dep,
  build_by_default: false,
)
