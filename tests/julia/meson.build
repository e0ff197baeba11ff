# Name: the version of Julia, its options, and the script.
julia_tests = {}
foreach version : ['1.10', '1.12']
  foreach name : ['install', 'package', 'printing', 'record', 'statements']
    julia_tests += {f'@version@-@name@': [version, files(f'test_@name@.jl')]}
  endforeach
endforeach

if soup_dep.found()
  foreach version, threads : {'1.10': [1, 2], '1.12': [2]}
    foreach count : threads
      julia_tests += {
        f'@version@-serve-@count@': [version, f'--threads=@count@', files('test_serve.jl')],
      }
    endforeach
  endforeach
endif

foreach name, arguments : julia_tests
  test(f'julia-@name@', python,
    args: [files('run.py'), arguments],
    depends: cli,
    env: test_env,
    protocol: 'tap',
    suite: 'julia',
    timeout: 900,
  )
endforeach
