foreach name : [
  'access',
  'changes',
  'compare',
  'desktop',
  'export',
  'files',
  'graph',
  'inference',
  'panels',
  'scatter',
  'search', 'tidy',
  'source',
  'threads',
  'transforms',
] + (soup_dep.found() ? ['live'] : [])
  test('window-' + name, python,
    args: [tap_runner, files('test_@0@.py'.format(name))],
    env: test_env,
    protocol: 'tap',
    suite: 'ui',
    timeout: 900,
  )
endforeach
