drag_source = executable('drag-source', 'drag-source.c', dependencies: gtk_dep)
list_keys = executable('list-keys', 'list-keys.c', c_args: version_floor_args, dependencies: ui_dep)

foreach name : [
  'access',
  'changes',
  'compare',
  'desktop',
  'export',
  'files',
  'findings',
  'graph',
  'inference',
  'invalidations',
  'lanes',
  'layout',
  'locale',
  'panels',
  'phases',
  'saving',
  'scale',
  'scatter',
  'search',
  'source',
  'threads',
  'mine',
  'tidy',
  'transforms',
  'zoom',
] + (soup_dep.found() ? ['live'] : [])
  test('window-' + name, python,
    args: [tap_runner, files('test_@0@.py'.format(name))],
    depends: [cli, drag_source, flameglass, list_keys],
    env: test_env,
    protocol: 'tap',
    suite: 'ui',
    timeout: 900,
  )
endforeach
