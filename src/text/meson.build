text_deps = [analysis_dep]
text_inc = include_directories('.')

text_lib = static_library('flg-text',
  'flg-box-name.c',
  'flg-caption.c',
  'flg-change-summary.c',
  'flg-change-text.c',
  'flg-facts.c',
  'flg-finding-text.c',
  'flg-findings-markdown.c',
  'flg-inference-text.c',
  'flg-invalidation-text.c',
  'flg-lane-text.c',
  'flg-ranking.c',
  'flg-sheet.c',
  'flg-specialization-text.c',
  'flg-view-text.c',
  'flg-wait-text.c',
  c_args: version_floor_args,
  dependencies: text_deps,
  include_directories: text_inc,
)

text_dep = declare_dependency(
  link_with: text_lib,
  dependencies: text_deps,
  include_directories: text_inc,
)
