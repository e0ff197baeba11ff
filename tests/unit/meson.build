# What the tests of readers share.
fixture_dep = declare_dependency(
  link_with: static_library('fixture', 'fixture.c',
    c_args: version_floor_args,
    dependencies: formats_dep,
  ),
  dependencies: formats_dep,
)

# The slow and plain model that property tests compare with.
naive_dep = declare_dependency(
  link_with: static_library('naive', 'naive-random.c', 'naive-sums.c', 'naive-view.c',
    c_args: version_floor_args,
    dependencies: analysis_dep,
  ),
  dependencies: analysis_dep,
)

unit_tests = {
  'builder': [model_dep],
  'call-paths': [naive_dep, fixture_dep],
  'callgrind': [fixture_dep],
  'callers-callees': [naive_dep, fixture_dep],
  'callouts': [render_dep],
  'capture': [formats_dep],
  'changing-file': [fixture_dep],
  'colors': [render_dep],
  'painter': [render_dep, fixture_dep],
  'compare': [analysis_dep],
  'run-vs-inference': [render_dep],
  'cpuprofile': [fixture_dep],
  'image': [render_dep],
  'layout': [render_dep],
  'demangle': [fixture_dep],
  'document': [document_dep],
  'firefox': [fixture_dep],
  'folded': [fixture_dep],
  'heapprofile': [fixture_dep],
  'interner': [formats_dep],
  'jlprof': [fixture_dep],
  'json': [formats_dep],
  'julia-text': [fixture_dep],
  'lanes': [fixture_dep, analysis_dep],
  'load': [fixture_dep, exercise_dep],
  'name': [model_dep],
  'flameglass': [fixture_dep],
  'preset-suggestion': [fixture_dep, analysis_dep],
  'perf': [fixture_dep],
  'perf-data': [formats_dep],
  'portal': [source_dep],
  'pprof': [fixture_dep],
  'profilecanvas': [fixture_dep],
  'pstats': [fixture_dep],
  'properties': [naive_dep],
  'samply-symbols': [fixture_dep],
  'signature': [model_dep],
  'source': [source_dep, analysis_dep],
  'speedscope': [fixture_dep],
  'timeline': [fixture_dep, render_dep],
  'trace': [fixture_dep],
  'tracers': [fixture_dep],
  'transforms': [naive_dep],
  'tree': [fixture_dep, analysis_dep],
  'view': [fixture_dep, analysis_dep],
  'weight': [model_dep],
}

# Only the slow unwinder sees through GLib to the function that tests/leaks.supp names.
isolated_env = test_env
isolated_env.append('ASAN_OPTIONS', 'fast_unwind_on_malloc=0')

foreach name, dependencies : unit_tests
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      dependencies: dependencies,
      c_args: version_floor_args,
    ),
    env: name in ['document', 'preset-suggestion', 'source'] ? isolated_env : test_env,
    protocol: 'tap',
    suite: 'unit',
    timeout: 300,
  )
endforeach
