model_deps = [gobject_dep, gio_dep, math_dep]

model_lib = static_library('flg-model',
  'flg-amount.c',
  'flg-arguments.c',
  'flg-brackets.c',
  'flg-builder-samples.c',
  'flg-builder.c',
  'flg-interner.c',
  'flg-label.c',
  'flg-name-dotted.c',
  'flg-name-julia.c',
  'flg-name-scoped.c',
  'flg-name.c',
  'flg-output.c',
  'flg-paths.c',
  'flg-profile.c',
  'flg-signature.c',
  'flg-strings.c',
  'flg-terms.c',
  'flg-types.c',
  'flg-weight.c',
  c_args: version_floor_args,
  dependencies: model_deps,
  include_directories: config_inc,
)

model_dep = declare_dependency(
  link_with: model_lib,
  dependencies: model_deps,
  include_directories: [config_inc, include_directories('.')],
)
