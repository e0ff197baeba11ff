exercise_dep = declare_dependency(
  link_with: static_library('exercise', 'exercise.c',
    c_args: version_floor_args,
    dependencies: render_dep,
  ),
  dependencies: render_dep,
  include_directories: include_directories('.'),
)

# Built in any case, so that the compiler and the linters see it.
static_library('fuzz-target', 'target.c', 'target-samply-symbols.c',
  c_args: version_floor_args,
  dependencies: [exercise_dep, formats_dep],
)

if get_option('fuzzers')
  foreach reader : [
    'bcc',
    'bpftrace',
    'callgrind',
    'cpuprofile',
    'dtrace',
    'firefox',
    'folded',
    'heapprofile',
    'jlprof',
    'flameglass',
    'perf',
    'pprof',
    'print_tree',
    'profile_print',
    'profilecanvas',
    'pstats',
    'samply_symbols',
    'snoop_llvm',
    'speedscope',
    'trace',
    'trace_compile',
  ]
    executable('fuzz-' + reader,
      reader == 'samply_symbols' ? 'target-samply-symbols.c' : 'target.c',
      c_args: [version_floor_args, '-DFUZZ_READER=flg_format_' + reader],
      link_args: '-fsanitize=fuzzer',
      dependencies: [exercise_dep, formats_dep],
    )
  endforeach
endif
