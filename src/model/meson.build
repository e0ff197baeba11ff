model_deps = [base_dep, gobject_dep]
model_inc = include_directories('.', 'combine', 'names')

model_lib = static_library('flg-model',
  'flg-amount.c',
  'flg-builder-samples.c',
  'flg-builder.c',
  'flg-label.c',
  'flg-profile.c',
  'flg-terms.c',
  'flg-vocabulary.c',
  'flg-wait.c',
  'flg-weight.c',
  'combine/flg-combine.c',
  'combine/flg-fingerprint.c',
  'combine/flg-import.c',
  'combine/flg-pairing.c',
  'combine/flg-saved-difference.c',
  'names/flg-arguments.c',
  'names/flg-brackets.c',
  'names/flg-demangle.c',
  'names/flg-name-dotted.c',
  'names/flg-name-julia.c',
  'names/flg-name-scoped.c',
  'names/flg-name.c',
  'names/flg-signature.c',
  c_args: version_floor_args,
  dependencies: [model_deps, iberty_dep],
  include_directories: model_inc,
)

model_dep = declare_dependency(
  link_with: model_lib,
  dependencies: model_deps,
  include_directories: model_inc,
)
