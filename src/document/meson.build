document_deps = [formats_dep, render_dep, source_dep]
document_inc = include_directories('.')

document_lib = static_library('flg-document',
  'flg-analysis.c',
  'flg-corrections.c',
  'flg-document-findings.c',
  'flg-document-read.c',
  'flg-document-selection.c',
  'flg-document-write.c',
  'flg-document.c',
  'flg-exporter.c',
  'flg-history.c',
  'flg-job.c',
  'flg-memory.c',
  'flg-preload.c',
  c_args: version_floor_args,
  dependencies: document_deps,
  include_directories: document_inc,
)

document_dep = declare_dependency(
  link_with: document_lib,
  dependencies: document_deps,
  include_directories: document_inc,
)
