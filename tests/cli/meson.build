foreach name : [
  'compare',
  'export',
  'info',
  'inputs',
  'presets',
  'limits',
  'program',
  'specializations',
  'terminal',
  'top',
  'triggers',
  'views',
  'writers',
] + (soup_dep.found() ? ['live'] : [])
  test('cli-' + name, python,
    args: [tap_runner, files('test_@0@.py'.format(name))],
    depends: cli,
    env: test_env,
    protocol: 'tap',
    suite: 'cli',
    timeout: 300,
  )
endforeach
