ui_deps = [render_dep, formats_dep, json_dep, source_dep, gtk_dep, adwaita_dep, sourceview_dep]

# It holds every version check, so it alone may call what is newer than the floor.
compat_lib = static_library('flg-compat', 'flg-compat.c', dependencies: ui_deps)

ui_resources = gnome.compile_resources('flg-resources', 'flameglass.gresource.xml',
  source_dir: meson.project_source_root() / 'data',
)

ui_lib = static_library('flg-ui',
  'flg-application.c',
  'flg-calls-page.c',
  'flg-cell.c',
  'flg-chips.c',
  'flg-details.c',
  'flg-document.c',
  'flg-explorer.c',
  'flg-flame-graph-draw.c',
  'flg-flame-graph-keys.c',
  'flg-flame-graph-pointer.c',
  'flg-flame-graph-viewport.c',
  'flg-flame-graph.c',
  'flg-frame-table.c',
  'flg-history.c',
  'flg-hover-card.c',
  'flg-job.c',
  'flg-lane-chooser.c',
  'flg-lane-list.c',
  'flg-minimap.c',
  'flg-menu.c',
  'flg-notices.c',
  'flg-overview.c',
  'flg-pane.c',
  'flg-picture.c',
  'flg-row-list.c',
  'flg-scatter-panel.c',
  'flg-search-bar.c',
  'flg-settings.c',
  'flg-signature-list.c',
  'flg-source-request.c',
  'flg-table-view.c',
  'flg-timeline.c',
  'flg-toolbar.c',
  'flg-triggers-panel.c',
  'flg-window-actions.c',
  'flg-window-files.c',
  'flg-window-graph.c',
  'flg-window-source.c',
  'flg-window-menu.c',
  'flg-window-state.c',
  'flg-window.c',
  sourceview_dep.found() ? ['flg-line-gutter.c', 'flg-source-page.c'] : [],
  c_args: version_floor_args,
  dependencies: ui_deps,
  link_with: compat_lib,
)

ui_dep = declare_dependency(
  sources: ui_resources,
  link_with: ui_lib,
  dependencies: ui_deps,
  include_directories: include_directories('.'),
)

flameglass = executable('flameglass', 'main.c',
  c_args: version_floor_args,
  dependencies: ui_dep,
  install: true,
)
