analysis_deps = [model_dep, gio_dep]

analysis_lib = static_library('flg-analysis',
  'flg-costs.c',
  'flg-draft.c',
  'flg-forest.c',
  'flg-histogram.c',
  'flg-matches.c',
  'flg-pattern.c',
  'flg-signatures.c',
  'flg-study-text.c',
  'flg-study.c',
  'flg-summary.c',
  'flg-table.c',
  'flg-transforms.c',
  'flg-tree-merge.c',
  'flg-tree-timeline.c',
  'flg-tree.c',
  'flg-triggers.c',
  'flg-view-options.c',
  'flg-view.c',
  c_args: version_floor_args,
  dependencies: analysis_deps,
)

analysis_dep = declare_dependency(
  link_with: analysis_lib,
  dependencies: analysis_deps,
  include_directories: include_directories('.'),
)
