# The installed window is driven like the one in the build tree.
install_env = test_env
install_env.prepend('PYTHONPATH', meson.project_source_root() / 'tests/ui')

foreach name : ['desktop_files', 'help', 'installed', 'scripts', 'translations']
  test(name.replace('_', '-'), python,
    args: [tap_runner, files('test_@0@.py'.format(name))],
    depends: [desktop_file, metainfo_file, mime_file, translations],
    env: install_env,
    protocol: 'tap',
    suite: 'install',
    timeout: 300,
  )
endforeach
