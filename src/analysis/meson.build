analysis_deps = [model_dep, io_dep, json_dep]
analysis_inc = include_directories('findings', 'tables', 'tree', 'view')

# flg-preset.c asks for this resource by name, so the linker keeps it although the library is static.
preset_resources = gnome.compile_resources('flg-preset-resources',
  '../../data/presets/presets.gresource.xml',
  source_dir: '../../data/presets',
  c_name: 'flg_preset',
)

analysis_lib = static_library('flg-analysis',
  'findings/flg-preset-suggestion.c',
  'tables/flg-activity.c',
  'tables/flg-callers-callees.c',
  'tables/flg-histogram.c',
  'tables/flg-inference-summary.c',
  'tables/flg-lanes-choice.c',
  'tables/flg-lanes.c',
  'tables/flg-lines.c',
  'tables/flg-packages.c',
  'tables/flg-run-vs-inference.c',
  'tables/flg-signatures.c',
  'tables/flg-specialization-report.c',
  'tables/flg-table.c',
  'tables/flg-triggers.c',
  'tree/flg-comparison.c',
  'tree/flg-extract.c',
  'tree/flg-folds.c',
  'tree/flg-forest-builder.c',
  'tree/flg-forest.c',
  'tree/flg-matches.c',
  'tree/flg-stale.c',
  'tree/flg-transforms.c',
  'tree/flg-tree-merge.c',
  'tree/flg-tree-rearrange.c',
  'tree/flg-tree-timeline.c',
  'tree/flg-tree.c',
  'view/flg-filter.c',
  'view/flg-pattern.c',
  'view/flg-preset-json.c',
  'view/flg-preset.c',
  'view/flg-view-options.c',
  'view/flg-view.c',
  preset_resources,
  c_args: version_floor_args,
  dependencies: analysis_deps,
  include_directories: analysis_inc,
)

analysis_dep = declare_dependency(
  link_with: analysis_lib,
  dependencies: analysis_deps,
  include_directories: analysis_inc,
)
