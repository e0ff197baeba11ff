analysis_deps = [model_dep, gio_dep, json_dep]

# flg-preset.c asks for this resource by name, so the linker keeps it although the library is static.
preset_resources = gnome.compile_resources('flg-preset-resources',
  '../../data/presets/presets.gresource.xml',
  source_dir: '../../data/presets',
  c_name: 'flg_preset',
)

analysis_lib = static_library('flg-analysis',
  'flg-activity.c',
  'flg-calls.c',
  'flg-costs.c',
  'flg-draft.c',
  'flg-filter.c',
  'flg-folds.c',
  'flg-forest.c',
  'flg-histogram.c',
  'flg-lanes-choice.c',
  'flg-lanes.c',
  'flg-lines.c',
  'flg-matches.c',
  'flg-offer.c',
  'flg-pattern.c',
  'flg-preset-json.c',
  'flg-preset.c',
  'flg-signatures.c',
  'flg-study-text.c',
  'flg-study.c',
  'flg-summary.c',
  'flg-table.c',
  'flg-transforms.c',
  'flg-tree-merge.c',
  'flg-tree-rearrange.c',
  'flg-tree-timeline.c',
  'flg-tree.c',
  'flg-triggers.c',
  'flg-view-options.c',
  'flg-view.c',
  preset_resources,
  c_args: version_floor_args,
  dependencies: analysis_deps,
)

analysis_dep = declare_dependency(
  link_with: analysis_lib,
  dependencies: analysis_deps,
  include_directories: include_directories('.'),
)
