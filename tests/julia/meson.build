foreach version : ['1.10', '1.12']
  foreach name : ['package', 'printing']
    test('julia-@0@-@1@'.format(version, name), python,
      args: [files('run.py'), version, files('test_@0@.jl'.format(name))],
      depends: cli,
      env: test_env,
      protocol: 'tap',
      suite: 'julia',
      timeout: 900,
    )
  endforeach
endforeach
