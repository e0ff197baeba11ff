render_deps = [text_dep, pangocairo_dep]
render_inc = include_directories('.', 'graph', 'page', 'plots')

render_lib = static_library('flg-render',
  'flg-axis.c',
  'flg-palette.c',
  'flg-pen.c',
  'graph/flg-color-stats.c',
  'graph/flg-colors.c',
  'graph/flg-layout.c',
  'graph/flg-legend.c',
  'graph/flg-marks.c',
  'graph/flg-painter.c',
  'graph/flg-thumbnail.c',
  'graph/flg-zoom.c',
  'page/flg-figure-graph.c',
  'page/flg-figure-histogram.c',
  'page/flg-figure-scatter.c',
  'page/flg-figure-table.c',
  'page/flg-image-metadata.c',
  'page/flg-image-options.c',
  'page/flg-image.c',
  'page/flg-page.c',
  'plots/flg-histogram-plot.c',
  'plots/flg-overview-plot.c',
  'plots/flg-phase-plot.c',
  'plots/flg-scatter-legend.c',
  'plots/flg-scatter-paint.c',
  'plots/flg-scatter.c',
  c_args: version_floor_args,
  dependencies: [render_deps, zlib_dep],
  include_directories: render_inc,
)

render_dep = declare_dependency(
  link_with: render_lib,
  dependencies: render_deps,
  include_directories: render_inc,
)
