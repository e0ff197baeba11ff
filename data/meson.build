datadir = get_option('datadir')
po_dir = meson.project_source_root() / 'po'

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'applications',
)

# AppStream takes screenshots only from the web. Without an address they become a comment.
screenshot_url = get_option('screenshot_url')
metainfo_file = i18n.merge_file(
  input: configure_file(
    input: app_id + '.metainfo.xml.in',
    output: '@PLAINNAME@',
    configuration: {
      'screenshot_url': screenshot_url,
      'screenshots_start': screenshot_url == '' ? '<!--' : '',
      'screenshots_end': screenshot_url == '' ? '-->' : '',
    },
  ),
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'metainfo',
)

mime_file = i18n.merge_file(
  input: app_id + '.mime.xml.in',
  output: app_id + '.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'mime/packages',
)

configure_file(
  input: app_id + '.thumbnailer.in',
  output: app_id + '.thumbnailer',
  configuration: {'bindir': prefix / get_option('bindir')},
  install_dir: datadir / 'thumbnailers',
)
install_subdir('icons', install_dir: datadir)
install_subdir('examples', install_dir: pkgdatadir)
install_subdir('julia', install_dir: pkgdatadir)

# `flameglass-cli julia-path` finds the package through this link before it is installed.
run_command('ln', '-sfn', meson.current_source_dir() / 'julia', meson.current_build_dir() / 'julia',
  check: true,
)

# The private compiled copy serves the build tree, and any prefix that the desktop does not search.
schema_file = files(app_id + '.gschema.xml')
install_data(schema_file, install_dir: datadir / 'glib-2.0/schemas')
custom_target(
  input: schema_file,
  output: 'gschemas.compiled',
  command: [
    find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@',
    meson.current_source_dir(),
  ],
  install: true,
  install_dir: pkgdatadir,
)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)

uninstalled_env = {
  'FLAMEGLASS_DATA_DIR': meson.current_source_dir(),
  'GSETTINGS_SCHEMA_DIR': meson.current_build_dir(),
}
meson.add_devenv(uninstalled_env, method: 'set')
