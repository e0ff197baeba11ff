# The man pages and the completion take their commands and options from the programs themselves.
if not meson.can_run_host_binaries()
  warning('The programs cannot run here, so there will be no man pages and no bash completion.')
  subdir_done()
endif

fill_in = find_program(meson.project_source_root() / 'build-aux/fill-in-options')

foreach name, folder : {
  'flameglass.1': get_option('mandir') / 'man1',
  'flameglass-cli.1': get_option('mandir') / 'man1',
  'flameglass-cli.bash': datadir / 'bash-completion/completions',
}
  custom_target(
    input: name + '.in',
    output: name.replace('.bash', ''),
    command: [fill_in, flameglass, cli, '@INPUT@', '@OUTPUT@'],
    install: true,
    install_dir: folder,
  )
endforeach

install_symlink('flameglass',
  pointing_to: 'flameglass-cli',
  install_dir: datadir / 'bash-completion/completions',
)
