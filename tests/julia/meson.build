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

if soup_dep.found()
  foreach version, threads : {'1.10': [1, 2], '1.12': [2]}
    foreach count : threads
      test('julia-@0@-serve-@1@'.format(version, count), python,
        args: [files('run.py'), version, '--threads=@0@'.format(count), files('test_serve.jl')],
        depends: cli,
        env: test_env,
        protocol: 'tap',
        suite: 'julia',
        timeout: 900,
      )
    endforeach
  endforeach
endif
