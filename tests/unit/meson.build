unit_tests = {
  'builder': [model_dep],
  'name': [model_dep],
  'signature': [model_dep],
  'weight': [model_dep],
}

foreach name, dependencies : unit_tests
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      dependencies: dependencies,
      c_args: version_floor_args,
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'unit',
    timeout: 300,
  )
endforeach
