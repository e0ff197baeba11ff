python = find_program('python3')
tap_runner = files('support.py')

test_env = environment(uninstalled_env + {
  'FLAMEGLASS_BUILD_DIR': meson.project_build_root(),
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'LANGUAGE': '',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@/leaks.supp"'.format(
    meson.current_source_dir()),
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})

# A GTK in a prefix of its own aborts on the system's older schemas.
test_env.append('GSETTINGS_SCHEMA_DIR', gtk_dep.get_variable('prefix') / 'share/glib-2.0/schemas')

subdir('bench')
subdir('fuzz')
subdir('unit')
subdir('cli')
subdir('install')
subdir('julia')
subdir('ui')
