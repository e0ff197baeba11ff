render_deps = [analysis_dep, pangocairo_dep]

render_lib = static_library('flg-render',
  'flg-axis.c',
  'flg-caption.c',
  'flg-colors.c',
  'flg-facts.c',
  'flg-histogram-plot.c',
  'flg-image-options.c',
  'flg-image.c',
  'flg-layout.c',
  'flg-legend.c',
  'flg-overview-plot.c',
  'flg-page.c',
  'flg-painter.c',
  'flg-palette.c',
  'flg-pen.c',
  'flg-scatter-legend.c',
  'flg-scatter-paint.c',
  'flg-scatter.c',
  'flg-thumbnail.c',
  'flg-zoom.c',
  c_args: version_floor_args,
  dependencies: render_deps,
)

render_dep = declare_dependency(
  link_with: render_lib,
  dependencies: render_deps,
  include_directories: include_directories('.'),
)
