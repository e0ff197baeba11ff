project('flameglass', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'org.flameglass.Flameglass'
gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

prefix = get_option('prefix')
pkgdatadir = prefix / get_option('datadir') / meson.project_name()

# System includes keep the libraries' macros out of our warnings.
math_dep = cc.find_library('m', required: false)
gobject_dep = dependency('gobject-2.0', version: '>= 2.74', include_type: 'system')
gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
gio_unix_dep = dependency('gio-unix-2.0', include_type: 'system')
json_dep = dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system')
pangocairo_dep = dependency('pangocairo', include_type: 'system')
zlib_dep = dependency('zlib', version: '>= 1.2.9')
gtk_dep = dependency('gtk4', version: '>= 4.8', include_type: 'system')
adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
sourceview_dep = dependency('gtksourceview-5',
  version: '>= 5.4',
  include_type: 'system',
  required: get_option('sourceview'),
)
soup_dep = dependency('libsoup-3.0', include_type: 'system', required: get_option('soup'))
zstd_dep = dependency('libzstd', version: '>= 1.4', required: get_option('zstd'))
iberty_dep = cc.find_library('iberty',
  has_headers: 'libiberty/demangle.h',
  header_args: '-DHAVE_DECL_BASENAME=1',
  required: get_option('demangle'),
)

config = configuration_data()
config.set10('HAVE_LIBIBERTY', iberty_dep.found())
config.set10('HAVE_ZSTD', zstd_dep.found())
config.set10('HAVE_GTKSOURCEVIEW', sourceview_dep.found())
config.set_quoted('APP_ID', app_id)
config.set_quoted('PACKAGE_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('LOCALEDIR', prefix / get_option('localedir'))
config.set_quoted('PKGDATADIR', pkgdatadir)

add_project_arguments(
  '-DG_LOG_DOMAIN="Flameglass"',
  cc.get_supported_arguments(
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wduplicated-branches',
    '-Wduplicated-cond',
    '-Wformat=2',
    '-Wlogical-op',
    '-Wmissing-declarations',
    '-Wmissing-prototypes',
    '-Wold-style-definition',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
  ),
  language: 'c',
)

# Calls newer than the oldest supported libraries warn, and later deprecations stay quiet.
version_floor_args = [
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
]

configure_file(output: 'config.h', configuration: config)
config_inc = include_directories('.')

subdir('data')
subdir('src')
subdir('data/help')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
